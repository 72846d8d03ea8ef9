import { sum } from '../model/collections.js';
import { measuredBy, modelsOf, POLICY_PREFIX, passRate } from '../model/measured.js';
import type { Difficulty, Knobs, Task } from '../model/task.js';
import { type Scales, severityOn } from './settings.js';

/**
 * By maker, the settings that blind play has shown to be hard, such as `audit: [{ book: 'ledger', faults: 8 }]`. A
 * job matches an entry if each setting that the entry names is at that level or a more severe one. A setting that
 * has no scale must be equal. Add an entry only with its figures in docs/benchmarks.md.
 */
export const HARD_SETTINGS: Readonly<Record<string, readonly Knobs[]>> = {
  audit: [{ entries: 'hundreds', habitOnly: 'one', faults: 8, subtlety: 1, distance: 3 }],
};

/** Fewer jobs than this say nothing about their settings. */
const FEWEST_JOBS = 5;
/** Settings are hard when at most this share of their jobs' rollouts pass. */
const HARD_UP_TO = 0.5;
/** A job that a model passes this often, in so many rollouts, is not hard whatever its settings. */
const ROUTINE = { rate: 0.7, rollouts: 3 };

/**
 * A job that a baseline script solves stays `easy`. Another is `hard` if the pack's measurements have `shown` its
 * settings to be so or, where they do not tell, if the table does. A queue is never hard.
 */
export function difficultyOf(
  task: Task,
  scales: Scales = {},
  shown?: boolean,
  table = HARD_SETTINGS,
): Difficulty {
  if (task.difficulty === 'easy') return 'easy';
  const { maker, settings = {}, measured = [] } = task;
  const isRoutine = measured.some(
    (own) => isModel(own.model) && own.rollouts >= ROUTINE.rollouts && passRate(own) >= ROUTINE.rate,
  );
  if (!maker || isRoutine) return 'medium';
  const isListed = table[maker]?.some((entry) => reaches(settings, entry, scales));
  return (shown ?? isListed) ? 'hard' : 'medium';
}

const isModel = (name: string): boolean => !name.startsWith(POLICY_PREFIX);

function reaches(settings: Knobs, least: Knobs, scales: Scales): boolean {
  return Object.entries(least).every(([name, level]) => {
    const scale = scales[name];
    return scale ? severityOn(scale, settings[name]) >= severityOn(scale, level) : settings[name] === level;
  });
}

/**
 * Whether the `played` tasks show a job's settings to be hard, or nothing if they do not tell.
 * Jobs with the same settings decide, where there are enough. Otherwise, what models pass at more severe settings
 * they pass at these, and what they fail at gentler ones they fail at these.
 */
export function shownHard(
  { maker, settings = {} }: Task,
  scales: Scales,
  played: readonly Task[],
): boolean | undefined {
  const jobs = played.filter((job) => job.maker === maker && job.difficulty !== 'easy');
  const distance = (job: Task): number =>
    sum(
      Object.entries(scales).map(([name, scale]) =>
        Math.abs(severityOn(scale, job.settings?.[name]) - severityOn(scale, settings[name])),
      ),
    );
  const isGentler = (job: Task): boolean => reaches(settings, job.settings ?? {}, scales);
  const isSeverer = (job: Task): boolean => reaches(job.settings ?? {}, settings, scales);
  const same = bestRate(jobs.filter(isGentler).filter(isSeverer), distance);
  if (same !== undefined) return same <= HARD_UP_TO;
  if ((bestRate(jobs.filter(isSeverer), distance) ?? 0) > HARD_UP_TO) return false;
  return (bestRate(jobs.filter(isGentler), distance) ?? 1) <= HARD_UP_TO ? true : undefined;
}

/**
 * The pass rate of the model that does best, with each job weighing the same. Only as many of the nearest jobs
 * count as are needed, since far ones would hide what happens near these settings.
 */
function bestRate(jobs: readonly Task[], distance: (job: Task) => number): number | undefined {
  const rates = modelsOf(jobs)
    .filter(isModel)
    .flatMap((model) => {
      const own = jobs.flatMap((job) => {
        const result = measuredBy(model, job);
        return result ? [{ rate: passRate(result), away: distance(job) }] : [];
      });
      const furthest = own.sort((a, b) => a.away - b.away)[FEWEST_JOBS - 1]?.away;
      if (furthest === undefined) return [];
      const near = own.filter(({ away }) => away <= furthest);
      return sum(near.map(({ rate }) => rate)) / near.length;
    });
  return rates.length > 0 ? Math.max(...rates) : undefined;
}
