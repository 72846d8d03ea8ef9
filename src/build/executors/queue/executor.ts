import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { sum, unique } from '../../../model/collections.js';
import { DeskworkError, InputError } from '../../../model/errors.js';
import type { OnFileProgress } from '../../../read/progress.js';
import type { OnProgress } from '../../progress.js';
import type { Analysed, FileJob } from '../../read/process-file.js';
import { type Executor, JobFailure } from '../executor.js';
import type { QueueAddress } from './address.js';
import { briefly, connect, serverError } from './connection.js';
import { grantKey } from './keys.js';
import { Parcels } from './parcels.js';
import {
  type Answer,
  allOf,
  BEAT_MS,
  keyOf,
  type Mail,
  mailSchema,
  newId,
  PREFIX,
  parsed,
  type Question,
  queueName,
  STAGE_VERSION,
  type Ticket,
} from './protocol.js';
import { type Member, Roster } from './roster.js';
import { throwAwayKey } from './seal.js';

interface QueueOptions {
  secondsPerFile: number;
  onProgress?: OnProgress;
}

interface Pending {
  question: Question;
  resolve(answer: Answer): void;
  reject(error: unknown): void;
  onProgress?: OnFileProgress;
  sends: number;
  /** While it is being sent or its answer fetched, it is not looked for in the queue. */
  travelling: number;
  beatsMissing: number;
}

const TICKET = { attempts: 2, removeOnComplete: true, removeOnFail: true, stackTraceLimit: 0 };
/** A ticket leaves the queue just after its answer is mailed, so one absence does not mean that it is lost. */
const BEATS_UNTIL_LOST = 3;
const MOST_SENDS = 10;
const AGAIN = 'run the command again: finished files are not read twice.';

/** Runs each job on whichever worker takes it. The build remembers what is unanswered, so the server need not. */
export class QueueExecutor implements Executor {
  readonly #id = newId();
  readonly #key = throwAwayKey();
  readonly #address: QueueAddress;
  readonly #options: QueueOptions;
  readonly #redis: Redis;
  readonly #listener: Redis;
  readonly #queue: Queue<Ticket>;
  readonly #parcels: Parcels;
  readonly #pending = new Map<string, Pending>();
  readonly #timer = setInterval(() => this.#guarded(this.#beat()), BEAT_MS);
  #workers: Member[] = [];
  #refused: string[] = [];
  #checking = false;
  // Counted in beats, not read from a clock, so that a build which was busy or asleep blames nobody.
  #beatsWithoutServer = 0;
  #beatsWithoutWorker = 0;
  #ended?: unknown;

  private constructor(address: QueueAddress, options: QueueOptions, redis: Redis, listener: Redis) {
    this.#address = address;
    this.#options = options;
    this.#redis = redis;
    this.#listener = listener;
    this.#parcels = new Parcels(redis, this.#id, this.#key);
    this.#queue = new Queue(queueName(STAGE_VERSION), {
      connection: redis,
      prefix: PREFIX,
      streams: { events: { maxLen: 100 } },
    });
    // What matters reaches us as a failed command or as silence.
    this.#queue.on('error', () => {});
    this.#guarded(this.#listen());
  }

  static async open(address: QueueAddress, options: QueueOptions): Promise<QueueExecutor> {
    const redis = await connect(address);
    const listener = await connect(address).catch((error) => {
      redis.disconnect();
      throw error;
    });
    const executor = new QueueExecutor(address, options, redis, listener);
    await briefly(executor.#guarded(executor.#beat()));
    return executor;
  }

  /** For each thread, a file that it reads and one that waits. No more is ever on the server. */
  get slots(): number {
    return 2 * Math.max(1, sum(this.#workers.map(({ slots }) => slots)));
  }

  async run(job: FileJob, onProgress?: OnFileProgress): Promise<Analysed[]> {
    if (this.#ended) throw this.#ended;
    const [id, question] = [newId(), { job, secondsPerFile: this.#options.secondsPerFile }];
    const answer = await new Promise<Answer>((resolve, reject) => {
      const pending = { question, resolve, reject, onProgress, sends: 0, travelling: 0, beatsMissing: 0 };
      this.#pending.set(id, pending);
      this.#guarded(this.#send(id, pending));
    });
    if ('results' in answer) return answer.results;
    if ('failure' in answer) throw new JobFailure(answer.failure);
    const fault = new InputError(
      `A worker cannot do its job: ${answer.fault}\nMend or stop it, and ${AGAIN}`,
    );
    this.#end(fault);
    throw fault;
  }

  async close(): Promise<void> {
    this.#end(new Error('The queue is closed.'));
    this.#listener.disconnect();
    const unanswered = [...this.#pending.keys()];
    await briefly(
      Promise.allSettled([
        new Roster(this.#redis, 'builds').leave(this.#id),
        this.#parcels.remove('mail', ...unanswered),
        ...unanswered.map((id) => this.#queue.remove(ticketId(id))),
      ]),
    );
    await briefly(this.#queue.close());
    this.#redis.disconnect();
  }

  async #send(id: string, pending: Pending): Promise<void> {
    if (++pending.sends > MOST_SENDS) {
      throw new InputError(
        `The queue at ${this.#address.shown} lost one file ${MOST_SENDS} times. See what the workers print, set the server's maxmemory-policy to noeviction, and ${AGAIN}`,
      );
    }
    pending.travelling++;
    await this.#parcels.put(id, pending.question);
    await this.#queue.add('file', { build: this.#id, parcel: id }, { ...TICKET, jobId: ticketId(id) });
    pending.travelling--;
    pending.beatsMissing = 0;
  }

  async #listen(): Promise<void> {
    while (!this.#ended) {
      const popped = await this.#listener.blpop(keyOf(this.#id, 'mail'), 5);
      const mail = parsed(mailSchema, popped?.[1]);
      if (mail?.type === 'key')
        this.#guarded(grantKey(this.#redis, { build: this.#id, key: this.#key }, mail));
      else if (mail?.type === 'progress') this.#pending.get(mail.question)?.onProgress?.(mail);
      else if (mail) this.#guarded(this.#collect(mail));
    }
  }

  /** A file may be answered twice, after a stall or a restart. The first answer counts. */
  async #collect({ question, parcel }: Extract<Mail, { type: 'answer' }>): Promise<void> {
    const pending = this.#pending.get(question);
    if (!pending) return this.#parcels.remove(parcel);
    pending.travelling++;
    const answer = await this.#parcels.get<Answer>(parcel);
    pending.travelling--;
    if (!answer) return this.#parcels.remove(parcel);
    const removal = this.#parcels.remove(parcel, question);
    this.#pending.delete(question);
    pending.resolve(answer);
    await removal;
  }

  async #beat(): Promise<void> {
    const { shown, waitSeconds } = this.#address;
    if (this.#checking) {
      if (++this.#beatsWithoutServer === 5) this.#say(`Waiting for the queue at ${shown}`);
      if (this.#beatsWithoutServer <= waitSeconds) return;
      throw new InputError(
        `The queue at ${shown} has not answered for ${waitSeconds} s. Start it, and ${AGAIN}`,
      );
    }
    this.#checking = true;
    await new Roster(this.#redis, 'builds').announce({ id: this.#id, version: STAGE_VERSION, slots: 0 });
    this.#countWorkers(await new Roster(this.#redis, 'workers').members());
    await this.#resendLost();
    this.#checking = false;
    this.#beatsWithoutServer = 0;
  }

  #countWorkers(members: Member[]): void {
    const { shown, waitSeconds } = this.#address;
    this.#workers = members.filter(({ version }) => version === STAGE_VERSION);
    const others = unique(members.map(({ version }) => version)).filter(
      (version) => version !== STAGE_VERSION,
    );
    const refusal = `Workers of version ${others.join(' and ')} are refused: this build is ${STAGE_VERSION}.`;
    if (others.some((version) => !this.#refused.includes(version))) this.#say(refusal);
    this.#refused = others;

    const starved = this.#workers.length === 0 && this.#pending.size > 0;
    this.#beatsWithoutWorker = starved ? this.#beatsWithoutWorker + 1 : 0;
    if (this.#beatsWithoutWorker === 2) this.#say(`Waiting for a worker on ${shown}`);
    if (this.#beatsWithoutWorker <= waitSeconds) return;
    throw new InputError(
      `No worker has answered on ${shown} for ${waitSeconds} s. ${others.length > 0 ? `${refusal} ` : ''}Start "deskwork worker --queue URL" with the same URL and version, and ${AGAIN}`,
    );
  }

  async #resendLost(): Promise<void> {
    const waiting = [...this.#pending].filter(([, { travelling }]) => travelling === 0);
    const exists = waiting.map(([id]) => ['exists', this.#queue.toKey(ticketId(id))]);
    const [queued] = await Promise.all([
      allOf(this.#redis.pipeline(exists)),
      this.#parcels.renew(waiting.map(([id]) => id)),
    ]);
    for (const [at, [id, pending]] of waiting.entries()) {
      pending.beatsMissing = queued[at] ? 0 : pending.beatsMissing + 1;
      const lost =
        pending.beatsMissing >= BEATS_UNTIL_LOST && pending.travelling === 0 && this.#pending.has(id);
      if (lost && !this.#ended) this.#guarded(this.#send(id, pending));
    }
  }

  #say(stage: string): void {
    this.#options.onProgress?.({ stage });
  }

  #guarded(work: Promise<void>): Promise<void> {
    return work.catch((error) =>
      this.#end(error instanceof DeskworkError ? error : serverError(this.#address, error)),
    );
  }

  #end(error: unknown): void {
    this.#ended ??= error;
    clearInterval(this.#timer);
    for (const pending of this.#pending.values()) pending.reject(this.#ended);
  }
}

/** BullMQ refuses an id that is all digits, as a random one may be. */
function ticketId(id: string): string {
  return `t${id}`;
}
