import { unique } from '../../model/collections.js';
import type { Difficulty, Key, Task } from '../../model/task.js';
import type { KeyedTask } from '../../runtime/half-files.js';
import type { View } from '../../runtime/world/view.js';
import type { World } from '../../runtime/world/world.js';
import type { Evidence } from '../evidence.js';
import { countFacts, type FactCounts, openItemsOf, scoredIds } from '../jobs/facts.js';
import { jobStages } from '../jobs/proof.js';
import { colleagueTrials } from './colleague.js';
import { equivalentTrials } from './equivalents.js';
import { derivationTrials, openTrials } from './facts.js';
import { guesserTrials } from './guessers.js';
import { lazyTrials } from './lazy.js';
import { collateralTrials, mutantTrials } from './mutants.js';
import { Player, type Trial } from './player.js';
import { visibilityTrials } from './visibility.js';
import { walkTrials } from './walk.js';

const MOST_SOLUTION_CALLS = 200;
/** The share of items that the best baseline gets right, above which a queue is easy. */
const EASY_ABOVE = 0.7;

export interface Proof {
  /** The first test that failed. A task that has one is never shipped. */
  failure?: string;
  trials: Trial[];
  heuristics: { name: string; items: number; itemsRight: number; reward: number }[];
  difficulty: Difficulty;
  /** How many items or rows are scored and, of a job, its facts. */
  rows?: number;
  facts?: FactCounts;
}

const STAGES: readonly ((player: Player, evidence?: Evidence) => Trial[])[] = [
  keyTrials,
  solutionTrials,
  (player) => walkTrials(player, player.key.proof.walk),
  visibilityTrials,
  derivationTrials,
  openTrials,
  colleagueTrials,
  guesserTrials,
  lazyTrials,
  mutantTrials,
  collateralTrials,
  equivalentTrials,
];

/**
 * Proves a task from the files of its half alone, so that a lab can repeat it. Derivations need the evidence.
 * A caller that has the task's `view` already can pass it, so that its books are not read again.
 */
export function prove(world: World, task: Task, key: Key, evidence?: Evidence, view?: View): Proof {
  const player = new Player(world, task, key, view);
  const trials: Trial[] = [];
  for (const stage of task.maker ? [...jobStages(key), solutionTrials, visibilityTrials] : STAGES) {
    trials.push(...stage(player, evidence));
    const failed = trials.find((trial) => !trial.passed);
    if (failed)
      return { failure: `${failed.group}: ${failed.name}`, trials, heuristics: [], difficulty: 'easy' };
  }
  const scored = new Set(scoredIds({ task, key }));
  // Any script can ask the colleague, so an item that needs the answer counts as one that it gets right.
  const told = new Set(key.colleague?.map(({ item }) => item));
  const heuristics = Object.entries(key.proof.heuristics).map(([name, calls]) => {
    const { reward, checks } = player.play(calls);
    const itemsRight = checks.filter(
      ({ id, status }) => (status === 'right' || told.has(id)) && scored.has(id),
    );
    return { name, items: scored.size, itemsRight: itemsRight.length, reward };
  });
  if (task.maker) {
    const difficulty = heuristics.some(({ reward }) => reward === 1) ? 'easy' : 'medium';
    return { trials, heuristics, difficulty, rows: scored.size, facts: countFacts(key) };
  }
  const best = Math.max(0, ...heuristics.map(({ items, itemsRight }) => itemsRight / items));
  return {
    trials,
    heuristics,
    rows: scored.size,
    difficulty: best > EASY_ABOVE ? 'easy' : 'medium',
  };
}

/** Assembles a task on the world and the evidence that it chooses, and proves it there. */
export type Prover = (
  assemble: (world: World, evidence: Evidence) => KeyedTask & { view?: View },
) => KeyedTask & { proof: Proof };

export function proverOn(world: World, evidence: Evidence): Prover {
  return (assemble) => {
    const { task, key, view } = assemble(world, evidence);
    return { task, key, proof: prove(world, task, key, evidence, view) };
  };
}

function keyTrials({ task, key }: Player): Trial[] {
  const graded = key.checks.flatMap((check) => (check.type === 'item' ? [check.item] : []));
  const passed =
    unique(key.checks.map(({ id }) => id)).length === key.checks.length &&
    key.checks.length === graded.length + 1 &&
    [...graded, ...openItemsOf(key)].sort().join() ===
      task.items
        .map(({ id }) => id)
        .sort()
        .join();
  return [{ group: 'checks', name: 'one check for each item, and a gate', passed }];
}

function solutionTrials(player: Player): Trial[] {
  const { solution } = player.key;
  const [once, again] = [player.play(solution), player.play(solution, new Map())];
  const passed =
    once.reward === 1 &&
    once.refused === 0 &&
    solution.length <= MOST_SOLUTION_CALLS &&
    JSON.stringify(once) === JSON.stringify(again);
  return [{ group: 'solution', name: 'the solution, twice from reset', reward: once.reward, passed }];
}
