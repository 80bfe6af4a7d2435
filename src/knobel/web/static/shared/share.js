/** The dialog that shows a share link and its QR code. */

import { showDialog } from "./dialog.js";
import { fill, h, icon, svg } from "./dom.js";
import { publicAddress } from "./edition.js";
import { message, Notice } from "./feedback.js";
import { _ } from "./messages.js";
import { keep, kept } from "./settings.js";

/** @typedef {{size: number, runs: [number, number, number][]}} QrCode */

const LOCAL_ADDRESS = /^(file:|https?:\/\/(127\.0\.0\.1|localhost)[:/])/;

/**
 * @param {(base: string, signal: AbortSignal) => Promise<{link: string, code: QrCode | null}>} ask
 * @param {(update: () => void) => import("./dom.js").Child} [choices] Controls for what is shared.
 */
export function showShare(ask, choices) {
  showDialog(_("Share"), (closed) => {
    const notice = new Notice(closed);
    const ownAddress = publicAddress ?? location.href.split(/[?#]/)[0];
    const base = h("input", {
      type: "text",
      inputmode: "url",
      value: kept("share.address", "") || ownAddress,
    });
    const link = h("input", { type: "text", readonly: true, onfocus: () => link.select() });
    const picture = h("div", { class: "stack" });

    const update = async () => {
      link.value = "";
      fill(picture);
      const address = base.value.trim() || ownAddress;
      const answer = await notice.attempt((signal) => ask(address, signal));
      if (!answer) return;
      keep("share.address", address === ownAddress ? "" : address);
      link.value = answer.link;
      fill(
        picture,
        answer.code ? drawn(answer.code) : h("p", {}, _("The link is too long for a QR code.")),
        LOCAL_ADDRESS.test(address) && message("info", localNote()),
      );
    };
    const copy = async () => {
      link.select();
      // Without HTTPS or permission, the link is left selected for the user to copy.
      await navigator.clipboard?.writeText(link.value).then(
        () => notice.show("success", _("The link is copied.")),
        () => {},
      );
    };
    base.onchange = update;
    update();
    return [
      h("p", { class: "muted" }, _("The link itself holds the puzzle. Nothing is uploaded.")),
      choices?.(update),
      h(
        "div",
        { class: "share-link" },
        h("label", {}, _("Link"), link),
        h("button", { type: "button", class: "primary", onclick: copy }, icon("copy"), _("Copy")),
      ),
      picture,
      h("label", { class: "share-address" }, _("The address of Knobel that the link opens"), base),
    ];
  });
}

/** The share link that the page was opened with, if any, as Python reads it. */
export function linkInAddress() {
  // Text that begins with "#" would be a comment.
  return location.hash.split("/")[2] === "link" ? `knobel:${location.hash}` : null;
}

function localNote() {
  return _(
    "This address works only on this computer. Others can paste the link into their own Knobel. " +
      "For a phone, enter the address of a Knobel site below.",
  );
}

/** @param {QrCode} code */
function drawn({ size, runs }) {
  const d = runs.map(([x, y, length]) => `M${x} ${y}h${length}v1h-${length}z`).join("");
  const viewBox = `0 0 ${size} ${size}`;
  const attributes = { class: "qr-code", viewBox, role: "img", "aria-label": _("QR code") };
  return svg("svg", attributes, svg("path", { d }));
}
