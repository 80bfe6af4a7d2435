/** Ten handles to drag until the picture looks like the module. */

import { fill, svg } from "../../shared/dom.js";
import { _ } from "../../shared/messages.js";
import { DIRECTIONS } from "../board/board.js";
import { nameTag, onScreen, SIDE } from "../board/overlays.js";

/** @import {Point} from "../board/overlays.js" */

const NAMES = [..."ABCDEFGHIJ"];
const [STEP, FINE_STEP] = [0.02, 0.004];
/** In pixels. Less than this is a click. */
const LEAST_DRAG = 4;

export class Handles {
  element = svg("g");
  /** @type {Point[]} */
  #sites = [];
  #handles = NAMES.map((name, index) => this.#newHandle(name, index));
  #onMove;
  #onPick;

  /**
   * @param {(sites: Point[]) => unknown} onMove
   * @param {(name: string) => unknown} onPick
   */
  constructor(onMove, onPick) {
    this.#onMove = onMove;
    this.#onPick = onPick;
  }

  /** @param {Point[]} sites None hides the handles. */
  show(sites) {
    if (sites.length !== this.#sites.length)
      fill(this.element, this.#handles.slice(0, sites.length));
    this.#sites = sites;
    sites.forEach((site, index) => {
      this.#handles[index].setAttribute("transform", `translate(${onScreen(site)})`);
    });
  }

  /**
   * @param {number} index
   * @param {Point} point
   */
  #move(index, [x, y]) {
    /** @param {number} value */
    const inField = (value) => Math.min(0.99, Math.max(0.01, value));
    this.show(this.#sites.with(index, [inField(x), inField(y)]));
    this.#onMove(this.#sites);
  }

  /**
   * @param {string} name
   * @param {number} index
   */
  #newHandle(name, index) {
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const direction = DIRECTIONS[event.key];
      const named = this.#handles[NAMES.indexOf(event.key.toUpperCase())];
      const step = event.shiftKey ? FINE_STEP : STEP;
      const [x, y] = this.#sites[index];
      if (direction) this.#move(index, [x + direction[0] * step, y + direction[1] * step]);
      else if (named) named.focus();
      else if (event.key === "Enter" || event.key === " ") this.#onPick(name);
      else return;
      event.preventDefault();
    };
    return svg(
      "g",
      {
        class: "maze-name maze-handle",
        role: "button",
        tabindex: 0,
        "aria-label": _("Site {name}", { name }),
        "aria-describedby": "sites-help",
        onkeydown,
        onpointerdown: (/** @type {PointerEvent} */ event) => this.#drag(index, event),
      },
      svg("circle", { r: 38 }),
      nameTag(name),
    );
  }

  /**
   * @param {number} index
   * @param {PointerEvent} start
   */
  #drag(index, start) {
    if (start.button !== 0) return;
    const handle = this.#handles[index];
    const [x, y] = this.#sites[index];
    const pixels = SIDE * (handle.getScreenCTM()?.a ?? 1);
    const released = new AbortController();
    const { signal } = released;
    let hasMoved = false;
    /** @param {PointerEvent} event */
    const follow = (event) => {
      const [right, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
      hasMoved ||= Math.hypot(right, down) >= LEAST_DRAG;
      if (hasMoved) this.#move(index, [x + right / pixels, y - down / pixels]);
    };
    handle.setPointerCapture(start.pointerId);
    handle.addEventListener("pointermove", follow, { signal });
    handle.addEventListener("pointerup", () => hasMoved || this.#onPick(NAMES[index]), { signal });
    handle.addEventListener("lostpointercapture", () => released.abort(), { signal });
  }
}
