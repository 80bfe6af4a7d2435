/** What a mouse or a finger does on the board. */

/** A press that moves further, in pixels, is a drag or a swipe. */
const SLACK = 8;
const DOUBLE_TAP_MILLISECONDS = 350;

/**
 * A mouse selects as it is pressed and dragged. A finger selects only by a tap, because a swipe
 * is meant to scroll.
 * @param {HTMLElement} grid
 * @param {import("./board.js").Board} board
 */
export function followPointer(grid, board) {
  const { selection } = board;
  /** @type {PointerEvent | null} */
  let press = null;
  /** @type {PointerEvent | null} */
  let lastTap = null;
  /** @param {PointerEvent} event */
  const waitsForTap = (event) => event.pointerType !== "mouse" && !selection.isAdding;
  /** @param {PointerEvent} event */
  const pick = (event) => {
    const cell = board.cellAt(event);
    if (cell !== null) selection.pick(cell, event.ctrlKey || event.metaKey || event.shiftKey);
  };

  grid.addEventListener("pointerdown", (event) => {
    press = event.isPrimary && event.button === 0 ? event : null;
    if (press && !waitsForTap(event)) pick(event);
  });
  grid.addEventListener("pointermove", (event) => {
    if (!event.buttons) press = null;
    if (!press || distance(press, event) <= SLACK) return;
    const cell = board.cellAt(event);
    if (waitsForTap(event)) press = null;
    else if (cell !== null) selection.extend(cell);
  });
  grid.addEventListener("pointerup", (event) => {
    if (press && waitsForTap(event) && distance(press, event) <= SLACK) {
      const isDouble =
        lastTap &&
        event.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MILLISECONDS &&
        distance(lastTap, event) <= 2 * SLACK;
      if (isDouble) board.zoom.toggle(event);
      else pick(press);
      lastTap = isDouble ? null : event;
    }
    press = null;
  });
  // The browser would focus the cell of its own choice, which after a tap can be a neighbour.
  grid.addEventListener("mousedown", (event) => event.preventDefault());
}

/** @type {(one: PointerEvent, other: PointerEvent) => number} */
function distance(one, other) {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
}
