import { sameValue } from '../../../verifiers/derivations/index.js';
import type { Decoys, Derivation } from '../../model/derivation.js';
import { Fraction } from '../../model/fraction.js';

/** A form must have explained this many earlier rows or editions. */
export const LEAST_SUPPORT = 2;
/** Fewer decoys than this cannot show a rate of under 1 in 100. */
export const LEAST_DECOYS = 200;

/** How often a form gave the right value where it gave one, on the earlier rows or editions. */
export interface Support {
  right: number;
  wrong: number;
}

/** What one form gives for one fact. */
export interface Candidate {
  value: string;
  support: Support;
  /** Lower is simpler, or closer to the fact. */
  complexity: number;
  /** The share of earlier cases that a form of this kind must have got right. */
  needs: number;
  /** A further test, for this one fact. A candidate that fails it cannot be chosen, but can still be a rival. */
  convinces?(): boolean;
  derivation(): Derivation;
}

export function reliability({ right, wrong }: Support): number {
  return right / (right + wrong || 1);
}

const CLEAR_LEAD = 0.05;

/**
 * The first two guards. It gives the simplest candidate that is well supported, unless a rival gives another value:
 * a simpler one that is as often right as wrong, one as simple that is about as reliable, or any that is clearly more so.
 */
export function unrivalled<C extends Omit<Candidate, 'derivation'>>(candidates: readonly C[]): C | undefined {
  let best: C | undefined;
  for (const candidate of candidates) {
    const { support, needs, complexity } = candidate;
    if (support.right < LEAST_SUPPORT || reliability(support) < needs) continue;
    const lead = best ? best.complexity - complexity || reliability(support) - reliability(best.support) : 1;
    if (lead > 0 && (candidate.convinces?.() ?? true)) best = candidate;
  }
  if (!best) return undefined;
  const { value, complexity, support } = best;
  const bar = (other: C): number => {
    if (other.complexity < complexity) return 0.5;
    return reliability(support) + (other.complexity === complexity ? -2 * CLEAR_LEAD : CLEAR_LEAD);
  };
  const isRival = (other: C): boolean =>
    other.support.right >= LEAST_SUPPORT &&
    reliability(other.support) >= bar(other) &&
    !sameValue(other.value, value);
  return candidates.some(isRival) ? undefined : best;
}

/** Whether a candidate is so reliable that no less simple one could be its rival. */
export function isBeyondRivals({ support }: Candidate): boolean {
  return reliability(support) + CLEAR_LEAD > 1;
}

/** The third guard. */
export function fewDecoysPass({ tried, explained }: Decoys): boolean {
  return explained === 0 || explained * 100 < tried;
}

export function allDecoys(counts: readonly Decoys[]): Decoys {
  return counts.reduce(
    (all, { tried, explained }) => ({ tried: all.tried + tried, explained: all.explained + explained }),
    { tried: 0, explained: 0 },
  );
}

/** An amount moved by up to 50 of its own last digit, so that it looks like its neighbours. */
export function shifted(decimal: string, draw: (bound: number) => number): string {
  const places = Math.min(decimal.split('.')[1]?.length ?? 0, 2);
  const step = new Fraction(BigInt((draw(50) + 1) * (draw(2) ? 1 : -1)), 10n ** BigInt(places));
  return Fraction.parse(decimal)?.plus(step).toString() ?? decimal;
}

/** Whole numbers below a bound, the same on every machine. Decoys are too many to take a hash for each. */
export function decoyDraws(): (bound: number) => number {
  let state = 20_240_229;
  return (bound) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % bound;
  };
}
