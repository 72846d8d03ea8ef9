import type { Workbook } from '../../../verifiers/formulas/workbook.js';
import { compareText, groupBy, perObject } from '../../model/collections.js';
import type { Edit } from '../../model/job.js';
import type { ViewSpec } from '../../model/task.js';
import {
  type PageLayout,
  rowsIn,
  rowText,
  type Segment,
  type WorldFile,
  type WorldRow,
} from '../../model/world.js';
import { foldWords } from '../../text/folding.js';
import { withBlanks } from './blanks.js';
import { lacksResults, positionsIn, renumbered, withEdits, withResults } from './edits.js';
import { countBefore, folderOf, isInScope, subfolderOf } from './folders.js';
import { printedPages } from './pages.js';
import type { Hit } from './search-index.js';
import { occurrences, type SearchTerm } from './search-terms.js';
import { showsSegment } from './window.js';
import { sharedWorkbook } from './workbooks.js';
import type { World } from './world.js';

/** The folder in which a task's own documents lie, whatever their real place. */
const INBOX = '(inbox)';

/** A task is played hundreds of times, and in a large estate its lists are long. A spec must not change once viewed. */
const setsOf = perObject(
  ({ hide, show, inbox }: ViewSpec) => [new Set(hide), new Set(inbox), new Set([...show, ...inbox])] as const,
);

const bySheet = perObject((segments: readonly Segment[]) => groupBy(segments, ({ row }) => row?.table));
const lackingResults = perObject((segments: readonly Segment[]) =>
  segments.filter(lacksResults).map(({ id }) => id),
);

function writesFormula(edit: Edit): boolean {
  const cells = edit.op === 'change' ? edit.cells : edit.op === 'add' ? edit.row?.cells : undefined;
  return cells?.some(({ formula }) => formula !== undefined) ?? false;
}

/** A world as one task sees it. What it leaves out cannot be told from what never existed. */
export class View {
  readonly #world: World;
  readonly #spec: ViewSpec;
  readonly #hidden: ReadonlySet<string>;
  readonly #inbox: ReadonlySet<string>;
  readonly #timeless: ReadonlySet<string>;
  /** By document. They are the spec's own, or else an agent's on top of the view `#start`. */
  readonly #edits: ReadonlyMap<string, Edit[]>;
  readonly #start?: View;
  #edited?: Map<string, Segment | undefined>;
  /** The segments of the documents that are edited, in this view or in one that is made from it. */
  readonly #books = new Map<string, Segment[]>();
  /** By document and id, the segments whose formulas were worked out after an agent's edits. */
  readonly #results = new Map<string, Map<string, Segment>>();
  /** By their `before`, the views that differ from this one in nothing else. They share the map. */
  #byDay?: Map<string | undefined, View>;

  constructor(world: World, spec: ViewSpec, work?: { start: View; edits: readonly Edit[] }) {
    this.#edits = groupBy(work?.edits ?? spec.edits ?? [], ({ document }) => document);
    this.#start = work?.start;
    this.#world = world;
    this.#spec = spec;
    [this.#hidden, this.#inbox, this.#timeless] = setsOf(spec);
  }

  /** The same desk after an agent's edits. */
  edited(edits: readonly Edit[]): View {
    for (const { document } of edits) this.#book(document);
    return new View(this.#world, this.#spec, { start: this, edits });
  }

  /** The same desk on another morning, without an agent's edits. */
  asOf(before: string): View {
    if (this.#start) return this.#start.asOf(before);
    this.#byDay ??= new Map([[this.#spec.before, this]]);
    const view = this.#byDay.get(before) ?? new View(this.#world, { ...this.#spec, before });
    view.#byDay = this.#byDay.set(before, view);
    return view;
  }

  shows(segment: Pick<Segment, 'id' | 'document' | 'knownAt'>): boolean {
    if (this.#hidden.has(segment.id) || this.#hidden.has(segment.document)) return false;
    if (!isInScope(this.#world, this.#spec, segment.document)) return false;
    const { before, window } = this.#spec;
    if (window && !showsSegment(window, segment)) return false;
    if (!before || this.#timeless.has(segment.document)) return true;
    return segment.knownAt !== undefined && segment.knownAt < before;
  }

  /** An agent gets its pages only as images. Its words are still here, for the derivations and for drawing it. */
  isPicture(document: string): boolean {
    return this.#spec.pictures?.includes(document) ?? false;
  }

  file(id: string): WorldFile | undefined {
    const file = this.#world.file(id);
    if (!file) return this.#spec.files?.find((added) => added.id === id);
    return this.#showsAnyOf(id) ? this.#placed(file) : undefined;
  }

  /** Those at or below a folder, in path order. */
  filesUnder(folder: string): WorldFile[] {
    const prefix = folder ? `${folder}/` : '';
    return [
      ...this.#arrived(prefix),
      ...this.#world.filesUnder(prefix).filter(({ id }) => this.#isFiled(id)),
    ];
  }

  /** A folder's own documents, and how many lie below each of its subfolders, at the cost of what it lists. */
  listing(folder: string): { subfolders: [path: string, documents: number][]; files: WorldFile[] } {
    const { before } = this.#spec;
    const prefix = folder ? `${folder}/` : '';
    const whole = folderOf(this.#world, prefix, this.#spec);
    const counts = new Map<string, number>();
    const count = (path: string, change: number): void => {
      const subfolder = path.startsWith(prefix) ? subfolderOf(path, prefix) : undefined;
      if (subfolder !== undefined) counts.set(subfolder, (counts.get(subfolder) ?? 0) + change);
    };
    const arrived = this.#arrived(prefix);
    for (const { path } of arrived) count(path, 1);
    for (const [subfolder, days] of whole.subfolders) count(`${subfolder}/`, countBefore(days, before));

    // The days alone decide for every document but those that the view names.
    const named = [...this.#hidden, ...this.#timeless, ...(this.#spec.window?.books ?? [])].map(
      (id) => this.#world.documentOf(id) ?? id,
    );
    for (const id of new Set(named)) {
      const [file, day] = [this.#world.file(id), this.#world.firstKnownOf(id)?.knownAt];
      if (!file || !isInScope(this.#world, this.#spec, id)) continue;
      const counted = !before || (day !== undefined && day < before);
      count(file.path, Number(this.#isFiled(id)) - Number(counted));
    }
    const files = [
      ...arrived.filter(({ path }) => subfolderOf(path, prefix) === undefined),
      ...whole.files.filter(({ id }) => this.#isFiled(id)),
    ];
    return { subfolders: [...counts].filter(([, documents]) => documents > 0), files };
  }

  /** A row or a book's entry. */
  line(id: string): Segment | undefined {
    const segment = this.segmentAt({ id });
    return segment?.line ? segment : undefined;
  }

  /** Callers share the list, and must not change it. */
  segmentsOf(document: string): Segment[] {
    const known = this.#books.get(document);
    if (known) return known;
    const unedited = this.#start?.segmentsOf(document) ?? this.#visible(document);
    const edits = this.#edits.get(document);
    if (!edits) return unedited;
    const edited = withEdits(unedited, edits, this.#start && positionsIn(unedited));
    const file = this.#world.file(document);
    const isDelimited = file?.tables.length === 1 && ['csv', 'text'].includes(file.format);
    const planted = isDelimited && !this.#start ? renumbered(edited) : edited;
    const mayLackResults = this.#start && (lackingResults(unedited).length > 0 || edits.some(writesFormula));
    const segments = mayLackResults ? this.#withResults(document, edited) : planted;
    this.#books.set(document, segments);
    return segments;
  }

  /** One sheet's rows, at the cost of that sheet alone unless the workbook is edited. */
  rowsOf(document: string, table: number): WorldRow[] {
    if (this.#start || this.#edits.has(document) || this.#hidden.has(document))
      return rowsIn(bySheet(this.segmentsOf(document)).get(table) ?? []);
    const segments = bySheet(this.#world.segmentsOf(document)).get(table) ?? [];
    return rowsIn(
      segments.filter((segment) => this.shows(segment)).map((segment) => this.#asFilled(segment)),
    );
  }

  /** A document's sheets, which the episodes of a task share. It leaves out an agent's edits. */
  sharedWorkbook(document: string): Workbook | undefined {
    return sharedWorkbook(this.#world, this.#spec, document, this.#start ?? this);
  }

  /** Those of a document's segments that have these ids, in its order. A long book is indexed once, and not searched. */
  segmentsAmong(document: string, ids: ReadonlySet<string>): Segment[] {
    const [start, edits] = [this.#start, this.#edits.get(document) ?? []];
    if (!start) {
      const segments = this.#book(document);
      const positions = positionsIn(segments);
      const found = [...ids].map((id) => positions.get(id) ?? -1).filter((position) => position >= 0);
      return found
        .sort((a, b) => a - b)
        .map((position) => segments[position])
        .filter((segment) => segment !== undefined);
    }
    const wanted = editedAmong(start, document, ids, edits).filter(({ id }) => ids.has(id));
    return wanted.some(lacksResults) ? this.#withResults(document, wanted) : wanted;
  }

  /** After an agent's edit of a workbook, each of its formulas that lacks a result is worked out, once for this view. */
  #withResults(document: string, segments: Segment[]): Segment[] {
    const [start, edits] = [this.#start, this.#edits.get(document)];
    if (!start || !edits) return segments;
    let results = this.#results.get(document);
    if (!results) {
      const unedited = start.segmentsOf(document);
      const lacking = editedAmong(start, document, lackingResults(unedited), edits).filter(lacksResults);
      const rowsOf = (table: number): WorldRow[] =>
        rowsIn(withEdits(bySheet(unedited).get(table) ?? [], edits)).filter((row) => row.table === table);
      const worked = withResults(lacking, this.file(document)?.tables ?? [], rowsOf);
      results = new Map(worked.map((segment) => [segment.id, segment]));
      this.#results.set(document, results);
    }
    return results.size === 0 ? segments : segments.map((segment) => results.get(segment.id) ?? segment);
  }

  /** The visible printed pages, each with its text. */
  pagesOf(document: string): (PageLayout & { text: string })[] {
    return printedPages(this.#world, this.segmentsOf(document));
  }

  segmentsWith(terms: readonly SearchTerm[]): Segment[] {
    return this.hitsFor(terms).flatMap((hit) => this.segmentAt(hit) ?? []);
  }

  /** The index only proposes: a hit that may have lost cells is tested again on what is left of it. */
  hitsFor(terms: readonly SearchTerm[]): Hit[] {
    const blanked = new Set(this.#spec.blank?.map(({ document }) => document));
    const fits = ({ text }: Segment): boolean => {
      const words = foldWords(text);
      return terms.every((term) => occurrences(term, words) > 0);
    };
    const edited = [...this.#editedSegments()].flatMap(([id, segment]) =>
      segment && fits(segment)
        ? { id, document: segment.document, knownAt: segment.knownAt, filledLater: false }
        : [],
    );
    const unedited = this.#world.hitsFor(terms).filter((hit) => {
      if (!this.shows(hit) || this.#editedSegments().has(hit.id)) return false;
      const whole = hit.filledLater || blanked.has(hit.document) ? this.#world.segment(hit.id) : undefined;
      const left = whole && this.#asFilled(whole);
      return !left || left === whole || fits(left);
    });
    return [...unedited, ...edited];
  }

  segmentAt({ id }: Pick<Hit, 'id'>): Segment | undefined {
    if (this.#editedSegments().has(id)) return this.#editedSegments().get(id);
    const segment = this.#world.segment(id);
    return segment && this.shows(segment) ? this.#asFilled(segment) : undefined;
  }

  /** By id, what has become of every segment that an edit names. */
  #editedSegments(): ReadonlyMap<string, Segment | undefined> {
    if (this.#edited) return this.#edited;
    const edited = new Map(this.#start ? this.#start.#editedSegments() : []);
    for (const [document, edits] of this.#edits) {
      for (const { id } of edits) edited.set(id, undefined);
      for (const segment of this.segmentsAmong(document, new Set(edited.keys())))
        edited.set(segment.id, segment);
    }
    this.#edited = edited;
    return edited;
  }

  /** A document's segments, kept from now on. */
  #book(document: string): Segment[] {
    const segments = this.segmentsOf(document);
    this.#books.set(document, segments);
    return segments;
  }

  #visible(document: string): Segment[] {
    // To parse a large hidden workbook would also push the job's own out of the world's cache.
    if (this.#hidden.has(document)) return [];
    const before = this.#timeless.has(document) ? undefined : this.#spec.before;
    const segments = this.#world.segmentsOf(document, before);
    if (!isInScope(this.#world, this.#spec, document)) return [];
    const { window, filledBefore, blank } = this.#spec;
    const hidden = this.#hidden;
    const shown = segments.filter(
      (segment) =>
        (hidden.size === 0 || !hidden.has(segment.id)) && (!window || showsSegment(window, segment)),
    );
    if (this.#spec.before || filledBefore || blank) return shown.map((segment) => this.#asFilled(segment));
    // With the world's own list, the view also has the indexes that were made of it.
    return shown.length === segments.length ? segments : shown;
  }

  #arrived(prefix: string): WorldFile[] {
    const files = [...this.#inbox].sort(compareText).flatMap((id) => this.file(id) ?? []);
    return [...files, ...(this.#spec.files ?? [])].filter(({ path }) => path.startsWith(prefix));
  }

  #isFiled(document: string): boolean {
    return !this.#inbox.has(document) && this.#showsAnyOf(document);
  }

  #showsAnyOf(document: string): boolean {
    const first = this.#world.firstKnownOf(document);
    if (!first) return false;
    const mayLackFirst =
      this.#hidden.has(first.id) || (this.#spec.window && !showsSegment(this.#spec.window, first));
    return mayLackFirst ? this.segmentsOf(document).length > 0 : this.shows(first);
  }

  #placed(file: WorldFile): WorldFile {
    return this.#inbox.has(file.id) ? { ...file, path: `${INBOX}/${file.id}` } : file;
  }

  #asFilled(segment: Segment): Segment {
    const day = this.#spec.filledBefore ?? this.#spec.before;
    const filled = day ? asFilledBefore(segment, day) : segment;
    return this.#spec.blank ? withBlanks(filled, this.#spec.blank) : filled;
  }
}

/** What some edits make of the segments that have these ids, and of those that the edits name. */
function editedAmong(
  start: View,
  document: string,
  ids: Iterable<string>,
  edits: readonly Edit[],
): Segment[] {
  const named = new Set(ids);
  for (const edit of edits) {
    named.add(edit.id);
    if (edit.op === 'add' && edit.after) named.add(edit.after);
  }
  return withEdits(start.segmentsAmong(document, named), edits);
}

/** By their number of cells, a row's earlier states. Views of different days share them, and what is cached about them. */
const earlierStates = perObject((_: Segment): Segment[] => []);

/** The segment without the cells that people filled in on or after a day. */
export function asFilledBefore(segment: Segment, day: string): Segment {
  let isWhole = true;
  for (const { filledOn } of segment.row?.cells ?? []) if (filledOn && filledOn >= day) isWhole = false;
  if (isWhole || !segment.row) return segment;
  const cells = segment.row.cells.filter(({ filledOn }) => !filledOn || filledOn < day);
  const states = earlierStates(segment);
  states[cells.length] ??= { ...segment, text: rowText(cells), row: { ...segment.row, cells } };
  return states[cells.length] ?? segment;
}
