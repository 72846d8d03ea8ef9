import type { Tree } from '../../../../../verifiers/formulas/syntax.js';
import { finisherFor } from './finishes.js';
import {
  arithmeticOf,
  aroundOne,
  choicesOf,
  constant,
  extremesOf,
  operator,
  type Pointer,
  stepsOver,
  type Term,
} from './terms.js';

/** Up to here any arithmetic is tried; beyond, only sums and differences. */
const MOST_FREE_POINTERS = 4;
export const MOST_POINTERS = 8;
const MOST_EXTRA_STEPS = 2;

export interface FormulaSearch {
  /** In an order that says nothing of the formula. */
  pointers: readonly Pointer[];
  /** The kept values. */
  targets: readonly number[];
  /** What a formula gives in each of the cells whose values were kept. */
  valuesOf(tree: Tree): number[];
}

/** The simplest formulas that give the kept values. It is told which cells are read, and never how. */
export function simplestFormulas(search: FormulaSearch): Tree[] {
  const finish = finisherFor(search.targets);
  const best = new Map<string, Tree>();
  let least = Number.POSITIVE_INFINITY;
  const consider = (term: Term): void => {
    if (term.cost > least) return;
    for (const { tree, cost, steps } of finish(term)) {
      if (cost < least) best.clear();
      least = Math.min(least, cost);
      if (cost === least) best.set(`${term.signature.toPrecision(10)} ${steps}`, tree);
    }
  };
  if (search.pointers.length > MOST_FREE_POINTERS) sumsOf(search).forEach(consider);
  else visitTerms(search, consider, () => least);
  return [...best.values()];
}

function stepTerms(
  pointers: readonly Pointer[],
  { valuesOf }: FormulaSearch,
  signatures: Map<string, number>,
): Term[] {
  return orders(pointers)
    .flatMap(stepsOver)
    .map(([tree, extra]) => {
      const name = JSON.stringify(tree);
      const signature = signatures.get(name) ?? 2 + Math.sin((signatures.size + 1) ** 1.5);
      signatures.set(name, signature);
      return { tree, values: valuesOf(tree), signature, cost: pointers.length + extra };
    })
    .filter(({ values }) => values.every(Number.isFinite));
}

function orders<T>(items: readonly T[]): T[][] {
  if (items.length <= 1) return [[...items]];
  return items.flatMap((item, at) => orders(items.toSpliced(at, 1)).map((rest) => [item, ...rest]));
}

/**
 * Terms over each subset of the pointers, built from those over its parts. A subset is a bit mask. Nearly all
 * terms use every pointer, and those are never kept.
 */
function visitTerms(search: FormulaSearch, visit: (term: Term) => void, mostCost: () => number): void {
  const signatures = new Map<string, number>();
  const over: Term[][] = [[]];
  const all = 2 ** search.pointers.length - 1;
  for (let mask = 1; mask <= all; mask++) {
    const used = search.pointers.filter((_, at) => mask & (1 << at));
    const affordable = (cost: number): boolean =>
      cost <= Math.min(mostCost(), used.length + MOST_EXTRA_STEPS);
    const distinct = new Map<number, Term>();
    const add = (terms: readonly Term[]): void => {
      for (const term of terms) {
        if (!affordable(term.cost)) continue;
        visit(term);
        const name = Math.fround(term.signature);
        if (mask < all && term.cost < (distinct.get(name)?.cost ?? Number.POSITIVE_INFINITY))
          distinct.set(name, term);
      }
    };
    const steps = used.length <= 3 ? stepTerms(used, search, signatures) : [];
    add([...steps, ...steps.flatMap(aroundOne)]);
    for (const part of partsOf(mask).filter((own) => own < (mask ^ own)))
      for (const a of over[part] ?? [])
        for (const b of over[mask ^ part] ?? []) {
          if (!affordable(a.cost + b.cost)) continue;
          add(arithmeticOf(a, b));
          if (used.length <= 3) add(extremesOf(a, b));
        }
    if (affordable(used.length + 1)) add(choicesOver(mask, over));
    over[mask] = [...distinct.values()];
  }
}

function partsOf(mask: number): number[] {
  return Array.from({ length: mask - 1 }, (_, at) => at + 1).filter((part) => (part & mask) === part);
}

/** One cell is compared with another or with 0, and the other pointers make the two branches. */
function choicesOver(mask: number, over: readonly Term[][]): Term[] {
  const singles = partsOf(mask).filter((part) => (part & (part - 1)) === 0);
  const cellAt = (single: number): Term[] =>
    (over[single] ?? []).filter(({ tree }) => tree.kind === 'reference');
  return singles.flatMap((first) =>
    cellAt(first).flatMap((a) => {
      const zero = constant(0, a, 0);
      const branch = (part: number): readonly Term[] => (part === 0 ? [zero] : (over[part] ?? []));
      return [0, ...singles.filter((second) => second !== first)].flatMap((second) => {
        const rest = mask ^ first ^ second;
        if (rest === 0) return [];
        return (second ? cellAt(second) : [zero]).flatMap((b) =>
          [0, ...partsOf(rest), rest].flatMap((part) =>
            branch(part).flatMap((yes) => branch(rest ^ part).flatMap((no) => choicesOf(a, b, yes, no))),
          ),
        );
      });
    }),
  );
}

/** Each pointer is added, subtracted or left out. */
function sumsOf(search: FormulaSearch): Term[] {
  const signatures = new Map<string, number>();
  let sums: Term[] = [];
  for (const pointer of search.pointers) {
    const [step] = stepTerms([pointer], search, signatures);
    if (!step) continue;
    const signed = (total: Term, sign: number): Term => ({
      signature: total.signature + sign * step.signature,
      tree: operator(sign > 0 ? '+' : '-', total.tree, step.tree),
      values: total.values.map((value, at) => value + sign * (step.values[at] ?? 0)),
      cost: total.cost + 1,
    });
    sums = [...sums, step, ...sums.flatMap((total) => [signed(total, 1), signed(total, -1)])];
  }
  return sums;
}
