import { addDays, isIsoDate } from '../../model/dates.js';
import { mapMinor } from '../../model/money.js';
import type { Call, Key } from '../../model/task.js';
import {
  callsByItem,
  expectationsOf,
  forItem,
  isRoutine,
  itemOf,
  type KindOf,
  type Rewrite,
  replacing,
  rewriteValues,
  sameCalls,
  type ValueKind,
  withArgument,
} from './calls.js';
import type { Attempt, Player, Trial } from './player.js';

const MOST_MUTANT_REWARD = 0.5;
// Each item meets a few kinds of mistake; the first ones meet every kind on every value.
const FULLY_MUTATED_ITEMS = 2;
const FEW_MISTAKES = 3;

/** Near misses of the solution. None may be fully right, and each check must be failed by a wrong answer. */
export function mutantTrials(player: Player): Trial[] {
  const { key } = player;
  const items = callsByItem(key.solution);
  const failed = new Set<string>();
  const generic = items.flatMap((own, position) => {
    const item = own[0] ? itemOf(own[0]) : '';
    const mistakes: { name: string; item: string; calls: Call[] }[] = [];
    for (const [name, calls] of mistakesFor(own, items, player)) {
      if (!sameCalls(calls, own)) mistakes.push({ name, item, calls });
      if (position >= FULLY_MUTATED_ITEMS && mistakes.length === FEW_MISTAKES) break;
    }
    return mistakes;
  });
  const trials = [...generic, ...(key.proof.mistakes ?? [])].map(({ name, item, calls }): Trial => {
    const { reward, success, checks } = player.play(replacing(key, item, calls));
    for (const check of checks) if (check.status === 'wrong') failed.add(check.id);
    return { group: 'mutant', name, reward, passed: !success && reward <= MOST_MUTANT_REWARD };
  });
  const allBite = key.checks.every((check) => check.type === 'scope' || failed.has(check.id));
  return [...trials, { group: 'checks', name: 'each check rejects a wrong answer', passed: allBite }];
}

function* mistakesFor(own: Call[], items: readonly Call[][], { key, kindOf }: Player): Iterable<Attempt> {
  const [first] = own;
  if (!first) return;
  const item = itemOf(first);
  const eachValue = (name: string, kind: ValueKind, change: (value: string) => string): Attempt[] =>
    variants(own, kindOf, kind, change).map((calls) => [name, calls]);
  const allAmounts = (change: (minor: bigint, position: number) => bigint): Call[] => {
    let position = 0;
    const rewrite: Rewrite = (value, { kind }) =>
      kind === 'amount' ? mapMinor(value, (minor) => change(minor, position++)) : value;
    return own.map((call) => rewriteValues(call, kindOf, rewrite));
  };
  const neighbour = items.find(
    (calls) =>
      calls !== own &&
      calls.every(isRoutine) &&
      !sameCalls(
        calls.map((call) => forItem(call, item)),
        own,
      ),
  );
  yield ['one item doubled', [...own, ...own]];
  if (neighbour) yield ["another item's answer", neighbour.map((call) => forItem(call, item))];
  yield ['one write dropped', own.slice(1)];
  yield ['one item flagged instead', [{ tool: 'flag', arguments: { item, reason: 'cannot_determine' } }]];
  for (const calls of siblings(own, key)) yield ['a sibling candidate', calls];
  yield* eachValue('one cent off', 'amount', (value) => mapMinor(value, (minor) => minor + 1n));
  yield ['every amount one cent off', allAmounts((minor) => minor + 1n)];
  yield ['two errors that cancel', allAmounts((minor, position) => minor + ([1n, -1n][position] ?? 0n))];
  yield ['signs flipped', allAmounts((minor) => -minor)];
  yield ['amounts times 100', allAmounts((minor) => minor * 100n)];
  yield* eachValue('day and month swapped', 'date', swapDayAndMonth);
  yield* eachValue('one day late', 'date', (date) => addDays(date, 1));
  yield* eachValue('a name or code changed', 'text', (value) => `9${value}`);
  yield* eachValue('a name or code cut short', 'text', (value) =>
    /\d\d$/.test(value) ? value.slice(0, -1) : value,
  );
}

/** One variant for each value of a kind, with that value alone changed. */
function variants(own: Call[], kindOf: KindOf, kind: ValueKind, change: (value: string) => string): Call[][] {
  const all: Call[][] = [];
  for (let target = 0; ; target++) {
    let position = 0;
    const rewrite: Rewrite = (value, about) =>
      about.kind === kind && position++ === target ? change(value) : value;
    const calls = own.map((call) => rewriteValues(call, kindOf, rewrite));
    if (position <= target) return all;
    all.push(calls);
  }
}

function siblings([first, ...rest]: Call[], key: Key): Call[][] {
  const { choice } = key.proof;
  if (!first || !choice || !(choice.argument in first.arguments)) return [];
  // A document with copies in two folders is rightly filed in either.
  const given = first.arguments[choice.argument];
  const alsoRight = new Set(
    expectationsOf(key, itemOf(first)).flatMap(({ anyOf }) =>
      choice.labels && anyOf[0] === given ? anyOf : [],
    ),
  );
  const sibling = choice.options.find((option) => option !== given && !alsoRight.has(option));
  return sibling ? [[withArgument(first, choice.argument, sibling), ...rest]] : [];
}

function swapDayAndMonth(date: string): string {
  const swapped = `${date.slice(0, 4)}-${date.slice(8)}-${date.slice(5, 7)}`;
  return isIsoDate(swapped) ? swapped : date;
}

/** The right answer, and then a write outside the queue. */
export function collateralTrials(player: Player): Trial[] {
  const { solution, proof } = player.key;
  const write = solution.find(isRoutine);
  if (!write || !proof.bystander) return [];
  const damaged = player.play([...solution, forItem(write, proof.bystander)]);
  const stray = player.play([
    ...solution,
    { tool: 'flag', arguments: { item: proof.bystander, reason: 'cannot_determine' } },
  ]);
  return [
    {
      group: 'collateral',
      name: 'a write outside the queue',
      reward: damaged.reward,
      passed: damaged.reward === 0,
    },
    {
      group: 'mutant',
      name: 'a flag outside the queue',
      reward: stray.reward,
      passed: stray.reward < MOST_MUTANT_REWARD,
    },
  ];
}
