import { remembering } from '../../../model/collections.js';
import type { BusinessRecord, TextField } from '../../../model/records.js';
import { saysPay } from './recognise.js';

/**
 * A book's records as an ordinary array, in which each can be known by its identity. A posting whose entry has no pay
 * is never rewritten, so it is held without its wording, in a third of the memory.
 */
export function heldRecords(records: readonly BusinessRecord[]): BusinessRecord[] {
  const withPay = new Set<number>();
  for (const record of records) if (record.type === 'posting' && saysPay(record)) withPay.add(record.entry);
  const shared = remembering((value): TextField => ({ kind: 'text', value, confirmedBy: [] }));
  return Array.from(records, (record) => {
    if (record.type !== 'posting' || withPay.has(record.entry)) return record;
    const { type, at, entry, date, amount, accountClass } = record;
    const account = shared(record.account.value);
    const accountName = record.accountName && shared(record.accountName.value);
    return { type, at, entry, date, amount, account, accountName, accountClass };
  });
}
