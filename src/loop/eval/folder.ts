import { closeSync, existsSync, openSync, readFileSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { InputError, messageOf } from '../../model/errors.js';
import {
  EVAL_FILES,
  EVAL_VERSION,
  type EvalSettings,
  type Rollout,
  rolloutSchema,
  settingsSchema,
} from './schema.js';

/** Where a line stands in `rollouts.jsonl`, in bytes. */
export interface Place {
  offset: number;
  length: number;
}

const CHUNK = 1 << 20;
const NEWLINE = 0x0a;
const decoder = new TextDecoder();

const DAMAGED = 'Delete that line, and "deskwork eval" will play the rollout again.';
/** A file that another program has saved fails at its first line, which may then hold every rollout. */
const SAVED_ANEW =
  'The file must be UTF-8, with one JSON object on each line. If another program saved it, restore it. If only this rollout is damaged, delete its line.';

export function readSettings(directory: string): EvalSettings {
  const file = join(directory, EVAL_FILES.settings);
  if (!existsSync(file)) {
    throw new InputError(
      `${directory} is not an eval's folder: it has no ${EVAL_FILES.settings}. Give the --out of "deskwork eval".`,
    );
  }
  return parseStored(
    readFileSync(file),
    settingsSchema,
    file,
    'Restore it, or run the eval into a new folder.',
  );
}

/** One at a time, since transcripts can outgrow memory. A last line that a kill tore is left out. */
export function* readRollouts(directory: string): Generator<{ rollout: Rollout; place: Place }> {
  const file = join(directory, EVAL_FILES.rollouts);
  if (!existsSync(file)) return;
  const seen = new Set<string>();
  let number = 0;
  for (const { bytes, offset, ended } of linesOf(file)) {
    number++;
    if (bytes.length < 80 && !decoder.decode(bytes).trim()) continue;
    // Lines that end in CR alone would pass for one torn line, and be lost.
    if (!ended && !isJson(bytes) && !bytes.includes('\r')) return;
    const where = `${file}, line ${number},`;
    const rollout = parseStored(bytes, rolloutSchema, where, number === 1 ? SAVED_ANEW : DAMAGED);
    if (seen.has(nameOf(rollout)))
      throw new InputError(`${where} repeats an earlier rollout. Delete that line.`);
    seen.add(nameOf(rollout));
    yield { rollout, place: { offset, length: bytes.length } };
  }
}

/** A position is valid until the eval is next run, which writes the file again. */
export function readRolloutAt(directory: string, { offset, length }: Place): Rollout {
  const file = join(directory, EVAL_FILES.rollouts);
  const bytes = Buffer.alloc(length);
  const descriptor = openSync(file, 'r');
  try {
    readSync(descriptor, bytes, 0, length, offset);
  } finally {
    closeSync(descriptor);
  }
  return parseStored(bytes, rolloutSchema, file, 'It has changed since it was listed, so open it again.');
}

/** Unique in an eval. */
export function nameOf({ task_id, rollout }: Pick<Rollout, 'task_id' | 'rollout'>): string {
  return `${task_id}/${rollout}`;
}

export function parseStored<T>(bytes: Uint8Array, schema: z.ZodType<T>, where: string, advice: string): T {
  try {
    const value = JSON.parse(decoder.decode(bytes));
    if (typeof value?.version === 'number' && value.version > EVAL_VERSION) {
      throw new InputError(
        `${where} has format version ${value.version}, and this Deskwork reads up to ${EVAL_VERSION}. Upgrade Deskwork.`,
      );
    }
    return schema.parse(value);
  } catch (error) {
    if (error instanceof InputError) throw error;
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new InputError(`${where} cannot be read: ${cause}\n${advice}`);
  }
}

function isJson(bytes: Uint8Array): boolean {
  try {
    JSON.parse(decoder.decode(bytes));
    return true;
  } catch {
    return false;
  }
}

function* linesOf(file: string): Generator<{ bytes: Buffer; offset: number; ended: boolean }> {
  const descriptor = openSync(file, 'r');
  try {
    let pieces: Buffer[] = [];
    let offset = 0;
    for (;;) {
      const chunk = Buffer.allocUnsafe(CHUNK);
      let rest = chunk.subarray(0, readSync(descriptor, chunk));
      if (rest.length === 0) break;
      for (let end = rest.indexOf(NEWLINE); end >= 0; end = rest.indexOf(NEWLINE)) {
        const bytes = Buffer.concat([...pieces, rest.subarray(0, end)]);
        yield { bytes, offset, ended: true };
        offset += bytes.length + 1;
        pieces = [];
        rest = rest.subarray(end + 1);
      }
      pieces.push(rest);
    }
    yield { bytes: Buffer.concat(pieces), offset, ended: false };
  } finally {
    closeSync(descriptor);
  }
}
