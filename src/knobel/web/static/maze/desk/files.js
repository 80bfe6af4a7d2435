/** The desk's files: the modules of a log, or a screenshot beside what was read from it. */

import { api } from "../../shared/api.js";
import { field, fileButton } from "../../shared/controls.js";
import { fill, h } from "../../shared/dom.js";
import { message, Notice } from "../../shared/feedback.js";
import { _, ngettext } from "../../shared/messages.js";

/** @import {Point} from "../board/overlays.js" */

/**
 * @typedef {object} Screenshot
 * @property {boolean} up_assumed
 * @property {[number, number]} size
 * @property {Point[]} corners
 * @property {Point[][]} outlines
 *
 * @typedef {object} Module
 * @property {number} number
 * @property {{cells: string[]}} source
 * @property {Screenshot | null} screenshot
 * @property {number[][]} contacts
 * @property {string | null} serial
 * @property {(string | null)[]} marks
 * @property {number | null} collected
 * @property {string[]} warnings
 * @property {string[]} strikes
 * @property {boolean} solved
 *
 * @typedef {{modules: Module[], errors: string[], left_out: number}} Reading
 */

const PREVIEW_PIXELS = 720;
/** How much wider than the field the preview is. */
const PREVIEW_ROOM = 1.25;

export class Files {
  #details = h("div", { class: "stack" });
  /** @type {ImageBitmap | null} */
  #picture = null;
  #onRead;
  #onChoice;

  /**
   * @param {(reading: Reading) => unknown} onRead
   * @param {(index: number) => unknown} onChoice
   * @param {AbortSignal} signal
   */
  constructor(onRead, onChoice, signal) {
    this.#onRead = onRead;
    this.#onChoice = onChoice;
    this.notice = new Notice(signal);
    const help = _(
      "Drop or paste a screenshot of the module or the game's log anywhere on this page.",
    );
    this.element = h(
      "div",
      { class: "stack" },
      h(
        "div",
        { class: "maze-drop" },
        h("p", { class: "muted small" }, help),
        fileButton(_("Choose a file"), (file) => this.read(file)),
      ),
      this.#details,
    );
  }

  /** @param {File} file */
  async read(file) {
    /** @type {Reading | undefined} */
    const reading = await this.notice.attempt(
      (signal) => api("maze/read", file, { signal }),
      _("Reading the file"),
    );
    if (!reading) return;
    // Without a preview if the browser cannot show this kind of picture.
    this.#picture =
      reading.modules[0].screenshot && (await createImageBitmap(file).catch(() => null));
    this.#onRead(reading);
  }

  /**
   * @param {Reading | null} reading
   * @param {number} chosen
   */
  show(reading, chosen) {
    if (!reading) return fill(this.#details);
    const { modules, errors, left_out: leftOut } = reading;
    const { source, screenshot, warnings, strikes, solved } = modules[chosen];
    const list = this.#details.querySelector("select");
    const hadFocus = list && list === document.activeElement;
    fill(
      this.#details,
      modules.length > 1 && this.#list(modules, chosen),
      leftOut > 0 &&
        h(
          "p",
          { class: "muted small" },
          ngettext(
            "{count} earlier module is not listed.",
            "{count} earlier modules are not listed.",
            leftOut,
          ),
        ),
      errors.slice(-3).map((error) => message("error", error)),
      warnings.map((warning) => message("warning", warning)),
      this.#picture && screenshot && preview(this.#picture, screenshot, source.cells),
      strikes.map((text, index) =>
        h("p", {}, _("Strike {number}: {text}", { number: index + 1, text })),
      ),
      solved && message("success", _("The module was solved.")),
    );
    if (hadFocus) this.#details.querySelector("select")?.focus();
  }

  /**
   * @param {Module[]} modules
   * @param {number} chosen
   */
  #list(modules, chosen) {
    const options = modules.map(({ number, serial }, index) =>
      h(
        "option",
        { selected: index === chosen },
        _("Module {number}", { number }),
        serial && ` · ${serial}`,
      ),
    );
    const list = h("select", { onchange: () => this.#onChoice(list.selectedIndex) }, options);
    return field(_("Modules in the file"), list);
  }
}

/**
 * The part of the picture that was read, with the cells' outlines and names.
 * @param {ImageBitmap} picture
 * @param {Screenshot} screenshot
 * @param {string[]} names
 */
function preview(picture, { size, corners, outlines }, names) {
  const attributes = { width: PREVIEW_PIXELS, height: PREVIEW_PIXELS, class: "maze-preview" };
  const canvas = h("canvas", {
    ...attributes,
    role: "img",
    "aria-label": _("The screenshot, with the cells found in it"),
  });
  const pen = canvas.getContext("2d");
  if (!pen) return null;
  const middle = mean(corners);
  const reach = Math.max(
    ...corners.flatMap((corner) => corner.map((value, axis) => Math.abs(value - middle[axis]))),
  );
  const scale = PREVIEW_PIXELS / (2 * reach * PREVIEW_ROOM);
  /** @type {(point: Point) => Point} */
  const inPreview = ([x, y]) => [
    PREVIEW_PIXELS / 2 + (x - middle[0]) * scale,
    PREVIEW_PIXELS / 2 + (y - middle[1]) * scale,
  ];
  pen.drawImage(picture, ...inPreview([0, 0]), size[0] * scale, size[1] * scale);
  Object.assign(pen, { font: "bold 44px sans-serif", textAlign: "center", textBaseline: "middle" });
  Object.assign(pen, { fillStyle: "white", lineJoin: "round" });
  outlines.forEach((outline, index) => {
    const points = outline.map(inPreview);
    Object.assign(pen, { strokeStyle: "white", lineWidth: 2 });
    pen.stroke(new Path2D(`M${points.join("L")}Z`));
    Object.assign(pen, { strokeStyle: "black", lineWidth: 9 });
    pen.strokeText(names[index], ...mean(points));
    pen.fillText(names[index], ...mean(points));
  });
  return canvas;
}

/**
 * @param {Point[]} points
 * @returns {Point}
 */
function mean(points) {
  /** @param {number} axis */
  const along = (axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return [along(0), along(1)];
}
