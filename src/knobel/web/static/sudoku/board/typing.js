/** From keys to symbols, in every alphabet. */

import { isTextField } from "../../shared/controls.js";

/** How long a 1 waits for the 5 that would make it 15. */
const PATIENCE_MILLISECONDS = 700;

export class Typist {
  #pending = "";
  /** @type {(symbol: string) => void} */
  #write = () => {};
  #timer = 0;
  #symbols;
  #board;

  /**
   * @param {string[]} symbols
   * @param {import("./board.js").Board} board
   */
  constructor(symbols, board) {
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
    if (!this.#startingWith(this.#pending + character).length) this.finish();
    const matches = character ? this.#startingWith(this.#pending + character) : [];
    if (!matches.length) return false;
    clearTimeout(this.#timer);
    this.#pending += character;
    this.#write = write;
    if (matches.every((symbol) => symbol === this.#pending)) {
      this.finish();
    } else {
      this.#board.drawPending(this.#pending);
      this.#timer = setTimeout(() => this.finish(), PATIENCE_MILLISECONDS);
    }
    return true;
  }

  /**
   * Stops waiting for a second digit.
   * @returns {boolean} Whether a symbol was waiting.
   */
  finish() {
    const symbol = this.#pending;
    clearTimeout(this.#timer);
    this.#pending = "";
    this.#board.drawPending("");
    if (this.#symbols.includes(symbol)) this.#write(symbol);
    return symbol !== "";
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

/**
 * Hears the keys pressed anywhere but in a text field or a dialog.
 * @param {import("./board.js").Board} board
 * @param {(event: KeyboardEvent, isOnBoard: boolean) => boolean} onKey Says if it took the key.
 * @param {AbortSignal} signal
 */
export function listenForKeys(board, onKey, signal) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    const target = /** @type {Element} */ (event.target);
    if (isTextField(target) || target.closest("dialog, select")) return;
    if (["Shift", "Alt", "Control", "Meta"].includes(event.key)) return;
    const isOnBoard = board.element.contains(target) || target.matches("body, main");
    if ((isOnBoard && board.selection.followKey(event)) || onKey(event, isOnBoard))
      event.preventDefault();
  };
  document.addEventListener("keydown", listener, { signal });
}

/**
 * After a click on a control, the arrow keys should still move on the board.
 * @param {HTMLElement} controls
 * @param {import("./board.js").Board} board
 */
export function returnFocusAfterClicks(controls, board) {
  controls.addEventListener("click", (event) => {
    const isControl = /** @type {Element} */ (event.target).closest(
      "button, [type=radio], [type=checkbox]",
    );
    if (event.detail && isControl && !document.querySelector("dialog[open]")) board.focus();
  });
}

/**
 * Whether a key stands for undo, for redo, or for neither.
 * @param {KeyboardEvent} event
 */
export function historyKey({ key, ctrlKey, metaKey, shiftKey }) {
  if (!(ctrlKey || metaKey) || !/^[yz]$/i.test(key)) return null;
  return key.toLowerCase() === "z" && !shiftKey ? "undo" : "redo";
}
