import { crc32 } from 'node:zlib';
import { buildLexicon, type Harvest, type Lexicon } from '../../anonymise/index.js';
import { FileNames, harvestStems, type LexiconOptions } from '../../anonymise/lexicon/build.js';
import { flatMapped } from '../../model/collections.js';
import { type Consent, organisationNames } from '../../rights/index.js';
import { Spool, type Spooled, type SpoolHandle } from '../../workspace/spool.js';
import type { Running } from '../context.js';
import { defineKeptJob } from '../executors/kept.js';
import type { Recipe } from '../recipe/index.js';
import type { Harvests } from './amendments.js';
import type { Estate } from './estate.js';

/** The usual number of file and folder names in one job. */
const STEMS_PER_JOB = 200;

export const stemsJob = defineKeptJob(import.meta.url, 'stemsJob', (spool: SpoolHandle) => ({
  run: ({ stems, languages }: { stems: string[]; languages: Lexicon['languages'] }) =>
    new Spool(spool).put([...harvestStems(stems, languages)]),
}));

interface LexiconInput {
  harvests: Spooled<{ path: string; harvest: Harvest }>[];
  ofStems: Spooled<Harvest[]>[];
  options: LexiconOptions;
}

export const lexiconJob = defineKeptJob(import.meta.url, 'lexiconJob', (handle: SpoolHandle) => ({
  run({ harvests, ofStems, options }: LexiconInput) {
    const spool = new Spool(handle);
    const stemHarvests = flatMapped(ofStems, (some) => spool.get(some));
    return buildLexicon(spool.each(harvests), options, stemHarvests);
  },
}));

/** Learns from every document that was read, so a name seen only in a withheld one is still known. */
export async function learnNames(batch: Running & { estate: Estate }): Promise<{ lexicon: Lexicon }> {
  const { estate, recipe, consent, spool, kept } = batch;
  batch.onProgress?.({ stage: 'Learning names' });
  const fileNames = new FileNames();
  const harvests = Array.from(harvestsOf(estate), (taught) => {
    fileNames.add(taught.path, taught.harvest);
    return spool.put(taught);
  });
  const { languages } = fileNames;
  const ofStems = await Promise.all(
    inGroups(fileNames.stems).map((stems) =>
      kept.run({ kind: stemsJob, setup: spool.handle, input: { stems, languages } }),
    ),
  );
  const input = { harvests, ofStems, options: optionsOf(recipe, consent) };
  const learnt = await kept.run({ kind: lexiconJob, setup: spool.handle, input });
  return { lexicon: estate.amendments?.lexicon(learnt) ?? learnt };
}

/** Each name decides alone whether it begins a group, so that a new one changes no group but its own. */
function inGroups(stems: Iterable<string>): string[][] {
  const groups: string[][] = [];
  for (const stem of stems) {
    if (groups.length === 0 || crc32(stem) % STEMS_PER_JOB === 0) groups.push([]);
    groups.at(-1)?.push(stem);
  }
  return groups;
}

/** Builds the lexicon of `learnNames` for an inspection or a withdrawal, which have no executor. */
export function lexiconOf(estate: Estate, recipe: Recipe, consent: Consent | undefined): Lexicon {
  const learnt = buildLexicon(harvestsOf(estate), optionsOf(recipe, consent));
  return estate.amendments?.lexicon(learnt) ?? learnt;
}

function harvestsOf(estate: Estate): Harvests {
  const found = flatMapped(estate.entries, (entry) => [{ path: entry.path, harvest: estate.harvest(entry) }]);
  return estate.amendments?.taught(found) ?? found;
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
