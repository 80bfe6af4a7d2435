/** Which cells are chosen, by keyboard, mouse and touch. */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Selection {
  cursor = 0;
  /** Whether a tap adds to the selection, as a click with Ctrl does. */
  isAdding = false;
  /** @type {() => void} Called before the selection changes. */
  onLeave = () => {};
  /** @type {() => void} */
  onChange = () => {};
  #chosen = new Set([0]);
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
    this.onLeave();
    this.cursor = cursor;
    this.#chosen = new Set(cells);
    this.onChange();
  }

  /** @param {number} cells How far to go in reading order. */
  advance(cells) {
    this.select(Math.max(0, Math.min(this.cursor + cells, this.#size ** 2 - 1)));
  }

  /**
   * @param {HTMLElement} grid
   * @param {(event: PointerEvent) => number | null} cellAt
   */
  followPointer(grid, cellAt) {
    grid.addEventListener("pointerdown", (event) => {
      const cell = cellAt(event);
      if (cell === null || event.button !== 0) return;
      if (this.isAdding || event.ctrlKey || event.metaKey || event.shiftKey) this.#toggle(cell);
      else this.select(cell);
    });
    grid.addEventListener("pointermove", (event) => {
      const isDrag = event.buttons === 1 && (this.isAdding || event.pointerType !== "touch");
      const cell = isDrag ? cellAt(event) : null;
      if (cell !== null && cell !== this.cursor) this.select(cell, [...this.#chosen, cell]);
    });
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

  /** @param {number} cell */
  #toggle(cell) {
    const others = this.cells.filter((it) => it !== cell);
    this.select(cell, this.#chosen.has(cell) && others.length ? others : [...others, cell]);
  }
}
