import { groupBy, sum, unique } from '../../model/collections.js';
import type { Split } from '../../model/linkage.js';
import type { FamilySignoff } from '../../pack/report/signoff.js';
import type { KeyedTask } from '../../runtime/half-files.js';
import type { Family } from '../../tasks/family.js';
import type { ProvenTask } from '../../tasks/mine.js';
import type { Author, Decision } from '../../workspace/signoff.js';
import { Standing } from './standing.js';

const REJECTED = 'a reviewer rejected its task';
const UNSIGNED = 'this recipe delivers only families that a person has signed off';

interface Tally {
  family: Pick<Family, 'id' | 'title'>;
  split: Split;
  /** Proven, and not rejected. */
  tasks: KeyedTask[];
  /** How many there are. They are not kept where nobody has a say on their family. */
  count: number;
  rejected: number;
  heldBack: boolean;
}

/** Stands between the proof and the pack, and remembers what it let through. */
export class SignoffGate {
  readonly #tallies: Tally[] = [];

  constructor(
    readonly decisions: readonly Decision[],
    readonly required: boolean,
  ) {}

  concerns(family: string): boolean {
    return this.required || this.decisions.some((decision) => decision.family === family);
  }

  /** Notes the tasks of a family that it is not concerned with. */
  passed(split: Split, family: Tally['family'], count: number): void {
    this.#note({ family, split, tasks: [], count, rejected: 0, heldBack: false });
  }

  /** For each of a family's proven tasks in one half, why it is left out, if it is. */
  withhold(
    split: Split,
    family: Tally['family'],
    proven: readonly Omit<ProvenTask, 'proof'>[],
  ): (string | undefined)[] {
    const standing = new Standing(family.id, this.decisions);
    const isRejected = proven.map(({ task, formerId }) => standing.rejects(task, formerId));
    const tasks = proven.filter((_, at) => !isRejected[at]);
    const heldBack = this.required && !standing.holding([tasks]).some(({ by }) => by.kind === 'person');
    this.#note({
      family,
      split,
      tasks,
      count: tasks.length,
      rejected: proven.length - tasks.length,
      heldBack,
    });
    return isRejected.map((rejected) => (rejected ? REJECTED : heldBack ? UNSIGNED : undefined));
  }

  held(): (KeyedTask & { split: Split })[] {
    return this.#tallies.flatMap(({ split, tasks, heldBack }) =>
      heldBack ? tasks.map(({ task, key }) => ({ split, task, key })) : [],
    );
  }

  delivered(family: string): number {
    const own = this.#tallies.filter((tally) => tally.family.id === family && !tally.heldBack);
    return sum(own.map(({ count }) => count));
  }

  families(roleOf: (author: Author) => string): FamilySignoff[] {
    return [...groupBy(this.#tallies, ({ family }) => family.id)].map(([family, tallies]) => {
      const standing = new Standing(family, this.decisions);
      const halves = tallies.map(({ tasks }) => tasks);
      return {
        family,
        title: unique(tallies.map((tally) => tally.family.title)).join(),
        ...standing.state(halves),
        signers: standing.holding(halves).map(({ by }) => ({ role: roleOf(by), kind: by.kind })),
        people: standing.agreement(halves.flat(), 'person'),
        models: standing.agreement(halves.flat(), 'model'),
        rejected: sum(tallies.map(({ rejected }) => rejected)),
        heldBack: sum(tallies.map(({ tasks, heldBack }) => (heldBack ? tasks.length : 0))),
        closed: standing.rejections.length > 0 || undefined,
      };
    });
  }

  #note(tally: Tally): void {
    if (tally.count + tally.rejected > 0) this.#tallies.push(tally);
  }
}
