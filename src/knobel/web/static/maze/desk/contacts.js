/** The contacts of a dragged layout: a list to read back, and lines that flip when clicked. */

import { fill, h, refill, svg } from "../../shared/dom.js";
import { message } from "../../shared/feedback.js";
import { _ } from "../../shared/messages.js";
import { pathThrough, SIDES } from "../board/overlays.js";

/**
 * @typedef {import("../board/overlays.js").Stretch & {contact: number[], short: boolean}} Contact
 * @typedef {{contacts: Contact[], warning: string | null}} Dragged
 */

export class Contacts {
  /** For the board's overlay. The list offers the same to the keyboard. */
  lines = svg("g", { "aria-hidden": true });
  #warning = h("div", { class: "notice", "aria-live": "polite" });
  #list = h("ul", {
    class: "maze-contacts",
    tabindex: -1,
    "aria-label": _("Contacts to read back"),
  });
  #dragHelp = h(
    "p",
    { class: "muted small", id: "sites-help" },
    _(
      "By keyboard: Tab to a site, type a letter for another, and move it with the arrow keys. Shift takes small steps.",
    ),
  );
  #unflip;
  #onFlip;

  /**
   * @param {(contact: number[]) => unknown} onFlip
   * @param {() => unknown} onUnflip
   */
  constructor(onFlip, onUnflip) {
    this.#onFlip = onFlip;
    const label = _("Undo the flips and drag again");
    this.#unflip = h("button", { type: "button", onclick: onUnflip }, label);
    const help = _(
      "Drag the letters to where the cells are. Then read the contacts back to the defuser, and click a wrong one, here or in the picture, to flip it.",
    );
    this.element = h(
      "div",
      { class: "stack" },
      h("p", {}, help),
      this.#warning,
      this.#list,
      this.#unflip,
      this.#dragHelp,
    );
  }

  /**
   * @param {Dragged | null} dragged
   * @param {boolean} isFlipped
   */
  show(dragged, isFlipped) {
    const contacts = dragged?.contacts ?? [];
    const hadFocus = this.#list.contains(document.activeElement);
    this.#unflip.hidden = !isFlipped;
    this.#dragHelp.hidden = isFlipped;
    refill(this.#warning, dragged?.warning && message("warning", dragged.warning));
    const names = new Set(contacts.map(({ cells }) => cells[0]));
    refill(
      this.#list,
      [...names].map((name) =>
        h(
          "li",
          {},
          h("b", {}, `${name}:`),
          contacts.filter(({ cells }) => cells[0] === name).map((it) => this.#button(it)),
        ),
      ),
    );
    if (hadFocus && !this.#list.contains(document.activeElement)) this.#list.focus();
    fill(
      this.lines,
      contacts.map(({ contact, ends, short }) =>
        svg("path", {
          class: `maze-flip ${short ? "short" : ""}`,
          d: pathThrough(ends),
          onclick: () => this.#onFlip(contact),
        }),
      ),
    );
  }

  /** @param {Contact} contact */
  #button({ contact, cells: [cell, other] }) {
    const region = SIDES[other] ?? other;
    const label = _("Flip {contact}", { contact: `${cell}-${region}` });
    const onclick = () => this.#onFlip(contact);
    return h("button", { type: "button", "aria-label": label, onclick }, region);
  }
}
