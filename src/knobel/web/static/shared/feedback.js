/** Telling the user what is under way, and what went wrong. */

import { Refusal } from "./api.js";
import { fill, h, icon, iconButton } from "./dom.js";
import { _ } from "./messages.js";

/** Quick work shows no progress, which would only flicker. */
const QUIET_MILLISECONDS = 300;
/** How long it takes to notice a message and read it. */
const READING_MILLISECONDS = 6000;

/** The one place for messages. It floats over the page, and so is always in view. */
const area = h("div", { id: "messages", "aria-live": "polite" });
document.body.append(area);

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

/** A modal dialog covers all else, so the messages have to stand inside it while it is open. */
export function keepMessagesOnTop() {
  const host = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.body;
  if (area.parentNode !== host) host.append(area);
}

/**
 * One source of progress and messages, of which it shows one at a time. They appear in the app's
 * place for messages. Only for a fault in a form's field, put `element` beside that field.
 */
export class Notice {
  element = h("div", { class: "notice", "aria-live": "polite" });
  #running = new AbortController();
  #leaving;
  #shownAt = 0;
  #timer = 0;

  /** @param {AbortSignal} [leaving] Cancels the work and its message when the view is left. */
  constructor(leaving) {
    this.#leaving = leaving ? [leaving] : [];
    leaving?.addEventListener("abort", () => this.clear());
  }

  /**
   * A success goes by itself. Any other message stays until it is closed, cleared or replaced.
   * @type {(...parts: Parameters<typeof message>) => void}
   */
  show(tone, ...content) {
    const shown = message(tone, ...content);
    this.#put(shown);
    this.#shownAt = performance.now();
    if (this.element.parentNode !== area) return;
    shown.append(iconButton("close", _("Close the message"), () => this.#put(null)));
    if (tone === "success") this.expire();
  }

  /** Also cancels the work that is under way. */
  clear() {
    this.#running.abort();
    this.#put(null);
  }

  /** Takes the message away, but not before there has been time to read it. */
  expire() {
    clearTimeout(this.#timer);
    const wait = this.#shownAt + READING_MILLISECONDS - performance.now();
    if (this.element.firstChild) this.#timer = setTimeout(() => this.#put(null), wait);
  }

  /**
   * Runs `work` in place of any earlier work, and shows a refusal.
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
      this.#withdraw(before);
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

  /** @param {HTMLElement | null} content */
  #put(content) {
    clearTimeout(this.#timer);
    fill(this.element, content);
    if (!content && this.element.parentNode === area) this.element.remove();
    if (content && !this.element.parentNode) area.append(this.element);
    keepMessagesOnTop();
  }

  /** @param {Node | null} content Goes, unless something newer has taken its place. */
  #withdraw(content) {
    if (content?.parentNode === this.element) this.#put(null);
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
      if (!progress.parentNode) this.#put(progress);
    }, QUIET_MILLISECONDS);
    return () => {
      clearInterval(timer);
      this.#withdraw(progress);
    };
  }
}
