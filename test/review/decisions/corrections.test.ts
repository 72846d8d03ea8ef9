import { expect, test } from 'vitest';
import { corrected } from '../../../src/review/decisions/corrections.js';

/** Rows are `day amount balance`. One that starts with `?` is in the text, but no record was made of it. */
function statement(heading: string, rows: string[], source = 'ocr') {
  let text = `${heading}\n`;
  const records = rows.flatMap((row) => {
    const start = text.length;
    text += `${row}\n`;
    if (row.startsWith('?')) return [];
    const [day, amount, balance] = [...row.matchAll(/\S+/g)].map(({ 0: value, index }) => ({
      value,
      at: { start: start + index, end: start + index + value.length },
      confirmedBy: [],
    }));
    const money = (field) => ({
      ...field,
      kind: 'money',
      value: { minor: Math.round(100 * field.value), currency: 'GBP' },
    });
    return {
      type: 'bank_line',
      at: { start, end: start + row.length },
      date: { ...day, kind: 'date', value: `2025-03-${day.value}` },
      amount: money(amount),
      ...(balance && { balance: money(balance) }),
    };
  });
  const pages = [{ start: 0, end: text.length, source, words: [] }];
  return { document: { text, pages }, extraction: { records, warnings: [] } };
}

const [FIRST, MISREAD, LAST] = ['03 12.00 512.00', '04 13.64 585.64', '05 13.64 599.28'];
const decisionOf = (values = {}) => ({
  ...{ kind: 'values', record: 1, type: 'bank_line', start: 'Bank\n'.length + FIRST.length + 1 },
  values: { date: '2025-03-04', amount: '73.64', balance: '585.64', ...values },
  corrected: ['amount'],
});

function outcome(source, decision = decisionOf()) {
  const { records, warnings } = corrected(source, [decision]).source.extraction;
  const applied = records.flatMap(({ amount }, at) => (amount.value.minor === 7364 ? at : []));
  expect(warnings).toEqual(
    applied.length > 0 ? [] : [expect.stringMatching(/record 2 \(bank line\) were not applied/)],
  );
  return applied;
}

test.each([
  ['nothing has moved', 'Bank', [FIRST, MISREAD, LAST], [1]],
  ['the offsets have moved', 'The Bank', [FIRST, MISREAD, LAST], [1]],
  ['a row was gained', 'Bank', ['02 10.00 500.00', FIRST, MISREAD, LAST], [2]],
  ['an earlier row was lost', 'Bank', [MISREAD, LAST], [0]],
  ['the amount is now read rightly', 'The Bank', [FIRST, '04 73.64 585.64', LAST], [1]],
  ['the amount is misread in another way', 'The Bank', [FIRST, '04 1.04 585.64', LAST], [1]],
  ['the next row has taken its place', 'Bank', [FIRST, LAST], []],
  ['another row of that day has taken its place', 'Bank', [FIRST, '04 13.64 599.28'], []],
  ['two rows fit', 'The Bank', [FIRST, MISREAD, MISREAD], []],
])("a scanned row's correction, when %s", (_, heading, rows, applied) => {
  expect(outcome(statement(heading, rows))).toEqual(applied);
});

test.each([
  ['one row of that day is like it', ['03 12.00', '04 13.64', '04 250.10'], [1]],
  ['two rows of that day are', ['03 12.00', '04 13.64', '04 23.64'], []],
  ['it may be a line that was not understood', ['03 12.00', '?4 13.64', '04 23.64'], []],
])('without balances, when %s', (_, rows, applied) => {
  expect(outcome(statement('The Bank', rows), decisionOf({ balance: null }))).toEqual(applied);
});

test('typed text is never searched', () => {
  expect(outcome(statement('The Bank', [FIRST, MISREAD, LAST], 'text'))).toEqual([]);
});
