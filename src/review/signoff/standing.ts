import { VERSION } from '../../build/package-root.js';
import { type Check, checkSchema } from '../../model/checks.js';
import { unique } from '../../model/collections.js';
import { sha256 } from '../../model/ids.js';
import type { Task } from '../../model/task.js';
import type { Agreement, SignoffState } from '../../pack/report/signoff.js';
import type { KeyedTask } from '../../runtime/half-files.js';
import type { Author, Decision, DecisionOf } from '../../workspace/signoff.js';

/** A signature rests on a sample, and speaks for the family while this share of its checks is as it was. */
const LEAST_SHARE_UNCHANGED = 0.8;
export const FEWEST_JUDGED = 5;

type Signature = DecisionOf<'signed'>;

const digests = new WeakMap<Check, string>();

/** Parsing puts the fields in one order, whether the check was just mined or was read from a pack. */
export function checkDigest(check: Check): string {
  const digest = digests.get(check) ?? sha256(JSON.stringify(checkSchema.parse(check))).slice(0, 12);
  digests.set(check, digest);
  return digest;
}

function checksOf(tasks: readonly KeyedTask[]): string[] {
  return tasks.flatMap(({ key }) => key.checks.filter(({ type }) => type !== 'scope').map(checkDigest));
}

/** The kinds of task in a family: where the answers come from, and what is graded how. */
function shapesOf(tasks: readonly KeyedTask[]): string[] {
  const shapes = tasks.flatMap(({ task, key }) =>
    key.checks
      .flatMap((check) => (check.type === 'item' && !check.exception ? check.rules : []))
      .map(({ type, book }) => `${task.origin} ${type} ${book}`),
  );
  return unique(shapes).sort();
}

export const sameAuthor = (a: Author, b: Author): boolean => a.name === b.name && a.kind === b.kind;

/** How many changes the last `count` decisions come to. One that was taken back again is none. */
export function changesAmong(decisions: readonly Decision[], count: number): number {
  const inForce = (length: number): Map<string, number> => {
    const found = new Map<string, number>();
    for (const [position, decision] of decisions.slice(0, length).entries()) {
      const { type, family, by } = decision;
      if (type === 'played' || type === 'judged') found.set(`verdict ${position}`, 0);
      else if (type === 'signed') found.set(`${family} ${by.kind} ${by.name}`, position);
      else if (type === 'unsigned') found.delete(`${family} ${by.kind} ${by.name}`);
      else if (type === 'rejected') found.set(decision.task, 0);
      else found.delete(decision.task);
    }
    return found;
  };
  const [before, now] = [inForce(decisions.length - count), inForce(decisions.length)];
  return unique([...before.keys(), ...now.keys()]).filter((key) => before.get(key) !== now.get(key)).length;
}

/** What the decisions about one family come to. */
export class Standing {
  readonly decisions: readonly Decision[];
  rejections: DecisionOf<'rejected'>[] = [];
  /** Each reviewer's latest, unless they took it back. */
  signatures: Signature[] = [];
  readonly #rejectedItems: ReadonlySet<string>;

  constructor(
    readonly family: string,
    all: readonly Decision[],
  ) {
    this.decisions = all.filter((decision) => decision.family === family);
    for (const decision of this.decisions) {
      if (decision.type === 'rejected' || decision.type === 'reinstated')
        this.rejections = this.rejections.filter(({ task }) => task !== decision.task);
      if (decision.type === 'signed' || decision.type === 'unsigned')
        this.signatures = this.signatures.filter(({ by }) => !sameAuthor(by, decision.by));
      if (decision.type === 'rejected') this.rejections.push(decision);
      if (decision.type === 'signed') this.signatures.push(decision);
    }
    this.#rejectedItems = new Set(this.rejections.flatMap(({ items }) => items));
  }

  /** A queue is also known by its items, since a later batch may put the same work in a queue with another id. */
  rejects(task: Task, formerId?: string): boolean {
    return (
      this.rejections.some((one) => one.task === task.id || (!one.split && one.task === formerId)) ||
      task.items.some(({ id }) => this.#rejectedItems.has(id))
    );
  }

  signatureOn(tasks: readonly KeyedTask[], by: Author): Signature {
    const [shapes, checks] = [shapesOf(tasks), checksOf(tasks)];
    return { type: 'signed', family: this.family, by, release: VERSION, shapes, checks };
  }

  /** The signatures that speak for the tasks of every one of these halves. */
  holding(halves: readonly (readonly KeyedTask[])[]): Signature[] {
    return this.signatures.filter((signature) => !whyStale(signature, halves));
  }

  state(halves: readonly (readonly KeyedTask[])[]): { state: SignoffState; stale?: string } {
    const kinds = this.holding(halves).map(({ by }) => by.kind);
    if (kinds.includes('person')) return { state: 'signed' };
    const last = this.signatures.findLast(({ by }) => by.kind === 'person');
    if (last) return { state: 'stale', stale: whyStale(last, halves) };
    if (kinds.length > 0) return { state: 'model-labelled' };
    return { state: this.decisions.some(({ by }) => by.kind === 'person') ? 'unsigned' : 'unreviewed' };
  }

  /** A verdict on a check that has since changed no longer counts. One that led to a rejection still does. */
  agreement(tasks: readonly KeyedTask[], kind: Author['kind']): Agreement {
    const own = this.decisions.filter(({ by }) => by.kind === kind);
    const judged = this.#current(own, tasks);
    const played = own.filter((decision) => decision.type === 'played');
    return {
      judged: judged.length,
      agreed: judged.filter((one) => one.reviewerSays === one.verifierSays).length,
      tooStrict: judged.filter((one) => one.reviewerSays && !one.verifierSays).length,
      tooLenient: judged.filter((one) => !one.reviewerSays && one.verifierSays).length,
      played: played.length,
      solved: played.filter(({ solved }) => solved).length,
    };
  }

  /** Towards their next signature: an earlier one used up what they had judged before it. */
  judgedBy(reviewer: Author, tasks: readonly KeyedTask[]): number {
    const own = this.decisions.filter(({ by }) => sameAuthor(by, reviewer));
    return this.#current(own.slice(own.findLastIndex(({ type }) => type === 'signed') + 1), tasks).length;
  }

  #current(decisions: readonly Decision[], tasks: readonly KeyedTask[]): DecisionOf<'judged'>[] {
    const judged = decisions.filter((decision) => decision.type === 'judged');
    const present = new Set(judged.length > 0 ? checksOf(tasks) : []);
    return judged.filter(
      ({ check, task }) => present.has(check) || this.rejections.some((one) => one.task === task),
    );
  }
}

function whyStale(signature: Signature, halves: readonly (readonly KeyedTask[])[]): string | undefined {
  if (signature.release !== VERSION) return 'it was given under another version of Deskwork';
  if (shapesOf(halves.flat()).some((shape) => !signature.shapes.includes(shape)))
    return 'the family has a new kind of task';
  const signed = new Set(signature.checks);
  const hasMoved = (checks: string[]): boolean =>
    checks.filter((check) => signed.has(check)).length < checks.length * LEAST_SHARE_UNCHANGED;
  return halves.map(checksOf).some(hasMoved)
    ? 'more than a fifth of the items of a half are new or changed'
    : undefined;
}
