/** From keys to symbols, in every alphabet. */

/** How long a 1 waits for the 5 that would make it 15. */
const PATIENCE_MILLISECONDS = 700;

export class Typist {
  #pending = "";
  /** @type {(symbol: string) => void} */
  #write = () => {};
  #timer = 0;
  #symbols;
  #board;
  #waits;

  /**
   * @param {string[]} symbols
   * @param {import("./board.js").Board} board
   * @param {{waits?: boolean}} [options] With `waits`, a 1 waits for the next key however long.
   */
  constructor(symbols, board, { waits = false } = {}) {
    this.#waits = waits;
    this.#symbols = symbols;
    this.#board = board;
    board.selection.onLeave = () => this.finish();
  }

  /**
   * @param {KeyboardEvent} event
   * @param {(symbol: string) => void} write Called once the symbol is whole.
   * @returns {boolean} Whether the key is part of a symbol.
   */
  type(event, write) {
    const character = characterOf(event);
    if (!character || !this.#startingWith(this.#pending + character).length) this.finish();
    const matches = character ? this.#startingWith(this.#pending + character) : [];
    if (!matches.length) return false;
    clearTimeout(this.#timer);
    this.#pending += character;
    this.#write = write;
    if (matches.every((symbol) => symbol === this.#pending)) {
      this.finish();
    } else {
      this.#board.drawPending(this.#pending);
      if (!this.#waits) this.#timer = setTimeout(() => this.finish(), PATIENCE_MILLISECONDS);
    }
    return true;
  }

  /** Stops waiting for a second digit. */
  finish() {
    const symbol = this.cancel();
    if (this.#symbols.includes(symbol)) this.#write(symbol);
  }

  /** @returns {string} The digit that was waiting, if any. */
  cancel() {
    const digit = this.#pending;
    clearTimeout(this.#timer);
    this.#pending = "";
    this.#board.drawPending("");
    return digit;
  }

  /** @param {string} start */
  #startingWith(start) {
    return this.#symbols.filter((symbol) => symbol.startsWith(start));
  }
}

/**
 * The letter or digit on a key, whatever Shift and Alt make of it; otherwise nothing.
 * @param {KeyboardEvent} event
 */
export function characterOf({ key, code, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey) return "";
  // On a Mac, Alt turns letters into others.
  if ((altKey ? /^[a-z0-9]$/i : /^[\p{L}\p{N}]$/u).test(key)) return key.toUpperCase();
  return (altKey ? /^(?:Digit|Key)(.)$/ : /^Digit(.)$/).exec(code)?.[1] ?? "";
}
