import { join } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { z } from 'zod';
import { FAMILIES } from '../../domains/families.js';
import { groupBy } from '../../model/collections.js';
import { DeskworkError, EXIT, InputError } from '../../model/errors.js';
import { measuredBy } from '../../model/measured.js';
import type { Task } from '../../model/task.js';
import { parseBand } from '../../pack/band.js';
import { assertUsable } from '../../pack/open.js';
import { writeWholeFolder } from '../../pack/whole-folder.js';
import { readEvidence } from '../../pack/world/evidence-reader.js';
import { openWorld } from '../../pack/world/open.js';
import { extensionOf } from '../../runtime/extension/index.js';
import { HALF_FILES } from '../../runtime/half-files.js';
import { Evidence } from '../../tasks/evidence.js';
import type { Family } from '../../tasks/family.js';
import { Dice } from '../../tasks/generate/dice.js';
import { type Scales, settingsOf } from '../../tasks/settings.js';
import { type Parent, readParent, readSigned } from '../derived/parent.js';
import { lostHalves, writeDerivedPack } from '../derived/write.js';
import { readSettings } from '../eval/folder.js';
import { relabelled, totalsOf } from '../measure/rates.js';
import { COUNTED_FILE, Results } from '../measure/results.js';
import { checkedOptions, DERIVE_OPTIONS, RUN_OPTIONS, text } from '../options.js';
import { aimsAt } from './aim.js';
import { EVOLVE_DEFAULTS } from './defaults.js';
import { FreshTasks } from './fresh.js';
import { horizonOf } from './horizon.js';
import { EVOLUTION_FILE, EVOLUTION_VERSION, type Evolution, earlierRoundSchema, pointsOf } from './record.js';
import { evolvedReport, provenAgain } from './report.js';

const optionsSchema = z.strictObject({
  ...RUN_OPTIONS,
  ...DERIVE_OPTIONS,
  /** An eval of the pack's training half. */
  from: text,
  /** The most new tasks. */
  tasks: z.int().min(1).default(EVOLVE_DEFAULTS.tasks),
  /** The pass rates to aim at, in per cent. */
  band: text.default(EVOLVE_DEFAULTS.band),
});
export type EvolveOptions = z.input<typeof optionsSchema>;
type FullOptions = z.output<typeof optionsSchema>;

/** A family that can be asked for new tasks, with those that it has. */
interface Steerable {
  family: Family;
  scales: Scales;
  own: Task[];
}

/** Adds an eval's results to a pack, and fresh tasks at settings that aim at the band. Gives its `evolution.json`. */
export async function evolve(pack: string, given: EvolveOptions): Promise<Evolution> {
  const options = checkedOptions('evolve', optionsSchema, given);
  const { from, seed, key } = options;
  const band = parseBand(options.band);
  const parent = readParent(pack);
  assertUsable(pack, 'train');
  if (readSettings(from).split !== 'train')
    throw new InputError(
      `${from} is an eval of the held-out half. Tasks aimed at it would spoil it as a measure. Give an eval of the training half.`,
    );
  const results = new Results(parent);
  const intake = results.add(from);
  const earlier = results.tasksOf('train');
  const last = readSigned(parent, EVOLUTION_FILE, earlierRoundSchema);
  const round = (last?.round ?? 0) + 1;
  const tasks = earlier.map(({ task }) => task);
  const { steerable, unchanged } = sortFamilies(parent, tasks, intake.model);
  const data = readEvidence(join(pack, 'train', HALF_FILES.evidence));
  const evidence = new Evidence(data);
  const world = openWorld(join(pack, 'train', HALF_FILES.world));
  try {
    // This throws unless the user has vouched for the pack's own code.
    extensionOf(world);
    return await writeWholeFolder(options.out, [pack], async (directory) => {
      const horizon = last?.lineage?.horizon ?? horizonOf(tasks, data);
      const fresh = new FreshTasks({ world, evidence, horizon }, earlier);
      const makers = await askMakers(steerable, fresh, intake.model, {
        ...options,
        seed: `${seed}/${round}`,
      });
      const evolution: Evolution = {
        version: EVOLUTION_VERSION,
        ...{ round, parent: parent.citation, eval: intake, seed, band, makers, unchanged },
        new_tasks: fresh.made.map(({ task }) => ({
          id: task.id,
          family: task.family,
          settings: settingsOf(task, steerable.find(({ family }) => family.id === task.family)?.scales),
        })),
        warnings: lostHalves(parent),
      };
      const points = pointsOf(evolution);
      if (fresh.made.length === 0) {
        const advice = 'To record the results alone, use "deskwork measure".';
        const lines = ['No new task could be made, so nothing was written.', ...points.slice(2), advice];
        throw new DeskworkError(lines.join('\n'), EXIT.noTasks);
      }
      options.onProgress?.({ stage: "Proving the parent's tasks again" });
      const proven = [...provenAgain(earlier, world, evidence), ...fresh.made];
      writeDerivedPack(directory, parent, {
        halves: { train: relabelled(proven) },
        report: evolvedReport(parent.report, proven),
        records: { [COUNTED_FILE]: results.record, [EVOLUTION_FILE]: evolution },
        ...{ points, key },
      });
      return evolution;
    });
  } finally {
    world.close();
  }
}

/** Only families that the pack has are asked, since its operator may have left the others out on purpose. */
function sortFamilies(
  { report }: Parent,
  tasks: readonly Task[],
  model: string,
): { steerable: Steerable[]; unchanged: Evolution['unchanged'] } {
  const steerable: Steerable[] = [];
  const unchanged: Evolution['unchanged'] = {};
  for (const [id, own] of groupBy(tasks, ({ family }) => family)) {
    const family = FAMILIES.find((known) => known.id === id);
    const review = report.signoff?.families.find((one) => one.family === id);
    if (!family?.settings) unchanged[id] = 'the family has no settings';
    // The pack does not say what was rejected, so a new task might repeat it.
    else if (review?.closed || review?.rejected) unchanged[id] = 'a reviewer rejected work';
    else if (!own.some((task) => measuredBy(model, task))) unchanged[id] = `${model} has played no task`;
    else steerable.push({ family, scales: family.settings, own });
  }
  return { steerable, unchanged };
}

/** The makers share the new tasks evenly, and so do each one's aims. What one cannot make passes to the next. */
async function askMakers(
  steerable: readonly Steerable[],
  fresh: FreshTasks,
  model: string,
  { tasks, band, seed, signal, onProgress }: FullOptions,
): Promise<Evolution['makers']> {
  const makers: Evolution['makers'] = [];
  for (const [position, { family, scales, own }] of steerable.entries()) {
    let left = Math.ceil((tasks - fresh.made.length) / (steerable.length - position));
    const wanted = aimsAt(parseBand(band), scales, model, own, new Dice(`${seed}/${family.id}`));
    const aims = [];
    for (const [at, { settings, expected }] of wanted.entries()) {
      if (left === 0) break;
      onProgress?.({ stage: 'Making tasks', done: fresh.made.length, total: tasks });
      await breathe();
      signal?.throwIfAborted();
      const asked = Math.ceil(left / (wanted.length - at));
      const made = fresh.order(family, { seed: `${seed}/${at}`, tasks: asked, settings });
      left -= made;
      const untried = Object.entries(settings).some(
        ([name, level]) =>
          !own.some((task) => measuredBy(model, task) && settingsOf(task, scales)[name] === level),
      );
      aims.push({ settings, expected: Number(expected.toFixed(4)), untried, asked, made });
    }
    const { tasks: played, rate } = totalsOf(model, own);
    makers.push({ family: family.id, played, rate, aims });
  }
  return makers;
}
