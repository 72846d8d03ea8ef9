import { closeSync, constants, fstatSync, lstatSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';

/** Why a file that an agent left cannot be used. It is the agent's doing, never our fault. */
export class BadFile extends Error {
  constructor(
    reason: string,
    readonly status: 'wrong' | 'missing' = 'wrong',
  ) {
    super(reason);
  }
}

export const tooLarge = (): BadFile => new BadFile('it is far larger than the work needs');

const LINKED = 'it is a link, or lies behind one, and links are not followed';
/** What a system answers when the file is at fault, and not the machine. */
const FILES_FAULTS = new Set(['EACCES', 'EPERM', 'ELOOP', 'ENXIO']);

/** An agent's folder, from which only plain files are read. */
export class Folder {
  readonly #plainFolders = new Set<string>();

  constructor(readonly root: string) {}

  read(path: string, mostBytes: number): Buffer {
    try {
      let place = this.root;
      for (const name of path.split('/').slice(0, -1)) {
        place = join(place, name);
        if (!this.#plainFolders.has(place) && lstatSync(place).isSymbolicLink()) throw new BadFile(LINKED);
        this.#plainFolders.add(place);
      }
      return readPlainFile(join(this.root, path), mostBytes);
    } catch (error) {
      const code = error instanceof Error && 'code' in error ? String(error.code) : '';
      if (code === 'ENOENT' || code === 'ENOTDIR') throw new BadFile('it is not there', 'missing');
      throw FILES_FAULTS.has(code) ? new BadFile('it cannot be opened') : error;
    }
  }
}

function readPlainFile(file: string, mostBytes: number): Buffer {
  const found = lstatSync(file);
  if (found.isSymbolicLink()) throw new BadFile(LINKED);
  if (!found.isFile()) throw new BadFile('it is not a plain file');
  // A process that the agent left running could still swap it for a link or a pipe.
  const handle = openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const opened = fstatSync(handle);
    if (!opened.isFile()) throw new BadFile('it is not a plain file');
    if (opened.size > mostBytes) throw tooLarge();
    const bytes = Buffer.allocUnsafe(opened.size);
    return bytes.subarray(0, readSync(handle, bytes, 0, bytes.length, 0));
  } finally {
    closeSync(handle);
  }
}
