/** What the browser remembers between visits. */

/**
 * @template T
 * @param {string} name
 * @param {T} fallback
 * @returns {T}
 */
export function kept(name, fallback) {
  return JSON.parse(localStorage.getItem(name) ?? "null") ?? fallback;
}

/**
 * @param {string} name
 * @param {unknown} value Anything that JSON can hold, or null to forget it.
 */
export function keep(name, value) {
  if (value === null) localStorage.removeItem(name);
  else localStorage.setItem(name, JSON.stringify(value));
}
