/** Small things that every view does with a puzzle. */

import { api } from "../shared/api.js";
import { svg } from "../shared/dom.js";
import { _ } from "../shared/messages.js";
import { keep, kept } from "../shared/settings.js";

/** @import {Draft, Puzzle, Sheet} from "./types.js" */

/** @typedef {"typed" | "read"} Slot A paste has its own, so that it spares a half-typed puzzle. */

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

/**
 * @param {Sheet} sheet
 * @param {number} cell
 */
export function cellName({ labels }, cell) {
  return `r${labels[Math.floor(cell / labels.length)]}c${labels[cell % labels.length]}`;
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

/**
 * @param {Puzzle} puzzle
 * @param {(string | null)[]} [board]
 */
export function thumbnail({ size, box, puzzle }, board = puzzle) {
  /** @param {(string | null)[]} cells */
  const squares = (cells) =>
    cells
      .map((it, cell) =>
        it ? `M${cell % size} ${Math.floor(cell / size)}m.15 .15h.7v.7h-.7z` : "",
      )
      .join("");
  return svg(
    "svg",
    { class: "thumbnail", viewBox: `0 0 ${size} ${size}`, "aria-hidden": true },
    svg("path", { class: "entry", d: squares(board) }),
    svg("path", { class: "given", d: squares(puzzle) }),
    svg("path", { class: "lines", d: rules(size, box) }),
  );
}

/**
 * @param {Puzzle} puzzle
 * @param {AbortSignal} [signal]
 */
export async function startGame(puzzle, signal) {
  const { name } = await api(
    "sudoku/games",
    { puzzle, auto: kept("sudoku.auto", "off") },
    { signal },
  );
  location.hash = gameAddress(name);
}

/** @param {string} name */
export function gameAddress(name) {
  return `#/sudoku/game/${encodeURIComponent(name)}`;
}

/**
 * @param {Slot} slot
 * @returns {Draft | null}
 */
export function keptDraft(slot) {
  return kept(`sudoku.${slot}`, null);
}

/**
 * @param {Slot} slot
 * @param {Draft | null} draft
 */
export function keepDraft(slot, draft) {
  keep(`sudoku.${slot}`, draft);
}

/**
 * @param {Slot} slot
 * @param {Draft} draft
 */
export function editDraft(slot, draft) {
  keepDraft(slot, draft);
  location.hash = `#/sudoku/${slot}`;
}
