/** The first view: every way to get a puzzle onto the board. */

import { api } from "../../shared/api.js";
import { segmented, toggle } from "../../shared/controls.js";
import { h } from "../../shared/dom.js";
import { Notice } from "../../shared/feedback.js";
import { _ } from "../../shared/messages.js";
import { keep, kept } from "../../shared/settings.js";
import { editDraft, keptDraft, LEVELS, startGame } from "../puzzles.js";
import { kindPicker } from "../size-picker.js";
import { intake } from "./import-card.js";
import { savedGames } from "./saved-games.js";

/**
 * @param {HTMLElement} root
 * @param {File | undefined} file To be read at once.
 * @param {AbortSignal} signal
 */
export function showStart(root, file, signal) {
  const { card, found, read } = intake(signal);
  if (file) read(file);
  root.classList.add("start");
  root.append(
    h(
      "header",
      {},
      h("h1", {}, "Hexadoku"),
      h(
        "p",
        { class: "muted" },
        _("Knobel keeps the candidates and remembers every guess. The thinking is yours."),
      ),
    ),
    h("div", { class: "ways" }, newPuzzle(signal), card, typeIn(signal)),
    found,
    savedGames(signal),
  );
}

/** @param {AbortSignal} leaving */
function newPuzzle(leaving) {
  const notice = new Notice(leaving);
  const kind = kindPicker();
  const order = { level: kept("sudoku.level", "easy"), grey_cells: false };
  const levels = segmented(_("Level"), Object.entries(LEVELS), order.level, (level) => {
    order.level = level;
    keep("sudoku.level", level);
  });
  /** @param {AbortSignal} signal */
  const generate = async (signal) => {
    const { puzzle } = await api(
      "sudoku/puzzles/generate",
      { ...order, ...kind.chosen() },
      { signal },
    );
    await startGame(puzzle, signal);
  };
  const onclick = () => notice.attempt(generate, _("Making a puzzle"));
  return h(
    "section",
    { class: "card stack" },
    h("h2", {}, _("A new puzzle")),
    h("p", { class: "muted" }, _("Made for you on the spot, with exactly one solution.")),
    levels.element,
    kind.element,
    toggle(_("With grey cells, as in a contest"), false, (grey_cells) =>
      Object.assign(order, { grey_cells }),
    ),
    h("div", { class: "row actions" }, h("button", { class: "primary", onclick }, _("Play"))),
    notice.element,
  );
}

/** @param {AbortSignal} leaving */
function typeIn(leaving) {
  const notice = new Notice(leaving);
  const kind = kindPicker();
  const isBegun = keptDraft("typed")?.puzzle.puzzle.some(Boolean);
  /** @param {AbortSignal} signal */
  const begin = async (signal) =>
    editDraft("typed", await api("sudoku/puzzles/blank", kind.chosen(), { signal }));
  const onclick = () => {
    if (!isBegun || confirm(_("Throw away the puzzle that you began to type?")))
      notice.attempt(begin);
  };
  return h(
    "section",
    { class: "card stack" },
    h("h2", {}, _("Type one in")),
    h(
      "p",
      { class: "muted" },
      _("Copy it from a magazine. Knobel checks it as you type, and finds your typo."),
    ),
    kind.element,
    h(
      "div",
      { class: "row actions" },
      isBegun && h("a", { class: "button primary", href: "#/sudoku/typed" }, _("Go on typing")),
      h("button", { class: isBegun ? null : "primary", onclick }, _("Empty grid")),
    ),
    notice.element,
  );
}
