import { posix } from 'node:path';
import { groupBy } from '../../model/collections.js';
import { textAt } from '../../model/content.js';
import type { Entry } from '../../model/private/entry.js';
import { foldWords } from '../../text/folding.js';
import type { Estate } from '../revise/estate.js';

/** Tools that download attachments put an id before the name or a hash after it, and rewrite its spaces and signs. */
const nameOf = (path: string): string =>
  foldWords(
    posix
      .basename(path)
      .replace(/^(?:F[A-Z\d]{6,}|\d{5,})[-_]|-(?:[\dA-F]{5}|[\da-f]{16})(?=\.\w+$)|%20/g, ''),
  ).join('');

/**
 * An export keeps its attachments beside its messages, not inside them. This gives those of a withheld thread or
 * ticket: the files with the names that it gives, and all that lies in the folder of a private channel.
 */
export function attachmentsIn(
  estate: Estate,
  isWithheld: (entry: Entry) => boolean,
): (entry: Entry) => Entry[] {
  const byName = groupBy(estate.entries, ({ path }) => nameOf(path));
  const heldBy = groupBy(estate.entries, ({ holder }) => holder);
  return (entry) => {
    const { document } = estate.source(entry);
    const names = document.parts?.flatMap(({ files }) => files.map((at) => textAt(document, at))) ?? [];
    const named = names.flatMap((name) => byName.get(nameOf(name)) ?? []);
    const { holder } = entry;
    const siblings = (holder && heldBy.get(holder))?.filter(({ format }) => format === entry.format);
    const isWholeChannel =
      holder && document.privateAs && siblings?.[0] === entry && siblings.every(isWithheld);
    return isWholeChannel
      ? [...named, ...estate.entries.filter(({ path }) => path.startsWith(`${holder.path}/`))]
      : named;
  };
}
