/** Requests to Python, in whichever edition this is. */

import { exchange } from "./edition.js";
import { _ } from "./messages.js";

/** A request that failed; its message is a sentence for the user. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} [status] The HTTP status, or 0 if there was no answer.
   */
  constructor(message, status = 0) {
    super(message);
    this.status = status;
  }
}

/** @typedef {{signal?: AbortSignal, method?: string}} Options */

/**
 * GET without a body and POST with one. A Blob is sent as it is, anything else as JSON.
 * @param {string} path What follows `/api/`.
 * @param {unknown} [body]
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
export async function api(path, body, options) {
  return (await send(path, body, options)).json();
}

/**
 * Like `api`, but the answer goes to the user's downloads.
 * @param {string} fileName
 * @param {string} path
 * @param {unknown} [body]
 * @param {Options} [options]
 */
export async function download(fileName, path, body, options) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await (await send(path, body, options)).blob());
  link.download = fileName;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * Like `api`, for an answer that is not JSON.
 * @param {string} path
 * @param {unknown} [body]
 * @param {Options} [options]
 */
export async function send(path, body, { signal, method } = {}) {
  const response = await exchange(path, {
    method: method ?? (body === undefined ? "GET" : "POST"),
    body: body instanceof Blob ? body : JSON.stringify(body),
    signal,
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  throw new Refusal(error ?? _("Knobel met an internal error."), response.status);
}
