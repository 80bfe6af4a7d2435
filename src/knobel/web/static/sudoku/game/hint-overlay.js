/** A hint, drawn over the board. A cell is one unit wide. */

import { svg } from "../../shared/dom.js";

import { placeColumns } from "../puzzles.js";

/** @import {Candidate, Link, Puzzle, Step} from "../types.js" */

/**
 * Tints some cells and draws a line round them.
 * @param {Puzzle} puzzle
 * @param {number[]} cells
 * @param {"region" | "mistake"} kind
 */
export function outline({ size }, cells, kind) {
  const inside = new Set(cells);
  const corners = cells.map((cell) => [cell % size, Math.floor(cell / size), cell]);
  const edges = corners.flatMap(([x, y, cell]) => [
    !inside.has(cell - size) && `M${x} ${y}h1`,
    !inside.has(cell + size) && `M${x} ${y + 1}h1`,
    (x === 0 || !inside.has(cell - 1)) && `M${x} ${y}v1`,
    (x === size - 1 || !inside.has(cell + 1)) && `M${x + 1} ${y}v1`,
  ]);
  return svg(
    "g",
    { class: kind },
    svg("path", { class: "area", d: corners.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join("") }),
    svg("path", { class: "edge", d: edges.filter(Boolean).join("") }),
  );
}

/**
 * @param {Puzzle} puzzle
 * @param {Step} step
 */
export function evidence(puzzle, step) {
  const radius = 0.6 / placeColumns(puzzle);
  const marks = /** @type {const} */ (["extras", "pattern", "removes", "places"]).flatMap((kind) =>
    step[kind].map((candidate) =>
      mark(kind, middleOf(puzzle, candidate), radius, puzzle.symbols[candidate[1] - 1]),
    ),
  );
  return [...step.links.map((link) => arrow(puzzle, link, radius)), ...marks];
}

/**
 * Each kind has its own shape as well as its own colour.
 * @param {string} kind
 * @param {number[]} middle
 * @param {number} radius
 * @param {string} symbol
 */
export function mark(kind, [x, y], radius, symbol) {
  return svg(
    "g",
    { class: `mark ${kind}`, transform: `translate(${x} ${y}) scale(${radius / 10})` },
    svg("rect", { x: -10, y: -10, width: 20, height: 20, rx: kind === "places" ? 2 : 10 }),
    svg("text", { "font-size": symbol.length > 1 ? 12 : 16 }, symbol),
    kind === "removes" && svg("path", { d: "M-10 10L10 -10" }),
  );
}

/**
 * @param {Puzzle} puzzle
 * @param {Candidate} candidate
 */
function middleOf(puzzle, [cell, value]) {
  const columns = placeColumns(puzzle);
  const [row, column] = [Math.floor((value - 1) / columns), (value - 1) % columns];
  // As in board.css, the places keep a little away from the lines.
  const [x, y] = [(column + 0.5) / columns, ((row + 0.5) * columns) / puzzle.size].map(
    (share) => 0.04 + 0.92 * share,
  );
  return [(cell % puzzle.size) + x, Math.floor(cell / puzzle.size) + y];
}

/**
 * Between the nearest candidates of two groups, and bowed to pass the same symbol in other cells.
 * @param {Puzzle} puzzle
 * @param {Link} link
 * @param {number} radius
 */
function arrow(puzzle, { start, end, strong }, radius) {
  const ways = start.flatMap((from) =>
    end.map((to) => [...middleOf(puzzle, from), ...middleOf(puzzle, to)]),
  );
  /** @param {number[]} way */
  const length = ([x1, y1, x2, y2]) => Math.hypot(x2 - x1, y2 - y1);
  const [way] = ways.sort((one, other) => length(one) - length(other));
  if (!way || !length(way)) return null;
  const [x1, y1, x2, y2] = way;
  const bow = Math.min(0.6, Math.max(0.4, length(way) / 6)) / length(way);
  const [viaX, viaY] = [(x1 + x2) / 2 + bow * (y2 - y1), (y1 + y2) / 2 - bow * (x2 - x1)];
  const arrival = Math.atan2(y2 - viaY, x2 - viaX);
  const [tipX, tipY] = [x2 - radius * Math.cos(arrival), y2 - radius * Math.sin(arrival)];
  return svg(
    "g",
    { class: strong ? "link" : "link weak" },
    svg("path", { class: "shaft", d: `M${x1} ${y1}Q${viaX} ${viaY} ${tipX} ${tipY}` }),
    svg("path", {
      d: "M0 0l-.18 -.085v.17z",
      transform: `translate(${tipX} ${tipY}) rotate(${(arrival * 180) / Math.PI})`,
    }),
  );
}
