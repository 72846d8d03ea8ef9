import { rounded } from '../../../../../verifiers/formulas/functions/maths.js';
import type { Tree } from '../../../../../verifiers/formulas/syntax.js';
import { sameOutcome } from '../../../../../verifiers/formulas/values.js';
import { call, literal, operator, type Term } from './terms.js';

interface Finish {
  work(value: number): number;
  wrap(tree: Tree): Tree;
  cost: number;
}

const PLAIN: Finish = { work: (value) => value, wrap: (tree) => tree, cost: 0 };
const NEGATED: Finish = { work: (value) => -value, wrap: (tree) => operator('-', tree), cost: 1 };
const LAST_STEPS: Finish[] = [
  PLAIN,
  ...[2, 0, 1].map(
    (places): Finish => ({
      work: (value) => rounded(value, places),
      wrap: (tree) => call('ROUND', tree, literal(places)),
      cost: 1,
    }),
  ),
  { work: (value) => Math.max(0, value), wrap: (tree) => call('MAX', literal(0), tree), cost: 1 },
  { work: Math.abs, wrap: (tree) => call('ABS', tree), cost: 1 },
];
const LARGEST_OFFSET = 366;

const threeDigits = (number: number): number => Number(number.toPrecision(3));

/** A typed factor or offset is read off one example, so it is believed only if another can refute it. */
function constantsFor(value: number, target: number): Finish[] {
  const [factor, divisor, offset] = [
    threeDigits(target / value),
    threeDigits(value / target),
    target - value,
  ];
  const step = (name: string, by: number, work: Finish['work']): Finish => ({
    work,
    wrap: (tree) => operator(name, tree, literal(by)),
    // A typed constant costs more than a cell that holds the same rate, even as 1 + rate, so the cell is preferred.
    cost: 2.5,
  });
  return [
    step('*', factor, (other) => other * factor),
    step('/', divisor, (other) => other / divisor),
    ...(Number.isInteger(offset) && Math.abs(offset) <= LARGEST_OFFSET
      ? [step('+', offset, (other) => other + offset)]
      : []),
  ];
}

/** Finds the ways to scale and round a term so that it gives the targets. */
export function finisherFor(
  targets: readonly number[],
): (term: Term) => { tree: Tree; cost: number; steps: string }[] {
  const sizes = targets.map(Math.abs);
  const pivot = sizes.indexOf(Math.max(...sizes));
  const target = targets[pivot] ?? 0;
  const witness = targets.findIndex((other) => other !== 0 && other !== target);
  const otherTarget = targets[witness] ?? 0;
  return ({ tree, values, cost }) => {
    const value = values[pivot] ?? Number.NaN;
    if (!Number.isFinite(value)) return [];
    const other = values[witness] ?? 0;
    const inStep =
      witness >= 0 &&
      (Math.abs((other * target) / value - otherTarget) <= 1 ||
        Math.abs(other - otherTarget - value + target) < 1e-6);
    if (!inStep && Math.abs(Math.abs(value) - Math.abs(target)) > 0.5) return [];
    const firstSteps = [PLAIN, NEGATED, ...(inStep && value !== 0 ? constantsFor(value, target) : [])];
    return firstSteps
      .filter(({ work }) => Math.abs(Math.abs(work(value)) - Math.abs(target)) <= 0.5)
      .flatMap((first) =>
        LAST_STEPS.filter((last) =>
          targets.every((wanted, at) => sameOutcome(wanted, last.work(first.work(values[at] ?? Number.NaN)))),
        ).map((last) => ({
          tree: last.wrap(first.wrap(tree)),
          cost: cost + first.cost + last.cost,
          steps: JSON.stringify(last.wrap(first.wrap(literal(0)))),
        })),
      );
  };
}
