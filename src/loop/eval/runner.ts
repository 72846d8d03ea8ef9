import { setMaxListeners } from 'node:events';
import { setImmediate as breathe } from 'node:timers/promises';
import { InputError } from '../../model/errors.js';
import type { KeyedTask } from '../../runtime/half-files.js';
import { DEFAULTS } from './defaults.js';
import { type RolloutOptions, rollOut } from './rollout.js';
import type { Rollout } from './schema.js';

export interface Job {
  keyed: KeyedTask;
  rollout: number;
}

export type RunOptions = RolloutOptions & { concurrency?: number };

const MOST_FAULTS_IN_A_ROW = 20;

/** Round by round, so that a run which is cut short has covered every task evenly. */
export function jobsOf(tasks: readonly KeyedTask[], rollouts: number): Job[] {
  return Array.from({ length: rollouts }, (_, rollout) => tasks.map((keyed) => ({ keyed, rollout }))).flat();
}

/** Hands each rollout over as it ends, and keeps none. An error stops the others before it is thrown. */
export async function runRollouts(
  jobs: readonly Job[],
  { concurrency = DEFAULTS.concurrency, signal, ...options }: RunOptions,
  onRollout: (rollout: Rollout) => void,
): Promise<void> {
  signal?.throwIfAborted();
  const run = new AbortController();
  setMaxListeners(0, run.signal);
  const stop = (): void => run.abort(signal?.reason);
  signal?.addEventListener('abort', stop);
  const waiting = jobs.values();
  let faultsInARow = 0;
  const work = async (): Promise<void> => {
    for (const { keyed, rollout } of waiting) {
      // A built-in policy never waits, so without a pause the abort signal would never be handled.
      await breathe();
      run.signal.throwIfAborted();
      const played = await rollOut(keyed, rollout, { ...options, signal: run.signal });
      onRollout(played);
      faultsInARow = played.ending === 'endpoint_fault' ? faultsInARow + 1 : 0;
      if (faultsInARow >= MOST_FAULTS_IN_A_ROW) {
        throw new InputError(
          `The endpoint failed ${faultsInARow} rollouts in a row, the last with: ${played.fault}\nMend it, and run the same command again.`,
        );
      }
    }
  };
  await Promise.all(Array.from({ length: concurrency }, () => work().catch((error) => run.abort(error))));
  signal?.removeEventListener('abort', stop);
  run.signal.throwIfAborted();
}
