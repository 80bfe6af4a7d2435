/** The view in which a puzzle is typed in, or checked after it was read. */

import { field } from "../../shared/controls.js";
import { fill, h } from "../../shared/dom.js";
import { Notice } from "../../shared/feedback.js";
import { _ } from "../../shared/messages.js";
import { Board } from "../board/board.js";
import { keypad, padKey } from "../board/keypad.js";
import { historyKey, listenForKeys } from "../board/keys.js";
import { Typist } from "../board/typing.js";
import { keepDraft, keptDraft } from "../drafts.js";
import { outline } from "../game/hints/hint-overlay.js";
import { labelsToggle } from "../labels.js";
import { backLink, clueCount, greyCells, startGame } from "../puzzles.js";
import { RatingPanel } from "../setter/rating-panel.js";
import { greyToggled, written } from "./changes.js";
import { Diagnosis } from "./diagnosis.js";
import { DraftHistory } from "./history.js";
import { assumptions, doubts, picture } from "./reading.js";

/** @import {Draft} from "../types.js" */

/**
 * @param {HTMLElement} root
 * @param {string} name The draft's.
 * @param {AbortSignal} signal
 */
export function showEditor(root, name, signal) {
  const draft = keptDraft(name);
  if (draft) new Editor(root, name, draft, signal).draw();
  else location.replace("#/sudoku");
}

class Editor {
  #undo = padKey("undo", _("Undo"), () => this.#travel("undo"));
  #redo = padKey("redo", _("Redo"), () => this.#travel("redo"));
  #clues = h("span", { class: "badge" });
  #doubts = h("div", { class: "notice stack" });
  #play = h("button", { class: "primary", onclick: () => this.#start() }, _("Play"));
  /** @type {number[]} The cells typed since the player last moved, which Backspace retraces. */
  #typed = [];
  #name;
  #history;
  #board;
  #typist;
  #picture;
  #diagnosis;
  #rating;
  #starting;
  #keeping;

  /**
   * @param {HTMLElement} root
   * @param {string} name
   * @param {Draft} draft
   * @param {AbortSignal} signal
   */
  constructor(root, name, draft, signal) {
    const { puzzle } = draft;
    this.#name = name;
    this.#history = new DraftHistory(draft);
    this.#starting = new Notice(signal);
    this.#keeping = new Notice(signal);
    this.#board = new Board(draft, () => {
      this.#typed = [];
      this.#drawPicture();
    });
    this.#typist = new Typist(puzzle.symbols, this.#board, { waits: true });
    this.#picture = draft.picture
      ? picture(draft.picture, puzzle.size, (cell) => this.#board.selection.select(cell))
      : null;
    this.#diagnosis = new Diagnosis(
      {
        onChange: () => this.#drawBoard(),
        onRepair: ({ cells, symbols }) => {
          this.#write(cells, symbols);
          this.#board.selection.select(cells[cells.length - 1]);
        },
        onPoint: (cells) => fill(this.#board.overlay, outline(puzzle, cells, "region")),
      },
      signal,
    );
    this.#rating = new RatingPanel(
      {
        onChange: () => this.#drawBoard(),
        onRemove: (cell) => this.#write([cell], []),
        onPoint: (cells) => fill(this.#board.overlay, outline(puzzle, cells, "region")),
      },
      signal,
    );
    const cards = h("div", { class: "stack" }, this.#outcome(), this.#rating.element);
    const panels = h("div", { class: "panels" }, cards);
    const side = h("div", { class: "side" }, h("div", {}, this.#controls(), panels));
    const attributes = {
      class: this.#picture ? "game editing with-source" : "game editing",
      style: { "--size": puzzle.size },
    };
    root.append(
      h("div", attributes, this.#heading(), this.#board.element, side, this.#picture?.element),
    );
    listenForKeys(this.#board, (event, isOnBoard) => this.#followKey(event, isOnBoard), signal);
    // A 1 that waits for its second digit is a 1 once the player turns to something else.
    for (const type of ["pointerdown", "pagehide"]) {
      addEventListener(type, () => this.#typist.finish(), { signal, capture: true });
    }
    this.#board.selection.select(draft.doubtful?.[0] ?? 0);
  }

  get #draft() {
    return this.#history.draft;
  }

  draw() {
    this.#keep();
    this.#undo.disabled = !this.#history.can("undo");
    this.#redo.disabled = !this.#history.can("redo");
    this.#clues.textContent = clueCount(this.#draft.puzzle);
    this.#starting.clear();
    fill(this.#board.overlay);
    this.#rating.examine(this.#draft);
    this.#drawBoard();
    this.#drawPicture();
    fill(
      this.#doubts,
      doubts(this.#draft, (cell) => this.#board.selection.select(cell)),
    );
    this.#diagnosis.examine(this.#draft);
    if (document.activeElement?.matches("body, :disabled")) this.#board.focus();
  }

  #keep() {
    this.#keeping.attempt(async () => keepDraft(this.#name, this.#draft));
  }

  #heading() {
    const title = this.#name.startsWith("typed") ? _("Type one in") : _("Check the clues");
    return h(
      "div",
      { class: "heading" },
      backLink(),
      h("div", { class: "title" }, h("h1", {}, title), this.#clues),
      this.#board.zoom.button,
    );
  }

  #controls() {
    const grey = padKey("colour", _("Grey cell"), () => this.#toggleGrey());
    grey.ariaKeyShortcuts = "#";
    const keys = [
      this.#undo,
      this.#redo,
      padKey("next", _("Leave empty"), () => this.#type(null)),
      padKey("erase", _("Erase"), () => this.#backspace()),
      grey,
      this.#picture && padKey("check", _("It is right"), () => this.#confirm()),
      this.#play,
    ];
    return h(
      "div",
      { class: "controls" },
      h(
        "section",
        { class: "pad", "aria-label": _("Tools") },
        keypad(this.#draft.puzzle, (symbol) => this.#type(symbol)),
        h("div", { class: "pad-keys" }, keys),
      ),
      h("div", { class: "advice" }, this.#picture?.closeUp, this.#diagnosis.verdict),
    );
  }

  #outcome() {
    const { puzzle } = this.#draft;
    const oninput = () => {
      this.#history.retitle(title.value || undefined);
      this.#keep();
    };
    /** @type {HTMLInputElement} */
    const title = h("input", { type: "text", maxlength: 200, value: puzzle.title, oninput });
    const advice = this.#hasLongSymbols
      ? _("Type row by row. A space ends a number, and a full stop leaves a cell empty.")
      : _("Type row by row. A space or a full stop leaves a cell empty.");
    return h(
      "section",
      { class: "card stack", "aria-label": _("Solutions") },
      this.#doubts,
      this.#diagnosis.advice,
      this.#name.startsWith("typed") && h("p", { class: "muted small" }, advice),
      h(
        "form",
        { onsubmit: (/** @type {Event} */ it) => it.preventDefault() },
        field(_("Title"), title),
      ),
      labelsToggle(this.#draft),
      assumptions(this.#draft),
    );
  }

  #start() {
    this.#typist.finish();
    this.#starting.attempt(async (signal) => {
      await startGame(this.#draft.puzzle, signal, { rename: this.#draft.retitled });
      // With a typo left in it, the player will want the picture again.
      if (this.#diagnosis.status === "unique" || !this.#picture) keepDraft(this.#name, null);
    });
  }

  #drawBoard() {
    const { puzzle, doubtful = [] } = this.#draft;
    const { faulty, open, status } = this.#diagnosis;
    const grey = greyCells(puzzle);
    this.#play.textContent = status === "unique" || !status ? _("Play") : _("Play anyway");
    this.#play.classList.toggle("primary", status === "unique");
    this.#board.draw(
      puzzle.puzzle.map((symbol, cell) => {
        const traits = /** @type {const} */ ([
          [grey, "grey", _("grey cell")],
          [doubtful, "doubtful", _("doubtful")],
          [faulty, "at-fault", _("at fault")],
          [this.#rating.spare, "spare", _("could go")],
          [open, "open", _("differs between solutions")],
        ]).filter(([cells]) => cells.includes(cell));
        return {
          text: symbol ?? "",
          small: [],
          classes: ["given", ...traits.map(([, name]) => name)],
          spoken: [symbol ?? _("empty"), ...traits.map(([, , words]) => words)],
        };
      }),
    );
  }

  #drawPicture() {
    this.#picture?.draw(this.#draft.doubtful ?? [], this.#board.selection.cursor);
  }

  get #hasLongSymbols() {
    return this.#draft.puzzle.symbols.some((symbol) => symbol.length > 1);
  }

  /**
   * @param {KeyboardEvent} event
   * @param {boolean} isOnBoard
   */
  #followKey(event, isOnBoard) {
    const { key } = event;
    const history = historyKey(event);
    if (key === "Backspace" && this.#typist.cancel()) return true;
    if (key === "#") this.#typist.finish();
    else if (this.#typist.type(event, (symbol) => this.#type(symbol))) return true;
    if (history) this.#travel(history);
    else if (event.ctrlKey || event.metaKey) return false;
    else if ([".", "-", "0"].includes(key)) this.#type(null);
    else if (key === "#") this.#toggleGrey();
    else if (key === "Delete") this.#write(this.#board.selection.cells, []);
    else if (key === "Backspace") this.#backspace();
    else if (key === "Enter" && isOnBoard) this.#confirm();
    else if (key !== " " || !isOnBoard) return false;
    else if (!this.#hasLongSymbols) this.#type(null);
    return true;
  }

  /** @param {string | null} symbol */
  #type(symbol) {
    const { selection } = this.#board;
    const { cursor, cells } = selection;
    const typed = [...this.#typed, cursor];
    const wasDoubtful = this.#draft.doubtful?.includes(cursor);
    this.#write(
      cells,
      cells.map(() => symbol),
    );
    if (wasDoubtful) selection.select(this.#draft.doubtful?.[0] ?? cursor);
    else selection.advance(1);
    this.#typed = typed;
  }

  #confirm() {
    const { selection } = this.#board;
    const { doubtful = [] } = this.#draft;
    if (!doubtful.length) return;
    const others = doubtful.filter((cell) => cell !== selection.cursor);
    this.#change({ doubtful: others });
    selection.select(others[0] ?? selection.cursor);
  }

  #backspace() {
    const { selection } = this.#board;
    const typed = this.#typed;
    const last = typed.pop();
    const isEmpty = selection.cells.every((cell) => !this.#draft.puzzle.puzzle[cell]);
    if (last !== undefined) selection.select(last);
    else if (isEmpty) selection.advance(-1);
    this.#write(selection.cells, []);
    this.#typed = typed;
  }

  /** @type {(cells: number[], symbols: (string | null)[]) => void} */
  #write(cells, symbols) {
    this.#change(written(this.#draft, cells, symbols));
  }

  #toggleGrey() {
    this.#change(greyToggled(this.#draft, this.#board.selection.cells));
  }

  /** @param {Partial<Draft>} changes */
  #change(changes) {
    this.#history.change(changes);
    this.draw();
  }

  /** @param {"undo" | "redo"} way */
  #travel(way) {
    this.#history.travel(way);
    this.#typed = [];
    this.draw();
  }
}
