/** Help in three stages: where to look, which technique, and the whole step. */

import { fill, h, icon, svg } from "../../shared/dom.js";
import { message, Notice } from "../../shared/feedback.js";
import { _, language } from "../../shared/messages.js";
import { evidence, mark, outline } from "./hint-overlay.js";

/** @import {Hint, Step} from "../types.js" */

const LAST_STAGE = 3;

export class Hints {
  /** @type {Hint} */
  #hint = {};
  #stage = 0;
  #session;
  #board;
  #onChange;
  #notice = new Notice();
  #search = new Notice();
  #words = h("div", { class: "notice stack", "aria-live": "polite" });
  #more = h("button", { onclick: () => this.tellMore(), "aria-keyshortcuts": "?" });
  #apply = h("button", { class: "primary", onclick: () => this.apply() }, _("Apply"));
  #find = h("button", { onclick: () => this.#ask("mistake") }, _("Any mistake?"));
  #back = h(
    "button",
    { class: "primary", onclick: () => this.rewind(this.#notice) },
    _("Back to my first mistake"),
  );

  /**
   * @param {import("./session.js").Session} session
   * @param {import("../board/board.js").Board} board
   * @param {() => void} onChange
   * @param {AbortSignal} signal
   */
  constructor(session, board, onChange, signal) {
    this.#session = session;
    this.#board = board;
    this.#onChange = onChange;
    this.element = h(
      "section",
      { class: "card stack hints", "aria-label": _("Hints") },
      h("div", { class: "row" }, this.#more, this.#apply, this.#back, this.#find),
      this.#search.element,
      this.#notice.element,
      this.#words,
    );
    signal.addEventListener("abort", () => this.dismiss());
    this.#draw();
  }

  /** A step's reasons speak of candidates, so those must be seen. */
  get needsCandidates() {
    return Boolean(this.#hint.step) && this.#stage === LAST_STAGE;
  }

  async tellMore() {
    if (!this.#hint.step) await this.#ask("hint");
    else if (this.#stage < LAST_STAGE) this.#show(this.#hint, this.#stage + 1);
    else this.dismiss();
  }

  apply() {
    if (this.#hint.step)
      this.#session.act({ type: "apply" }, this.#notice, _("Looking for the easiest step"));
  }

  /** @param {Notice} notice */
  rewind(notice) {
    this.#session.act({ type: "rewind" }, notice, _("Looking for a mistake"));
  }

  dismiss() {
    this.#search.clear();
    if (this.#stage) this.#show({}, 0);
  }

  /** @param {"hint" | "mistake"} question */
  async #ask(question) {
    const label =
      question === "hint" ? _("Looking for the easiest step") : _("Looking for a mistake");
    const hint = await this.#search.attempt((signal) => this.#session.ask(question, signal), label);
    if (hint) this.#show(hint, 1);
  }

  /**
   * @param {Hint} hint
   * @param {number} stage
   */
  #show(hint, stage) {
    const focused = document.activeElement;
    this.#hint = hint;
    this.#stage = stage;
    this.#draw();
    if (focused instanceof HTMLElement && focused.hidden) this.#more.focus();
    this.#onChange();
  }

  #draw() {
    const { step, mistake, verdict } = this.#hint;
    const { puzzle } = this.#session.game;
    const isWhole = this.#stage === LAST_STAGE;
    const more = isWhole ? _("Hide the hint") : _("Tell me more");
    fill(this.#more, icon("hint"), step ? more : _("Hint"));
    this.#apply.hidden = !step;
    this.#back.hidden = !mistake;
    this.#find.hidden = Boolean(step || mistake);
    fill(
      this.#words,
      verdict && message("info", verdict),
      mistake && message("warning", mistake.text),
      step && stepInWords(step, this.#stage),
    );
    fill(
      this.#board.overlay,
      mistake && outline(puzzle, [mistake.cell], "mistake"),
      step && outline(puzzle, step.region, "region"),
      step && isWhole && evidence(puzzle, step),
    );
  }
}

/**
 * @param {Step} step
 * @param {number} stage
 */
function stepInWords(step, stage) {
  const rating = step.rating.toLocaleString(language, { minimumFractionDigits: 1 });
  return [
    stage > 1 &&
      h("h2", {}, step.name, " ", h("span", { class: "badge", title: _("Rating") }, rating)),
    // A forcing chain can take many lines, so this may scroll.
    h(
      "p",
      { class: "reasons", tabindex: stage === LAST_STAGE ? 0 : null },
      stage === LAST_STAGE ? step.text : step.where,
    ),
    stage === LAST_STAGE && legend(step),
  ];
}

/** @param {Step} step */
function legend(step) {
  /** @type {(shape: SVGElement, text: string) => HTMLElement} */
  const entry = (shape, text) =>
    h("li", {}, svg("svg", { viewBox: "-12 -12 24 24", "aria-hidden": true }, shape), text);
  const marks = /** @type {const} */ ([
    ["places", _("goes here")],
    ["removes", _("is ruled out")],
    ["pattern", _("the pattern")],
    ["extras", _("a fin, or made false")],
  ]);
  const links = /** @type {const} */ ([
    [true, _("if not here, then there")],
    [false, _("if here, then not there")],
  ]);
  return h(
    "ul",
    { class: "legend" },
    marks.map(([kind, text]) => step[kind].length > 0 && entry(mark(kind, [0, 0], 10, ""), text)),
    links.map(([strong, text]) => {
      const line = svg(
        "g",
        { class: strong ? "link" : "link weak" },
        svg("path", { class: "shaft", d: "M-12 0H12" }),
      );
      return step.links.some((link) => link.strong === strong) && entry(line, text);
    }),
  );
}
