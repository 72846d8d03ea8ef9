import type { Score } from '../../model/checks.js';
import type { Call } from '../../model/task.js';
import { type Episode, HANDED_IN, NO_FAIR_SCORE, type ToolReply } from '../episode.js';
import { type Origin, originOf } from '../origins.js';
import type { ToolDescription } from '../tool.js';
import { PageImage, viewPage } from '../tools/view-page.js';
import type { ReplayThreads } from './replay-threads.js';
import { isSlowRead, isSlowToGrade } from './slow-work.js';

/**
 * An episode as a server runs it. Writes and quick reads happen at once. Slow reads and grading are done by a thread
 * that replays the writes, so that they hold up no other episode.
 */
export class ServedEpisode {
  readonly #episode: Episode;
  readonly #threads: ReplayThreads;
  /** An episode that a caller of the library made in another way cannot be replayed. */
  readonly #origin?: Origin;
  #score?: Promise<Score>;
  #failed = false;

  constructor(episode: Episode, threads: ReplayThreads) {
    this.#episode = episode;
    this.#threads = threads;
    this.#origin = originOf.get(episode);
  }

  get brief(): string {
    return this.#episode.brief;
  }

  get tools(): ToolDescription[] {
    return this.#episode.tools;
  }

  get finished(): boolean {
    return this.#score !== undefined || this.#episode.finished;
  }

  writes(): Call[] {
    return this.#episode.writes();
  }

  /** For a call whose reply nobody reads. A slow read changes nothing, so it is left out. */
  replay(tool: string, args: unknown): void {
    if (!this.#origin || !isSlowRead(this.#origin, tool, args)) this.#episode.call(tool, args);
  }

  async call(tool: string, args: unknown = {}): Promise<ToolReply> {
    if (this.finished) return { error: HANDED_IN };
    try {
      const origin = this.#origin;
      if (!origin || !isSlowRead(origin, tool, args)) return this.#episode.call(tool, args);
      const reply = await this.#threads.run<ToolReply>(origin, this.#episode, { tool, args });
      if (!reply) return this.#episode.call(tool, args);
      // An object loses its class between threads.
      if (tool === viewPage.name && 'result' in reply)
        Object.setPrototypeOf(reply.result, PageImage.prototype);
      return reply;
    } catch (error) {
      this.#failed = true;
      throw error;
    }
  }

  score(): Promise<Score> {
    this.#score ??= this.#grade();
    return this.#score;
  }

  async #grade(): Promise<Score> {
    if (this.#failed) throw new Error(NO_FAIR_SCORE);
    const origin = this.#origin;
    const score =
      origin && isSlowToGrade(origin) ? await this.#threads.run<Score>(origin, this.#episode) : undefined;
    return score ?? this.#episode.score();
  }
}
