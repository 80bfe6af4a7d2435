/** The picture that a puzzle was read from, with the same cells marked as on the board. */

import { fill, h, svg } from "../shared/dom.js";
import { _ } from "../shared/messages.js";

/**
 * @param {string} jpeg Exactly the grid, in base 64.
 * @param {number} size
 * @param {(cell: number) => void} onClick
 */
export function picture(jpeg, size, onClick) {
  // A canvas, because the content security policy allows no picture that has no address here.
  const canvas = h("canvas", { role: "img", "aria-label": _("The picture that was read") });
  const bytes = Uint8Array.from(atob(jpeg), (character) => character.charCodeAt(0));
  createImageBitmap(new Blob([bytes])).then((bitmap) => {
    Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
    canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
  });
  canvas.addEventListener("click", ({ offsetX, offsetY }) => {
    const [column, row] = [offsetX, offsetY].map((it) =>
      Math.min(size - 1, Math.floor((it / canvas.clientWidth) * size)),
    );
    onClick(row * size + column);
  });
  const marks = svg("svg", { viewBox: `0 0 ${size} ${size}`, "aria-hidden": true });

  /** @type {(cell: number, kind: string) => SVGElement} */
  const frame = (cell, kind) =>
    svg("rect", { class: kind, x: cell % size, y: Math.floor(cell / size), width: 1, height: 1 });
  /** @type {(doubtful: number[], cursor: number) => void} */
  const draw = (doubtful, cursor) =>
    fill(
      marks,
      doubtful.map((cell) => frame(cell, "doubtful")),
      frame(cursor, "cursor"),
    );
  return { element: h("figure", { class: "source" }, h("div", {}, canvas, marks)), draw };
}
