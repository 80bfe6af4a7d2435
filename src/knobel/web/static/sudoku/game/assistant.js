/** What the assistant shows and does unasked: candidates, a plane, auto-fill. */

import { segmented } from "../../shared/controls.js";
import { h } from "../../shared/dom.js";
import { announce } from "../../shared/feedback.js";
import { _ } from "../../shared/messages.js";
import { keep, kept } from "../../shared/settings.js";

/** @import {Lens} from "./cell-appearance.js" */

/** @type {[Lens["shows"], string][]} */
const SHOWS = [
  ["notes", _("My notes")],
  ["candidates", _("Candidates")],
  ["counts", _("Heat map")],
];
/** @type {[import("../types.js").Game["auto"], string][]} */
const AUTO_FILL = [
  ["off", _("Off")],
  ["naked", _("Naked singles")],
  ["hidden", _("Hidden too")],
];

const LONGEST_ROW = 9;

export class Assistant {
  /** @type {Lens} */
  lens = { shows: kept("sudoku.shows", "candidates"), plane: 0 };
  #session;
  #onChange;
  #planes;
  #auto;

  /**
   * @param {import("./session/session.js").Session} session
   * @param {() => void} onChange Called when the lens changes.
   */
  constructor(session, onChange) {
    this.#session = session;
    this.#onChange = onChange;
    const shows = segmented(_("Free cells show"), SHOWS, this.lens.shows, (choice) => {
      this.lens.shows = choice;
      keep("sudoku.shows", choice);
      onChange();
    });
    this.#auto = segmented(_("Auto-fill"), AUTO_FILL, session.game.auto, async (mode) => {
      keep("sudoku.auto", mode);
      if (!(await session.act({ type: "auto", mode }))) this.draw(session.game);
    });
    this.#planes = session.game.puzzle.symbols.map((symbol, index) =>
      h("button", { "aria-pressed": false, onclick: () => this.togglePlane(index + 1) }, symbol),
    );
    const { size } = session.game.puzzle;
    const style = { "--columns": Math.ceil(size / Math.ceil(size / LONGEST_ROW)) };
    const planes = h(
      "div",
      { class: "planes", style, role: "group", "aria-label": _("Highlight a symbol") },
      this.#planes,
    );
    /** @type {(label: string, control: HTMLElement) => HTMLElement} */
    const captioned = (label, control) =>
      h("div", { class: "field" }, h("span", { "aria-hidden": true }, label), control);
    this.element = h(
      "section",
      { class: "card stack", "aria-label": _("Assistant") },
      captioned(_("Free cells show"), shows.element),
      captioned(_("Highlight a symbol"), planes),
      captioned(_("Auto-fill"), this.#auto.element),
      h(
        "div",
        { class: "row" },
        h("button", { onclick: () => session.act({ type: "fill" }) }, _("Fill singles")),
        h("button", { onclick: () => session.act({ type: "solve" }, _("Solving")) }, _("Solve")),
      ),
    );
  }

  /** @param {import("../types.js").Game} game */
  draw(game) {
    this.#auto.set(game.auto);
  }

  /** @param {number} value 0 highlights none. */
  togglePlane(value) {
    this.lens.plane = value === this.lens.plane ? 0 : value;
    this.#planes.forEach((button, index) => {
      button.ariaPressed = String(index + 1 === this.lens.plane);
    });
    this.#onChange();
  }

  /** @param {number} step */
  turnPlane(step) {
    const { symbols } = this.#session.game.puzzle;
    this.togglePlane((this.lens.plane + step + symbols.length + 1) % (symbols.length + 1));
    announce(symbols[this.lens.plane - 1] ?? _("Off"));
  }
}
