/** Fetches the compressed parts of Python and its libraries, each once. */

import { _ } from "../../web/static/shared/messages.js";
import { build } from "./build.js";

export class ArchiveError extends Error {}

/** Counts the bytes of the downloads under way, and hears "progress" when they change. */
export const downloads = Object.assign(new EventTarget(), { received: 0, expected: 0 });

/** @type {Map<string, Promise<Blob>>} */
const fetched = new Map();

/** @param {string} name */
export function archive(name) {
  const known = fetched.get(name);
  if (known) return known;
  const fetching = build.isSingleFile ? embedded(name) : downloaded(name);
  fetched.set(name, fetching);
  fetching.catch(() => fetched.delete(name));
  return fetching;
}

/** @param {string} name */
async function embedded(name) {
  const base64 = document.getElementById(`archive-${name}`)?.textContent;
  return (await fetch(`data:;base64,${base64}`)).blob();
}

/** @param {string} name */
async function downloaded(name) {
  const { url, bytes } = build.archives[name];
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, controller) {
      received += chunk.length;
      count(chunk.length, 0);
      controller.enqueue(chunk);
    },
  });
  count(0, bytes);
  const blob = await fetch(url ?? "")
    .then((response) => new Response(response.body?.pipeThrough(counter)).blob())
    .catch(() => null);
  count(bytes - received, 0);
  if (blob?.size === bytes) return blob;
  throw new ArchiveError(
    _("A part of Knobel could not be loaded. Check your connection, then reload the page."),
  );
}

/**
 * @param {number} received
 * @param {number} expected
 */
function count(received, expected) {
  downloads.received += received;
  downloads.expected += expected;
  if (downloads.received === downloads.expected) downloads.received = downloads.expected = 0;
  downloads.dispatchEvent(new Event("progress"));
}
