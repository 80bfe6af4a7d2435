/** Has the service worker keep the site, and says when it has fetched a new version. */

import { h } from "../../web/static/shared/dom.js";
import { Notice } from "../../web/static/shared/feedback.js";
import { _ } from "../../web/static/shared/messages.js";

export async function keepForOffline() {
  try {
    if (navigator.serviceWorker.controller) {
      navigator.serviceWorker.addEventListener("controllerchange", offerReload);
    }
    const registration = await navigator.serviceWorker.register("service-worker.js");
    await registration.update();
  } catch {
    // There is no network, no HTTPS or no permission. The site works on as it is.
  }
}

function offerReload() {
  const reload = h("button", { type: "button", onclick: () => location.reload() }, _("Reload"));
  new Notice().show("info", _("A new version of Knobel is ready. Your games are kept."), reload);
}
