/** Whether a move still makes sense after the game has gone on in another window. */

/** @import {Action, Cell, Game} from "../../types.js" */

/** @type {Record<string, (cell: Cell, value: number) => unknown>} What each move was aimed at. */
const TARGETS = {
  enter: (cell) => cell.value,
  note: (cell, value) => [cell.value, cell.notes.includes(value)],
  strike: (cell, value) => [cell.value, cell.struck.includes(value)],
  paint: (cell) => cell.colour,
  clear: (cell) => [cell.value, cell.notes, cell.colour, cell.struck],
};
/** These mean the same in every position. */
const ANYWHERE = ["goto", "restart", "auto", "fill", "unmark", "rename"];

/**
 * @param {Action} action
 * @param {Game} seen The game in which the player made the move.
 * @param {Game} found The game as it is now.
 * @returns {boolean} Whether what the move was aimed at is different now.
 */
export function hasTargetChanged({ type, cells, symbol }, seen, found) {
  if (!cells) return !ANYWHERE.includes(type) && seen.current !== found.current;
  const value = seen.puzzle.symbols.indexOf(symbol ?? "") + 1;
  /** @param {Game} game */
  const target = (game) =>
    JSON.stringify(
      type === "grey"
        ? game.puzzle.answer_cells
        : cells.map((cell) => TARGETS[type](game.cells[cell], value)),
    );
  return target(seen) !== target(found);
}

/**
 * An entry overwrites nothing where the cells are free, or hold its symbol already.
 * @param {Action} action
 * @param {Game} found
 */
export function isHarmless({ type, cells = [], symbol }, found) {
  const held = cells.map((cell) => found.puzzle.symbols[found.cells[cell].value - 1]);
  return type === "enter" && held.every((it) => !it || it === symbol);
}
