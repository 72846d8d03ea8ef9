import { type Estate, indexEstate } from '../domains/books/links/estate.js';
import { findLinks } from '../domains/books/links/index.js';
import { compareText } from '../model/collections.js';
import type { Link, Linkage } from '../model/linkage.js';
import { type CaseMaterial, findCases, hubRecords } from './cases.js';
import { findDuplicates } from './duplicates/index.js';
import { type LinkInput, type Placed, placeRecords } from './input.js';
import { Parties } from './parties/index.js';
import { asReviewed, type LinkRuling } from './reviewed.js';
import { findThreads } from './threads.js';

export { type LinkInput, toLinkInput } from './input.js';
export { planSplit, type StoredSplit, storedSplitSchema } from './split.js';

interface LinkOptions {
  organisation: string[];
  key: Uint8Array;
  rulings?: LinkRuling[];
}

/** Joins an estate's documents into parties, duplicates, threads, links and cases. The order of `given` does not matter. */
export function link(given: Iterable<LinkInput>, options: LinkOptions): Linkage {
  const inputs = [...given]
    .filter(({ container }) => !container)
    .sort((a, b) => compareText(a.path, b.path) || compareText(a.id, b.id));
  const records = placeRecords(inputs);
  const threads = findThreads(inputs);
  const { parties, ...matched } = match(inputs, records, options);
  const cases = findCases({ inputs, records, threads, ...matched }, options.key);
  return { parties, links: matched.links, duplicates: matched.duplicates.sets, threads, cases };
}

/** The indexes that matching needs are as large as the records, and end with this call. */
function match(
  inputs: readonly LinkInput[],
  records: readonly Placed[],
  options: LinkOptions,
): Pick<Linkage, 'parties'> & Omit<CaseMaterial, 'inputs' | 'records' | 'threads'> {
  const parties = new Parties(records, options.organisation);
  const duplicates = findDuplicates(inputs, records, parties);
  const estate = indexEstate(records, parties, duplicates);
  const spare = duplicates.sets.flatMap(({ relation, documents }) =>
    relation === 'version' ? [] : documents.slice(1),
  );
  const { links: found, lettered } = findLinks(estate, new Set(spare));
  const links = asReviewed(found, records, options.rulings);
  adoptParties(estate, links);
  return {
    parties: parties.list(options.key),
    duplicates,
    links,
    lettered,
    hubs: hubRecords(estate.entries, links),
  };
}

/** A row that names nobody clearly is about the party of the paper that it surely pays, books or logs. */
function adoptParties({ papers, parties }: Estate, links: readonly Link[]): void {
  const partyOf = new Map(papers.map((paper) => [paper.id, paper.parties]));
  for (const { type, from, to, sure } of links) {
    const [party, rival] = partyOf.get(to) ?? [];
    if (sure && party && !rival && ['pays', 'books', 'registers'].includes(type)) parties.adopt(from, party);
  }
}
