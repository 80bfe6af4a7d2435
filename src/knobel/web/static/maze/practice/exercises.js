/** What the playable module and the trainer share. */

import { h } from "../../shared/dom.js";
import { recalled, remember } from "../tab-storage.js";

/**
 * The exercise that the address names, or else the one under way, or else a new one.
 * @template {object} T
 * @param {string} view
 * @param {string[]} path
 * @param {T} blank
 * @returns {T & {seed: number}}
 */
export function exercise(view, [named = ""], blank) {
  const last = recalled(view, { ...blank, seed: randomSeed() });
  const seed = /^\d{1,15}$/.test(named) ? Number(named) : last.seed;
  const state = seed === last.seed ? last : { ...blank, seed };
  history.replaceState(null, "", `#/maze/${view}/${seed}`);
  remember(view, state);
  return state;
}

/** @param {string} view */
export function beginExercise(view) {
  location.hash = `#/maze/${view}/${randomSeed()}`;
}

function randomSeed() {
  return Math.floor(Math.random() * 1e6);
}

/**
 * @param {SVGElement} board
 * @param {[string, HTMLElement | string][]} readings Each a term and its value.
 * @param {...HTMLElement} controls
 */
export function exerciseView(board, readings, ...controls) {
  const items = readings.map(([term, value]) =>
    h("div", {}, h("dt", {}, term), h("dd", {}, value)),
  );
  return h(
    "div",
    { class: "maze-exercise" },
    h("dl", { class: "card maze-gauges" }, items),
    board,
    h("div", { class: "card stack" }, controls),
  );
}
