/** The three views of Voronoi Maze. */

import { viewLinks } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { _ } from "../shared/messages.js";
import { showDesk } from "./desk/desk.js";
import { showPractice } from "./practice/practice.js";
import { showTrainer } from "./practice/trainer.js";

const VIEWS = [
  { name: "desk", title: _("Expert's desk"), show: showDesk },
  { name: "practice", title: _("Practice"), show: showPractice },
  { name: "trainer", title: _("Trainer"), show: showTrainer },
];

/**
 * @param {HTMLElement} root
 * @param {import("../main.js").Visit} visit
 */
export async function show(root, { path: [name, ...path], signal }) {
  const view = VIEWS.find((it) => it.name === name) ?? VIEWS[0];
  root.classList.add("maze-view");
  root.append(
    h("h1", { class: "visually-hidden" }, view.title),
    viewLinks(
      "Voronoi Maze",
      VIEWS.map((it) => [`#/maze/${it.name}`, it.title]),
      `#/maze/${view.name}`,
    ),
  );
  await view.show(root, { path, signal });
}
