/** The shell: the bar at the top, and the view that the address names. */

import { show as showMaze } from "./maze/index.js";
import { send } from "./shared/api.js";
import { h, iconButton } from "./shared/dom.js";
import { startEdition } from "./shared/edition.js";
import { Notice } from "./shared/feedback.js";
import { _, language } from "./shared/messages.js";
import { keep } from "./shared/settings.js";
import { show as showSudoku } from "./sudoku/index.js";

/**
 * @typedef {object} Visit
 * @property {string[]} path The address after the section, such as `["game", "7"]`.
 * @property {AbortSignal} signal Fires when the user leaves the view.
 */

const SECTIONS = [
  { name: "sudoku", title: "Hexadoku", show: showSudoku },
  { name: "maze", title: "Voronoi Maze", show: showMaze },
];

const links = SECTIONS.map(({ name, title }) => h("a", { href: `#/${name}` }, title));
const main = /** @type {HTMLElement} */ (document.getElementById("view"));
let visit = new AbortController();

async function showView() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [, name, ...path] = location.hash.split("/");
  const section = SECTIONS.find((it) => it.name === name) ?? SECTIONS[0];
  links.forEach((link, index) => {
    link.ariaCurrent = SECTIONS[index] === section ? "page" : null;
  });
  document.title = `${section.title} · Knobel`;
  const root = h("div", { class: "view" });
  main.replaceChildren(root);
  scrollTo(0, 0);
  const notice = new Notice(signal);
  await notice.attempt(() => section.show(root, { path, signal }));
  root.prepend(notice.element);
}

function switchLanguage() {
  keep("language", language === "de" ? "en" : "de");
  location.reload();
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const other = system === "dark" ? "light" : "dark";
  dataset.theme = dataset.theme === other ? "system" : other;
  keep("theme", dataset.theme);
}

const [otherLanguage, otherName] = language === "de" ? ["en", "English"] : ["de", "Deutsch"];
document.documentElement.lang = language;
document.getElementById("top")?.append(
  h(
    "a",
    { class: "brand", href: "#/" },
    h("img", { src: document.querySelector("link[rel=icon]")?.getAttribute("href"), alt: "" }),
    h("span", {}, "Knobel"),
  ),
  h("nav", { "aria-label": _("Puzzles") }, links),
  h(
    "button",
    {
      class: "quiet",
      lang: otherLanguage,
      "aria-label": otherName,
      title: otherName,
      onclick: switchLanguage,
    },
    otherLanguage.toUpperCase(),
  ),
  iconButton("theme", _("Switch between light and dark"), switchTheme),
);
addEventListener("hashchange", () => {
  main.focus({ preventScroll: true });
  showView();
});
// For scripts, which on the site have no other way to reach the routes.
Object.assign(globalThis, { knobel: { send } });
startEdition();
showView();
