import { grade, type Verdicts } from '../../verifiers/index.js';
import { gradeChain } from '../../verifiers/jobs/chain.js';
import { gradeJob } from '../../verifiers/jobs/index.js';
import type { Entry, Score } from '../model/checks.js';
import { perObject } from '../model/collections.js';
import { InputError } from '../model/errors.js';
import type { Edit } from '../model/job.js';
import type { Call, Key, Task } from '../model/task.js';
import { carriedOver, periodViews } from './chain.js';
import { extensionOf, type LoadedExtension } from './extension/index.js';
import type { Desk, Tool, ToolDescription } from './tool.js';
import { ToolError } from './tool-error.js';
import { applicationTools } from './tools/applications/index.js';
import { GENERAL_TOOLS } from './tools/index.js';
import { View } from './world/view.js';
import type { World } from './world/world.js';
import { type Write, WriteLog } from './write-log.js';

export type ToolReply = { result: unknown } | { error: string };

/** One attempt at one task. */
export interface Episode {
  readonly brief: string;
  readonly tools: ToolDescription[];
  /** A refused call is an `error` for the agent to read. Our own fault throws. */
  call(tool: string, args?: unknown): ToolReply;
  /** The work has been handed in, or scored. */
  readonly finished: boolean;
  /** The calls that changed something. Made again on a new episode of the task, they rebuild this one. */
  writes(): Call[];
  /** Seals the episode. It can be repeated. It throws if a call met a fault of ours. */
  score(): Score;
}

export const HANDED_IN = 'The work has been handed in.';
export const NO_FAIR_SCORE = 'A tool failed during this episode, so it has no fair score.';

// Far above any queue's needs; it bounds what one agent can make the server keep for a replay.
const MOST_WRITTEN_CHARACTERS = 4 << 20;

/** Tells a write from a read, whatever the tool, and whether a call has looked at earlier writes. */
class WatchedLog extends WriteLog {
  changes = 0;
  looks = 0;
  /** The entries of the latest write. */
  latest: Entry[] = [];

  override get made(): number {
    this.looks++;
    return super.made;
  }

  override about(item: string): Write[] {
    this.looks++;
    return super.about(item);
  }

  override entries(): Entry[] {
    this.looks++;
    return super.entries();
  }

  override add(entries: Entry[], edits?: readonly Edit[]): { write: string } {
    const added = super.add(entries, edits);
    this.latest = entries;
    this.changes++;
    return added;
  }

  override settle(edits: readonly Edit[]): void {
    super.settle(edits);
    this.changes++;
  }

  override undo(id: string): void {
    this.looks++;
    super.undo(id);
    this.changes++;
  }
}

/** For each call that an earlier episode of the queue has made, the write that it left, and that write's text. */
export type KnownWrites = Map<Call, { entries: Entry[]; text: string }>;

type EpisodeKey = Pick<Key, 'checks' | 'colleague'>;

/** Its members work when taken off it, as callers of the library may do. */
export function startEpisode(world: World, task: Task, key: EpisodeKey): Episode {
  const episode = new LiveEpisode(world, task, key);
  return {
    brief: episode.brief,
    get tools() {
      return episode.tools;
    },
    get finished() {
      return episode.finished;
    },
    writes: () => episode.writes(),
    call: (name, args) => episode.call(name, args),
    score: () => episode.score(),
  };
}

/** For playing thousands in a row: an object with getters of its own keeps all that it reaches until a full collection. */
export class LiveEpisode implements Episode {
  readonly brief: string;
  readonly #extension: LoadedExtension;
  readonly #key: EpisodeKey;
  readonly #tools: readonly Tool[];
  readonly #desk: Desk & { log: WatchedLog };
  /** The desk as each period begins, and the work of those that have been handed in. */
  readonly #starts: View[];
  readonly #handedIn: Parameters<typeof gradeJob>[2][] = [];
  #start: View;
  readonly #written: string[] = [];
  #writtenCharacters = 0;
  #ended = false;
  #failed = false;

  /** Episodes of one task can share the view that they start from, and with it the books that it has read. */
  constructor(world: World, task: Task, key: EpisodeKey, start = new View(world, task.view)) {
    this.#starts = periodViews(start, task);
    this.#start = this.#starts[0] ?? start;
    this.brief = task.brief;
    this.#extension = extensionOf(world);
    this.#key = key;
    this.#tools = toolsOf(world, task);
    this.#desk = {
      task,
      view: this.#start,
      log: new WatchedLog(),
      colleague: key.colleague ?? [],
      finish: () => {
        this.#ended = true;
      },
      nextPeriod: () => this.#nextPeriod(),
    };
  }

  get tools(): ToolDescription[] {
    return this.#tools.map((tool) => tool.describe(this.#desk.task));
  }

  get finished(): boolean {
    return this.#ended;
  }

  /** The desk as it stands, with what has been written. */
  get view(): View {
    return this.#desk.view;
  }

  /** How many of a chain's periods have been handed in. */
  get period(): number {
    return this.#handedIn.length;
  }

  writes(): Call[] {
    return this.#written.map((call): Call => JSON.parse(call));
  }

  call(name: string, args: unknown = {}): ToolReply {
    const { task, log } = this.#desk;
    if (this.#ended) return { error: HANDED_IN };
    const tool = this.#toolNamed(name);
    if (!tool) return { error: `There is no such tool. The tools are: ${task.tools.join(', ')}.` };
    if (this.#writtenCharacters > MOST_WRITTEN_CHARACTERS && name !== 'finish')
      return { error: 'This episode has written all that it may. Only finish is left.' };
    const { changes } = log;
    try {
      const result = tool.call(args, this.#desk);
      if (task.handIn && log.changes > changes) this.#desk.view = this.#start.edited(log.edits());
      if (this.#ended || log.changes > changes) this.#keep(JSON.stringify({ tool: name, arguments: args }));
      return { result };
    } catch (error) {
      if (error instanceof ToolError) return { error: error.message };
      this.#failed = true;
      throw error;
    }
  }

  /**
   * Makes a call, and tells whether it was taken. A queue's desk never changes, so a call that made one write without
   * a look at the earlier ones makes the same write in every episode, and its tool need not run again.
   */
  play(call: Call, known: KnownWrites): boolean {
    const { task, log } = this.#desk;
    const write = known.get(call);
    if (write && !this.#ended && !log.isFull && this.#writtenCharacters <= MOST_WRITTEN_CHARACTERS) {
      log.add(write.entries);
      this.#keep(write.text);
      return true;
    }
    const { tool, arguments: args = {} } = call;
    if (this.#toolNamed(tool)?.takes?.(args, task) === false) return false;
    const { changes, looks } = log;
    if ('error' in this.call(tool, args)) return false;
    // A user's tool may keep a state of its own.
    const repeats = !task.handIn && !this.#ended && !this.#extension.tools.has(tool);
    if (repeats && log.changes === changes + 1 && log.looks === looks)
      known.set(call, { entries: log.latest, text: this.#written.at(-1) ?? '' });
    return true;
  }

  #toolNamed(name: string): Tool | undefined {
    return this.#tools.find((tool) => tool.name === name);
  }

  #keep(call: string): void {
    this.#written.push(call);
    this.#writtenCharacters += call.length;
  }

  /** Episodes of one queue can share `verdicts`, as they share their writes. */
  score(verdicts?: Verdicts): Score {
    const { task, view, log } = this.#desk;
    this.#ended = true;
    if (this.#failed) throw new Error(NO_FAIR_SCORE);
    if (task.handIn) {
      const work = { start: this.#start, end: view, edits: log.edits() };
      return task.closes
        ? gradeChain(this.#key.checks, task.handIn, task.closes, [...this.#handedIn, work])
        : gradeJob(this.#key.checks, task.handIn, work);
    }
    const start = {
      workbook: (document: string) => view.sharedWorkbook(document),
      checks: this.#extension.checks,
    };
    return grade(this.#key.checks, log.entries(), start, verdicts);
  }

  /** Nothing is graded here, so that the reply cannot tell how the period went, and a server needs no checks. */
  #nextPeriod(): string | undefined {
    const { task, view, log } = this.#desk;
    const next = this.#starts[this.period + 1];
    if (!next) return undefined;
    const edits = log.edits();
    this.#handedIn.push({ start: this.#start, end: view, edits });
    log.settle(carriedOver(edits, view, next));
    this.#start = next;
    this.#desk.view = next.edited(log.edits());
    return task.closes?.[this.period];
  }
}

const toolsByTask = perObject((world: World) => perObject((task: Task) => findTools(world, task)));

export const toolsOf = (world: World, task: Task): readonly Tool[] => toolsByTask(world)(task);

function findTools(world: World, task: Task): Tool[] {
  const own = extensionOf(world).tools;
  const derived = applicationTools(task.applications);
  return task.tools.map((name) => {
    const isNamed = (tool: Tool): boolean => tool.name === name;
    const tool =
      GENERAL_TOOLS.get(name) ?? own.get(name) ?? derived.find(isNamed) ?? world.tools.find(isNamed);
    if (!tool)
      throw new InputError(
        `Task ${task.id} uses the tool "${name}", which this Deskwork lacks. Upgrade Deskwork.`,
      );
    return tool;
  });
}
