/** The desk's dictation: a text that saves keystrokes, and the next question. */

import { h, refill } from "../../shared/dom.js";
import { message } from "../../shared/feedback.js";
import { _ } from "../../shared/messages.js";
import { SIDES } from "../board/overlays.js";

/**
 * @typedef {object} Draft
 * @property {string | null} serial
 * @property {(string | null)[]} keys
 * @property {[number, number]} cells How many were named, and how many are due.
 * @property {[number, number]} contacts
 * @property {boolean} complete
 * @property {string[]} warnings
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
  #reported = "";
  #onChange;
  #onDone;

  /**
   * @param {(text: string) => unknown} onChange
   * @param {() => unknown} onDone Enter was pressed on an empty line.
   * @param {(file: File) => unknown} onFile A log or JSON was pasted into the text.
   */
  constructor(onChange, onDone, onFile) {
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
      oninput: () => this.#report(),
      onpaste: (/** @type {ClipboardEvent} */ event) => {
        const text = event.clipboardData?.getData("text/plain") ?? "";
        if (text.length <= this.input.maxLength && !/^\s*[[{]|\[Voronoi Maze #/.test(text)) return;
        event.preventDefault();
        onFile(new File([text], ""));
      },
      onblur: () => {
        const [rest, caret] = [this.#restOfWord(), this.input.selectionEnd];
        if (rest) this.input.setRangeText(rest, caret, caret, "end");
        this.#report();
      },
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

  /** @param {string} text It replaces what is typed only if it came from elsewhere. */
  set(text) {
    if (text !== this.#reported) this.input.value = text;
    this.#reported = text;
  }

  /**
   * @param {Draft | null} draft
   * @param {string | null} fault Why a line cannot be understood.
   */
  show(draft, fault) {
    if (!draft) return refill(this.#question, fault && message("error", fault));
    const { cells, contacts } = draft;
    refill(this.#question, this.#verdict(draft));
    [this.#meter.max, this.#meter.value] = [contacts[1], contacts[0]];
    this.#counts.textContent = _("Cells {cells}, contacts {contacts}", {
      cells: cells.join("/"),
      contacts: contacts.join("/"),
    });
  }

  /** With the side under the caret spelled out, and without a word that has only been begun. */
  #report() {
    const { value, selectionEnd: caret } = this.input;
    const [before, after, rest] = [value.slice(0, caret), value.slice(caret), this.#restOfWord()];
    // The "b" of "bottom" on the line of B must not count as B touching itself.
    const isBegun = rest === ":" || /(^|\n)(\p{L}):.* \2$/iu.test(before);
    const text = (isBegun ? before.replace(/\S+$/, "") : before + rest) + after;
    if (text === this.#reported) return;
    this.#reported = text;
    this.#onChange(text.slice(0, this.input.maxLength));
  }

  /** @param {Draft} draft */
  #verdict({ complete, warnings, question, asked, conflict }) {
    if (conflict) return message("error", conflict, " ", h("strong", {}, question));
    if (warnings.length) return message("warning", warnings.join(" "));
    if (complete) return message("success", _("The layout is complete."));
    const answers = asked.map(([cell, other]) => {
      const region = SIDES[other] ?? other;
      const onclick = () => this.#addLine(`${cell}: ${region}\n`);
      return h("button", { type: "button", onclick }, `${cell} – ${region}`);
    });
    const choice = answers.length > 0 && h("div", { class: "row" }, answers);
    return message("info", h("strong", {}, question), choice);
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
    } else if ((isEnter || typed === " " || typed === ",") && this.#restOfWord()) {
      event.preventDefault();
      this.#type(this.#restOfWord() + (typed ?? "\n"));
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
    this.#report();
  }

  /** What the word before the caret lacks: a line's colon, or the rest of a side's name. */
  #restOfWord() {
    const { value, selectionStart, selectionEnd: caret } = this.input;
    const line = value.slice(0, caret).split("\n").at(-1) ?? "";
    const [word] = /[\p{L}\d]*$/u.exec(line) ?? [""];
    if (!word || selectionStart !== caret || /^(\S| *:)/.test(value.slice(caret))) return "";
    if (line.trim() === word) return ":";
    // A serial number may be typed in groups, and a comment is prose.
    if (word.length < 2 || /^\s*seri|#|\/\//i.test(line)) return "";
    const side = Object.values(SIDES).find((it) => it.startsWith(word.toLowerCase()));
    return side?.slice(word.length) ?? "";
  }
}
