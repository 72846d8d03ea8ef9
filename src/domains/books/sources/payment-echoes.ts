import { groupBy, unique } from '../../../model/collections.js';
import { addDays } from '../../../model/dates.js';
import { searchTerms } from '../../../runtime/world/search-terms.js';
import { type Evidence, type EvidenceRecord, sourceOf } from '../../../tasks/evidence.js';
import type { MiningContext } from '../../../tasks/family.js';
import { shared } from '../../../tasks/findings.js';
import type { Window } from '../../../tasks/windows.js';
import { sizeKey } from '../look-up-keys.js';
import type { Debt } from './debts.js';
import { entryOf, isPosting, type Posting } from './evidence.js';
import { type Payment, touchesBank } from './payments.js';

/** How long before a payment reaches the bank a remittance, a mail or the ledger may already tell of it. */
const NOTICE_DAYS = 14;

/**
 * By payment, the documents and rows that would give its allocation away: remittances and the mail about them,
 * and the ledger's entry for it. Clearing codes and paid dates are cells, which the view hides by their date.
 */
export function echoesOf(
  payments: readonly Payment[],
  debts: readonly Debt[],
  window: Window<Payment>,
  context: MiningContext,
): Map<string, string[]> {
  const { evidence, world } = context;
  const since = addDays(window.first, -NOTICE_DAYS);
  const isRecent = ({ knownAt }: { knownAt?: string }): boolean =>
    knownAt !== undefined && knownAt >= since && knownAt <= window.last;
  const paid = new Set(payments.flatMap(({ links }) => links.map(({ to }) => to)));
  const paidDebts = debts.filter(({ id }) => paid.has(id));

  return new Map(
    payments.map(({ id, record, links, amount }) => {
      if (isPosting(record)) return [id, []];
      const tellers = [
        ...links.flatMap(({ shownBy }) => shownBy),
        ...[...evidence.linksTo(record.id, 'announces'), ...evidence.linksTo(record.id, 'books')].map(
          ({ from }) => from,
        ),
      ].flatMap((teller) => evidence.record(teller) ?? []);
      const sameAmount = [
        ...(bankPostingsBySize(evidence).get(amount.minor) ?? []).filter(isRecent),
        ...evidence.elsewhere(['posting'], [sizeKey(amount.minor)], {
          since,
          before: addDays(window.last, 1),
        }),
      ];
      const settled = paidDebts.filter((debt) => links.some(({ to }) => to === debt.id));
      const quoting = settled
        .map(({ number }) => searchTerms(number ?? ''))
        .flatMap((terms) => (terms.length > 0 ? world.hitsFor(terms) : []))
        .flatMap(({ document }) => evidence.document(document) ?? [])
        .filter(
          (document) => isRecent(document) && (document.kind === 'mail' || document.kind === 'remittance'),
        );
      const echoes = [
        ...[...tellers, ...sameAmount].flatMap((teller) => placesOf(teller, evidence)),
        ...quoting.map((document) => document.id),
      ];
      return [id, unique(echoes)];
    }),
  );
}

function bankPostingsBySize(evidence: Evidence): Map<number, Posting[]> {
  return shared(evidence, 'bank postings', () =>
    groupBy(evidence.records('posting'), (posting) =>
      touchesBank(posting, evidence) ? Math.abs(posting.record.amount.value.minor) : undefined,
    ),
  );
}

function placesOf(teller: EvidenceRecord, evidence: Evidence): string[] {
  if (isPosting(teller)) return touchesBank(teller, evidence) ? entryOf(evidence, teller).map(sourceOf) : [];
  if (teller.record.type !== 'remittance') return [];
  return evidence
    .copiesOf(teller.document)
    .flatMap((copy) => [copy, evidence.document(copy)?.parent ?? copy]);
}
