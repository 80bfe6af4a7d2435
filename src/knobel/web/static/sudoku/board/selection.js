/** Which cells are chosen, by keyboard, mouse and touch. */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Selection {
  cursor = 0;
  /** Whether a tap adds to the selection, as a click with Ctrl does. */
  isAdding = false;
  /** @type {() => void} Called before the selection changes. */
  onLeave = () => {};
  /** @type {(isByPointer: boolean) => void} */
  onChange = () => {};
  #chosen = new Set([0]);
  /** The first cell is selected only because some cell has to be, so taps do not add to it. */
  #isUntouched = true;
  #size;

  /** @param {number} size */
  constructor(size) {
    this.#size = size;
  }

  get cells() {
    return [...this.#chosen];
  }

  /**
   * @param {number} cursor
   * @param {Iterable<number>} [cells]
   */
  select(cursor, cells = [cursor]) {
    this.#change(cursor, cells, false);
  }

  /** @param {number} cells How far to go in reading order. */
  advance(cells) {
    this.select(Math.max(0, Math.min(this.cursor + cells, this.#size ** 2 - 1)));
  }

  /**
   * A click or a tap.
   * @param {number} cell
   * @param {boolean} isAdding If so, the cell joins the others, or leaves them.
   */
  pick(cell, isAdding) {
    const keepsOthers = isAdding || (this.isAdding && !this.#isUntouched);
    const others = keepsOthers ? this.cells.filter((it) => it !== cell) : [];
    const leaves = this.#chosen.has(cell) && others.length > 0;
    this.#change(
      leaves ? others[others.length - 1] : cell,
      leaves ? others : [...others, cell],
      true,
    );
  }

  /** @param {number} cell One that the pointer was dragged over. */
  extend(cell) {
    if (!this.#chosen.has(cell)) this.#change(cell, [...this.#chosen, cell], true);
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key was one for selecting.
   */
  followKey(event) {
    const withControl = event.ctrlKey || event.metaKey;
    const target = event.altKey ? null : this.#target(event.key, withControl);
    if (target !== null) {
      this.select(target, event.shiftKey ? [...this.#chosen, target] : [target]);
    } else if (withControl && event.key.toLowerCase() === "a") {
      this.select(this.cursor, Array(this.#size ** 2).keys());
    } else {
      return false;
    }
    return true;
  }

  /**
   * @param {string} key
   * @param {boolean} withControl
   */
  #target(key, withControl) {
    const size = this.#size;
    const [row, column] = [Math.floor(this.cursor / size), this.cursor % size];
    if (key === "Home") return withControl ? 0 : row * size;
    if (key === "End") return (withControl ? size : row + 1) * size - 1;
    if (!(key in ARROWS)) return null;
    const [down, right] = ARROWS[key];
    return ((row + down + size) % size) * size + ((column + right + size) % size);
  }

  /**
   * @param {number} cursor
   * @param {Iterable<number>} cells
   * @param {boolean} isByPointer
   */
  #change(cursor, cells, isByPointer) {
    this.onLeave();
    this.#isUntouched = false;
    this.cursor = cursor;
    this.#chosen = new Set(cells);
    this.onChange(isByPointer);
  }
}
