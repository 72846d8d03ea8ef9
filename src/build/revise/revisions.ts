import { type Harvest, harvest } from '../../anonymise/index.js';
import type { EstateDocument, Revised, Revision } from '../../extract/revision.js';
import type { DocumentKind, Extraction, TableReading } from '../../model/extraction.js';
import { fromJson, toJson, viewJson } from '../../model/packed.js';
import type { Document } from '../../model/private/document.js';
import type { Entry } from '../../model/private/entry.js';
import type { StoredDocument } from './stored.js';

type Parts = StoredDocument['json'];

/** A new reading can show more parties. What the first one or a name model found is still replaced. */
function harvestAgain(document: Document, extraction: Extraction, first: Harvest): Harvest {
  const fresh = harvest(document, extraction);
  const joined = <T>(a: T[], b: T[]): T[] => [
    ...new Map([...a, ...b].map((item) => [JSON.stringify(item), item])).values(),
  ];
  return {
    ...fresh,
    findings: joined(fresh.findings, first.findings),
    entities: joined(fresh.entities, first.entities),
    references: joined(fresh.references, first.references),
  };
}

/** All of a reading that says where names stand. */
function wording({ kind, tables, records }: Extraction): string {
  return JSON.stringify([kind, tables, records], (name, value) =>
    name === 'confirmedBy' || value?.kind === 'date' ? undefined : value,
  );
}

class Revisable implements EstateDocument {
  readonly path: string;
  readonly hash: string;
  readonly format: string;
  kind: DocumentKind;
  changed?: Partial<Parts>;
  #readings: string;
  #hasNewWords = false;

  constructor(
    readonly entry: Pick<Entry, 'id' | 'path' | 'hash' | 'format' | 'holder'>,
    readonly cached: (part: keyof Parts) => string,
  ) {
    ({ path: this.path, hash: this.hash, format: this.format } = entry);
    const { kind, tables } = this.extraction();
    this.kind = kind;
    this.#readings = JSON.stringify(tables);
  }

  document(): Document {
    return {
      ...fromJson<Document>(this.#part('document')),
      path: this.path,
      parent: this.entry.holder?.path,
    };
  }

  extraction(): Extraction {
    return fromJson(this.#part('extraction'));
  }

  readings(): TableReading[] {
    return JSON.parse(this.#readings);
  }

  take({ extraction, tables }: Revised): void {
    this.#hasNewWords ||= tables !== undefined || wording(extraction) !== wording(this.extraction());
    const document = tables && toJson({ ...this.document(), tables });
    this.changed = { ...this.changed, extraction: toJson(extraction), ...(document && { document }) };
    this.kind = extraction.kind;
    this.#readings = JSON.stringify(extraction.tables);
  }

  harvested(): Partial<Parts> {
    if (!this.#hasNewWords) return { ...this.changed };
    const found = harvestAgain(this.document(), this.extraction(), fromJson(this.#part('harvest')));
    return { ...this.changed, harvest: toJson(found) };
  }

  #part(part: keyof Parts): string {
    return this.changed?.[part] ?? this.cached(part);
  }
}

function run(estate: readonly Revisable[], revisions: readonly Revision[]): void {
  for (const revision of revisions) {
    // A revision sees the estate as it stood when it began.
    for (const revised of [...revision(estate)]) (revised.of as Revisable).take(revised);
  }
}

/** By document id, the parts that the revisions change. The cache keeps what the bytes alone gave. */
export function applyRevisions(
  entries: readonly Entry[],
  cached: (entry: Entry, part: keyof Parts) => string,
  revisions: readonly Revision[],
): Map<string, Partial<Parts>> {
  const estate = entries.flatMap((entry) =>
    entry.container ? [] : new Revisable(entry, (part) => cached(entry, part)),
  );
  run(estate, revisions);
  return new Map(estate.flatMap((one) => (one.changed ? [[one.entry.id, one.harvested()]] : [])));
}

/** One document as an estate of its own, for a preview. */
export function reviseAlone(
  path: string,
  parts: Parts,
  revisions: readonly Revision[],
): { document: Document; extraction: Extraction } {
  const { hash, format }: Document = viewJson(parts.document);
  const one = new Revisable({ id: path, path, hash, format }, (part) => parts[part]);
  run([one], revisions);
  return { document: one.document(), extraction: one.extraction() };
}
