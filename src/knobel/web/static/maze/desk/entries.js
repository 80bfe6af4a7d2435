/** What has been entered on the desk, and how it changes. */

import { PLAYER } from "../board/overlays.js";
import { recalled, remember } from "../tab-storage.js";
import { spreadSites } from "./sites.js";

/** @import {Point} from "../board/overlays.js" */
/** @import {Reading} from "./files.js" */

/**
 * @typedef {object} Desk All that the user has entered.
 * @property {"dictation" | "sites" | "file"} kind
 * @property {string} text
 * @property {Point[]} sites
 * @property {Reading | null} reading
 * @property {number} chosen The module of the reading.
 * @property {string} serial
 * @property {string[]} marks
 * @property {number | null} collected
 * @property {number} turn
 * @property {boolean} mirrored
 * @property {Record<string, Partial<Desk>>} aside What was marked on the other kinds' layouts.
 */

const UPRIGHT = { turn: 0, mirrored: false };
const UNMARKED = { marks: ["", "", "", ""], collected: null, ...UPRIGHT };

/** @returns {Desk} */
export function blankDesk() {
  const sites = spreadSites();
  return {
    kind: "dictation",
    text: "",
    sites,
    reading: null,
    chosen: 0,
    serial: "",
    aside: {},
    ...UNMARKED,
  };
}

/**
 * Each way of entering a layout names the cells differently, so each has marks of its own.
 * @param {Desk} desk
 * @param {Desk["kind"]} kind
 * @returns {Desk}
 */
export function withKind(desk, kind) {
  const { marks, collected, turn, mirrored } = desk;
  const aside = { ...desk.aside, [desk.kind]: { marks, collected, turn, mirrored } };
  return { ...desk, ...(aside[kind] ?? UNMARKED), kind, aside };
}

/**
 * @param {Desk} desk
 * @param {Reading} reading
 * @param {number} chosen
 * @returns {Desk}
 */
export function withModule(desk, reading, chosen) {
  const { screenshot, contacts, serial, marks, collected } = reading.modules[chosen];
  const previous = desk.kind === "file" ? desk.reading?.modules[desk.chosen] : null;
  // The overview shows the keys and the walk the player, so two screenshots add up.
  const addsUp = screenshot && JSON.stringify(previous?.contacts) === JSON.stringify(contacts);
  return {
    ...withKind(desk, "file"),
    ...(addsUp && screenshot?.up_assumed ? {} : UPRIGHT),
    reading,
    chosen,
    serial: serial ?? desk.serial,
    // The player may have moved since.
    marks: marks.map(
      (name, index) => name ?? (addsUp && index !== PLAYER ? desk.marks[index] : ""),
    ),
    collected,
  };
}

/** @param {import("./files.js").Module} module */
export function openOnDesk(module) {
  const reading = { modules: [module], errors: [], left_out: 0 };
  remember("desk", withModule(recalled("desk", blankDesk()), reading, 0));
  location.hash = "#/maze/desk";
}

/**
 * Turning moves the sites themselves, so that they can still be dragged as they are seen.
 * @param {Desk} desk
 * @param {Partial<Desk>} change
 * @returns {Desk}
 */
export function withChange(desk, change) {
  const changed = { ...desk, ...change };
  const { kind, turn, mirrored } = changed;
  if (kind !== "sites") return changed;
  const sites = changed.sites.map(([x, y]) => {
    /** @type {Point} */
    let point = [mirrored ? 1 - x : x, y];
    for (let done = 0; done < turn; done += 90) point = [point[1], 1 - point[0]];
    return point;
  });
  return { ...changed, sites, ...UPRIGHT };
}
