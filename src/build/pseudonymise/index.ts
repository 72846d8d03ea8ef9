import { createAnonymiser, type Lexicon, measureRecall } from '../../anonymise/index.js';
import { compareText, flatMapped } from '../../model/collections.js';
import type { Entry } from '../../model/private/entry.js';
import { watchLookups } from '../../model/reads.js';
import type { Steps } from '../../model/steps.js';
import type { Report } from '../../pack/report/schema.js';
import type { Running } from '../context.js';
import { defineJob } from '../executors/executor.js';
import { defineKeptJob } from '../executors/kept.js';
import type { Estate } from '../revise/estate.js';
import { mapDocuments } from '../revise/map-documents.js';
import { type StoredDocument, viewOf } from '../revise/stored.js';
import type { Exclusion } from '../scope/files.js';
import type { Screened } from '../screen/index.js';
import { type Selection, withhold } from '../screen/selection.js';
import { uniquePaths } from '../unique-paths.js';
import { Delivery } from './delivery.js';
import { pseudonymiseJob } from './document.js';

export interface Surrogates {
  /** Maps each original to its surrogate, for earlier batches and for this one. */
  surrogates: ReadonlyMap<string, string>;
  /** How many stored surrogates were replaced, because a real name now equals them. */
  reissued: number;
  /** The surrogates of the numbers that the cipher would have turned into real ones. */
  moved: ReadonlyMap<string, string>;
}

export interface Pseudonymised {
  estate: Estate;
  selection: Selection;
  delivery: Delivery;
}

const PLANTED_DOCUMENTS = 40;

/** It is a job because it needs the word lists, which the threads have loaded already. */
export const surrogatesJob = defineJob(import.meta.url, 'surrogatesJob', () => ({
  run: (input: { key: Uint8Array; lexicon: Lexicon; store: Map<string, string> }): Surrogates => {
    const { reissued, moved } = createAnonymiser(input);
    return { reissued, moved, surrogates: input.store };
  },
}));

/** Issues every surrogate before any document is replaced, so that all threads give the same ones. */
export function issueSurrogates(batch: Running & { lexicon: Lexicon }): Promise<Surrogates> {
  const { workspace, key, lexicon, executor } = batch;
  const input = { key, lexicon, store: workspace.surrogates() };
  return executor.run({ kind: surrogatesJob, setup: undefined, input });
}

export async function pseudonymise(
  batch: Running & Screened & Surrogates & { lexicon: Lexicon },
): Promise<Pseudonymised> {
  const { estate, selection, rewritten, key, lexicon, surrogates, moved, spool } = batch;
  const results = await mapDocuments(batch, {
    stage: 'Pseudonymising',
    entries: selection.kept,
    kind: pseudonymiseJob,
    setup: { key, lexicon, surrogates, moved, spool: spool.handle },
    inputOf: (stored, entry) => rewritten.get(entry) ?? stored,
  });
  const unique = uniquePaths();
  const faulty = new Map<Entry, Exclusion>();
  for (const [entry, replaced] of results) {
    const path = unique(replaced.path);
    if (path !== replaced.path) results.set(entry, { ...replaced, path });
    if (replaced.exclusion) faulty.set(entry, replaced.exclusion);
  }
  return { estate, selection: withhold(selection, faulty), delivery: new Delivery(spool, results) };
}

export const recallJob = defineKeptJob(
  import.meta.url,
  'recallJob',
  (setup: { key: Uint8Array; lexicon: Lexicon }) => ({
    stateOf: watchLookups(setup.lexicon),
    run(sample: StoredDocument[], steps?: Steps) {
      const opened = flatMapped(sample, (stored) => [viewOf(stored)]);
      return measureRecall(opened, setup, steps);
    },
  }),
  ({ key }) => key,
);

/** Starts the measurement and does not wait for it, since it is one long job whose result only the report needs. */
export function measurePlantedRecall(batch: Running & Pseudonymised & { lexicon: Lexicon }): {
  planting: Promise<Report['privacy']['planted']>;
} {
  const { estate, selection, key, lexicon } = batch;
  // Ids are keyed hashes, so sorting by them gives a random sample that is the same in every build.
  const sample = selection.kept.toSorted((a, b) => compareText(a.id, b.id)).slice(0, PLANTED_DOCUMENTS);
  const input = sample.map((entry) => estate.stored(entry));
  const planting = batch.kept.run({ kind: recallJob, setup: { key, lexicon }, input }).then((measured) => {
    const types = measured.filter(({ planted }) => planted > 0);
    return types.length > 0 ? { documents: sample.length, types } : undefined;
  });
  // A failure is thrown where it is awaited, unless an earlier stage has failed first.
  planting.catch(() => {});
  return { planting };
}

export async function awaitPlantedRecall({
  planting,
}: ReturnType<typeof measurePlantedRecall>): Promise<Pick<Report['privacy'], 'planted'>> {
  return { planted: await planting };
}
