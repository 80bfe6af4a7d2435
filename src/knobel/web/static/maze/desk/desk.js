/** The expert's desk: the layout, the picture, and what to tell the defuser. */

import { api, download } from "../../shared/api.js";
import { acceptFiles, segmented } from "../../shared/controls.js";
import { h, icon, refill } from "../../shared/dom.js";
import { Notice } from "../../shared/feedback.js";
import { _ } from "../../shared/messages.js";
import { linkInAddress, showShare } from "../../shared/share.js";
import { Board } from "../board/board.js";
import { MARKS } from "../board/overlays.js";
import { Contacts } from "./contacts.js";
import { Derivation } from "./derivation.js";
import { Dictation } from "./dictation.js";
import { Fields } from "./fields.js";
import { Files } from "./files.js";
import { Guide } from "./guide.js";
import { routeParts, viewText } from "./route.js";
import { Session } from "./session.js";
import { Handles } from "./sites.js";

/** @import {Action, Answer, Desk, View} from "./session.js" */

const NO_FIELD = { cells: [], lines: [] };

/**
 * @param {HTMLElement} root
 * @param {import("../../main.js").Visit} visit
 */
export async function showDesk(root, { signal }) {
  const link = linkInAddress();
  const desk = new DeskView(signal);
  // Until the state is back, there is nothing that typing could go into.
  await desk.session.act();
  root.append(desk.element);
  desk.focus();
  if (!link) return;
  // A reload is to keep what was entered since.
  history.replaceState(null, "", "#/maze/desk");
  desk.read(new File([link], ""));
}

class DeskView {
  /** @type {Desk | null} */
  #desk = null;
  /** @type {View | null} */
  #view = null;
  /** @type {import("../board/overlays.js").Field} The last that could be drawn. */
  #field = NO_FIELD;
  #isDeriving = false;
  /** @type {(() => unknown) | null} What to do once all actions are answered. */
  #afterwards = null;

  #fields = new Fields(
    (name, text) => this.#act({ do: "enter", name, text }),
    (file) => this.#files.read(file),
  );
  #board = new Board((name) => this.#pick(name));
  #handles = new Handles(
    (sites) => this.#act({ do: "drag", sites }),
    (name) => this.#pick(name),
  );
  #contacts = new Contacts(
    (contact) => this.#act({ do: "flip", contact }),
    () => this.#act({ do: "drag", sites: this.#desk?.sites }),
  );
  #dictation = new Dictation(
    (text) => this.#act({ do: "dictate", text }),
    () => this.#fields.focus(),
    (file) => this.#files.read(file),
  );
  #guide = new Guide((text) => {
    this.#afterwards = () => this.focus();
    this.#act({ do: "answer", text });
  });
  #derivation = new Derivation(() => this.#draw());
  #kinds = segmented(
    _("How to enter the layout"),
    [
      ["guided", _("Guided")],
      ["dictation", _("Dictate")],
      ["sites", _("Drag")],
      ["file", _("Picture or log")],
    ],
    /** @type {string} */ ("dictation"),
    (kind) => {
      this.#showKind(kind);
      // After a click, typing can begin at once. The arrow keys must stay among the choices.
      const clicked = this.#kinds.element.querySelector(":focus:not(:focus-visible)");
      this.#afterwards = () => clicked === document.activeElement && this.focus();
      this.#act({ do: "show", kind });
    },
  );
  #route = h("div", { class: "stack", "aria-live": "polite" });
  #orientation = h("span", { class: "badge" });
  #clear = h("button", { type: "button", class: "quiet", onclick: () => this.#clearOrRestore() });
  #turn = h(
    "button",
    { type: "button", onclick: () => this.#orient((turn, mirrored) => [turn + 90, mirrored]) },
    icon("turn"),
    _("Turn"),
  );
  #derive = h(
    "button",
    { type: "button", onclick: () => this.#showDerivation(!this.#isDeriving) },
    _("Derivation"),
  );
  #files;
  #notice;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#notice = new Notice(signal);
    this.session = new Session(
      (answer, isLast) => this.#show(answer, isLast),
      (cause) => this.#fail(cause),
      signal,
    );
    this.#files = new Files(
      (...actions) => {
        this.#afterwards = () => this.element.querySelector("select:focus") ?? this.#fields.focus();
        this.session.act(...actions);
      },
      (step) => this.#showDerivation(true, step),
      signal,
    );
    acceptFiles((...files) => this.#files.read(...files), signal);
    this.#board.listenForNames(signal);
    this.#board.overlay.append(this.#contacts.lines, this.#handles.element);
    const mirror = () => this.#orient((turn, mirrored) => [360 - turn, !mirrored]);
    const share = () =>
      showShare((base, signal) => api("maze/links", { desk: this.#desk, base }, { signal }));
    const printing = new Notice(signal);
    const printCard = () =>
      printing.attempt(
        (signal) => download("voronoi-maze-card.pdf", "maze/card", undefined, { signal }),
        _("Making the card"),
      );
    this.element = h(
      "div",
      { class: "maze-desk" },
      h(
        "section",
        { class: "card stack maze-source" },
        h("div", { class: "row spread" }, h("h2", {}, _("Layout")), this.#clear),
        this.#kinds.element,
        this.#guide.element,
        this.#dictation.element,
        this.#contacts.element,
        this.#files.element,
        h(
          "div",
          { class: "row" },
          h(
            "button",
            { type: "button", class: "quiet", onclick: printCard },
            icon("print"),
            _("Card for both players"),
          ),
          h(
            "button",
            { type: "button", class: "quiet", onclick: share },
            icon("share"),
            _("Share"),
          ),
        ),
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
      this.#fields.element,
      h("section", { class: "card stack maze-answer" }, h("h2", {}, _("Route")), this.#route),
    );
    this.#showKind("dictation");
  }

  /** @param {File} file */
  read(file) {
    this.#files.read(file);
  }

  /** To where the expert types next. */
  focus() {
    if (this.#guide.isAsking) this.#guide.input.focus({ preventScroll: true });
    else if (this.#desk?.kind === "guided") this.#fields.focus();
    else this.#dictation.input.focus({ preventScroll: true });
  }

  /** @param {Action} action */
  #act(action) {
    this.#files.dismissError();
    this.#notice.clear();
    this.session.act(action);
  }

  /** @param {string} name */
  #pick(name) {
    if (this.#guide.isAsking) this.#guide.add(name);
    else this.#fields.pick(name);
  }

  /** @param {(turn: number, mirrored: boolean) => [number, boolean]} change */
  #orient(change) {
    if (!this.#view) return;
    const [degrees, mirrored] = change(...this.#view.turn);
    // A second click may come before the answer. Sites always turn from where they are.
    if (this.#desk?.kind !== "sites") this.#view.turn = [degrees % 360, mirrored];
    this.#act({ do: "turn", degrees: degrees % 360, mirrored });
  }

  #clearOrRestore() {
    this.#fields.reset();
    this.#field = NO_FIELD;
    this.#isDeriving = false;
    this.#files.notice.clear();
    this.#afterwards = () => this.focus();
    this.#act({ do: "clear" });
  }

  /**
   * @param {boolean} isDeriving
   * @param {number} [step]
   */
  #showDerivation(isDeriving, step) {
    this.#isDeriving = isDeriving;
    if (step !== undefined) this.#derivation.goTo(step);
    this.#draw();
    this.#derivation.focus();
  }

  /** @param {string} kind */
  #showKind(kind) {
    if (this.element.dataset.kind === kind) return;
    this.element.dataset.kind = kind;
    this.#field = NO_FIELD;
    this.#fields.reset();
    this.#kinds.set(kind);
    this.#guide.element.hidden = kind !== "guided";
    this.#dictation.element.hidden = kind !== "dictation";
    this.#contacts.element.hidden = kind !== "sites";
    this.#files.element.hidden = kind !== "file";
  }

  /**
   * @param {Answer} answer
   * @param {boolean} isLast Until then, the inputs are ahead of the answer and stay as they are.
   */
  #show({ state: { desk, cleared }, view, refusal }, isLast) {
    [this.#desk, this.#view] = [desk, view];
    if (isLast) {
      this.#showKind(desk.kind);
      this.#dictation.set(desk.text);
      this.#fields.set(view);
      this.#handles.show(desk.kind === "sites" && !desk.flipped ? desk.sites : []);
    }
    this.element.classList.toggle("dragging", desk.kind === "sites" && !desk.flipped);
    this.#fields.show(view);
    this.#dictation.show(view.draft, view.fault);
    this.#contacts.show(view.dragged, Boolean(desk.flipped));
    this.#files.show(desk);
    if (view.guide) this.#guide.show(view.guide, desk.answers, refusal);
    else if (refusal) this.#notice.show("error", refusal);
    const [turn, mirrored] = view.turn;
    this.#orientation.hidden = !turn && !mirrored;
    this.#orientation.textContent = viewText(turn, mirrored);
    const module = desk.kind === "file" ? desk.modules[desk.chosen] : null;
    this.#turn.classList.toggle("primary", Boolean(module?.screenshot?.up_assumed));
    refill(this.#clear, icon(cleared ? "undo" : "trash"), cleared ? _("Restore") : _("Clear"));
    this.#draw();
    if (!isLast) return;
    this.#afterwards?.();
    this.#afterwards = null;
  }

  /** @param {string} cause */
  #fail(cause) {
    this.#view = null;
    this.#notice.show("error", cause);
    this.#draw();
  }

  #draw() {
    const [view, desk] = [this.#view, this.#desk];
    const { field, draft, guide, solution, values = {} } = view ?? {};
    /** @param {...Action} actions */
    const choose = (...actions) => {
      this.#afterwards = () => this.#fields.focus();
      for (const action of actions) this.#act(action);
    };
    refill(this.#route, routeParts(view, desk?.kind, choose));
    // While the entries are at fault, the last picture stays, faded and without its walls.
    const isStale = !view || Boolean(view.fault || draft?.conflict);
    if (!isStale) this.#field = field ?? NO_FIELD;
    this.#board.element.classList.toggle("stale", isStale);
    this.#derive.disabled = !solution;
    this.#derive.ariaPressed = String(this.#isDeriving && Boolean(solution));
    this.#derivation.element.hidden = !solution || !this.#isDeriving;
    const subject = draft?.subject ?? guide?.question?.subject;
    const strikes = desk?.kind === "file" ? (desk.modules[desk.chosen]?.strikes ?? []) : [];
    const scene =
      solution && this.#isDeriving
        ? this.#derivation.show(solution, values.serial ?? "")
        : {
            marks: isStale ? [] : MARKS.map(({ kind }) => values[kind] ?? null),
            walls: solution?.walls,
            passable: solution?.passable,
            legs: solution?.legs,
            guessed: view?.guessed,
            asked: draft?.conflict ? draft.suspects : draft?.asked,
            discovered: subject ? [subject] : draft?.suspects.flat(),
          };
    this.#board.draw({ field: this.#field, struck: strikes.map(({ cells }) => cells), ...scene });
  }
}
