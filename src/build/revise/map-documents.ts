import type { Entry } from '../../model/private/entry.js';
import { SpooledMap } from '../../workspace/spooled-map.js';
import type { Running } from '../context.js';
import { type Chunk, inOrder } from '../executors/in-order.js';
import type { KeptKind } from '../executors/kept.js';
import type { Estate } from './estate.js';
import type { StoredDocument } from './stored.js';

/**
 * A job gets about this many characters of JSON: enough to outweigh the cost of sending it, and few enough to share
 * the work evenly.
 */
const CHUNK_LENGTH = 200_000;

interface DocumentWork<Setup, Input, Result> {
  /** The name under which progress is reported. */
  stage: string;
  entries: readonly Entry[];
  kind: KeptKind<Setup, Input[], Result[]>;
  setup: Setup;
  inputOf(stored: StoredDocument, entry: Entry): Input;
}

/** An id ends in random digits, which give each document a fixed random number from 0 to 1. */
const drawOf = ({ id }: Entry): number => Number.parseInt(id.slice(-6), 16) / 16 ** 6;

/** Runs one kind of job over documents, a chunk at a time. The results keep the entries' order. */
export async function mapDocuments<Setup, Input, Result>(
  { estate, executor, kept, spool, onProgress }: Running & { estate: Estate },
  { stage, entries, kind, setup, inputOf }: DocumentWork<Setup, Input, Result>,
): Promise<SpooledMap<Entry, Result>> {
  function* chunks(): Iterable<Chunk<Input>> {
    let [members, length]: [Input[], number] = [[], 0];
    for (const entry of entries) {
      const stored = estate.stored(entry);
      members.push(inputOf(stored, entry));
      const own = stored.json.document.length + stored.json.extraction.length;
      length += own;
      // Each document decides alone whether it ends a chunk, so that a new one changes no chunk but its own.
      if (own < CHUNK_LENGTH * drawOf(entry)) continue;
      yield { members, weight: length / CHUNK_LENGTH };
      [members, length] = [[], 0];
    }
    if (members.length > 0) yield { members, weight: 1 };
  }
  const results = new SpooledMap<Entry, Result>(spool);
  const report = (): void => onProgress?.({ stage, done: results.size, total: entries.length });
  report();
  for await (const result of inOrder(chunks(), executor.slots, (input) => kept.run({ kind, setup, input }))) {
    results.set(entries[results.size] as Entry, result);
    report();
  }
  return results;
}
