/** The time spent on a game. The browser keeps it, and it runs only while the game is in view. */

import { fill, h, icon } from "../../shared/dom.js";
import { _ } from "../../shared/messages.js";
import { keep, kept } from "../../shared/settings.js";

const TICK_MILLISECONDS = 1000;
/** A longer gap between two ticks means that the computer slept. */
const LONGEST_TICK = 5 * TICK_MILLISECONDS;

/**
 * @param {import("./session/session.js").Session} session
 * @param {AbortSignal} signal
 */
export function clock(session, signal) {
  const { name } = session.game;
  const button = h("button", { class: "quiet clock" });
  let [lastTick, wasInView] = [Date.now(), !document.hidden];

  const draw = () => {
    const isShown = kept("sudoku.shows-clock", true);
    const time = timeSpent(name);
    button.title = isShown ? _("Hide the clock") : _("Show the clock");
    button.ariaLabel = isShown ? `${time}, ${button.title}` : button.title;
    fill(button, isShown ? time : icon("clock"));
  };
  const tick = () => {
    const [now, { spent, until }] = [Date.now(), record(name)];
    // `until` keeps a game that is open in two windows from counting twice.
    const passed = Math.max(0, Math.min(now - Math.max(lastTick, until), LONGEST_TICK));
    if (wasInView && !session.game.solved) keep(key(name), { spent: spent + passed, until: now });
    [lastTick, wasInView] = [now, !document.hidden];
    draw();
  };
  button.addEventListener("click", () => {
    keep("sudoku.shows-clock", !kept("sudoku.shows-clock", true));
    draw();
  });
  const timer = setInterval(tick, TICK_MILLISECONDS);
  document.addEventListener("visibilitychange", tick, { signal });
  signal.addEventListener("abort", () => clearInterval(timer));
  draw();
  return button;
}

/** @param {string} name A deleted game's. */
export function forgetTime(name) {
  keep(key(name), null);
}

/** @param {string} name */
function timeSpent(name) {
  const seconds = Math.round(record(name).spent / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const parts = hours ? [hours, minutes, seconds % 60] : [minutes, seconds % 60];
  return parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
}

/** @param {string} name */
function record(name) {
  return kept(key(name), { spent: 0, until: 0 });
}

/** @param {string} name */
function key(name) {
  return `sudoku.time.${name}`;
}
