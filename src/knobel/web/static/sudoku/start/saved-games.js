/** The list of saved games, which the shell shares. */

import { api } from "../../shared/api.js";
import { h, iconButton } from "../../shared/dom.js";
import { message, Notice } from "../../shared/feedback.js";
import { _, language } from "../../shared/messages.js";
import { summary } from "../game/status.js";
import { gameAddress, levelOf, thumbnail, titleOf } from "../puzzles.js";

/** @import {SavedGame} from "../types.js" */

/** @param {AbortSignal} leaving */
export function savedGames(leaving) {
  const notice = new Notice(leaving);
  const list = h("ul", { class: "tiles" });
  const none = h(
    "p",
    { class: "muted", hidden: true },
    _("Every game that you start is saved here, move by move."),
  );
  const more = h("button", { hidden: true, onclick: () => load() }, _("Older games"));

  const load = () =>
    notice.attempt(async (signal) => {
      /** @type {{games: SavedGame[], more: boolean}} */
      const page = await api(`sudoku/games?start=${list.children.length}`, undefined, { signal });
      list.append(...page.games.map((game) => tile(game, notice)));
      more.hidden = !page.more;
      none.hidden = list.children.length > 0;
    }, _("Reading"));

  load();
  return h(
    "section",
    { class: "stack" },
    h("h2", {}, _("Saved games")),
    notice.element,
    none,
    list,
    h("div", {}, more),
  );
}

/**
 * @param {SavedGame} game
 * @param {Notice} notice
 */
function tile(game, notice) {
  const title = game.error ? game.name : titleOf(game.puzzle);
  const remove = async () => {
    await api(`sudoku/games/${encodeURIComponent(game.name)}`, undefined, { method: "DELETE" });
    item.remove();
  };
  const item = h(
    "li",
    { class: "card" },
    game.error ? message("error", `${title}: ${game.error}`) : link(game),
    iconButton("trash", _("Delete {title}", { title }), () => {
      if (confirm(_("Delete {title} with all its moves?", { title }))) notice.attempt(remove);
    }),
  );
  return item;
}

/** @param {SavedGame} game */
function link(game) {
  const when = new Date(game.saved * 1000).toLocaleString(language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const standing = [levelOf(game.puzzle), game.solved ? _("solved") : summary(game)].filter(
    Boolean,
  );
  return h(
    "a",
    { class: "tile", href: gameAddress(game.name) },
    thumbnail(game.puzzle, game.board),
    h(
      "span",
      {},
      h("strong", {}, titleOf(game.puzzle)),
      h("small", {}, standing.join(" · ")),
      h("small", {}, when),
    ),
  );
}
