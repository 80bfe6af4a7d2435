/** What a key shows at once, until the server's answer replaces it a frame or two later. */

/** @import {Action, Cell, Game} from "../types.js" */

const POSITIONS_KEPT = 64;

export class Echo {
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
   * Only the key itself. What follows from it, and whether it is allowed, is the server's to say.
   * @param {Game} game
   * @param {Action} action
   * @returns {Game}
   */
  after(game, { type, symbol, cells }) {
    if (type === "undo" || type === "redo") {
      return { ...(this.#positions.get(game[type]) ?? game), puzzle: game.puzzle };
    }
    if (!Array.isArray(cells) || (type !== "enter" && type !== "note")) return game;
    const value = game.puzzle.symbols.indexOf(String(symbol)) + 1;
    const change = type === "enter" ? entered : noted;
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

/** @type {(cell: Cell, value: number) => Cell} */
function noted(cell, value) {
  if (!cell.candidates.includes(value)) return cell;
  const others = cell.notes.filter((it) => it !== value);
  return { ...cell, notes: cell.notes.includes(value) ? others : [...others, value] };
}
