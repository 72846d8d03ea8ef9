import { join } from 'node:path';
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { sum, unique } from '../../../model/collections.js';
import { DeskworkError, InputError } from '../../../model/errors.js';
import type { OnFileProgress } from '../../../read/progress.js';
import type { OnProgress } from '../../progress.js';
import { type Executor, type Job, JobFailure } from '../executor.js';
import type { QueueAddress } from './address.js';
import { briefly, connect, serverError } from './connection.js';
import { grantKey } from './keys.js';
import { Payloads } from './payloads.js';
import {
  allOf,
  HEARTBEAT_MS,
  type JobData,
  type JobRequest,
  type JobResponse,
  keyOf,
  type Message,
  messageSchema,
  newId,
  PREFIX,
  parsed,
  queueName,
  versionWith,
} from './protocol.js';
import { type Member, Registry } from './registry.js';
import { throwAwayKey } from './seal.js';

interface QueueOptions {
  secondsPerFile?: number;
  onProgress?: OnProgress;
}

/** The files that the jobs of one setup read. They are sent once, and again only if the server loses them. */
interface Folder {
  directory: string;
  files: Record<string, string>;
  sending?: Promise<unknown>;
}

interface Pending {
  request: JobRequest;
  folder?: Folder;
  resolve(response: JobResponse): void;
  reject(error: unknown): void;
  onProgress?: OnFileProgress;
  sends: number;
  /** While it is being sent or its response fetched, it is not looked for in the queue. */
  inTransit: number;
  heartbeatsMissing: number;
}

const JOB_OPTIONS = { attempts: 2, removeOnComplete: true, removeOnFail: true, stackTraceLimit: 0 };
/** A job leaves the queue just after its response is sent, so one absence does not mean that it is lost. */
const HEARTBEATS_UNTIL_LOST = 3;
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
  readonly #queue: Queue<JobData>;
  readonly #payloads: Payloads;
  readonly #pending = new Map<string, Pending>();
  readonly #folders = new Map<unknown, Folder>();
  readonly #version: string;
  readonly #timer = setInterval(() => this.#guarded(this.#heartbeat()), HEARTBEAT_MS);
  #workers: Member[] = [];
  #refused: string[] = [];
  #checking = false;
  // Counted in heartbeats, not read from a clock, so that a build which was busy or asleep blames nobody.
  #heartbeatsWithoutServer = 0;
  #heartbeatsWithoutWorker = 0;
  #ended?: unknown;

  private constructor(address: QueueAddress, options: QueueOptions, redis: Redis, listener: Redis) {
    this.#address = address;
    this.#version = versionWith(address.secret);
    this.#options = options;
    this.#redis = redis;
    this.#listener = listener;
    this.#payloads = new Payloads(redis, this.#id, this.#key);
    this.#queue = new Queue(queueName(this.#version), {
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
    await briefly(executor.#guarded(executor.#heartbeat()));
    return executor;
  }

  /** For each thread, a file that it reads and one that waits. No more originals are ever on the server. */
  get slots(): number {
    return 2 * Math.max(1, sum(this.#workers.map(({ slots }) => slots)));
  }

  async run<Setup, Input, Result>(
    { kind, setup, input }: Job<Setup, Input, Result>,
    onProgress?: OnFileProgress,
  ): Promise<Result> {
    if (this.#ended) throw this.#ended;
    const [id, folder] = [newId(), kind.files && this.#folderOf(setup, kind.files)];
    const request: JobRequest = {
      ...{ name: kind.name, input, files: folder?.files, secondsPerFile: this.#options.secondsPerFile },
      setup: folder ? { ...setup, directory: undefined } : setup,
    };
    const response = await new Promise<JobResponse>((resolve, reject) => {
      const pending = {
        request,
        folder,
        resolve,
        reject,
        onProgress,
        sends: 0,
        inTransit: 0,
        heartbeatsMissing: 0,
      };
      this.#pending.set(id, pending);
      this.#guarded(this.#send(id, pending));
    });
    if ('result' in response) return response.result as Result;
    if ('failure' in response && request.secondsPerFile) throw new JobFailure(response.failure);
    const cause =
      'fault' in response
        ? response.fault
        : 'Making tasks ended each worker that tried. It may need more memory.';
    const fault = new InputError(`A worker cannot do its job: ${cause}\nMend or stop it, and ${AGAIN}`);
    this.#end(fault);
    throw fault;
  }

  async close(): Promise<void> {
    this.#end(new Error('The queue is closed.'));
    this.#listener.disconnect();
    const unanswered = [...this.#pending.keys()];
    await briefly(
      Promise.allSettled([
        new Registry(this.#redis, 'builds').leave(this.#id),
        this.#payloads.remove('messages', ...unanswered, ...this.#sentFiles()),
        ...unanswered.map((id) => this.#queue.remove(jobIdOf(id))),
      ]),
    );
    await briefly(this.#queue.close());
    this.#redis.disconnect();
  }

  #folderOf(setup: unknown, names: readonly string[]): Folder {
    const folder = this.#folders.get(setup) ?? {
      directory: (setup as Pick<Folder, 'directory'>).directory,
      files: Object.fromEntries(names.map((name) => [name, newId()])),
    };
    this.#folders.set(setup, folder);
    return folder;
  }

  #sentFiles(): string[] {
    return [...this.#folders.values()].flatMap(({ files }) => Object.values(files));
  }

  #sendFolder(folder: Folder): Promise<unknown> {
    folder.sending ??= Promise.all(
      Object.entries(folder.files).map(([name, id]) =>
        this.#payloads.putFile(id, join(folder.directory, name)),
      ),
    ).finally(() => {
      folder.sending = undefined;
    });
    return folder.sending;
  }

  async #send(id: string, pending: Pending): Promise<void> {
    if (++pending.sends > MOST_SENDS) {
      throw new InputError(
        `The queue at ${this.#address.shown} lost one file ${MOST_SENDS} times. See what the workers print, set the server's maxmemory-policy to noeviction, and ${AGAIN}`,
      );
    }
    pending.inTransit++;
    if (pending.folder) await this.#sendFolder(pending.folder);
    await this.#payloads.put(id, pending.request);
    await this.#queue.add('file', { build: this.#id, payload: id }, { ...JOB_OPTIONS, jobId: jobIdOf(id) });
    pending.inTransit--;
    pending.heartbeatsMissing = 0;
  }

  async #listen(): Promise<void> {
    while (!this.#ended) {
      const popped = await this.#listener.blpop(keyOf(this.#id, 'messages'), 5);
      const message = parsed(messageSchema, popped?.[1]);
      if (message?.type === 'key')
        this.#guarded(
          grantKey(this.#redis, { build: this.#id, key: this.#key, secret: this.#address.secret }, message),
        );
      else if (message?.type === 'progress') this.#pending.get(message.request)?.onProgress?.(message);
      else if (message) this.#guarded(this.#collect(message));
    }
  }

  /** A file may be answered twice, after a stall or a restart. The first response counts. */
  async #collect({ request, payload }: Extract<Message, { type: 'response' }>): Promise<void> {
    const pending = this.#pending.get(request);
    if (!pending) return this.#payloads.remove(payload);
    pending.inTransit++;
    const response = await this.#payloads.get<JobResponse & { request: string }>(payload);
    pending.inTransit--;
    // A message is not sealed, so only the response itself can say what it answers.
    if (response?.request !== request) return this.#payloads.remove(payload);
    const removal = this.#payloads.remove(payload, request);
    this.#pending.delete(request);
    pending.resolve(response);
    await removal;
  }

  async #heartbeat(): Promise<void> {
    const { shown, waitSeconds } = this.#address;
    if (this.#checking) {
      if (++this.#heartbeatsWithoutServer === 5) this.#say(`Waiting for the queue at ${shown}`);
      if (this.#heartbeatsWithoutServer <= waitSeconds) return;
      throw new InputError(
        `The queue at ${shown} has not answered for ${waitSeconds} s. Start it, and ${AGAIN}`,
      );
    }
    this.#checking = true;
    await new Registry(this.#redis, 'builds').announce({ id: this.#id, version: this.#version, slots: 0 });
    this.#countWorkers(await new Registry(this.#redis, 'workers').members());
    await this.#resendLost();
    this.#checking = false;
    this.#heartbeatsWithoutServer = 0;
  }

  #countWorkers(members: Member[]): void {
    const { shown, waitSeconds } = this.#address;
    this.#workers = members.filter(({ version }) => version === this.#version);
    const others = unique(members.map(({ version }) => version)).filter(
      (version) => version !== this.#version,
    );
    const refusal = `Workers of version ${others.join(' and ')} are refused: this build is ${this.#version}.`;
    if (others.some((version) => !this.#refused.includes(version))) this.#say(refusal);
    this.#refused = others;

    const starved = this.#workers.length === 0 && this.#pending.size > 0;
    this.#heartbeatsWithoutWorker = starved ? this.#heartbeatsWithoutWorker + 1 : 0;
    if (this.#heartbeatsWithoutWorker === 2) this.#say(`Waiting for a worker on ${shown}`);
    if (this.#heartbeatsWithoutWorker <= waitSeconds) return;
    throw new InputError(
      `No worker has answered on ${shown} for ${waitSeconds} s. ${others.length > 0 ? `${refusal} ` : ''}Start "deskwork worker --queue URL" with the same URL, version and secret, and ${AGAIN}`,
    );
  }

  async #resendLost(): Promise<void> {
    const waiting = [...this.#pending].filter(([, { inTransit }]) => inTransit === 0);
    const exists = waiting.map(([id]) => ['exists', this.#queue.toKey(jobIdOf(id))]);
    const [queued] = await Promise.all([
      allOf(this.#redis.pipeline(exists)),
      this.#payloads.renew([...waiting.map(([id]) => id), ...this.#sentFiles()]),
    ]);
    for (const [at, [id, pending]] of waiting.entries()) {
      pending.heartbeatsMissing = queued[at] ? 0 : pending.heartbeatsMissing + 1;
      const lost =
        pending.heartbeatsMissing >= HEARTBEATS_UNTIL_LOST &&
        pending.inTransit === 0 &&
        this.#pending.has(id);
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
function jobIdOf(id: string): string {
  return `t${id}`;
}
