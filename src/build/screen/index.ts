import { withholdingReason, withoutHiddenRecords } from '../../anonymise/index.js';
import { type LinkInput, toLinkInput } from '../../link/index.js';
import type { Entry } from '../../model/private/entry.js';
import { type Consent, documentRefusal } from '../../rights/index.js';
import { GAP, UNCOVERED } from '../../rights/withdrawal/honour.js';
import { Spool, type Spooled, type SpoolHandle } from '../../workspace/spool.js';
import type { Running } from '../context.js';
import { defineKeptJob } from '../executors/kept.js';
import type { Recipe } from '../recipe/index.js';
import type { Estate } from '../revise/estate.js';
import { mapDocuments } from '../revise/map-documents.js';
import { harvestViewOf, type StoredDocument, viewOf } from '../revise/stored.js';
import { type Exclusion, WITHDRAWN } from '../scope/files.js';
import { type Cleared, clear } from './clearance.js';
import { type Selection, withhold } from './selection.js';

export interface Screened {
  estate: Estate;
  selection: Selection;
  /** A withheld document has one too, since its copies and its thread are found by it. */
  linkInputs: ReadonlyMap<Entry, Spooled<LinkInput>>;
  /** The documents that had pay merged or a passage cut. Later stages use these in place of the originals. */
  rewritten: ReadonlyMap<Entry, Spooled<Cleared>>;
}

interface Verdict {
  exclusion?: Exclusion;
  linkInput?: Spooled<LinkInput>;
  rewritten?: Spooled<Cleared>;
}

interface Setup {
  consent: Consent;
  recipe: Pick<Recipe, 'acceptLanguages' | 'withholdPartial'>;
  spool: SpoolHandle;
}

interface Input {
  stored: StoredDocument;
  unrevised?: StoredDocument['json'];
  byReviewer?: Exclusion;
}

export const screenJob = defineKeptJob(import.meta.url, 'screenJob', (setup: Setup) => ({
  run: (inputs: Input[]) => inputs.map((input) => judge(input, setup)),
}));

/** Screens each document without looking at any other. */
export async function screen(batch: Running & { estate: Estate }): Promise<Screened> {
  const { estate, consent, recipe, tombstones, spool } = batch;
  const { amendments } = estate;
  const unopened = (entry: Entry): Exclusion | undefined => {
    const { format, path, status, reason = '' } = entry;
    if (format === GAP || tombstones.coversPath(path)) return WITHDRAWN;
    if (format === UNCOVERED) return { cause: 'out-of-scope', reason };
    return status === 'unreadable' || status === 'unsupported' ? { cause: status, reason } : undefined;
  };
  const verdicts = await mapDocuments(batch, {
    stage: 'Screening documents',
    entries: estate.entries.filter((entry) => !unopened(entry)),
    kind: screenJob,
    setup: {
      consent,
      recipe: { acceptLanguages: recipe.acceptLanguages, withholdPartial: recipe.withholdPartial },
      spool: spool.handle,
    },
    inputOf: (stored, entry) => ({
      stored,
      unrevised: estate.unrevised(entry),
      byReviewer: amendments?.exclusionOf(entry.hash, entry.id),
    }),
  });

  const excluded = new Map<Entry, Exclusion>();
  const linkInputs = new Map<Entry, Spooled<LinkInput>>();
  const rewritten = new Map<Entry, Spooled<Cleared>>();
  for (const entry of estate.entries) {
    const own = verdicts.get(entry) ?? { exclusion: unopened(entry) };
    const outer = entry.holder && excluded.get(entry.holder);
    const verdict =
      outer?.cause === 'out-of-scope' && own.exclusion !== WITHDRAWN ? { exclusion: outer } : own;
    const { exclusion, linkInput }: Verdict = verdict;
    if (exclusion) excluded.set(entry, exclusion);
    if (linkInput) linkInputs.set(entry, linkInput);
    if (own.rewritten) rewritten.set(entry, own.rewritten);
  }
  const selection = withhold({ kept: estate.entries, excluded: new Map() }, excluded);
  return { estate, selection, linkInputs, rewritten };
}

function judge({ stored, unrevised, byReviewer }: Input, { consent, recipe, spool: handle }: Setup): Verdict {
  const original = viewOf(stored);
  const refusal = documentRefusal(consent, original);
  const without = (cause: Exclusion['cause'], reason: string): Verdict => ({ exclusion: { cause, reason } });
  if (refusal) return without('out-of-scope', refusal);
  if (stored.container) return without('container', stored.reason || 'It only holds other documents.');
  if (stored.empty) return without('empty', stored.reason || 'It holds no text.');

  const cleared = clear(original, consent, unrevised && viewOf({ ...stored, json: unrevised }));
  const { source } = cleared;
  const exclusion = byReviewer ?? cleared.exclusion ?? recipeObjection(stored, recipe);
  const visible = withoutHiddenRecords(source.document, source.extraction);
  const spool = new Spool(handle);
  return {
    exclusion,
    linkInput: spool.put(toLinkInput({ ...source, extraction: visible })),
    rewritten: source === original || exclusion ? undefined : spool.put(cleared),
  };
}

function recipeObjection(stored: StoredDocument, recipe: Setup['recipe']): Exclusion | undefined {
  const language = withholdingReason(harvestViewOf(stored), recipe);
  if (language) return { cause: 'language', reason: language };
  const { status, reason = '' } = stored;
  return recipe.withholdPartial && status === 'partial' ? { cause: 'partly-read', reason } : undefined;
}
