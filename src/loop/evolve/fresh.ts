import { addDays, type IsoDate } from '../../model/dates.js';
import { sha256 } from '../../model/ids.js';
import type { KeyedTask } from '../../runtime/half-files.js';
import type { World } from '../../runtime/world/world.js';
import type { Evidence } from '../../tasks/evidence.js';
import type { Family } from '../../tasks/family.js';
import type { GeneratorOptions } from '../../tasks/generate/options.js';
import { mineFamily, type ProvenTask } from '../../tasks/mine.js';
import { YieldCounter } from '../../tasks/tally.js';

/** Without a last safe day, any dated case might fall in the firm's distress, so only undated ones are asked about. */
const BEFORE_ALL = '0001-01-01';

/** Another seed can lead to the same work under another id, so a task is also known by its desk and its checks. */
function marksOf({ task, key }: KeyedTask): string[] {
  const sorted = (_name: string, value: unknown): unknown =>
    value instanceof Object && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(byName))
      : value;
  return [task.id, sha256(JSON.stringify([task.view, key.checks], sorted))];
}

const byName = ([a]: [string, unknown], [b]: [string, unknown]): number => (a < b ? -1 : 1);

/** Asks makers for tasks that a training half does not have, and proves them with the build's own steps. */
export class FreshTasks {
  readonly made: ProvenTask[] = [];
  readonly #known: Set<string>;

  constructor(
    private readonly half: { world: World; evidence: Evidence; horizon?: IsoDate },
    earlier: readonly KeyedTask[],
  ) {
    this.#known = new Set(earlier.flatMap(marksOf));
  }

  /** Gives how many it made. */
  order(family: Family, order: GeneratorOptions & { tasks: number }): number {
    const { world, evidence, horizon } = this.half;
    const distress = horizon ? addDays(horizon, 1) : BEFORE_ALL;
    // Some will be known or fail the proof. A maker works only as far as it is read, so asking for more is cheap.
    const generate = { [family.id]: { ...order, tasks: order.tasks * 2 } };
    const mined = mineFamily(
      family,
      world,
      evidence,
      { split: 'train', distress, generate },
      new YieldCounter(),
    );
    let count = 0;
    for (const proven of mined) {
      const marks = marksOf(proven);
      if (marks.some((mark) => this.#known.has(mark))) continue;
      for (const mark of marks) this.#known.add(mark);
      this.made.push(proven);
      if (++count === order.tasks) break;
    }
    return count;
  }
}
