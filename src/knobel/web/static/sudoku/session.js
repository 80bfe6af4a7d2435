/** One game's talk with the server: one request after the other, in the order they were made. */

import { api, Refusal } from "../shared/api.js";

/** @import {Game, Hint} from "./types.js" */
/** @import {Notice} from "../shared/feedback.js" */

const CHANGED_ELSEWHERE = 409;

export class Session {
  /** @type {(before: Game) => void} */
  onChange = () => {};
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #reloads = 0;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.path = `sudoku/games/${encodeURIComponent(game.name)}`;
  }

  /**
   * @param {{type: string} & Record<string, unknown>} action
   * @param {Notice} notice Where a refusal appears.
   * @param {string} [label] For an action that may be slow.
   */
  act(action, notice, label) {
    return this.#inTurn(notice, label, async (signal) => {
      const { revision, first_new_move, new_moves } = this.game;
      const turn = { action, revision, known_moves: first_new_move + new_moves.length };
      this.#show(await api(`${this.path}/actions`, turn, { signal }));
      return true;
    });
  }

  /**
   * @param {"hint" | "mistake"} question
   * @param {Notice} notice
   * @param {string} label
   * @returns {Promise<Hint | undefined>}
   */
  ask(question, notice, label) {
    return this.#inTurn(notice, label, (signal) =>
      api(`${this.path}/${question}`, { revision: this.game.revision }, { signal }),
    );
  }

  /**
   * Catches up with what another tab or the shell has played.
   * @param {Notice} notice
   */
  refresh(notice) {
    return this.#inTurn(notice, undefined, () => this.#reload());
  }

  async #reload() {
    /** @type {Game} */
    const game = await api(this.path);
    if (game.revision !== this.game.revision) this.#show(game);
  }

  /** @param {Game} game */
  #show(game) {
    const before = this.game;
    this.game = game;
    this.onChange(before);
  }

  /**
   * @template T
   * @param {Notice} notice
   * @param {string | undefined} label
   * @param {(signal: AbortSignal) => Promise<T>} request
   */
  #inTurn(notice, label, request) {
    const asked = this.#reloads;
    /** @param {AbortSignal} signal */
    const work = async (signal) => {
      try {
        return await request(signal);
      } catch (error) {
        if (error instanceof Refusal && error.status === CHANGED_ELSEWHERE) {
          await this.#reload();
          this.#reloads += 1;
        }
        throw error;
      }
    };
    // What was typed ahead was meant for a board that is gone, and would hide the warning.
    const outcome = this.#queue.then(() =>
      asked === this.#reloads ? notice.attempt(work, label) : undefined,
    );
    this.#queue = outcome.catch(() => {});
    return outcome;
  }
}
