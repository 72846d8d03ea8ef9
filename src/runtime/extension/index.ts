import { compileFunction } from 'node:vm';
import { z } from 'zod';
import type { OwnCheck } from '../../model/checks.js';
import { obtained, perObject } from '../../model/collections.js';
import { InputError, messageOf } from '../../model/errors.js';
import { sha256 } from '../../model/ids.js';
import type { Tool } from '../tool.js';
import { GENERAL_TOOLS } from '../tools/index.js';
import type { World } from '../world/world.js';
import { KIT } from './kit.js';

/** The copy for people to read. The one that runs is in the world, so that every export carries it. */
export const EXTENSION_FILE = 'extension.js';
export const EXTENSION_META = 'extension';
export const TRUST_VARIABLE = 'DESKWORK_TRUST_CODE';

/** What a recipe's modules define, together. */
export interface LoadedExtension {
  /** Checked by the miner, which alone needs them. */
  families: unknown[];
  tools: ReadonlyMap<string, Tool>;
  checks: ReadonlyMap<string, OwnCheck>;
}

const method = <T>(): z.ZodType<T> =>
  z.custom<T>((value) => typeof value === 'function', 'must be a function');

const partsSchema = z.strictObject({
  families: z.array(z.unknown()).default([]),
  tools: z
    .array(
      z.object({
        name: z
          .string()
          .regex(/^[a-z][a-z0-9_]{0,63}$/, 'must be lower case letters, digits and underscores')
          .refine((name) => !GENERAL_TOOLS.has(name), "is the name of one of Deskwork's tools"),
        describe: method<Tool['describe']>(),
        call: method<Tool['call']>(),
      }),
    )
    .default([]),
  checks: z
    .array(
      z.object({ name: z.string().min(1), reason: z.string().min(1), passes: method<OwnCheck['passes']>() }),
    )
    .default([]),
});

const NONE: LoadedExtension = { families: [], tools: new Map(), checks: new Map() };
const byCode = new Map<string, LoadedExtension>();

/** Runs the code, with all the rights of this process. Call it only for code that the user gave. */
export function loadExtension(code: string): LoadedExtension {
  return obtained(byCode, code, evaluated);
}

/** A pack is data, so its code runs only where someone has vouched for these very bytes. */
export const extensionOf = perObject((world: World) => trusted(world.meta(EXTENSION_META)));

function trusted(code: string | undefined): LoadedExtension {
  if (code === undefined) return NONE;
  const vouched = (process.env[TRUST_VARIABLE] ?? '').toLowerCase().split(/[\s,]+/);
  if (byCode.has(code) || vouched.includes(sha256(code))) return loadExtension(code);
  // The hash is not printed: taken from the file, it shows that what was read is what runs.
  throw new InputError(
    `This pack has tools or checks of its maker's own, which are code. Read ${EXTENSION_FILE} in the half's folder. To run it, set ${TRUST_VARIABLE} to that file's SHA-256.`,
  );
}

function evaluated(code: string): LoadedExtension {
  let parts: z.infer<typeof partsSchema>[];
  try {
    const module = { exports: {} };
    compileFunction(code, ['module'], { filename: EXTENSION_FILE })(module);
    const { default: modules } = z
      .object({ default: z.array(method<(kit: typeof KIT) => unknown>()) })
      .parse(module.exports);
    parts = modules.map((define) => partsSchema.parse(define(KIT)));
  } catch (cause) {
    const problem = cause instanceof z.ZodError ? z.prettifyError(cause) : messageOf(cause);
    throw new InputError(
      `An extension cannot be loaded:\n${problem}\nIts default export must be a function that gives families, tools or checks. See docs/extending.md.`,
      { cause },
    );
  }
  return {
    families: parts.flatMap(({ families }) => families),
    tools: byName(parts.flatMap(({ tools }) => tools)),
    checks: byName(parts.flatMap(({ checks }) => checks)),
  };
}

function byName<T extends { name: string }>(members: T[]): Map<string, T> {
  const named = new Map(members.map((member) => [member.name, member]));
  const twice = members.find((member) => named.get(member.name) !== member);
  if (twice) throw new InputError(`The extensions define "${twice.name}" twice. Rename one.`);
  return named;
}
