import { changedFigures, createAnonymiser, findSpans, harvest, type Lexicon } from '../../anonymise/index.js';
import { type PrivacyNotes, privacyNotes } from '../../anonymise/review/notes.js';
import type { DeliveredDocument } from '../../model/delivered.js';
import type { DocumentKind, Extraction } from '../../model/extraction.js';
import type { Span } from '../../model/private/span.js';
import { watchLookups } from '../../model/reads.js';
import { forEachMatch } from '../../text/patterns.js';
import { Spool, type Spooled, type SpoolHandle } from '../../workspace/spool.js';
import { defineKeptJob } from '../executors/kept.js';
import { leakExclusion, Rescan } from '../rescan/index.js';
import { harvestViewOf, type StoredDocument, viewOf } from '../revise/stored.js';
import type { Exclusion } from '../scope/files.js';
import type { Cleared } from '../screen/clearance.js';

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

/** What the workbench shows of how a document was replaced. It holds originals. */
export interface Replacements {
  /** The delivered text. */
  text: string;
  privacy: PrivacyNotes;
}

export interface Replaced {
  document: Spooled<DeliveredDocument>;
  path: string;
  facts: Spooled<DeliveryFacts>;
  replacements: Spooled<Replacements>;
  /** Set if a known original still stands in it, or if replacing changed a date or an amount. */
  exclusion?: Exclusion;
}

interface Setup {
  key: Uint8Array;
  lexicon: Lexicon;
  surrogates: ReadonlyMap<string, string>;
  moved: ReadonlyMap<string, string>;
  spool: SpoolHandle;
}

export const pseudonymiseJob = defineKeptJob(
  import.meta.url,
  'pseudonymiseJob',
  (setup: Setup) => {
    const { key, lexicon, moved } = setup;
    const anonymiser = createAnonymiser({ key, lexicon, moved, store: new Map(setup.surrogates) });
    const [rescan, spool] = [new Rescan(lexicon), new Spool(setup.spool)];
    const replace = (input: StoredDocument | Spooled<Cleared>): Replaced => {
      const { source, payMerged = false } = 'json' in input ? { source: viewOf(input) } : spool.view(input);
      const { document, extraction } = source;
      // A harvest points into the text that it was made from, so a rewritten document needs its own.
      const spans = findSpans(
        source,
        'json' in input ? harvestViewOf(input) : harvest(document, extraction),
        lexicon,
      );
      const edits = anonymiser.edits(document.text, spans);
      const delivered = anonymiser.deliver(source, spans, edits);
      // This comes before the rescan, while the original's tokens are still cached.
      const privacy = privacyNotes(document, { spans, edits, deliveredPath: delivered.path }, lexicon);
      const hits = rescan.document(delivered).map(({ text }) => text);
      return {
        document: spool.put(delivered),
        path: delivered.path,
        facts: spool.put({
          kind: extraction.kind,
          records: extraction.records.length,
          months: monthsOf(extraction),
          warnings: extraction.warnings,
          payMerged,
          ...countReplacements(document.text, spans),
        }),
        replacements: spool.put({ text: delivered.content.text, privacy }),
        exclusion:
          hits.length > 0 ? leakExclusion(hits) : figuresExclusion(changedFigures(source, delivered, spans)),
      };
    };
    return {
      stateOf: watchLookups([lexicon, anonymiser.tables]),
      run: (inputs: (StoredDocument | Spooled<Cleared>)[]) => inputs.map(replace),
    };
  },
  ({ key }) => key,
);

function figuresExclusion(changed: readonly string[]): Exclusion | undefined {
  if (changed.length === 0) return undefined;
  const quoted = changed.slice(0, 5).map((figure) => `"${figure}"`);
  const reason = `Replacing its names changed the date or amount ${quoted.join(', ')}. Add the words beside it to never_replace in the consent file if they name nobody, and report it as a fault.`;
  return { cause: 'figures', reason };
}

function monthsOf({ date, records }: Extraction): string[] {
  const months = new Set(date ? [date.slice(0, 7)] : []);
  for (const record of records)
    if ('date' in record && record.date) months.add(record.date.value.slice(0, 7));
  return [...months];
}

const WORD = /[\p{L}\p{N}]+/gu;

type Counts = Pick<DeliveryFacts, 'replacements' | 'words' | 'wordsReplaced'>;

function countReplacements(text: string, spans: readonly Span[]): Counts {
  const counts: Counts = { replacements: {}, words: 0, wordsReplaced: 0 };
  for (const { type } of spans) counts.replacements[type] = (counts.replacements[type] ?? 0) + 1;
  let next = 0;
  forEachMatch(text, WORD, ({ index, 0: word }) => {
    while ((spans[next]?.end ?? Number.POSITIVE_INFINITY) <= index) next++;
    counts.words++;
    if ((spans[next]?.start ?? Number.POSITIVE_INFINITY) < index + word.length) counts.wordsReplaced++;
  });
  return counts;
}
