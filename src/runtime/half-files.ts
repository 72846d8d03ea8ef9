import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { InputError, messageOf } from '../model/errors.js';
import { type Key, keySchema, type Task, taskSchema } from '../model/task.js';

export const HALF_FILES = {
  world: 'world.sqlite',
  tasks: 'tasks.jsonl',
  keys: 'keys.jsonl',
  evidence: 'evidence.sqlite',
} as const;

export interface KeyedTask {
  task: Task;
  key: Key;
}

export function readKeyedTasks(directory: string): KeyedTask[] {
  return readKeyed(directory);
}

/** One task, without the cost of parsing the others. */
export function readKeyedTask(directory: string, id: string): KeyedTask | undefined {
  return readKeyed(directory, id)[0];
}

function readKeyed(directory: string, only?: string): KeyedTask[] {
  const keysFile = join(directory, HALF_FILES.keys);
  const tasks = readLines(join(directory, HALF_FILES.tasks), taskSchema, only).filter(
    ({ id }) => id === (only ?? id),
  );
  const keys = new Map(readLines(keysFile, keySchema, only).map((key) => [key.id, key]));
  return tasks.map((task) => {
    const key = keys.get(task.id);
    if (!key) throw new InputError(`${keysFile} has no key for task ${task.id}. Copy the pack again.`);
    return { task, key };
  });
}

export function writeKeyedTasks(directory: string, keyed: readonly KeyedTask[]): void {
  const lines = (part: keyof KeyedTask): string =>
    keyed.map((both) => `${JSON.stringify(both[part])}\n`).join('');
  writeFileSync(join(directory, HALF_FILES.tasks), lines('task'));
  writeFileSync(join(directory, HALF_FILES.keys), lines('key'));
}

function readLines<T>(file: string, schema: z.ZodType<T>, holding = ''): T[] {
  let lineNumber = 0;
  try {
    return readFileSync(file, 'utf8')
      .split('\n')
      .flatMap((line) => {
        lineNumber++;
        return line.trim() && line.includes(holding) ? [schema.parse(JSON.parse(line))] : [];
      });
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    const place = lineNumber > 0 ? `${file}, line ${lineNumber},` : file;
    throw new InputError(
      `${place} cannot be read: ${cause}\nCopy the pack again, or upgrade Deskwork if the pack is newer.`,
    );
  }
}
