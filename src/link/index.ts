import { compareText } from '../model/collections.js';
import type { Link, Linkage } from '../model/linkage.js';
import { findCases } from './cases.js';
import { findDuplicates } from './duplicates/index.js';
import { type Estate, indexEstate } from './estate.js';
import { type LinkInput, placeRecords } from './input.js';
import { findLinks } from './links/index.js';
import { asReviewed, type LinkRuling } from './links/reviewed.js';
import { Parties } from './parties/index.js';
import { findThreads } from './threads.js';

export { type LinkInput, toLinkInput } from './input.js';
export { planSplit, type StoredSplit, storedSplitSchema } from './split.js';

/** Joins an estate's documents into parties, duplicates, threads, links and cases. The order of `given` does not matter. */
export function link(
  given: Iterable<LinkInput>,
  options: { organisation: string[]; key: Uint8Array; rulings?: LinkRuling[] },
): Linkage {
  const inputs = [...given]
    .filter(({ container }) => !container)
    .sort((a, b) => compareText(a.path, b.path) || compareText(a.id, b.id));
  const records = placeRecords(inputs);
  const parties = new Parties(records, options.organisation);
  const duplicates = findDuplicates(inputs, records, parties);
  const threads = findThreads(inputs);
  const estate = indexEstate(records, parties, duplicates);
  const spare = duplicates.sets.flatMap(({ relation, documents }) =>
    relation === 'version' ? [] : documents.slice(1),
  );
  const { links: found, lettered } = findLinks(estate, new Set(spare));
  const links = asReviewed(found, records, options.rulings);
  adoptParties(estate, links);
  return {
    parties: parties.list(options.key),
    links,
    duplicates: duplicates.sets,
    threads,
    cases: findCases({ inputs, records, estate, duplicates, threads, links, lettered }, options.key),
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
