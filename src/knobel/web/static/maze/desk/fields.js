/** The desk's fields for the serial number, the keys and the player. A full one hands on. */

import { field, segmented } from "../../shared/controls.js";
import { fill, h } from "../../shared/dom.js";
import { message } from "../../shared/feedback.js";
import { _ } from "../../shared/messages.js";
import { MARKS, markIcon, PLAYER } from "../board/overlays.js";

/** @typedef {{serial: string, marks: string[], collected: number | null}} Entries */

const SERIAL_LENGTH = 6;

export class Bomb {
  #serial = textInput("maze-serial", () => this.#serialTyped());
  #marks = MARKS.map((_mark, index) => textInput("", () => this.#markTyped(index)));
  #inputs = [this.#serial, ...this.#marks];
  #serialFault = h("div", { class: "notice", id: "serial-fault", "aria-live": "polite" });
  #marksFault = h("div", { class: "notice", id: "marks-fault", "aria-live": "polite" });
  #prompt = h("p", { class: "muted small" });
  #collected;
  /** @type {string[]} */
  #names = [];
  /** @type {number | null} The mark whose field had the focus last, until a cell is picked. */
  #aim = null;
  #onChange;

  /** @param {(entries: Partial<Entries>) => unknown} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    const taken = _("Keys taken so far");
    this.#collected = segmented(
      taken,
      [
        ["", _("At the start")],
        ["0", "0"],
        ["1", "1"],
        ["2", "2"],
        ["3", "3"],
      ],
      /** @type {string} */ (""),
      (value) => onChange({ collected: value ? Number(value) : null }),
    );
    this.#serial.setAttribute("aria-describedby", this.#serialFault.id);
    this.#serial.addEventListener("blur", () => onChange({}));
    const inputs = this.#inputs;
    inputs.forEach((input, index) => {
      input.addEventListener("focus", () => {
        input.select();
        this.#aim = index > 0 ? index - 1 : null;
        this.#showAim();
      });
      input.addEventListener("keydown", (event) => {
        if (event.key === "Enter") inputs[index + 1]?.focus();
        if (event.key === "Backspace" && !input.value) inputs[index - 1]?.focus();
      });
    });
    const labels = [_("Red"), _("Yellow"), _("Blue"), _("Player")];
    const slots = this.#marks.map((input, index) => {
      input.setAttribute("aria-describedby", this.#marksFault.id);
      return h("label", { class: "field" }, h("span", {}, markIcon(index), labels[index]), input);
    });
    this.element = h(
      "section",
      { class: "card stack maze-bomb", "aria-label": _("Serial number and keys") },
      field(_("Serial number"), this.#serial),
      this.#serialFault,
      h("div", { class: "maze-slots" }, slots),
      this.#marksFault,
      this.#prompt,
      h("div", { class: "field" }, h("span", {}, taken), this.#collected.element),
    );
  }

  /** @param {Entries} entries */
  set({ serial, marks, collected }) {
    if (this.#serial.value !== serial) this.#serial.value = serial;
    this.#marks.forEach((input, index) => {
      if (input.value !== marks[index]) input.value = marks[index];
    });
    this.#collected.set(String(collected ?? ""));
    this.#showAim();
  }

  /** @param {import("./desk.js").Answer} answer */
  show({ field, draft, marks, errors }) {
    this.#names = field?.cells.map((cell) => cell.name) ?? [];
    // What a dictation says holds wherever nothing is typed here.
    this.#serial.placeholder = draft?.serial ?? "";
    const isTyping = document.activeElement === this.#serial && !this.#isSerialFull();
    showFault(this.#serialFault, isTyping ? null : errors.serial);
    this.#serial.ariaInvalid = String(this.#serialFault.hasChildNodes());
    showFault(this.#marksFault, errors.marks);
    this.#marks.forEach((input, index) => {
      input.placeholder = draft?.keys[index] ?? "";
      input.ariaInvalid = String(Boolean(errors.marks && input.value && !marks[index]));
    });
    this.#showAim();
  }

  /** To the first field that is still empty. */
  focus() {
    (this.#inputs.find(isEmpty) ?? this.#marks[PLAYER]).focus();
  }

  /**
   * Fills the next mark; once all are known, it moves the player.
   * @param {string} name
   */
  pick(name) {
    const target = this.#target();
    this.#aim = null;
    this.#onChange({ marks: this.#marks.map((it, index) => (index === target ? name : it.value)) });
  }

  /** For another layout. */
  reset() {
    this.#aim = null;
    for (const input of this.#inputs) input.placeholder = "";
  }

  #target() {
    const empty = this.#marks.findIndex(isEmpty);
    return this.#aim ?? (empty < 0 ? PLAYER : empty);
  }

  #showAim() {
    const target = this.#target();
    this.#marks.forEach((input, index) => {
      input.classList.toggle("next", index === target);
    });
    this.#prompt.textContent = [
      _("Type or click the red key's cell."),
      _("Type or click the yellow key's cell."),
      _("Type or click the blue key's cell."),
      _("Type or click the player's cell."),
    ][target];
  }

  #isSerialFull() {
    return this.#serial.value.replace(/\s/g, "").length >= SERIAL_LENGTH;
  }

  #serialTyped() {
    const { value, selectionEnd } = this.#serial;
    this.#onChange({ serial: value });
    const isDone =
      value.replace(/\s/g, "").length === SERIAL_LENGTH && selectionEnd === value.length;
    if (isDone) this.focus();
  }

  /** @param {number} index */
  #markTyped(index) {
    const input = this.#marks[index];
    input.value = input.value.replace(/^[\s,]+/, "");
    this.#onChange({ marks: this.#marks.map((it) => it.value) });
    const typed = input.value.toUpperCase();
    const names = this.#names.map((name) => name.toUpperCase());
    // A letter will do even before its cell is known, unless the names are words.
    const isName = names.includes(typed) || [typed, ...names].every((name) => name.length === 1);
    if (!isName || names.some((name) => name !== typed && name.startsWith(typed))) return;
    if (index === PLAYER) input.select();
    else this.#marks[index + 1].focus();
  }
}

/**
 * @param {string} kind
 * @param {() => unknown} oninput
 */
function textInput(kind, oninput) {
  const plain = { autocomplete: "off", autocapitalize: "characters", spellcheck: "false" };
  return h("input", { type: "text", class: kind, maxlength: 40, oninput, ...plain });
}

/** @param {HTMLInputElement} input */
function isEmpty(input) {
  return !input.value && !input.placeholder;
}

/**
 * @param {HTMLElement} place
 * @param {string | null} [fault]
 */
function showFault(place, fault) {
  if (place.textContent !== (fault ?? "")) fill(place, fault && message("error", fault));
}
