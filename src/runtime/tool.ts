import { z } from 'zod';
import { perObject } from '../model/collections.js';
import type { Call, KnownFact, Task } from '../model/task.js';
import { ToolError } from './tool-error.js';
import type { View } from './world/view.js';
import type { WriteLog } from './write-log.js';

/** All that a tool can reach. The checks and the solution are not part of it. */
export interface Desk {
  task: Task;
  view: View;
  log: WriteLog;
  colleague: readonly KnownFact[];
  finish(): void;
  /** Hands in a chain's period, and gives the day on which the next one closes. In the last it does nothing. */
  nextPeriod?(): string | undefined;
}

export interface ToolDescription {
  name: string;
  description: string;
  /** JSON Schema with an object at its root. */
  parameters: Record<string, unknown>;
}

export interface Tool {
  name: string;
  describe(task: Task): ToolDescription;
  /** Throws `ToolError` for a call that it refuses. */
  call(args: unknown, desk: Desk): unknown;
  /** Whether the arguments have the form that `call` asks for. It is much cheaper than a refusal that says why not. */
  takes?(args: unknown, task: Task): boolean;
  /** Where amounts may be given in parts: the arguments of calls that together do what this one does. */
  inParts?(args: unknown, task: Task): Call['arguments'][];
  /** The books in which an item may have several entries: as `rows`, or as amounts that are netted `by` a field. */
  lists?: Readonly<Record<string, 'rows' | { by: string }>>;
}

interface ToolDefinition<Arguments> {
  name: string;
  description: string;
  /** A function where the arguments depend on the task, as a register's columns do. */
  input: z.ZodType<Arguments> | ((task: Task) => z.ZodType<Arguments>);
  run(args: Arguments, desk: Desk): unknown;
  inParts?(args: Arguments): Call['arguments'][];
  lists?: Tool['lists'];
}

const PROBLEMS_SHOWN = 5;

export function defineTool<Arguments>({
  name,
  description,
  input,
  run,
  inParts,
  lists,
}: ToolDefinition<Arguments>): Tool {
  const schemaFor = typeof input === 'function' ? perObject(input) : (_: Task) => input;
  const described = perObject((schema: z.ZodType) => ({
    name,
    description,
    parameters: parametersOf(schema),
  }));
  // A task's proof makes hundreds of calls.
  const compiled = perObject((schema: z.ZodType<Arguments>) => z.compile(schema));
  return {
    name,
    lists,
    describe: (task) => described(schemaFor(task)),
    ...(inParts && { inParts: (args, task) => inParts(schemaFor(task).parse(args)) }),
    takes: (args, task) => z.validate(compiled(schemaFor(task)), args),
    call(args, desk) {
      const parsed = compiled(schemaFor(desk.task)).safeParse(args);
      if (parsed.success) return run(parsed.data, desk);
      const problems = parsed.error.issues
        .slice(0, PROBLEMS_SHOWN)
        .map((issue) => `${issue.path.join('.') || 'arguments'}: ${issue.message.slice(0, 300)}`);
      throw new ToolError(problems.join('; '));
    },
  };
}

export function parametersOf(schema: z.ZodType): Record<string, unknown> {
  const { $schema: _dialect, ...parameters } = z.toJSONSchema(schema, { io: 'input' });
  return parameters;
}
