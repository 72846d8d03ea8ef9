import type { Score } from '../../model/checks.js';
import { RightsError } from '../../model/errors.js';
import type { Task } from '../../model/task.js';
import type { Environment } from '../environment.js';
import { EpisodePool, type PoolLimits } from './episode-pool.js';
import { refusal } from './refusal.js';
import { ReplayThreads } from './replay-threads.js';
import { ServedEpisode } from './served-episode.js';

export interface LiveEpisode {
  /** Unguessable. Whoever has it may call the episode's tools, and do nothing else. */
  id: string;
  taskId: string;
  episode: ServedEpisode;
}

const UNKNOWN_EPISODE =
  'No live episode has that id. It may have expired: start another, with its calls as "replay".';

/** The episodes that all of a server's protocols share. */
export class Episodes {
  /** Those that are listed and drawn from. An arena's task is started only by its id. */
  readonly tasks: readonly Task[];
  readonly #environment: Environment;
  readonly #taskIds: ReadonlySet<string>;
  readonly #pool: EpisodePool<Omit<LiveEpisode, 'id'>>;
  readonly #threads = new ReplayThreads();

  constructor(
    environment: Environment,
    readonly limits: PoolLimits,
  ) {
    this.tasks = environment.tasks;
    this.#environment = environment;
    this.#taskIds = new Set([...environment.tasks, ...environment.arena].map(({ id }) => id));
    this.#pool = new EpisodePool(limits);
  }

  /** An episode that takes no place in the pool. */
  scratch(taskId: string): ServedEpisode {
    if (!this.#taskIds.has(taskId))
      throw refusal(404, 'This half has no task with that id. GET /tasks lists them.');
    try {
      return new ServedEpisode(this.#environment.start(taskId), this.#threads);
    } catch (error) {
      throw error instanceof RightsError ? refusal(403, error.message) : error;
    }
  }

  start(taskId: string, replay: readonly { tool: string; arguments?: unknown }[] = []): LiveEpisode {
    const episode = this.scratch(taskId);
    for (const call of replay) episode.replay(call.tool, call.arguments);
    const id = this.#pool.add({ taskId, episode });
    if (!id)
      throw refusal(
        503,
        `The server is full, with ${this.limits.capacity} live episodes. Score or delete some, or raise --capacity.`,
      );
    return { id, taskId, episode };
  }

  find(id: string | undefined): LiveEpisode | undefined {
    if (id === undefined) return undefined;
    const found = this.#pool.get(id);
    return found && { id, ...found };
  }

  get(id: string | undefined): LiveEpisode {
    const found = this.find(id);
    if (!found) throw refusal(404, UNKNOWN_EPISODE);
    return found;
  }

  score({ id, episode }: LiveEpisode): Promise<Score> {
    this.#pool.markSpent(id);
    return episode.score();
  }

  isScored({ id }: LiveEpisode): boolean {
    return this.#pool.isSpent(id);
  }

  remove(id: string | undefined): void {
    if (id !== undefined) this.#pool.remove(id);
  }

  close(): Promise<void> {
    return this.#threads.close();
  }

  counts(): ReturnType<EpisodePool<never>['counts']> {
    return this.#pool.counts();
  }
}
