/** Making a game's share link, and opening one. */

import { api } from "../../shared/api.js";
import { toggle } from "../../shared/controls.js";
import { h } from "../../shared/dom.js";
import { _ } from "../../shared/messages.js";
import { kept } from "../../shared/settings.js";
import { linkInAddress, showShare } from "../../shared/share.js";
import { gameAddress } from "../puzzles.js";

/** @param {string} game Its name. */
export function shareGame(game) {
  let with_entries = false;
  showShare(
    (base, signal) => api("sudoku/links", { game, with_entries, base }, { signal }),
    (update) =>
      toggle(_("With what I have filled in"), false, (isOn) => {
        with_entries = isOn;
        update();
      }),
  );
}

/**
 * Opens the link in the address bar. Back then leads past it.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export async function openLink(root, signal) {
  root.append(
    h("h1", {}, _("A shared puzzle")),
    h("p", {}, h("a", { href: "#/sudoku" }, _("To the start page"))),
  );
  const request = {
    link: linkInAddress(),
    auto: kept("sudoku.auto", "off"),
  };
  const { name } = await api("sudoku/links/open", request, { signal });
  location.replace(gameAddress(name));
}
