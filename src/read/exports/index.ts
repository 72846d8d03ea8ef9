import { messageOf } from '../../model/errors.js';
import { headText } from '../../text/encodings.js';
import { type Child, type Reader, type Reading, Unreadable } from '../reader.js';
import { textReader } from '../text/index.js';
import { findBundles, isBundle, openBundle, parseJson, placeOf } from './bundles.js';
import { conversationsOf } from './conversations.js';
import { type Item, itemsOf } from './items.js';
import { holding } from './rendered.js';
import { ticketsOf } from './tickets.js';
import { Users } from './users.js';
import { mapJson, type Place } from './vendor.js';
import { vendorOf } from './vendors/index.js';
import { jira } from './vendors/jira.js';
import { isJiraCsv, isJiraXml, issuesOfCsv, issuesOfXml } from './vendors/jira-saved.js';

/** A JSON file of a chat's or a tracker's export, by itself. */
export const jsonExportReader: Reader = {
  format: 'export',
  accepts: (bytes) => vendorOf(bytes) !== undefined,
  async read(bytes) {
    const { items, format } = mapFile(bytes, placeOf(''));
    return readingOf(items, format);
  },
};

export const savedJiraReader: Reader = {
  format: 'jira',
  accepts: (bytes) => [isJiraXml, isJiraCsv].some((test) => test(headText(bytes))),
  async read(bytes, context) {
    const plain = await textReader.read(bytes, context);
    const issues = isJiraXml(headText(bytes)) ? issuesOfXml(plain.text) : issuesOfCsv(plain);
    if (issues.length === 0) return plain;
    const items = mapJson(issues, jira, placeOf(''));
    if (!items)
      throw new Unreadable(
        'None of its tickets has a time of creation that can be read. Export it from Jira again.',
      );
    return readingOf(plain.partial ? [...items, { is: 'gap', reason: plain.partial }] : items, 'jira');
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
        found.push(mapped.items);
        format = mapped.format;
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

/** A file that fails is never read as plain text, which would deliver its private messages, tokens and later days. */
function mapFile(bytes: Uint8Array, place: Place): { format: string; items: Item[] } {
  const vendor = vendorOf(bytes)?.vendor;
  try {
    const items = vendor && mapJson(parseJson(bytes), vendor, place);
    if (items) return { format: vendor.format, items };
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw new Unreadable('It is part of an export, but its JSON is damaged or cut short. Export it again.');
  }
  throw new Unreadable(
    "It has the keys of a chat's or a tracker's export, but no message, ticket or user in it can be read. Export it again with all its fields.",
  );
}

function readingOf(items: readonly Item[], format: string, isFolder = false): Reading {
  const users = new Users(items);
  const rendered = [...conversationsOf(items, users, format), ...ticketsOf(items, users, format)];
  const tickets = new Set(itemsOf(items, 'ticket').map(({ id }) => id));
  const strays = itemsOf(items, 'comment').filter(({ ticket }) => !tickets.has(ticket)).length;
  const lost = `${strays} of its comments belong to tickets that are not in the export, and were left out. Export those too.`;
  const partial = itemsOf(items, 'gap')[0]?.reason ?? (strays > 0 ? lost : undefined);
  const ifEmpty =
    'It holds no messages or tickets. The users that it lists are replaced wherever they are named.';
  return holding(rendered, { format, users: users.all, partial }, ifEmpty, isFolder);
}
