/** Messages in German and English, from the same catalogue as the library's. */

import { loadCatalogue } from "./catalogue.js";
import { kept } from "./settings.js";

const catalogue = await loadCatalogue(kept("language", ""));

export const language = catalogue.language;

/** @typedef {Record<string, string | number>} Values What stands for each `{name}`. */

/**
 * @param {string} message
 * @param {Values} [values]
 */
export function _(message, values = {}) {
  return filled(catalogue.messages[message]?.[0] ?? message, values);
}

/**
 * `{count}` is filled in unasked.
 * @param {string} singular
 * @param {string} plural
 * @param {number} count
 * @param {Values} [values]
 */
export function ngettext(singular, plural, count, values = {}) {
  const forms = catalogue.messages[singular] ?? [singular, plural];
  return filled(forms[count === 1 ? 0 : 1], { count, ...values });
}

/**
 * @param {string} message
 * @param {Values} values
 */
function filled(message, values) {
  return message.replace(/\{(\w+)\}/g, (placeholder, name) => String(values[name] ?? placeholder));
}
