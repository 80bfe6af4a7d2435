/** The saved games, in the browser's IndexedDB. Where that is forbidden, they stay in memory. */

import { _ } from "../../web/static/shared/messages.js";

/** @typedef {import("./types.d.ts").StoredGame} StoredGame */

export class StorageError extends Error {}

/** @type {Map<string, StoredGame>} */
const inMemory = new Map();
/** @type {Promise<IDBDatabase | null> | null} */
let opening = null;
let hasAskedToPersist = false;

export async function isLasting() {
  return (await database()) !== null;
}

/**
 * @param {string} [name] Without one, all games are read.
 * @returns {Promise<StoredGame[]>}
 */
export async function readGames(name) {
  const found = (await isLasting())
    ? (await transact("readonly", (store) => store.getAll(name))).result
    : [...inMemory.values()].filter((game) => name === undefined || game.name === name);
  return found.length || name === undefined ? found : [{ name }];
}

/**
 * Makes all changes or none: none if another tab has changed one of these games meanwhile.
 * @param {StoredGame[]} changes
 * @param {StoredGame[]} seen The games as they were read.
 * @returns {Promise<boolean>}
 */
export async function writeGames(changes, seen) {
  const contents = new Map(seen.map((game) => [game.name, game.content]));
  /** @param {(StoredGame | undefined)[]} stored */
  const areAsSeen = (stored) =>
    changes.every(({ name }, at) => isSame(stored[at]?.content, contents.get(name)));

  if (!(await isLasting())) {
    if (!areAsSeen(changes.map(({ name }) => inMemory.get(name)))) return false;
    for (const game of changes) {
      if (game.content) inMemory.set(game.name, game);
      else inMemory.delete(game.name);
    }
    return true;
  }

  let isWritten = false;
  await transact("readwrite", (store) => {
    const reads = changes.map(({ name }) => store.get(name));
    reads[reads.length - 1].onsuccess = () => {
      isWritten = areAsSeen(reads.map((read) => read.result));
      for (const game of isWritten ? changes : []) {
        if (game.content) store.put(game);
        else store.delete(game.name);
      }
    };
  });
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => false);
  hasAskedToPersist = true;
  return isWritten;
}

function database() {
  opening ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("knobel", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("games", { keyPath: "name" });
    request.onerror = reject;
    request.onsuccess = () => {
      // Browsers close the connection of a tab that has long been in the background.
      request.result.onclose = () => {
        opening = null;
      };
      resolve(request.result);
    };
  }).catch(() => null);
  return opening;
}

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => T} work
 * @returns {Promise<T>} Once the transaction is complete.
 */
async function transact(mode, work) {
  const connection = /** @type {IDBDatabase} */ (await database());
  return new Promise((resolve, reject) => {
    const transaction = connection.transaction("games", mode);
    const outcome = work(transaction.objectStore("games"));
    transaction.oncomplete = () => resolve(outcome);
    transaction.onabort = () => reject(transaction.error);
  }).catch((error) => {
    throw new StorageError(
      error?.name === "QuotaExceededError"
        ? _(
            "The browser's storage is full, so this was not saved. " +
              "Download a backup, then delete some games or free space on the device.",
          )
        : _("The browser's storage does not answer. Reload the page, then try once more."),
    );
  });
}

/**
 * @param {Uint8Array} [one]
 * @param {Uint8Array} [other]
 */
function isSame(one, other) {
  if (!one || !other) return one === other;
  return one.length === other.length && one.every((byte, at) => byte === other[at]);
}
