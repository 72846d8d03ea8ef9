import { compareText, Tally, tally } from '../../model/collections.js';
import type { Terms } from '../../pack/manifest.js';
import type { ExclusionCause, Report } from '../../pack/report/schema.js';
import type { Consent } from '../../rights/index.js';
import type { Delivery } from '../pseudonymise/delivery.js';
import type { Recipe } from '../recipe/index.js';
import type { Estate } from '../revise/estate.js';
import type { Selection } from '../screen/selection.js';

// The lab's report is made here from counts and fixed words only. No reason, path or name may pass.

const UNREADABLE: ReadonlySet<ExclusionCause> = new Set(['unreadable', 'unsupported']);

const byName = (counts: Tally<string>): Record<string, number> =>
  Object.fromEntries([...counts].sort(([a], [b]) => compareText(a, b)));

export function intakeFacts(estate: Estate, selection: Selection, delivery: Delivery): Report['intake'] {
  const { kept } = selection;
  const causes = [...estate.skipped, ...selection.excluded.values()].map(({ cause }) => cause);
  const used = new Set(kept.map((entry) => entry.hash)).size;
  const [records, kinds, months] = [{ total: 0, documents: 0 }, new Tally(), new Tally()];
  for (const entry of kept) {
    const facts = delivery.factsOf(entry);
    records.total += facts.records;
    if (facts.records > 0) records.documents++;
    kinds.add(facts.kind);
    for (const month of facts.months) months.add(month);
  }
  return {
    files: estate.skipped.length + estate.entries.filter((entry) => !entry.holder).length,
    documents: estate.skipped.length + estate.entries.length,
    used,
    duplicates: kept.length - used,
    excluded: byName(tally(causes.filter((cause) => !UNREADABLE.has(cause)))),
    unreadable: byName(tally(causes.filter((cause) => UNREADABLE.has(cause)))),
    partlyRead: kept.filter((entry) => entry.status === 'partial').length,
    records,
    kinds: byName(kinds),
    formats: byName(tally(kept.map((entry) => entry.format))),
    months: byName(months),
  };
}

export function privacyFacts(
  selection: Selection,
  delivery: Delivery,
): Omit<Report['privacy'], 'planted' | 'reissuedSurrogates'> {
  const [byType, sums] = [new Tally(), { words: 0, wordsReplaced: 0, payMergedDocuments: 0 }];
  for (const entry of selection.kept) {
    const { replacements, words, wordsReplaced, payMerged } = delivery.factsOf(entry);
    for (const [type, count] of Object.entries(replacements)) byType.add(type, count);
    sums.words += words;
    sums.wordsReplaced += wordsReplaced;
    if (payMerged) sums.payMergedDocuments++;
  }
  const changed = [...selection.excluded.values()].filter(({ cause }) => cause === 'figures');
  return {
    replacements: Object.fromEntries(byType),
    ...sums,
    figuresCompared: selection.kept.length + changed.length,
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
