import { describe, expect, it } from 'vitest';
import { derivationSchema } from '../../src/model/derivation.js';
import { evaluate, evaluateAll, segmentsRead } from '../../verifiers/derivations/index.js';
import { note, smallWorld, tabular } from '../support/small-worlds.js';

const entry = (value) => ({ kind: 'text', value, confirmedBy: [] });
const { sources } = smallWorld(
  [
    tabular('cash.csv', {
      Cash: [
        ['Date', 'Party', 'Amount'],
        ['2025-01-31', 'Acorn Fictions 17', 0.1],
        ['2025-02-03', 'Acorn Fictions 18', 0.2],
        ['2025-03-04', 'Bramble Fictions', -7],
      ],
    }),
    tabular(
      'model.xlsx',
      {
        Model: [
          ['Units', 'Price'],
          [3, 2.5],
        ],
      },
      '2025-01-01',
    ),
    note('letter.txt', 'Deposit: 1,250.00\nDue on 03/04/2025, with a fee of 25', '2025-01-01'),
  ],
  [
    {
      id: 'record',
      document: 'letter_txt',
      record: { type: 'contract', seen: entry('Deposit'), unseen: entry('Secret') },
    },
  ],
);
const from = [{ document: 'cash_csv', table: 0 }];
const acorn = [{ column: 'Party', is: 'wording', value: 'ACORN fictions 99' }];
const cell = (row, column) => ({ op: 'cell', row: `cash_csv_0_${row}`, column });
const constant = (value) => ({ op: 'constant', value });
const quote = (text, as, more = {}) => ({ op: 'quote', segment: 'letter_txt_0', text, as, ...more });
const recalculation = { op: 'recalculate', document: 'model_xlsx', table: 0, cell: 'C2', formula: 'A2*B2' };

describe('a derivation', () => {
  it.each([
    [{ op: 'sum', from, where: acorn, column: 'Amount' }, '0.3'],
    [{ op: 'count', from, where: [{ column: 'Date', is: 'from', value: '2025-02-03' }] }, '2'],
    [
      { op: 'lookup', from, where: [{ column: 'Party', is: 'starts', value: 'bram' }], column: 'Amount' },
      '-7',
    ],
    [{ op: 'lookup', from, where: acorn, column: 'Amount' }, undefined],
    [{ op: 'precedent', rows: ['cash_csv_0_1'], where: acorn, column: 'Amount' }, '0.1'],
    [{ op: 'precedent', rows: ['cash_csv_0_3'], where: acorn, column: 'Amount' }, undefined],
    [{ op: 'subtract', of: [cell(1, 'Amount'), cell(3, 2)] }, '7.1'],
    [{ op: 'round', of: { op: 'multiply', of: [constant('-1.005'), constant('100')] }, places: 0 }, '-101'],
    [{ op: 'multiply', of: [{ op: 'divide', of: [constant('1'), constant('3')] }, constant('3')] }, '1'],
    [{ op: 'divide', of: [constant('1'), constant('0')] }, undefined],
    [{ op: 'negate', of: cell(1, 'Party') }, undefined],
    [cell(1, 'constructor'), undefined],
    [{ op: 'offset', of: cell(1, 'Date'), months: 1 }, '2025-02-28'],
    [{ op: 'offset', of: cell(2, 'Date'), monthEnd: true, days: 1 }, '2025-03-01'],
    [quote('1,250.00', 'number', { label: 'deposit' }), '1250'],
    [quote('25', 'number', { label: 'deposit' }), undefined],
    [quote('03/04/2025', 'date'), undefined],
    [quote('03/04/2025', 'date', { notation: 'dmy' }), '2025-04-03'],
    [{ op: 'tally', of: [quote('Deposit', 'text'), cell(1, 'Party')] }, '2'],
    [{ op: 'tally', of: [quote('Deposit', 'text'), quote('Refund', 'text')] }, undefined],
    [{ op: 'because', of: [cell(3, 'Amount'), quote('Deposit', 'text')] }, '-7'],
    [{ op: 'because', of: [cell(3, 'Amount'), quote('Refund', 'text')] }, undefined],
    [recalculation, '7.5'],
    [{ ...recalculation, given: [{ table: 0, cell: 'A2', value: cell(3, 'Amount') }] }, '-17.5'],
    [{ ...recalculation, formula: 'TODAY()' }, undefined],
    [{ op: 'cell', row: 'record', column: 'seen' }, 'Deposit'],
    [{ op: 'cell', row: 'record', column: 'unseen' }, undefined],
  ])('%j gives %s', (derivation, value) => {
    expect(evaluate(derivationSchema.parse(derivation), sources())).toBe(value);
  });

  it('reads only what the view shows', () => {
    const total = { op: 'sum', from, where: [], column: 'Amount' } as const;
    const early = sources({ before: '2025-02-01', hide: ['letter_txt'] });
    expect(evaluate(total, early)).toBe('0.1');
    expect(segmentsRead(total, early)).toEqual(['cash_csv_0_1']);
    for (const hidden of [
      cell(2, 'Amount'),
      quote('Deposit', 'text'),
      { op: 'cell', row: 'record', column: 'seen' },
    ])
      expect(evaluate(hidden, early)).toBeUndefined();
  });

  it('builds on other results in any order and at any length, but never on itself', () => {
    const step = (of) => ({ op: 'add', of: [{ op: 'result', of }, constant('0.1')] });
    const chain = Array.from({ length: 20_000 }, (_, at) => [`${at}`, step(`${at + 1}`)]);
    const values = evaluateAll(
      new Map([...chain, ['20000', constant('0')], ['a', step('b')], ['b', step('a')]]),
      sources(),
    );
    expect([values.get('0'), values.get('a'), values.get('b')]).toEqual(['2000', undefined, undefined]);
  });
});
