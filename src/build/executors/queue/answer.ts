import { messageOf } from '../../../model/errors.js';
import { checkOcr } from '../../../read/ocr/index.js';
import type { OnFileProgress } from '../../../read/progress.js';
import { Allowance } from '../allowance.js';
import { crashed, JobFailure } from '../executor.js';
import type { ThreadExecutor } from '../threads.js';
import type { Answer, Question } from './protocol.js';

/** Changes the count of times that a file was started alone and never finished, and gives the new count. */
export type CountDeaths = (change: number) => Promise<number>;

const MOST_DEATHS = 2;

/** Answers questions on a worker's threads. */
export class Answerer {
  readonly #threads: ThreadExecutor;
  readonly #room: Allowance;
  readonly #engines = new Map<string, Promise<void>>();

  constructor(threads: ThreadExecutor) {
    this.#threads = threads;
    this.#room = new Allowance(() => threads.slots);
  }

  async answer(question: Question, onProgress?: OnFileProgress): Promise<Answer> {
    const leave = await this.#room.take();
    return this.#run(question, onProgress).finally(leave);
  }

  /** For a file whose worker died. It runs alone, so that another death is its own and its neighbours go free. */
  async answerSuspect(question: Question, countDeaths: CountDeaths): Promise<Answer> {
    const leave = await this.#room.take(this.#threads.slots);
    try {
      if ((await countDeaths(1)) > MOST_DEATHS)
        return { failure: crashed('it ended each worker that tried').message };
      const answer = await this.#run(question);
      await countDeaths(-1);
      return answer;
    } finally {
      leave();
    }
  }

  async #run({ job, secondsPerFile }: Question, onProgress?: OnFileProgress): Promise<Answer> {
    try {
      if ('options' in job) await this.#checkEngine(job.options.ocr);
      return { results: await this.#threads.run(job, onProgress, secondsPerFile) };
    } catch (error) {
      return error instanceof JobFailure ? { failure: error.message } : { fault: messageOf(error) };
    }
  }

  /** An engine that this machine lacks would otherwise be stored as the fault of every scan. */
  async #checkEngine(ocr: Parameters<typeof checkOcr>[0]): Promise<void> {
    if (!ocr || (ocr.engine === 'tesseract' && !ocr.model)) return;
    const name = JSON.stringify(ocr);
    const check = this.#engines.get(name) ?? checkOcr(ocr);
    this.#engines.set(name, check);
    check.catch(() => this.#engines.delete(name));
    await check;
  }
}
