import type { LinkBasis } from '../../model/linkage.js';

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

const MOST_UNSURE = 3;

/** Pairs one with one, best evidence first. A pair is unsure if either end has another of the same score. */
export function* pairUp<From, To>(
  items: Iterable<From>,
  candidatesOf: (from: From) => Candidate<To>[],
): Generator<Pair<From, To>> {
  // Candidates can be many times the records, so they are kept in columns and not as objects.
  const tiers = new Map<number, { froms: From[]; tos: To[]; bases: LinkBasis[] }>();
  for (const from of items) {
    for (const { to, basis, score } of candidatesOf(from)) {
      const tier = tiers.get(score) ?? { froms: [], tos: [], bases: [] };
      tiers.set(score, tier);
      tier.froms.push(from);
      tier.tos.push(to);
      tier.bases.push(basis);
    }
  }
  const taken = new Set<From | To>();
  for (const [, { froms, tos, bases }] of [...tiers].sort(([a], [b]) => b - a)) {
    const free = Int32Array.from(froms.keys()).filter(
      (at) => !taken.has(froms[at] as From) && !taken.has(tos[at] as To),
    );
    const rivalled = new Set<To>();
    for (const at of free) (taken.has(tos[at] as To) ? rivalled : taken).add(tos[at] as To);
    for (let start = 0, end = 0; start < free.length; start = end) {
      const from = froms[free[start] as number] as From;
      while (end < free.length && froms[free[end] as number] === from) end++;
      taken.add(from);
      for (const at of free.subarray(start, Math.min(end, start + MOST_UNSURE))) {
        const to = tos[at] as To;
        yield { from, to, basis: bases[at] as LinkBasis, sure: end - start === 1 && !rivalled.has(to) };
      }
    }
  }
}
