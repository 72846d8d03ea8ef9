import { withholdingReason, withoutHiddenRecords } from '../../anonymise/index.js';
import { type LinkInput, toLinkInput } from '../../link/index.js';
import type { SourceDocument } from '../../model/private/document.js';
import { type Consent, documentRefusal } from '../../rights/index.js';
import { type Parked, Spool, type SpoolHandle } from '../../workspace/spool.js';
import type { Exclusion } from '../read/index.js';
import type { Recipe } from '../recipe/index.js';
import { type Hindsight, Sources, type StoredDocument } from '../revise/stored.js';
import { clear } from './clearance.js';

export interface Screened {
  exclusion?: Exclusion;
  /** A withheld document has one too, since its copies and its thread are found by it. */
  linkInput?: Parked<LinkInput>;
}

interface ScreeningSetup {
  consent: Consent;
  recipe: Pick<Recipe, 'acceptLanguages' | 'withholdPartial'>;
  hindsight: Hindsight;
  spool: SpoolHandle;
}

/** Judges documents that could be read, each by itself alone. */
export function screener(setup: ScreeningSetup): { run(lot: StoredDocument[]): Screened[] } {
  const { consent, recipe } = setup;
  const [sources, spool] = [new Sources(setup.hindsight), new Spool(setup.spool)];
  const { amendments } = sources;

  function objection(stored: StoredDocument, found?: Exclusion): Exclusion | undefined {
    const withheld = amendments.exclusionOf(stored.hash, stored.id) ?? found;
    if (withheld) return withheld;
    const language = withholdingReason(sources.harvest(stored), recipe);
    if (language) return { cause: 'language', reason: language };
    const { status, reason = '' } = stored;
    return recipe.withholdPartial && status === 'partial' ? { cause: 'partly-read', reason } : undefined;
  }

  function judge(stored: StoredDocument): Screened {
    const original = sources.source(stored);
    const refusal = documentRefusal(consent, original);
    const without = (cause: Exclusion['cause'], reason: string): Screened => ({
      exclusion: { cause, reason },
    });
    if (refusal) return without('out-of-scope', refusal);
    if (stored.container) return without('container', stored.reason || 'It only holds other documents.');
    if (stored.empty) return without('empty', stored.reason || 'It holds no text.');

    const { source, exclusion } = clear(original, consent);
    const linkInput = spool.put(linkInputOf(source));
    return { exclusion: objection(stored, exclusion), linkInput };
  }

  return { run: (lot) => lot.map(judge) };
}

function linkInputOf(source: SourceDocument): LinkInput {
  return toLinkInput({ ...source, extraction: withoutHiddenRecords(source.document, source.extraction) });
}
