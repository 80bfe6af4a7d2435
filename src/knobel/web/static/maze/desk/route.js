/** The desk's answer in words: what to tap, the warnings, and the walls. */

import { h } from "../../shared/dom.js";
import { message } from "../../shared/feedback.js";
import { _ } from "../../shared/messages.js";
import { MARKS, markIcon } from "../board/overlays.js";

/** @import {Action, Solution, View} from "./session.js" */
/** @typedef {(...actions: Action[]) => unknown} Act */

/** More would push the route off the screen. */
const REPAIRS_SHOWN = 3;

/**
 * @param {View | null} view
 * @param {string | undefined} kind
 * @param {Act} act
 */
export function routeParts(view, kind, act) {
  if (!view?.complete) {
    const waiting =
      kind === "sites"
        ? _("The walls appear once you have moved a letter or flipped a line.")
        : _("The walls appear once the layout and the serial number are known.");
    return [h("p", { class: "muted" }, view?.fault && kind !== "dictation" ? view.fault : waiting)];
  }
  const { questions, ask, solution } = view;
  const parts = [
    ...questions.map(({ text, choices }) => {
      const buttons = choices.map(({ label, action }) => button(label, act, action));
      return message("warning", h("p", {}, text), h("div", { class: "row" }, buttons));
    }),
    ...[...view.warnings, ...(solution?.warnings ?? [])].map((it) => message("warning", it)),
    solution?.misfit && misfit(solution.misfit, solution.fits_if_moved, act),
    ask && message("info", _("Ask the defuser:"), " ", h("strong", {}, ask)),
  ];
  if (!solution) return parts;
  const { legs, directions, route, walls } = solution;
  const rows = legs.map((leg, index) => legRow(leg, directions[index]));
  return [
    ...parts,
    route && legs.length === 0 && message("success", _("All keys are taken.")),
    legs.length > 0 && h("ol", { class: "maze-route" }, rows),
    h("p", { class: "muted small" }, _("Walls: {lines}", { lines: walls.map(lineText).join(" ") })),
  ];
}

/** @param {string[]} line */
export function lineText(line) {
  // The word joiner keeps a line's two cells together.
  return line.join("-\u2060");
}

/**
 * @param {import("../board/overlays.js").Leg} leg
 * @param {string[]} directions
 */
function legRow({ start, goal, cells }, directions) {
  const index = MARKS.findIndex((mark) => mark.kind === goal);
  const caption = _("{key}, from {cell}", { key: MARKS[index].label, cell: start });
  return h(
    "li",
    { class: goal },
    h("span", { class: "muted small" }, markIcon(index), caption),
    h(
      "ol",
      { class: "maze-taps" },
      (cells.length ? cells : [start]).map((name, tap) =>
        h("li", {}, h("b", {}, name), " ", h("span", {}, directions[tap])),
      ),
    ),
  );
}

/** @type {(label: string, act: Act, ...actions: Action[]) => HTMLElement} */
function button(label, act, ...actions) {
  // The actions stand in the element too, so that `refill` never keeps a button with old ones.
  const onclick = () => act(...actions);
  return h("button", { type: "button", value: JSON.stringify(actions), onclick }, label);
}

/**
 * @param {NonNullable<Solution["misfit"]>} misfit
 * @param {boolean} fitsIfMoved
 * @param {Act} act
 */
function misfit({ text, serials, views }, fitsIfMoved, act) {
  /** @type {(label: string, name: string, text: string) => HTMLElement} */
  const entering = (label, name, text) =>
    button(label, act, { do: "enter", name, text }, { do: "keep", names: [name] });
  /** @param {boolean} mirrored */
  const turning = (mirrored) =>
    views
      .filter((view) => view[1] === mirrored)
      .map(([degrees]) =>
        button(viewText(degrees, mirrored), act, { do: "turn", degrees, mirrored }),
      );
  const repairs = [
    ...(fitsIfMoved ? [entering(_("The player has moved already"), "collected", "0")] : []),
    ...turning(false),
    ...serials.map((serial) => entering(serial, "serial", serial)),
    ...turning(true),
  ];
  const others = repairs.slice(REPAIRS_SHOWN);
  const advice = repairs.length
    ? _("Check with the defuser. Each of these would fit:")
    : _("Check the keys, the serial number, and cells that barely touch.");
  return message(
    "error",
    h("p", {}, text),
    h("p", {}, advice),
    repairs.length > 0 && h("div", { class: "row" }, repairs.slice(0, REPAIRS_SHOWN)),
    others.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, _("{count} more", { count: others.length })),
        h("div", { class: "row" }, others),
      ),
  );
}

/**
 * @param {number} degrees
 * @param {boolean} mirrored
 */
export function viewText(degrees, mirrored) {
  if (mirrored) return degrees ? _("Mirrored, turned {degrees}°", { degrees }) : _("Mirrored");
  return degrees ? _("Turned {degrees}°", { degrees }) : _("Not turned");
}
