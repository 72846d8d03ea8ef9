import { compareText, groupBy, unique } from '../../model/collections.js';
import type { KeyedTask } from '../../runtime/half-files.js';
import type { Rollout } from '../eval/schema.js';
import { stored } from '../eval/summary.js';
import { type Contrast, contrast, failureRate, type Trial } from './contrast.js';
import type { Diagnosis, Finding } from './record.js';
import { type Cause, hasAll, type KnobLevels, kindOf, nameOf, plainness, traitsOf } from './traits.js';

export type Result = Pick<Rollout, 'task_id' | 'rollout' | 'masked' | 'checks'>;

/** The chance of naming any weakness in an agent that has none. */
const FALSE_ALARM = 0.05;
/** Before allowing for the number of causes that were tried. */
const SUSPICION = 0.01;
const LEAST_EXCESS = 0.05;
const FEWEST_TASKS = 2;
/** Causes whose fits are this close cannot be told apart. */
const CLOSE_FIT = 5;
const MOST_FINDINGS = 5;
const MOST_LISTED = 3;

type Tested = Contrast & { cause: Cause };

/** Names the cause that best explains the failures, sets its items aside, and looks again. */
export function diagnose(
  arena: readonly KeyedTask[],
  results: readonly Result[],
  levels: KnobLevels,
): Diagnosis {
  const byTask = groupBy(results, ({ task_id, masked }) => (masked ? undefined : task_id));
  const all = arena.flatMap((keyed) => trialsOf(keyed, byTask.get(keyed.task.id) ?? [], levels));
  const weaknesses: Finding[] = [];
  let trials = all;
  let tested = testAll(trials);
  const tried = tested.length;
  const isProven = ({ chance, inside }: Tested): boolean =>
    chance * tried <= FALSE_ALARM && inside.tasks >= FEWEST_TASKS;
  while (weaknesses.length < MOST_FINDINGS) {
    const found = bestOf(tested.filter(isWorse).filter(isProven), tested, trials);
    if (!found) break;
    weaknesses.push(found);
    trials = trials.filter(({ traits }) => !hasAll(traits, found.traits));
    tested = testAll(trials);
  }
  const doubtful = tested.filter(isWorse).filter(({ chance }) => chance <= SUSPICION);
  const suspect = bestOf(doubtful, tested, trials);
  const families = groupBy(all, ({ traits }) => familyIn(traits));
  return {
    tasks: unique(all.map(({ task }) => task)).length,
    rollouts: arena.reduce((total, { task }) => total + (byTask.get(task.id)?.length ?? 0), 0),
    causes_tried: tried,
    weaknesses,
    suspected: suspect ? [suspect] : [],
    by_family: Object.fromEntries(
      [...families].map(([trait, own]) => [trait.slice('family:'.length), figuresOf(own)]),
    ),
  };
}

/** A failed check on the whole task costs every item its reward, so it counts against each. */
function trialsOf(keyed: KeyedTask, results: readonly Result[], levels: KnobLevels): Trial[] {
  if (results.length === 0) return [];
  const items = traitsOf(keyed, levels);
  const faults = results.map(({ rollout, checks }) => {
    const failed = checks.filter(({ status }) => status !== 'right');
    const gate = failed.find(({ id }) => !items.has(id));
    return { rollout, gate, byId: new Map(failed.map((check) => [check.id, check])) };
  });
  return [...items].map(([id, traits]) => ({
    task: keyed.task.id,
    traits,
    queueLength: items.size,
    rollouts: results.length,
    failures: faults.flatMap(({ rollout, gate, byId }) => {
      const failed = byId.get(id) ?? gate;
      return failed ? { rollout, reason: failed.reason ?? 'nothing was written for it' } : [];
    }),
  }));
}

function familyIn(traits: readonly string[]): string {
  return traits.find((trait) => kindOf(trait) === 'family') ?? '';
}

/** Each trait, alone and within each family where that picks out other items. */
function testAll(trials: readonly Trial[]): Tested[] {
  const pairs = trials.flatMap((trial) => trial.traits.map((trait) => ({ trait, trial })));
  const byTrait = new Map(
    [...groupBy(pairs, ({ trait }) => trait)].map(([trait, own]) => [trait, own.map(({ trial }) => trial)]),
  );
  return [...byTrait].flatMap(([trait, own]) => {
    const narrower = [...groupBy(own, ({ traits }) => familyIn(traits))]
      .filter(
        ([family, some]) => some.length < own.length && some.length < (byTrait.get(family)?.length ?? 0),
      )
      .map(([family, within]) => ({ cause: [family, trait], within }));
    return [{ cause: [trait], within: own }, ...narrower].flatMap(({ cause, within }) => {
      const inside = new Set(within);
      const others = trials.filter((trial) => !inside.has(trial));
      return others.length > 0 ? { cause, ...contrast(within, others) } : [];
    });
  });
}

function isWorse({ inside, expected }: Tested): boolean {
  return inside.value - expected >= LEAST_EXCESS;
}

function bestOf(
  eligible: readonly Tested[],
  tested: readonly Tested[],
  trials: readonly Trial[],
): Finding | undefined {
  const bestFit = Math.max(...eligible.map(({ fit }) => fit));
  const [best] = eligible
    .filter(({ fit }) => fit >= bestFit - CLOSE_FIT)
    .sort(
      (a, b) =>
        plainness(a.cause) - plainness(b.cause) ||
        b.fit - a.fit ||
        compareText(nameOf(a.cause), nameOf(b.cause)),
    );
  if (!best) return undefined;
  const within = trials.filter(({ traits }) => hasAll(traits, best.cause));
  const overlaps = ({ cause, inside }: Tested): boolean => {
    const shared = within.filter(({ traits }) => hasAll(traits, cause));
    return shared.length * 2 > within.length && failureRate(shared).attempts * 2 > inside.attempts;
  };
  const alike = tested
    .filter(
      (other) => !hasAll(other.cause, best.cause) && other.fit >= best.fit - CLOSE_FIT && overlaps(other),
    )
    .sort((a, b) => plainness(a.cause) - plainness(b.cause));
  return {
    name: nameOf(best.cause),
    traits: [...best.cause],
    ...figuresOf(within),
    expected: Number(best.expected.toFixed(6)),
    chance: Number(best.chance.toPrecision(2)),
    alike: alike.slice(0, MOST_LISTED).map(({ cause }) => nameOf(cause)),
  };
}

function figuresOf(trials: readonly Trial[]): Diagnosis['by_family'][string] {
  const { tasks, attempts, failed, ...rate } = failureRate(trials);
  const reasons = groupBy(
    trials.flatMap(({ failures }) => failures),
    ({ reason }) => reason,
  );
  const commonest = [...reasons].sort((a, b) => b[1].length - a[1].length || compareText(a[0], b[0]));
  return {
    tasks,
    attempts,
    failed,
    failure_rate: stored(rate),
    failed_checks: Object.fromEntries(
      commonest.slice(0, MOST_LISTED).map(([reason, all]) => [reason, all.length]),
    ),
  };
}
