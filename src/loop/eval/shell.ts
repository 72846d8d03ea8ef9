import { z } from 'zod';
import type { Score } from '../../model/checks.js';
import { InputError } from '../../model/errors.js';
import type { Split } from '../../model/linkage.js';
import { type DeskResult, desk, grade } from '../../pack/desks.js';
import { briefOf } from '../../runtime/desk/write/index.js';
import type { ToolReply } from '../../runtime/episode.js';
import type { KeyedTask } from '../../runtime/half-files.js';
import type { ToolDescription } from '../../runtime/tool.js';
import { COMMAND_SECONDS, Sandbox } from './shell-sandbox.js';

export const SHELL_TOOLS: ToolDescription[] = [
  {
    name: 'shell',
    description:
      `Runs a bash command in the job's folder, for at most ${COMMAND_SECONDS} seconds and with no network. ` +
      'Files stay from one command to the next, but variables and processes do not.',
    parameters: {
      type: 'object',
      properties: { command: { type: 'string', description: 'One command, or a whole script.' } },
      required: ['command'],
    },
  },
  {
    name: 'finish',
    description: 'Hands in the folder as it stands. In a job of several periods, that brings the next one.',
    parameters: { type: 'object', properties: {} },
  },
];

const argumentsSchema = z.object({ command: z.string() });

/** One attempt at a job, made with a shell in its folder. */
export interface ShellEpisode {
  readonly tools: ToolDescription[];
  readonly finished: boolean;
  call(tool: string, args?: unknown): Promise<ToolReply>;
  score(): Score;
  /** Deletes the folder. */
  close(): Promise<void>;
}

/** The jobs among a half's tasks, each with the brief that its folder has. */
export function shellJobs(all: readonly KeyedTask[]): KeyedTask[] {
  const jobs = all.filter(({ task }) => task.handIn);
  if (jobs.length === 0)
    throw new InputError('--shell plays jobs, and this half has none. Leave it out to play its queues.');
  return jobs.map(({ task, key }) => ({ task: { ...task, brief: firstBrief(task) }, key }));
}

/** A chain's later files must not be named yet. Its own brief names the first, and BRIEF.md those of each period. */
const firstBrief = (task: KeyedTask['task']): string =>
  task.closes
    ? `${task.brief}\n\nBRIEF.md says which period this is. Call finish to hand in each one.`
    : briefOf(task);

export async function startShell(
  pack: string,
  job: { task: string; split: Split },
  signal?: AbortSignal,
): Promise<ShellEpisode> {
  const sandbox = new Sandbox();
  let laid: DeskResult;
  try {
    laid = await desk(pack, { ...job, out: sandbox.folder });
  } catch (error) {
    await sandbox.close();
    throw error;
  }
  const episode = {
    tools: SHELL_TOOLS,
    finished: false,
    async call(tool: string, args?: unknown): Promise<ToolReply> {
      if (tool === 'finish' && laid.period !== laid.periods) {
        try {
          laid = await desk(pack, { ...job, out: sandbox.folder, next: true });
        } catch (error) {
          if (error instanceof InputError) return { error: error.message };
          throw error;
        }
        return {
          result: {
            finished: false,
            note: `Period ${laid.period} of ${laid.periods} has arrived. Read BRIEF.md.`,
          },
        };
      }
      if (tool === 'finish') {
        episode.finished = true;
        return { result: { finished: true } };
      }
      if (tool !== 'shell') return { error: 'There is no such tool. The tools are: shell, finish.' };
      const { data } = argumentsSchema.safeParse(args);
      return data
        ? { result: await sandbox.run(data.command, { signal }) }
        : { error: 'command: expected a string' };
    },
    score: () => grade(pack, { ...job, folder: sandbox.folder }),
    close: () => sandbox.close(),
  };
  return episode;
}
