import { expect, it } from 'vitest';
import { bank, linked, paper, register } from './builders.js';

const papers = [
  paper('a', 'Müller & Söhne Holzbau GmbH', '2024-01-01', 11),
  paper('b', 'Harbour Timber Ltd', '2024-01-02', 12),
  paper('c', 'Harbour Timber Frames Ltd', '2024-01-03', 13),
  paper('d', 'Quick Link S.A.R.L.', '2024-01-04', 14),
  paper('e', 'Office Things plc', '2024-01-05', 15),
];

it.each([
  ['SEPA MUELLER SOEHNE HOL', 'a'],
  ['HARBOUR TIMBER LTD', 'b'],
  ['FPI HARBOUR TIMBER FRA 0012', 'c'],
  ['QUICKLINK123', 'd'],
  ['QCK LINK SARL', undefined],
  ['QUICK LNK', 'd'],
  ['HARBOUR', undefined],
  ['HARBOUR CAFE', undefined],
  ['OFFICE', undefined],
])('reads "%s" as the party of %s', (words, expected) => {
  const { partyOf } = linked([...papers, bank([['2024-02-01', 99, words]])]);
  expect(partyOf('bank#0')).toBe(expected && partyOf(expected));
});

it('joins spellings of one name and keeps lookalikes apart', () => {
  const names = ['Hall Timber Limited', 'HALL TIMBER LTD.', 'The Hall Timber Co', 'Hill Timber Limited'];
  const { partyOf } = linked([register(names.map((name, row) => ['2024-01-01', name, '', row + 1]))]);
  expect(names.map((_, row) => partyOf(`register#${row}`) === partyOf('register#0'))).toEqual([
    true,
    true,
    true,
    false,
  ]);
});

it.each([[['Example Joinery']], [['Some Former Name Ltd']]])(
  'finds the organisation, given %j',
  (organisation) => {
    const own = linked(papers, organisation).parties.filter((party) => party.own);
    expect(own.map(({ mentions }) => mentions.map(({ role }) => role))).toEqual([Array(5).fill('seller')]);
  },
);

it('knows a firm by the one word that a clerk typed, if no other firm has it', () => {
  const { partyOf } = linked([
    ...papers,
    register([
      ['2024-01-01', 'Holzbau', '', 1],
      ['2024-01-01', 'Timber', '', 2],
    ]),
  ]);
  expect([partyOf('register#0'), partyOf('register#1')]).toEqual([partyOf('a'), undefined]);
});

it('keeps ids as the folder grows', () => {
  expect(linked(papers.slice(1, 2)).partyOf('b')).toBe(linked(papers).partyOf('b'));
});
