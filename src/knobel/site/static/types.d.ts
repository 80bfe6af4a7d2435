/** What the page and its workers send each other, and what the build tells the page. */

/** A game that is not there, or is to be deleted, has only its name. */
export interface StoredGame {
  name: string;
  content?: Uint8Array;
  saved?: number;
}

export interface Job {
  method: string;
  path: string;
  content: Uint8Array;
  language: string;
  games: StoredGame[];
  hasAllGames: boolean;
}

/** One of: a reply with its changes, something to send the job again with, or a failure. */
export interface Outcome {
  reply?: { content: Uint8Array<ArrayBuffer>; media_type: string; status: number };
  changes?: StoredGame[];
  need?: { kind: "game" | "games" | "archive"; name: string };
  failure?: string;
}

/** Archives are compressed files by name. The first order of all brings those to start with. */
export interface Order {
  archives: Record<string, Blob>;
  archiveOf?: Record<string, string>;
  job?: Job;
}

/** An archive without `modules` is needed from the start. The single file has no `url`s. */
export interface Archive {
  bytes: number;
  url: string | null;
  modules: string[] | null;
}

export interface Build {
  archives: Record<string, Archive>;
  translations: Record<string, Record<string, string[]>>;
  address: string | null;
  isSingleFile: boolean;
}
