import { z } from 'zod';
import type { OwnCheck } from '../model/checks.js';
import { InputError, messageOf } from '../model/errors.js';
import { keySchema, taskSchema } from '../model/task.js';
import { loadExtension } from '../runtime/extension/index.js';
import type { Kit } from '../runtime/extension/kit.js';
import { assertPortable } from '../runtime/extension/portable.js';
import type { Tool } from '../runtime/tool.js';
import { assemble } from './assemble.js';
import { FAMILIES } from './families/index.js';
import type { Family } from './family.js';

/** The default export of a module that a recipe lists under `extensions`. */
export type Extension = (kit: Kit) => { families?: Family[]; tools?: Tool[]; checks?: OwnCheck[] };

const familySchema = z.object({
  id: z.string().regex(/^[a-z][a-z0-9-]*$/, 'must be lower case letters, digits and hyphens'),
  title: z.string().min(1),
  needs: z.string().min(1),
  offByDefault: z.literal(true).optional(),
  mine: z.custom<Family['mine']>((value) => typeof value === 'function', 'must be a function'),
});

/** Ours, and then those that a recipe's bundled extensions define. */
export function familiesWith(extension: string | undefined): readonly Family[] {
  const loaded = extension === undefined ? undefined : loadExtension(extension);
  const own = loaded?.families.map((family) => guarded(family, loaded.tools)) ?? [];
  const all = [...FAMILIES, ...own];
  const twice = all.find(({ id }, position) => all.findIndex((other) => other.id === id) < position);
  if (twice) throw new InputError(`There is already a family "${twice.id}". Give yours another id.`);
  return all;
}

/** No compiler has seen a user's family, so what it yields is checked, and its faults are named as its own. */
function guarded(defined: unknown, tools: ReadonlyMap<string, Tool>): Family {
  const parsed = familySchema.safeParse(defined);
  if (!parsed.success)
    throw new InputError(`An extension's family is not valid:\n${z.prettifyError(parsed.error)}`);
  const family = parsed.data;
  return {
    ...family,
    *mine(context) {
      try {
        for (const batch of family.mine.call(defined, context)) {
          if (batch.items.length === 0) continue;
          const { task, key } = assemble(family.id, batch, batch.items);
          taskSchema.parse(task);
          keySchema.parse(key);
          for (const tool of task.tools.flatMap((name) => tools.get(name) ?? []))
            assertPortable(tool.describe(task));
          yield batch;
        }
      } catch (cause) {
        const problem = cause instanceof z.ZodError ? z.prettifyError(cause) : messageOf(cause);
        throw new InputError(
          `The family "${family.id}" failed:\n${problem}\nCorrect it, or take it out of the recipe.`,
          { cause },
        );
      }
    },
  };
}
