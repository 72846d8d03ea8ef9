import { createAnonymiser, findSpans, harvest, type Lexicon } from '../anonymise/index.js';
import { mergePay } from '../anonymise/pay/index.js';
import { unique } from '../model/collections.js';
import type { DeliveredDocument } from '../model/delivered.js';
import type { DocumentKind, Extraction } from '../model/extraction.js';
import type { SourceDocument } from '../model/private/document.js';
import type { Span } from '../model/private/span.js';
import { Spool } from '../workspace/index.js';
import type { Entry, Estate } from './estate.js';
import { uniquePaths } from './unique-paths.js';

/** What the reports need to know of a delivered document. */
export interface DeliveryFacts {
  path: string;
  kind: DocumentKind;
  months: string[];
  warnings: string[];
  payMerged: boolean;
  replacements: Record<string, number>;
  words: number;
  wordsReplaced: number;
}

export interface DeliveryOptions {
  key: Uint8Array;
  lexicon: Lexicon;
  /** The earlier batches' surrogates. New ones are added to it. */
  surrogates: Map<string, string>;
}

/** Takes documents through the wall, and keeps what comes out on disk. */
export class Delivery {
  readonly #facts = new Map<Entry, DeliveryFacts>();
  readonly #estate: Estate;
  readonly #lexicon: Lexicon;
  readonly #anonymiser: ReturnType<typeof createAnonymiser>;
  readonly #spool = new Spool<DeliveredDocument>();
  readonly #unique = uniquePaths();

  constructor(estate: Estate, { key, lexicon, surrogates }: DeliveryOptions) {
    this.#estate = estate;
    this.#lexicon = lexicon;
    this.#anonymiser = createAnonymiser({ key, lexicon, store: surrogates });
  }

  get reissued(): number {
    return this.#anonymiser.reissued;
  }

  add(entry: Entry): DeliveredDocument {
    const original = this.#estate.source(entry);
    const source = withPayMerged(original);
    // A harvest points into the text that it was made from.
    const found =
      source === original ? this.#estate.harvest(entry) : harvest(source.document, source.extraction);
    const spans = findSpans(source, found, this.#lexicon);
    const replaced = this.#anonymiser.deliver(source, spans);
    const delivered = { ...replaced, path: this.#unique(replaced.path) };
    this.#spool.put(entry.id, delivered);
    this.#facts.set(entry, {
      path: delivered.path,
      kind: source.extraction.kind,
      months: monthsOf(source.extraction),
      warnings: source.extraction.warnings,
      payMerged: source !== original,
      ...countReplacements(source.document.text, spans),
    });
    return delivered;
  }

  get(entry: Entry): DeliveredDocument {
    return this.#spool.get(entry.id);
  }

  factsOf(entry: Entry): DeliveryFacts {
    const facts = this.#facts.get(entry);
    if (!facts) throw new Error(`${entry.id} was never delivered.`);
    return facts;
  }

  close(): void {
    this.#spool.close();
  }
}

/** The originals that a first build of this estate would store. After a withdrawal, no other is kept. */
export function originalsNeeded(options: Omit<DeliveryOptions, 'surrogates'>): Set<string> {
  const store = new Map<string, string>();
  createAnonymiser({ ...options, store });
  return new Set(store.keys());
}

function withPayMerged(source: SourceDocument): SourceDocument {
  const merged = mergePay(source);
  if ('withhold' in merged)
    throw new Error('A document whose pay cannot be merged was selected for delivery.');
  return merged;
}

function monthsOf({ date, records }: Extraction): string[] {
  const dates = [date, ...records.map((record) => ('date' in record ? record.date?.value : undefined))];
  return unique(dates.flatMap((day) => day?.slice(0, 7) ?? []));
}

type Counts = Pick<DeliveryFacts, 'replacements' | 'words' | 'wordsReplaced'>;

function countReplacements(text: string, spans: readonly Span[]): Counts {
  const counts: Counts = { replacements: {}, words: 0, wordsReplaced: 0 };
  for (const { type } of spans) counts.replacements[type] = (counts.replacements[type] ?? 0) + 1;
  let next = 0;
  for (const { index, 0: word } of text.matchAll(/[\p{L}\p{N}]+/gu)) {
    while ((spans[next]?.end ?? Number.POSITIVE_INFINITY) <= index) next++;
    counts.words++;
    if ((spans[next]?.start ?? Number.POSITIVE_INFINITY) < index + word.length) counts.wordsReplaced++;
  }
  return counts;
}
