import { compareText, groupBy, sum } from '../../model/collections.js';
import type { Side, SplitPlan } from '../../model/linkage.js';
import type { Terms } from '../../pack/manifest.js';
import type { ExclusionCause, Report } from '../../pack/report/schema.js';
import type { Consent } from '../../rights/index.js';
import type { Delivery } from '../pseudonymise/delivery.js';
import type { Recipe } from '../recipe/index.js';
import type { Estate } from '../revise/estate.js';
import type { Selection } from '../screen/selection.js';

// The lab's report is made here from counts and fixed words only. No reason, path or name may pass.

const UNREADABLE: ReadonlySet<ExclusionCause> = new Set(['unreadable', 'unsupported']);

export function intakeFacts(estate: Estate, selection: Selection, delivery: Delivery): Report['intake'] {
  const { kept } = selection;
  const causes = [...estate.skipped, ...selection.excluded.values()].map(({ cause }) => cause);
  const used = new Set(kept.map((entry) => entry.hash)).size;
  const delivered = kept.map((entry) => delivery.factsOf(entry));
  return {
    files: estate.skipped.length + estate.entries.filter((entry) => !entry.holder).length,
    documents: estate.skipped.length + estate.entries.length,
    used,
    duplicates: kept.length - used,
    excluded: tally(causes.filter((cause) => !UNREADABLE.has(cause))),
    unreadable: tally(causes.filter((cause) => UNREADABLE.has(cause))),
    partlyRead: kept.filter((entry) => entry.status === 'partial').length,
    records: {
      total: sum(delivered.map(({ records }) => records)),
      documents: delivered.filter(({ records }) => records > 0).length,
    },
    kinds: tally(delivered.map(({ kind }) => kind)),
    formats: tally(kept.map((entry) => entry.format)),
    months: tally(delivered.flatMap(({ months }) => months)),
  };
}

export function privacyFacts(
  selection: Selection,
  delivery: Delivery,
): Omit<Report['privacy'], 'planted' | 'reissuedSurrogates'> {
  const delivered = selection.kept.map((entry) => delivery.factsOf(entry));
  const byType = groupBy(
    delivered.flatMap(({ replacements }) => Object.entries(replacements)),
    ([type]) => type,
  );
  return {
    replacements: Object.fromEntries(
      [...byType].map(([type, all]) => [type, sum(all.map(([, count]) => count))]),
    ),
    words: sum(delivered.map(({ words }) => words)),
    wordsReplaced: sum(delivered.map(({ wordsReplaced }) => wordsReplaced)),
    payMergedDocuments: delivered.filter(({ payMerged }) => payMerged).length,
    figuresCompared:
      delivered.length + [...selection.excluded.values()].filter(({ cause }) => cause === 'figures').length,
  };
}

export function recipeFacts(recipe: Recipe, consent: Consent): Report['recipe'] {
  return {
    name: recipe.name,
    heldOutShare: recipe.heldOutShare,
    ocrEngine: recipe.ocr.engine,
    // A model's own name or folder could identify the estate.
    models: recipe.nameModel ? ['a name-recognition model'] : [],
    alwaysReplace: recipe.alwaysReplace.length + (consent.always_replace?.length ?? 0),
    neverReplace: recipe.neverReplace.length + (consent.never_replace?.length ?? 0),
  };
}

export function rightsFacts(terms: Terms, consent: Consent): Report['rights'] {
  const recorded = {
    signedPaper: consent.signed_paper_sha256 !== undefined,
    lawfulBasis: consent.lawful_basis !== undefined,
    notice: consent.notice !== undefined,
  };
  return { ...terms, source: consent.source, neverOnline: consent.never_online, recorded };
}

export function casesBySide(plan: SplitPlan): Record<Side, number> {
  return { train: 0, heldout: 0, straddler: 0, bridge: 0, ...tally(Object.values(plan.sides)) };
}

function tally(names: readonly string[]): Record<string, number> {
  const groups = groupBy(names.toSorted(compareText), (name) => name);
  return Object.fromEntries([...groups].map(([name, all]) => [name, all.length]));
}
