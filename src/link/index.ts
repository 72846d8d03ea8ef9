import { compareText } from '../model/collections.js';
import type { Link, Linkage } from '../model/linkage.js';
import { findCases } from './cases.js';
import { findDuplicates } from './duplicates/index.js';
import { type LinkInput, placeRecords } from './input.js';
import type { LinkContext, Linkers } from './linker.js';
import { Parties, type SameParty } from './parties/index.js';
import { asReviewed, type LinkRuling } from './reviewed.js';

export { type LinkInput, toLinkInput } from './input.js';
export { planSplit, type StoredSplit, storedSplitSchema } from './split.js';

interface LinkOptions {
  organisation: string[];
  key: Uint8Array;
  rulings?: LinkRuling[];
  merges?: SameParty[];
}

/** Finds the copies and the threads, which is all that screening needs. */
export function groupDocuments(
  given: Iterable<LinkInput>,
  options: Omit<LinkOptions, 'key'>,
  domains: Linkers,
): LinkContext & Pick<Linkage, 'threads'> {
  const inputs = [...given]
    .filter(({ container }) => !container)
    .sort((a, b) => compareText(a.path, b.path) || compareText(a.id, b.id));
  const records = placeRecords(inputs, domains);
  const parties = new Parties(records, options.organisation, options.merges);
  const duplicates = findDuplicates(inputs, records, parties, domains);
  const threads = domains.linkers.flatMap((linker) => linker.findThreads?.(inputs) ?? []);
  return { inputs, records, parties, duplicates, threads };
}

/** Joins an estate's documents into parties, duplicates, threads, links and cases. The order of `given` does not matter. */
export function link(given: Iterable<LinkInput>, options: LinkOptions, domains: Linkers): Linkage {
  const context = groupDocuments(given, options, domains);
  const { records, parties, duplicates, threads } = context;
  const found = domains.linkers.map((linker) => linker.link?.(context) ?? {});
  const links = asReviewed(
    found.flatMap(({ links = [] }) => links),
    records,
    options.rulings,
  );
  const together = [...threads, ...found.flatMap(({ together = [] }) => together)];
  const hubs = new Set(found.flatMap(({ hubs }) => hubs?.(links) ?? []));
  adoptParties(context, links);
  const cases = findCases({ ...context, links, together, hubs }, options.key, domains);
  return { parties: parties.list(options.key), links, duplicates: duplicates.sets, threads, cases };
}

/** A row that names nobody clearly is about the one counterparty of the document that it is surely linked to. */
function adoptParties({ records, parties }: LinkContext, links: readonly Link[]): void {
  const partiesOf = new Map(
    records.flatMap((placed) =>
      placed.type?.parties ? [[placed.id, parties.counterpartiesOn(placed)]] : [],
    ),
  );
  for (const { from, to, sure } of links) {
    const [party, rival] = partiesOf.get(to) ?? [];
    if (sure && party && !rival) parties.adopt(from, party);
  }
}
