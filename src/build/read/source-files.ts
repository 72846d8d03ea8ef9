import { lstatSync, rmSync, type Stats, writeFileSync } from 'node:fs';
import { constants, type FileHandle, open } from 'node:fs/promises';
import { sum } from '../../model/collections.js';
import { InputError, messageOf } from '../../model/errors.js';
import { counted } from '../../pack/report/figures.js';
import { CHUNK_BYTES, fileSource, measure } from '../../read/archive/streams.js';
import { streamedFormat } from '../../read/large-file.js';
import { LARGE_FILE, type Limits, streamLimits, tooLarge } from '../../read/limits.js';
import type { EstateFile, Exclusion } from '../scope/files.js';
import type { StreamedFile } from './unpack.js';

// Without O_NONBLOCK, a file that has been replaced by a pipe would never open.
const FLAGS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
const MOST_READS = 3;
const SIZE_CLASS = 1 << 17;
const GONE = new Set(['ENOENT', 'ENOTDIR', 'ESTALE', 'EIO', 'ENOTCONN', 'EHOSTDOWN']);
const NOT_THE_FILE = new Set(['EMFILE', 'ENFILE', 'ENOMEM']);

const unreadable = (reason: string): Exclusion => ({ cause: 'unreadable', reason });
const VANISHED = unreadable('It vanished during the build, before it was read. Put it back and build again.');
const NOT_STREAMED = unreadable('It is no mailbox or archive.');
const KEPT_CHANGING = unreadable(
  'It kept changing while it was read. Close the program that writes it and build again.',
);

/** Reads the estate's files, and notices those that are moved or written to while a build runs. */
export class SourceFiles {
  readonly #missed: { path: string; why: Exclusion }[] = [];
  /**
   * The path, size and time of each file that was read last until the build ends, so they are kept in three lists to
   * save memory.
   */
  readonly #read: string[] = [];
  readonly #sizes: number[] = [];
  readonly #times: number[] = [];
  /** By path, the few locations that do not follow from it, such as names that are not UTF-8. */
  readonly #elsewhere = new Map<string, Buffer>();

  constructor(private readonly root = '') {}

  /** The bytes of one state of the file, never a mix of two. `room` may hold the read back, given its size. */
  async read(
    file: EstateFile,
    limits: Limits,
    room?: (bytes: number) => Promise<void>,
  ): Promise<Buffer | Exclusion> {
    if (file.bundle) return this.#readBundle(file.bundle, limits, room);
    return this.#readUnchanged(file, async (handle, size, attempt) => {
      if (size > limits.fileBytes) return unreadable(tooLarge(limits).message);
      if (attempt === 0) await room?.(size);
      const bytes = Buffer.allocUnsafeSlow(size);
      let filled = 0;
      for (let got = -1; got !== 0 && filled < size; filled += got)
        got = (await handle.read(bytes, filled, Math.min(size - filled, 2 ** 30), filled)).bytesRead;
      return filled < size ? undefined : bytes;
    });
  }

  /** Hashes a large mailbox or archive without holding it, and gives nothing for any other file. `chosen` are the recipe's limits. */
  async streamed(file: EstateFile, chosen: Partial<Limits>): Promise<StreamedFile | Exclusion | undefined> {
    const { location, bundle } = file;
    const size = bundle ? 0 : (statOf(location)?.size ?? 0);
    if (size <= LARGE_FILE || size > (chosen.fileBytes ?? size)) return undefined;
    const found = await this.#readUnchanged(file, async (handle, size) => {
      const limits = streamLimits(size, chosen);
      const format = streamedFormat(fileSource(handle.fd, size), limits);
      if (!format) return NOT_STREAMED;
      const chunks = handle.createReadStream({ start: 0, autoClose: false, highWaterMark: CHUNK_BYTES });
      const { hash } = await measure(chunks, Number.POSITIVE_INFINITY);
      return { location, size, hash, format, limits };
    });
    return found === NOT_STREAMED ? undefined : found;
  }

  /** A streamed file is read after it was hashed. This says why to leave it out, if it changed in between. */
  changedSince(file: EstateFile): Exclusion | undefined {
    const [at, now] = [this.#read.lastIndexOf(file.path), statOf(file.location)];
    if (now && isAsBefore(now, this.#sizes[at], this.#times[at])) return undefined;
    for (const list of [this.#read, this.#sizes, this.#times]) list.splice(at, 1);
    return this.#miss(file, now ? KEPT_CHANGING : VANISHED);
  }

  /** Repeats `take` until the file stays unchanged while it runs. `take` gives nothing if the file ended early. */
  async #readUnchanged<Taken extends object>(
    file: EstateFile,
    take: (handle: FileHandle, size: number, attempt: number) => Promise<Taken | Exclusion | undefined>,
  ): Promise<Taken | Exclusion> {
    try {
      const handle = await open(file.location, FLAGS);
      try {
        for (let attempt = 0; attempt < MOST_READS; attempt++) {
          const before = await handle.stat();
          if (!before.isFile()) return this.#miss(file, VANISHED);
          const taken = await take(handle, before.size, attempt);
          if (taken && 'cause' in taken) return taken;
          if (!taken || !isAsBefore(await handle.stat(), before.size, before.mtimeMs)) continue;
          if (!file.location.equals(this.#locationOf(file.path)))
            this.#elsewhere.set(file.path, file.location);
          this.#read.push(file.path);
          this.#sizes.push(before.size);
          this.#times.push(before.mtimeMs);
          return taken;
        }
        return this.#miss(file, KEPT_CHANGING);
      } finally {
        await handle.close();
      }
    } catch (error) {
      const code = (error as NodeJS.ErrnoException).code ?? '';
      if (NOT_THE_FILE.has(code))
        throw new InputError(
          `The system cannot open another file (${code}). Raise its limit, or lower --jobs.`,
        );
      if (code === 'ENOENT') return this.#miss(file, VANISHED);
      const why = unreadable(
        `It cannot be opened (${messageOf(error)}). Check that it is still there, and its permissions.`,
      );
      return GONE.has(code) ? this.#miss(file, why) : why;
    }
  }

  async #readBundle(
    { parts, join }: NonNullable<EstateFile['bundle']>,
    limits: Limits,
    room?: (bytes: number) => Promise<void>,
  ): Promise<Buffer | Exclusion> {
    const size = sum(parts.map(({ location }) => statOf(location)?.size ?? 0));
    if (size > limits.fileBytes) return unreadable(tooLarge(limits).message);
    await room?.(size);
    const contents: Uint8Array[] = [];
    for (const part of parts) {
      const bytes = await this.read(part, limits);
      if ('cause' in bytes) return { ...bytes, reason: `${part.path}: ${bytes.reason}` };
      contents.push(bytes);
    }
    return join(contents);
  }

  /** A network share that disconnects must not replace a good pack with a nearly empty one. */
  assertStillThere(folder: string): void {
    const missed = this.#missed.length;
    if (missed < 2 || missed <= this.#read.length) return;
    throw new InputError(
      `${missed} of ${missed + this.#read.length} files vanished from ${folder} during the build, so no pack was written. Check that it is still mounted and run the command again: finished files are not read twice.`,
    );
  }

  /** Lists in `listFile` what differs from the folder as it is now. The warning itself names no file. */
  warnings(listFile: string): string[] {
    const lines = this.#missed.map(({ path, why }) => `${JSON.stringify(path)}\tLeft out. ${why.reason}\n`);
    for (const [at, path] of this.#read.entries()) {
      const now = statOf(this.#locationOf(path));
      if (now && isAsBefore(now, this.#sizes[at], this.#times[at])) continue;
      const fate = now ? 'changed' : 'vanished';
      lines.push(`${JSON.stringify(path)}\tIt ${fate} after it was read. This batch used it as it was.\n`);
    }
    rmSync(listFile, { force: true });
    if (lines.length === 0) return [];
    writeFileSync(listFile, lines.sort().join(''), { mode: 0o600 });
    return [
      `${counted(lines.length, 'file')} changed or vanished during the build: see ${listFile}. Build again to catch up; only changed files are read.`,
    ];
  }

  #locationOf(path: string): Buffer {
    return this.#elsewhere.get(path) ?? Buffer.from(`${this.root}/${path}`);
  }

  #miss({ path }: EstateFile, why: Exclusion): Exclusion {
    this.#missed.push({ path, why });
    return why;
  }
}

/**
 * The files' positions, large ones first, so that no long file starts when the other threads are about to fall idle.
 * The rest keep their order, which disks and shares serve fastest.
 */
export function readingOrder(files: readonly EstateFile[]): number[] {
  const weights = files.map(({ location, skipped }) =>
    skipped ? 0 : Math.floor((statOf(location)?.size ?? 0) / SIZE_CLASS),
  );
  return [...files.keys()].sort((a, b) => (weights[b] ?? 0) - (weights[a] ?? 0));
}

function isAsBefore(now: Stats, size?: number, time?: number): boolean {
  return now.size === size && now.mtimeMs === time;
}

function statOf(location: Buffer): Stats | undefined {
  try {
    return lstatSync(location);
  } catch {
    return undefined;
  }
}
