/** What the editor's keys make of a draft. */

import { greyCells, placeOf } from "../puzzles.js";

/** @import {Draft} from "../types.js" */

/**
 * @param {Draft} draft
 * @param {number[]} cells
 * @param {(string | null)[]} symbols One for each cell; a cell without one is emptied.
 * @returns {Partial<Draft>}
 */
export function written({ puzzle, doubtful }, cells, symbols) {
  const clues = puzzle.puzzle.map((old, cell) =>
    cells.includes(cell) ? (symbols[cells.indexOf(cell)] ?? null) : old,
  );
  const entries = puzzle.entries?.filter(
    ({ cell: [row, column] }) => !clues[row * puzzle.size + column],
  );
  return {
    // The level was that of other clues.
    puzzle: { ...puzzle, puzzle: clues, entries, level: undefined, rating: undefined },
    doubtful: doubtful?.filter((cell) => !cells.includes(cell)),
  };
}

/**
 * @param {Draft} draft
 * @param {number[]} cells
 * @returns {Partial<Draft>}
 */
export function greyToggled({ puzzle }, cells) {
  const grey = greyCells(puzzle);
  const added = cells.filter((cell) => !grey.includes(cell));
  const wanted = added.length ? joined(grey, added) : grey.filter((cell) => !cells.includes(cell));
  return { puzzle: { ...puzzle, answer_cells: wanted.map((cell) => placeOf(puzzle, cell)) } };
}

/**
 * The answer keeps its direction, as by Python's `answer_order`.
 * @type {(grey: number[], added: number[]) => number[]}
 */
function joined(grey, added) {
  for (const way of [1, -1]) {
    if (grey.every((cell, index) => !index || way * (cell - grey[index - 1]) > 0)) {
      return [...grey, ...added].sort((one, other) => way * (one - other));
    }
  }
  return [...grey, ...added.toSorted((one, other) => one - other)];
}
