/** Telling the user what is under way, and what went wrong. */

import { Refusal } from "./api.js";
import { fill, h, icon } from "./dom.js";
import { _ } from "./messages.js";

/** Quick work shows no progress, which would only flicker. */
const QUIET_MILLISECONDS = 300;

/** @typedef {"error" | "warning" | "success" | "info"} Tone */

/**
 * @param {Tone} tone
 * @param {...(import("./dom.js").Child | import("./dom.js").Child[])} content
 */
export function message(tone, ...content) {
  const symbol = tone === "success" ? "check" : tone === "info" ? "hint" : "warning";
  return h("div", { class: `message ${tone}` }, icon(symbol), h("div", {}, ...content));
}

/**
 * Says something to screen readers only.
 * @param {string} text
 */
export function announce(text) {
  document.getElementById("announcer")?.replaceChildren(text);
}

/** A place for progress and errors. Put its `element` beside the control that causes them. */
export class Notice {
  element = h("div", { class: "notice", "aria-live": "polite" });
  #running = new AbortController();
  #leaving;

  /** @param {AbortSignal} [leaving] Cancels the work when the user leaves the view. */
  constructor(leaving) {
    this.#leaving = leaving ? [leaving] : [];
  }

  /** @type {(...parts: Parameters<typeof message>) => void} */
  show(...parts) {
    fill(this.element, message(...parts));
  }

  /** Also cancels the work that is under way. */
  clear() {
    this.#running.abort();
    fill(this.element);
  }

  /**
   * Runs `work` in place of any earlier work, and shows a refusal here.
   * @template T
   * @param {(signal: AbortSignal) => Promise<T>} work
   * @param {string} [label] If given, slow work shows it with a clock and a way to cancel.
   * @returns {Promise<T | undefined>} Undefined if the work was refused or cancelled.
   */
  async attempt(work, label) {
    this.#running.abort();
    this.#running = new AbortController();
    const signal = AbortSignal.any([this.#running.signal, ...this.#leaving]);
    const before = this.element.firstChild;
    const stopProgress = label ? this.#showProgress(label) : null;
    try {
      const outcome = await work(signal);
      if (signal.aborted) return undefined;
      before?.remove();
      return outcome;
    } catch (error) {
      if (signal.aborted) return undefined;
      if (!(error instanceof Refusal)) throw error;
      this.show("error", error.message);
      return undefined;
    } finally {
      stopProgress?.();
    }
  }

  /** @param {string} label */
  #showProgress(label) {
    const started = performance.now();
    const clock = h("span", { class: "muted", "aria-hidden": true });
    const progress = h(
      "div",
      { class: "progress" },
      h("span", {}, label, " ", clock),
      h("button", { type: "button", onclick: () => this.clear() }, _("Cancel")),
      h("div", { role: "progressbar", "aria-label": label }),
    );
    const timer = setInterval(() => {
      clock.textContent = `${Math.floor((performance.now() - started) / 1000)} s`;
      if (!progress.isConnected) fill(this.element, progress);
    }, QUIET_MILLISECONDS);
    return () => {
      clearInterval(timer);
      progress.remove();
    };
  }
}
