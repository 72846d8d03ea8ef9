import { formatMoney } from '../../model/money.js';
import type { SourceDocument } from '../../model/private/document.js';
import { CannotMerge } from './edits.js';
import { minorOf, type Payment } from './runs.js';

const BALANCE_ASSERTION = /^[ \t]+[^;\s][^;\n]*\s==?\*?\s*\S*\d/m;

/** Throws if a merged document still gives single payments away, as on another sheet or in an asserted balance. */
export function checkForTraces({ document, extraction }: SourceDocument, payments: Payment[]): void {
  const isJournal = extraction.kind === 'ledger' && !document.tables?.length;
  if (isJournal && BALANCE_ASSERTION.test(document.text)) throw new CannotMerge('it asserts balances');

  const remaining = new Set(
    extraction.records.flatMap((record) =>
      'amount' in record && record.amount ? [Math.abs(record.amount.value.minor)] : [],
    ),
  );
  // A round amount turns up anywhere, so only uneven ones count.
  const gone = payments
    .flatMap(({ rows }) => rows)
    .filter((row) => !remaining.has(Math.abs(minorOf(row))) && minorOf(row) % 100 !== 0);
  const figures = new Set(
    document.text.match(/\d+(?:[.,' ]\d{3})*[.,]\d{2}(?!\d)/g)?.map((figure) => figure.replace(/\D/g, '')),
  );
  const seen = gone.filter(
    ({ amount }) => amount && figures.has(formatMoney(amount.value).replace(/\D/g, '')),
  );
  if (seen.length > 1 && seen.length * 2 >= gone.length)
    throw new CannotMerge('the amounts stand elsewhere in it too');
}
