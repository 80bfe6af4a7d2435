/** Checking entries or a contest code, without giving the solution away. */

import { field, fileButton } from "../../../shared/controls.js";
import { showDialog } from "../../../shared/dialog.js";
import { fill, h } from "../../../shared/dom.js";
import { message, Notice } from "../../../shared/feedback.js";
import { _ } from "../../../shared/messages.js";
import { labelledApi } from "../../labels.js";
import { gamePath } from "../../puzzles.js";

/** @import {Game, Puzzle, Verification} from "../../types.js" */
/** @typedef {(show: boolean, signal: AbortSignal) => Promise<Verification>} Question */

/**
 * @param {Game} game
 * @param {(found: Verification) => void} onShow Points out the board's wrong entries.
 */
export function showVerify(game, onShow) {
  /** @type {(claim: object) => Question} */
  const about = (claim) => (show, signal) =>
    labelledApi("sudoku/puzzles/verify", { puzzle: game.puzzle, ...claim, show }, { signal });

  showDialog(_("Am I right?"), (closed, close) => {
    const [board, code, paper] = [answerPlace(closed), answerPlace(closed), answerPlace(closed)];
    /** @type {Question} */
    const aboutBoard = (show, signal) =>
      labelledApi(`${gamePath(game.name)}/verify`, { show }, { signal });
    board.ask(aboutBoard, (found) => {
      close();
      onShow(found);
    });
    return [
      h("h3", {}, _("Your entries on the board")),
      board.element,
      h("h3", {}, _("Solved on paper?")),
      codeForm(game.puzzle, code, about),
      code.element,
      ...paperForm(paper, about),
      paper.element,
    ];
  });
}

/**
 * An answer says how many are wrong. It says where only after a further click.
 * @param {AbortSignal} closed
 */
function answerPlace(closed) {
  const element = h("div", { class: "notice", role: "status" });
  const notice = new Notice(closed);
  const clear = () => {
    notice.clear();
    fill(element);
  };
  /** @type {(found: Verification, onclick?: () => void) => void} */
  const draw = ({ right, text, cells }, onclick) => {
    const where = !right && !cells && onclick && h("button", { onclick }, _("Show where"));
    fill(element, message(right ? "success" : "warning", h("p", {}, text), where));
  };
  /** @type {(question: Question, onShow?: (found: Verification) => void) => Promise<void>} */
  const ask = async (question, onShow = draw) => {
    /** @param {boolean} show */
    const put = (show) => notice.attempt((signal) => question(show, signal), _("Checking"));
    clear();
    const found = await put(false);
    if (found) draw(found, () => put(true).then((shown) => shown && onShow(shown)));
  };
  return { element, ask, clear };
}

/**
 * @param {Puzzle} puzzle
 * @param {ReturnType<typeof answerPlace>} answer
 * @param {(claim: object) => Question} about
 */
function codeForm(puzzle, answer, about) {
  if (!puzzle.answer_cells?.length) {
    const advice = _("To check a contest code, first mark the grey cells with the Colour tool.");
    return h("p", { class: "muted" }, advice);
  }
  const code = h("input", {
    type: "text",
    required: true,
    maxlength: 200,
    autocapitalize: "characters",
    spellcheck: "false",
    oninput: answer.clear,
  });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    answer.ask(about({ code: code.value }));
  };
  return h(
    "form",
    { class: "inline end", onsubmit },
    field(_("Your contest code"), code),
    h("button", {}, _("Check the code")),
  );
}

/**
 * @param {ReturnType<typeof answerPlace>} answer
 * @param {(claim: object) => Question} about
 */
function paperForm(answer, about) {
  const text = h("textarea", { rows: 3, wrap: "off", spellcheck: "false", oninput: answer.clear });
  /** @param {Blob} file */
  const check = (file) =>
    answer.ask(async (show, signal) => about({ filled: await inBase64(file) })(show, signal));
  return [
    field(_("Your grid, as far as you have filled it in"), text),
    h(
      "div",
      { class: "row" },
      h("button", { onclick: () => check(new Blob([text.value])) }, _("Check the grid")),
      fileButton(_("Choose a file"), check),
    ),
  ];
}

/**
 * @param {Blob} file
 * @returns {Promise<string>}
 */
function inBase64(file) {
  const reader = new FileReader();
  reader.readAsDataURL(file);
  return new Promise((resolve) => {
    reader.onloadend = () => resolve(String(reader.result).split(",")[1] ?? "");
  });
}
