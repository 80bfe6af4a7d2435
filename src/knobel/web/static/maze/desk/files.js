/** The desk's files: the modules of a log, or a screenshot beside what was read from it. */

import { api } from "../../shared/api.js";
import { field, fileButton } from "../../shared/controls.js";
import { fill, h } from "../../shared/dom.js";
import { readsPictures } from "../../shared/edition.js";
import { message, Notice } from "../../shared/feedback.js";
import { _, ngettext } from "../../shared/messages.js";

/** @import {Point} from "../board/overlays.js" */
/** @import {Action, Desk} from "./session.js" */

/**
 * @typedef {object} Screenshot
 * @property {boolean} up_assumed
 * @property {[number, number]} size
 * @property {Point[]} corners
 * @property {Point[][]} outlines
 *
 * @typedef {object} Module
 * @property {number} number
 * @property {string[]} cells
 * @property {Screenshot | null} screenshot
 * @property {string | null} picture
 * @property {string | null} serial
 * @property {string[]} warnings
 * @property {{cells: string[], step: number | null, text: string}[]} strikes
 * @property {boolean} solved
 *
 * @typedef {{modules: {module: Module}[], errors: string[], left_out: number}} Reading
 */

const PREVIEW_PIXELS = 720;
/** How much wider than the field the preview is. */
const PREVIEW_ROOM = 1.25;

export class Files {
  #details = h("div", { class: "stack" });
  /** @type {Map<string | null, ImageBitmap>} */
  #pictures = new Map();
  #shown = "";
  #isReading = false;
  #onActions;
  #onStep;

  /**
   * @param {(...actions: Action[]) => unknown} onActions
   * @param {(step: number) => unknown} onStep A step of the derivation is to be shown.
   * @param {AbortSignal} signal
   */
  constructor(onActions, onStep, signal) {
    this.#onActions = onActions;
    this.#onStep = onStep;
    this.notice = new Notice(signal);
    const help = readsPictures
      ? _("Drop or paste a screenshot of the module or the game's log anywhere on this page.")
      : _("Drop or paste the game's log anywhere on this page.");
    this.element = h(
      "div",
      { class: "stack" },
      h(
        "div",
        { class: "maze-drop" },
        h("p", { class: "muted small" }, help),
        fileButton(_("Choose a file"), (...files) => this.read(...files), { multiple: true }),
      ),
      this.#details,
    );
  }

  /** @param {...File} files Those that can be read are opened, even if another is refused. */
  async read(...files) {
    /** @type {Action[]} */
    const actions = [];
    this.#isReading = true;
    await this.notice.attempt(async (signal) => {
      /** @type {unknown[]} */
      const refusals = [];
      for (const file of files) {
        const action = await this.#opening(file, signal).catch((error) => {
          refusals.push(error);
        });
        // A log replaces the list of modules, so it goes before the screenshots.
        if (action) actions[action.picture ? "push" : "unshift"](action);
      }
      if (refusals.length) throw refusals[0];
    }, _("Reading the file"));
    this.#isReading = false;
    if (actions.length) this.#onActions(...actions);
  }

  /** The user has gone on to something else. A file that is being read goes on too. */
  dismissError() {
    if (!this.#isReading) this.notice.clear();
  }

  /**
   * @param {File} file
   * @param {AbortSignal} signal
   */
  async #opening(file, signal) {
    /** @type {Reading} */
    const reading = await api("maze/read", file, { signal });
    const modules = reading.modules.map(({ module }) => module);
    const picture = modules[0].screenshot && String(Math.random());
    // Without a preview if the browser cannot show this kind of picture.
    const bitmap = picture && (await createImageBitmap(file).catch(() => null));
    if (bitmap) this.#pictures.set(picture, bitmap);
    return { ...reading, do: "open", modules, picture };
  }

  /** @param {Desk} desk */
  show({ modules, chosen, file_errors: errors, left_out: leftOut }) {
    const module = modules.at(chosen);
    const shown = JSON.stringify([{ ...module, entries: null }, modules.length, chosen, errors]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    if (!module) return fill(this.#details);
    const { cells, screenshot, warnings, strikes, solved } = module;
    const picture = this.#pictures.get(module.picture);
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
      picture && screenshot && preview(picture, screenshot, cells),
      strikes.map(({ text, step }, index) =>
        h(
          "div",
          { class: "maze-strike" },
          h("p", {}, _("Strike {number}: {text}", { number: index + 1, text })),
          step &&
            h(
              "button",
              { type: "button", onclick: () => this.#onStep(step) },
              _("Show step {step}", { step }),
            ),
        ),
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
    const options = modules.map(({ number, serial, screenshot, strikes }, index) =>
      h(
        "option",
        { selected: index === chosen },
        _("Module {number}", { number }),
        serial && ` · ${serial}`,
        screenshot && [" · ", _("screenshot")],
        strikes.length > 0 && [
          " · ",
          ngettext("{count} strike", "{count} strikes", strikes.length),
        ],
      ),
    );
    const onchange = () =>
      this.#onActions({ do: "show", kind: "file", chosen: list.selectedIndex });
    /** @type {HTMLSelectElement} */
    const list = h("select", { onchange }, options);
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
