/** The game's two dialogs: export and print, and the list of keys. */

import { download, send } from "../../shared/api.js";
import { field, segmented, toggle } from "../../shared/controls.js";
import { h, icon, iconButton } from "../../shared/dom.js";
import { Notice } from "../../shared/feedback.js";
import { _ } from "../../shared/messages.js";
import { titleOf } from "../puzzles.js";

/** Each format's name for people, and its files' ending. */
const FORMATS = {
  grid: [_("Text grid"), "txt"],
  line: [_("One line"), "txt"],
  csv: [_("Spreadsheet (CSV)"), "csv"],
  json: ["JSON", "json"],
  svg: [_("Picture (SVG)"), "svg"],
  solo: [_("Solo game ID"), "txt"],
};

/**
 * @param {HTMLElement} root
 * @param {import("./session.js").Session} session
 */
export function showExport(root, { game, path }) {
  const [textNotice, printNotice, saveNotice] = [new Notice(), new Notice(), new Notice()];
  const name = titleOf(game.puzzle);
  const position = game.cells.map(({ value }) => game.puzzle.symbols[value - 1] ?? null);
  const job = { puzzle: game.puzzle, paper: "a4", solutions: false, candidates: false };
  const what = segmented(
    _("What to export"),
    [
      ["puzzle", _("The puzzle")],
      ["position", _("The board as it stands")],
    ],
    "puzzle",
    (choice) => {
      job.puzzle = choice === "puzzle" ? game.puzzle : { ...game.puzzle, puzzle: position };
    },
  );
  const format = h(
    "select",
    {},
    Object.entries(FORMATS).map(([value, [text]]) => h("option", { value }, text)),
  );
  const paper = h(
    "select",
    {},
    h("option", { value: "a4" }, "A4"),
    h("option", { value: "letter" }, "Letter"),
  );

  const request = () => ({ puzzle: job.puzzle, format: format.value });
  const copy = async () => {
    const text = await (await send("sudoku/puzzles/export", request())).text();
    await navigator.clipboard.writeText(text).then(
      () => textNotice.show("success", _("Copied.")),
      () => textNotice.show("error", _("The browser does not allow copying. Download it instead.")),
    );
  };
  const save = () => {
    const [, ending] = FORMATS[/** @type {keyof typeof FORMATS} */ (format.value)];
    return download(`${name}.${ending}`, "sudoku/puzzles/export", request());
  };
  /** @param {AbortSignal} signal */
  const print = (signal) =>
    download(`${name}.pdf`, "sudoku/puzzles/print", { ...job, paper: paper.value }, { signal });
  const saveGame = () => download(`${name}.knobel.json`, `${path}/file`);

  showDialog(root, _("Export and print"), [
    what.element,
    h(
      "div",
      { class: "row end" },
      field(_("Format"), format),
      h("button", { onclick: () => textNotice.attempt(copy) }, icon("copy"), _("Copy")),
      h("button", { onclick: () => textNotice.attempt(save) }, icon("download"), _("Download")),
    ),
    textNotice.element,
    h(
      "div",
      { class: "row end" },
      field(_("Paper"), paper),
      h(
        "button",
        { onclick: () => printNotice.attempt(print, _("Making the PDF")) },
        icon("print"),
        _("PDF to print"),
      ),
    ),
    h(
      "div",
      { class: "row" },
      toggle(_("With candidates"), false, (candidates) => Object.assign(job, { candidates })),
      toggle(_("With the solution"), false, (solutions) => Object.assign(job, { solutions })),
    ),
    printNotice.element,
    h("hr"),
    h(
      "p",
      { class: "muted" },
      _("Every move is saved already. This file takes the game to another computer."),
    ),
    h(
      "div",
      {},
      h(
        "button",
        { onclick: () => saveNotice.attempt(saveGame) },
        icon("download"),
        _("The game with all its moves"),
      ),
    ),
    saveNotice.element,
  ]);
}

/** @param {HTMLElement} root */
export function showKeys(root) {
  const [control, shift, symbol] = [_("Ctrl"), _("Shift"), _("Symbol")];
  /** @type {[string[], string][]} */
  const keys = [
    [["← ↑ → ↓"], _("Move; with Shift, select several cells")],
    [[symbol], _("Use the tool in the selected cells")],
    [[`${shift} + ${symbol}`], _("Make a note, or rub it out")],
    [[`Alt + ${symbol}`], _("Strike out a candidate, or bring it back")],
    [[_("Space")], _("The next tool")],
    [[_("Del")], _("Erase")],
    [[`${control} + Z`, `${control} + Y`], _("Undo and redo")],
    [[",", "."], _("Highlight the previous or the next symbol")],
    [["?"], _("A hint; again for more")],
    [["↵"], _("Apply the hint")],
    [["Esc"], _("Hide the hint and the highlight")],
    [[_("Double click")], _("Enter that candidate, or highlight that symbol")],
    [[_("Right click")], _("Strike out a candidate, or bring it back")],
  ];
  const rows = keys.map(([names, effect]) =>
    h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        names.flatMap((name) => [h("kbd", {}, name), " "]),
      ),
      h("td", {}, effect),
    ),
  );
  showDialog(root, _("Keyboard and mouse"), [
    h("table", { class: "small" }, h("tbody", {}, rows)),
    h(
      "p",
      { class: "muted" },
      _(
        "Givens are bold, and what auto-fill placed is in italics. The numbers to the right of the board and below it count the free cells.",
      ),
    ),
  ]);
}

/**
 * @param {HTMLElement} root
 * @param {string} title
 * @param {HTMLElement[]} content
 */
function showDialog(root, title, content) {
  const close = iconButton("close", _("Close"), () => dialog.close());
  const dialog = h(
    "dialog",
    { class: "card", "aria-label": title, closedby: "any", onclose: () => dialog.remove() },
    h(
      "div",
      { class: "stack" },
      h("div", { class: "row spread" }, h("h2", {}, title), close),
      content,
    ),
  );
  root.append(dialog);
  dialog.showModal();
}
