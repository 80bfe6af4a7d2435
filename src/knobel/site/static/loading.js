/** The strip that shows how far Python and its libraries have loaded. */

import { h } from "../../web/static/shared/dom.js";
import { _, language } from "../../web/static/shared/messages.js";
import { downloads } from "./archives.js";
import { python } from "./workers.js";

const megabytes = new Intl.NumberFormat(language, {
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
});

export function showLoading() {
  const label = h("span");
  const bar = h("progress", { "aria-label": _("Loading Knobel") });
  const strip = h("aside", { id: "loading", "aria-label": _("Loading Knobel") }, label, bar);
  const update = () => {
    const { received, expected } = downloads;
    strip.hidden = !expected && !python.isStarting;
    if (expected) bar.value = received / expected;
    else bar.removeAttribute("value");
    label.textContent = expected
      ? _("Loading Knobel: {received} of {expected} MB", {
          received: megabytes.format(received / 1e6),
          expected: megabytes.format(expected / 1e6),
        })
      : _("Starting Knobel");
  };
  for (const source of [downloads, python]) source.addEventListener("progress", update);
  update();
  document.body.append(strip);
}
