import { unique } from '../../../../model/collections.js';
import { formatMoney, NO_CURRENCY } from '../../../../model/money.js';
import type { Call } from '../../../../model/task.js';
import type { FilledColumn, PaperField } from '../../sources/paper-fields.js';

const AMOUNT = /\d{1,3}(?:[,.' \u00a0\u202f]?\d{3})*[.,]\d\d(?![./-]?\d)|\d{1,3}(?: ?\d{3})*(?= ?[€£$])/g;
const DATE =
  /\d{1,4}[./-]\d{1,2}[./-]\d{2,4}|\d{1,2}\S{0,2} \p{L}{3,9}\.? \d{4}|\p{L}{3,9}\.? \d{1,2}, \d{4}/u;
const TOTAL_LINE = /^.*(?:total|amount due|to pay|gesamt|summe|betrag|payer).*$/gim;

/**
 * What two short scripts would key in. Both are handed the names and numbers, and read every form of date
 * rightly, so their scores are upper bounds.
 */
export function scriptedRows(
  item: string,
  text: string,
  cells: readonly FilledColumn[],
): Record<string, Call[]> {
  const largest = unique(amountsIn(text)).sort((a, b) => b - a);
  const labelled = (text.match(TOTAL_LINE) ?? []).flatMap(amountsIn).at(-1) ?? 0;
  const row = (total: number, takesDate: (printed: string) => boolean): Call[] => {
    const taxed = cells.some(({ name, cell }) => name === 'tax' && cell.expectation.anyOf[0] !== 0);
    const subtotal = taxed ? (largest.find((amount) => amount < total) ?? total) : total;
    const guesses: Partial<Record<PaperField, number>> = { total, subtotal, tax: total - subtotal };
    const values = cells.map(({ column, name, cell: { written, printed = '' } }) => {
      const minor = guesses[name];
      if (minor !== undefined) return [column, formatMoney({ minor, currency: NO_CURRENCY })];
      return [column, name === 'date' && !takesDate(printed) ? '1900-01-01' : written];
    });
    return [{ tool: 'append_row', arguments: { item, values: Object.fromEntries(values) } }];
  };
  return {
    'largest amount and first date': row(largest[0] ?? 0, (printed) =>
      printed.includes(DATE.exec(text)?.[0] ?? '\0'),
    ),
    'last total and labelled date': row(labelled, () => true),
  };
}

function amountsIn(text: string): number[] {
  const minors = (text.match(AMOUNT) ?? []).map(
    (amount) => Number(amount.replace(/\D/g, '')) * (/[.,]\d\d$/.test(amount) ? 1 : 100),
  );
  return minors.filter(Number.isSafeInteger);
}
