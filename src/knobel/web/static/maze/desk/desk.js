/** The expert's desk: the layout, the picture, and what to tell the defuser. */

import { api } from "../../shared/api.js";
import { acceptFiles, segmented } from "../../shared/controls.js";
import { fill, h, icon } from "../../shared/dom.js";
import { Notice } from "../../shared/feedback.js";
import { _ } from "../../shared/messages.js";
import { Board } from "../board/board.js";
import { recalled, remember } from "../tab-storage.js";
import { Derivation } from "./derivation.js";
import { Dictation } from "./dictation.js";
import { blankDesk, withChange, withKind, withModule } from "./entries.js";
import { Bomb } from "./fields.js";
import { Files } from "./files.js";
import { routeParts, viewText } from "./route.js";
import { Handles } from "./sites.js";

/** @import {Field, Leg, Line} from "../board/overlays.js" */
/** @import {Desk} from "./entries.js" */
/** @import {Reading} from "./files.js" */

/**
 * @typedef {object} Solution
 * @property {Line[]} walls
 * @property {Line[]} passable
 * @property {Leg[]} legs
 * @property {string[] | null} route
 * @property {string[]} warnings
 * @property {{text: string, serials: string[], views: [number, boolean][]} | null} misfit
 * @property {boolean} fits_if_moved The misfit would go if the player had left the start.
 * @property {number} number
 * @property {import("./derivation.js").Stage[]} stages
 *
 * @typedef {object} Answer
 * @property {import("./dictation.js").Draft | null} draft
 * @property {Field | null} field
 * @property {string | null} serial
 * @property {(string | null)[]} marks
 * @property {{serial: string | null, marks?: string | null}} errors
 * @property {Solution | null} solution
 */

const NO_FIELD = { cells: [], lines: [] };

/**
 * @param {HTMLElement} root
 * @param {import("../../main.js").Visit} visit
 */
export function showDesk(root, { signal }) {
  const desk = new DeskView(signal);
  root.append(desk.element);
  return desk.open();
}

class DeskView {
  #state = recalled("desk", blankDesk());
  /** @type {Desk | null} What Clear took away, until something else changes. */
  #cleared = null;
  /** @type {Answer | null} */
  #answer = null;
  /** @type {Field} The last that could be drawn. */
  #field = NO_FIELD;
  #isAsking = false;
  #isDeriving = false;

  #bomb = new Bomb((entries) => this.#change(entries));
  #board = new Board((name) => this.#bomb.pick(name));
  #handles = new Handles(
    (sites) => this.#change({ sites }),
    (name) => this.#bomb.pick(name),
  );
  #dictation = new Dictation(
    () => this.#change({ text: this.#dictation.input.value }),
    () => this.#bomb.focus(),
    (file) => this.#files.read(file),
  );
  #derivation = new Derivation(() => this.#draw());
  #kinds = segmented(
    _("How to enter the layout"),
    [
      ["dictation", _("Dictate")],
      ["sites", _("Drag")],
      ["file", _("Picture or log")],
    ],
    this.#state.kind,
    (kind) => {
      this.#bomb.reset();
      this.#change(withKind(this.#state, kind));
    },
  );
  #sitesHelp = h(
    "div",
    { class: "stack", id: "sites-help" },
    h(
      "p",
      {},
      _("Drag the letters until the same cells touch as on the module. Their sizes do not matter."),
    ),
    h(
      "p",
      { class: "muted small" },
      _(
        "By keyboard: Tab to a site, type a letter for another, and move it with the arrow keys. Shift takes small steps.",
      ),
    ),
  );
  #route = h("div", { class: "stack", "aria-live": "polite" });
  #orientation = h("span", { class: "badge" });
  #clear = h("button", { type: "button", class: "quiet", onclick: () => this.#clearOrRestore() });
  #turn = h(
    "button",
    { type: "button", onclick: () => this.#change({ turn: (this.#state.turn + 90) % 360 }) },
    icon("turn"),
    _("Turn"),
  );
  #derive = h(
    "button",
    { type: "button", onclick: () => this.#toggleDerivation() },
    _("Derivation"),
  );
  #files;
  #notice;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#notice = new Notice(signal);
    this.#files = new Files(
      (reading) => this.#take(reading, reading.modules.length - 1),
      (chosen) => this.#state.reading && this.#take(this.#state.reading, chosen),
      signal,
    );
    acceptFiles((file) => this.#files.read(file), signal);
    this.#board.listenForNames(signal);
    this.#board.overlay.append(this.#handles.element);
    const mirror = () =>
      this.#change({ turn: (360 - this.#state.turn) % 360, mirrored: !this.#state.mirrored });
    this.element = h(
      "div",
      { class: "maze-desk" },
      h(
        "section",
        { class: "card stack maze-source" },
        h("div", { class: "row spread" }, h("h2", {}, _("Layout")), this.#clear),
        this.#kinds.element,
        this.#files.notice.element,
        this.#dictation.element,
        this.#sitesHelp,
        this.#files.element,
      ),
      h(
        "div",
        { class: "stack maze-stage" },
        this.#board.element,
        h(
          "div",
          { class: "row maze-tools" },
          this.#turn,
          h("button", { type: "button", onclick: mirror }, _("Mirror")),
          this.#orientation,
          this.#derive,
        ),
        this.#derivation.element,
      ),
      this.#bomb.element,
      h("section", { class: "card stack maze-answer" }, h("h2", {}, _("Route")), this.#route),
    );
  }

  open() {
    this.#showEntries();
    this.#files.show(this.#state.reading, this.#state.chosen);
    this.#dictation.input.focus({ preventScroll: true });
    return this.#ask();
  }

  /** @param {Partial<Desk>} change */
  #change(change) {
    const before = this.#state;
    const state = withChange(before, change);
    if (JSON.stringify(state) !== JSON.stringify(before)) this.#cleared = null;
    if (state.kind !== before.kind) this.#field = NO_FIELD;
    this.#state = state;
    remember("desk", state);
    this.#showEntries();
    if (state.reading !== before.reading || state.chosen !== before.chosen) {
      this.#files.show(state.reading, state.chosen);
    }
    this.#ask();
  }

  /**
   * @param {Reading} reading
   * @param {number} chosen
   */
  #take(reading, chosen) {
    this.#bomb.reset();
    this.#change(withModule(this.#state, reading, chosen));
    if (!this.element.querySelector("select:focus")) this.#bomb.focus();
  }

  #clearOrRestore() {
    const [before, cleared] = [this.#state, this.#cleared];
    this.#bomb.reset();
    this.#field = NO_FIELD;
    this.#files.notice.clear();
    this.#change(cleared ?? { ...blankDesk(), kind: before.kind });
    this.#cleared = cleared ? null : before;
    this.#showEntries();
    this.#dictation.input.focus();
  }

  #toggleDerivation() {
    this.#isDeriving = !this.#isDeriving;
    this.#draw();
    this.#derivation.focus();
  }

  /** One request at a time, and another if the entries changed meanwhile. */
  async #ask() {
    if (this.#isAsking) return;
    this.#isAsking = true;
    let asked;
    do {
      asked = this.#state;
      const request = this.#request();
      const answer = await this.#notice.attempt((signal) => api("maze/desk", request, { signal }));
      this.#answer = answer ?? null;
      if (asked.kind === this.#state.kind) this.#showAnswer();
    } while (asked !== this.#state);
    this.#isAsking = false;
  }

  #request() {
    const { kind, sites, reading, chosen, serial, marks, collected, turn, mirrored } = this.#state;
    const source = {
      dictation: { kind, text: this.#dictation.text },
      sites: { kind, sites },
      file: reading?.modules[chosen].source,
    }[kind];
    return { source, serial, marks, collected, turn, mirrored };
  }

  #showEntries() {
    const { kind, text, sites, turn, mirrored, reading, chosen } = this.#state;
    this.element.dataset.kind = kind;
    this.#kinds.set(kind);
    this.#dictation.element.hidden = kind !== "dictation";
    this.#sitesHelp.hidden = kind !== "sites";
    this.#files.element.hidden = kind !== "file";
    const cause = kind === "dictation" ? this.#dictation.input : this.#files.element;
    if (cause.nextSibling !== this.#notice.element) cause.after(this.#notice.element);
    if (this.#dictation.input.value !== text) this.#dictation.input.value = text;
    this.#handles.show(kind === "sites" ? sites : []);
    this.#bomb.set(this.#state);
    this.#orientation.hidden = !turn && !mirrored;
    this.#orientation.textContent = viewText(turn, mirrored);
    const isUpAssumed = kind === "file" && reading?.modules[chosen].screenshot?.up_assumed;
    this.#turn.classList.toggle("primary", Boolean(isUpAssumed));
    const label = this.#cleared ? _("Restore") : _("Clear");
    if (this.#clear.textContent !== label)
      fill(this.#clear, icon(this.#cleared ? "undo" : "trash"), label);
  }

  #showAnswer() {
    const answer = this.#answer;
    if (answer) this.#bomb.show(answer);
    this.#dictation.show(answer?.draft ?? null);
    const route = h(
      "div",
      {},
      routeParts(answer, (change) => this.#repair(change)),
    );
    // Else a screen reader would repeat it at every key.
    if (route.textContent !== this.#route.textContent) fill(this.#route, [...route.children]);
    this.#draw();
  }

  /** @param {Partial<Desk>} change */
  #repair(change) {
    this.#change(change);
    this.#bomb.focus();
  }

  #draw() {
    const { field, draft, solution, serial, marks } = this.#answer ?? {};
    // While the entries are at fault, the last picture stays, faded and without its walls.
    const isStale = !this.#answer || Boolean(draft?.conflict);
    if (!isStale) this.#field = field ?? NO_FIELD;
    this.#board.element.classList.toggle("stale", isStale);
    this.#derive.disabled = !solution;
    this.#derive.ariaPressed = String(this.#isDeriving && Boolean(solution));
    this.#derivation.element.hidden = !solution || !this.#isDeriving;
    const scene =
      solution && this.#isDeriving
        ? this.#derivation.show(solution, serial ?? "")
        : {
            marks,
            walls: solution?.walls,
            passable: solution?.passable,
            legs: solution?.legs,
            guessed: draft?.guessed,
            asked: draft?.conflict ? draft.suspects : draft?.asked,
            discovered: draft?.subject ? [draft.subject] : draft?.suspects.flat(),
          };
    this.#board.draw({ field: this.#field, ...scene });
  }
}
