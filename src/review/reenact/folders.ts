import { posix } from 'node:path';
import type { Estate } from '../../build/revise/estate.js';
import { groupBy } from '../../model/collections.js';
import type { Entry } from '../../model/private/entry.js';

/** A folder with a brief, and the states of the files before and after the work. */
export interface StateFolder {
  /** With its last `/`; empty for the estate's own folder. */
  path: string;
  briefs: Entry[];
  before: StateFile[];
  after: StateFile[];
  /** A file of either state was withdrawn, out of scope or could not be opened. */
  hasGap: boolean;
}

export interface StateFile {
  entry: Entry;
  /** From the state's own folder. */
  path: string;
}

const STATE = /(?:^|\/)(before|after)\//i;
const BRIEF = /^brief(\.\w+)?$/i;

/** Any two of the three parts make one, so that a later state is never delivered for want of a brief. */
export function stateFolders({ entries, skipped }: Pick<Estate, 'entries' | 'skipped'>): StateFolder[] {
  const gaps = new Set(
    skipped.flatMap(({ path, cause }) => {
      const state = cause !== 'not-a-document' && STATE.exec(path);
      return state ? path.slice(0, state.index && state.index + 1) : [];
    }),
  );
  const parts = entries.flatMap((entry) => {
    const state = STATE.exec(entry.path);
    const name = posix.basename(entry.path);
    if (!state)
      return BRIEF.test(name)
        ? [{ entry, part: 'brief', folder: entry.path.slice(0, -name.length), path: name }]
        : [];
    const end = state.index + state[0].length;
    const part = state[1]?.toLowerCase() ?? '';
    return [{ entry, part, folder: entry.path.slice(0, end - part.length - 1), path: entry.path.slice(end) }];
  });
  return [...groupBy(parts, ({ folder }) => folder)].flatMap(([path, own]) => {
    const byPart = groupBy(own, ({ part }) => part);
    const [briefs = [], before = [], after = []] = ['brief', 'before', 'after'].map((part) =>
      byPart.get(part),
    );
    return byPart.size < 2
      ? []
      : [{ path, briefs: briefs.map(({ entry }) => entry), before, after, hasGap: gaps.has(path) }];
  });
}

export interface FileChanges {
  /** The same bytes in other folders. */
  filed: { from: StateFile; to: StateFile[] }[];
  edited: { from: StateFile; to: StateFile }[];
  created: StateFile[];
}

/** A file that the later state lacks is taken to be untouched, so that state need hold only what changed. */
export function fileChanges({ before, after }: StateFolder): FileChanges {
  const isFile = ({ entry }: StateFile): boolean => !entry.holder || entry.holder.container === true;
  const [early, late] = [before.filter(isFile), after.filter(isFile)];
  const atPath = new Map(early.map((file) => [file.path, file]));
  const stayed = new Set(
    late.filter(({ path, entry }) => atPath.get(path)?.entry.hash === entry.hash).map(({ path }) => path),
  );
  const arrivals = groupBy(
    late.filter(({ path }) => !stayed.has(path)),
    ({ entry }) => entry.hash,
  );
  const changes: FileChanges = { filed: [], edited: [], created: [] };

  const withBytes = groupBy(early, ({ entry }) => entry.hash);
  const unknown = [...arrivals].flatMap(([hash, arrived]) => {
    const copies = withBytes.get(hash) ?? [];
    const from = copies.find(({ path }) => !stayed.has(path)) ?? copies[0];
    if (!from) return arrived;
    const to = arrived.filter(({ path }) => posix.dirname(path) !== posix.dirname(from.path));
    if (to.length > 0) changes.filed.push({ from, to });
    return [];
  });
  // A file may be saved under a new name, as "v2". It is known by its format if nothing else could be meant.
  const unplaced = unknown.filter(({ path }) => !atPath.has(path));
  const taken = new Set([...unknown.map(({ path }) => path), ...changes.filed.map(({ from }) => from.path)]);
  const free = early.filter(({ path }) => !taken.has(path));
  const namesOf = [({ path }: StateFile) => posix.basename(path), ({ entry }: StateFile) => entry.format];
  const lookUps = namesOf.map((nameOf) => ({
    nameOf,
    old: groupBy(free, nameOf),
    fresh: groupBy(unplaced, nameOf),
  }));
  for (const to of unknown) {
    const candidates = lookUps.flatMap(({ nameOf, old, fresh }) => {
      const alike = old.get(nameOf(to)) ?? [];
      const gone = alike.length > 1 ? alike.filter(({ path }) => !stayed.has(path)) : alike;
      return gone.length === 1 && fresh.get(nameOf(to))?.length === 1 ? gone : [];
    });
    const from = atPath.get(to.path) ?? candidates[0];
    if (from) changes.edited.push({ from, to });
    else changes.created.push(to);
  }
  return changes;
}
