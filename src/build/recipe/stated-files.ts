import { z } from 'zod';
import {
  applyStated,
  type FileFacts,
  fileFactsSchema,
  type Restated,
} from '../../domains/books/extract/revisions/stated.js';
import type { Revision } from '../../extract/revision.js';
import { counted } from '../../pack/report/figures.js';
import { isUnder } from '../../rights/scope.js';
import type { Decision } from '../../workspace/review-decisions.js';

/** A file, a folder or a glob, from the estate's folder, and what its files are. */
export const statedFileSchema = fileFactsSchema
  .extend({
    path: z
      .string({ error: 'must name a file, a folder or a glob, in quotes' })
      .trim()
      .min(1)
      .max(1000)
      .transform((path) => path.replace(/^\.?[/\\]+|[/\\]+$/g, '') || '.'),
  })
  .refine(
    ({ path: _, ...facts }) => Object.values(facts).some((fact) => fact !== undefined),
    `says nothing of its files; give one of ${Object.keys(fileFactsSchema.shape).join(', ')}`,
  );
export type StatedFile = z.output<typeof statedFileSchema>;

/** A stated fact that fits nothing. Only `summary` is free of originals. */
export interface Misfit {
  summary: string;
  details: { path: string; message: string }[];
}

const LACKS = {
  columns: 'names a column that is missing from',
  kind: 'gives a kind that does not fit',
  bankAccount: 'names a bank account that is missing from',
} as const;

/** The facts for a path. Where entries overlap, each fact comes from the last that gives it. */
export function factsFor(path: string, entries: readonly StatedFile[]): FileFacts | undefined {
  const matching = entries.filter((entry) => isUnder(path, entry.path));
  const given = matching.flatMap((entry) => Object.entries(entry));
  const facts = given.filter(([name, fact]) => name !== 'path' && fact !== undefined);
  return facts.length > 0 ? Object.fromEntries(facts) : undefined;
}

export function statedIn(decisions: readonly Decision[]): StatedFile[] {
  return decisions.flatMap((decision) =>
    decision.kind === 'file' ? statedFileSchema.parse({ ...decision.facts, path: decision.path }) : [],
  );
}

/** What the recipe, and then the workbench, say of an estate's files. */
export class StatedFiles {
  readonly entries: readonly StatedFile[];
  readonly #facts = new Map<string, FileFacts | undefined>();
  /** By path, the stated facts that the revisions could not apply. */
  unmet = new Map<string, Restated['unmet']>();

  constructor(
    readonly inRecipe: readonly StatedFile[],
    decisions: readonly Decision[],
  ) {
    this.entries = [...inRecipe, ...statedIn(decisions)];
  }

  factsOf(path: string): FileFacts | undefined {
    if (this.entries.length > 0 && !this.#facts.has(path))
      this.#facts.set(path, factsFor(path, this.entries));
    return this.#facts.get(path);
  }

  /** The revisions, with the stated facts before the first and after each. */
  around(revisions: readonly Revision[]): readonly Revision[] {
    if (this.entries.length === 0) return revisions;
    const stated = applyStated(
      (path) => this.factsOf(path),
      (path, unmet) => this.unmet.set(path, unmet),
    );
    return [stated, ...revisions.flatMap((revision) => [revision, stated])];
  }

  /** Call it once the revisions have run. `paths` are those of the documents that could be read. */
  misfits(paths: readonly string[]): Misfit[] {
    return this.entries.flatMap((entry, at): Misfit[] => {
      const name =
        at < this.inRecipe.length
          ? `Entry ${at + 1} under "files" in the recipe`
          : "A file's description in the workbench";
      const matched = paths.filter((path) => isUnder(path, entry.path));
      if (matched.length === 0) {
        const message =
          "It matches no file that could be read. Paths start at the estate's folder, and ** stands for any folders.";
        return [{ summary: `${name} matches no file.`, details: [{ path: entry.path, message }] }];
      }
      const later = this.entries.slice(at + 1);
      return (['columns', 'kind', 'bankAccount'] as const).flatMap((fact) => {
        const own =
          entry[fact] === undefined
            ? []
            : matched.filter((path) => factsFor(path, later)?.[fact] === undefined);
        const failed = own.filter((path) => this.unmet.get(path)?.some((unmet) => unmet.fact === fact));
        // Not every year of a ledger need use the account.
        if (failed.length === 0 || (fact === 'bankAccount' && failed.length < own.length)) return [];
        const details = failed.flatMap((path) =>
          (this.unmet.get(path) ?? []).flatMap((unmet) =>
            unmet.fact === fact ? { path, message: unmet.message } : [],
          ),
        );
        return { summary: `${name} ${LACKS[fact]} ${counted(failed.length, 'file')}.`, details };
      });
    });
  }
}
