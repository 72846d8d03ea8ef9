import { DOMAINS } from '../../domains/index.js';
import { flatMapped } from '../../model/collections.js';
import { textAt } from '../../model/content.js';
import { earliest, type IsoDate, latest } from '../../model/dates.js';
import type { DeliveredDocument } from '../../model/delivered.js';
import { recordId } from '../../model/extraction.js';
import type { Side, Split, SplitPlan, StreamedLinkage } from '../../model/linkage.js';
import { type BusinessRecord, type DateField, isMisdated } from '../../model/records.js';
import type { WorldDocument } from '../../model/world.js';
import { asFilledBefore } from '../../runtime/world/view.js';
import type { EvidenceDocument, EvidenceRecord } from '../../tasks/evidence.js';
import type { StreamedEvidence } from './evidence-file.js';
import { cutSegments, type PlacedSegment } from './segments.js';

/**
 * Decides what one half holds. The training half ends before the cut and has nothing of a held-out case;
 * the held-out half keeps all earlier history as precedent. Neither has what bridges the two.
 */
export class HalfBuilder {
  readonly #split: Split;
  readonly #linkage: StreamedLinkage;
  readonly #plan: SplitPlan;
  readonly #caseOf = new Map<string, string>();
  readonly #arrivals = new Map<string, IsoDate | undefined>();
  /** As JSON, which is smaller than the objects. */
  readonly #documents: string[] = [];
  /** The ids of the half's documents and records. */
  readonly #members = new Set<string>();
  readonly #onRecord: (record: EvidenceRecord) => void;
  segments = 0;
  /** The first and last day on which anything in the half became known. */
  period?: { from: IsoDate; to: IsoDate };

  constructor(
    split: Split,
    linkage: StreamedLinkage,
    plan: SplitPlan,
    onRecord: (record: EvidenceRecord) => void,
  ) {
    this.#onRecord = onRecord;
    this.#split = split;
    this.#linkage = linkage;
    this.#plan = plan;
    for (const { id, documents, records } of linkage.cases) {
      for (const member of [...documents, ...records]) this.#caseOf.set(member, id);
    }
  }

  /** The half's part of each document. A message must come before its attachments. */
  *worldDocuments(documents: Iterable<DeliveredDocument>): Generator<WorldDocument> {
    for (const document of documents) {
      const { id, path, format, parent, extraction } = document;
      const arrived = parent ? this.#arrivals.get(parent) : undefined;
      this.#arrivals.set(id, document.content.mail ? latest([extraction.date, arrived]) : arrived);
      const { tables, segments: placed } = cutSegments(document, arrived);
      const kept = placed.map((piece) => this.#keeps(id, piece));
      const isKept = ({ position }: PlacedSegment): boolean => kept[position] === true;
      // A record takes its segments with it if it is barred. One that has none left to take need not be looked up.
      const ids = extraction.records.map((record, position) => {
        const held = segmentsHolding(record, placed);
        if (!held.some(isKept)) return undefined;
        const own = recordId(id, position);
        if (this.#admits(own, !isMisdated(record))) return own;
        for (const piece of held) kept[piece.position] = false;
        return undefined;
      });
      const pieces = placed.filter(isKept);
      if (pieces.length === 0) continue;

      for (const [position, own] of ids.entries()) {
        const record = own && extraction.records[position];
        const held = record ? segmentsHolding(record, placed) : [];
        if (record && held.every(isKept)) this.#addRecord(own, document, record, held);
      }
      const knownAt = latest(pieces.map((piece) => piece.knownAt));
      const columns = extraction.tables.map(({ table, columns }) => ({ table, columns }));
      const { kind } = extraction;
      this.#addDocument({ id, path, format, parent, kind, knownAt, columns, case: this.#caseOf.get(id) });
      this.segments += pieces.length;
      this.#widenPeriod(knownAt);
      yield { id, path, format, tables, segments: segmentsOf(pieces, this.#cut) };
    }
  }

  /** Call it once `worldDocuments` has run out. The records have gone to `onRecord`, and are not in it. */
  evidence(): StreamedEvidence {
    const has = (id: string): boolean => this.#members.has(id);
    const { parties, links, duplicates, threads, cases } = this.#linkage;
    return {
      documents: flatMapped(this.#documents, (json) => [JSON.parse(json)]),
      records: [],
      parties: flatMapped(parties, (party) => {
        const mentions = party.mentions.filter(({ record }) => has(record));
        return mentions.length > 0 ? [{ ...party, mentions }] : [];
      }),
      links: flatMapped(links, (link) =>
        has(link.from) && has(link.to) ? [{ ...link, shownBy: link.shownBy.filter(has) }] : [],
      ),
      duplicates: flatMapped(duplicates, (set) => {
        const documents = set.documents.filter(has);
        return documents.length > 1 ? [{ ...set, documents }] : [];
      }),
      threads: flatMapped(threads, (thread) => (thread.some(has) ? [thread.filter(has)] : [])),
      cases: flatMapped(cases, ({ id, documents, records }) =>
        documents.some(has) || records.some(has) ? [{ id, side: this.#plan.sides[id] ?? 'bridge' }] : [],
      ),
    };
  }

  get documents(): number {
    return this.#documents.length;
  }

  #addDocument(document: EvidenceDocument): void {
    this.#members.add(document.id);
    this.#documents.push(JSON.stringify(document));
  }

  get #cut(): IsoDate | undefined {
    return this.#split === 'train' ? this.#plan.cut : undefined;
  }

  #widenPeriod(day: IsoDate | undefined): void {
    const [from, to] = [earliest([day, this.period?.from]), latest([day, this.period?.to])];
    if (from && to) this.period = { from, to };
  }

  #keeps(document: string, { knownAt }: PlacedSegment): boolean {
    const cut = this.#cut;
    return this.#admits(document, knownAt !== undefined) && !(cut && knownAt && knownAt >= cut);
  }

  #admits(member: string, dated: boolean): boolean {
    const side: Side | undefined = this.#plan.sides[this.#caseOf.get(member) ?? ''];
    if (side === 'bridge') return false;
    return this.#split === 'heldout' || (side !== 'heldout' && (dated || side !== 'straddler'));
  }

  #addRecord(
    id: string,
    { id: document, content }: DeliveredDocument,
    record: BusinessRecord,
    held: readonly PlacedSegment[],
  ): void {
    const [first] = held;
    const knownAt = latest(held.map((piece) => piece.knownAt));
    this.#widenPeriod(knownAt);
    this.#members.add(id);
    this.#onRecord({
      id,
      document,
      row: first?.line ? first.id : undefined,
      knownAt,
      case: this.#caseOf.get(id) ?? this.#caseOf.get(document),
      printedDate:
        DOMAINS.records[record.type]?.commercial && record.date?.at
          ? textAt(content, record.date.at)
          : undefined,
      record: this.#cut ? recordBefore(record, this.#cut) : record,
    });
  }
}

function* segmentsOf(pieces: readonly PlacedSegment[], cut: IsoDate | undefined): WorldDocument['segments'] {
  for (const { segment } of pieces) yield cut ? asFilledBefore(segment, cut) : segment;
}

/** A row's own segments, or all of them for a record that describes the whole document. */
function segmentsHolding(record: BusinessRecord, placed: readonly PlacedSegment[]): readonly PlacedSegment[] {
  if (!record.at) return placed;
  let [low, high] = [0, placed.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((placed[middle]?.end ?? 0) <= record.at.start) low = middle + 1;
    else high = middle;
  }
  while ((placed[high]?.start ?? Number.POSITIVE_INFINITY) < record.at.end) high++;
  return placed.slice(low, high);
}

/** Without what people filled in on that day or later. */
function recordBefore(record: BusinessRecord, cut: IsoDate): BusinessRecord {
  const later = DOMAINS.records[record.type]?.row?.filledLater;
  const filled: DateField | undefined = later && Reflect.get(record, later.on);
  return later && (filled?.value ?? cut) >= cut
    ? { ...record, [later.field]: undefined, [later.on]: undefined }
    : record;
}
