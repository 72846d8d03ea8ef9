import { closeSync, fsyncSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';

export const PARTIAL = '.partial';

/** Writes beside the file and then takes its place, so that a kill leaves the old or the new one, whole. */
export function replaceFile(file: string, lines: Iterable<string>): number {
  const descriptor = openSync(file + PARTIAL, 'w');
  let count = 0;
  try {
    for (const line of lines) {
      writeFileSync(descriptor, `${line}\n`);
      count++;
    }
    fsyncSync(descriptor);
  } catch (error) {
    closeSync(descriptor);
    rmSync(file + PARTIAL);
    throw error;
  }
  closeSync(descriptor);
  renameSync(file + PARTIAL, file);
  return count;
}
