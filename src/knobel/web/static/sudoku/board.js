/** The grid on the page. It shows what it is given, and judges nothing. */

import { fill, h, iconButton, svg } from "../shared/dom.js";
import { _ } from "../shared/messages.js";
import { Selection } from "./selection.js";
import { cellName, placeColumns, rules } from "./sheets.js";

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
  /** @type {string[]} */
  #drawn = [];
  /** @type {number[]} */
  #selected = [];

  /**
   * @param {import("./types.js").Sheet} sheet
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
        sheet.labels.map((label) => h("span", {}, index < 2 && label)),
      ),
    );
    const columns = placeColumns(sheet.puzzle);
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
    this.selection.followPointer(this.#grid, (x, y) => this.placeAt(x, y)?.[0] ?? null);
    this.selection.onChange = () => {
      this.#drawSelection();
      this.focus();
      this.#cells[this.selection.cursor].scrollIntoView({ block: "nearest", inline: "nearest" });
      onSelect();
    };
    this.#drawSelection();
  }

  focus() {
    this.#cells[this.selection.cursor].focus({ preventScroll: true });
  }

  /** @param {Look[]} looks Only those that differ from last time are drawn. */
  draw(looks) {
    looks.forEach((look, cell) => {
      const key = JSON.stringify(look);
      if (this.#drawn[cell] !== key) this.#drawCell(cell, look);
      this.#drawn[cell] = key;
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

  /**
   * The cell at a point of the window, and the value whose place is there.
   * @param {number} x
   * @param {number} y
   * @returns {import("./types.js").Candidate | null}
   */
  placeAt(x, y) {
    const { size } = this.#sheet.puzzle;
    const { left, top, width } = this.#grid.getBoundingClientRect();
    const [across, down] = [x - left, y - top].map((pixels) => (pixels / width) * size);
    if (Math.min(across, down) < 0 || Math.max(across, down) >= size) return null;
    const columns = placeColumns(this.#sheet.puzzle);
    const place =
      Math.floor((down % 1) * (size / columns)) * columns + Math.floor((across % 1) * columns);
    return [Math.floor(down) * size + Math.floor(across), place + 1];
  }

  /**
   * @param {number} cell
   * @param {Look} look
   */
  #drawCell(cell, { text, small, classes, spoken }) {
    const element = this.#cells[cell];
    element.className = classes.filter(Boolean).join(" ");
    element.ariaLabel = [cellName(this.#sheet, cell), ...spoken].filter(Boolean).join(", ");
    const symbols = small.map(([value, kind]) => {
      const [x, y] = placeIn(this.#sheet.puzzle, value);
      const style = { left: `${x * 100}%`, top: `${y * 100}%` };
      return h("span", { class: kind, style }, this.#sheet.puzzle.symbols[value - 1]);
    });
    fill(element, text, symbols);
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

/**
 * The middle of a value's place, as shares of its cell's width and height.
 * @param {import("./types.js").Puzzle} puzzle
 * @param {number} value
 */
export function placeIn(puzzle, value) {
  const columns = placeColumns(puzzle);
  const [row, column] = [Math.floor((value - 1) / columns), (value - 1) % columns];
  // The places keep a little away from the lines.
  return [(column + 0.5) / columns, ((row + 0.5) * columns) / puzzle.size].map(
    (it) => 0.04 + 0.92 * it,
  );
}

/** @param {Board} board */
export function zoomButton(board) {
  const button = iconButton("zoom", _("Enlarge the board"), () => {
    button.ariaPressed = String(board.element.classList.toggle("zoomed"));
    board.selection.select(board.selection.cursor, board.selection.cells);
  });
  button.ariaPressed = "false";
  return button;
}
