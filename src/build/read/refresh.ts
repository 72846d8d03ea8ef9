import { tmpdir } from 'node:os';
import type { NameModel } from '../../anonymise/index.js';
import { flatMapped } from '../../model/collections.js';
import { viewJson } from '../../model/packed.js';
import type { Document } from '../../model/private/document.js';
import type { OnFileProgress } from '../../read/progress.js';
import { honouring } from '../../rights/withdrawal/honour.js';
import type { Tombstones } from '../../rights/withdrawal/tombstones.js';
import type { StoredResult } from '../../workspace/cache.js';
import type { ResultStore } from '../../workspace/results.js';
import { Spool, type Spooled } from '../../workspace/spool.js';
import { type Executor, JobFailure } from '../executors/executor.js';
import type { Recipe } from '../recipe/index.js';
import type { Exclusion } from '../scope/files.js';
import { type Cache, fromStored, stampsOf, toStored } from './cache.js';
import { analyse, readJob } from './process-file.js';
import { REDACTOR } from './redactor.js';
import { analyseAgain, readStreamed } from './streamed.js';
import type { StreamedFile } from './unpack.js';

export interface Intake {
  cache: Cache;
  executor: Executor;
  recipe: Recipe;
  tombstones?: Tombstones;
  nameModel?: NameModel;
  /** Where the results of a streamed file wait, in a file with no name, until all are there. */
  spoolFolder?: string;
  /** Keeps the finished batches of a streamed file, so that a stopped build can resume in the middle of it. */
  streamedBatches?: ResultStore;
}

interface Source {
  hash: string;
  content: Buffer | StreamedFile;
  /** Why to leave a streamed file out, if it is no longer the one that was hashed. */
  changed(): Exclusion | undefined;
}

/** Brings the cache up to date with one file, all at once, or says why the file is left out. */
export async function refresh(
  { hash, content, changed }: Source,
  { cache, executor, recipe, tombstones, nameModel, spoolFolder = tmpdir(), streamedBatches }: Intake,
  onProgress: OnFileProgress,
): Promise<Exclusion | undefined> {
  const [wanted, stored] = [stampsOf(recipe, nameModel), cache.stamps(hash)];
  const isRead = stored?.read === wanted.read;
  if (isRead && stored.analysis === wanted.analysis) return undefined;
  const options = { limits: recipe.limits, ocr: recipe.ocr };
  const earlier = flatMapped(storedIn(cache, hash), (json) => [viewJson<Document>(json)]);
  const honoured =
    tombstones && !tombstones.isEmpty
      ? honouring({ tombstones, redactor: REDACTOR }, isRead ? [] : earlier)
      : undefined;
  const prepared = async (stored: StoredResult[], first: number): Promise<StoredResult[]> => {
    if (!honoured && !nameModel) return stored;
    const results = stored.map(fromStored);
    const kept = honoured ? results.map((result, at) => honoured(result, first + at)) : results;
    if (nameModel) for (const result of kept) result.harvest = await nameModel.harvest(result);
    return kept.map(toStored);
  };

  let spool: Spool | undefined;
  try {
    if (!('hash' in content)) {
      const input = isRead ? { documents: [...storedIn(cache, hash)] } : { bytes: content, options };
      const results = await executor.run({ kind: readJob, setup: undefined, input }, onProgress);
      cache.put(hash, wanted, await prepared(results, 0));
      return undefined;
    }
    const waiting = Spool.open(spoolFolder);
    spool = waiting;
    const members: Spooled<StoredResult>[] = [];
    const keep = async (results: StoredResult[]): Promise<void> => {
      for (const result of await prepared(results, members.length + 1)) members.push(waiting.put(result));
    };
    // Batches are stored before withdrawals are applied to them, so storing one could put a withdrawn person back on disk.
    const finished = honoured ? undefined : streamedBatches;
    const own = isRead
      ? await analyseAgain(hash, cache, executor, keep)
      : await readStreamed(content, { executor, options, onProgress, finished }, keep);
    const change = changed();
    if (change) return change;
    const first = await prepared(analyse([own]).map(toStored), 0);
    const all = flatMapped([first, own.container ? waiting.each(members) : []], (results) => results);
    cache.put(hash, wanted, all);
    return undefined;
  } catch (error) {
    // A hang or a crash may be the machine's fault, so it is not cached and the next build tries again.
    if (error instanceof JobFailure) return { cause: 'unreadable', reason: error.message };
    const change = spool && changed();
    if (change) return change;
    throw error;
  } finally {
    spool?.close();
  }
}

function* storedIn(cache: Cache, hash: string): Iterable<string> {
  for (let position = 0, count = cache.count(hash); position < count; position++)
    yield cache.unparsed('document', hash, position);
}
