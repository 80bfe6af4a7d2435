/** What is drawn on the field. The server's points lie in the unit square, with y up. */

import { svg } from "../../shared/dom.js";
import { _ } from "../../shared/messages.js";

/**
 * @typedef {[number, number]} Point
 * @typedef {string[]} Line Two cells' names.
 * @typedef {{name: string, outline: Point[], centre: Point, badge: Point}} Cell
 * @typedef {{cells: string[], ends: [Point, Point]}} Stretch A line, or a cell's piece of border.
 * @typedef {{cells: Cell[], lines: Stretch[]}} Field
 * @typedef {{start: string, goal: string, cells: string[]}} Leg
 */

export const SIDE = 600;
/** The width allowed for each letter of a name. */
const LETTER = 15;

/** @type {Record<string, string>} */
export const SIDES = { bottom: _("bottom"), right: _("right"), top: _("top"), left: _("left") };

/** The three keys and the player differ in shape and number as well as in colour. */
export const MARKS = [
  { kind: "red", label: _("Red key"), path: "M-14 0a14 14 0 1 0 28 0a14 14 0 1 0-28 0" },
  { kind: "yellow", label: _("Yellow key"), path: "M0-19L18 12H-18Z" },
  { kind: "blue", label: _("Blue key"), path: "M-13-13H13V13H-13Z" },
  { kind: "player", label: _("Player"), path: "M-12 0a12 12 0 1 0 24 0a12 12 0 1 0-24 0" },
];
export const PLAYER = 3;

/** @type {(point: Point) => Point} */
export const onScreen = ([x, y]) => [x * SIDE, (1 - y) * SIDE];

/** @type {(points: Point[]) => string} */
export const pathThrough = (points) => `M${points.map(onScreen).join("L")}`;

/** @type {(ends: [Point, Point], share?: number) => Point} */
export const between = ([start, end], share = 0.5) => [
  start[0] + (end[0] - start[0]) * share,
  start[1] + (end[1] - start[1]) * share,
];

/**
 * In proportion to how far a point lies to the left of a line; negative to its right.
 * @type {(ends: [Point, Point], point: Point) => number}
 */
export const leftOf = ([start, end], [x, y]) =>
  (end[0] - start[0]) * (y - start[1]) - (end[1] - start[1]) * (x - start[0]);

/** @type {(first: Line, second: Line) => boolean} */
export const isSameLine = (first, second) => first.every((name) => second.includes(name));

/**
 * @param {Point} point
 * @param {string} kind
 * @param {...(SVGElement | false)} parts
 */
export function placed(point, kind, ...parts) {
  return svg("g", { class: kind, transform: `translate(${onScreen(point)})` }, ...parts);
}

/** @param {number} index In `MARKS`. */
export function markShape(index) {
  const { kind, path } = MARKS[index];
  const number = index !== PLAYER && svg("text", {}, index + 1);
  return svg("g", { class: `maze-mark ${kind}` }, svg("path", { d: path }), number);
}

/** @param {number} index In `MARKS`. */
export function markIcon(index) {
  const attributes = { class: "maze-icon", viewBox: "-20 -21 40 40", "aria-hidden": true };
  return svg("svg", attributes, markShape(index));
}

/** @param {string} name */
export function nameTag(name) {
  const fitted =
    name.length > 3 ? { textLength: LETTER * name.length, lengthAdjust: "spacingAndGlyphs" } : {};
  return [capsule(name, 18), svg("text", fitted, name)];
}

/**
 * @param {string} name What it has to hold.
 * @param {number} radius
 */
export function capsule(name, radius) {
  const half = radius + (LETTER / 2) * (name.length - 1);
  return svg("rect", { x: -half, y: -radius, width: 2 * half, height: 2 * radius, rx: radius });
}

/**
 * @param {Point} point
 * @param {Point} towards
 */
export function arrowhead(point, [x, y]) {
  const degrees = (Math.atan2(point[1] - y, x - point[0]) * 180) / Math.PI;
  const head = svg("path", { d: "M-10-8L12 0L-10 8L-5 0Z", transform: `rotate(${degrees})` });
  return placed(point, "maze-arrow", head);
}
