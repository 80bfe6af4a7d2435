/** The Hexadoku section's addresses. */

import { showEditor } from "./editor.js";
import { showGame } from "./game.js";
import { showStart } from "./start.js";

/**
 * @param {HTMLElement} root
 * @param {import("../main.js").Visit} visit
 */
export async function show(root, { path: [view, name], signal }) {
  if (view === "game" && name) await showGame(root, name, signal);
  else if (view === "typed" || view === "read") showEditor(root, view, signal);
  else showStart(root, signal);
}
