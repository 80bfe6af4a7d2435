/** Stepping through the picks that lead from the serial number to the walls. */

import { fill, h, iconButton } from "../../shared/dom.js";
import { _ } from "../../shared/messages.js";
import { lineText } from "./route.js";

/**
 * @typedef {object} Stage
 * @property {string[]} discovered
 * @property {string[][]} passable
 * @property {string[][]} walls
 * @property {import("../board/overlays.js").Stretch[]} options
 * @property {number} index
 * @property {string} sum
 */

export class Derivation {
  #words = h("div", { class: "stack", "aria-live": "polite" });
  #slider;

  /** @param {() => unknown} onChange */
  constructor(onChange) {
    this.#slider = h("input", {
      type: "range",
      value: 0,
      "aria-label": _("Step"),
      oninput: onChange,
    });
    /** @param {number} steps */
    const go = (steps) => {
      this.#slider.stepUp(steps);
      onChange();
    };
    this.element = h(
      "section",
      { class: "card stack maze-derivation", "aria-label": _("Derivation"), hidden: true },
      h(
        "div",
        { class: "row" },
        iconButton("previous", _("Previous step"), () => go(-1)),
        this.#slider,
        iconButton("next", _("Next step"), () => go(1)),
      ),
      this.#words,
    );
  }

  /** @param {number} step */
  goTo(step) {
    this.#slider.value = String(step);
  }

  focus() {
    this.#slider.focus();
  }

  /**
   * After the last pick comes the finished maze.
   * @param {import("./session.js").Solution} solution
   * @param {string} serial
   * @returns {Partial<import("../board/board.js").Scene>} What the board is to show.
   */
  show({ stages, number, walls, passable }, serial) {
    this.#slider.max = String(stages.length);
    const position = this.#slider.valueAsNumber;
    const stage = stages[position];
    if (!stage) {
      const ending = _("Every cell is discovered. The lines that were not picked are walls.");
      fill(this.#words, h("h2", {}, _("The finished maze")), h("p", {}, ending));
      return { walls, passable };
    }
    const options = stage.options.map(({ cells }, index) =>
      h(index === stage.index ? "mark" : "span", {}, h("small", {}, index), " ", lineText(cells)),
    );
    fill(
      this.#words,
      h("h2", {}, stepTitle(position, stages.length - 1)),
      h(
        "p",
        {},
        position === 0 && [_("{serial} in base 36 is {number}.", { serial, number }), " "],
        `${stage.sum}.`,
      ),
      h("p", { class: "maze-list" }, options),
    );
    return stage;
  }
}

/**
 * @param {number} step
 * @param {number} steps
 */
export function stepTitle(step, steps) {
  return step ? _("Step {step} of {steps}", { step, steps }) : _("The start cell");
}
