import type { Score } from '../../model/checks.js';
import { DeskworkError, messageOf } from '../../model/errors.js';
import type { Split } from '../../model/linkage.js';
import type { Task } from '../../model/task.js';
import type { Episode, ToolReply } from '../../runtime/episode.js';
import type { KeyedTask } from '../../runtime/half-files.js';
import { EndpointFault } from '../model/chat.js';
import type { Agent, Turn } from './agent.js';
import { DEFAULTS } from './defaults.js';
import { type Ending, EVAL_VERSION, type Rollout } from './schema.js';
import type { ShellEpisode } from './shell.js';

export interface RolloutOptions {
  /** A fresh episode of the task. */
  start(keyed: KeyedTask): Episode;
  /** Where it is given, the agent plays this in place of that episode. */
  shell?(keyed: KeyedTask, signal?: AbortSignal): Promise<ShellEpisode>;
  agent: Agent;
  split: Split;
  seed?: string;
  /** Tool calls. */
  maxSteps?: number;
  signal?: AbortSignal;
}

type Transcript = Pick<Rollout, 'steps' | 'tokens' | 'final_text'>;
export type Verdict = Pick<Rollout, 'reward' | 'success' | 'masked' | 'checks' | 'ending' | 'fault'>;

const MALFORMED = 'The arguments are not a JSON object, so nothing was done.';

/** One family in one world. */
function envIdOf({ family, estate }: Task, split: Split): string {
  return [estate, split, family].filter(Boolean).join('/');
}

/** Plays one episode. A fault masks it; only a `DeskworkError`, which every episode would meet, or an abort throws. */
export async function rollOut(keyed: KeyedTask, rollout: number, options: RolloutOptions): Promise<Rollout> {
  const { task } = keyed;
  const transcript: Transcript = { steps: [] };
  let verdict: Verdict;
  let shell: ShellEpisode | undefined;
  try {
    shell = await options.shell?.(keyed, options.signal);
    const episode = shell ?? options.start(keyed);
    const ending = await play(episode, keyed, rollout, transcript, options);
    verdict = scored(episode.score(), ending);
  } catch (error) {
    options.signal?.throwIfAborted();
    verdict = masked(error);
  } finally {
    await shell?.close();
  }
  return { ...rolloutOf(task, rollout, options.split, verdict), ...transcript };
}

/** A rollout's line, without a transcript. */
export function rolloutOf(task: Task, rollout: number, split: Split, verdict: Verdict): Rollout {
  return {
    version: EVAL_VERSION,
    task_id: task.id,
    rollout,
    env_id: envIdOf(task, split),
    family: task.family,
    origin: task.origin,
    difficulty: task.difficulty,
    arena: task.arena,
    ...verdict,
    advantage: null,
    grpo_advantage: null,
    canary: task.canary,
    brief: task.brief,
    steps: [],
  };
}

export function scored({ reward, success, checks }: Score, ending: Ending): Verdict {
  return { reward, success, masked: false, checks, ending, fault: undefined };
}

export function masked(error: unknown): Verdict {
  if (error instanceof DeskworkError) throw error;
  const ending = error instanceof EndpointFault ? 'endpoint_fault' : 'runtime_fault';
  return { reward: null, success: false, masked: true, checks: [], ending, fault: messageOf(error) };
}

export function makeCall<Reply>(
  episode: { call(tool: string, args: unknown): Reply },
  call: Turn['calls'][number],
): Reply | ToolReply {
  return call.malformed ? { error: MALFORMED } : episode.call(call.tool, call.arguments);
}

async function play(
  episode: Episode | ShellEpisode,
  keyed: KeyedTask,
  rollout: number,
  transcript: Transcript,
  { start, agent, seed = DEFAULTS.seed, maxSteps = DEFAULTS.maxSteps, signal }: RolloutOptions,
): Promise<Ending> {
  const { steps } = transcript;
  const next = agent({
    ...keyed,
    tools: episode.tools,
    seed: `${seed}/${keyed.task.id}/${rollout}`,
    rehearsal: () => start(keyed),
    signal,
  });
  let replies: ToolReply[] = [];
  for (let turn = 0; ; turn++) {
    const { calls, text, reasoning, tokens, ending } = await next(replies);
    if (tokens) {
      const { prompt = 0, completion = 0 } = transcript.tokens ?? {};
      transcript.tokens = { prompt: prompt + tokens.prompt, completion: completion + tokens.completion };
    }
    if (calls.length === 0) {
      transcript.final_text = text;
      return ending ?? 'stopped';
    }
    replies = [];
    for (const call of calls) {
      const step = { turn, ...(replies.length === 0 ? { text, reasoning } : {}), ...call };
      // Kept before it is made, so that a call which breaks a tool is on record.
      steps.push(step);
      const reply = await makeCall<ToolReply | Promise<ToolReply>>(episode, call);
      Object.assign(step, reply);
      replies.push(reply);
      if (episode.finished) return 'finished';
      if (steps.length >= maxSteps) return 'step_budget';
    }
    if (ending) return ending;
  }
}
