/** The card that takes a paste, a file or a picture. */

import { api, Refusal } from "../../shared/api.js";
import { acceptFiles, fileButton } from "../../shared/controls.js";
import { fill, h } from "../../shared/dom.js";
import { message, Notice } from "../../shared/feedback.js";
import { _ } from "../../shared/messages.js";
import { editDraft, gameAddress, startGame, thumbnail, titleOf } from "../puzzles.js";
import { kindPicker } from "../size-picker.js";

/** @import {Draft} from "../types.js" */
/** @typedef {{game?: string, entries: (Draft & {error?: string})[], more: boolean}} Reading */

/** @type {Reading | null} A collection stays on offer while one of its puzzles is played. */
let collection = null;

/** @param {AbortSignal} leaving */
export function intake(leaving) {
  const notice = new Notice(leaving);
  const kind = kindPicker({ detects: true });
  const found = h("section", { class: "stack" });
  const text = h("textarea", {
    rows: 4,
    wrap: "off",
    spellcheck: "false",
    "aria-label": _("A puzzle as text"),
    placeholder: _("Paste a puzzle here, in any layout"),
  });

  /** @param {Blob} file */
  const read = (file) =>
    notice.attempt(async (signal) => {
      /** @type {Reading} */
      const reading = await api(`sudoku/read?${new URLSearchParams(kind.chosen())}`, file, {
        signal,
      });
      if (reading.game) location.hash = gameAddress(reading.game);
      else if (reading.entries.length === 1 && !reading.more)
        await open(reading.entries[0], signal);
      else offer(reading).scrollIntoView({ block: "nearest" });
    }, _("Reading"));
  const readText = () => read(new Blob([text.value]));

  /** @param {Reading} reading */
  const offer = (reading) => {
    collection = reading;
    const choices = reading.entries.map((entry, index) => {
      if (entry.error) return h("li", {}, message("error", entry.error));
      const onclick = () => notice.attempt((signal) => open(entry, signal), _("Checking"));
      const words = h(
        "span",
        {},
        h("strong", {}, `${index + 1}. ${titleOf(entry.puzzle)}`),
        h("small", {}, entry.origin),
      );
      return h(
        "li",
        { class: "card" },
        h("button", { class: "tile", onclick }, thumbnail(entry.puzzle), words),
      );
    });
    fill(
      found,
      h("h2", {}, _("Choose a puzzle")),
      h("ul", { class: "tiles" }, choices),
      reading.more &&
        message(
          "info",
          _("These are the first {count}. To play a later one, paste it.", {
            count: choices.length,
          }),
        ),
    );
    found.hidden = false;
    return found;
  };

  found.hidden = true;
  if (collection) offer(collection);
  text.addEventListener(
    "input",
    (event) => /** @type {InputEvent} */ (event).inputType === "insertFromPaste" && readText(),
  );
  acceptFiles(read, leaving);
  const card = h(
    "section",
    { class: "card stack" },
    h("h2", {}, _("Bring your own")),
    h(
      "p",
      { class: "muted" },
      _("Paste or drop text, a spreadsheet, a photo, a PDF or a saved game."),
    ),
    text,
    h(
      "details",
      {},
      h("summary", { class: "muted small" }, _("Name the symbols and boxes yourself")),
      kind.element,
    ),
    h(
      "div",
      { class: "row actions" },
      h("button", { class: "primary", onclick: readText }, _("Read")),
      fileButton(_("Choose a file"), read),
    ),
    notice.element,
  );
  return { card, found, read };
}

/**
 * A puzzle that is beyond doubt starts at once. Any other is shown for checking first.
 * @param {Draft & {error?: string}} draft
 * @param {AbortSignal} signal
 */
async function open(draft, signal) {
  if (draft.error) throw new Refusal(draft.error);
  const { puzzle, picture, assumptions } = draft;
  const isPlain = !picture && !assumptions?.length;
  if (isPlain && (await api("sudoku/puzzles/status", { puzzle }, { signal })).status === "unique") {
    await startGame(puzzle, signal);
  } else {
    editDraft("read", draft);
  }
}
