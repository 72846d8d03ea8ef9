import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Payloads } from './payloads.js';
import type { JobRequest } from './protocol.js';

const FOLDER = /^deskwork-worker-(\d+)-/;

/** A worker's copies of the files that jobs read, which are the pseudonymised halves. They go when their build does. */
export class CopiedFolders {
  readonly #copies = new Map<
    string,
    { build: string; directory: string; setup: Promise<object | undefined> }
  >();

  /** Clears what killed workers of this user left on this machine. */
  constructor() {
    for (const name of readdirSync(tmpdir())) {
      const [pid, path] = [Number(FOLDER.exec(name)?.[1]), join(tmpdir(), name)];
      if (!pid || (pid !== process.pid && isRunning(pid))) continue;
      if (statSync(path, { throwIfNoEntry: false })?.uid === (process.getuid?.() ?? 0)) remove(path);
    }
  }

  /** The request with a setup that names the copy, and that all its jobs share. Undefined if the server lost a file. */
  async withFiles(build: string, payloads: Payloads, request: JobRequest): Promise<JobRequest | undefined> {
    const { files } = request;
    if (!files) return request;
    const id = Object.values(files).join();
    let copy = this.#copies.get(id);
    if (!copy) {
      const directory = mkdtempSync(join(tmpdir(), `deskwork-worker-${process.pid}-`));
      const fetched = Object.entries(files).map(([name, file]) =>
        payloads.getFile(file, join(directory, name)),
      );
      const setup = Promise.all(fetched).then((whole) =>
        whole.every(Boolean) ? { ...(request.setup as object), directory } : undefined,
      );
      copy = { build, directory, setup };
      this.#copies.set(id, copy);
    }
    let setup: object | undefined;
    try {
      setup = await copy.setup;
      return setup && { ...request, setup };
    } finally {
      if (!setup && this.#copies.get(id) === copy) this.#drop(id);
    }
  }

  keepOnly(builds: readonly string[]): void {
    for (const [id, { build }] of this.#copies) if (!builds.includes(build)) this.#drop(id);
  }

  #drop(id: string): void {
    const copy = this.#copies.get(id);
    if (copy) remove(copy.directory);
    this.#copies.delete(id);
  }
}

function remove(directory: string): void {
  rmSync(directory, { recursive: true, force: true });
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
