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
  const count = (group: readonly Graded[], status: CheckResult['status']): number =>
    group.filter(({ result }) => result.status === status).length;
  const recall = (group: readonly Graded[]): number => count(group, 'right') / group.length;
  const exceptions = graded.filter(({ exception }) => exception);
  const routine = graded.filter(({ exception }) => !exception);
  const earned =
    exceptions.length > 0 && routine.length > 0
      ? recall(routine) + recall(exceptions) - 1
      : (count(graded, 'right') - count(graded, 'wrong')) / graded.length;
  return Math.max(0, earned - strays / graded.length);
}
