import { closeSync, constants, openSync } from 'node:fs';
import { sum } from '../../model/collections.js';
import type { Document } from '../../model/private/document.js';
import { fileSource } from '../../read/archive/streams.js';
import { failure } from '../../read/index.js';
import { LargeFile, type StreamedFormat } from '../../read/large-file.js';
import { type Limits, tooManyMembers } from '../../read/limits.js';
import type { Child, Member } from '../../read/reader.js';
import { defineJob } from '../executors/executor.js';

/** A mailbox or archive on this machine that is too large to be held. */
export interface StreamedFile {
  location: Uint8Array;
  size: number;
  hash: string;
  format: StreamedFormat;
  limits: Limits;
}

export interface Batch {
  members: Member[];
  /** How many members the file has, as far as is known. */
  expected: number;
  /** Set on the last batch. If the file is unreadable, its earlier batches do not count. */
  outcome?: Pick<Document, 'status' | 'reason'>;
}

export const BATCH_MEMBERS = 200;
const BATCH_BYTES = 4 << 20;

function sizeOf({ bytes, reading }: Child): number {
  return bytes.length + sum(reading?.children?.map(sizeOf) ?? []);
}

/** Each run is told how many members have been taken, and gives the next. They must run in turn, on one worker. */
export const unpackJob = defineJob(import.meta.url, 'unpackJob', (setup: StreamedFile) => {
  const { size, format, limits } = setup;
  const location = Buffer.from(setup.location);
  const descriptor = openSync(location, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  const file = new LargeFile(fileSource(descriptor, size), location.toString(), limits);
  const all = file.members(format)[Symbol.asyncIterator]();
  let count = 0;

  async function run(taken: number): Promise<Batch> {
    if (taken !== count) throw new Error('its worker was replaced');
    const members: Member[] = [];
    try {
      for (let bytes = 0; bytes < BATCH_BYTES && members.length < BATCH_MEMBERS; ) {
        const next = await all.next();
        if (next.done) {
          const { partial: reason } = file;
          return {
            members,
            expected: count,
            outcome: reason ? { status: 'partial', reason } : { status: 'read' },
          };
        }
        if (++count > limits.archiveMembers) throw tooManyMembers();
        members.push(next.value);
        bytes += 'child' in next.value ? sizeOf(next.value.child) : 0;
      }
      return { members, expected: Math.max(count, file.expected) };
    } catch (error) {
      return { members: [], expected: count, outcome: failure(error) };
    }
  }
  return { run, close: () => closeSync(descriptor) };
});
