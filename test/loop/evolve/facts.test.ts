import { expect, test } from 'vitest';
import { factFault } from '../../../src/loop/evolve/facts.js';

const BRIEF =
  'Today is 2025-02-25. Before I go through the open items with our suppliers, please allocate the 15 payments ' +
  'from Acorn Fictions in "Books/Cash.csv" (doc_1a), up to -£1,200.50, and do not use post_journal.';

test('courtesies and inflections may change', () => {
  const reworded = BRIEF.replace('Today is', 'Hello. It is')
    .replace('I go', 'we go')
    .replace('please allocate', 'I would like your help allocating');
  expect(factFault(BRIEF, `${reworded} Thanks!`)).toBeUndefined();
});

test.each([
  ['2025-02-25', '2025-02-26'],
  ['15', 'fifteen'],
  ['Acorn', 'acorn'],
  ['Cash.csv', 'cash.csv'],
  ['doc_1a', 'doc_1b'],
  ['£', '$'],
  ['-£', '£'],
  ['1,200.50', '1,200.5'],
  ['post_journal', 'post journal'],
  ['not ', ''],
  ['Before', 'After'],
  ['suppliers', 'customers'],
  ['up to', 'at'],
])('%s may not become "%s"', (old, fresh) => {
  expect(factFault(BRIEF, BRIEF.replace(old, fresh))).toBe('it lost a fact');
});

test.each(['There are 2.', 'Ask Will.', 'Round each amount.', 'Do not.', 'Use flag.', '付款'])(
  '"%s" may not be added',
  (more) => expect(factFault(BRIEF, `${BRIEF} ${more}`)).toBe('it added a fact'),
);

test('facts may not change places', () => {
  expect(factFault('Match 3 bills to 5 orders.', 'Match 5 bills to 3 orders.')).toMatch('order');
  expect(factFault('Match 3 bills to 5 orders.', 'Match 3 orders to 5 bills.')).toMatch('order');
});

test('a word that has stood before is still a fact', () => {
  const brief =
    'Add the total "Net" for the traced party to the total "VAT" for the queried party and the traced day.';
  expect(factFault(brief, brief.replace('total "VAT"', '"VAT"'))).toBe('it lost a fact');
  expect(factFault(brief, brief.replace('traced day', 'queried day'))).toBe('it lost a fact');
});
