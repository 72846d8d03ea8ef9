import { firstAtLeast, groupBy } from '../../model/collections.js';
import type { LinkDocument } from '../store/members.js';
import { BINS, EMPTY_BIN, similarity } from './fingerprint.js';

export interface Likeness {
  /** `near` documents differ, but so little that they must share a side of the split. */
  relation: 'twin' | 'version' | 'near';
  documents: [LinkDocument, LinkDocument];
}

const NONE = -1;
const BAND = 4;
const NEIGHBOURS = 8;
const BOILERPLATE_DOCUMENTS = 6;
const FEWEST_TWIN_WORDS = 5;

/** Likenesses among documents that have no records to be compared by. `originals` holds no identical copies. */
export function* compareTexts(
  originals: readonly LinkDocument[],
  all: readonly LinkDocument[],
): Generator<Likeness> {
  const texts = originals.filter((document) => !document.isBook && !hasIdentity(document));
  const attachments = groupBy(all, ({ parentId }) => parentId);
  const enclosed = ({ id }: LinkDocument): string =>
    (attachments.get(id) ?? [])
      .map(({ details }) => details.hash)
      .sort()
      .join();
  const { buckets, isBoilerplate } = indexTexts(texts);

  for (const [position, b] of texts.entries()) {
    const met = new Set<number>();
    for (const previous of buckets) {
      for (let at = previous[position] ?? NONE, step = 0; at !== NONE && step < NEIGHBOURS; step++) {
        met.add(at);
        at = previous[at] ?? NONE;
      }
    }
    for (const at of met) {
      const a = texts[at] as LinkDocument;
      // Covering notes are all alike, so two messages are compared only if they have the same attachments.
      if (a.isMessage && b.isMessage && enclosed(a) !== enclosed(b)) continue;
      const relation = relationOf(a, b, isBoilerplate);
      if (relation) yield { relation, documents: [a, b] };
    }
  }
}

/** Papers from one template are alike in all but their numbers, so they are compared as records. */
function hasIdentity({ isMessage, records }: LinkDocument): boolean {
  return !isMessage && records.some((placed) => placed.type?.isIdentified?.(placed.record));
}

/** For each way of putting texts in buckets, `buckets` gives the position of the text before each one in its bucket. */
function indexTexts(texts: readonly LinkDocument[]): {
  buckets: Int32Array[];
  isBoilerplate: (hash: number) => boolean;
} {
  const bucketsBy = (keyAt: (position: number) => string | undefined): Int32Array => {
    const lasts = new Map<string, number>();
    return Int32Array.from(texts, (_, position) => {
      const key = keyAt(position);
      if (key === undefined) return NONE;
      const previous = lasts.get(key) ?? NONE;
      lasts.set(key, position);
      return previous;
    });
  };
  const hashes = new Int32Array(texts.length * BINS).fill(EMPTY_BIN);
  for (const [position, { details }] of texts.entries())
    hashes.set(details.fingerprint.minhash, position * BINS);
  const buckets = [
    bucketsBy((position) => texts[position]?.details.fingerprint.words),
    bucketsBy((position) => texts[position]?.details.fingerprint.skeleton),
  ];
  for (let start = 0; start < BINS; start += BAND) {
    const bandAt = (position: number): string | undefined => {
      const band = hashes.subarray(position * BINS + start, position * BINS + start + BAND);
      return band.some((hash) => hash !== EMPTY_BIN) ? band.join() : undefined;
    };
    buckets.push(bucketsBy(bandAt));
  }
  const common = hashes
    .sort()
    .filter((hash, at) => hash === hashes[at + BOILERPLATE_DOCUMENTS - 1] && hash !== hashes[at - 1]);
  // The array holds each hash as a signed number.
  const isBoilerplate = (hash: number): boolean =>
    common[firstAtLeast(common, hash | 0, (listed) => listed)] === (hash | 0);
  return { buckets, isBoilerplate };
}

function relationOf(
  { date: dateA, details: a }: LinkDocument,
  { date: dateB, details: b }: LinkDocument,
  isBoilerplate: (hash: number) => boolean,
): Likeness['relation'] | undefined {
  const [first, second] = [a.fingerprint, b.fingerprint];
  const sameWords = first.words === second.words && first.wordCount >= FEWEST_TWIN_WORDS;
  const sameFigures = first.figures === second.figures;
  if (a.envelope && b.envelope) {
    if (sameWords && dateA === dateB && a.envelope.sender === b.envelope.sender) return 'twin';
    return sameFigures && similarity(first, second, isBoilerplate) >= 0.8 ? 'near' : undefined;
  }
  if (sameWords) return 'twin';
  const alike = similarity(first, second);
  if (first.tabular && second.tabular) {
    if (alike >= 0.7) return 'version';
    return first.skeleton && first.skeleton === second.skeleton ? 'near' : undefined;
  }
  const otherMedium = a.format !== b.format || first.scanned !== second.scanned;
  if (otherMedium && sameFigures && alike >= 0.85 && !a.envelope && !b.envelope) return 'twin';
  return similarity(first, second, isBoilerplate) >= 0.7 ? 'near' : undefined;
}
