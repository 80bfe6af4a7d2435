/** The symbols as buttons, each where it stands among a cell's candidates. */

import { h } from "../../shared/dom.js";
import { _ } from "../../shared/messages.js";
import { placeColumns } from "../puzzles.js";

/**
 * @param {import("../types.js").Puzzle} puzzle
 * @param {(symbol: string) => void} onPress
 */
export function keypad(puzzle, onPress) {
  const style = { "--place-columns": placeColumns(puzzle) };
  return h(
    "div",
    { class: "keypad", role: "group", "aria-label": _("Symbols"), style },
    puzzle.symbols.map((symbol) => h("button", { onclick: () => onPress(symbol) }, symbol)),
  );
}
