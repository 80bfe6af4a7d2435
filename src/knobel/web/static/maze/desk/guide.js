/** The guided dictation: one question at a time, to be read aloud. */

import { h, icon, refill } from "../../shared/dom.js";
import { message } from "../../shared/feedback.js";
import { _ } from "../../shared/messages.js";

/**
 * @typedef {object} Guidance
 * @property {{topic: string, text: string, subject: string | null, candidates: string[]} | null} question
 * @property {string} forced
 */

export class Guide {
  #question = h("label", { for: "guide-answer", class: "maze-ask", "aria-live": "polite" });
  #buttons = h("div", { class: "row" });
  #fault = h("div", { class: "notice", "aria-live": "polite" });
  #notes = h("div", { class: "stack", "aria-live": "polite" });
  #last = "";
  #onAnswer;
  #form;
  #back;

  /** @param {(text: string | null) => unknown} onAnswer Null takes back the last one. */
  constructor(onAnswer) {
    this.#onAnswer = onAnswer;
    const plain = { autocomplete: "off", autocapitalize: "characters", spellcheck: "false" };
    this.input = h("input", { type: "text", id: "guide-answer", maxlength: 500, ...plain });
    /** @param {SubmitEvent} event */
    const onsubmit = (event) => {
      event.preventDefault();
      if (this.input.value.trim()) this.#answer(this.input.value);
    };
    this.#form = h(
      "form",
      { class: "stack", onsubmit },
      h("p", { class: "muted small" }, _("Read this to the defuser:")),
      this.#question,
      h(
        "div",
        { class: "row maze-reply" },
        this.input,
        h("button", { class: "primary" }, _("Enter")),
      ),
      this.#buttons,
      this.#fault,
    );
    this.#back = h(
      "button",
      { type: "button", class: "quiet", onclick: () => this.#answer(null) },
      icon("undo"),
      _("Take back the last answer"),
    );
    this.element = h(
      "div",
      { class: "stack" },
      this.#form,
      this.#notes,
      h("div", { class: "row" }, this.#back),
    );
  }

  /** Whether a question is waiting for its answer. */
  get isAsking() {
    return !this.element.hidden && !this.#form.hidden;
  }

  /**
   * @param {Guidance} guidance
   * @param {string[]} answers
   * @param {string | null} refusal Of the last answer, which is then offered for correction.
   */
  show({ question, forced }, answers, refusal) {
    const hadFocus = this.element.contains(document.activeElement);
    this.#form.hidden = !question;
    this.#back.hidden = answers.length === 0;
    if (this.#question.textContent !== question?.text) {
      this.#question.textContent = question?.text ?? "";
    }
    /** @type {(label: string, text: string) => HTMLElement} */
    const button = (label, text) =>
      h("button", { type: "button", onclick: () => this.#answer(text) }, label);
    const hasNone = question?.topic === "neighbours" || (question?.topic === "side" && answers[0]);
    refill(
      this.#buttons,
      question?.topic === "contact" && [button(_("Yes"), "yes"), button(_("No"), "no")],
      hasNone && button(_("None"), "none"),
    );
    refill(this.#fault, refusal && message("error", refusal));
    if (refusal && !this.input.value) this.input.value = this.#last;
    refill(
      this.#notes,
      !question && message("success", _("The layout is complete.")),
      answers.length > 0 &&
        h(
          "p",
          { class: "muted small" },
          _("Answers: {answers}", { answers: answers.join(" · ").toUpperCase() }),
        ),
      forced && h("p", {}, _("These follow from the answers: {lines}", { lines: forced })),
    );
    if (hadFocus && question) this.input.focus();
  }

  /** @param {string} name A cell that was clicked. */
  add(name) {
    this.input.value = `${this.input.value} ${name}`.trim();
    // On a phone, the focus would only bring up the keyboard.
    if (matchMedia("(pointer: fine)").matches) this.input.focus();
  }

  /** @param {string | null} text */
  #answer(text) {
    this.#last = text ?? "";
    this.input.value = "";
    this.#onAnswer(text);
  }
}
