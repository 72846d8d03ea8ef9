import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { InputError } from '../model/errors.js';

/** Fills a new or empty folder outside the `packs` that it is made from, whole or not at all. */
export async function writeWholeFolder<T>(
  typed: string,
  packs: readonly string[],
  write: (directory: string) => T | Promise<T>,
): Promise<T> {
  const out = freeFolder(typed, packs);
  mkdirSync(dirname(out), { recursive: true });
  // Inside a folder that exists, since it may be a mount, and nothing can be renamed across one.
  const stage = mkdtempSync(existsSync(out) ? join(out, '.partial-') : `${out}.partial-`);
  try {
    const directory = join(stage, 'whole');
    mkdirSync(directory);
    const result = await write(directory);
    // An existing folder is filled, not replaced: it may be someone's working folder.
    if (!existsSync(out)) renameSync(directory, out);
    else for (const entry of readdirSync(directory)) renameSync(join(directory, entry), join(out, entry));
    return result;
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
}

function freeFolder(typed: string, packs: readonly string[]): string {
  const out = followed(resolve(typed));
  if (packs.some((pack) => `${out}${sep}`.startsWith(`${realpathSync(pack)}${sep}`)))
    throw new InputError(
      `${typed} is inside the pack, which would then fail its check. Choose another --out.`,
    );
  if (existsSync(out) && (!statSync(out).isDirectory() || readdirSync(out).length > 0))
    throw new InputError(`${typed} exists and is not an empty folder. Remove it, or choose another --out.`);
  return out;
}

function followed(path: string): string {
  if (existsSync(path) || dirname(path) === path) return realpathSync(path);
  return join(followed(dirname(path)), basename(path));
}
