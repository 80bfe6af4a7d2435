/** One game's talk with the server: one request after the other, in the order they were made. */

import { api, Refusal } from "../../shared/api.js";
import { Echo } from "./key-preview.js";

/** @import {Action, Game, Hint} from "../types.js" */
/** @import {Notice} from "../../shared/feedback.js" */

const CHANGED_ELSEWHERE = 409;

export class Session {
  /** @type {() => void} */
  onChange = () => {};
  /** @type {() => void} Only `shown` has changed. */
  onEcho = () => {};
  /** @type {Set<Action>} */
  #unanswered = new Set();
  #echo = new Echo();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #conflicts = 0;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.path = `sudoku/games/${encodeURIComponent(game.name)}`;
    this.#echo.remember(game);
  }

  /** The game with the keys that the server has yet to answer. */
  get shown() {
    return [...this.#unanswered].reduce((game, it) => this.#echo.after(game, it), this.game);
  }

  get isWaiting() {
    return this.#unanswered.size > 0;
  }

  /**
   * @param {Action} action
   * @param {Notice} notice Where a refusal appears.
   * @param {string} [label] For an action that may be slow.
   * @returns {Promise<boolean | undefined>} True if it was carried out.
   */
  act(action, notice, label) {
    const conflicts = this.#conflicts;
    this.#unanswered.add(action);
    const outcome = this.#inTurn(async () => {
      // What was typed ahead of a conflict was meant for a board that is gone.
      if (conflicts !== this.#conflicts) return false;
      return notice.attempt((signal) => this.#send(action, signal), label);
    });
    this.onEcho();
    // An action that was refused or cancelled is still there, and its echo has to go.
    return outcome.finally(() => this.#unanswered.delete(action) && this.onEcho());
  }

  /**
   * Moves do not wait for the answer, which is dropped if it comes too late for the board.
   * @param {"hint" | "mistake"} question
   * @param {AbortSignal} signal
   * @returns {Promise<Hint | undefined>}
   */
  async ask(question, signal) {
    await this.#queue;
    const hint = await api(`${this.path}/${question}`, undefined, { signal });
    if (hint.revision !== this.game.revision) await this.refresh();
    return hint.revision === this.game.revision ? hint : undefined;
  }

  /** Catches up with what another tab or the shell has played. */
  refresh() {
    return this.#inTurn(() => this.#reload());
  }

  /**
   * @param {Action} action
   * @param {AbortSignal} signal
   */
  async #send(action, signal) {
    const { revision, first_new_move, new_moves } = this.game;
    const turn = { action, revision, known_moves: first_new_move + new_moves.length };
    try {
      this.game = await api(`${this.path}/actions`, turn, { signal });
    } catch (error) {
      if (error instanceof Refusal && error.status === CHANGED_ELSEWHERE) {
        await this.#reload();
        this.#conflicts += 1;
      }
      throw error;
    }
    this.#unanswered.delete(action);
    this.#echo.remember(this.game);
    this.onChange();
    return true;
  }

  async #reload() {
    const game = await api(this.path);
    if (game.revision === this.game.revision) return;
    this.game = game;
    this.#echo.remember(game);
    this.onChange();
  }

  /**
   * @template T
   * @param {() => Promise<T>} work
   */
  #inTurn(work) {
    const outcome = this.#queue.then(work);
    this.#queue = outcome.catch(() => {});
    return outcome;
  }
}
