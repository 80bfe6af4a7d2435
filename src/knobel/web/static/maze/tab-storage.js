/** What outlasts a reload. Each tab has its own, so that none can overwrite another's. */

/**
 * @template {object} T
 * @param {string} name
 * @param {T} blank
 * @returns {T}
 */
export function recalled(name, blank) {
  return { ...blank, ...JSON.parse(sessionStorage.getItem(`maze.${name}`) ?? "{}") };
}

/**
 * @param {string} name
 * @param {object} state
 */
export function remember(name, state) {
  sessionStorage.setItem(`maze.${name}`, JSON.stringify(state));
}
