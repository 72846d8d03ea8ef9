import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { mean } from '../../src/loop/eval/metrics.js';
import { readParent } from '../../src/loop/evolve/parent.js';
import { TaskMiner } from '../../src/loop/evolve/task-miner.js';
import { sum } from '../../src/model/collections.js';
import { openWorld } from '../../src/pack/world/open.js';
import { HALF_FILES, type KeyedTask, readKeyedTasks } from '../../src/runtime/half-files.js';
import { evolvedCourse, ROUNDS, type School, uniformCourse } from './course.js';
import { plot, type Series } from './plot.js';

const USAGE = 'Usage: npm run bench -- learning [--pack FOLDER] [--seeds N] [--plot FILE]';
const FAMILIES = ['apply-cash', 'file-documents'];

const flagsSchema = z.object({
  pack: z.string().default(join('out', 'demo', 'pack')),
  seeds: z.coerce.number().int().positive().default(5),
  plot: z.string().default(join('docs', 'images', 'learning.svg')),
});

/** Trains one learner on evolved tasks and others on uniform ones, and compares them on the held-out half. */
export async function run(args: string[]): Promise<void> {
  const options = { pack: { type: 'string' }, seeds: { type: 'string' }, plot: { type: 'string' } } as const;
  const flags = flagsSchema.safeParse(parseArgs({ args, options }).values).data;
  const school = flags && schoolOf(flags.pack);
  if (!flags || !school) {
    console.error(
      `${USAGE}\nBoth halves of the pack need ${FAMILIES.join(' or ')}. The default is that of npm run demo.`,
    );
    process.exitCode = 2;
    return;
  }
  const evolved: Series = { name: 'Evolved', runs: [] };
  const uniform: Series = { name: 'Uniform, equal training episodes', runs: [] };
  const generous: Series = { name: 'Uniform, equal episodes in all', runs: [] };
  for (let seed = 1; seed <= flags.seeds; seed++) {
    const { rewards, measuring, log } = await evolvedCourse(school, `${seed}`);
    evolved.runs.push(rewards);
    uniform.runs.push(await uniformCourse(school, `${seed}`, []));
    generous.runs.push(await uniformCourse(school, `${seed}`, measuring));
    console.error(`Seed ${seed}, ${sum(measuring)} measuring episodes:\n  ${log.join('\n  ')}`);
  }
  school.miner.world.close();
  school.heldout.world.close();

  const rounds = Array.from({ length: ROUNDS + 1 }, (_, round) => round);
  const after = ({ runs }: Series, round: number): number[] => runs.map((one) => one[round] ?? 0);
  console.log(
    `Reward on ${school.heldout.tasks.length} held-out tasks: mean (lowest to highest) of ${flags.seeds} seeds.\n`,
  );
  console.log(
    `| Tasks | ${rounds.map((round) => `Round ${round}`).join(' | ')} |\n|---|${'--:|'.repeat(rounds.length)}`,
  );
  for (const series of [evolved, uniform, generous])
    console.log(`| ${series.name} | ${rounds.map((round) => spread(after(series, round))).join(' | ')} |`);
  for (const peer of [uniform, generous]) {
    const leads = after(evolved, ROUNDS).map((reward, seed) => reward - (after(peer, ROUNDS)[seed] ?? 0));
    const ahead = leads.filter((lead) => lead > 0).length;
    console.log(
      `\nEvolved less "${peer.name}" at the end: ${spread(leads)}, ahead in ${ahead} of ${leads.length} seeds.`,
    );
  }
  mkdirSync(dirname(flags.plot), { recursive: true });
  writeFileSync(flags.plot, plot([evolved, uniform, generous]));
  const { user, system } = process.cpuUsage();
  console.log(`\nWrote ${flags.plot}, in ${Math.round((user + system) / 1e6)} CPU-seconds.`);
}

function schoolOf(pack: string): School | undefined {
  const worldOf = (half: string): string => join(pack, half, HALF_FILES.world);
  if (!existsSync(worldOf('train')) || !existsSync(worldOf('heldout'))) return undefined;
  const playable = (all: KeyedTask[]): KeyedTask[] =>
    all.filter(({ task }) => FAMILIES.includes(task.family));
  const { evidence, lineage, ...parent } = readParent(pack);
  const [tasks, heldout] = [playable(parent.tasks), playable(readKeyedTasks(join(pack, 'heldout')))];
  if (tasks.length === 0 || heldout.length === 0) return undefined;
  return {
    parent: { tasks, lineage },
    miner: new TaskMiner(openWorld(worldOf('train')), evidence, lineage.horizon),
    heldout: { world: openWorld(worldOf('heldout')), tasks: heldout },
    notes: new Map(),
  };
}

function spread(values: readonly number[]): string {
  return `${mean(values).toFixed(3)} (${Math.min(...values).toFixed(3)} to ${Math.max(...values).toFixed(3)})`;
}
