/** The desk's fields for the serial number, the keys and the player. */

import { field, segmented } from "../../shared/controls.js";
import { fill, h } from "../../shared/dom.js";
import { message } from "../../shared/feedback.js";
import { _ } from "../../shared/messages.js";
import { MARKS, markIcon, PLAYER } from "../board/overlays.js";

/** @import {View} from "./session.js" */

/** Six characters as the game prints them. Spelling words never look like this. */
const WHOLE_SERIAL = /^..\d..\d$/;
const MAX_LENGTH = 80;

export class Fields {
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
  #serialError = "";
  #onChange;

  /**
   * @param {(name: string, text: string) => unknown} onChange
   * @param {(file: File) => unknown} onFile A log or a dictation was pasted into a field.
   */
  constructor(onChange, onFile) {
    this.#onChange = onChange;
    const taken = _("Keys taken so far");
    this.#collected = segmented(
      taken,
      [
        ["start", _("At the start")],
        ["0", "0"],
        ["1", "1"],
        ["2", "2"],
        ["3", "3"],
      ],
      /** @type {string} */ ("start"),
      (value) => onChange("collected", value),
    );
    this.#serial.setAttribute("aria-describedby", this.#serialFault.id);
    this.#serial.addEventListener("blur", () => this.#showSerialFault());
    const inputs = this.#inputs;
    inputs.forEach((input, index) => {
      input.addEventListener("focus", () => {
        input.select();
        this.#aim = index > 0 ? index - 1 : null;
        this.#showAim();
      });
      input.addEventListener("paste", (event) => {
        const text = event.clipboardData?.getData("text/plain").trim() ?? "";
        if (text.length <= MAX_LENGTH && !text.includes("\n")) return;
        event.preventDefault();
        onFile(new File([text], ""));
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

  /** @param {View} view */
  set({ typed, values }) {
    this.#inputs.forEach((input, index) => {
      const text = typed[index ? MARKS[index - 1].kind : "serial"] ?? "";
      if (input.value.trim() !== text.trim()) input.value = text;
    });
    this.#collected.set(values.collected ?? "start");
  }

  /** @param {View} view */
  show({ field, said, errors }) {
    this.#names = field?.cells.map((cell) => cell.name) ?? [];
    // What the source says holds wherever nothing is typed here.
    this.#serial.placeholder = said.serial ?? "";
    this.#serialError = errors.serial ?? "";
    this.#showSerialFault();
    showFault(this.#marksFault, MARKS.map(({ kind }) => errors[kind]).find(Boolean));
    this.#marks.forEach((input, index) => {
      input.placeholder = said[MARKS[index].kind] ?? "";
      input.ariaInvalid = String(Boolean(errors[MARKS[index].kind]));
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
    this.#marks[target].value = name;
    this.#onChange(MARKS[target].kind, name);
    this.#showAim();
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

  /** Not while it is still being typed. */
  #showSerialFault() {
    showFault(
      this.#serialFault,
      document.activeElement === this.#serial ? null : this.#serialError,
    );
    this.#serial.ariaInvalid = String(this.#serialFault.hasChildNodes());
  }

  #serialTyped() {
    const { value, selectionEnd } = this.#serial;
    this.#onChange("serial", value);
    if (WHOLE_SERIAL.test(value.replace(/\s/g, "")) && selectionEnd === value.length) this.focus();
  }

  /** @param {number} index */
  #markTyped(index) {
    const input = this.#marks[index];
    input.value = input.value.replace(/^[\s,]+/, "");
    this.#onChange(MARKS[index].kind, input.value);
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
  return h("input", { type: "text", class: kind, maxlength: MAX_LENGTH, oninput, ...plain });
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
