import type { Expectation, Rule } from '../../model/checks.js';
import type { Derivation } from '../../model/derivation.js';
import { formatMoney } from '../../model/money.js';
import type { Call } from '../../model/task.js';
import type { WorkItem, Worklist } from '../family.js';

/** One value that people wrote, with how it follows from the desk. It stands in a write where the value would. */
export class Fact {
  constructor(
    readonly value: string,
    readonly derivation: Derivation | undefined,
    /** The other ways to write it. Without this, only the value itself is right. */
    readonly accepts?: Expectation,
  ) {}
}

/** A document, a row or a party that a write points to. The item's other facts show why it is the right one. */
export class Reference {
  constructor(
    readonly names: readonly string[],
    readonly match: Expectation['match'] = 'exact',
  ) {}
}

export function amount(minor: number, currency: string, derivation?: Derivation): Fact {
  return new Fact(formatMoney({ minor, currency }), derivation);
}

/** The first spelling is the one that the solution writes. */
export function words(
  spellings: readonly string[],
  derivation?: Derivation,
  match: Expectation['match'] = 'text',
): Fact {
  return new Fact(spellings[0] ?? '', derivation, { match, anyOf: [...spellings] });
}

/** Words that must stand on the desk for the answer to hold. */
export function cited(quote: Derivation | undefined): Fact {
  return new Fact(quote?.op === 'quote' ? quote.text : '', quote);
}

/** A call without the item's id, which is added to it. Its arguments may hold facts and references at any depth. */
export function write(tool: string, values: Call['arguments'] = {}): Call[] {
  return [{ tool, arguments: values }];
}

export const flag = (reason: string): Call[] => write('flag', { reason });

/** One item of a queue, as its family states it. */
export interface Item
  extends Omit<WorkItem, 'rules' | 'solution' | 'heuristics' | 'evidence' | 'concealed' | 'derived'> {
  /** What people did. The item is open unless every fact in it, and in `because`, follows from the desk. */
  answer?: Call[];
  /** The facts that a choice rests on, such as the equal amounts behind a match. */
  because?: Fact[];
  /** Why it is open although its facts may follow: mostly that another answer follows as well. */
  doubt?: string | false;
  /** What scripts would do with it. They measure the task, and never decide whether it exists. */
  baselines?: Record<string, Call[]>;
  /** Documents and rows that show the answer. */
  concealed?: string[];
  /** Entries that neither count nor hurt. */
  tolerated?: Record<string, Expectation>[];
  /** Only for an answer that is graded by what it does and not by what it says, as a formula is. */
  rules?: Rule[];
}

/** Items that share a desk and a brief. */
export interface Queue extends Omit<Worklist, 'items' | 'open'> {
  items: Item[];
  /** Why its graded items make no task, if they do not. */
  refusal?(graded: readonly WorkItem[]): string | false;
}

/** The doubt about an item whose desk supports another answer just as well. */
export const RIVALLED = 'what was visible does not lead to one answer';
