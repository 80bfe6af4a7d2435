/** The field as a picture whose cells can be picked. It judges nothing. */

import { isTextField } from "../../shared/controls.js";
import { fill, svg } from "../../shared/dom.js";
import { _ } from "../../shared/messages.js";
import {
  arrowhead,
  between,
  capsule,
  isSameLine,
  leftOf,
  MARKS,
  markShape,
  nameTag,
  PLAYER,
  pathThrough,
  placed,
  SIDE,
  SIDES,
} from "./overlays.js";

/** @import {Cell, Field, Leg, Line, Point, Stretch} from "./overlays.js" */

/**
 * @typedef {object} Scene
 * @property {Field} field
 * @property {(string | null)[]} [marks] The cells of the keys and the player.
 * @property {Leg[]} [legs]
 * @property {Line[]} [walls]
 * @property {Line[]} [struck] Walls that the player ran into.
 * @property {Line[]} [passable]
 * @property {Line[]} [guessed]
 * @property {Line[]} [asked]
 * @property {string[]} [discovered] Cells to tint.
 * @property {Stretch[]} [options] A list to pick from, numbered from 0.
 * @property {number} [index] The option that is picked.
 */

const MARGIN = 12;
const LINE_KINDS = /** @type {const} */ (["asked", "walls", "passable", "guessed"]);

/** @type {Record<string, Point | undefined>} */
export const DIRECTIONS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

export class Board {
  /** Above everything else, for a view's own parts. */
  overlay = svg("g");
  #cells = svg("g");
  #drawing = svg("g", { class: "maze-drawing", "aria-hidden": true });
  #ring = svg("path", { class: "maze-drawing maze-focus" });
  #arrows = svg("g", { class: "maze-drawing maze-hints", "aria-hidden": true });
  /** @type {Field} */
  #field = { cells: [], lines: [] };
  #onPick;
  #onPoint;

  /**
   * @param {(name: string) => unknown} onPick
   * @param {(name: string | null) => unknown} [onPoint] Hears of the pointer and the focus.
   */
  constructor(onPick, onPoint) {
    this.#onPick = onPick;
    this.#onPoint = onPoint;
    const viewBox = [-MARGIN, -MARGIN, SIDE + 2 * MARGIN, SIDE + 2 * MARGIN].join(" ");
    this.element = svg(
      "svg",
      { class: "maze-board", viewBox, role: "group", "aria-label": _("The module's cells") },
      svg("rect", { class: "maze-ground", width: SIDE, height: SIDE }),
      this.#cells,
      this.#drawing,
      this.#ring,
      this.#arrows,
      this.overlay,
    );
    this.draw({ field: this.#field });
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { field, marks = [], legs = [], options = [] } = scene;
    this.#field = field;
    this.#drawCells(scene);
    const lines = field.lines.map(({ cells, ends }) => {
      const kind = LINE_KINDS.find((it) => scene[it]?.some((line) => isSameLine(line, cells)));
      return svg("path", { class: `maze-line ${kind ?? ""}`, d: pathThrough(ends) });
    });
    fill(
      this.#drawing,
      lines.filter((line) => !line.classList.contains("walls")),
      lines.filter((line) => line.classList.contains("walls")),
      svg("rect", { class: "maze-frame", width: SIDE, height: SIDE }),
      field.lines
        .filter(({ cells }) => scene.struck?.some((line) => isSameLine(line, cells)))
        .map(({ ends }) => svg("path", { class: "maze-line struck", d: pathThrough(ends) })),
      field.cells.length === 0 && sideNames(),
      options.map(
        ({ cells, ends }) =>
          cells.length > 1 && svg("path", { class: "maze-line option", d: pathThrough(ends) }),
      ),
      legs.map((leg) => this.#leg(leg)),
      field.cells.map(({ name, centre }) => placed(centre, "maze-name", ...nameTag(name))),
      marks.map((name, index) => name && this.#mark(name, index)),
      options.map(({ ends }, index) =>
        placed(
          between(ends),
          `maze-number ${index === scene.index ? "chosen" : ""}`,
          svg("rect", { x: -15, y: -15, width: 30, height: 30, rx: 6 }),
          svg("text", {}, index),
        ),
      ),
    );
  }

  /** @param {Line[]} lines Each from one cell into another. */
  showArrows(lines) {
    const heads = lines.map((line) => {
      const ends = this.#ends(line);
      const [[x, y], [endX, endY]] = ends;
      const middle = between(ends);
      // Square to the line, on the second cell's side.
      const sign = -Math.sign(leftOf(ends, this.#centre(line[1])));
      return arrowhead(middle, [middle[0] + sign * (endY - y), middle[1] - sign * (endX - x)]);
    });
    fill(this.#arrows, heads);
  }

  /**
   * Typing a cell's name anywhere but in a text field picks the cell.
   * @param {AbortSignal} signal Ends this.
   */
  listenForNames(signal) {
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
      if (event.defaultPrevented || isTextField(event.target)) return;
      const cell = this.#field.cells.find((it) => it.name === event.key.toUpperCase());
      if (!cell) return;
      event.preventDefault();
      this.#onPick(cell.name);
    };
    document.addEventListener("keydown", onKey, { signal });
  }

  /**
   * The elements are kept, and the focus with them.
   * @param {Scene} scene
   */
  #drawCells({ field: { cells }, marks = [], discovered = [] }) {
    const elements = this.#cells.children;
    while (elements.length > cells.length) elements[cells.length].remove();
    while (elements.length < cells.length) this.#cells.append(this.#newCell(elements.length));
    cells.forEach(({ name, outline }, index) => {
      const held = MARKS.filter((_mark, position) => marks[position] === name);
      const kinds = [discovered.includes(name) ? "discovered" : "", ...held.map((it) => it.kind)];
      elements[index].setAttribute("d", `${pathThrough(outline)}Z`);
      elements[index].setAttribute("class", `maze-cell ${kinds.join(" ")}`);
      elements[index].ariaLabel = [name, ...held.map((it) => it.label)].join(", ");
    });
    if (!this.#cells.querySelector("[tabindex='0']")) elements[0]?.setAttribute("tabindex", "0");
  }

  /** @param {number} index */
  #newCell(index) {
    const cell = () => this.#field.cells[index];
    const point = () => this.#onPoint?.(cell().name);
    const leave = () => this.#onPoint?.(null);
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      const direction = DIRECTIONS[event.key];
      if (direction) this.#focusTowards(cell(), direction);
      else if (event.key === "Enter" || event.key === " ") this.#onPick(cell().name);
      else return;
      event.preventDefault();
    };
    const element = svg("path", {
      role: "button",
      tabindex: -1,
      onclick: () => this.#onPick(cell().name),
      onpointerenter: point,
      onpointerleave: leave,
      onblur: leave,
      onkeydown,
      onfocus: () => {
        for (const other of this.#cells.children) {
          other.setAttribute("tabindex", other === element ? "0" : "-1");
        }
        this.#ring.setAttribute("d", element.getAttribute("d") ?? "");
        point();
      },
    });
    return element;
  }

  /**
   * @param {Cell} from
   * @param {Point} direction
   */
  #focusTowards({ centre }, [right, up]) {
    const costs = this.#field.cells.map((cell) => {
      const [x, y] = [cell.centre[0] - centre[0], cell.centre[1] - centre[1]];
      const ahead = x * right + y * up;
      return ahead > 0 ? (x * x + y * y) / ahead : Infinity;
    });
    const least = Math.min(...costs);
    const next = this.#cells.children[costs.indexOf(least)];
    if (least < Infinity && next instanceof SVGElement) next.focus();
  }

  /** @param {Leg} leg */
  #leg({ start, goal, cells }) {
    // Legs share lines, so each crosses them in a lane of its own.
    const lane = 0.14 * (MARKS.findIndex((mark) => mark.kind === goal) - 1);
    const hops = cells.map((name, index) => {
      const line = [cells[index - 1] ?? start, name];
      const [ends, centre] = [this.#ends(line), this.#centre(name)];
      const [first, second] = ends.map((end) => leftOf([this.#centre(line[0]), centre], end));
      const straight = Math.min(0.66, Math.max(0.34, first / (first - second)));
      return { crossing: between(ends, straight + lane), centre };
    });
    const points = [this.#centre(start), ...hops.flatMap((hop) => [hop.crossing, hop.centre])];
    return svg(
      "g",
      { class: `maze-leg ${goal}` },
      svg("path", { d: pathThrough(points) }),
      hops.map((hop) => arrowhead(hop.crossing, hop.centre)),
    );
  }

  /**
   * @param {string} name
   * @param {number} index
   */
  #mark(name, index) {
    const centre = this.#centre(name);
    if (index === PLAYER) return placed(centre, "maze-mark player", capsule(name, 24));
    // The ring ties the key to its name, since a small cell has no room for both.
    const ring = placed(centre, "maze-ring", capsule(name, 18));
    const badge = placed(this.#cell(name).badge, "maze-badge", markShape(index));
    return svg("g", { class: MARKS[index].kind }, ring, badge);
  }

  /** @param {string} name */
  #centre(name) {
    return this.#cell(name).centre;
  }

  /** @param {string} name */
  #cell(name) {
    return /** @type {Cell} */ (this.#field.cells.find((cell) => cell.name === name));
  }

  /** @param {Line} line */
  #ends(line) {
    return /** @type {Stretch} */ (this.#field.lines.find((it) => isSameLine(it.cells, line))).ends;
  }
}

/** For an empty field. */
function sideNames() {
  /** @type {Record<string, Point>} */
  const places = { bottom: [0.5, 0.06], right: [0.9, 0.5], top: [0.5, 0.94], left: [0.1, 0.5] };
  return Object.entries(places).map(([side, place]) =>
    placed(place, "maze-side", svg("text", {}, SIDES[side])),
  );
}
