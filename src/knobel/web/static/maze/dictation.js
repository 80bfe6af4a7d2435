/** The desk's dictation: a text that saves keystrokes, and the next question. */

import { fill, h } from "../shared/dom.js";
import { message } from "../shared/feedback.js";
import { _ } from "../shared/messages.js";
import { SIDES } from "./marks.js";

/**
 * @typedef {object} Draft
 * @property {[number, number]} cells How many were named, and how many are due.
 * @property {[number, number]} contacts
 * @property {boolean} complete
 * @property {string[][]} guessed
 * @property {string | null} question
 * @property {string | null} subject
 * @property {string[][]} asked
 * @property {string | null} conflict
 * @property {string[][]} suspects
 */

export class Dictation {
  #question = h("div", { class: "maze-question", "aria-live": "polite" });
  #counts = h("span", { class: "muted small" });
  #meter = h("progress", { "aria-label": _("Contacts named") });
  #onChange;
  #onDone;

  /**
   * @param {() => unknown} onChange
   * @param {() => unknown} onDone Enter was pressed on an empty line.
   */
  constructor(onChange, onDone) {
    this.#onChange = onChange;
    this.#onDone = onDone;
    this.input = h("textarea", {
      rows: 11,
      maxlength: 10_000,
      spellcheck: "false",
      autocapitalize: "off",
      autocomplete: "off",
      "aria-label": _("Who touches whom"),
      "aria-describedby": "dictation-help",
      placeholder: `A: B C ${SIDES.bottom} ${SIDES.left}\nB: C D ${SIDES.bottom}\n…`,
      onbeforeinput: (/** @type {InputEvent} */ event) => this.#spellOut(event),
      oninput: onChange,
      onblur: onChange,
    });
    const help = _(
      "One cell a line, then what it touches. Space adds the colon, and two letters make a side. Enter twice moves on.",
    );
    this.element = h(
      "div",
      { class: "stack maze-dictation" },
      this.input,
      this.#question,
      h("div", { class: "row" }, this.#meter, this.#counts),
      h("p", { class: "muted small", id: "dictation-help" }, help),
    );
  }

  /** The text as it will be once the word under the caret is finished. */
  get text() {
    const { value, selectionEnd } = this.input;
    if (document.activeElement !== this.input) return value;
    const [before, after] = [value.slice(0, selectionEnd), value.slice(selectionEnd)];
    return /^\S/.test(after) ? value : before + restOfWord(before) + after;
  }

  /** @param {Draft} draft */
  show({ cells, contacts, complete, question, asked, conflict }) {
    const answers = asked.map(([cell, other]) => {
      const region = SIDES[other] ?? other;
      const onclick = () => this.#addLine(`${cell}: ${region}\n`);
      return h("button", { type: "button", onclick }, `${cell} – ${region}`);
    });
    const shown = conflict
      ? message("error", conflict)
      : complete
        ? message("success", _("The layout is complete."))
        : message(
            "info",
            h("strong", {}, question),
            answers.length > 0 && h("div", { class: "row" }, answers),
          );
    // Else a screen reader would repeat it at every key.
    if (shown.textContent !== this.#question.textContent) fill(this.#question, shown);
    [this.#meter.max, this.#meter.value] = [contacts[1], contacts[0]];
    this.#counts.textContent = _("Cells {cells}, contacts {contacts}", {
      cells: cells.join("/"),
      contacts: contacts.join("/"),
    });
  }

  /** @param {InputEvent} event */
  #spellOut(event) {
    const before = this.input.value.slice(0, this.input.selectionStart);
    const isEnter = event.inputType === "insertLineBreak";
    const typed = event.inputType === "insertText" ? event.data : null;
    if (isEnter && before === this.input.value && /\n\s*$/.test(before)) {
      event.preventDefault();
      this.#onDone();
    } else if ((typed === ":" || typed === " ") && before.endsWith(": ")) {
      event.preventDefault();
    } else if ((isEnter || typed === " " || typed === ",") && restOfWord(before)) {
      event.preventDefault();
      this.#type(restOfWord(before) + (typed ?? "\n"));
    }
  }

  /** @param {string} line */
  #addLine(line) {
    const { value } = this.input;
    this.input.focus();
    this.input.setSelectionRange(value.length, value.length);
    this.#type(value.endsWith("\n") ? line : `\n${line}`);
  }

  /** @param {string} text */
  #type(text) {
    // Nothing newer than this keeps the browser's undo.
    document.execCommand("insertText", false, text);
    this.#onChange();
  }
}

/**
 * The colon after a line's first word, or the rest of a side's name.
 * @param {string} before The text before the caret.
 */
function restOfWord(before) {
  const [, opening, word] = /(.*?)([\p{L}\d]*)$/u.exec(before.split("\n").at(-1) ?? "") ?? [];
  const begun = word.toLowerCase();
  const side = Object.values(SIDES).find((it) => begun.length > 1 && it.startsWith(begun));
  if (word && !opening.trim()) return ":";
  return side && /^\s*[\p{L}\d]+\s*:/u.test(opening) && !/^\s*seri/i.test(opening)
    ? side.slice(word.length)
    : "";
}
