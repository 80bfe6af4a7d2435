/** A puzzle in a list: a small picture, its title and a few facts. */

import { h, svg } from "../../shared/dom.js";
import { rules } from "../puzzles.js";

/** @import {Puzzle} from "../types.js" */

/**
 * @param {Puzzle} puzzle
 * @param {string} title
 * @param {(string | undefined)[]} lines
 * @param {(string | null)[]} [board] The clues with the player's entries.
 */
export function tileContent(puzzle, title, lines, board) {
  const facts = lines.map((line) => h("small", {}, line));
  return [thumbnail(puzzle, board), h("span", {}, h("strong", {}, title), facts)];
}

/**
 * @param {Puzzle} puzzle
 * @param {(string | null)[]} [board]
 */
function thumbnail({ size, box, puzzle }, board = puzzle) {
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
