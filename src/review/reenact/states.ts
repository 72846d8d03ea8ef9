import { posix } from 'node:path';
import { undated } from '../../build/link/undated.js';
import type { DeliveredDocument } from '../../model/delivered.js';
import type { Entry } from '../../model/private/entry.js';
import { cutSegments } from '../../pack/world/segments.js';
import { fileChanges, type StateFile, type StateFolder } from './folders.js';
import type { States } from './tasks/states/index.js';
import { SetAside } from './tasks/work.js';

/** A document past the wall, or nothing if it is withheld. */
export type Crossed = (entry: Entry) => DeliveredDocument | undefined;

const LONGEST_BRIEF = 8000;

/** A folder's brief and changes, pseudonymised. Throws `SetAside`. */
export function statesOf(folder: StateFolder, crossed: Crossed): { states: States; ungraded: string[] } {
  const [brief, second] = folder.briefs;
  if (!brief) throw new SetAside('it has no file named brief, such as brief.txt');
  if (second) throw new SetAside('it has more than one file named brief');
  // The work may rest on any of its files, and an agent without one could not be graded fairly.
  const isLost = ({ entry }: StateFile): boolean =>
    !entry.holder && !entry.container && !(entry.empty && entry.status === 'read') && !crossed(entry);
  if (folder.hasGap || folder.before.some(isLost))
    throw new SetAside('one of its files is withheld, withdrawn or unreadable');
  if (folder.before.length === 0) throw new SetAside('it has no file in a folder named before');
  if (folder.after.length === 0) throw new SetAside('it has no file in a folder named after');
  const needed = (entry: Entry, what: string): DeliveredDocument => {
    const document = crossed(entry);
    if (!document) throw new SetAside(`${what} is withheld, empty or unreadable`);
    return document;
  };
  const text = needed(brief, 'its brief').content.text;
  if (text.length > LONGEST_BRIEF) throw new SetAside(`its brief is longer than ${LONGEST_BRIEF} characters`);

  const changed = ({ entry }: StateFile): DeliveredDocument => needed(entry, 'a file that was changed');
  const depth = folder.path.split('/').length;
  const { filed, edited, created } = fileChanges(folder);
  const ungraded = created.map(({ path }) => `the new file ${path}`);
  const workbooks = edited.flatMap(({ from, to }) => {
    const [was, is] = [from, to].map((file) => cutSegments(undated(changed(file)), undefined));
    if (!was?.tables.length || !is?.tables.length) {
      ungraded.push(`the changes to ${from.path}, which is no workbook`);
      return [];
    }
    const rows = is.segments.flatMap(({ segment }) => segment.row ?? []);
    return [{ document: from.entry.id, after: { names: is.tables.map(({ name }) => name), rows } }];
  });
  const filings = filed.map(({ from, to }) => {
    if (to.some(({ path }) => posix.basename(path) !== posix.basename(from.path)))
      ungraded.push(`the new name of ${from.path}`);
    return {
      document: changed(from).id,
      folders: to.map((file) => changed(file).path.split('/').slice(depth, -1).join('/')),
    };
  });
  const documents = folder.before.flatMap(({ entry }) => crossed(entry) ?? []);
  const root = documents[0]?.path.split('/').slice(0, depth).join('/') ?? '';
  const sorted = filings.toSorted((a, b) => (a.document < b.document ? -1 : 1));
  return {
    states: { brief: text, root, documents: documents.map(({ id }) => id), workbooks, filings: sorted },
    ungraded,
  };
}
