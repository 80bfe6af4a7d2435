/** The grid on the page. It shows what it is given, and judges nothing. */

import { fill, h, svg } from "../../shared/dom.js";
import { _ } from "../../shared/messages.js";
import { cellName, labelsOf } from "../labels.js";
import { placeColumns, rules } from "../puzzles.js";
import { followPointer } from "./pointer.js";
import { Selection } from "./selection.js";
import { Zoom } from "./zoom.js";

/**
 * @typedef {object} Look How one cell appears.
 * @property {string} text
 * @property {[value: number, kind: string][]} small Symbols in their fixed places.
 * @property {unknown[]} classes Those that are falsy are passed over, here and in `spoken`.
 * @property {unknown[]} spoken What a screen reader says after the cell's name.
 */

/** Below this many pixels a place shows a dot, as no symbol could be read. */
const SMALLEST_PLACE = 7;

export class Board {
  /** For drawing on, a cell being one unit wide. */
  overlay = svg("g");
  #sheet;
  #cells;
  #grid;
  #axes;
  #places;
  /** @type {Look[]} */
  #drawn = [];
  /** @type {number[]} */
  #selected = [];

  /**
   * @param {import("../types.js").Sheet} sheet
   * @param {() => void} onSelect
   */
  constructor(sheet, onSelect) {
    const { size, box, symbols } = sheet.puzzle;
    this.#sheet = sheet;
    this.#cells = sheet.puzzle.puzzle.map(() =>
      h("div", { role: "gridcell", tabindex: -1, "aria-selected": false }),
    );
    this.#grid = h(
      "div",
      { role: "grid", "aria-label": _("The board"), "aria-multiselectable": true },
      sheet.labels.map((_label, row) =>
        h("div", { role: "row" }, this.#cells.slice(row * size, (row + 1) * size)),
      ),
    );
    this.#axes = ["left", "top", "right", "bottom"].map((side, index) =>
      h(
        "div",
        { class: `axis ${side}`, "aria-hidden": true },
        labelsOf(sheet).map((label) => h("span", {}, index < 2 && label)),
      ),
    );
    const columns = placeColumns(sheet.puzzle);
    this.#places = symbols.map((symbol, index) => {
      const area = `${Math.floor(index / columns) + 1} / ${(index % columns) + 1}`;
      return h("span", { "data-value": index + 1, style: { "grid-area": area } }, symbol);
    });
    const style = {
      "--size": size,
      "--place-columns": columns,
      "--symbol-length": symbols.at(-1)?.length,
    };
    const lines = svg(
      "svg",
      { viewBox: `0 0 ${size} ${size}`, "aria-hidden": true },
      svg("path", { class: "thin-lines", d: rules(size, [1, 1]) }),
      svg("path", { class: "thick-lines", d: rules(size, box) }),
      this.overlay,
    );
    this.element = h(
      "div",
      { class: "board-frame", style },
      h("div", { class: "board" }, this.#axes, this.#grid, lines),
    );

    new ResizeObserver(([{ contentRect }]) => {
      this.#grid.classList.toggle("dotted", contentRect.width / size / columns < SMALLEST_PLACE);
    }).observe(this.#grid);
    this.selection = new Selection(size);
    this.zoom = new Zoom(this.element, this.#grid, size, columns);
    followPointer(this.#grid, this);
    this.selection.onChange = (isByPointer) => {
      this.#drawSelection();
      this.focus();
      // Never under the pointer, which would then be over another cell.
      if (!isByPointer) {
        this.#cells[this.selection.cursor].scrollIntoView({ block: "nearest", inline: "nearest" });
      }
      onSelect();
    };
    this.#drawSelection();
  }

  /** In pixels. */
  get cellSide() {
    return this.#grid.clientWidth / this.#sheet.puzzle.size;
  }

  focus() {
    this.#cells[this.selection.cursor].focus({ preventScroll: true });
  }

  /** @param {Look[]} looks Only those that differ from last time are drawn. */
  draw(looks) {
    looks.forEach((look, cell) => {
      const old = this.#drawn[cell];
      if (old !== look && JSON.stringify(old) !== JSON.stringify(look)) this.#drawCell(cell, look);
      this.#drawn[cell] = look;
    });
  }

  /** @param {number[]} counts For the rows, then for the columns; shown beside them. */
  drawCounts(counts) {
    const places = this.#axes.slice(2).flatMap((axis) => [...axis.children]);
    places.forEach((place, unit) => {
      const text = String(counts[unit] || "·");
      if (place.textContent !== text) place.textContent = text;
    });
  }

  /** @param {string} text The start of a symbol that is being typed. */
  drawPending(text) {
    const { dataset } = this.#cells[this.selection.cursor];
    if (text) dataset.pending = text;
    else delete dataset.pending;
  }

  /** @param {MouseEvent} event */
  cellAt({ clientX, clientY }) {
    const { size } = this.#sheet.puzzle;
    const { left, top, width } = this.#grid.getBoundingClientRect();
    const [column, row] = [clientX - left, clientY - top].map((it) =>
      Math.floor((it / width) * size),
    );
    return Math.min(column, row) < 0 || Math.max(column, row) >= size ? null : row * size + column;
  }

  /**
   * @param {number} cell
   * @param {Look} look
   */
  #drawCell(cell, { text, small, classes, spoken }) {
    const element = this.#cells[cell];
    element.className = [...classes, !text && "pencilled"].filter(Boolean).join(" ");
    element.ariaLabel = [cellName(this.#sheet, cell), ...spoken].filter(Boolean).join(", ");
    if (text || !element.firstElementChild) fill(element, text);
    // A candidate that goes is only hidden, which spares laying out forty cells at every move.
    const missing = new Map(small);
    for (const symbol of element.children) {
      const value = Number(symbol.getAttribute("data-value"));
      const kind = missing.get(value) ?? "gone";
      if (symbol.className !== kind) symbol.className = kind;
      missing.delete(value);
    }
    for (const [value, className] of missing) {
      element.append(Object.assign(this.#places[value - 1].cloneNode(true), { className }));
    }
  }

  #drawSelection() {
    const { cursor, cells } = this.selection;
    const { size } = this.#sheet.puzzle;
    for (const cell of this.#selected)
      Object.assign(this.#cells[cell], { ariaSelected: "false", tabIndex: -1 });
    for (const cell of cells) this.#cells[cell].ariaSelected = "true";
    this.#cells[cursor].tabIndex = 0;
    this.#selected = [cursor, ...cells];
    this.#axes.forEach((axis, side) => {
      axis.querySelector(".here")?.classList.remove("here");
      axis.children[side % 2 ? cursor % size : Math.floor(cursor / size)].classList.add("here");
    });
  }
}
