import { join } from 'node:path';
import type { Environment } from '../../runtime/environment.js';
import { advantagesOf } from '../signals/advantages.js';
import { writeSignals } from '../signals/index.js';
import { readRolloutAt, readRollouts } from './folder.js';
import { gapBetween } from './gap.js';
import { replaceFile } from './line-file.js';
import { reportOf } from './report.js';
import { EVAL_FILES, type EvalSettings } from './schema.js';
import { SHELL_TOOLS } from './shell.js';
import { lineOf } from './store.js';
import { type EvalSummary, outcomeOf, summarise } from './summary.js';
import { type Baseline, trendOf } from './trend.js';

/** Puts the rollouts in the tasks' order with their advantages, and writes all that follows from them. */
export function conclude(
  directory: string,
  settings: EvalSettings,
  environment: Environment,
  {
    otherHalf,
    baseline,
    rescored,
  }: { otherHalf?: EvalSummary; baseline?: Baseline; rescored?: EvalSummary['rescored'] },
): EvalSummary {
  const order = new Map(settings.tasks.map((id, position) => [id, position]));
  const outcomes = Array.from(readRollouts(directory), ({ rollout, place }) => ({
    ...outcomeOf(rollout),
    place,
  })).sort((a, b) => (order.get(a.task_id) ?? 0) - (order.get(b.task_id) ?? 0) || a.rollout - b.rollout);
  const advantages = advantagesOf(outcomes);
  function* lines(): Generator<string> {
    for (const [position, { place }] of outcomes.entries())
      yield lineOf({ ...readRolloutAt(directory, place), ...advantages[position] });
  }
  replaceFile(join(directory, EVAL_FILES.rollouts), lines());

  const arena = new Set(environment.arena.map(({ id }) => id));
  const tasks = [...environment.tasks, ...environment.arena];
  const own = summarise(settings, outcomes, tasks);
  const summary: EvalSummary = {
    ...own,
    gap: otherHalf && gapBetween(own, otherHalf),
    trend: baseline && trendOf(baseline, tasks, outcomes),
    // Nothing of the held-out half or the arena is ever laid out for training, and desks have no steps to lay out.
    signals:
      settings.split === 'train' && settings.agent.kind !== 'desks'
        ? writeSignals(directory, (id) => (settings.shell ? SHELL_TOOLS : environment.start(id).tools), arena)
        : undefined,
    rescored,
  };
  replaceFile(join(directory, EVAL_FILES.summary), [JSON.stringify(summary, null, 2)]);
  replaceFile(join(directory, EVAL_FILES.report), [reportOf(summary).trimEnd()]);
  return summary;
}
