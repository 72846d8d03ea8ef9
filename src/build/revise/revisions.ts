import { type Harvest, harvest } from '../../anonymise/index.js';
import type { EstateDocument, Revised, Revision } from '../../extract/revision.js';
import type { DocumentKind, Extraction, TableReading } from '../../model/extraction.js';
import { packList, toJson, viewJson } from '../../model/packed.js';
import type { Document } from '../../model/private/document.js';
import type { Entry } from '../../model/private/entry.js';
import type { Spool, Spooled } from '../../workspace/spool.js';
import type { StoredDocument } from './stored.js';

type Parts = StoredDocument['json'];

/** A new reading can show more parties. What the first one or a name model found is still replaced. */
function harvestAgain(document: Document, extraction: Extraction, first: Harvest): Harvest {
  const fresh = harvest(document, extraction);
  function* joined<Item>(...lists: Item[][]): Iterable<Item> {
    const seen = new Set<string>();
    for (const list of lists)
      for (const item of list) if (seen.size < seen.add(JSON.stringify(item)).size) yield item;
  }
  return {
    ...fresh,
    findings: packList(joined(fresh.findings, first.findings)),
    entities: [...joined(fresh.entities, first.entities)],
    references: [...joined(fresh.references, first.references)],
  };
}

/** Gives a reading as JSON, without the members that have no bearing on where names stand. */
function wordingOf(value: unknown): string {
  return JSON.stringify(value, (name, member) =>
    name === 'confirmedBy' || name === 'accountClass' || member?.kind === 'date' ? undefined : member,
  );
}

function isWordedAlike(a: Extraction, b: Extraction): boolean {
  const alike = <Item>(one: Item[], other: Item[], isSame: (x: Item, y: Item) => boolean): boolean =>
    one.length === other.length && one.every((item, position) => isSame(item, other[position] as Item));
  const sameWords = (x: unknown, y: unknown): boolean =>
    JSON.stringify(x) === JSON.stringify(y) || wordingOf(x) === wordingOf(y);
  const sameTable = (x: TableReading, y: TableReading): boolean =>
    sameWords({ ...x, rows: [] }, { ...y, rows: [] }) && alike(x.rows, y.rows, sameWords);
  return a.kind === b.kind && alike(a.tables, b.tables, sameTable) && alike(a.records, b.records, sameWords);
}

/** A part's JSON. It waits in the spool if there is one, since in a firm's books the revisions change most papers. */
type StoredJson = string | Spooled<never>;

export type ChangedParts = Partial<Record<keyof Parts, StoredJson>>;

export function jsonOf(part: StoredJson | undefined, spool: Spool | undefined): string | undefined {
  return typeof part === 'object' ? spool?.bytesOf(part).toString() : part;
}

interface Store<Where extends Place = Place> {
  cached(entry: Where, part: keyof Parts): string;
  spool?: Spool;
}

type Place = Pick<Entry, 'id' | 'path' | 'hash' | 'format' | 'holder'>;

class Revisable implements EstateDocument {
  readonly path: string;
  readonly hash: string;
  readonly format: string;
  kind: DocumentKind;
  changed?: ChangedParts;
  #readings?: StoredJson;
  #hasNewWords = false;

  constructor(
    readonly entry: Place,
    readonly store: Store,
  ) {
    ({ path: this.path, hash: this.hash, format: this.format } = entry);
    const extraction = this.extraction();
    this.kind = extraction.kind;
    this.#readings = this.#readingsOf(extraction);
  }

  document(): Document {
    return {
      ...viewJson<Document>(this.#part('document')),
      path: this.path,
      parent: this.entry.holder?.path,
    };
  }

  extraction(): Extraction {
    return viewJson(this.#part('extraction'));
  }

  readings(): TableReading[] {
    return viewJson(jsonOf(this.#readings, this.store.spool) ?? '[]');
  }

  /** Stores a change as JSON, and gives a function that applies it. That function keeps none of the change's objects alive. */
  prepare({ extraction, tables }: Revised): () => void {
    const hasNewWords =
      this.#hasNewWords || tables !== undefined || !isWordedAlike(extraction, this.extraction());
    const parts = {
      extraction: this.#storeJson(extraction),
      ...(tables && { document: this.#storeJson({ ...this.document(), tables }) }),
    };
    const [{ kind }, readings] = [extraction, this.#readingsOf(extraction)];
    return () => {
      this.#hasNewWords ||= hasNewWords;
      this.changed = { ...this.changed, ...parts };
      this.kind = kind;
      this.#readings = readings;
    };
  }

  /** Call it once the last revision has run. */
  finish(): void {
    if (!this.#hasNewWords) return;
    const found = harvestAgain(this.document(), this.extraction(), viewJson(this.#part('harvest')));
    this.changed = { ...this.changed, harvest: this.#storeJson(found) };
  }

  #readingsOf({ tables }: Extraction): StoredJson | undefined {
    return tables.length > 0 ? this.#storeJson(tables) : undefined;
  }

  #storeJson(value: unknown): StoredJson {
    const json = toJson(value);
    return this.store.spool?.putBytes(Buffer.from(json)) ?? json;
  }

  #part(part: keyof Parts): string {
    return jsonOf(this.changed?.[part], this.store.spool) ?? this.store.cached(this.entry, part);
  }
}

function run(estate: readonly Revisable[], revisions: readonly Revision[]): void {
  for (const revision of revisions) {
    // A revision sees the estate as it stood when it began, so its changes wait until it has ended.
    const waiting = Array.from(revision(estate), (revised) => (revised.of as Revisable).prepare(revised));
    for (const apply of waiting) apply();
  }
}

/** By document id, the parts that the revisions change. The cache keeps what the bytes alone gave. */
export function applyRevisions(
  entries: readonly Entry[],
  store: Store<Entry>,
  revisions: readonly Revision[],
): Map<string, ChangedParts> {
  const estate = entries.flatMap((entry) => (entry.container ? [] : new Revisable(entry, store)));
  run(estate, revisions);
  for (const one of estate) one.finish();
  return new Map(estate.flatMap(({ entry, changed }) => (changed ? [[entry.id, changed]] : [])));
}

/** One document as an estate of its own, for a preview. */
export function reviseAlone(
  path: string,
  parts: Parts,
  revisions: readonly Revision[],
): { document: Document; extraction: Extraction } {
  const { hash, format }: Document = viewJson(parts.document);
  const one = new Revisable({ id: path, path, hash, format }, { cached: (_, part) => parts[part] });
  run([one], revisions);
  return { document: one.document(), extraction: one.extraction() };
}
