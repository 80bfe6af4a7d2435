/** Where the games are, and all of them as one file. */

import { api, download } from "../../shared/api.js";
import { fileButton } from "../../shared/controls.js";
import { h, icon } from "../../shared/dom.js";
import { singleFileUrl, whereGamesAre } from "../../shared/edition.js";
import { Notice } from "../../shared/feedback.js";
import { _ } from "../../shared/messages.js";

/** @typedef {{added: number, present: number, errors: string[]}} Restored */

/** @param {AbortSignal} leaving */
export function backup(leaving) {
  const notice = new Notice(leaving);
  const save = () => {
    const name = `knobel-games-${new Date().toISOString().slice(0, 10)}.zip`;
    notice.attempt((signal) => download(name, "sudoku/backup", undefined, { signal }));
  };
  /** @param {File} file */
  const restore = (file) =>
    notice.attempt(
      async (signal) => showRestored(await api("sudoku/backup", file, { signal })),
      _("Reading"),
    );
  return h(
    "section",
    { class: "stack backup" },
    h("h2", {}, _("Backup")),
    h("p", { class: "muted" }, whereGamesAre()),
    h(
      "div",
      { class: "row" },
      h("button", { onclick: save }, icon("download"), _("Download a backup")),
      fileButton(_("Restore a backup"), restore),
      singleFileUrl &&
        h("a", { href: singleFileUrl, download: "knobel.html" }, _("Download Knobel as one file")),
    ),
  );
}

/**
 * Also draws the view anew, with the games that were added.
 * @param {Restored} restored
 */
export function showRestored({ added, present, errors }) {
  dispatchEvent(new HashChangeEvent("hashchange"));
  const text = _("Games added: {added}. Here already: {present}.", { added, present });
  const faults = errors.slice(0, 5).map((error) => h("p", {}, error));
  new Notice().show(errors.length ? "warning" : "success", text, faults);
}
