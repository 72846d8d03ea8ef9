import { existsSync, readFileSync, realpathSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, resolve, sep } from 'node:path';
import { z } from 'zod';
import { InputError, messageOf } from '../model/errors.js';
import { type Call, keySchema } from '../model/task.js';

const recordSchema = z.object({
  version: z.literal(1),
  task: z.string(),
  calls: z.array(keySchema.shape.solution.element),
});

/** What was handed in at a chain's earlier closes, as calls of its tools. It lies outside the agent's folder. */
export class DeskRecord {
  readonly file: string;

  constructor(
    readonly task: string,
    folder: string,
    file = `${resolve(folder)}.periods.json`,
  ) {
    const real = (path: string): string => (existsSync(path) ? realpathSync(path) : path);
    this.file = resolve(file);
    if (`${real(dirname(this.file))}${sep}`.startsWith(`${real(resolve(folder))}${sep}`))
      throw new InputError(
        `${file} is inside the job's folder, where the agent could change it. Choose another --record.`,
      );
  }

  /** A chain that starts again replaces its old record, but no other file. */
  assertFree(): void {
    if (existsSync(this.file)) this.#parsed();
  }

  read(): Call[] {
    const { task, calls } = this.#parsed();
    if (task !== this.task)
      throw new InputError(`${this.file} is the record of the task ${task}, not of ${this.task}.`);
    return calls;
  }

  write(calls: readonly Call[]): void {
    try {
      writeFileSync(`${this.file}.new`, JSON.stringify({ version: 1, task: this.task, calls }));
      renameSync(`${this.file}.new`, this.file);
    } catch (error) {
      throw new InputError(`${this.file} cannot be written (${messageOf(error)}). Choose another --record.`);
    }
  }

  #parsed(): z.infer<typeof recordSchema> {
    try {
      return recordSchema.parse(JSON.parse(readFileSync(this.file, 'utf8')));
    } catch {
      throw new InputError(
        `${this.file} ${existsSync(this.file) ? "is not a chain's record" : 'is not there'}. "deskwork desk" keeps ` +
          "a chain's earlier periods beside its folder, or in the file that --record names.",
      );
    }
  }
}
