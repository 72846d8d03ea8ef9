import { deserialize, serialize } from 'node:v8';
import type { Document } from '../../model/private/document.js';
import type { OnFileProgress } from '../../read/progress.js';
import type { Member, ReadOptions } from '../../read/reader.js';
import type { StoredResult } from '../../workspace/cache.js';
import type { ResultStore } from '../../workspace/results.js';
import { codeDigest } from '../code-digest.js';
import { digestOfData } from '../executors/digest.js';
import { type Executor, JobFailure } from '../executors/executor.js';
import { threads } from '../executors/index.js';
import { ProcessPool } from '../executors/processes.js';
import type { Cache } from './cache.js';
import { type FileJob, readJob } from './process-file.js';
import { BATCH_MEMBERS, type StreamedFile, unpackJob } from './unpack.js';

interface StreamContext {
  executor: Executor;
  options: ReadOptions;
  onProgress: OnFileProgress;
  /** The batches that this build or a stopped one has read. */
  finished?: ResultStore;
}

/**
 * Reads a large mailbox or archive in batches of members, as many at once as the executor has slots, and hands on their
 * results in order. It gives the file's own document. Members are taken out on this machine, by a worker with a time
 * limit, since a damaged file can hang or crash a parser.
 */
export async function readStreamed(
  file: StreamedFile,
  context: StreamContext,
  keep: (results: StoredResult[]) => Promise<void>,
): Promise<Document> {
  const { executor, onProgress } = context;
  const unpacker = await threads(1)({ ...file.limits, isolated: executor instanceof ProcessPool });
  const running: { count: number; results: Promise<StoredResult[]> }[] = [];
  let [taken, done] = [0, 0];
  try {
    for (;;) {
      const { members, expected, outcome } = await unpacker.run({
        kind: unpackJob,
        setup: file,
        input: taken,
      });
      taken += members.length;
      if (members.length > 0) {
        const results = readOnce(members, context);
        // A failure is thrown below, where the batches are awaited in order.
        results.catch(() => {});
        running.push({ count: members.length, results });
      }
      for (const { count, results } of running.splice(
        0,
        Math.max(0, running.length - (outcome ? 0 : executor.slots)),
      )) {
        await keep(await results);
        done += count;
        onProgress({ share: done / expected, members: expected });
      }
      if (!outcome) continue;
      const isOpened = outcome.status === 'read' || outcome.status === 'partial';
      return {
        path: '',
        hash: file.hash,
        format: file.format,
        text: '',
        ...(isOpened && { container: true }),
        ...outcome,
      };
    }
  } finally {
    await unpacker.close();
  }
}

async function readOnce(
  members: Member[],
  { executor, options, finished }: StreamContext,
): Promise<StoredResult[]> {
  if (!finished) return readBatch(members, executor, options);
  const key = digestOfData([codeDigest(), process.versions, options, members]);
  const [stored] = finished.unlessDamaged(() => [...finished.get(key)]) ?? [];
  if (stored) return deserialize(stored);
  const results = await readBatch(members, executor, options);
  finished.unlessDamaged(() => finished.put(key, [serialize(results)]));
  return results;
}

/** A member that hangs or crashes its reader costs only itself. */
async function readBatch(
  members: Member[],
  executor: Executor,
  options: ReadOptions,
): Promise<StoredResult[]> {
  try {
    return await run(executor, { members, options });
  } catch (error) {
    const [first] = members;
    if (!(error instanceof JobFailure) || !first) throw error;
    if (members.length === 1 && 'child' in first) {
      const child = { name: first.child.name, bytes: new Uint8Array(), failure: error.message };
      return run(executor, { members: [{ ...first, child }], options });
    }
    if (members.length === 1) throw error;
    const half = members.length >> 1;
    return [
      ...(await readBatch(members.slice(0, half), executor, options)),
      ...(await readBatch(members.slice(half), executor, options)),
    ];
  }
}

/** As `readStreamed`, for a file whose cached reading is still valid and whose analysis is not. */
export async function analyseAgain(
  hash: string,
  cache: Cache,
  executor: Executor,
  keep: (results: StoredResult[]) => Promise<void>,
): Promise<Document> {
  const containers = new Set<string | undefined>(['']);
  let documents: string[] = [];
  for (let position = 1, count = cache.count(hash); position < count; position++) {
    const { path, parent, container } = cache.get('outline', hash, position);
    // A message and its attachments are analysed together.
    if (documents.length >= BATCH_MEMBERS && containers.has(parent)) {
      await keep(await run(executor, { documents }));
      documents = [];
    }
    if (container) containers.add(path);
    documents.push(cache.unparsed('document', hash, position));
  }
  await keep(await run(executor, { documents }));
  return cache.get('document', hash, 0);
}

function run(executor: Executor, input: FileJob): Promise<StoredResult[]> {
  return executor.run({ kind: readJob, setup: undefined, input });
}
