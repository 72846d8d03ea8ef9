import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';
import { compareText } from '../../model/collections.js';
import { findBundles } from '../../read/exports/bundles.js';
import type { EstateFile } from './files.js';

const FLAGS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;

/** Lists the files of an export that must be read together as one, under their folder's path. */
export function withBundles(files: readonly EstateFile[], mayOpen = (_path: string) => true): EstateFile[] {
  const bundles = findBundles(
    files
      .filter(({ path, skipped }) => !skipped && mayOpen(path))
      .map((file) => ({ file, path: file.path, read: (length) => startOf(file, length) })),
  ).map(({ path, files: members, join }): EstateFile => {
    const parts = members.map(({ file }) => file);
    return { path, location: parts[0]?.location ?? Buffer.alloc(0), bundle: { parts, join } };
  });
  if (bundles.length === 0) return [...files];
  const joined = new Set(bundles.flatMap(({ bundle }) => bundle?.parts ?? []));
  return [...files.filter((file) => !joined.has(file)), ...bundles].sort((a, b) =>
    compareText(a.path, b.path),
  );
}

/** A file that cannot be opened belongs to no bundle, and is reported when it is read by itself. */
function startOf({ location }: EstateFile, length = Number.POSITIVE_INFINITY): Uint8Array {
  try {
    const handle = openSync(location, FLAGS);
    try {
      const bytes = Buffer.alloc(Math.min(length, fstatSync(handle).size));
      return bytes.subarray(0, readSync(handle, bytes));
    } finally {
      closeSync(handle);
    }
  } catch {
    return new Uint8Array();
  }
}
