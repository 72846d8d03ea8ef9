import { deserialize, serialize } from 'node:v8';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { noteReads, type Reads, readsOf, type StateOf, stillHold, withReads } from './reads.js';

/** A step that read more parts than this would seldom hold, and its list would be long. */
const MOST_NAMES = 3000;

type Saved = [name: string, result: Uint8Array, reads: Reads][];
type Results = Map<string, { result: Uint8Array; names: string[] }>;

/** The results of one job's steps. When the job runs again, a step is done only if something that it read has changed. */
export class Steps {
  readonly #stateOf: StateOf;
  readonly #earlier: Results = new Map();
  readonly #used: Results = new Map();

  /** `saved` is what `save` gave when the job last ran with the same input. */
  constructor(stateOf: StateOf, saved?: Uint8Array) {
    this.#stateOf = stateOf;
    const earlier: Saved = saved ? deserialize(saved) : [];
    for (const [name, result, reads] of earlier)
      if (stillHold(reads, stateOf)) this.#earlier.set(name, { result, names: reads.names });
  }

  /** `work` gives plain data, which must follow from the job's input, from `name` and from the reads that it notes. */
  run<Result>(name: string, work: () => Result): Result {
    const earlier = this.#earlier.get(name);
    if (earlier) {
      this.#used.set(name, earlier);
      noteReads(earlier.names);
      return deserialize(inflateRawSync(earlier.result));
    }
    const { value, names = new Set<string>() } = withReads(work);
    noteReads(names);
    if (names.size > MOST_NAMES) return value;
    // The copy frees the rest of zlib's buffer.
    const result = new Uint8Array(deflateRawSync(serialize(value), { level: 1 }));
    this.#used.set(name, { result, names: [...names] });
    return value;
  }

  save(): Uint8Array | undefined {
    const saved: Saved = Array.from(this.#used, ([name, { result, names }]) => [
      name,
      result,
      readsOf(names, this.#stateOf),
    ]);
    return saved.length > 0 ? serialize(saved) : undefined;
  }
}
