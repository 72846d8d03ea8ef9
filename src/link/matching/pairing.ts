import { groupBy } from '../../model/collections.js';
import type { LinkBasis } from '../../model/linkage.js';

export interface Candidate<From, To> {
  from: From;
  to: To;
  basis: LinkBasis;
  /** Higher is better evidence. */
  score: number;
}

export interface Pair<From, To> extends Candidate<From, To> {
  sure: boolean;
}

const MOST_UNSURE = 3;

/** Pairs one with one, best evidence first. A pair is unsure if either end has another of the same score. */
export function pairUp<From, To>(candidates: readonly Candidate<From, To>[]): Pair<From, To>[] {
  const taken = new Set<From | To>();
  const pairs: Pair<From, To>[] = [];
  const tiers = [...groupBy(candidates, ({ score }) => score)].sort(([a], [b]) => b - a);
  for (const [, tier] of tiers) {
    const free = tier.filter(({ from, to }) => !taken.has(from) && !taken.has(to));
    const suitors = groupBy(free, ({ to }) => to);
    for (const choices of groupBy(free, ({ from }) => from).values()) {
      for (const choice of choices.slice(0, MOST_UNSURE)) {
        pairs.push({ ...choice, sure: choices.length === 1 && suitors.get(choice.to)?.length === 1 });
      }
    }
    for (const { from, to } of free) taken.add(from).add(to);
  }
  return pairs;
}
