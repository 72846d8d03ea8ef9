import { closeSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { StringDecoder } from 'node:string_decoder';
import { HALF_FILES, type KeyedTask } from '../runtime/half-files.js';

const CHUNK_BYTES = 1 << 16;

/** A file's lines that are not empty, without ever holding the file. */
export function* linesIn(file: string): Iterable<string> {
  const descriptor = openSync(file, 'r');
  try {
    const [chunk, decoder] = [Buffer.allocUnsafe(CHUNK_BYTES), new StringDecoder()];
    let rest = '';
    for (let size = readSync(descriptor, chunk); size > 0; size = readSync(descriptor, chunk)) {
      const lines = decoder.write(chunk.subarray(0, size)).split('\n');
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? '';
      yield* lines.filter(Boolean);
    }
    rest += decoder.end();
    if (rest) yield rest;
  } finally {
    closeSync(descriptor);
  }
}

/** The tasks of a half that this process wrote, one at a time. `readKeyedTasks` is for any other, and checks it. */
export function* ownKeyedTasks(directory: string): Iterable<KeyedTask> {
  const keys = linesIn(join(directory, HALF_FILES.keys))[Symbol.iterator]();
  try {
    for (const line of linesIn(join(directory, HALF_FILES.tasks))) {
      const keyed: KeyedTask = { task: JSON.parse(line), key: JSON.parse(keys.next().value) };
      if (keyed.task.id !== keyed.key.id) throw new Error(`The key of ${keyed.task.id} is out of step.`);
      yield keyed;
    }
  } finally {
    keys.return?.();
  }
}
