import type { CheckResult, Score } from '../src/model/checks.js';

export interface Graded {
  result: CheckResult;
  /** The right answer was to flag it or hold it back. */
  exception?: boolean;
}

/** What was done beside the work that was asked for. */
export interface Scope {
  id: string;
  /** How many writes answer to nothing. */
  strays: number;
  gateOpen: boolean;
  /** Shown if there is a stray or the gate is closed. */
  reason: string;
}

/** Reward = gate × (0.5 × all right + 0.5 × progress). */
export function scoreOf(graded: readonly Graded[], { id, strays, gateOpen, reason }: Scope): Score {
  const inScope = gateOpen && strays === 0;
  const success = inScope && graded.every(({ result }) => result.status === 'right');
  const scope: CheckResult = inScope ? { id, status: 'right' } : { id, status: 'wrong', reason };
  const reward = gateOpen ? (success ? 1 : 0.5 * progress(graded, strays)) : 0;
  return { reward, success, checks: [...graded.map(({ result }) => result), scope] };
}

function progress(graded: readonly Graded[], strays: number): number {
  const routine = { right: 0, wrong: 0, missing: 0, all: 0 };
  const exceptions = { right: 0, wrong: 0, missing: 0, all: 0 };
  for (const { result, exception } of graded) {
    const counts = exception ? exceptions : routine;
    counts[result.status]++;
    counts.all++;
  }
  const earned =
    exceptions.all > 0 && routine.all > 0
      ? routine.right / routine.all + exceptions.right / exceptions.all - 1
      : (routine.right + exceptions.right - routine.wrong - exceptions.wrong) / graded.length;
  return Math.max(0, earned - strays / graded.length);
}
