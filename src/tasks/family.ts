import type { Application } from '../model/application.js';
import type { Rule } from '../model/checks.js';
import type { IsoDate } from '../model/dates.js';
import type { Party, Split } from '../model/linkage.js';
import type { BusinessRecord } from '../model/records.js';
import type {
  Call,
  DerivedFact,
  Difficulty,
  FormField,
  Knobs,
  KnownFact,
  Origin,
  ProofAids,
  QueueItem,
  TimeWindow,
  ViewSpec,
} from '../model/task.js';
import type { World } from '../runtime/world/world.js';
import type { Evidence } from './evidence.js';
import type { GeneratorOptions } from './generate/options.js';
import type { JobDraft } from './jobs/maker.js';
import type { Scales } from './settings.js';

export type Division = 'party' | 'month' | 'period' | 'file';

/** A kind of work. It finds the items; queueing, keys, difficulty and the proof are the same for all. */
export interface Family {
  id: string;
  title: string;
  /** The evidence that it needs, for the report when it yields nothing. */
  needs: string;
  /** It runs only where a recipe names it. */
  offByDefault?: true;
  /** Only for one that makes other tasks for another seed: what makes them harder. */
  settings?: Scales;
  /**
   * How its work divides in a half that is too large to hold. See "Large halves" in docs/scaling.md.
   * - `party`: some parties' cases, of all time.
   * - `month`: the cases that touch some whole months.
   * - `period`: some days, and its tasks show nothing else.
   * - `file`: the documents with tables, and no lists of records.
   *
   * With several, `context.division` says which is at hand. One that states nothing gets periods, and may ask only about the cases that lie wholly in one.
   */
  divides?: Division | Division[];
  /** A maker has jobs, which are not dealt into queues. */
  make?(context: MiningContext): Iterable<JobDraft>;
  mine(context: MiningContext): Iterable<Worklist>;
}

/** A document, or a record in its place. */
export interface Subject {
  id?: string;
  case?: string;
  knownAt?: IsoDate;
  record?: BusinessRecord;
}

export interface MiningContext {
  world: World;
  evidence: Evidence;
  split?: Split;
  /** Only in a part of a large half. */
  division?: Division;
  /** Only in a part whose `world` is narrowed: the days that it shows. */
  window?: TimeWindow;
  /** Only in a part of a large held-out half. It is for reading `evidence.trainedElsewhere`, never for making a task. */
  wholeWorld?: World;
  /**
   * Whether this half may make an item of it. A refusal is counted as a drop, unless the subject belongs to the
   * other half.
   */
  mayAsk(subject: Subject): boolean;
  /** As `mayAsk`, but it counts nothing: for rows that are sifted before any item is made of them. */
  isAskable(subject: Subject): boolean;
  /** The generators' options, by family. */
  generate?: Readonly<Record<string, GeneratorOptions>>;
  /** Counts an item that was considered and left out. */
  drop(reason: string): void;
  /** The second witness: counts whether a second reading gave an answer and agreed with history, and drops if not. */
  witnessed<T>(answer: T | undefined, agrees: (answer: T) => boolean): answer is T;
}

export interface WorkItem extends QueueItem {
  /** The documents or rows that it is about. */
  subjects: string[];
  case?: string;
  party?: Party;
  rules: Rule[];
  /** The right answer is to hold it back. */
  exception?: true;
  /** Writes only, in an order that works. See `proof/calls.ts` for what the proof assumes of them. */
  solution: Call[];
  /** Near misses and other right answers that the proof could not think of by itself, by name. */
  mistakes?: Record<string, Call[]>;
  alternatives?: Record<string, Call[]>;
  /** What it cannot be solved without asking. The worklist then needs `ask_colleague` among its tools. */
  colleague?: Omit<KnownFact, 'item'>;
  /** What each cheap heuristic would do with it. */
  heuristics: Record<string, Call[]>;
  evidence: ProofAids['evidence'];
  /** How its answer follows from the desk. The proof evaluates each again. */
  derived?: Omit<DerivedFact, 'item'>[];
  concealed: string[];
  /** The item is a document that lies in the inbox. */
  inInbox?: true;
  /** Its answer, where answers come from a list that items share. No label may fill most of a queue. */
  label?: string;
  /** What makes it harder or easier. A task carries those on which all its items agree. */
  knobs?: Knobs;
}

/** Items that were solved against one view. They are dealt into one or more queues. */
export interface Worklist {
  origin: Origin;
  items: WorkItem[];
  /** Items whose answer has no derivation. They are mixed into the queues, and are not graded. */
  open?: WorkItem[];
  view: Omit<ViewSpec, 'inbox'>;
  /** Beyond the shared ones. */
  tools: string[];
  /** How many items a queue aims at. Twelve by default. */
  queueSize?: number;
  /** Items that every heuristic gets wrong are dealt first, into short queues of their own. */
  hardestApart?: true;
  /** Its items are one queue as they stand, since the brief is about all of them. */
  whole?: true;
  /** Beyond `cannot_determine`. The same for all worklists of a kind, so that they do not hint at exceptions. */
  flagReasons?: Record<string, string>;
  form?: FormField[];
  choice?: { argument: string; options: string[] };
  bystander?: string;
  /** Their tools must be among `tools`. */
  applications?: Application[];
  knobs?: Knobs;
  /** The highest difficulty that its tasks may be given, however badly the heuristics do. */
  hardest?: Difficulty;
  walk?: ProofAids['walk'];
  brief(wording: Wording): string;
}

export interface Wording {
  /** "one payment" or "7 payments". */
  counted(singular: string, plural?: string): string;
  /** One of the options, always the same for a task. */
  oneOf(...options: [string, ...string[]]): string;
}

export { flagged } from '../runtime/tools/flag.js';
