import { groupBy } from '../../model/collections.js';
import { sha256 } from '../../model/ids.js';
import type { KeyedTask } from '../../runtime/half-files.js';
import { assemble } from '../../tasks/assemble.js';
import type { WorkItem, Worklist } from '../../tasks/family.js';
import { Dice } from '../../tasks/generate/dice.js';
import { GENERATOR_IDS } from '../../tasks/generate/options.js';
import type { ProvenTask } from '../../tasks/mine.js';
import { casesOf } from './arena.js';
import { isIndivisible, queuesFrom } from './queues.js';
import type { Finding, Lineage } from './record.js';
import { steer } from './steering.js';
import type { TaskMiner } from './task-miner.js';
import { itemsWith, type KnobLevels } from './traits.js';

/** A generator is asked for so many tasks at a time, so that it makes few that nobody needs. */
const GENERATED_AT_ONCE = 8;
const MOST_GENERATOR_RUNS = 25;
/** One case in so many is left out of the second mining, which moves its windows and lots. */
const THINNING = 12;

/** Fresh, proven tasks. It knows which items the new pack has used, and counts what it drops. */
export class Candidates {
  readonly #used = new Set<string>();
  readonly #offered: Set<string>;
  readonly #arena: ReadonlyMap<string, KeyedTask[]>;
  readonly #arenaCases: ReadonlySet<string>;

  constructor(
    private readonly miner: TaskMiner,
    private readonly round: { arena: KeyedTask[]; lineage: Lineage; levels: KnobLevels; seed: string },
    private readonly count: (fate: string) => void,
  ) {
    this.#offered = new Set(round.lineage.tasks);
    this.#arena = groupBy(round.arena, ({ task }) => task.family);
    this.#arenaCases = new Set(casesOf(round.arena));
    for (const keyed of round.arena) this.take(keyed);
  }

  /** Whether none of its items is graded by another task of its family. */
  fits({ task }: KeyedTask): boolean {
    return task.items.every(({ id }) => !this.#used.has(`${task.family}/${id}`));
  }

  take({ task }: KeyedTask): void {
    for (const { id } of task.items) this.#used.add(`${task.family}/${id}`);
  }

  release({ task }: KeyedTask): void {
    for (const { id } of task.items) this.#used.delete(`${task.family}/${id}`);
  }

  isNearArena({ task }: KeyedTask): boolean {
    return task.cases.some((id) => this.#arenaCases.has(id));
  }

  /** Whether a later round could make other tasks in place of those that leave. No task is made twice. */
  canRenew(family: string): boolean {
    if (isGenerator(family)) return !this.round.lineage.closed.includes(family);
    return this.miner.worklists(family, this.#arenaCases).some((worklist) => !isIndivisible(worklist));
  }

  /** Tasks that rest on no case of the arena. */
  *apart(family: string, weakness?: Finding): Generator<ProvenTask> {
    if (!isGenerator(family)) {
      yield* this.#from(family, this.miner.worklists(family, this.#arenaCases), this.#arenaCases, weakness);
      return;
    }
    if (!this.canRenew(family)) return;
    for (let run = 0, barren = 0; run < MOST_GENERATOR_RUNS && barren < 2; run++) {
      const worklists = this.miner.worklists(family, this.#arenaCases, {
        ...(weakness && steer(weakness)),
        seed: `${this.round.seed}/${weakness?.name ?? ''}/${run}`,
        tasks: GENERATED_AT_ONCE,
        avoid: this.round.lineage.items[family],
      });
      barren++;
      for (const proven of this.#from(family, worklists, this.#arenaCases, weakness)) {
        barren = 0;
        yield proven;
      }
    }
  }

  /** For when those run out: tasks that keep off their own family's arena, but may share a case with another's. */
  *near(family: string, weakness?: Finding): Generator<ProvenTask> {
    if (isGenerator(family)) return;
    const thinned = [...this.#arenaCases].filter(
      (id) => Number.parseInt(sha256(`${this.round.seed}/${id}`).slice(0, 8), 16) % THINNING === 0,
    );
    const barred = new Set([...casesOf(this.#arena.get(family) ?? []), ...thinned]);
    yield* this.#from(family, this.miner.worklists(family, barred), barred, weakness);
  }

  *#from(
    family: string,
    worklists: readonly Worklist[],
    barred: ReadonlySet<string>,
    weakness?: Finding,
  ): Generator<ProvenTask> {
    const { lineage, levels, seed } = this.round;
    const cause = weakness?.traits;
    const dice = new Dice(`${seed}/${family}/${weakness?.name ?? ''}/${barred.size}`);
    const allowed = lineage.closed.includes(family) ? new Set(lineage.items[family]) : undefined;
    const isFree = (item: WorkItem): boolean =>
      !this.#used.has(`${family}/${item.id}`) &&
      !barred.has(item.case ?? '') &&
      (allowed?.has(item.id) ?? true);
    const offered = this.#offered;
    const sources = dice.shuffled(worklists).map(function* (worklist) {
      const isFresh = (queue: readonly WorkItem[]): boolean =>
        !offered.has(assemble(family, worklist, queue).task.id);
      for (const queue of queuesFrom(worklist, { family, cause, levels, dice, isFree, isFresh }))
        yield { worklist, queue };
    });
    for (const { worklist, queue } of inTurn(sources)) {
      offered.add(assemble(family, worklist, queue).task.id);
      const proven = this.miner.prove(family, worklist, queue);
      if (!proven) this.count('failed the proof');
      else if (cause && itemsWith(proven, cause, levels) === 0) this.count('missed its aim');
      else yield proven;
    }
  }
}

function isGenerator(family: string): boolean {
  return GENERATOR_IDS.some((id) => id === family);
}

/** Takes one value from each source in turn, until all are exhausted. */
export function* inTurn<T>(sources: readonly Iterator<T>[]): Generator<T> {
  const waiting = [...sources];
  for (let source = waiting.shift(); source; source = waiting.shift()) {
    const next = source.next();
    if (next.done) continue;
    waiting.push(source);
    yield next.value;
  }
}
