/** What is particular to `knobel serve`. The site's build replaces this module with its own. */

import { Refusal } from "./api.js";
import { _, language } from "./messages.js";

/** Where other people reach this app, if that is known. @type {string | null} */
export const publicAddress = null;
/** Where the app can be downloaded as one file. @type {string | null} */
export const singleFileUrl = null;
/** @type {boolean} */
export const readsPictures = true;

export function whereGamesAre() {
  return _("Your games are saved as files on this computer.");
}

/** The server is running already. */
export async function startEdition() {}

/**
 * @param {string} path What follows `/api/`.
 * @param {{method: string, body?: Blob | string, signal?: AbortSignal}} request
 * @returns {Promise<Response>}
 */
export async function exchange(path, { method, body, signal }) {
  const type = body instanceof Blob ? "application/octet-stream" : "application/json";
  const headers = { "Content-Type": type, "Knobel-Language": language };
  return fetch(`/api/${path}`, { method, headers, body, signal }).catch(() => {
    signal?.throwIfAborted();
    const error = _("Knobel does not answer. Start 'knobel serve' again, then try once more.");
    throw new Refusal(error);
  });
}
