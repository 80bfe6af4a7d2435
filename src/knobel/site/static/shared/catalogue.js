/** Replaces the server's module. The messages are in the page, so they need no Python. */

import { build } from "../build.js";

/** @param {string} chosen */
export async function loadCatalogue(chosen) {
  const wanted = [chosen, ...navigator.languages.map((name) => name.slice(0, 2))];
  const language = wanted.find((name) => Object.hasOwn(build.translations, name)) ?? "en";
  return { language, messages: build.translations[language] };
}
