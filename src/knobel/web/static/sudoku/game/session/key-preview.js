/** What a key shows at once, until Python's answer replaces it a frame or two later. */

/** @import {Action, Cell, Game} from "../../types.js" */

const POSITIONS_KEPT = 64;

export class KeyPreview {
  /** @type {Map<number | null, Game>} Earlier answers by their move, for undo and redo. */
  #positions = new Map();

  /** @param {Game} game */
  remember(game) {
    if (game.first_new_move === 0) this.#positions.clear();
    this.#positions.delete(game.current);
    this.#positions.set(game.current, game);
    const [oldest] = this.#positions.keys();
    if (this.#positions.size > POSITIONS_KEPT) this.#positions.delete(oldest);
  }

  /**
   * Only the key itself. What follows from it, and whether it is allowed, is Python's to say.
   * @param {Game} game
   * @param {Action} action
   * @returns {Game}
   */
  after(game, { type, symbol, cells }) {
    if (type === "undo" || type === "redo") {
      return { ...(this.#positions.get(game[type]) ?? game), puzzle: game.puzzle };
    }
    if (!cells || (type !== "enter" && type !== "note")) return game;
    const value = game.puzzle.symbols.indexOf(String(symbol)) + 1;
    const isMissing = cells.some((cell) => lacksNote(game.cells[cell], value));
    const change = type === "enter" ? entered : isMissing ? noted : rubbedOut;
    return {
      ...game,
      cells: game.cells.map((it, cell) => (value && cells.includes(cell) ? change(it, value) : it)),
      // This position has no number yet.
      undo: null,
      redo: null,
    };
  }
}

/** @type {(cell: Cell, value: number) => Cell} */
function entered(cell, value) {
  if (cell.origin === "given") return cell;
  return { ...cell, value, origin: "entry", candidates: [], notes: [], struck: [] };
}

/** @type {(cell: Cell, value: number) => boolean} */
function lacksNote(cell, value) {
  return cell.candidates.includes(value) && !cell.notes.includes(value);
}

/** @type {(cell: Cell, value: number) => Cell} */
function noted(cell, value) {
  if (!lacksNote(cell, value)) return cell;
  return { ...cell, notes: [...cell.notes, value].sort((one, other) => one - other) };
}

/** @type {(cell: Cell, value: number) => Cell} */
function rubbedOut(cell, value) {
  return { ...cell, notes: cell.notes.filter((it) => it !== value) };
}
