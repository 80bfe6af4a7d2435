/** Writing in the selected cells: the keypad, the tools, and the keys that do the same. */

import { segmented } from "../../shared/controls.js";
import { h, icon } from "../../shared/dom.js";
import { announce } from "../../shared/feedback.js";
import { _ } from "../../shared/messages.js";
import { keypad } from "../board/keypad.js";
import { characterOf, Typist } from "../board/typing.js";
import { COLOURS } from "./cell-appearance.js";

/** @typedef {"enter" | "note" | "strike" | "paint"} Tool */

/** @type {[Tool, string][]} */
const TOOLS = [
  ["enter", _("Enter")],
  ["note", _("Note")],
  ["strike", _("Strike out")],
  ["paint", _("Colour")],
];

export class Tools {
  /** @type {Tool} */
  #tool = "enter";
  #session;
  #board;
  #notice;
  #typist;
  #keypad;
  #palette;
  #chooser = segmented(_("Tool"), TOOLS, "enter", (tool) => this.#choose(tool));

  /**
   * @param {import("./session.js").Session} session
   * @param {import("../board/board.js").Board} board
   * @param {import("../../shared/feedback.js").Notice} notice
   */
  constructor(session, board, notice) {
    const { puzzle } = session.game;
    this.#session = session;
    this.#board = board;
    this.#notice = notice;
    this.#typist = new Typist(puzzle.symbols, board);
    this.#keypad = keypad(puzzle, (symbol) => this.#act({ type: this.#tool, symbol }));
    this.#palette = h(
      "div",
      { class: "keypad palette", role: "group", "aria-label": _("Colours"), hidden: true },
      COLOURS.map((name, index) => {
        const onclick = () => this.#act({ type: "paint", colour: index + 1 });
        return h(
          "button",
          {
            class: `colour-${index + 1}`,
            title: name,
            "aria-label": `${index + 1} ${name}`,
            onclick,
          },
          index + 1,
        );
      }),
      h("button", { class: "grey", onclick: () => this.#act({ type: "grey" }) }, _("Grey cell")),
    );
    const several = h(
      "button",
      {
        class: "quiet",
        "aria-pressed": false,
        title: _("Select several cells"),
        "aria-label": _("Select several cells"),
      },
      icon("several"),
    );
    several.addEventListener("click", () => {
      board.selection.isAdding = board.element.classList.toggle("adding");
      several.ariaPressed = String(board.selection.isAdding);
    });
    const erase = h(
      "button",
      { onclick: () => this.#act({ type: "clear" }) },
      icon("erase"),
      _("Erase"),
    );
    this.element = h(
      "div",
      { class: "tools" },
      this.#keypad,
      this.#palette,
      h(
        "div",
        { class: "stack" },
        this.#chooser.element,
        h("div", { class: "inline" }, erase, several),
      ),
    );
  }

  /** @param {boolean} showsCandidates If so, the keypad repeats the cell's in large. */
  draw(showsCandidates) {
    const cells = this.#board.selection.cells.map((cell) => this.#session.game.cells[cell]);
    const free = cells.filter((cell) => !cell.value);
    [...this.#keypad.children].forEach((button, index) => {
      /** @param {"candidates" | "notes" | "struck"} layer */
      const isIn = (layer) => free.some((cell) => cell[layer].includes(index + 1));
      button.classList.toggle(
        "unlikely",
        showsCandidates && free.length > 0 && !isIn("candidates"),
      );
      button.classList.toggle("note", isIn("notes"));
      button.classList.toggle("struck", isIn("struck"));
    });
  }

  /**
   * @param {KeyboardEvent} event
   * @param {boolean} isOnBoard
   * @returns {boolean} Whether the key was taken.
   */
  followKey(event, isOnBoard) {
    const colour = Number(characterOf(event));
    if (this.#tool === "paint" && COLOURS[colour - 1]) {
      this.#act({ type: "paint", colour });
      return true;
    }
    const type = this.#toolFor(event);
    if (this.#typist.type(event, (symbol) => this.#act({ type, symbol }))) return true;
    if (this.#typist.finish() && [" ", "Enter"].includes(event.key)) return true;
    if (["Delete", "Backspace"].includes(event.key)) {
      this.#act({ type: "clear" });
    } else if (event.key === " " && isOnBoard) {
      const index = TOOLS.findIndex(([tool]) => tool === this.#tool) + (event.shiftKey ? -1 : 1);
      const [tool, name] = TOOLS[(index + TOOLS.length) % TOOLS.length];
      this.#choose(tool);
      announce(name);
    } else {
      return false;
    }
    return true;
  }

  /** @param {KeyboardEvent} event */
  #toolFor({ key, altKey, shiftKey }) {
    if (altKey) return "strike";
    // A French keyboard needs Shift for every digit.
    if (shiftKey && !/\d/.test(key)) return "note";
    return this.#tool === "paint" ? "enter" : this.#tool;
  }

  /** @param {Tool} tool */
  #choose(tool) {
    this.#tool = tool;
    this.#chooser.set(tool);
    this.#keypad.hidden = tool === "paint";
    this.#palette.hidden = tool !== "paint";
  }

  /** @param {import("../types.js").Action} action */
  #act(action) {
    this.#session.act({ ...action, cells: this.#board.selection.cells }, this.#notice);
  }
}
