/** The messages, from the server. The site's build replaces this module with its own. */

/**
 * @param {string} chosen The language that the user chose, or "".
 * @returns {Promise<{language: string, messages: Record<string, string[]>}>}
 */
export async function loadCatalogue(chosen) {
  return (await fetch("/api/messages", { headers: { "Knobel-Language": chosen } })).json();
}
