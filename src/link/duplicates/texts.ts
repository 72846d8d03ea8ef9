import type { Catalogue } from '../../model/catalogue.js';
import { groupBy } from '../../model/collections.js';
import { isBook, type LinkInput } from '../input.js';
import { BINS, EMPTY_BIN, similarity } from './fingerprint.js';

export interface Likeness {
  /** `near` documents differ, but so little that they must share a side of the split. */
  relation: 'twin' | 'version' | 'near';
  documents: [LinkInput, LinkInput];
}

const BAND = 4;
const NEIGHBOURS = 8;
const BOILERPLATE_DOCUMENTS = 6;
const FEWEST_TWIN_WORDS = 5;

/** Likenesses among documents that have no records to be compared by. `inputs` holds no identical copies. */
export function compareTexts(
  inputs: readonly LinkInput[],
  all: readonly LinkInput[],
  catalogue: Catalogue,
): Likeness[] {
  const texts = inputs.filter((input) => !isBook(input, catalogue) && !hasIdentity(input, catalogue));
  const attachments = groupBy(all, ({ parentId }) => parentId);
  const enclosed = ({ id }: LinkInput): string =>
    (attachments.get(id) ?? [])
      .map(({ hash }) => hash)
      .sort()
      .join();
  const boilerplate = commonHashes(texts);
  const isBoilerplate = (hash: number): boolean => boilerplate.has(hash);

  const found: Likeness[] = [];
  // For each text, the earlier ones that it has met in some bucket.
  const compared = new Map<LinkInput, LinkInput[]>(texts.map((text) => [text, []]));
  for (const bucket of buckets(texts)) {
    bucket.forEach((b, position) => {
      const met = compared.get(b) ?? [];
      for (const a of bucket.slice(Math.max(0, position - NEIGHBOURS), position)) {
        if (met.includes(a)) continue;
        met.push(a);
        // Covering notes are all alike. It is what they enclose that tells them apart.
        if (a.envelope && b.envelope && enclosed(a) !== enclosed(b)) continue;
        const relation = relationOf(a, b, isBoilerplate);
        if (relation) found.push({ relation, documents: [a, b] });
      }
    });
  }
  return found;
}

/** Papers from one template are alike in all but their numbers, so they are compared as records. */
function hasIdentity({ extraction, envelope }: LinkInput, { records }: Catalogue): boolean {
  return !envelope && extraction.records.some((record) => records[record.type]?.isIdentified?.(record));
}

function commonHashes(texts: readonly LinkInput[]): Set<number> {
  const all = new Float64Array(texts.length * BINS).fill(Number.NaN);
  for (const [position, { fingerprint }] of texts.entries()) all.set(fingerprint.minhash, position * BINS);
  return new Set(
    all.sort().filter((hash, at) => hash === all[at + BOILERPLATE_DOCUMENTS - 1] && hash !== all[at - 1]),
  );
}

/** One band at a time, so that only its keys are in memory. */
function* buckets(texts: readonly LinkInput[]): Iterable<LinkInput[]> {
  yield* groupBy(texts, ({ fingerprint }) => fingerprint.words).values();
  yield* groupBy(texts, ({ fingerprint }) => fingerprint.skeleton).values();
  for (let start = 0; start < BINS; start += BAND) {
    yield* groupBy(texts, ({ fingerprint }) => {
      const band = fingerprint.minhash.slice(start, start + BAND);
      return band.some((hash) => hash !== EMPTY_BIN) ? band.join() : undefined;
    }).values();
  }
}

function relationOf(
  a: LinkInput,
  b: LinkInput,
  isBoilerplate: (hash: number) => boolean,
): Likeness['relation'] | undefined {
  const [first, second] = [a.fingerprint, b.fingerprint];
  const sameWords = first.words === second.words && first.wordCount >= FEWEST_TWIN_WORDS;
  const sameFigures = first.figures === second.figures;
  const alike = similarity(first, second);
  if (a.envelope && b.envelope) {
    if (sameWords && a.date === b.date && a.envelope.sender === b.envelope.sender) return 'twin';
    return sameFigures && similarity(first, second, isBoilerplate) >= 0.8 ? 'near' : undefined;
  }
  if (sameWords) return 'twin';
  if (first.tabular && second.tabular) {
    if (alike >= 0.7) return 'version';
    return first.skeleton && first.skeleton === second.skeleton ? 'near' : undefined;
  }
  const otherMedium = a.format !== b.format || first.scanned !== second.scanned;
  if (otherMedium && sameFigures && alike >= 0.85 && !a.envelope && !b.envelope) return 'twin';
  return similarity(first, second, isBoilerplate) >= 0.7 ? 'near' : undefined;
}
