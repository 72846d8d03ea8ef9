import { groupBy, obtained, Tally } from '../../model/collections.js';
import type { LinkBasis } from '../../model/linkage.js';
import { StoredList } from '../store/database.js';
import type { LinkStore } from '../store/index.js';

export interface Candidate<To> {
  to: To;
  basis: LinkBasis;
  /** Higher is better evidence. */
  score: number;
}

export interface Pair<From, To> {
  from: From;
  to: To;
  basis: LinkBasis;
  sure: boolean;
}

/** The candidates of one item that have one score. Each is named by its number in the store. */
type Choices = [position: number, candidates: [n: number, LinkBasis][]];

const MOST_UNSURE = 3;

/** Pairs one with one, best evidence first. A pair is unsure if either end has another of the same score. */
export function* pairUp<From, To extends { n: number }>(
  store: LinkStore,
  items: Iterable<From>,
  candidatesOf: (from: From) => Candidate<To>[],
): Generator<Pair<From, To>> {
  // Where many pay one price, the candidates are hundreds of times the records, so they wait in the store.
  const tiers = new Map<number, StoredList<Choices>>();
  const froms: (From | undefined)[] = [];
  const free = new Map<number, To>();
  for (const from of items) {
    const candidates = candidatesOf(from);
    for (const { to } of candidates) free.set(to.n, to);
    for (const [score, equal] of groupBy(candidates, ({ score }) => score)) {
      const tier = obtained(tiers, score, () => new StoredList<Choices>(store.database));
      tier.add([[froms.length, equal.map(({ to, basis }) => [to.n, basis])]]);
    }
    if (candidates.length > 0) froms.push(from);
  }
  for (const [, tier] of [...tiers].sort(([a], [b]) => b - a)) {
    const open = ([position, candidates]: Choices): Choices[1] =>
      froms[position] === undefined ? [] : candidates.filter(([n]) => free.has(n));
    const claims = new Tally<number>();
    for (const choices of tier) for (const [n] of open(choices)) claims.add(n);
    for (const choices of tier) {
      const [from, candidates] = [froms[choices[0]] as From, open(choices)];
      if (candidates.length > 0) froms[choices[0]] = undefined;
      for (const [n, basis] of candidates.slice(0, MOST_UNSURE))
        yield { from, to: free.get(n) as To, basis, sure: candidates.length === 1 && claims.get(n) === 1 };
    }
    for (const n of claims.keys()) free.delete(n);
  }
}
