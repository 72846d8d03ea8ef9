import { expect, it } from 'vitest';
import { bind } from '../../../src/tasks/job-files/bind.js';
import { deskOf } from '../../../src/tasks/job-files/desk.js';
import { literalsOf, parseFormula } from '../../../src/tasks/job-files/formula.js';
import { smallWorld, tabular } from '../../support/small-worlds.js';

it('quotes from the sheet that is named, and from its heading too', () => {
  const sheet = (fuel) => [
    [`Limit ${fuel * 100}`, 'Rate'],
    ['Fuel', fuel],
  ];
  const { world, evidence } = smallWorld([
    tabular('terms.xlsx', { North: sheet(3), 'South 18': sheet(7) }, '2024-01-05'),
  ]);
  const scope = { world, desk: deskOf(world, evidence), blanks: new Map() } as never;
  const quoted = (source, words) => bind(parseFormula(`quote("${source}", "${words} {number}")`), scope);
  expect(quoted('terms.xlsx', 'fuel')).toMatchObject({ text: '3' });
  expect(quoted('terms.xlsx#South 18', 'fuel')).toMatchObject({ text: '7' });
  expect(quoted('terms.xlsx#South 18', 'limit')).toMatchObject({ text: '700' });
});

it.each([
  ['{Price} * (1 - {Fuel})', []],
  ['{Gross} / (1 + 0.2)', ['0.2']],
  ['{Price} * (1 - {Fuel} - {Loss})', []],
  ['{Days} + 1', ['1']],
  ['{Rate} * ({Days} + 1)', ['1']],
])('wants the brief to state, of %s, only %j', (formula, literals) => {
  expect(literalsOf(parseFormula(formula))).toEqual(literals);
});
