import { groupBy } from '../../model/collections.js';
import { isTrade } from '../../model/records.js';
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
export function compareTexts(inputs: readonly LinkInput[], all: readonly LinkInput[]): Likeness[] {
  const texts = inputs.filter((input) => !isBook(input) && !hasIdentity(input));
  const attachments = groupBy(all, ({ parentId }) => parentId);
  const enclosed = ({ id }: LinkInput): string =>
    (attachments.get(id) ?? [])
      .map(({ hash }) => hash)
      .sort()
      .join();
  const holders = groupBy(
    texts.flatMap(({ fingerprint }) => fingerprint.minhash),
    (hash) => hash,
  );
  const isBoilerplate = (hash: number): boolean => (holders.get(hash)?.length ?? 0) >= BOILERPLATE_DOCUMENTS;

  const found: Likeness[] = [];
  const compared = new Set<string>();
  for (const bucket of buckets(texts)) {
    bucket.forEach((b, position) => {
      for (const a of bucket.slice(Math.max(0, position - NEIGHBOURS), position)) {
        if (compared.has(a.id + b.id)) continue;
        compared.add(a.id + b.id);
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
function hasIdentity({ extraction, envelope }: LinkInput): boolean {
  const identifies = (record: (typeof extraction.records)[number]): boolean =>
    (isTrade(record) || record.type === 'remittance') && Boolean(record.total ?? record.number);
  return !envelope && extraction.records.some(identifies);
}

function buckets(texts: LinkInput[]): Iterable<LinkInput[]> {
  const filed = texts.flatMap((input) => {
    const { minhash, words, skeleton } = input.fingerprint;
    const keys = [`words ${words}`, skeleton && `formulas ${skeleton}`];
    for (let start = 0; start < BINS; start += BAND) {
      const band = minhash.slice(start, start + BAND);
      if (band.some((hash) => hash !== EMPTY_BIN)) keys.push(band.join());
    }
    return keys.map((key) => ({ key, input }));
  });
  return [...groupBy(filed, ({ key }) => key).values()].map((bucket) => bucket.map(({ input }) => input));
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
