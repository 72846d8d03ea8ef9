import { type Job, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { DEFAULT_LIMITS } from '../../../read/limits.js';
import { defaultJobs, ThreadExecutor } from '../threads.js';
import type { QueueAddress } from './address.js';
import { Answerer } from './answer.js';
import { briefly, connect, serverError } from './connection.js';
import { KeyRing } from './keys.js';
import { Parcels } from './parcels.js';
import {
  BEAT_MS,
  newId,
  PREFIX,
  type Question,
  queueName,
  STAGE_VERSION,
  sendMail,
  ticketSchema,
} from './protocol.js';
import { Roster } from './roster.js';

export interface WorkerOptions {
  jobs?: number;
  /** No line holds an original or a password. */
  log(line: string): void;
  /** How long a silent worker keeps its files. */
  lockMs?: number;
  threadMain?: URL;
  version?: string;
}

const LOCK_MS = 10_000;

/** Takes files from any build of its version on one server. It writes nothing to disk, and never sees a path. */
export class QueueWorker {
  readonly slots: number;
  readonly version: string;
  /** Files answered so far. */
  done = 0;
  readonly #id = newId();
  readonly #address: QueueAddress;
  readonly #redis: Redis;
  readonly #log: WorkerOptions['log'];
  readonly #threads: ThreadExecutor;
  readonly #answerer: Answerer;
  readonly #builds: Roster;
  readonly #workers: Roster;
  readonly #keys: KeyRing;
  readonly #worker: Worker;
  readonly #timer = setInterval(() => this.#beat(), BEAT_MS);
  #knownBuilds = new Set<string>();
  #beating = false;
  #trouble?: string;

  private constructor(address: QueueAddress, redis: Redis, options: WorkerOptions) {
    const { jobs = defaultJobs(), lockMs = LOCK_MS, version = STAGE_VERSION } = options;
    this.slots = jobs;
    this.version = version;
    this.#address = address;
    this.#redis = redis;
    this.#log = options.log;
    this.#threads = new ThreadExecutor({
      jobs,
      secondsPerFile: DEFAULT_LIMITS.secondsPerFile,
      main: options.threadMain,
    });
    this.#answerer = new Answerer(this.#threads);
    this.#builds = new Roster(redis, 'builds');
    this.#workers = new Roster(redis, 'workers');
    this.#keys = new KeyRing(redis, this.#builds);
    this.#worker = new Worker(queueName(version), (ticket) => this.#take(ticket), {
      connection: redis,
      prefix: PREFIX,
      concurrency: jobs,
      lockDuration: lockMs,
      stalledInterval: Math.ceil(lockMs / 5),
      // BullMQ would blame every file that a dying worker held. `Answerer` finds the guilty one.
      maxStalledCount: 1000,
      runRetryDelay: BEAT_MS,
    });
    this.#worker.on('error', (error) => this.#complain(error));
  }

  static async start(address: QueueAddress, options: WorkerOptions): Promise<QueueWorker> {
    const redis = await connect(address);
    // Proves that it may write, before it says that it is ready.
    await new Roster(redis, 'workers').leave(newId()).catch((error) => {
      redis.disconnect();
      throw serverError(address, error);
    });
    const worker = new QueueWorker(address, redis, options);
    await worker.#beat();
    return worker;
  }

  /** Finishes the files in hand first, if the server is there to take their results. */
  async stop(): Promise<void> {
    const gone = new Promise((resolve) =>
      this.#redis.status === 'ready' ? this.#redis.once('close', resolve) : resolve(0),
    );
    await Promise.race([this.#worker.close(), gone]);
    clearInterval(this.#timer);
    await briefly(this.#workers.leave(this.#id));
    this.#redis.disconnect();
    await this.#threads.close();
  }

  /** BullMQ stores an error's words on the server, so only fixed ones are thrown. */
  async #take(ticket: Job): Promise<void> {
    const settled = await this.#answer(ticket).catch((error) => this.#complain(error));
    if (!settled) throw new Error('Not answered.');
  }

  async #answer(ticket: Job): Promise<boolean> {
    const { build, parcel } = ticketSchema.parse(ticket.data);
    const key = await this.#keys.keyOf(build);
    const parcels = key && new Parcels(this.#redis, build, key);
    const question = await parcels?.get<Question>(parcel);
    // The build has ended or has its answer. If the server lost the parcel, the build sends it again.
    if (!parcels || !question) return true;

    const answer = await (ticket.stalledCounter > 0
      ? this.#answerer.answerSuspect(question, (change) => parcels.count(parcel, 'deaths', change))
      : this.#answerer.answer(question, (progress) => {
          sendMail(this.#redis, build, { type: 'progress', question: parcel, ...progress }).catch((error) =>
            this.#complain(error),
          );
        }));
    if (!('results' in answer) && ticket.attemptsMade + 1 < (ticket.opts.attempts ?? 1)) return false;
    if ('failure' in answer) this.#log("Set a file aside. The build's report names it.");
    if ('fault' in answer) this.#log('Could not start on a file. The build says why.');

    if (!(await this.#builds.has(build))) return true;
    const reply = newId();
    await parcels.put(reply, answer);
    await sendMail(this.#redis, build, { type: 'answer', question: parcel, parcel: reply });
    this.done++;
    return true;
  }

  async #beat(): Promise<void> {
    if (this.#redis.status !== 'ready') this.#complain(new Error('the connection is lost'));
    if (this.#beating) return;
    this.#beating = true;
    try {
      await this.#workers.announce({ id: this.#id, version: this.version, slots: this.slots });
      const builds = await this.#builds.members();
      if (this.#trouble) this.#log(`The queue at ${this.#address.shown} answers again.`);
      this.#trouble = undefined;
      for (const { id, version } of builds) {
        if (this.#knownBuilds.has(id)) continue;
        this.#log(
          version === this.version
            ? 'A build has joined.'
            : `A build of version ${version} refuses this worker, which is ${this.version}. Install the same on both.`,
        );
      }
      this.#knownBuilds = new Set(builds.map(({ id }) => id));
      this.#keys.keepOnly([...this.#knownBuilds]);
    } catch (error) {
      this.#complain(error);
    } finally {
      this.#beating = false;
    }
  }

  /** Once for each spell of trouble. */
  #complain(error: unknown): void {
    const { message } = serverError(this.#address, error);
    // A ticket that the server forgot or gave to another worker is the build's to sort out.
    if (this.#trouble || /Missing (key|lock)|renew lock|not in the active|Lock mismatch/.test(message))
      return;
    this.#trouble = message;
    this.#log(`${message} Trying again.`);
  }
}
