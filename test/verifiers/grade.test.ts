import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { grade } from '../../verifiers/index.js';

const scope = { id: 'scope', type: 'scope', harmless: ['flags'] };
const checkOf = (item, ...rules) => ({ id: item, item, type: 'item', rules });
const text = (...anyOf) => ({ match: 'text', anyOf });
const filing = (item, folder) =>
  checkOf(item, { type: 'fields', book: 'filings', expected: { folder: text(folder) } });
const exception = (item) => ({
  ...checkOf(item, { type: 'fields', book: 'flags', expected: { reason: text('late') } }),
  exception: true,
});
const moved = (item, folder) => ({ book: 'filings', item, fields: { folder } });
const flagged = (item) => ({ book: 'flags', item, fields: { reason: 'late' } });
const four = [...['a', 'b', 'c', 'd'].map((item) => filing(item, `Folder ${item}`)), scope];
const right = (...items) => items.map((item) => moved(item, `Folder ${item}`));

describe('the reward', () => {
  test.each([
    ['all right', right('a', 'b', 'c', 'd'), 1],
    ['nothing', [], 0],
    ['three right', right('a', 'b', 'c'), 0.375],
    ['three right and one wrong', [...right('a', 'b', 'c'), moved('d', 'x')], 0.25],
    ['as many wrong as right', [...right('a', 'b'), moved('c', 'x'), moved('d', 'x')], 0],
    ['two answers for one item', [...right('a', 'b', 'c', 'd'), moved('d', 'x')], 0.25],
    ['a stray flag', [...right('a', 'b', 'c', 'd'), flagged('z')], 0.375],
    ['a change outside the queue', right('a', 'b', 'c', 'd', 'z'), 0],
  ])('%s', (_, entries, reward) => {
    expect(grade(four, entries)).toMatchObject({ reward, success: reward === 1 });
  });

  test('with exceptions, neither working nor flagging everything earns anything', () => {
    const checks = [filing('a', 'Folder a'), filing('b', 'Folder b'), exception('c'), scope];
    expect(grade(checks, right('a', 'b', 'c')).reward).toBe(0);
    expect(grade(checks, ['a', 'b', 'c'].map(flagged)).reward).toBe(0);
    expect(grade(checks, [...right('a'), flagged('c')]).reward).toBe(0.25);
  });

  test('putting one more item right never lowers it, and getting one more wrong never raises it', () => {
    const checks = [...four.slice(0, 4), exception('e'), scope];
    const items = ['a', 'b', 'c', 'd', 'e'];
    const entriesOf = (states) =>
      items.flatMap(
        (item, at) =>
          ({ right: item === 'e' ? [flagged(item)] : right(item), wrong: [moved(item, 'x')], missing: [] })[
            states[at]
          ],
      );
    const states = fc.array(fc.constantFrom('right', 'wrong', 'missing'), { minLength: 5, maxLength: 5 });
    fc.assert(
      fc.property(states, fc.nat(4), fc.boolean(), (before, at, withException) => {
        const used = withException ? checks : [...four.slice(0, 4), filing('e', 'never'), scope];
        const reward = (given) => grade(used, entriesOf(given)).reward;
        if (withException || at < 4)
          expect(reward(before.with(at, 'right'))).toBeGreaterThanOrEqual(reward(before));
        expect(reward(before.with(at, 'wrong'))).toBeLessThanOrEqual(reward(before));
      }),
      { seed: 2 },
    );
  });
});

describe('sums', () => {
  const expected = [
    { key: { match: 'text', anyOf: ['5000', '5000 Timber'] }, amount: 1000 },
    { key: { match: 'text', anyOf: ['2100'] }, amount: -1000 },
  ];
  const checks = [checkOf('a', { type: 'sums', book: 'journal', by: 'account', expected }), scope];
  const passes = (...lines) =>
    grade(
      checks,
      lines.map(([account, amount]) => ({ book: 'journal', item: 'a', fields: { account, amount } })),
    ).success;

  test('accept split lines, aliases and a reversed mistake', () => {
    expect(passes(['5000', 400], ['5000 timber', 600], ['2100', -1000])).toBe(true);
    expect(passes(['7000', 1000], ['7000', -1000], ['5000', 1000], ['2100', -1000])).toBe(true);
  });

  test('reject a cent, a plug and the wrong side', () => {
    expect(passes(['5000', 1001], ['2100', -1001])).toBe(false);
    expect(passes(['5000', 1000], ['2100', -1000], ['9998', 5], ['9999', -5])).toBe(false);
    expect(passes(['5000', -1000], ['2100', 1000])).toBe(false);
  });
});

test('a score never holds an expected value', () => {
  expect(JSON.stringify(grade(four, [moved('a', 'x')]))).not.toContain('Folder');
});

test('a key that cannot be applied is an error, not a score', () => {
  expect(() => grade([scope], [])).toThrow(/at least one item check/);
  expect(() => grade([checkOf('a', { type: 'new', book: 'filings' }), scope], right('a'))).toThrow(
    /Unknown rule/,
  );
});

test('rows match one for one in any order, and every rule of an item must hold', () => {
  const rows = { type: 'rows', book: 'mail', expected: [{ to: text('ann', 'bob') }, { to: text('ann') }] };
  const checks = [checkOf('a', rows, ...filing('a', 'Folder a').rules), scope];
  const sent = (...names) => names.map((to) => ({ book: 'mail', item: 'a', fields: { to } }));
  const passes = (entries) => grade(checks, entries).success;
  expect(passes([...sent('ann', 'bob'), ...right('a')])).toBe(true);
  expect(passes(sent('ann', 'bob'))).toBe(false);
  for (const names of [['ann'], ['bob', 'bob'], ['ann', 'bob', 'ann']])
    expect(passes([...sent(...names), ...right('a')])).toBe(false);
});

describe('episodes that share their verdicts', () => {
  test('score as they do alone, in any order', () => {
    const checks = [...four.slice(0, 4), exception('e'), scope];
    const writes = [
      ...right('a', 'b', 'c', 'd', 'z'),
      moved('a', 'x'),
      moved('b', 'x'),
      flagged('e'),
      flagged('a'),
    ];
    fc.assert(
      fc.property(fc.array(fc.shuffledSubarray(writes)), (episodes) => {
        const verdicts = new Map();
        for (const entries of episodes)
          expect(grade(checks, entries, undefined, verdicts)).toEqual(grade(checks, entries));
      }),
      { seed: 1 },
    );
  });

  test("run a user's check again, since it may keep a state", () => {
    const checks = [checkOf('a', { type: 'own', book: 'filings', check: 'fussy' }), scope];
    const answers = [true, false];
    const start = {
      checks: new Map([['fussy', { name: 'fussy', reason: 'it clashes', passes: () => answers.shift() }]]),
    };
    const [entries, verdicts] = [right('a'), new Map()];
    expect([0, 1].map(() => grade(checks, entries, start, verdicts).reward)).toEqual([1, 0]);
  });
});
