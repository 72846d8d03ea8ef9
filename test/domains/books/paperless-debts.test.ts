import { expect, test } from 'vitest';
import { hasPaperlessDebt } from '../../../src/domains/books/sources/paperless-debts.js';

const party = { id: 'party' };
const account = { party, debts: [{ id: 'paper', number: 'A-1', knownAt: '2025-02-01' }] };
const days = { start: '2025-03-03', day: '2025-03-05', upTo: '2025-02-28' };

function booksWith({ reference = 'A-2', date = '2025-02-25', cleared = '2025-03-31', minor = -500 }) {
  const record = {
    type: 'posting',
    entry: 1,
    accountClass: 'payable',
    date: { value: date },
    amount: { value: { minor } },
    reference: { value: reference },
    clearedOn: { value: cleared },
  };
  const line = { id: 'line', knownAt: date, record };
  return {
    documents: [],
    records: (type) => (type === 'posting' ? [line] : []),
    counterparty: () => ({ party }),
    recordsIn: () => [line],
    rowsBeside: () => undefined,
    linksFrom: () => [],
  };
}

test.each([
  ['an open invoice with no paper', {}, true],
  ['one whose paper is on file', { reference: 'a-1' }, false],
  ['one that was cleared in time', { cleared: '2025-02-27' }, false],
  ['one after the cut-off', { date: '2025-03-01' }, false],
  ['a debit', { minor: 500 }, false],
])('whether the ledger rivals the papers: %s', (_, line, expected) => {
  expect(hasPaperlessDebt(account, days, booksWith(line))).toBe(expected);
});
