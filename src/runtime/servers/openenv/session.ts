import { z } from 'zod';
import type { ToolReply } from '../../episode.js';
import type { ToolDescription } from '../../tool.js';
import { EpisodePool } from '../episode-pool.js';
import type { Episodes, LiveEpisode } from '../episodes.js';
import { refusal } from '../refusal.js';

export const resetSchema = z.object({ task_id: z.string().nullish(), seed: z.int().min(0).nullish() });

export const actionSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('list_tools') }),
  z.object({ type: z.literal('call_tool'), tool_name: z.string(), arguments: z.unknown().optional() }),
]);

interface StepResult {
  observation: object;
  reward: number | null;
  done: boolean;
}

/** What all sessions of a server share. */
export class Sessions {
  /** Those that were made over HTTP, for a socket to join. */
  readonly named: EpisodePool<Session>;
  #nextTask = 0;
  #everyTool: ToolDescription[] | undefined;

  constructor(readonly episodes: Episodes) {
    this.named = new EpisodePool(episodes.limits);
  }

  /** A seed always gives the same task. Without one, tasks are given out in turn. */
  taskFor({ task_id, seed }: z.infer<typeof resetSchema>): string {
    const { tasks } = this.episodes;
    const id = task_id ?? tasks[(seed ?? this.#nextTask++) % tasks.length]?.id;
    if (id === undefined) throw refusal(404, 'This half has no tasks.');
    return id;
  }

  /** For clients that ask before a reset: each tool as the first task that has it describes it. */
  everyTool(): ToolDescription[] {
    if (!this.#everyTool) {
      const tools = new Map<string, ToolDescription>();
      for (const task of this.episodes.tasks) {
        if (task.tools.every((name) => tools.has(name))) continue;
        for (const tool of this.episodes.scratch(task.id).tools)
          if (!tools.has(tool.name)) tools.set(tool.name, tool);
      }
      this.#everyTool = [...tools.values()];
    }
    return this.#everyTool;
  }
}

/** OpenEnv's "environment": one client's run of episodes, one at a time. */
export class Session {
  readonly #sessions: Sessions;
  #episodeId: string | undefined;
  #steps = 0;
  #paid = false;

  constructor(sessions: Sessions) {
    this.#sessions = sessions;
  }

  reset(request: z.infer<typeof resetSchema>): StepResult {
    const taskId = this.#sessions.taskFor(request);
    // A reset that is refused must not cost the running episode.
    this.#sessions.episodes.scratch(taskId);
    this.close();
    const { id, episode } = this.#sessions.episodes.start(taskId);
    this.#episodeId = id;
    return { observation: { brief: episode.brief }, reward: null, done: false };
  }

  /** Consumers add up the steps' rewards, so the score is paid once, when the work is handed in. */
  async step(action: z.infer<typeof actionSchema>): Promise<StepResult> {
    if (action.type === 'list_tools') {
      const tools = this.tools().map(({ parameters, ...tool }) => ({ ...tool, input_schema: parameters }));
      return { observation: { tools }, reward: null, done: this.#paid };
    }
    const reply = await this.call(action.tool_name, action.arguments);
    const live = this.#live();
    const done = live.episode.finished;
    const reward = done && !this.#paid ? (await this.#sessions.episodes.score(live)).reward : 0;
    this.#paid = done;
    // OpenEnv keeps `error` for a failure of the transport, and its clients raise on one.
    const result = 'error' in reply ? reply : reply.result;
    return { observation: { tool_name: action.tool_name, result, error: null }, reward, done };
  }

  call(tool: string, args: unknown): Promise<ToolReply> {
    const { episode } = this.#live();
    this.#steps++;
    return episode.call(tool, args);
  }

  tools(): ToolDescription[] {
    return this.#episodeId === undefined ? this.#sessions.everyTool() : this.#live().episode.tools;
  }

  state(): object {
    const taskId = this.#sessions.episodes.find(this.#episodeId)?.taskId;
    return { episode_id: this.#episodeId ?? null, step_count: this.#steps, task_id: taskId ?? null };
  }

  close(): void {
    this.#sessions.episodes.remove(this.#episodeId);
    this.#episodeId = undefined;
    this.#steps = 0;
    this.#paid = false;
  }

  #live(): LiveEpisode {
    if (this.#episodeId === undefined) throw refusal(409, 'No episode has begun. Reset first.');
    return this.#sessions.episodes.get(this.#episodeId);
  }
}
