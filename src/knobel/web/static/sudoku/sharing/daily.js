/** The button for today's Hexadoku. */

import { api } from "../../shared/api.js";
import { h } from "../../shared/dom.js";
import { Notice } from "../../shared/feedback.js";
import { _, language } from "../../shared/messages.js";
import { kept } from "../../shared/settings.js";
import { gameAddress } from "../puzzles.js";

/** @param {AbortSignal} leaving */
export function daily(leaving) {
  const notice = new Notice(leaving);
  /** @param {AbortSignal} signal */
  const open = async (signal) => {
    const now = new Date();
    const localTime = new Date(now.getTime() - now.getTimezoneOffset() * 60_000);
    const request = {
      date: localTime.toISOString().slice(0, 10),
      auto: kept("sudoku.auto", "off"),
    };
    location.hash = gameAddress((await api("sudoku/daily", request, { signal })).name);
  };
  const onclick = () => notice.attempt(open, _("Making a puzzle"));
  const date = new Date().toLocaleDateString(language, { day: "numeric", month: "long" });
  return h(
    "p",
    { class: "row daily" },
    h("button", { onclick }, _("Today's Hexadoku")),
    h("span", { class: "muted" }, _("The same for everyone on {date}.", { date })),
  );
}
