import { type Analysed, harvest } from '../../anonymise/harvest.js';
import { DOMAINS } from '../../domains/index.js';
import { extract } from '../../extract/index.js';
import { packed, viewJson } from '../../model/packed.js';
import type { Document } from '../../model/private/document.js';
import { closeReaders, type ReadOptions, readDocuments, readMembers } from '../../read/index.js';
import type { OnFileProgress } from '../../read/progress.js';
import type { Member } from '../../read/reader.js';
import { defineJob } from '../executors/executor.js';
import { toStored } from './cache.js';

/** A file's bytes, some members of a large one, or its documents as stored, where an earlier reading still holds. It carries no name and no key. */
export type FileJob =
  | { bytes: Uint8Array; options: ReadOptions }
  | { members: Member[]; options: ReadOptions }
  | { documents: string[] };

/** Roughly the part of a mailbox's time that goes on reading it. */
const READING_SHARE = 0.5;
/** A file with fewer members is read too quickly for its progress to be worth reporting. */
const FEWEST_MEMBERS = 20;
const STEPS = 200;

export const readJob = defineJob(import.meta.url, 'readJob', () => ({
  run: async (job: FileJob, onProgress?: OnFileProgress) =>
    (await processFile(job, onProgress)).map(toStored),
  close: closeReaders,
}));

/** Reads a file, extracts each of its documents' records, and collects their names. */
export async function processFile(job: FileJob, onProgress?: OnFileProgress): Promise<Analysed[]> {
  if ('members' in job) return analyse(await readMembers(job.members, job.options));
  let lastStep = -1;
  const report = (share: number, members: number): void => {
    const step = Math.floor(share * STEPS);
    if (step <= lastStep || members < FEWEST_MEMBERS) return;
    lastStep = step;
    onProgress?.({ share, members });
  };
  const documents =
    'bytes' in job
      ? await readDocuments(job.bytes, job.options, ({ share, members }) =>
          report(share * READING_SHARE, members),
        )
      : job.documents.map(viewJson<Document>);
  const read = 'bytes' in job ? READING_SHARE : 0;
  return analyse(documents, (share) => report(read + (1 - read) * share, documents.length - 1));
}

export function analyse(documents: Document[], onShare?: (share: number) => void): Analysed[] {
  // Records are packed first, so that a long book's objects can be freed before its names are looked for.
  const extractions = extract(documents, DOMAINS).map(packed);
  return extractions.map((extraction, position) => {
    const document = packed(documents[position] as Document);
    onShare?.(position / documents.length);
    return { document, extraction, harvest: harvest(document, extraction) };
  });
}
