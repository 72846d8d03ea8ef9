import { groupBy, sum, unique } from '../model/collections.js';
import type { Task } from '../model/task.js';
import type { Family } from './family.js';
import type { Proof } from './proof/index.js';
import type { FamilyYield, HeuristicTally, ProofTally } from './summary.js';

const mean = (numbers: readonly number[]): number => Math.round((sum(numbers) / numbers.length) * 1e4) / 1e4;

/** Counts what became of one family's candidates. */
export class YieldCounter {
  readonly #dropped = new Map<string, number>();
  readonly agreement = { answered: 0, agreed: 0 };

  drop(reason: string, items = 1): void {
    this.#dropped.set(reason, (this.#dropped.get(reason) ?? 0) + items);
  }

  summary(family: Family, shipped: readonly { task: Task; proof: Proof }[]): FamilyYield {
    const tasks = shipped.map(({ task }) => task);
    const count = (test: (task: Task) => boolean): number => tasks.filter(test).length;
    const items = sum(tasks.map((task) => task.items.length));
    const dropped = [...this.#dropped].sort((a, b) => b[1] - a[1]);
    return {
      family: family.id,
      title: family.title,
      candidates: items + sum(this.#dropped.values()),
      dropped: Object.fromEntries(dropped),
      items,
      tasks: tasks.length,
      shortTasks: count((task) => task.short),
      cases: unique(tasks.flatMap((task) => task.cases)).length,
      origins: {
        observed: count((task) => task.origin === 'observed'),
        derived: count((task) => task.origin === 'derived'),
        injected: count((task) => task.origin === 'injected'),
      },
      difficulties: {
        easy: count((task) => task.difficulty === 'easy'),
        medium: count((task) => task.difficulty === 'medium'),
        hard: count((task) => task.difficulty === 'hard'),
      },
      agreement: this.agreement,
      heuristics: tallyHeuristics(shipped.map(({ proof }) => proof)),
      missing: tasks.length === 0 ? missing(family, dropped) : undefined,
    };
  }
}

function missing({ needs }: Family, dropped: readonly [string, number][]): string {
  const [commonest] = dropped;
  if (!commonest) return `This half has nothing to make an item of. It needs ${needs}.`;
  const candidates = sum(dropped.map(([, items]) => items));
  return `No candidate of ${candidates} was left. For ${commonest[1]} of them: ${commonest[0]}. It needs ${needs}.`;
}

function tallyHeuristics(proofs: readonly Proof[]): HeuristicTally[] {
  const attempts = proofs.flatMap((proof) => proof.heuristics);
  return [...groupBy(attempts, ({ name }) => name)].map(([name, runs]) => ({
    name,
    items: sum(runs.map((run) => run.items)),
    itemsRight: sum(runs.map((run) => run.itemsRight)),
    tasks: runs.length,
    meanReward: mean(runs.map((run) => run.reward)),
  }));
}

export function tallyProofs(proofs: readonly Proof[]): ProofTally[] {
  const trials = proofs.flatMap((proof) => proof.trials);
  const byGroup = [...groupBy(trials, ({ group }) => group)];
  return byGroup.flatMap(([group, members]) =>
    [...groupBy(members, ({ name }) => name)].map(([name, runs]) => {
      const rewards = runs.flatMap((run) => run.reward ?? []);
      const passed = runs.filter((run) => run.passed).length;
      return {
        group,
        name,
        runs: runs.length,
        passed,
        meanReward: rewards.length > 0 ? mean(rewards) : undefined,
      };
    }),
  );
}
