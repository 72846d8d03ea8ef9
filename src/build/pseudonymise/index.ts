import {
  changedFigures,
  createAnonymiser,
  findSpans,
  type Hit,
  harvest,
  type Lexicon,
} from '../../anonymise/index.js';
import { unique } from '../../model/collections.js';
import type { DeliveredDocument } from '../../model/delivered.js';
import type { DocumentKind, Extraction } from '../../model/extraction.js';
import type { Span } from '../../model/private/span.js';
import { type DocumentNotes, notesOf } from '../../review/decisions/notes.js';
import { allMatches } from '../../text/patterns.js';
import { type Parked, Spool, type SpoolHandle } from '../../workspace/spool.js';
import { Rescan } from '../rescan/index.js';
import { type Hindsight, Sources, type StoredDocument } from '../revise/stored.js';
import { clear, type ScreeningTerms } from '../screen/clearance.js';

/** What the reports need to know of a delivered document. */
export interface DeliveryFacts {
  kind: DocumentKind;
  records: number;
  months: string[];
  warnings: string[];
  payMerged: boolean;
  replacements: Record<string, number>;
  words: number;
  wordsReplaced: number;
}

export interface Pseudonymised {
  parked: Parked<DeliveredDocument>;
  path: string;
  facts: Parked<DeliveryFacts>;
  /** The known originals that still stand in it. */
  hits: Hit[];
  /** The dates and amounts that replacing changed. There should be none. */
  changed: string[];
  notes: DocumentNotes;
}

/** Takes documents through the wall. `surrogates` must be complete, so that every thread gives the same. */
export function pseudonymiser(setup: {
  key: Uint8Array;
  lexicon: Lexicon;
  surrogates: ReadonlyMap<string, string>;
  terms: ScreeningTerms;
  hindsight: Hindsight;
  spool: SpoolHandle;
}): { run(lot: StoredDocument[]): Pseudonymised[] } {
  const { key, lexicon } = setup;
  const anonymiser = createAnonymiser({ key, lexicon, store: new Map(setup.surrogates) });
  const [rescan, spool] = [new Rescan(lexicon), new Spool(setup.spool)];
  const sources = new Sources(setup.hindsight);
  const pseudonymise = (stored: StoredDocument): Pseudonymised => {
    const original = sources.source(stored);
    const { source, payMerged, exclusion } = clear(original, setup.terms);
    if (exclusion) throw new Error('A document that must be withheld was selected for delivery.');
    const isRewritten = source !== original;
    // A harvest points into the text that it was made from.
    const found = isRewritten ? harvest(source.document, source.extraction) : sources.harvest(stored);
    const spans = findSpans(source, found, lexicon);
    const delivered = anonymiser.deliver(source, spans);
    const edits = anonymiser.edits(source.document.text, spans);
    const { kind, warnings } = source.extraction;
    const counts = countReplacements(source.document.text, spans);
    return {
      parked: spool.put(delivered),
      path: delivered.path,
      facts: spool.put({
        kind,
        records: source.extraction.records.length,
        months: monthsOf(source.extraction),
        warnings,
        payMerged,
        ...counts,
      }),
      hits: rescan.document(delivered),
      changed: changedFigures(source, delivered, spans),
      notes: notesOf({ source, payMerged: isRewritten, spans, edits, delivered }, lexicon),
    };
  };
  return { run: (lot) => lot.map(pseudonymise) };
}

function monthsOf({ date, records }: Extraction): string[] {
  const dates = [date, ...records.map((record) => ('date' in record ? record.date?.value : undefined))];
  return unique(dates.flatMap((day) => day?.slice(0, 7) ?? []));
}

const WORD = /[\p{L}\p{N}]+/gu;

type Counts = Pick<DeliveryFacts, 'replacements' | 'words' | 'wordsReplaced'>;

function countReplacements(text: string, spans: readonly Span[]): Counts {
  const counts: Counts = { replacements: {}, words: 0, wordsReplaced: 0 };
  for (const { type } of spans) counts.replacements[type] = (counts.replacements[type] ?? 0) + 1;
  let next = 0;
  for (const { index, 0: word } of allMatches(text, WORD)) {
    while ((spans[next]?.end ?? Number.POSITIVE_INFINITY) <= index) next++;
    counts.words++;
    if ((spans[next]?.start ?? Number.POSITIVE_INFINITY) < index + word.length) counts.wordsReplaced++;
  }
  return counts;
}
