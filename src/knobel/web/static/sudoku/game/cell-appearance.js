/** How each cell of a game appears. */

import { _ } from "../../shared/messages.js";
import { greyCells } from "../puzzles.js";

/** @import {Look} from "../board/board.js" */

/**
 * @typedef {object} Lens
 * @property {"notes" | "candidates" | "counts"} shows What free cells show.
 * @property {number} plane The value whose places are highlighted, or 0.
 */

export const COLOURS = [_("yellow"), _("orange"), _("pink"), _("violet"), _("blue"), _("green")];

const ORIGINS = { given: _("given"), entry: _("entered"), auto: _("auto-filled") };
/** The heat map has a shade for each number of candidates up to this. */
const COOLEST = 6;

/** @type {{setting: string, cells: {key: string, look: Look}[]}} Most outlast a move. */
let last = { setting: "", cells: [] };

/**
 * @param {import("../types.js").Game} game
 * @param {Lens} lens
 * @returns {Look[]}
 */
export function looksOf(game, { shows, plane }) {
  const { symbols } = game.puzzle;
  const grey = new Set(greyCells(game.puzzle));
  /** @param {boolean} wholeUnits */
  const deadCells = (wholeUnits) =>
    new Set(
      game.dead_ends
        .filter((end) => (end.kind === "no-place") === wholeUnits)
        .flatMap((end) => end.cells),
    );
  const [atFault, inDeadUnit] = [deadCells(false), deadCells(true)];
  /** @param {number[]} values */
  const spelled = (values) => values.map((value) => symbols[value - 1]).join(" ");

  /** @type {(content: import("../types.js").Cell, cell: number) => Look} */
  const lookOf = ({ value, origin, candidates, notes, struck, colour }, cell) => {
    const isInPlane = candidates.includes(plane);
    const isCounted = shows === "counts" && !value;
    /** @param {number} it */
    const kindOf = (it) => {
      if (struck.includes(it)) return "struck";
      return [notes.includes(it) && "note", it === plane && "plane"].filter(Boolean).join(" ");
    };
    const small = {
      notes: [...new Set(isInPlane ? [...notes, plane] : notes), ...struck],
      candidates: [...candidates, ...struck],
      counts: [],
    }[shows];
    return {
      text: isCounted ? String(candidates.length) : (symbols[value - 1] ?? ""),
      small: small.map((it) => [it, kindOf(it)]),
      classes: [
        origin,
        grey.has(cell) && "grey",
        colour && `colour-${colour}`,
        isCounted && `count heat-${Math.min(candidates.length, COOLEST)}`,
        isInPlane && "in-plane",
        value && value === plane && "holds-plane",
        atFault.has(cell) && "at-fault",
        !value && inDeadUnit.has(cell) && "in-dead-unit",
      ],
      spoken: [
        origin ? `${spelled([value])}, ${ORIGINS[origin]}` : _("empty"),
        !value &&
          shows !== "notes" &&
          _("candidates {symbols}", { symbols: spelled(candidates) || "-" }),
        notes.length && _("notes {symbols}", { symbols: spelled(notes) }),
        struck.length && _("struck out {symbols}", { symbols: spelled(struck) }),
        isInPlane && _("{symbol} may go here", { symbol: spelled([plane]) }),
        grey.has(cell) && _("grey cell"),
        COLOURS[colour - 1],
        atFault.has(cell) && _("dead end"),
      ],
    };
  };

  const setting = [symbols, shows, plane].join("|");
  if (setting !== last.setting) last = { setting, cells: [] };
  return game.cells.map((content, cell) => {
    const key = JSON.stringify([content, grey.has(cell), atFault.has(cell), inDeadUnit.has(cell)]);
    if (last.cells[cell]?.key !== key) last.cells[cell] = { key, look: lookOf(content, cell) };
    return last.cells[cell].look;
  });
}
