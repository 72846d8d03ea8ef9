import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { sha256 } from '../../model/ids.js';
import { isSealed } from './seal.js';

/** Raise it when a writer would give other bytes for the same content. */
const WRITERS_VERSION = 1;
/** The files are a pack's documents, so they must not long outlive the pack. */
const KEPT_MS = 7 * 86_400_000;

function defaultCacheFolder(): string {
  const { DESKWORK_CACHE: own, XDG_CACHE_HOME: shared } = process.env;
  return join(own || join(shared || join(homedir(), '.cache'), 'deskwork'), 'desks');
}

/** Deletes the files that were cached before a time, or all of them. The cache does not know which pack each came from. */
export function clearDeskCache(before = Number.POSITIVE_INFINITY, folder = defaultCacheFolder()): void {
  for (const name of attempt(() => readdirSync(folder)) ?? []) {
    const file = join(folder, name);
    if (/^[\da-f]{64}/.test(name)) attempt(() => statSync(file).mtimeMs < before && rmSync(file));
  }
}

/** The sealed files that are slow to make, by their content. A desk gets copies, so no edit can reach these. */
export class FileCache {
  readonly #folder: string;

  constructor(folder = defaultCacheFolder()) {
    this.#folder = folder;
    attempt(() => mkdirSync(folder, { recursive: true, mode: 0o700 }));
    clearDeskCache(Date.now() - KEPT_MS, folder);
  }

  async file(document: string, content: unknown, make: () => Promise<Buffer>): Promise<Buffer> {
    const file = join(this.#folder, sha256(JSON.stringify([WRITERS_VERSION, document, content])));
    const kept = attempt(() => readFileSync(file));
    if (kept && isSealed(document, kept)) return kept;
    const bytes = await make();
    attempt(() => {
      const partial = `${file}.${randomUUID()}`;
      writeFileSync(partial, bytes);
      renameSync(partial, file);
    });
    return bytes;
  }
}

/** A cache that is full, read-only or being swept by another process only makes a desk slower. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
