/** Enlarging the board inside its frame: by pinch, double tap or button, and round a hint. */

import { iconButton } from "../../shared/dom.js";
import { _ } from "../../shared/messages.js";

/** @typedef {{clientX: number, clientY: number}} Point */
/** @typedef {{scale: number, x: number, y: number}} View The frame's middle, in cells. */

/** A candidate's place is comfortable to read from this many pixels. */
const READABLE_PLACE = 12;
const SMALLEST_STEP = 1.5;

export class Zoom {
  button = iconButton("zoom", _("Enlarge the board"), () => this.#toggleAtCursor());
  #scale = 1;
  /** @type {View | null} The player's own, while a hint's is shown. */
  #ownView = null;
  #frame;
  #grid;
  #size;
  #readableCell;

  /**
   * @param {HTMLElement} frame
   * @param {HTMLElement} grid
   * @param {number} size
   * @param {number} placeColumns
   */
  constructor(frame, grid, size, placeColumns) {
    this.#frame = frame;
    this.#grid = grid;
    this.#size = size;
    this.#readableCell = placeColumns * READABLE_PLACE;
    this.button.ariaPressed = "false";
    this.#followPinch();
  }

  /** @param {Point} point Stays where it is. */
  toggle(point) {
    this.#scaleTo(this.#scale > 1 ? 1 : this.#usualScale, point, this.#inCells(point));
  }

  /**
   * Comes as close as it can while all these cells stay in view, unless they are readable anyway.
   * @param {number[]} cells
   */
  showCells(cells) {
    const size = this.#size;
    const [across, down] = [cells.map((it) => it % size), cells.map((it) => Math.floor(it / size))];
    const [x, y] = [across, down].map((it) => (Math.min(...it) + Math.max(...it) + 1) / 2);
    const span = Math.max(...[across, down].map((it) => Math.max(...it) - Math.min(...it) + 1));
    const wanted = this.#fittingCell < this.#readableCell * 0.6 ? this.#usualScale : this.#scale;
    this.#ownView ??= { scale: this.#scale, ...this.#inCells(this.#middle) };
    this.#scaleTo(Math.min(wanted, size / (span + 0.5)), this.#middle, { x, y });
  }

  /** Goes back to how it was before `showCells`. */
  restore() {
    if (this.#ownView) this.#scaleTo(this.#ownView.scale, this.#middle, this.#ownView);
    this.#ownView = null;
  }

  get #fittingCell() {
    return this.#grid.clientWidth / this.#size / this.#scale;
  }

  get #usualScale() {
    return Math.max(SMALLEST_STEP, this.#readableCell / this.#fittingCell);
  }

  /** Of the part of the frame that the labels leave free. */
  get #middle() {
    const { left, top } = this.#frame.getBoundingClientRect();
    return {
      clientX: left + (this.#frame.clientWidth + this.#grid.offsetLeft) / 2,
      clientY: top + (this.#frame.clientHeight + this.#grid.offsetTop) / 2,
    };
  }

  #toggleAtCursor() {
    const cursor = /** @type {Element} */ (this.#grid.querySelector('[tabindex="0"]'));
    const { left, top, width } = cursor.getBoundingClientRect();
    const spot = this.#inCells({ clientX: left + width / 2, clientY: top + width / 2 });
    this.#scaleTo(this.#scale > 1 ? 1 : this.#usualScale, this.#middle, spot);
  }

  /** @param {Point} point */
  #inCells({ clientX, clientY }) {
    const { left, top, width } = this.#grid.getBoundingClientRect();
    const cell = width / this.#size;
    return { x: (clientX - left) / cell, y: (clientY - top) / cell };
  }

  /**
   * @param {number} scale
   * @param {Point} point On the screen.
   * @param {{x: number, y: number}} spot On the board. It is brought to `point`.
   */
  #scaleTo(scale, point, spot) {
    this.#scale = Math.max(1, Math.min(scale, 2 * this.#usualScale));
    this.#frame.style.setProperty("--scale", String(this.#scale));
    this.button.ariaPressed = String(this.#frame.classList.toggle("zoomed", this.#scale > 1));
    const [now, cell] = [this.#inCells(point), this.#grid.clientWidth / this.#size];
    this.#frame.scrollBy((spot.x - now.x) * cell, (spot.y - now.y) * cell);
  }

  /** By touch events, since pointer events end as soon as the browser begins to scroll. */
  #followPinch() {
    /** @type {{scalePerPixel: number, spot: {x: number, y: number}} | null} */
    let start = null;
    /** @param {TouchEvent} event */
    const follow = (event) => {
      if (event.touches.length !== 2 || event.type !== "touchmove") start = null;
      if (event.touches.length !== 2) return;
      if (event.cancelable) event.preventDefault();
      const [one, other] = event.touches;
      const distance = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1;
      const point = {
        clientX: (one.clientX + other.clientX) / 2,
        clientY: (one.clientY + other.clientY) / 2,
      };
      if (start) this.#scaleTo(start.scalePerPixel * distance, point, start.spot);
      else start = { scalePerPixel: this.#scale / distance, spot: this.#inCells(point) };
    };
    for (const type of /** @type {const} */ (["touchstart", "touchmove", "touchend"])) {
      this.#frame.addEventListener(type, follow, { passive: false });
    }
  }
}
