/** Replaces the server's module: requests go to Python in a web worker. */

import { Notice } from "../../../web/static/shared/feedback.js";
import { _, language } from "../../../web/static/shared/messages.js";
import { ArchiveError } from "../archives.js";
import { build } from "../build.js";
import { isLasting, readGames, StorageError, writeGames } from "../game-storage.js";
import { showLoading } from "../loading.js";
import { announceUpdates, keepForOffline } from "../offline.js";
import { run, StartError, startPython } from "../workers.js";

export const publicAddress = build.address;
export const singleFileUrl = build.isSingleFile ? null : "knobel.html";
export const readsPictures = false;

export function whereGamesAre() {
  return _(
    "Your games are saved in this browser, on this device only. " +
      "Clearing the browser's data deletes them, so keep a backup.",
  );
}

export async function startEdition() {
  showLoading();
  if (!build.isSingleFile) announceUpdates();
  isLasting().then((lasting) => {
    const warning = _(
      "This browser does not let Knobel save anything, so your games are lost when you close " +
        "or reload this page. Download a backup before you do.",
    );
    if (!lasting) new Notice().show("warning", warning);
  });
  // A failure shows as the answer to each request.
  const isRunning = await startPython().then(
    () => true,
    () => false,
  );
  if (isRunning && !build.isSingleFile) await keepForOffline();
}

/** @type {typeof import("../../../web/static/shared/edition.js").exchange} */
export async function exchange(path, { method, body, signal }) {
  const content = new Uint8Array(await new Blob(body ? [body] : []).arrayBuffer());
  try {
    return await answered({ method, path, content, language }, signal);
  } catch (error) {
    if ([ArchiveError, StartError, StorageError].some((kind) => error instanceof kind)) {
      return Response.json({ error: /** @type {Error} */ (error).message }, { status: 507 });
    }
    throw error;
  }
}

/**
 * Sends the request again until Python has all it needs, and its changes are saved.
 * @param {Omit<import("../types.d.ts").Job, "games" | "hasAllGames">} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
async function answered(request, signal) {
  /** @type {import("../types.d.ts").Job} */
  const job = { ...request, games: [], hasAllGames: false };
  for (;;) {
    const { reply, changes = [], need, failure } = await run(job, signal);
    if (reply) {
      if (changes.length && !(await writeGames(changes, job.games))) {
        // Another tab was quicker. Python is to see that, and refuse.
        Object.assign(job, { games: await readGames(), hasAllGames: true });
        continue;
      }
      const headers = { "Content-Type": reply.media_type };
      return new Response(reply.content, { status: reply.status, headers });
    }
    if (!need) {
      console.error(failure);
      return Response.json({}, { status: 500 });
    }
    job.hasAllGames = need.kind === "games";
    job.games = job.hasAllGames ? await readGames() : job.games.concat(await readGames(need.name));
  }
}
