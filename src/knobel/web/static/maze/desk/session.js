/** The desk's state and actions. Python decides what they mean; this only keeps and sends them. */

import { api, Refusal } from "../../shared/api.js";
import { recalled, remember } from "../tab-storage.js";

/** @import {Field, Leg, Line, Point} from "../board/overlays.js" */

/**
 * @typedef {{do: string} & Record<string, unknown>} Action
 *
 * @typedef {object} Desk
 * @property {"guided" | "dictation" | "sites" | "file"} kind
 * @property {string} text
 * @property {string[]} answers
 * @property {Point[]} sites
 * @property {unknown[] | null} flipped
 * @property {import("./files.js").Module[]} modules
 * @property {number} chosen
 * @property {string[]} file_errors
 * @property {number} left_out
 *
 * @typedef {object} Solution
 * @property {Line[]} walls
 * @property {Line[]} passable
 * @property {Leg[]} legs
 * @property {string[][]} directions For each leg, a phrase for each tap.
 * @property {string[] | null} route
 * @property {string[]} warnings
 * @property {{text: string, serials: string[], views: [number, boolean][]} | null} misfit
 * @property {boolean} fits_if_moved The misfit would go if the player had left the start.
 * @property {number} number
 * @property {import("./derivation.js").Stage[]} stages
 *
 * @typedef {object} View
 * @property {Field | null} field
 * @property {string | null} fault Why the layout cannot be read.
 * @property {Line[]} guessed
 * @property {import("./dictation.js").Draft | null} draft
 * @property {import("./guide.js").Guidance | null} guide
 * @property {import("./contacts.js").Dragged | null} dragged
 * @property {boolean} complete
 * @property {[number, boolean]} turn
 * @property {Record<string, string | undefined>} typed
 * @property {Record<string, string | null | undefined>} said What the source has.
 * @property {Record<string, string | null | undefined>} values What holds.
 * @property {Record<string, string | undefined>} errors
 * @property {{text: string, choices: {label: string, action: Action}[]}[]} questions
 * @property {string[]} warnings
 * @property {string | null} ask
 * @property {Solution | null} solution
 *
 * @typedef {{state: {desk: Desk, cleared: Desk | null}, view: View, refusal: string | null}} Answer
 */

/** Of several of these in a row, only the last counts. */
const REPLACEABLE = ["dictate", "drag"];

export class Session {
  #stored = recalled("session", { state: {}, waiting: /** @type {Action[]} */ ([]) });
  /** How many of the waiting actions are on their way, or null. @type {number | null} */
  #sent = null;
  #onAnswer;
  #onFailure;
  #signal;

  /**
   * @param {(answer: Answer, isLast: boolean) => unknown} onAnswer
   * @param {(cause: string) => unknown} onFailure
   * @param {AbortSignal} signal
   */
  constructor(onAnswer, onFailure, signal) {
    this.#onAnswer = onAnswer;
    this.#onFailure = onFailure;
    this.#signal = signal;
  }

  /**
   * One request at a time. Actions wait until they are answered, so that none is lost.
   * @param {...Action} actions
   */
  async act(...actions) {
    const { waiting } = this.#stored;
    for (const action of actions) {
      const isUnsent = waiting.length > (this.#sent ?? 0);
      const repeats = waiting.at(-1)?.do === action.do && REPLACEABLE.includes(action.do);
      if (isUnsent && repeats) waiting.pop();
      waiting.push(action);
    }
    remember("session", this.#stored);
    if (this.#sent !== null) return;
    while ((await this.#send()) && waiting.length);
    this.#sent = null;
  }

  async #send() {
    const { state, waiting } = this.#stored;
    const actions = waiting.slice(0, 100);
    this.#sent = actions.length;
    try {
      /** @type {Answer} */
      const answer = await api("maze/desk/actions", { state, actions }, { signal: this.#signal });
      waiting.splice(0, actions.length);
      this.#stored.state = answer.state;
      remember("session", this.#stored);
      this.#onAnswer(answer, waiting.length === 0);
      return true;
    } catch (error) {
      if (this.#signal.aborted) return false;
      if (!(error instanceof Refusal)) throw error;
      // Only what never arrived is worth sending again.
      if (error.status) waiting.splice(0, actions.length);
      remember("session", this.#stored);
      this.#onFailure(error.message);
      return false;
    }
  }
}

/** @param {import("./files.js").Module} module */
export function openOnDesk(module) {
  const stored = recalled("session", { state: {}, waiting: /** @type {Action[]} */ ([]) });
  stored.waiting.push({ do: "open", modules: [module] });
  remember("session", stored);
  location.hash = "#/maze/desk";
}
