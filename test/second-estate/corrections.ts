import { byDate, dayOf, monthOf, workday } from '../../samples/generator/business/calendar.js';
import type { Entry } from '../../samples/generator/business/ledger.js';

/** By paper, the account that it went to by mistake. */
const MISPOSTED = new Map([
  ['70003-invoice-4', '4805'],
  ['70001-invoice-6', '4985'],
  ['70003-invoice-7', '4660'],
  ['70004-invoice-5', '3000'],
  ['70003-invoice-9', '3100'],
]);

/** This office never posts a difference: it cancels the whole entry and posts it again under the same number. */
export function withCancellations(ledger: Entry[]): Entry[] {
  return ledger
    .flatMap((entry): Entry[] => {
      const account = MISPOSTED.get(entry.paper ?? '');
      if (!account) return [entry];
      const { reference } = entry;
      const wrong = entry.lines.map((line, at) => (at === 1 ? { ...line, account } : line));
      const later = (lines: Entry['lines'], sign: number, text: string): Entry => ({
        journal: 'general',
        date: workday(dayOf(monthOf(entry.date) + 1, 9)),
        reference,
        lines: lines.map(({ account, amount, party }) => ({ account, amount: sign * amount, party, text })),
      });
      return [
        { ...entry, lines: wrong, correctedBy: reference },
        later(wrong, -1, 'Storno'),
        later(entry.lines, 1, 'Neubuchung'),
      ];
    })
    .sort(byDate);
}
