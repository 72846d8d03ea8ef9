import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { flatMapped } from '../model/collections.js';
import { fromJson, toJson, viewJson } from '../model/packed.js';

/** Where a value lies in a spool. */
export interface Spooled<Value> {
  spooledAt: number;
  length: number;
  /** This is never set. It only carries the type. */
  value?: Value;
}

/** What another thread of this process needs to use the same spool. */
export interface SpoolHandle {
  descriptor: number;
  end: BigInt64Array;
}

export const isSpooled = (value: object): value is Spooled<unknown> => 'spooledAt' in value;

export const isSpoolHandle = (value: object): value is SpoolHandle =>
  'end' in value && value.end instanceof BigInt64Array;

const PIECE_CHARACTERS = 100_000;

/** Values kept on disk between stages. The file has no name, so nothing of it outlives the process. */
export class Spool {
  constructor(readonly handle: SpoolHandle) {}

  static open(directory: string): Spool {
    const file = join(directory, `spool-${randomUUID()}`);
    const descriptor = openSync(file, 'wx+', 0o600);
    unlinkSync(file);
    return new Spool({ descriptor, end: new BigInt64Array(new SharedArrayBuffer(8)) });
  }

  put<Value>(value: Value): Spooled<Value> {
    return this.putBytes(Buffer.from(toJson(value)));
  }

  get<Value>(place: Spooled<Value>): Value {
    return fromJson(this.bytesOf(place).toString());
  }

  /** As `get`, with the long lists left packed. */
  view<Value>(place: Spooled<Value>): Value {
    return viewJson(this.bytesOf(place).toString());
  }

  putBytes(bytes: Uint8Array): Spooled<never> {
    const { descriptor, end } = this.handle;
    const offset = Number(Atomics.add(end, 0, BigInt(bytes.length)));
    for (let done = 0; done < bytes.length; )
      done += writeSync(descriptor, bytes, done, bytes.length - done, offset + done);
    return { spooledAt: offset, length: bytes.length };
  }

  bytesOf({ spooledAt: offset, length }: Spooled<unknown>): Buffer {
    const bytes = Buffer.allocUnsafe(length);
    for (let done = 0; done < length; ) {
      const read = readSync(this.handle.descriptor, bytes, done, length - done, offset + done);
      if (read === 0) throw new Error('A value was never written to the spool.');
      done += read;
    }
    return bytes;
  }

  /** Writes a list in pieces, so that neither the writer nor a reader holds all of it. */
  putList<Member>(list: Iterable<Member>): Spooled<Member[]>[] {
    const pieces: Spooled<Member[]>[] = [];
    let waiting = '';
    const flush = (): void => {
      pieces.push(this.putBytes(Buffer.from(`[${waiting}]`)));
      waiting = '';
    };
    for (const member of list) {
      waiting += `${waiting && ','}${JSON.stringify(member)}`;
      if (waiting.length >= PIECE_CHARACTERS) flush();
    }
    if (waiting) flush();
    return pieces;
  }

  /** The list is read from disk again each time that it is walked. */
  getList<Member>(pieces: readonly Spooled<Member[]>[]): Iterable<Member> {
    return flatMapped(pieces, (piece) => JSON.parse(this.bytesOf(piece).toString()));
  }

  *each<Value>(places: Iterable<Spooled<Value>>): Iterable<Value> {
    for (const place of places) yield this.get(place);
  }

  close(): void {
    closeSync(this.handle.descriptor);
  }
}
