/** The desk's answer in words: what to tap, the warnings, and the walls. */

import { h } from "../../shared/dom.js";
import { message } from "../../shared/feedback.js";
import { _ } from "../../shared/messages.js";
import { MARKS, markIcon } from "../board/overlays.js";

/** @import {Answer, Solution} from "./desk.js" */
/** @import {Desk} from "./entries.js" */

/**
 * @param {Answer | null} answer
 * @param {(change: Partial<Desk>) => unknown} onRepair
 */
export function routeParts(answer, onRepair) {
  const solution = answer?.solution;
  if (!solution) {
    const hasLayout = answer?.field && answer.draft?.complete !== false;
    const waiting = hasLayout
      ? _("The walls appear with the serial number.")
      : _("The walls appear once the layout and the serial number are known.");
    return [h("p", { class: "muted" }, waiting)];
  }
  const { warnings, legs, route, walls } = solution;
  const waiting = legs.length
    ? _("Have the defuser tap any cell. The player's cell then lights up.")
    : _("The route appears with the three keys.");
  return [
    ...warnings.map((warning) => message("warning", warning)),
    solution.misfit && misfit(solution.misfit, solution.fits_if_moved, onRepair),
    !route && h("p", { class: "muted" }, waiting),
    route && legs.length === 0 && message("success", _("All keys are taken.")),
    legs.length > 0 && h("ol", { class: "maze-route" }, legs.map(legRow)),
    h("p", { class: "muted small" }, _("Walls: {lines}", { lines: walls.map(lineText).join(" ") })),
  ];
}

/** @param {string[]} line */
export function lineText(line) {
  // The word joiner keeps a line's two cells together.
  return line.join("-\u2060");
}

/** @param {import("../board/overlays.js").Leg} leg */
function legRow({ start, goal, cells }) {
  const index = MARKS.findIndex((mark) => mark.kind === goal);
  const caption = _("{key}, from {cell}", { key: MARKS[index].label, cell: start });
  return h(
    "li",
    { class: goal },
    h("span", { class: "muted small" }, markIcon(index), caption),
    h(
      "span",
      { class: "maze-taps" },
      (cells.length ? cells : [start]).flatMap((name) => [h("b", {}, name), " "]),
    ),
  );
}

/**
 * @param {NonNullable<Solution["misfit"]>} misfit
 * @param {boolean} fitsIfMoved
 * @param {(change: Partial<Desk>) => unknown} onRepair
 */
function misfit({ text, serials, views }, fitsIfMoved, onRepair) {
  /** @type {(label: string, change: Partial<Desk>) => HTMLElement} */
  const repair = (label, change) =>
    h("button", { type: "button", onclick: () => onRepair(change) }, label);
  const repairs = [
    ...(fitsIfMoved ? [repair(_("The player has moved already"), { collected: 0 })] : []),
    ...views.map(([turn, mirrored]) => repair(viewText(turn, mirrored), { turn, mirrored })),
    ...serials.map((serial) => repair(serial, { serial })),
  ];
  const advice = repairs.length
    ? _("Check with the defuser. Each of these would fit:")
    : _("Check the keys, the serial number, and cells that barely touch.");
  return message(
    "error",
    h("p", {}, text),
    h("p", {}, advice),
    repairs.length > 0 && h("div", { class: "row" }, repairs),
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
