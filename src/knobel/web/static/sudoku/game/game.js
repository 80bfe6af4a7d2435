/** The view in which a game is played. It wires the board to the panels beside it. */

import { api } from "../../shared/api.js";
import { h, iconButton, refill } from "../../shared/dom.js";
import { announce, Notice } from "../../shared/feedback.js";
import { _ } from "../../shared/messages.js";
import { Board, zoomButton } from "../board/board.js";
import { historyKey, listenForKeys, returnFocusAfterClicks } from "../board/typing.js";
import { editDraft, levelOf, titleOf } from "../puzzles.js";
import { Assistant } from "./assistant.js";
import { looksOf } from "./cell-appearance.js";
import { showExport, showKeys } from "./dialogs.js";
import { Hints } from "./hints.js";
import { Tree } from "./move-tree.js";
import { Session } from "./session.js";
import { statistics, summary, verdict } from "./status.js";
import { Tools } from "./tools.js";

/**
 * @param {HTMLElement} root
 * @param {string} name As it stands in the address.
 * @param {AbortSignal} signal
 */
export async function showGame(root, name, signal) {
  const session = new Session(await api(`sudoku/games/${name}`, undefined, { signal }));
  new GameView(root, session, signal).draw();
}

class GameView {
  #notice = new Notice();
  #verdict = h("div", { class: "notice verdict", role: "status" });
  #statistics = h("section", { class: "statistics", "aria-label": _("Statistics") });
  #undo = iconButton("undo", _("Undo"), () => this.#act("undo"));
  #redo = iconButton("redo", _("Redo"), () => this.#act("redo"));
  #session;
  #board;
  #tools;
  #hints;
  #assistant;
  #tree;

  /**
   * @param {HTMLElement} root
   * @param {Session} session
   * @param {AbortSignal} signal
   */
  constructor(root, session, signal) {
    this.#session = session;
    this.#board = new Board(session.game, () => this.#drawTools());
    this.#tools = new Tools(session, this.#board, this.#notice);
    this.#hints = new Hints(session, this.#board, () => this.#drawBoard(), signal);
    this.#assistant = new Assistant(session, () => this.#drawBoard(), signal);
    this.#tree = new Tree(session);
    const panels = h(
      "div",
      { class: "panels" },
      h(
        "div",
        { class: "stack" },
        h(
          "section",
          { class: "card stack", "aria-label": _("Tools") },
          this.#toolbar(root),
          this.#tools.element,
          this.#notice.element,
          this.#verdict,
        ),
        this.#hints.element,
      ),
      h("div", { class: "stack" }, this.#tree.element, this.#assistant.element),
    );
    const { puzzle } = session.game;
    const level = levelOf(puzzle);
    const heading = h(
      "div",
      { class: "row heading" },
      h("h1", {}, titleOf(puzzle)),
      level && h("span", { class: "badge" }, level),
    );
    document.title = `${titleOf(puzzle)} · Knobel`;
    root.append(
      h(
        "div",
        { class: "game", style: { "--size": puzzle.size } },
        heading,
        this.#board.element,
        panels,
        this.#statistics,
      ),
    );

    session.onChange = () => {
      if (signal.aborted) return;
      this.#hints.dismiss();
      this.draw();
      announce(summary(session.game));
    };
    session.onEcho = () => signal.aborted || this.#drawBoard();
    listenForKeys(this.#board, (event, isOnBoard) => this.#followKey(event, isOnBoard), signal);
    returnFocusAfterClicks(panels, this.#board);
    this.#board.element.addEventListener("dblclick", (event) => this.#followClick(event));
    this.#board.element.addEventListener("contextmenu", (event) => this.#followClick(event));
    document.addEventListener(
      "visibilitychange",
      () => document.hidden || new Notice().attempt(() => session.refresh()),
      { signal },
    );
    this.#board.focus();
  }

  draw() {
    const { game } = this.#session;
    // First, because it measures the page, which is cheap only while nothing has changed.
    this.#tree.draw(game);
    this.#drawBoard();
    this.#board.drawCounts(game.free_in_units);
    this.#board.element.classList.toggle("solved", game.solved);
    this.#assistant.draw(game);
    this.#undo.disabled = game.undo === null;
    this.#redo.disabled = game.redo === null;
    refill(
      this.#verdict,
      verdict(game, () => this.#hints.rewind(this.#notice)),
    );
    refill(this.#statistics, statistics(game));
    if (document.activeElement?.matches("body, :disabled")) this.#board.focus();
  }

  #drawBoard() {
    const { lens } = this.#assistant;
    const shows = this.#hints.needsCandidates ? "candidates" : lens.shows;
    this.#board.draw(looksOf(this.#session.shown, { ...lens, shows }));
    this.#board.element.toggleAttribute("data-waiting", this.#session.isWaiting);
    this.#drawTools();
  }

  #drawTools() {
    this.#tools.draw(this.#assistant.lens.shows !== "notes");
  }

  /** @param {HTMLElement} root */
  #toolbar(root) {
    const edit = () => {
      const { puzzle, labels } = this.#session.game;
      editDraft("read", { puzzle, labels });
    };
    return h(
      "div",
      { class: "toolbar" },
      this.#undo,
      this.#redo,
      iconButton("restart", _("Back to the opening; the moves are kept"), () =>
        this.#act("restart"),
      ),
      zoomButton(this.#board),
      iconButton("edit", _("Edit the clues, for a new game"), edit),
      iconButton("download", _("Export and print"), () => showExport(root, this.#session)),
      iconButton("keyboard", _("Keyboard and mouse"), () => showKeys(root)),
    );
  }

  /**
   * @param {KeyboardEvent} event
   * @param {boolean} isOnBoard
   */
  #followKey(event, isOnBoard) {
    if (this.#tools.followKey(event, isOnBoard)) return true;
    const history = historyKey(event);
    if (history) this.#act(history);
    else if (event.ctrlKey || event.metaKey) return false;
    else if (event.key === "?") this.#hints.tellMore();
    else if (event.key === "Enter" && isOnBoard) this.#hints.apply();
    else if (event.key === "," || event.key === ".")
      this.#assistant.turnPlane(event.key === "," ? -1 : 1);
    else if (event.key === "Escape") this.#calmDown();
    else return false;
    return true;
  }

  /** @param {MouseEvent} event A double click or a right click. */
  #followClick(event) {
    const cell = this.#board.cellAt(event);
    if (cell === null) return;
    event.preventDefault();
    const { value } = this.#session.game.cells[cell];
    const isDouble = event.type === "dblclick";
    const pointed = /** @type {Element} */ (event.target);
    if (isDouble && value) {
      this.#assistant.togglePlane(value);
    } else if (pointed.matches("[role=grid]:not(.dotted) span")) {
      const type = isDouble ? "enter" : "strike";
      this.#session.act({ type, cells: [cell], symbol: pointed.textContent }, this.#notice);
    }
  }

  #calmDown() {
    this.#hints.dismiss();
    this.#assistant.togglePlane(0);
    this.#board.selection.select(this.#board.selection.cursor);
  }

  /** @param {string} type */
  #act(type) {
    this.#session.act({ type }, this.#notice);
  }
}
