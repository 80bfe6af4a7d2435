/**
 * The workers that run Python. Nothing can interrupt one, short of ending it. So a worker whose
 * job turns out slow is left to it, a spare one takes over, and cancelling ends the slow one.
 */

import { _ } from "../../web/static/shared/messages.js";
import { archive } from "./archives.js";
import { build } from "./build.js";
import { gunzipped } from "./gunzip.js";

/** @typedef {import("./types.d.ts").Job} Job */
/** @typedef {import("./types.d.ts").Outcome} Outcome */

const MAX_WORKERS = 3;
/** The spare starts once the first moments, in which the user waits for the board, are over. */
const MILLISECONDS_BEFORE_SPARE = 5000;
/** Cancelled work that ends within this time is let be: a new worker takes longer to start. */
const MILLISECONDS_OF_GRACE = 500;

const ARCHIVES = Object.entries(build.archives);
const FIRST_ARCHIVES = ARCHIVES.filter(([, it]) => !it.modules).map(([name]) => name);
const ARCHIVE_OF = Object.fromEntries(
  ARCHIVES.flatMap(([name, { modules }]) => (modules ?? []).map((module) => [module, name])),
);

export class StartError extends Error {}

/** Hears "progress" when Python has started, or failed to. */
export const python = Object.assign(new EventTarget(), { isStarting: true });

/** Oldest first, for the oldest has most libraries and games loaded. @type {PythonWorker[]} */
let workers = [];
/** @type {Task[]} */
let waiting = [];
/** @type {string | undefined} */
let scriptUrl;

/**
 * @typedef {object} Task
 * @property {Job} job
 * @property {AbortSignal} [signal]
 * @property {(outcome: Outcome) => void} resolve
 * @property {(error: unknown) => void} reject
 */

class PythonWorker {
  isReady = false;
  isSlow = false;
  /** @type {Task | null} */
  task = null;
  /** @type {Worker | undefined} */
  #worker;
  started = this.#start();

  async #start() {
    const blobs = await Promise.all(FIRST_ARCHIVES.map(archive));
    const archives = Object.fromEntries(FIRST_ARCHIVES.map((name, at) => [name, blobs[at]]));
    // A worker from a blob is bound by the page's content security policy, and runs from a file.
    scriptUrl ??= URL.createObjectURL(await gunzipped(archives.script, "text/javascript").blob());
    this.#worker = new Worker(scriptUrl);
    const { failure } = await this.#ask({ archives, archiveOf: ARCHIVE_OF });
    if (failure) {
      console.error(failure);
      throw new StartError(
        _("Knobel could not start in this browser. Update the browser, or close other tabs."),
      );
    }
    this.isReady = true;
  }

  /** @param {Task} task */
  async carryOut(task) {
    this.task = task;
    try {
      let outcome = await this.#ask({ archives: {}, job: task.job });
      while (outcome.need?.kind === "archive") {
        const { name } = outcome.need;
        // Other jobs need not wait for a download.
        const timer = setTimeout(() => this.#turnSlow(), MILLISECONDS_OF_GRACE);
        const blob = await archive(name).finally(() => clearTimeout(timer));
        this.isSlow = false;
        outcome = await this.#ask({ archives: { [name]: blob }, job: task.job });
      }
      if (outcome.failure) this.end();
      task.resolve(outcome);
    } catch (error) {
      task.reject(error);
    }
    this.task = null;
    this.isSlow = false;
    schedule();
  }

  endIfCancelled() {
    const { task } = this;
    if (!(task?.signal?.aborted && this.isSlow)) return;
    setTimeout(() => {
      if (this.task !== task || !this.isSlow) return;
      this.end();
      startSpareSoon();
      schedule();
    }, MILLISECONDS_OF_GRACE);
  }

  end() {
    this.#worker?.terminate();
    workers = workers.filter((it) => it !== this);
  }

  #turnSlow() {
    this.isSlow = true;
    this.endIfCancelled();
    schedule();
  }

  /**
   * @param {import("./types.d.ts").Order} order
   * @returns {Promise<Outcome>}
   */
  #ask(order) {
    const worker = /** @type {Worker} */ (this.#worker);
    return new Promise((resolve) => {
      worker.onmessage = ({ data }) => (data === "slow" ? this.#turnSlow() : resolve(data));
      worker.onerror = ({ message }) => resolve({ failure: message || "The worker failed." });
      worker.postMessage(order);
    });
  }
}

export async function startPython() {
  try {
    await (workers[0] ?? addWorker()).started;
    startSpareSoon();
  } finally {
    python.isStarting = false;
    python.dispatchEvent(new Event("progress"));
  }
}

/**
 * @param {Job} job
 * @param {AbortSignal} [signal]
 * @returns {Promise<Outcome>}
 */
export function run(job, signal) {
  signal?.throwIfAborted();
  const settled = new AbortController();
  return new Promise((resolve, reject) => {
    const cancel = () => {
      reject(signal?.reason);
      waiting = waiting.filter((task) => !task.signal?.aborted);
      for (const worker of workers) worker.endIfCancelled();
    };
    signal?.addEventListener("abort", cancel, { signal: settled.signal });
    waiting.push({ job, signal, resolve, reject });
    schedule();
  }).finally(() => settled.abort());
}

function schedule() {
  const available = workers.filter((it) => !it.isSlow);
  if (!available.length && workers.length < MAX_WORKERS && waiting.length) addWorker();
  const worker = available.find((it) => it.isReady);
  const task = worker && !worker.task ? waiting.shift() : undefined;
  if (task) worker?.carryOut(task);
}

function addWorker() {
  const worker = new PythonWorker();
  workers.push(worker);
  worker.started.then(schedule, (error) => {
    worker.end();
    if (!workers.length) for (const task of waiting.splice(0)) task.reject(error);
  });
  return worker;
}

function startSpareSoon() {
  setTimeout(() => workers.length < 2 && addWorker(), MILLISECONDS_BEFORE_SPARE);
}
