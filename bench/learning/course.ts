import type { Agent } from '../../src/loop/eval/agent.js';
import { mean } from '../../src/loop/eval/metrics.js';
import { type RolloutOptions, rollOut } from '../../src/loop/eval/rollout.js';
import { jobsOf } from '../../src/loop/eval/runner.js';
import type { Rollout } from '../../src/loop/eval/schema.js';
import type { Parent } from '../../src/loop/evolve/parent.js';
import { playRound } from '../../src/loop/evolve/round.js';
import type { TaskMiner } from '../../src/loop/evolve/task-miner.js';
import { startEpisode } from '../../src/runtime/episode.js';
import type { KeyedTask } from '../../src/runtime/half-files.js';
import type { World } from '../../src/runtime/world/world.js';
import { Dice } from '../../src/tasks/generate/dice.js';
import { Learner, type Notes } from './learner.js';

export const ROUNDS = 3;
/** Rollouts of one task that make one update, and updates in a round. */
const GROUP = 8;
const UPDATES = 60;
const ROLLOUTS = 4;
const NEW_TASKS = 10;
const MOST_CALLS = 5000;

export interface School {
  parent: Pick<Parent, 'tasks' | 'lineage'>;
  miner: TaskMiner;
  heldout: { world: World; tasks: KeyedTask[] };
  notes: Notes;
}

export interface Course {
  /** Mean held-out reward before training, and after each round. */
  rewards: number[];
  /** Episodes that each round spent on diagnosis and filtering. */
  measuring: number[];
  /** What each round's diagnosis named, and what its filter did. */
  log: string[];
}

/** Each round diagnoses the learner, evolves the pack, and trains on the new pack. */
export async function evolvedCourse(school: School, seed: string): Promise<Course> {
  const learner = new Learner(school.notes);
  const course: Course = { rewards: [await examine(learner, school, seed)], measuring: [], log: [] };
  let { parent } = school;
  for (let round = 1; round <= ROUNDS; round++) {
    let episodes = 0;
    const agent: Agent = (context) => {
      episodes++;
      return learner.agent()(context);
    };
    const run = runOn(school.miner.world, agent, `${seed}/${round}`);
    const arena = parent.tasks.filter(({ task }) => task.arena);
    const { tasks, record } = await playRound(school.miner, parent, await playAll(arena, run), {
      ...{ tasks: NEW_TASKS, floor: 3, seed: `${seed}/${round}` },
      measuring: { ...run, rollouts: ROLLOUTS },
    });
    parent = { tasks, lineage: record.lineage };
    await train(learner, tasks, UPDATES, school, `${seed}/${round}`);
    course.rewards.push(await examine(learner, school, seed));
    course.measuring.push(episodes);
    const named = record.diagnosis.weaknesses.map(({ name }) => name).join('; ') || 'none';
    course.log.push(`weak at ${named}, filter ${record.filter}, ${tasks.length - arena.length} tasks`);
  }
  return course;
}

/** Trains on tasks drawn evenly from the pack as it was built, for `extra` more episodes in each round. */
export async function uniformCourse(
  school: School,
  seed: string,
  extra: readonly number[],
): Promise<number[]> {
  const learner = new Learner(school.notes);
  const rewards = [await examine(learner, school, seed)];
  for (let round = 1; round <= ROUNDS; round++) {
    const updates = UPDATES + Math.round((extra[round - 1] ?? 0) / GROUP);
    await train(learner, school.parent.tasks, updates, school, `${seed}/${round}`);
    rewards.push(await examine(learner, school, seed));
  }
  return rewards;
}

async function train(
  learner: Learner,
  tasks: readonly KeyedTask[],
  updates: number,
  { miner }: School,
  seed: string,
): Promise<void> {
  const dice = new Dice(seed);
  const offered = tasks.filter(({ task }) => !task.arena);
  for (let update = 0; update < updates; update++) {
    const keyed = dice.pick(offered);
    if (!keyed) return;
    const gradients: Map<string, number>[] = [];
    const agent = learner.agent((gradient) => gradients.push(gradient));
    const played = await playAll([keyed], runOn(miner.world, agent, `${seed}/${update}`), GROUP);
    learner.update(gradients.map((gradient, at) => ({ gradient, reward: played[at]?.reward ?? 0 })));
  }
}

async function examine(learner: Learner, { heldout }: School, seed: string): Promise<number> {
  const run = { ...runOn(heldout.world, learner.agent(), `${seed}/exam`), split: 'heldout' } as const;
  return mean((await playAll(heldout.tasks, run, GROUP)).map(({ reward }) => reward ?? 0));
}

function runOn(world: World, agent: Agent, seed: string): RolloutOptions {
  const start = ({ task, key }: KeyedTask) => startEpisode(world, task, key);
  return { start, agent, seed, split: 'train', maxSteps: MOST_CALLS };
}

async function playAll(
  tasks: readonly KeyedTask[],
  run: RolloutOptions,
  each = ROLLOUTS,
): Promise<Rollout[]> {
  const played: Rollout[] = [];
  for (const { keyed, rollout } of jobsOf(tasks, each)) {
    const one = await rollOut(keyed, rollout, run);
    if (one.masked) throw new Error(`The learner broke on ${one.task_id}: ${one.fault}`);
    played.push(one);
  }
  return played;
}
