import { messageOf } from '../../model/errors.js';
import { type Child, type Reader, type Reading, Unreadable } from '../reader.js';
import { textReader } from '../text/index.js';
import { findBundles, isBundle, openBundle, parseJson, placeOf } from './bundles.js';
import { conversationsOf, type Rendered } from './conversations.js';
import { type Item, itemsOf } from './items.js';
import { ticketsOf } from './tickets.js';
import { Users } from './users.js';
import { mapJson, NoExport, type Place } from './vendor.js';
import { vendorOf } from './vendors/index.js';

/** A JSON file of a chat's or a tracker's export, by itself. */
export const jsonExportReader: Reader = {
  format: 'export',
  accepts: (bytes) => vendorOf(bytes) !== undefined,
  async read(bytes, context) {
    const mapped = mapFile(bytes, { folder: '', file: '' });
    return mapped ? readingOf(mapped.items, mapped.format) : textReader.read(bytes, context);
  },
};

export const bundleReader: Reader = {
  format: 'export',
  accepts: isBundle,
  async read(bytes) {
    const { folder, listed, files } = openBundle(bytes);
    const [found, others]: [Item[][], Child[]] = [[listed], []];
    let format = 'export';
    for (const file of files) {
      try {
        const mapped = mapFile(file.bytes, placeOf(`${folder}/${file.name}`));
        if (!mapped) others.push(file);
        found.push(mapped?.items ?? []);
        format = mapped?.format ?? format;
      } catch (error) {
        others.push({ ...file, failure: messageOf(error) });
      }
    }
    const { children = [], ...reading } = readingOf(found.flat(), format, true);
    return { ...reading, children: [...children, ...others] };
  },
};

/** An archive's members, with those that must be read together joined. */
export function withBundles(members: Child[]): Child[] {
  const bundles = findBundles(
    members.map((child) => ({ child, path: child.name, read: (length) => child.bytes.subarray(0, length) })),
  );
  const joined = new Set(bundles.flatMap(({ files }) => files.map(({ child }) => child)));
  return [
    ...members.filter((child) => !joined.has(child)),
    ...bundles.map(({ path, files, join }) => ({
      name: path,
      bytes: join(files.map(({ child }) => child.bytes)),
    })),
  ];
}

/** Gives nothing for JSON that only resembles an export. */
function mapFile(bytes: Uint8Array, place: Place): { format: string; items: Item[] } | undefined {
  const vendor = vendorOf(bytes)?.vendor;
  try {
    return vendor && { format: vendor.format, items: mapJson(parseJson(bytes), vendor, place) };
  } catch (error) {
    if (error instanceof NoExport) return undefined;
    if (!(error instanceof SyntaxError)) throw error;
    // Read as plain text, it would deliver its ids and tokens, and show its last day's values from its first.
    throw new Unreadable('It is part of an export, but its JSON is damaged or cut short. Export it again.');
  }
}

/** A file that holds one ticket or conversation is that document. Any other holds its documents as a mailbox does. */
export function readingOf(items: readonly Item[], format: string, isFolder = false): Reading {
  const users = new Users(items);
  const rendered = [...conversationsOf(items, users, format), ...ticketsOf(items, users, format)];
  const partial = itemsOf(items, 'gap')[0]?.reason;
  const whole = { users: users.all, ...(partial && { partial }) };
  if (rendered[0] && rendered.length === 1 && !isFolder) return { ...rendered[0].reading, ...whole };
  const reason =
    'It holds no messages or tickets. The users that it lists are replaced wherever they are named.';
  return {
    format,
    text: '',
    container: true,
    ...(rendered.length === 0 && { reason }),
    ...whole,
    children: rendered.map(childOf),
  };
}

function childOf({ name, reading }: Rendered): Child {
  return { name: `${name}.txt`, bytes: Buffer.from(reading.text), reader: { read: async () => reading } };
}
