import { wordKeys } from '../../anonymise/words/tokens.js';
import { kindOf } from '../../domains/tools.js';
import { unique } from '../../model/collections.js';
import type { IsoDate } from '../../model/dates.js';
import { sha256 } from '../../model/ids.js';
import type { Call } from '../../model/task.js';
import { searchTerms } from '../../runtime/world/search-terms.js';
import { View } from '../../runtime/world/view.js';
import type { World } from '../../runtime/world/world.js';
import { forItem, itemOf, rewriteValues } from '../../tasks/proof/calls.js';
import type { Recording, RecordingStore } from '../../workspace/recordings.js';
import { recordedWork } from './tasks/recorded.js';
import { SetAside, type Work } from './tasks/work.js';
import type { Seen, TypedText } from './typed-text.js';

const ID = /^[a-z]+_[0-9a-f]{12}$/;
/** Too short to be an account or a telephone. */
const FIGURE = /^-?(\d{1,6}|\d+\.\d+)$/;
const SHORTEST_SURROGATE = 3;
/** These arguments are chosen from what the desk offers, so a word such as Cash or May in one is no person. */
const CHOSEN = new Set(['account', 'folder', 'sheet']);
/** These take one of a tool's own words, or an address. */
const FIXED = new Set(['cell', 'reason', 'row']);

const viewOn = (world: World, before: IsoDate): View =>
  new View(world, { before, hide: [], show: [], inbox: [] });

function valuesOf(writes: readonly Call[]): string[] {
  const values = writes.map(itemOf);
  for (const call of writes) rewriteValues(call, kindOf, (value) => values.push(value));
  return values;
}

/** All that the expert typed. */
export function typedIn({ brief, writes }: Recording): string {
  return [brief, ...valuesOf(writes)].join('\n');
}

/** Names may be given other surrogates. Figures stay, so they tell whether it is still the same paper or row. */
function figuresOf(id: string, view: View): string | undefined {
  const row = view.line(id);
  const segments = row ? [row] : view.segmentsOf(id);
  const figures = segments.flatMap(({ text }) => text.match(/\d+/g) ?? []);
  return segments.length > 0 ? sha256(figures.join(' ')).slice(0, 16) : undefined;
}

export function sourcesOf(
  { date, workbook, writes }: Pick<Recording, 'date' | 'workbook' | 'writes'>,
  world: World,
): Recording['sources'] {
  const view = viewOn(world, date);
  return unique([workbook ?? '', ...valuesOf(writes)]).flatMap((id) => {
    const figures = ID.test(id) && figuresOf(id, view);
    return figures ? [{ id, document: view.line(id)?.document ?? id, figures }] : [];
  });
}

/** Notes whom each typed surrogate stands for. It must run while `surrogates` are still those of the last pack. */
export function withOriginals(
  store: RecordingStore,
  surrogates: () => ReadonlyMap<string, string>,
): Recording[] {
  const stored = store.recordings.all();
  if (stored.every(({ originals }) => originals)) return stored;
  const originalOf = new Map([...surrogates()].map(([original, surrogate]) => [surrogate, original]));
  const noted = (recording: Recording): Recording['originals'] =>
    unique(wordKeys(typedIn(recording))).flatMap((word): [string, string][] => {
      const original = word.length >= SHORTEST_SURROGATE && originalOf.get(word);
      return original ? [[word, original]] : [];
    });
  store.recordings.update((all) => all.map((one) => ({ ...one, originals: one.originals ?? noted(one) })));
  return store.recordings.all();
}

/** Looks for typed text in the delivered documents. */
function shownIn(
  world: World,
  { sources }: Recording,
): Pick<Seen, 'showsNumber'> & { shows(text: string, flags?: string): boolean } {
  const files = world.filesUnder('').flatMap(({ path, tables }) => [path, ...tables.map(({ name }) => name)]);
  const segmentsWith = (text: string): { text: string }[] => {
    const terms = searchTerms(text);
    return terms.length > 0 ? world.segmentsWith(terms) : [];
  };
  return {
    shows(text, flags = '') {
      const escaped = text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
      const whole = new RegExp(`(?<![\\p{L}\\p{N}])${escaped}(?![\\p{L}\\p{N}])`, `u${flags}`);
      return files.some((name) => whole.test(name)) || segmentsWith(text).some((one) => whole.test(one.text));
    },
    showsNumber(text) {
      const compact = text.replace(/[^a-z\d]/gi, '');
      const spaced = new RegExp([...compact].join('[ ()./-]{0,2}'), 'i');
      // The index finds only the usual spacings, so the recording's own documents are read whole.
      const candidates = [
        ...[text, compact, compact.replace(/.{4}/g, '$& ')].flatMap(segmentsWith),
        ...unique(sources.map(({ document }) => document)).flatMap((id) => world.segmentsOf(id)),
      ];
      return candidates.some((one) => spaced.test(one.text));
    },
  };
}

/** The recording in this batch's words and ids. Throws `SetAside`. */
export function deliveredWork(
  recording: Recording,
  { world, wall, surrogates }: { world: World; wall: TypedText; surrogates: ReadonlyMap<string, string> },
): Work {
  const ids = presentIds(recording, world);
  const originals = new Map(recording.originals);
  const desk = shownIn(world, recording);
  const cross = (typed: string, isChosen = false): string => {
    const { text, words } = wall.updated(typed, originals, surrogates);
    if (words.some((word) => !desk.shows(word, 'i')))
      throw new SetAside('it uses a name that no document now has');
    const isOffered = isChosen && desk.shows(text, 'i');
    const crossed = wall.cross(text, {
      ...desk,
      surrogates: new Set(isOffered ? wordKeys(text) : words),
      ...(isOffered && { shows: () => true }),
    });
    if (crossed === undefined) throw new SetAside('a real name in its text could not be replaced');
    return crossed;
  };
  const writes = recording.writes.map((write) => {
    const call = rewriteValues(
      forItem(write, ids.get(itemOf(write)) ?? itemOf(write)),
      kindOf,
      (value, { kind, name }) => {
        if (ids.has(value)) return ids.get(value);
        return kind !== 'text' || FIXED.has(name) || FIGURE.test(value)
          ? value
          : cross(value, CHOSEN.has(name));
      },
    );
    return { ...call, graded: write.graded };
  });
  return recordedWork({ ...recording, brief: cross(recording.brief) }, writes, world);
}

/** A row's id is its place in its file, so it is looked for again if lines were added above it. */
function presentIds({ date, sources }: Recording, world: World): Map<string, string> {
  const view = viewOn(world, date);
  const present = ({ id, document, figures }: Recording['sources'][number]): string => {
    if (figuresOf(id, view) === figures) return id;
    if (!view.file(document))
      throw new SetAside('a document that it rests on is no longer delivered in its half');
    const rows = id === document ? [] : view.segmentsOf(document);
    const [moved, rival] = rows.filter((row) => row.line && figuresOf(row.id, view) === figures);
    if (!moved || rival) throw new SetAside('the figures of a document or row that it rests on have changed');
    return moved.id;
  };
  return new Map(sources.map((source) => [source.id, present(source)]));
}
