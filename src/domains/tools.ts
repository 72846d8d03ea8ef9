import type { Task } from '../model/task.js';
import type { Tool } from '../runtime/tool.js';
import { GENERAL_TOOLS } from '../runtime/tools/index.js';
import { type KindOf, kindsIn } from '../tasks/proof/calls.js';
import { DOMAINS } from './index.js';

/** Every tool of Deskwork's own, by name. */
export const TOOLS: ReadonlyMap<string, Tool> = new Map([
  ...GENERAL_TOOLS,
  ...DOMAINS.tools.map((tool) => [tool.name, tool] as const),
]);

const NO_TASK: Task = {
  ...{ id: '', family: '', origin: 'observed', difficulty: 'easy', short: true, brief: '' },
  ...{ tools: [], subjects: [], cases: [], items: [], flagReasons: {} },
  view: { hide: [], show: [], inbox: [] },
};

/** The kinds of the arguments of the domains' tools, for writes that are not yet part of a task. */
export const kindOf: KindOf = (name, argument) => {
  const tool = DOMAINS.tools.find((candidate) => candidate.name === name);
  return tool && kindsIn([tool.describe(NO_TASK)])(name, argument);
};
