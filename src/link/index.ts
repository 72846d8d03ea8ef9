import { flatMapped } from '../model/collections.js';
import type { Case, Link, Linkage, StreamedLinkage } from '../model/linkage.js';
import { findCases } from './cases.js';
import { findDuplicates } from './duplicates/index.js';
import { isRow, type LinkInput } from './input.js';
import type { LinkContext, Linkers } from './linker.js';
import { Parties, type SameParty } from './parties/index.js';
import { asReviewed, type LinkRuling } from './reviewed.js';
import { type NamedCase, nameMembers } from './split.js';
import { LinkStore, type StoreOptions } from './store/index.js';

export { type LinkInput, toLinkInput } from './input.js';
export { type NamedCase, nameMembers, planSplit, type SplitOptions } from './split.js';
export type { LinkStore } from './store/index.js';

export interface LinkOptions {
  organisation: string[];
  key: Uint8Array;
  rulings?: LinkRuling[];
  merges?: SameParty[];
}

/** The store lasts only as long as `use` runs. */
export function withStore<Result>(
  inputs: Iterable<LinkInput>,
  domains: Linkers,
  options: StoreOptions,
  use: (store: LinkStore) => Result,
): Result {
  const store = new LinkStore(inputs, domains, options);
  try {
    return use(store);
  } finally {
    store.close();
  }
}

/** Finds the copies and the threads, which is all that screening needs. */
export function groupDocuments(
  store: LinkStore,
  options: Omit<LinkOptions, 'key'>,
  domains: Linkers,
): LinkContext & Pick<Linkage, 'threads'> {
  const parties = new Parties(store, options.organisation, options.merges);
  const duplicates = findDuplicates(store, parties, domains);
  const threads = domains.linkers.flatMap((linker) => linker.findThreads?.(store) ?? []);
  return { store, records: store.records, parties, duplicates, threads };
}

/** Joins an estate's documents into parties, duplicates, threads, links and cases. Walk them while the store is open. */
export function linkStored(
  store: LinkStore,
  options: LinkOptions,
  domains: Linkers,
): StreamedLinkage & Pick<Linkage, 'duplicates'> & { cases: Case[] } {
  const context = groupDocuments(store, options, domains);
  const { parties, duplicates, threads } = context;
  const found = domains.linkers.map((linker) => linker.link?.(context) ?? {});
  const links = flatMapped(found, ({ links = [] }) => asReviewed(links, store, options.rulings));
  const together = flatMapped([{ together: threads }, ...found], ({ together = [] }) => together);
  const hubs = new Set(found.flatMap(({ hubs }) => hubs?.(links) ?? []));
  adoptParties(context, links);
  const cases = findCases({ ...context, links, together, hubs }, options.key);
  return { parties: parties.list(options.key), links, duplicates: duplicates.sets, threads, cases };
}

/** As `linkStored`, for a caller that can hold the whole result. */
export function link(
  inputs: Iterable<LinkInput>,
  options: LinkOptions & StoreOptions,
  domains: Linkers,
): Linkage & { named: NamedCase[] } {
  return withStore(inputs, domains, options, (store) => {
    const { parties, links, duplicates, threads, cases } = linkStored(store, options, domains);
    const named = [...nameMembers(cases, store, options.key)];
    return { parties: [...parties], links: [...links], duplicates, threads: [...threads], cases, named };
  });
}

/** A row that names nobody clearly is about the one counterparty of the document that it is surely linked to. */
function adoptParties({ store, parties }: LinkContext, links: Iterable<Link>): void {
  for (const { from, to, sure } of links) {
    const [row, paper] = [store.record(from), store.record(to)];
    if (!sure || !row || !paper?.type?.parties || !isRow(row) || parties.ofRow(row).length === 1) continue;
    const [party, rival] = parties.counterpartiesOn(paper);
    if (party && !rival) parties.adopt(row, party);
  }
}
