import { z } from 'zod';
import type { OwnCheck } from '../model/checks.js';
import { InputError, messageOf } from '../model/errors.js';
import { keySchema, taskSchema } from '../model/task.js';
import { loadExtension } from '../runtime/extension/index.js';
import type { Kit } from '../runtime/extension/kit.js';
import { assertPortable } from '../runtime/extension/portable.js';
import type { KeyedTask } from '../runtime/half-files.js';
import type { Tool } from '../runtime/tool.js';
import type { World } from '../runtime/world/world.js';
import { assemble } from '../tasks/assemble.js';
import type { Evidence } from '../tasks/evidence.js';
import { GENERAL_FAMILIES } from '../tasks/families/index.js';
import type { Family, MiningContext } from '../tasks/family.js';
import { makerFamilies } from '../tasks/makers/index.js';
import { type MiningOptions, mineFamily } from '../tasks/mine.js';
import type { FamilyYield } from '../tasks/summary.js';
import { YieldCounter } from '../tasks/tally.js';
import { type Paper, papersIn } from './books/sources/evidence.js';
import { DOMAINS } from './index.js';

// With this, the published types know mail's records too, as they know those of books through `Paper`.
export type { MessageRecord } from './mail/records.js';

export const FAMILIES: readonly Family[] = [
  ...DOMAINS.families,
  ...GENERAL_FAMILIES,
  ...makerFamilies(DOMAINS),
];

/** A user's family imports nothing of ours, so the evidence that it is given also lists the papers. */
export interface ExtensionFamily extends Omit<Family, 'mine' | 'divides'> {
  mine(context: MiningContext & { evidence: { papers(): Paper[] } }): ReturnType<Family['mine']>;
}

export type { ExtensionFamily as Family };

/** The default export of a module that a recipe lists under `extensions`. */
export type Extension = (kit: Kit) => { families?: ExtensionFamily[]; tools?: Tool[]; checks?: OwnCheck[] };

const familySchema = z.object({
  id: z.string().regex(/^[a-z][a-z0-9-]*$/, 'must be lower case letters, digits and hyphens'),
  title: z.string().min(1),
  needs: z.string().min(1),
  offByDefault: z.literal(true).optional(),
  mine: z.custom<ExtensionFamily['mine']>((value) => typeof value === 'function', 'must be a function'),
});

/** Ours, and then those that a recipe's bundled extensions define. */
export function familiesWith(extension: string | undefined): readonly Family[] {
  const loaded = extension === undefined ? undefined : loadExtension(extension);
  const taken = DOMAINS.tools.find(({ name }) => loaded?.tools.has(name));
  if (taken)
    throw new InputError(`"${taken.name}" is the name of one of Deskwork's tools. Give yours another.`);
  const own = loaded?.families.map((family) => guarded(family, loaded.tools)) ?? [];
  const all = [...FAMILIES, ...own];
  const twice = all.find(({ id }, position) => all.findIndex((other) => other.id === id) < position);
  if (twice) throw new InputError(`There is already a family "${twice.id}". Give yours another id.`);
  return all;
}

export function chosenFamilies(
  options: Pick<MiningOptions, 'extension' | 'generate' | 'families'>,
): Family[] {
  return familiesWith(options.extension).filter(
    ({ id, offByDefault }) => options.generate?.[id] || (options.families?.includes(id) ?? !offByDefault),
  );
}

/** All chosen families at once, in memory. A build uses `HalfMiner`, which writes each task as it is proven. */
export function mineTasks(
  world: World,
  evidence: Evidence,
  options: MiningOptions,
): { proven: KeyedTask[]; families: FamilyYield[] } {
  const results = chosenFamilies(options).map((family) => {
    const counter = new YieldCounter();
    const proven = [...mineFamily(family, world, evidence, options, counter)];
    for (const { task, proof } of proven) counter.ship(task, proof);
    return { proven, summary: counter.summary(family) };
  });
  return { proven: results.flatMap(({ proven }) => proven), families: results.map(({ summary }) => summary) };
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
        const evidence = Object.assign(context.evidence, { papers: () => papersIn(context.evidence) });
        for (const worklist of family.mine.call(defined, { ...context, evidence })) {
          if (worklist.items.length === 0) continue;
          const { task, key } = assemble(family.id, worklist, worklist.items);
          taskSchema.parse(task);
          keySchema.parse(key);
          for (const tool of task.tools.flatMap((name) => tools.get(name) ?? []))
            assertPortable(tool.describe(task));
          yield worklist;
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
