/** Modal dialogs. */

import { h, iconButton } from "./dom.js";
import { keepMessagesOnTop } from "./feedback.js";
import { _ } from "./messages.js";

/**
 * Once it is closed, the document hears "dialogclosed".
 * @param {string} title
 * @param {(closed: AbortSignal, close: () => void) => import("./dom.js").Child[]} content
 */
export function showDialog(title, content) {
  const open = new AbortController();
  /** @type {() => void} */
  const close = () => dialog.close();
  const onclose = () => {
    open.abort();
    keepMessagesOnTop();
    dialog.remove();
    document.dispatchEvent(new Event("dialogclosed"));
  };
  const heading = h(
    "div",
    { class: "inline heading" },
    h("h2", {}, title),
    iconButton("close", _("Close"), close),
  );
  const dialog = h(
    "dialog",
    { class: "card", "aria-label": title, closedby: "any", onclose },
    h("div", { class: "stack" }, heading, content(open.signal, close)),
  );
  addEventListener("hashchange", close, { signal: open.signal });
  document.body.append(dialog);
  dialog.showModal();
  keepMessagesOnTop();
}
