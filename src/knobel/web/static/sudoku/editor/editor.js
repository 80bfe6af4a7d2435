/** The view in which a puzzle is typed in, or checked after it was read. */

import { field } from "../../shared/controls.js";
import { fill, h, icon, iconButton } from "../../shared/dom.js";
import { Notice } from "../../shared/feedback.js";
import { _, ngettext } from "../../shared/messages.js";
import { Board, zoomButton } from "../board/board.js";
import { keypad } from "../board/keypad.js";
import { historyKey, listenForKeys, returnFocusAfterClicks, Typist } from "../board/typing.js";
import { outline } from "../game/hint-overlay.js";
import { greyCells, keepDraft, keptDraft, startGame } from "../puzzles.js";
import { Diagnosis } from "./diagnosis.js";
import { assumptions, doubts, picture } from "./reading.js";

/** @import {Draft} from "../types.js" */
/** @import {Slot} from "../puzzles.js" */

/**
 * @param {HTMLElement} root
 * @param {Slot} slot
 * @param {AbortSignal} signal
 */
export function showEditor(root, slot, signal) {
  const draft = keptDraft(slot);
  if (draft) new Editor(root, slot, draft, signal).show(draft);
  else location.replace("#/sudoku");
}

class Editor {
  /** @type {{undo: Draft[], redo: Draft[]}} */
  #history = { undo: [], redo: [] };
  #undo = iconButton("undo", _("Undo"), () => this.#travel("undo"));
  #redo = iconButton("redo", _("Redo"), () => this.#travel("redo"));
  #title = h("input", { type: "text", maxlength: 200 });
  #clues = h("span", { class: "badge" });
  #doubts = h("div", { class: "notice stack" });
  #play = h("button", { class: "primary" }, _("Play"));
  #slot;
  #draft;
  #board;
  #typist;
  #picture;
  #diagnosis;

  /**
   * @param {HTMLElement} root
   * @param {Slot} slot
   * @param {Draft} draft
   * @param {AbortSignal} signal
   */
  constructor(root, slot, draft, signal) {
    const { puzzle } = draft;
    this.#slot = slot;
    this.#draft = draft;
    this.#board = new Board(draft, () => this.#drawPicture());
    this.#typist = new Typist(puzzle.symbols, this.#board);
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
    const panels = h(
      "div",
      { class: "panels" },
      h("div", { class: "stack" }, this.#tools()),
      h("div", { class: "stack" }, this.#outcome(signal)),
    );
    const heading = h(
      "div",
      { class: "row heading" },
      h("h1", {}, slot === "typed" ? _("Type one in") : _("Check the clues")),
      this.#clues,
    );
    const attributes = {
      class: this.#picture ? "game with-source" : "game",
      style: { "--size": puzzle.size },
    };
    root.append(h("div", attributes, heading, this.#picture?.element, this.#board.element, panels));
    listenForKeys(this.#board, (event, isOnBoard) => this.#followKey(event, isOnBoard), signal);
    returnFocusAfterClicks(panels, this.#board);
    this.#board.selection.select(draft.doubtful?.[0] ?? 0);
  }

  /** @param {Draft} draft */
  show(draft) {
    this.#draft = draft;
    keepDraft(this.#slot, draft);
    this.#undo.disabled = !this.#history.undo.length;
    this.#redo.disabled = !this.#history.redo.length;
    this.#title.value = draft.puzzle.title ?? "";
    this.#clues.textContent = ngettext(
      "{count} clue",
      "{count} clues",
      draft.puzzle.puzzle.filter(Boolean).length,
    );
    fill(this.#board.overlay);
    this.#drawBoard();
    this.#drawPicture();
    fill(
      this.#doubts,
      doubts(
        draft,
        (cell) => this.#board.selection.select(cell),
        () => this.#confirm(),
      ),
    );
    this.#diagnosis.examine(draft);
    if (document.activeElement?.matches("body, :disabled")) this.#board.focus();
  }

  #tools() {
    const advice = _("Type row by row. A space or a full stop leaves a cell empty.");
    return h(
      "section",
      { class: "card stack", "aria-label": _("Tools") },
      h(
        "div",
        { class: "tools" },
        keypad(this.#draft.puzzle, (symbol) => this.#type(symbol)),
        h(
          "div",
          { class: "stack" },
          h("div", { class: "toolbar" }, this.#undo, this.#redo, zoomButton(this.#board)),
          h("button", { onclick: () => this.#type(null) }, icon("erase"), _("Leave empty")),
          h(
            "button",
            { onclick: () => this.#toggleGrey(), "aria-keyshortcuts": "#" },
            _("Grey cell"),
          ),
        ),
      ),
      this.#slot === "typed" && h("p", { class: "muted small" }, advice),
    );
  }

  /** @param {AbortSignal} signal */
  #outcome(signal) {
    const notice = new Notice(signal);
    this.#title.addEventListener("input", () => {
      this.#draft = {
        ...this.#draft,
        puzzle: { ...this.#draft.puzzle, title: this.#title.value || undefined },
      };
      keepDraft(this.#slot, this.#draft);
    });
    this.#play.addEventListener("click", () =>
      notice.attempt(async () => {
        this.#typist.finish();
        await startGame(this.#draft.puzzle);
        if (this.#slot === "typed") keepDraft("typed", null);
      }),
    );
    return h(
      "section",
      { class: "card stack", "aria-label": _("Solutions") },
      this.#doubts,
      this.#diagnosis.element,

      h("div", { class: "inline end" }, field(_("Title"), this.#title), this.#play),
      notice.element,
      assumptions(this.#draft),
    );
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

  /**
   * @param {KeyboardEvent} event
   * @param {boolean} isOnBoard
   */
  #followKey(event, isOnBoard) {
    const { selection } = this.#board;
    const history = historyKey(event);
    if (event.key !== "#" && this.#typist.type(event, (symbol) => this.#type(symbol))) return true;
    if (this.#typist.finish() && event.key === " ") return true;
    if (history) this.#travel(history);
    else if (!isOnBoard || event.ctrlKey || event.metaKey) return false;
    else if ([" ", ".", "-", "0"].includes(event.key)) this.#type(null);
    else if (event.key === "#") this.#toggleGrey();
    else if (event.key === "Enter") this.#confirm();
    else if (event.key === "Delete") this.#write(selection.cells, []);
    else if (event.key === "Backspace") this.#backspace();
    else return false;
    return true;
  }

  /** @param {string | null} symbol */
  #type(symbol) {
    const { selection } = this.#board;
    const wasDoubtful = this.#draft.doubtful?.includes(selection.cursor);
    this.#write(
      selection.cells,
      selection.cells.map(() => symbol),
    );
    if (wasDoubtful) selection.select(this.#draft.doubtful?.[0] ?? selection.cursor);
    else selection.advance(1);
  }

  #confirm() {
    const { selection } = this.#board;
    const { puzzle, doubtful = [] } = this.#draft;
    if (doubtful.includes(selection.cursor))
      this.#write([selection.cursor], [puzzle.puzzle[selection.cursor]]);
    if (doubtful.length) selection.select(this.#draft.doubtful?.[0] ?? selection.cursor);
  }

  #backspace() {
    const { selection } = this.#board;
    if (!this.#draft.puzzle.puzzle[selection.cursor]) selection.advance(-1);
    this.#write(selection.cells, []);
  }

  /**
   * @param {number[]} cells
   * @param {(string | null)[]} symbols One for each cell; a cell without one is emptied.
   */
  #write(cells, symbols) {
    const { puzzle, doubtful } = this.#draft;
    const clues = puzzle.puzzle.map((old, cell) =>
      cells.includes(cell) ? (symbols[cells.indexOf(cell)] ?? null) : old,
    );
    this.#change({
      // The level was that of other clues.
      puzzle: { ...puzzle, puzzle: clues, level: undefined, rating: undefined },
      doubtful: doubtful?.filter((cell) => !cells.includes(cell)),
    });
  }

  #toggleGrey() {
    const { puzzle } = this.#draft;
    const [grey, { cells }] = [greyCells(puzzle), this.#board.selection];
    const others = grey.filter((cell) => !cells.includes(cell));
    const wanted = cells.every((cell) => grey.includes(cell)) ? others : [...others, ...cells];
    /** @type {[number, number][]} */
    const answer_cells = wanted
      .sort((a, b) => a - b)
      .map((cell) => [Math.floor(cell / puzzle.size), cell % puzzle.size]);
    this.#change({ puzzle: { ...puzzle, answer_cells } });
  }

  /** @param {Partial<Draft>} changes */
  #change(changes) {
    this.#history.undo.push(this.#draft);
    this.#history.redo = [];
    this.show({ ...this.#draft, ...changes });
  }

  /** @param {"undo" | "redo"} way */
  #travel(way) {
    const draft = this.#history[way].pop();
    if (!draft) return;
    this.#history[way === "undo" ? "redo" : "undo"].push(this.#draft);
    this.show(draft);
  }
}
