/** Controls that both puzzles use. */

import { h, icon } from "./dom.js";

let groupsMade = 0;

/**
 * A row of radio buttons that looks like one switch.
 * @template {string} Value
 * @param {string} label
 * @param {[Value, ...(string | Node)[]][]} options Each a value and what it shows.
 * @param {Value} chosen
 * @param {(value: Value) => unknown} onChoice
 */
export function segmented(label, options, chosen, onChoice) {
  const name = `choice-${++groupsMade}`;
  const radios = options.map(([value]) =>
    h("input", {
      type: "radio",
      name,
      value,
      checked: value === chosen,
      onchange: () => onChoice(value),
    }),
  );
  const element = h(
    "div",
    { class: "segmented", role: "radiogroup", "aria-label": label },
    options.map(([, ...shown], index) => h("label", {}, radios[index], h("span", {}, shown))),
  );
  /** @param {Value} value Shown as chosen, without calling `onChoice`. */
  const set = (value) => {
    for (const radio of radios) radio.checked = radio.value === value;
  };
  return { element, set };
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onChange
 */
export function toggle(label, checked, onChange) {
  const box = h("input", { type: "checkbox", checked, onchange: () => onChange(box.checked) });
  return h("label", { class: "toggle" }, box, label);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/**
 * Links to the views of one section.
 * @param {string} label
 * @param {[string, string][]} views Each an address and its text.
 * @param {string} current The address of the view that is shown.
 */
export function viewLinks(label, views, current) {
  const links = views.map(([href, text]) =>
    h("a", { href, "aria-current": href === current ? "page" : null }, text),
  );
  return h("nav", { class: "tabs", "aria-label": label }, links);
}

/**
 * @param {string} label
 * @param {(...files: File[]) => unknown} onFiles
 * @param {{multiple?: boolean}} [options]
 */
export function fileButton(label, onFiles, { multiple = false } = {}) {
  const onchange = () => {
    if (input.files?.length) onFiles(...input.files);
    input.value = "";
  };
  const input = h("input", { type: "file", multiple, class: "visually-hidden", onchange });
  return h("label", { class: "button" }, icon("upload"), label, input);
}

/**
 * Hands over what is dropped or pasted anywhere on the page. Text that lands in a text field stays
 * there; other text arrives as a file without a name.
 * @param {(...files: File[]) => unknown} onFiles
 * @param {AbortSignal} signal Ends this.
 */
export function acceptFiles(onFiles, signal) {
  /** @type {(event: Event, data: DataTransfer | null) => void} */
  const take = (event, data) => {
    const text = data?.getData("text/plain");
    const file = data?.files[0];
    // A spreadsheet copies its cells both as text and as a picture of them.
    const isText = text && (!file || data?.types.includes("text/html"));
    if (isText ? isTextField(event.target) : !file) return;
    event.preventDefault();
    onFiles(...(isText ? [new File([text], "")] : (data?.files ?? [])));
  };
  /** @param {DragEvent} event */
  const onDrag = (event) => {
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "dragover") event.preventDefault();
    if (event.type === "drop") take(event, event.dataTransfer);
  };
  document.addEventListener("paste", (event) => take(event, event.clipboardData), { signal });
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, onDrag, { signal });
  }
}

/** @param {EventTarget | null} target */
export function isTextField(target) {
  return target instanceof Element && target.matches("textarea, input:read-write");
}
