/** Small things that every view does with a puzzle. */

import { api } from "../shared/api.js";
import { h, icon } from "../shared/dom.js";
import { _, ngettext } from "../shared/messages.js";
import { kept } from "../shared/settings.js";

/** @import {Game, Puzzle} from "./types.js" */

/** @type {Record<string, string>} */
export const LEVELS = {
  easy: _("easy"),
  medium: _("medium"),
  hard: _("hard"),
  expert: _("expert"),
  extreme: _("extreme"),
};

/** @param {Puzzle} puzzle */
export function titleOf({ title, size }) {
  return title || (size === 16 ? "Hexadoku" : `Sudoku ${size}×${size}`);
}

/** @param {Puzzle} puzzle */
export function levelOf({ level }) {
  return level && (Object.hasOwn(LEVELS, level) ? LEVELS[level] : level);
}

/** @param {Puzzle} puzzle */
export function clueCount({ puzzle }) {
  return ngettext("{count} clue", "{count} clues", puzzle.filter(Boolean).length);
}

/**
 * The puzzle with all that is not a clue as its entries.
 * @param {Game} game
 * @returns {Puzzle}
 */
export function positionOf({ puzzle, cells }) {
  const entries = cells.flatMap(({ value, origin }, cell) =>
    value && origin !== "given"
      ? [{ cell: placeOf(puzzle, cell), symbol: puzzle.symbols[value - 1] }]
      : [],
  );
  return { ...puzzle, entries };
}

/**
 * @param {Puzzle} puzzle
 * @param {number} cell
 * @returns {[row: number, column: number]}
 */
export function placeOf({ size }, cell) {
  return [Math.floor(cell / size), cell % size];
}

/** @param {Puzzle} puzzle */
export function greyCells({ answer_cells = [], size }) {
  return answer_cells.map(([row, column]) => row * size + column);
}

/**
 * The columns of the fixed places that the symbols have, in a cell and on the keypad.
 * @param {Puzzle} puzzle
 */
export function placeColumns({ box }) {
  return Math.max(...box);
}

/**
 * Path data for the lines between blocks of cells, a cell being one unit wide.
 * @param {number} size
 * @param {number[]} block Its rows and columns.
 */
export function rules(size, [rows, columns]) {
  const lines = [];
  for (let y = 0; y <= size; y += rows) lines.push(`M0 ${y}H${size}`);
  for (let x = 0; x <= size; x += columns) lines.push(`M${x} 0V${size}`);
  return lines.join("");
}

/** @type {{name: string, resumed?: boolean, note?: string} | null} Of the game last started. */
let opening = null;

/**
 * Goes on with the puzzle's saved game, if it has one.
 * @param {Puzzle} puzzle
 * @param {AbortSignal} [signal]
 * @param {{resume?: boolean, rename?: boolean}} [options] `rename` gives it the puzzle's title.
 */
export async function startGame(puzzle, signal, { resume = true, rename = false } = {}) {
  const request = { puzzle, auto: kept("sudoku.auto", "off"), resume, rename };
  const started = await api("sudoku/games", request, { signal });
  opening = started;
  location.hash = gameAddress(started.name);
}

/**
 * Says if a game that was just started is not quite what was asked for.
 * @param {Game} game
 * @param {import("../shared/feedback.js").Notice} notice
 */
export function showOpeningNotes({ name, puzzle, current }, notice) {
  const { resumed, note } = opening?.name === name ? opening : {};
  opening = null;
  if (note) notice.show("info", note);
  if (resumed && current) {
    const onclick = () => notice.attempt((signal) => startGame(puzzle, signal, { resume: false }));
    const again = h("button", { class: "link", onclick }, _("Start a second game"));
    notice.show(
      "info",
      _("You have begun this puzzle before, and go on where you left off."),
      " ",
      again,
    );
  }
}

/** @param {string} name */
export function gameAddress(name) {
  return `#/sudoku/game/${encodeURIComponent(name)}`;
}

/** @param {string} name */
export function gamePath(name) {
  return `sudoku/games/${encodeURIComponent(name)}`;
}

/** For small screens, on which a board's view hides the bar at the top. */
export function backLink() {
  const label = _("All puzzles");
  const attributes = {
    class: "button quiet back",
    href: "#/sudoku",
    title: label,
    "aria-label": label,
  };
  return h("a", attributes, icon("previous"));
}
