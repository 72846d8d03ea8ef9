import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { InputError, messageOf } from '../../model/errors.js';
import type { Split } from '../../model/linkage.js';
import { jsonOf } from '../model/messages.js';

const entrySchema = z.object({
  model: z.string(),
  /** Of one reply from an endpoint. */
  tokens: z.number().optional(),
  submitted: z.literal(true).optional(),
  /** The file that a submission was saved as, and the places that its jobs grade. */
  saved: z
    .object({
      file: z.string(),
      kind: z.string(),
      outcome: z.string(),
      jobs: z.int(),
      places: z.array(z.string()),
    })
    .optional(),
});
type Entry = z.infer<typeof entrySchema>;
export type Saved = NonNullable<Entry['saved']>;

/** One half's accepted job files, and a log of what was spent on them. A later run goes on from these. */
export class ProposalFolder {
  readonly directory: string;
  readonly #log: string;

  constructor(out: string, split: Split) {
    this.directory = join(out, split);
    this.#log = join(this.directory, 'log.jsonl');
  }

  /** A line that a killed run left unfinished is passed over. */
  entries(): Entry[] {
    const lines = existsSync(this.#log) ? readFileSync(this.#log, 'utf8').split('\n') : [];
    return lines.flatMap((line) => entrySchema.safeParse(jsonOf(line)).data ?? []);
  }

  /** The files that are still there, each as it was last accepted. */
  saved(): Saved[] {
    const latest = new Map(
      this.entries().flatMap(({ saved }) => (saved ? [[saved.file, saved] as const] : [])),
    );
    return [...latest.values()].filter(({ file }) => existsSync(join(this.directory, file)));
  }

  record(entry: Entry, text?: string): void {
    try {
      mkdirSync(this.directory, { recursive: true });
      if (entry.saved && text) {
        const file = join(this.directory, entry.saved.file);
        writeFileSync(`${file}.part`, text);
        renameSync(`${file}.part`, file);
      }
      appendFileSync(this.#log, `\n${JSON.stringify(entry)}`);
    } catch (cause) {
      throw new InputError(`Cannot write to ${this.directory}: ${messageOf(cause)}. Choose another --out.`, {
        cause,
      });
    }
  }
}
