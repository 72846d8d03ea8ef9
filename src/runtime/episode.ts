import { grade } from '../../verifiers/index.js';
import type { Score } from '../model/checks.js';
import { InputError } from '../model/errors.js';
import type { Key, Task } from '../model/task.js';
import type { Desk, Tool, ToolDescription } from './tool.js';
import { ToolError } from './tool-error.js';
import { TOOLS } from './tools/index.js';
import { View } from './world/view.js';
import type { World } from './world/world.js';
import { WriteLog } from './write-log.js';

export type ToolReply = { result: unknown } | { error: string };

/** One attempt at one task. */
export interface Episode {
  readonly brief: string;
  readonly tools: ToolDescription[];
  /** A refused call is an `error` for the agent to read. Our own fault throws. */
  call(tool: string, args?: unknown): ToolReply;
  /** Seals the episode. It can be repeated. */
  score(): Score;
}

export function startEpisode(world: World, task: Task, key: Pick<Key, 'checks' | 'colleague'>): Episode {
  const tools = toolsOf(task);
  let ended = false;
  const desk: Desk = {
    task,
    view: new View(world, task.view),
    log: new WriteLog(),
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
    call(name, args = {}) {
      if (ended) return { error: 'The work has been handed in.' };
      const tool = tools.find((candidate) => candidate.name === name);
      if (!tool) return { error: `There is no such tool. The tools are: ${task.tools.join(', ')}.` };
      try {
        return { result: tool.call(args, desk) };
      } catch (error) {
        if (error instanceof ToolError) return { error: error.message };
        throw error;
      }
    },
    score() {
      ended = true;
      return grade(key.checks, desk.log.entries());
    },
  };
}

function toolsOf(task: Task): Tool[] {
  return task.tools.map((name) => {
    const tool = TOOLS.get(name);
    if (!tool)
      throw new InputError(
        `Task ${task.id} uses the tool "${name}", which this Deskwork lacks. Upgrade Deskwork.`,
      );
    return tool;
  });
}
