import { type Job, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import type { JobKind } from '../executor.js';
import { ThreadPool } from '../pool.js';
import { defaultJobs } from '../size.js';
import type { QueueAddress } from './address.js';
import { briefly, connect, serverError } from './connection.js';
import { CopiedFolders } from './folders.js';
import { KeyRing } from './keys.js';
import { Payloads } from './payloads.js';
import {
  HEARTBEAT_MS,
  type JobRequest,
  jobDataSchema,
  newId,
  PREFIX,
  queueName,
  sendMessage,
  versionWith,
} from './protocol.js';
import { Registry } from './registry.js';
import { JobRunner } from './runner.js';

export interface WorkerOptions {
  jobs?: number;
  /** No line holds an original or a password. */
  log(line: string): void;
  /** How long a silent worker keeps its files. */
  lockMs?: number;
  /** The jobs that it takes. Reading files and making tasks, by default. */
  kinds?: JobKind<unknown, unknown, unknown>[];
  version?: string;
}

const LOCK_MS = 10_000;

/** Takes jobs from any build of its version and secret on one server. It writes no original to disk. */
export class QueueWorker {
  readonly slots: number;
  readonly version: string;
  /** Jobs answered so far. */
  done = 0;
  readonly #id = newId();
  readonly #address: QueueAddress;
  readonly #redis: Redis;
  readonly #log: WorkerOptions['log'];
  readonly #threads: ThreadPool;
  readonly #runner: JobRunner;
  readonly #builds: Registry;
  readonly #workers: Registry;
  readonly #keys: KeyRing;
  readonly #folders = new CopiedFolders();
  readonly #worker: Worker;
  readonly #timer = setInterval(() => this.#heartbeat(), HEARTBEAT_MS);
  #knownBuilds = new Set<string>();
  #beating = false;
  #trouble?: string;

  private constructor(address: QueueAddress, redis: Redis, options: WorkerOptions) {
    const { jobs = defaultJobs(), lockMs = LOCK_MS, version = versionWith(address.secret) } = options;
    this.slots = jobs;
    this.version = version;
    this.#address = address;
    this.#redis = redis;
    this.#log = options.log;
    this.#threads = new ThreadPool({ threads: jobs });
    this.#runner = new JobRunner(this.#threads, options.kinds);
    this.#builds = new Registry(redis, 'builds');
    this.#workers = new Registry(redis, 'workers');
    this.#keys = new KeyRing(redis, this.#builds, address.secret);
    this.#worker = new Worker(queueName(version), (job) => this.#take(job), {
      connection: redis,
      prefix: PREFIX,
      concurrency: jobs,
      lockDuration: lockMs,
      stalledInterval: Math.ceil(lockMs / 5),
      // BullMQ would blame every file that a dying worker held. `JobRunner` finds the guilty one.
      maxStalledCount: 1000,
      runRetryDelay: HEARTBEAT_MS,
    });
    this.#worker.on('error', (error) => this.#complain(error));
  }

  static async start(address: QueueAddress, options: WorkerOptions): Promise<QueueWorker> {
    const redis = await connect(address);
    // Proves that it may write, before it says that it is ready.
    await new Registry(redis, 'workers').leave(newId()).catch((error) => {
      redis.disconnect();
      throw serverError(address, error);
    });
    const worker = new QueueWorker(address, redis, options);
    await worker.#heartbeat();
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
    this.#folders.keepOnly([]);
  }

  /** BullMQ stores an error's words on the server, so only fixed ones are thrown. */
  async #take(job: Job): Promise<void> {
    const settled = await this.#respond(job).catch((error) => this.#complain(error));
    if (!settled) throw new Error('Not answered.');
  }

  async #respond(job: Job): Promise<boolean> {
    const { build, payload } = jobDataSchema.parse(job.data);
    const key = await this.#keys.keyOf(build);
    const payloads = key && new Payloads(this.#redis, build, key);
    const sent = await payloads?.get<JobRequest>(payload);
    const request = payloads && sent && (await this.#folders.withFiles(build, payloads, sent));
    // The build has ended or has its response. If the server lost the payload, the build sends it again.
    if (!payloads || !request) return true;

    const response = await (job.stalledCounter > 0
      ? this.#runner.runSuspect(request, (change) => payloads.count(payload, 'deaths', change))
      : this.#runner.run(request, (progress) => {
          sendMessage(this.#redis, build, { type: 'progress', request: payload, ...progress }).catch(
            (error) => this.#complain(error),
          );
        }));
    if (!('result' in response) && job.attemptsMade + 1 < (job.opts.attempts ?? 1)) return false;
    if ('failure' in response) this.#log("Set a file aside. The build's report names it.");
    if ('fault' in response) this.#log('Could not do a job. The build says why.');

    if (!(await this.#builds.has(build))) return true;
    const reply = newId();
    await payloads.put(reply, { ...response, request: payload });
    await sendMessage(this.#redis, build, { type: 'response', request: payload, payload: reply });
    this.done++;
    return true;
  }

  async #heartbeat(): Promise<void> {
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
            : `A build of version ${version} refuses this worker, which is ${this.version}. Give both the same installation and secret.`,
        );
      }
      this.#knownBuilds = new Set(builds.map(({ id }) => id));
      for (const held of [this.#keys, this.#folders]) held.keepOnly([...this.#knownBuilds]);
    } catch (error) {
      this.#complain(error);
    } finally {
      this.#beating = false;
    }
  }

  /** Once for each spell of trouble. */
  #complain(error: unknown): void {
    const { message } = serverError(this.#address, error);
    // A job that the server forgot or gave to another worker is the build's to sort out.
    if (this.#trouble || /Missing (key|lock)|renew lock|not in the active|Lock mismatch/.test(message))
      return;
    this.#trouble = message;
    this.#log(`${message} Trying again.`);
  }
}
