import { groupBy, sum } from '../model/collections.js';
import type { Task } from '../model/task.js';
import type { Family } from './family.js';
import { addFactCounts, type FactCounts } from './jobs/facts.js';
import type { Proof } from './proof/index.js';
import type { FamilyYield, HeuristicTally, ProofTally } from './summary.js';

const mean = (total: number, count: number): number => Math.round((total / count) * 1e4) / 1e4;

/** A `ProofTally` that can still be added to. `played` of its runs gave a reward. */
export type ProofSums = Omit<ProofTally, 'meanReward'> & { played: number; rewards: number };

export type MiningCounts = Pick<FamilyYield, 'agreement'> & { dropped: [string, number][] };

/** Counts what became of one family's candidates. It keeps no task and no trial, which a large estate has millions of. */
export class YieldCounter {
  readonly #dropped = new Map<string, number>();
  readonly #trials = new Map<string, ProofSums>();
  readonly #heuristics: Proof['heuristics'] = [];
  readonly #shipped: (Pick<Task, 'short' | 'origin' | 'difficulty' | 'kind'> & { items: number })[] = [];
  readonly #cases = new Set<string>();
  #facts?: FactCounts;
  readonly agreement = { answered: 0, agreed: 0 };

  /** It can go on from where another thread's counter stood before anything was shipped. */
  constructor(earlier?: MiningCounts) {
    if (earlier) this.add(earlier);
  }

  add({ dropped, agreement }: MiningCounts): void {
    for (const [reason, items] of dropped) this.drop(reason, items);
    this.agreement.answered += agreement.answered;
    this.agreement.agreed += agreement.agreed;
  }

  miningCounts(): MiningCounts {
    return { dropped: [...this.#dropped], agreement: this.agreement };
  }

  drop(reason: string, items = 1): void {
    this.#dropped.set(reason, (this.#dropped.get(reason) ?? 0) + items);
  }

  ship({ short, origin, difficulty, kind, items, cases }: Task, proof: Proof): void {
    this.#shipped.push({ short, origin, difficulty, kind, items: proof.rows ?? items.length });
    if (proof.facts) this.#facts = addFactCounts(this.#facts, proof.facts);
    for (const member of cases) this.#cases.add(member);
    this.#heuristics.push(...proof.heuristics);
    for (const { group, name, passed, reward } of proof.trials) {
      const id = `${group} ${name}`;
      const sums = this.#trials.get(id) ?? { group, name, runs: 0, passed: 0, played: 0, rewards: 0 };
      this.#trials.set(id, sums);
      sums.runs++;
      sums.passed += Number(passed);
      sums.played += Number(reward !== undefined);
      sums.rewards += reward ?? 0;
    }
  }

  proofSums(): ProofSums[] {
    return [...this.#trials.values()];
  }

  summary(family: Family): FamilyYield {
    const tasks = this.#shipped;
    const count = (test: (task: (typeof tasks)[number]) => boolean): number => tasks.filter(test).length;
    const items = sum(tasks.map((task) => task.items));
    const dropped = [...this.#dropped].sort((a, b) => b[1] - a[1]);
    const kinds = [...groupBy(tasks, ({ kind }) => kind)].map(([kind, own]) => [kind, own.length] as const);
    return {
      family: family.id,
      title: family.title,
      candidates: items + sum(this.#dropped.values()),
      dropped: Object.fromEntries(dropped),
      items,
      tasks: tasks.length,
      shortTasks: count((task) => task.short),
      cases: this.#cases.size,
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
      facts: this.#facts,
      kinds: kinds.length > 0 ? Object.fromEntries(kinds) : undefined,
      heuristics: tallyHeuristics(this.#heuristics),
      missing: tasks.length === 0 ? missing(family, dropped) : undefined,
    };
  }
}

/** A family's yields in several parts of a half, as one. `cases` is given, since parts can share some. */
export function addYields(family: Family, parts: readonly FamilyYield[], cases: number): FamilyYield {
  const total = (field: 'candidates' | 'items' | 'tasks' | 'shortTasks'): number =>
    sum(parts.map((part) => part[field]));
  const added = <Field extends 'dropped' | 'origins' | 'difficulties' | 'agreement' | 'kinds'>(
    field: Field,
  ) => {
    const counts = groupBy(
      parts.flatMap((part) => Object.entries<number>(part[field] ?? {})),
      ([name]) => name,
    );
    return Object.fromEntries(
      [...counts].map(([name, own]) => [name, sum(own.map(([, count]) => count))]),
    ) as NonNullable<FamilyYield[Field]>;
  };
  const dropped = Object.entries(added('dropped')).sort((a, b) => b[1] - a[1]);
  const heuristics = [
    ...groupBy(
      parts.flatMap((part) => part.heuristics),
      ({ name }) => name,
    ),
  ].map(([name, own]) => {
    const of = (count: (tally: HeuristicTally) => number): number => sum(own.map(count));
    const [tasks, rewards] = [of((one) => one.tasks), of((one) => one.meanReward * one.tasks)];
    return {
      name,
      items: of((one) => one.items),
      itemsRight: of((one) => one.itemsRight),
      tasks,
      meanReward: mean(rewards, tasks),
    };
  });
  return {
    family: family.id,
    title: family.title,
    candidates: total('candidates'),
    dropped: Object.fromEntries(dropped),
    items: total('items'),
    tasks: total('tasks'),
    shortTasks: total('shortTasks'),
    cases,
    origins: added('origins'),
    difficulties: added('difficulties'),
    agreement: added('agreement'),
    facts: parts.flatMap(({ facts }) => facts ?? []).reduce<FactCounts | undefined>(addFactCounts, undefined),
    kinds: parts.some(({ kinds }) => kinds) ? added('kinds') : undefined,
    heuristics,
    missing: total('tasks') === 0 ? missing(family, dropped) : undefined,
  };
}

function missing({ needs }: Family, dropped: readonly [string, number][]): string {
  const [commonest] = dropped;
  if (!commonest) return `This half has nothing to make an item of. It needs ${needs}.`;
  const candidates = sum(dropped.map(([, items]) => items));
  return `No candidate of ${candidates} was left. For ${commonest[1]} of them: ${commonest[0]}. It needs ${needs}.`;
}

function tallyHeuristics(attempts: Proof['heuristics']): HeuristicTally[] {
  return [...groupBy(attempts, ({ name }) => name)].map(([name, runs]) => ({
    name,
    items: sum(runs.map((run) => run.items)),
    itemsRight: sum(runs.map((run) => run.itemsRight)),
    tasks: runs.length,
    meanReward: mean(sum(runs.map((run) => run.reward)), runs.length),
  }));
}

export function addProofSums(all: readonly ProofSums[]): ProofTally[] {
  return [...groupBy(all, ({ group }) => group)].flatMap(([group, members]) =>
    [...groupBy(members, ({ name }) => name)].map(([name, parts]) => {
      const total = (field: 'runs' | 'passed' | 'played' | 'rewards'): number =>
        sum(parts.map((part) => part[field]));
      return {
        group,
        name,
        runs: total('runs'),
        passed: total('passed'),
        meanReward: total('played') > 0 ? mean(total('rewards'), total('played')) : undefined,
      };
    }),
  );
}
