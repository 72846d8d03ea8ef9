import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { compareText, groupBy } from '../../model/collections.js';
import { InputError } from '../../model/errors.js';
import { DeskRecord } from '../../pack/desk-record.js';
import { readManifest } from '../../pack/manifest.js';
import { openUntilExpiry } from '../../pack/open.js';
import { openWorld } from '../../pack/world/open.js';
import { gradeDesk } from '../../runtime/desk/grade.js';
import { HALF_FILES, type KeyedTask, readKeyedTasks } from '../../runtime/half-files.js';
import { conclude } from './conclude.js';
import { readOtherHalf } from './gap.js';
import { replaceFile } from './line-file.js';
import type { FullOptions } from './options.js';
import { masked, rolloutOf, scored, type Verdict } from './rollout.js';
import { EVAL_FILES, EVAL_VERSION, type EvalSettings } from './schema.js';
import { assertOutsidePack, claimFolder, lineOf } from './store.js';
import type { EvalSummary } from './summary.js';

const LAYOUT = "Name each desk's folder after its job's id: DIR/ID, or DIR/ATTEMPT/ID for several attempts.";

/** Grades folders in which an agent has worked, and writes the scores as an eval. */
export function evaluateDesks(pack: string, desks: string, options: FullOptions): EvalSummary {
  const { out, split, model, seed, maxSteps, compare, onProgress } = options;
  if (!model || options.policy || options.baseUrl || options.shell)
    throw new InputError(
      '--desks needs --model, to name who did the work, and no --policy, --base-url or --shell.',
    );
  if (options.family || options.task || options.limit || options.since)
    throw new InputError('--desks grades every desk, so it takes no --family, --task, --limit or --since.');
  assertOutsidePack(out, pack);
  const environment = openUntilExpiry(pack, { split });
  const world = openWorld(join(pack, split, HALF_FILES.world));
  let release: (() => void) | undefined;
  try {
    const jobs = readKeyedTasks(join(pack, split)).filter(({ task }) => task.handIn);
    const found = desksIn(desks, new Map(jobs.map((job) => [job.task.id, job])), 1);
    if (found.length === 0) throw new InputError(`${desks} holds no desk of the ${split} half. ${LAYOUT}`);
    const byJob = groupBy(found, ({ job }) => job);
    const settings: EvalSettings = {
      version: EVAL_VERSION,
      pack_digest: readManifest(pack).digest,
      split,
      agent: { kind: 'desks', name: model },
      rollouts: Math.max(...[...byJob.values()].map(({ length }) => length)),
      seed,
      max_steps: maxSteps,
      tasks: jobs.filter((job) => byJob.has(job)).map(({ task }) => task.id),
    };
    const otherHalf = compare ? readOtherHalf(compare, settings) : undefined;
    release = claimFolder(out, settings);
    const verdictOn = ({ task, key }: KeyedTask, folder: string): Verdict => {
      try {
        return scored(
          gradeDesk(world, task, key, folder, task.closes && new DeskRecord(task.id, folder).read()),
          'finished',
        );
      } catch (error) {
        return masked(error);
      }
    };
    const lines = found.map((desk, done) => {
      options.signal?.throwIfAborted();
      onProgress?.({ stage: 'Grading desks', done, total: found.length });
      const { job, folder } = desk;
      const attempt = byJob.get(job)?.indexOf(desk) ?? 0;
      return lineOf({ ...rolloutOf(job.task, attempt, split, verdictOn(job, folder)), desk: folder });
    });
    replaceFile(join(out, EVAL_FILES.rollouts), lines);
    return conclude(out, settings, environment, { otherHalf });
  } finally {
    release?.();
    world.close();
    environment.close();
  }
}

function desksIn(
  parent: string,
  jobs: ReadonlyMap<string, KeyedTask>,
  depth: number,
): { job: KeyedTask; folder: string }[] {
  const isFolder = (path: string): boolean =>
    statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
  if (!isFolder(parent)) throw new InputError(`${parent} is not a folder. ${LAYOUT}`);
  return readdirSync(parent)
    .sort(compareText)
    .flatMap((name) => {
      const [folder, job] = [join(parent, name), jobs.get(name)];
      if (!isFolder(folder)) return [];
      if (job) return [{ job, folder: realpathSync(folder) }];
      // To pass over a desk in silence would change the pass rate.
      if (existsSync(join(folder, 'BRIEF.md')))
        throw new InputError(
          `${folder} is a desk, but this half has no job "${name}". Check --split. ${LAYOUT}`,
        );
      return depth > 0 ? desksIn(folder, jobs, depth - 1) : [];
    });
}
