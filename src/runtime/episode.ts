import { grade } from '../../verifiers/index.js';
import type { Entry, Score } from '../model/checks.js';
import { InputError } from '../model/errors.js';
import type { Call, Key, Task } from '../model/task.js';
import { extensionOf } from './extension/index.js';
import type { Desk, Tool, ToolDescription } from './tool.js';
import { ToolError } from './tool-error.js';
import { applicationTools } from './tools/applications/index.js';
import { TOOLS } from './tools/index.js';
import { View } from './world/view.js';
import { sharedWorkbook } from './world/workbooks.js';
import type { World } from './world/world.js';
import { WriteLog } from './write-log.js';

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

// Far above any queue's needs; it bounds what one agent can make the server keep for a replay.
const MOST_WRITTEN_CHARACTERS = 4 << 20;

/** Tells a write from a read, whatever the tool. */
class WatchedLog extends WriteLog {
  changes = 0;

  override add(entries: Entry[]): { write: string } {
    const added = super.add(entries);
    this.changes++;
    return added;
  }

  override undo(id: string): void {
    super.undo(id);
    this.changes++;
  }
}

export function startEpisode(world: World, task: Task, key: Pick<Key, 'checks' | 'colleague'>): Episode {
  const extension = extensionOf(world);
  const tools = toolsOf(task, extension.tools);
  const log = new WatchedLog();
  const written: string[] = [];
  let writtenCharacters = 0;
  let ended = false;
  let failed = false;
  const desk: Desk = {
    task,
    view: new View(world, task.view),
    log,
    colleague: key.colleague ?? [],
    finish() {
      ended = true;
    },
  };
  return {
    brief: task.brief,
    get tools() {
      return tools.map((tool) => tool.describe(task));
    },
    get finished() {
      return ended;
    },
    writes: () => written.map((call): Call => JSON.parse(call)),
    call(name, args = {}) {
      if (ended) return { error: 'The work has been handed in.' };
      const tool = tools.find((candidate) => candidate.name === name);
      if (!tool) return { error: `There is no such tool. The tools are: ${task.tools.join(', ')}.` };
      if (writtenCharacters > MOST_WRITTEN_CHARACTERS && name !== 'finish')
        return { error: 'This episode has written all that it may. Only finish is left.' };
      const { changes } = log;
      try {
        const result = tool.call(args, desk);
        if (ended || log.changes > changes) {
          const call = JSON.stringify({ tool: name, arguments: args });
          written.push(call);
          writtenCharacters += call.length;
        }
        return { result };
      } catch (error) {
        if (error instanceof ToolError) return { error: error.message };
        failed = true;
        throw error;
      }
    },
    score() {
      ended = true;
      if (failed) throw new Error('A tool failed during this episode, so it has no fair score.');
      return grade(key.checks, desk.log.entries(), {
        workbook: (document) => sharedWorkbook(desk.view, task.view, document),
        checks: extension.checks,
      });
    },
  };
}

function toolsOf(task: Task, own: ReadonlyMap<string, Tool>): Tool[] {
  const derived = applicationTools(task.applications);
  return task.tools.map((name) => {
    const tool = TOOLS.get(name) ?? own.get(name) ?? derived.find((made) => made.name === name);
    if (!tool)
      throw new InputError(
        `Task ${task.id} uses the tool "${name}", which this Deskwork lacks. Upgrade Deskwork.`,
      );
    return tool;
  });
}
