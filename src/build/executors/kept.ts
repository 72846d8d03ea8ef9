import { deserialize, serialize } from 'node:v8';
import { obtained } from '../../model/collections.js';
import { digestOf, type Reads, readsOf, stillHold, withReads } from '../../model/reads.js';
import { Steps } from '../../model/steps.js';
import type { ResultStore } from '../../workspace/results.js';
import { isSpooled, type Spool, type Spooled } from '../../workspace/spool.js';
import { codeDigest } from '../code-digest.js';
import { digestOfData } from './digest.js';
import { defineJob, type Executor, type JobKind } from './executor.js';

// A job's result is kept under a digest of Deskwork's code, the job's setup and its input. Where the setup is too large
// to stay the same, as the lexicon or a world, the job lists the parts of it that it read, and only those are compared.

/** What a job read, and its saved steps. */
type Trace = Reads & { steps?: Uint8Array };

interface Request<Input> {
  input: Input;
  /** What the job read when it last had this input. */
  earlier?: Trace;
}

type Reply<Result> = { result: Result; reads?: Trace } | 'unchanged';

export interface KeptKind<Setup, Input, Result> extends JobKind<Setup, Request<Input>, Reply<Result>> {
  /** The setup without the parts that the handler watches. */
  unwatched(setup: Setup): unknown;
}

interface KeptHandler<Input, Result> {
  /** Only a handler with `stateOf` is given `steps`. */
  run(input: Input, steps?: Steps): Result;
  /** Gives the state of a watched part of the setup. The empty name is for what every job counts as having read. */
  stateOf?(name: string, input: Input): string;
  close?(): void;
}

/** As `defineJob`, for a job that reads nothing but its setup and input, and writes only to the spool. */
export function defineKeptJob<Setup, Input, Result>(
  module: string,
  name: string,
  open: (setup: Setup) => KeptHandler<Input, Result>,
  unwatched: (setup: Setup) => unknown = (setup) => setup,
): KeptKind<Setup, Input, Result> {
  const kind = defineJob(module, name, (setup: Setup) => {
    const { run, stateOf, close } = open(setup);
    return {
      close,
      run({ input, earlier }: Request<Input>): Reply<Result> {
        if (!stateOf) return { result: run(input) };
        const stateOfPart = (name: string): string => stateOf(name, input);
        if (earlier && stillHold(earlier, stateOfPart)) return 'unchanged';
        const steps = new Steps(stateOfPart, earlier?.steps);
        const { value: result, names = [] } = withReads(() => run(input, steps));
        return { result, reads: { ...readsOf(names, stateOfPart), steps: steps.save() } };
      },
    };
  });
  return { ...kind, unwatched };
}

/** Runs only the jobs whose results are not yet stored, or no longer hold. */
export class KeptJobs {
  readonly #setups = new WeakMap<object, string>();
  readonly #code = digestOf([codeDigest(), process.versions]);

  constructor(
    private readonly store: ResultStore,
    private readonly spool: Spool,
    private readonly executor: Executor,
  ) {}

  async run<Setup, Input, Result>(
    { kind, setup, input }: { kind: KeptKind<Setup, Input, Result>; setup: Setup; input: Input },
    executor = this.executor,
  ): Promise<Result> {
    const key = this.#keyOf(kind.name, this.#setupDigest(kind, setup), input);
    const kept = this.store.unlessDamaged(() => {
      const [head] = this.store.get(key);
      return head && (deserialize(head) as { reads?: Trace });
    });
    let reply =
      kept && !kept.reads
        ? 'unchanged'
        : await executor.run({ kind, setup, input: { input, earlier: kept?.reads } });
    while (reply === 'unchanged') {
      const restored = this.store.unlessDamaged(() => this.#restore<Result>(key));
      if (restored) return restored.result;
      reply = await executor.run({ kind, setup, input: { input } });
    }
    const { result, reads } = reply;
    this.store.unlessDamaged(() => this.store.put(key, this.#saved(result, reads)));
    return result;
  }

  /** As `run`, for work that must run on this thread. `input` lists all that it reads, and may be a generator. */
  runHere<Result>(name: string, input: unknown, work: () => Result): Result {
    const key = this.#keyOf(name, input);
    const restored = this.store.unlessDamaged(() => this.#restore<Result>(key));
    if (restored) return restored.result;
    const result = work();
    this.store.unlessDamaged(() => this.store.put(key, this.#saved(result)));
    return result;
  }

  dropUnused(): void {
    this.store.unlessDamaged(() => this.store.dropUnused());
  }

  *#saved(result: unknown, reads?: Trace): Iterable<Uint8Array> {
    yield serialize({ reads });
    yield serialize(result);
    for (const place of spooledIn(result)) yield this.spool.bytesOf(place);
  }

  /** Loads a stored result. Its spooled values are copied into this build's spool, and it is pointed at the copies. */
  #restore<Result>(key: string): { result: Result } | undefined {
    const values = this.store.get(key);
    values.next();
    const { value: serialised } = values.next();
    if (!serialised) return undefined;
    // A deserialised buffer points into these bytes, and would otherwise keep a whole piece of the store alive.
    const result: Result = deserialize(Buffer.from(serialised));
    for (const place of spooledIn(result)) Object.assign(place, this.spool.putBytes(values.next().value));
    return { result };
  }

  #keyOf(...parts: unknown[]): string {
    return digestOfData([this.#code, parts], this.spool);
  }

  #setupDigest<Setup>(
    { unwatched }: Pick<KeptKind<Setup, never, unknown>, 'unwatched'>,
    setup: Setup,
  ): string {
    if (typeof setup !== 'object' || setup === null) return digestOfData(setup);
    return obtained(this.#setups, setup, () => digestOfData(unwatched(setup), this.spool));
  }
}

function* spooledIn(value: unknown): Iterable<Spooled<unknown>> {
  if (typeof value !== 'object' || value === null || value instanceof Uint8Array) return;
  if (isSpooled(value)) yield value;
  else
    for (const part of value instanceof Map ? value.values() : Object.values(value)) yield* spooledIn(part);
}
