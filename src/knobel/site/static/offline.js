/** Has the service worker keep the site, and says when it has fetched a new version. */

import { h } from "../../web/static/shared/dom.js";
import { Notice } from "../../web/static/shared/feedback.js";
import { _ } from "../../web/static/shared/messages.js";

/** Call it at once: the browser looks for a new version by itself whenever the page loads. */
export function announceUpdates() {
  try {
    if (navigator.serviceWorker.controller) {
      navigator.serviceWorker.addEventListener("controllerchange", offerReload);
    }
  } catch {
    // Without HTTPS or permission there is no service worker.
  }
}

export async function keepForOffline() {
  try {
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
