import { DOMAINS } from '../../domains/index.js';
import { groupDocuments, type LinkInput, type LinkOptions } from '../../link/index.js';
import { flatMapped, groupBy } from '../../model/collections.js';
import type { Entry } from '../../model/private/entry.js';
import type { Spooled } from '../../workspace/spool.js';
import type { Running } from '../context.js';
import { defineStoreJob, linkOptions, storeSetup } from '../link/index.js';
import type { Exclusion } from '../scope/files.js';
import { attachmentsIn } from './attachments.js';
import type { Screened } from './index.js';
import { type Selection, withhold } from './selection.js';

/** The contents that are withheld only because of the sensitive document with that id. */
export type Companions = { hash: string; sensitive: string }[];

export const copiesJob = defineStoreJob(
  import.meta.url,
  'copiesJob',
  ({ inputs }: { inputs: Spooled<LinkInput>[]; options: LinkOptions }, spool) =>
    flatMapped(inputs, (input) => [spool.view(input)]),
  (store, { options }) => {
    const { duplicates, threads } = groupDocuments(store, options, DOMAINS);
    return {
      copies: duplicates.sets.map(({ documents }) => documents),
      threads: threads.filter((thread) => thread.length > 1),
    };
  },
);

/**
 * A sensitive document takes its copies and their threads with it, and then every attachment and copy
 * of those. It stops there, or terms attached to every message would take the whole mailbox.
 */
export async function withholdCompanions(
  batch: Running & Screened,
): Promise<{ selection: Selection; companions: Companions }> {
  const { estate, selection, linkInputs } = batch;
  const sensitive = [...selection.excluded].flatMap(([entry, { cause }]) =>
    cause === 'sensitive' || cause === 'reviewer' ? entry : [],
  );
  if (sensitive.length === 0) return { selection, companions: [] };

  const input = { inputs: [...linkInputs.values()], options: linkOptions(batch) };
  const found = await batch.kept.run({ kind: copiesJob, setup: storeSetup(batch), input });
  const byId = new Map(estate.entries.map((entry) => [entry.id, entry]));
  const membersOf = (sets: string[][]): ((entry: Entry) => Entry[]) => {
    const setsById = groupBy(
      sets.flatMap((set) => set.map((id) => ({ id, set }))),
      ({ id }) => id,
    );
    return (entry) =>
      (setsById.get(entry.id) ?? []).flatMap(({ set }) => set.flatMap((id) => byId.get(id) ?? []));
  };
  const copies = membersOf(found.copies);
  const thread = membersOf(found.threads);
  const heldBy = groupBy(estate.entries, (entry) => entry.holder);

  const origins = new Map(sensitive.map((entry) => [entry, entry]));
  const spread = (next: (entry: Entry) => Entry[]): void => {
    // A Map visits what is added while it is walked, so each step runs until nothing is new.
    for (const [entry, origin] of origins) {
      for (const other of next(entry)) if (!origins.has(other)) origins.set(other, origin);
    }
  };
  spread((entry) => [...copies(entry), ...thread(entry), ...holdingMessage(entry)]);
  const attachments = attachmentsIn(estate, (entry) => selection.excluded.has(entry));
  for (const entry of sensitive)
    for (const file of attachments(entry)) if (!origins.has(file)) origins.set(file, entry);
  spread((entry) => [...copies(entry), ...(heldBy.get(entry) ?? [])]);

  const added = [...origins].filter(([entry]) => !selection.excluded.has(entry));
  const exclusions = added.map(([entry, { path }]): [Entry, Exclusion] => [
    entry,
    { cause: 'sensitive-thread', reason: `It is a copy of ${path}, or in one thread with it.` },
  ]);
  return {
    selection: withhold(selection, exclusions),
    companions: added.map(([{ hash }, { id }]) => ({ hash, sensitive: id })),
  };
}

function holdingMessage(entry: Entry): Entry[] {
  let { holder } = entry;
  while (holder?.container) holder = holder.holder;
  return holder ? [holder] : [];
}
