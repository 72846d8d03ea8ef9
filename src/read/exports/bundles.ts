import { posix } from 'node:path';
import { z } from 'zod';
import { groupBy, unique } from '../../model/collections.js';
import { startsWith } from '../../text/bytes.js';
import { decodeText } from '../../text/encodings.js';
import type { Channel, Item, User } from './items.js';
import { mapJson, type Place, type Vendor } from './vendor.js';
import { MARKED_BYTES, unwrapped, vendorOf } from './vendors/index.js';

// A thread goes on in the next day's file, and only the user list says who wrote it. So such files are joined into
// one bundle, which is then read and cached as any file is.

const SIGNATURE = 'Deskwork bundle\n';

/** A file that may belong to an export. */
export interface Candidate {
  path: string;
  /** Its first `length` bytes, or all of them. */
  read(length?: number): Uint8Array;
}

export interface Bundle<File> {
  /** The folder that its files share. */
  path: string;
  files: File[];
  /** Joins the files' bytes, which are given in the same order. */
  join(contents: readonly Uint8Array[]): Buffer;
}

/** One JSON value, or one on each line. */
export function parseJson(bytes: Uint8Array): unknown {
  const text = unwrapped(decodeText(bytes)).trim();
  const isLines = /^[[{].*[\]}][ \t]*\n\s*[[{]/.test(text);
  return isLines ? text.split(/\n\s*/).map((line): unknown => JSON.parse(line)) : JSON.parse(text);
}

const folderOf = (path: string): string => posix.dirname(path).replace(/^\.$/, '');
const isWithin = (path: string, folder: string): boolean => !folder || `${path}/`.startsWith(`${folder}/`);
export const placeOf = (path: string): Place => ({
  folder: posix.basename(folderOf(path)),
  file: posix.basename(path),
});

/** The files that must be read together. The lists stay files of their own, and lend each bundle what it needs. */
export function findBundles<File extends Candidate>(files: readonly File[]): Bundle<File>[] {
  const marked = files.flatMap((file) => {
    if (!/\.(?:nd)?jsonl?$/i.test(file.path)) return [];
    const found = vendorOf(file.read(MARKED_BYTES));
    return found?.vendor.spreadOver ? { file, ...found } : [];
  });
  const taken = new Set<string>();
  return [...groupBy(marked, ({ vendor }) => vendor)].flatMap(([vendor, own]) => {
    const lists = own.flatMap(({ file, isList }) => (isList ? readList(file, vendor) : []));
    const content = own.flatMap(({ file, isList }) => (isList ? [] : file));
    const isByFolder = vendor.spreadOver === 'folder';
    return [...groupBy(content, ({ path }) => (isByFolder ? folderOf(path) : '')).values()].map((members) => {
      let folder = folderOf(members[0]?.path ?? '');
      while (!members.every(({ path }) => isWithin(path, folder))) folder = folderOf(folder);
      const path = folder && !taken.has(folder) ? folder : posix.join(folder, vendor.format);
      taken.add(path);
      const inReach = lists.filter((list) => !isByFolder || isWithin(folder, list.folder));
      const join = (contents: readonly Uint8Array[]): Buffer => {
        const header: Header = {
          folder: posix.basename(folder),
          listed: entriesNamed(inReach, contents, isByFolder ? posix.basename(folder) : undefined),
          files: members.map((file, at) => [
            posix.relative(`/${folder}`, `/${file.path}`),
            contents[at]?.length ?? 0,
          ]),
        };
        return Buffer.concat([Buffer.from(`${SIGNATURE}${JSON.stringify(header)}\n`), ...contents]);
      };
      return { path, files: members, join };
    });
  });
}

interface List {
  folder: string;
  /** By id, and a channel also by name. */
  entries: Map<string, (User | Channel)[]>;
}

function readList(file: Candidate, vendor: Vendor): List {
  const folder = folderOf(file.path);
  try {
    const listed = (mapJson(parseJson(file.read()), vendor, placeOf(file.path)) ?? []).filter(
      (item) => item.is === 'user' || item.is === 'channel',
    );
    const channels = listed.filter((item) => item.is === 'channel');
    const byName = groupBy(channels, ({ name }) => name?.normalize());
    return { folder, entries: new Map([...byName, ...groupBy(listed, ({ id }) => id)]) };
  } catch {
    // The list's own reading reports the damage.
    return { folder, entries: new Map() };
  }
}

/** A channel takes only the entries that it names, so that a new user does not make every channel be read again. */
function entriesNamed(lists: readonly List[], contents: readonly Uint8Array[], channel?: string): Item[] {
  if (channel === undefined) return unique(lists.flatMap(({ entries }) => [...entries.values()].flat()));
  const named = new Set([channel.normalize()]);
  for (const bytes of contents)
    for (const [word] of decodeText(bytes).matchAll(/\b[A-Z\d]{2,}\b/g)) named.add(word);
  return [...named].flatMap((word) => lists.flatMap((list) => list.entries.get(word) ?? []));
}

const maybe = z.string().nullish();
const headerSchema = z.object({
  folder: z.string(),
  listed: z.array(
    z.union([
      z.object({
        is: z.literal('user'),
        id: z.string(),
        names: z.array(maybe),
        handles: z.array(maybe).optional(),
        email: maybe,
        isBot: z.boolean().nullish(),
      }),
      z.object({ is: z.literal('channel'), id: z.string(), name: maybe, isPrivate: z.boolean() }),
    ]),
  ),
  files: z.array(z.tuple([z.string(), z.int()])),
});
type Header = Omit<z.infer<typeof headerSchema>, 'listed'> & { listed: Item[] };

export const isBundle = (bytes: Uint8Array): boolean => startsWith(bytes, SIGNATURE);

export function openBundle(bytes: Uint8Array): {
  folder: string;
  listed: Item[];
  files: { name: string; bytes: Uint8Array }[];
} {
  let end = bytes.indexOf(10, SIGNATURE.length) + 1;
  const header = headerSchema.parse(
    JSON.parse(Buffer.from(bytes.subarray(SIGNATURE.length, end)).toString()),
  );
  const files = header.files.map(([name, size]) => {
    end += size;
    return { name, bytes: bytes.subarray(end - size, end) };
  });
  return { ...header, files };
}
