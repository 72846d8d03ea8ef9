import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import { FAMILIES, familiesWith } from '../../domains/families.js';
import { InputError, messageOf } from '../../model/errors.js';
import { DEFAULT_LIMITS, type Limits } from '../../read/limits.js';
import { yesOrNo } from '../../rights/schema.js';
import { everyReading, plainYaml } from '../../rights/typed-yaml.js';
import { ALL_HARDENING } from '../../tasks/jobs/harden.js';
import type { Scales } from '../../tasks/settings.js';
import { decodeText } from '../../text/encodings.js';
import { PACKAGE_ROOT } from '../package-root.js';
import { bundleExtensions } from './extensions.js';
import type { JobText } from './job-files.js';
import { statedFileSchema } from './stated-files.js';

const BUILT_IN = ['default', 'strict', 'personal', 'heldout', 'generated'] as const;

/** A key with nothing after it is an empty list, and a lone value is a list of one. */
const listOf = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((value) => (typeof value === 'string' ? [value] : (value ?? [])), z.array(item));
const texts = listOf(z.string({ error: 'must be text; put it in quotes' }).trim().min(1)).default([]);
const limitNames = Object.keys(DEFAULT_LIMITS) as (keyof Limits)[];

/** What a generator or a maker is asked for. A lone number is its `tasks`. */
const orderSchema = z.preprocess(
  (value) => (value instanceof Object ? value : { tasks: value }),
  z.strictObject({
    tasks: z.int().min(1).max(10_000).optional(),
    seed: z.coerce.string().optional(),
    settings: z.record(z.string(), z.union([z.string(), z.number()])).optional(),
  }),
);

const recipeSchema = z.strictObject({
  version: z.literal(1),
  heldOutShare: z.number({ error: 'must be a number from 0 to 1, such as 0.2' }).min(0).max(1).default(0.2),
  windowDocuments: z.int({ error: 'must be digits alone, such as 20000' }).min(100).default(8000),
  families: listOf(z.string())
    .refine((families) => families.length > 0, 'names no family; leave it out to run them all')
    .optional(),
  extensions: texts,
  jobFiles: texts,
  generate: z
    .record(z.string(), orderSchema)
    .nullish()
    .transform((generate) => generate ?? undefined),
  limits: z
    .partialRecord(z.enum(limitNames), z.int({ error: 'must be digits alone, with no unit' }).positive())
    .nullish()
    .transform((limits) => limits ?? {}),
  ocr: z
    .strictObject({ engine: z.enum(['tesseract', 'pp-ocr']), model: z.string().min(1).optional() })
    .default({ engine: 'tesseract' }),
  nameModel: z.string().trim().min(1).optional(),
  files: z
    .preprocess(
      (value) => value ?? [],
      z.array(statedFileSchema, { error: 'must be a list; start each entry with "- path:"' }),
    )
    .default([]),
  acceptLanguages: texts,
  alwaysReplace: z.preprocess(everyReading, texts),
  neverReplace: texts,
  withholdPartial: yesOrNo.default(false),
  requireSignOff: yesOrNo.default(false),
  requireContributorGrants: yesOrNo.default(false),
});

export interface Recipe extends z.output<typeof recipeSchema> {
  /** For reports. A file's own name could identify the estate, so any other recipe is `custom`. */
  name: (typeof BUILT_IN)[number] | 'custom';
  file: string;
  /** The code of `extensions`. */
  extension?: string;
  /** What `jobFiles` and the output folder's `jobs` hold. */
  jobTexts?: JobText[];
}

export function loadRecipe(nameOrFile = 'default'): Recipe {
  const name = BUILT_IN.find((candidate) => candidate === nameOrFile);
  const file = name ? join(PACKAGE_ROOT, 'pipelines', `${name}.yaml`) : resolve(nameOrFile);
  if (!existsSync(file)) {
    throw new InputError(
      `There is no recipe "${nameOrFile}". Use ${BUILT_IN.join(', ')}, or a YAML file's path.`,
    );
  }
  const parsed = recipeSchema.safeParse(readYaml(file));
  if (!parsed.success) {
    const keys = Object.keys(recipeSchema.shape).join(', ');
    throw new InputError(
      `${file} is not a valid recipe:\n${z.prettifyError(parsed.error)}\nIts keys are ${keys}.`,
    );
  }
  const { ocr } = parsed.data;
  const beside = ocr.model && resolve(dirname(file), ocr.model);
  if (beside && existsSync(beside)) ocr.model = beside;
  const modelBeside = parsed.data.nameModel && resolve(dirname(file), parsed.data.nameModel);
  if (modelBeside && existsSync(modelBeside)) parsed.data.nameModel = modelBeside;
  const { extensions, families = [] } = parsed.data;
  const extension = extensions.length > 0 ? bundleExtensions(file, extensions) : undefined;
  assertKnown(families, extension, file);
  assertOrders(parsed.data.generate, file);
  const jobFiles = parsed.data.jobFiles.map((path) => resolve(dirname(file), path));
  return { ...parsed.data, jobFiles, name: name ?? 'custom', file, extension };
}

function assertKnown(families: readonly string[], extension: string | undefined, file: string): void {
  const known = familiesWith(extension).map(({ id }) => id);
  const unknown = families.find((id) => !known.includes(id));
  if (unknown !== undefined)
    throw new InputError(`${file} names "${unknown}" under families, which are: ${known.join(', ')}.`);
}

function assertOrders(orders: Recipe['generate'], file: string): void {
  const steerable = FAMILIES.filter(({ settings, make }) => settings ?? make);
  for (const [id, { settings = {} }] of Object.entries(orders ?? {})) {
    const asked = steerable.find((family) => family.id === id);
    if (!asked)
      throw new InputError(
        `${file} names "${id}" under generate, which takes: ${steerable.map((family) => family.id).join(', ')}.`,
      );
    const levels = new Map(
      Object.entries<Scales[string]>({ ...asked.settings, ...(asked.make && ALL_HARDENING) }),
    );
    const wrong = Object.entries(settings).find(([name, level]) => !levels.get(name)?.includes(level));
    if (wrong) {
      const known = [...levels].map(([name, scale]) => `${name} (${scale.join(', ')})`);
      throw new InputError(
        `${file} asks ${id} for ${wrong.join(': ')}. Its settings are ${known.join('; ')}.`,
      );
    }
  }
}

export function limitsOf(recipe: Recipe): Limits {
  return { ...DEFAULT_LIMITS, ...recipe.limits };
}

function readYaml(file: string): unknown {
  try {
    return parse(plainYaml(decodeText(readFileSync(file))), { logLevel: 'error' });
  } catch (cause) {
    throw new InputError(`Cannot read the recipe ${file}: ${messageOf(cause).trim()}`, { cause });
  }
}
