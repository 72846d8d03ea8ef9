import { buildLexicon, type Harvest, type Lexicon } from '../../anonymise/index.js';
import type { LexiconOptions } from '../../anonymise/lexicon/build.js';
import { type Consent, organisationNames } from '../../rights/index.js';
import { Spool, type Spooled, type SpoolHandle } from '../../workspace/spool.js';
import type { Running } from '../context.js';
import { defineKeptJob } from '../executors/kept.js';
import type { Recipe } from '../recipe/index.js';
import type { Harvests } from './amendments.js';
import type { Estate } from './estate.js';

export const lexiconJob = defineKeptJob(import.meta.url, 'lexiconJob', (spool: SpoolHandle) => ({
  run: (input: { harvests: Spooled<{ path: string; harvest: Harvest }>[]; options: LexiconOptions }) =>
    buildLexicon(new Spool(spool).each(input.harvests), input.options),
}));

/** Learns from every document that was read, so a name seen only in a withheld one is still known. */
export async function learnNames(batch: Running & { estate: Estate }): Promise<{ lexicon: Lexicon }> {
  const { estate, recipe, consent, spool } = batch;
  batch.onProgress?.({ stage: 'Learning names' });
  const harvests = Array.from(harvestsOf(estate), (harvest) => spool.put(harvest));
  const input = { harvests, options: optionsOf(recipe, consent) };
  const learnt = await batch.kept.run({ kind: lexiconJob, setup: spool.handle, input });
  return { lexicon: estate.amendments?.lexicon(learnt) ?? learnt };
}

/** The same lexicon for an inspection or a withdrawal, which have no executor. */
export function lexiconOf(estate: Estate, recipe: Recipe, consent: Consent | undefined): Lexicon {
  const learnt = buildLexicon(harvestsOf(estate), optionsOf(recipe, consent));
  return estate.amendments?.lexicon(learnt) ?? learnt;
}

function harvestsOf(estate: Estate): Harvests {
  function* found(): Harvests {
    for (const entry of estate.entries) yield { path: entry.path, harvest: estate.harvest(entry) };
  }
  return estate.amendments?.taught(found()) ?? found();
}

function optionsOf(recipe: Recipe, consent: Consent | undefined): LexiconOptions {
  const signers = consent ? [consent.grantor, ...(consent.contributors ?? [])] : [];
  return {
    organisation: consent ? organisationNames(consent) : [],
    alwaysReplace: [
      ...recipe.alwaysReplace,
      ...(consent?.always_replace ?? []),
      ...signers.map(({ name }) => name),
    ],
    neverReplace: [...recipe.neverReplace, ...(consent?.never_replace ?? [])],
  };
}
