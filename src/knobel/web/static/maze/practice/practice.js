/** The module to play, with its strikes and a clock. */

import { api } from "../../shared/api.js";
import { fill, h } from "../../shared/dom.js";
import { message, Notice } from "../../shared/feedback.js";
import { _ } from "../../shared/messages.js";
import { Board } from "../board/board.js";
import { MARKS, markIcon } from "../board/overlays.js";
import { openOnDesk } from "../desk/session.js";
import { remember } from "../tab-storage.js";
import { beginExercise, exercise, exerciseView } from "./exercises.js";

/** @import {Field, Line} from "../board/overlays.js" */

/**
 * @typedef {object} Module What the module shows.
 * @property {Field} field
 * @property {string} serial
 * @property {{module: import("../desk/files.js").Module}} for_desk
 * @property {string} event
 * @property {"overview" | "walking" | "solved"} phase
 * @property {string[] | null} keys
 * @property {string | null} cell
 * @property {number} keys_collected
 * @property {number} strikes
 * @property {Line[]} walls
 * @property {Record<string, Line[]>} arrows
 * @property {string | null} explanation
 */

const STRIKE_MILLISECONDS = 1000;
const KEYS = MARKS.slice(0, 3);

/**
 * @param {HTMLElement} root
 * @param {import("../../main.js").Visit} visit
 */
export async function showPractice(root, { path, signal }) {
  const blank = { taps: /** @type {string[]} */ ([]), started: Date.now(), ended: 0 };
  const game = exercise("practice", path, blank);
  /** @type {Module} */
  let module = await api("maze/play", { seed: game.seed, taps: game.taps }, { signal });
  /** @type {string[]} Taps that the server has yet to answer. */
  let waiting = [];
  /** @type {string | null} */
  let pointedAt = null;
  let isStriking = false;

  const notice = new Notice(signal);
  const board = new Board(tap, (name) => {
    pointedAt = name;
    showArrows();
  });
  const clock = h("span", { role: "timer" });
  const strikes = h("span");
  const keys = h("ol", { class: "maze-keys", "aria-label": _("Keys") });
  const status = h("div", { class: "stack maze-status", "aria-live": "polite" });

  /** @param {string} name */
  async function tap(name) {
    if (isStriking || waiting.push(name) > 1) return;
    while (waiting.length) {
      const taps = [...game.taps, waiting[0]];
      /** @type {Module | undefined} */
      const answer = await notice.attempt((signal) =>
        api("maze/play", { seed: game.seed, taps }, { signal }),
      );
      // As in the game, what is tapped just after a strike does not count.
      waiting = answer && answer.event !== "strike" ? waiting.slice(1) : [];
      if (answer && answer.event !== "nothing") accept(answer, taps);
    }
  }

  /**
   * @param {Module} answer
   * @param {string[]} taps
   */
  function accept(answer, taps) {
    module = answer;
    Object.assign(game, { taps, ended: answer.phase === "solved" ? Date.now() : 0 });
    remember("practice", game);
    isStriking = answer.event === "strike";
    if (isStriking) {
      setTimeout(() => {
        isStriking = false;
        drawBoard();
      }, STRIKE_MILLISECONDS);
    }
    draw();
  }

  function showArrows() {
    board.showArrows(pointedAt && !isStriking ? module.arrows[pointedAt] : []);
  }

  function showTime() {
    clock.textContent = clockText((game.ended || Date.now()) - game.started);
  }

  function drawBoard() {
    const { field, phase, walls, cell, keys_collected: taken } = module;
    const shownKeys = KEYS.map((_key, index) =>
      index < taken ? null : (module.keys?.[index] ?? null),
    );
    board.element.dataset.phase = isStriking
      ? "strike"
      : phase === "walking"
        ? KEYS[taken].kind
        : phase;
    board.draw({ field, walls, marks: isStriking ? [] : [...shownKeys, cell] });
    showArrows();
  }

  function draw() {
    drawBoard();
    showTime();
    strikes.textContent = String(module.strikes);
    fill(
      keys,
      KEYS.map((_key, index) => keyItem(index, module.keys_collected)),
    );
    fill(status, statusParts(module, clock.textContent ?? ""));
  }

  const help = _(
    "Click a cell or type its letter. Point at a cell, or reach it with Tab and the arrow keys, to see its neighbours.",
  );
  const actions = h(
    "div",
    { class: "row" },
    h(
      "button",
      { type: "button", class: "primary", onclick: () => beginExercise("practice") },
      _("New module"),
    ),
    h(
      "button",
      { type: "button", onclick: () => openOnDesk(module.for_desk.module) },
      _("Take to the desk"),
    ),
  );
  root.append(
    exerciseView(
      board.element,
      [
        [_("Serial number"), module.serial],
        [_("Time"), clock],
        [_("Strikes"), strikes],
      ],
      keys,
      status,
      notice.element,
      actions,
      h("p", { class: "muted small" }, help),
    ),
  );
  board.listenForNames(signal);
  const ticking = setInterval(showTime, 250);
  signal.addEventListener("abort", () => clearInterval(ticking));
  draw();
}

/**
 * @param {number} index
 * @param {number} taken
 */
function keyItem(index, taken) {
  const state = index < taken ? _("taken") : index === taken ? _("next") : "";
  return h(
    "li",
    { "aria-current": index === taken ? "step" : null },
    markIcon(index),
    h("span", {}, KEYS[index].label),
    h("span", { class: "muted small" }, state),
  );
}

/**
 * @param {Module} module
 * @param {string} time
 */
function statusParts({ phase, cell, strikes, explanation }, time) {
  if (phase === "solved") {
    return [message("success", _("Solved in {time}. Strikes: {count}.", { time, count: strikes }))];
  }
  if (phase === "walking") return [message("info", _("You are in {cell}.", { cell: cell ?? "" }))];
  if (!explanation) {
    return [
      message("info", _("Remember the keys, and work out the walls. Then tap any cell to walk.")),
    ];
  }
  return [
    message("error", _("Strike! That is a wall. Tap any cell to walk on from where you were.")),
    h("details", {}, h("summary", {}, _("Why is it a wall?")), explanation),
  ];
}

/** @param {number} milliseconds */
function clockText(milliseconds) {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
