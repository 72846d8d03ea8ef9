import { z } from 'zod';
import { areaSchema } from './areas.js';
import { auditScopeSchema, factRowSchema } from './job.js';

/** Text, or an amount in minor units. */
const valueSchema = z.union([z.string(), z.int()]);
export type Value = z.infer<typeof valueSchema>;

/** One effect of an agent's write. The entries that are not undone are the whole graded state. */
export interface Entry {
  /** The kind of work: `allocations`, `journal`, `flags`. */
  book: string;
  /** The queue item, or the document or row outside the queue, that it is about. */
  item: string;
  fields: Record<string, Value>;
}

const expectationSchema = z.strictObject({
  /** `text` ignores case, spacing and Unicode form; `name` also punctuation and a legal suffix. */
  match: z.enum(['exact', 'text', 'name']),
  anyOf: z.array(valueSchema).min(1),
});
export type Expectation = z.infer<typeof expectationSchema>;

const rowSchema = z.record(z.string(), expectationSchema).refine((fields) => Object.keys(fields).length > 0);

/** There is exactly one entry, with these fields. Other fields are not graded. */
const fieldsRuleSchema = z.strictObject({ type: z.literal('fields'), book: z.string(), expected: rowSchema });
export type FieldsRule = z.infer<typeof fieldsRuleSchema>;

/** The entries are these rows, one for one and in any order. */
const rowsRuleSchema = z.strictObject({
  type: z.literal('rows'),
  book: z.string(),
  expected: z.array(rowSchema).min(1),
});
export type RowsRule = z.infer<typeof rowsRuleSchema>;

/** The entries, with `amount` netted per value of the field `by`, come to these sums and no others. */
const sumsRuleSchema = z.strictObject({
  type: z.literal('sums'),
  book: z.string(),
  by: z.string(),
  expected: z.array(z.strictObject({ key: expectationSchema, amount: z.int() })).min(1),
});
export type SumsRule = z.infer<typeof sumsRuleSchema>;

/** Other inputs for a workbook. Every typed number and date is changed by a draw from the seed. */
const scenarioSchema = z.strictObject({
  seed: z.string(),
  /** By `value`, equal numbers stay equal, so that look-ups still find their keys. */
  by: z.enum(['cell', 'value']),
  /** Other words for typed text, by the cell's `placeKey`. */
  retyped: z.record(z.string(), z.string()).optional(),
});
export type Scenario = z.infer<typeof scenarioSchema>;

/** Each of the cells has one formula, which gives what the original does on the real inputs and in each scenario. */
const formulasRuleSchema = z.strictObject({
  type: z.literal('formulas'),
  book: z.string(),
  document: z.string(),
  table: z.int(),
  cells: z.string(),
  /** The original, as it reads in the first of the cells. */
  formula: z.string(),
  scenarios: z.array(scenarioSchema).min(3),
  /** The queue's items that the original rests on. They count as right, so that one mistake costs one item. */
  given: z.array(z.strictObject({ area: areaSchema, formula: z.string() })),
  /** The cells of the queue's other items. An answer may build on what was written there. */
  alsoLost: z.array(areaSchema),
});
export type FormulasRule = z.infer<typeof formulasRuleSchema>;

/** As `rows`, but entries that fit a `tolerated` row neither count nor hurt. */
const changesRuleSchema = z.strictObject({
  type: z.literal('changes'),
  book: z.string(),
  expected: z.array(rowSchema).min(1),
  tolerated: z.array(rowSchema),
});
export type ChangesRule = z.infer<typeof changesRuleSchema>;

/** The entries pass a check that the recipe's extension defines. */
const ownRuleSchema = z.strictObject({
  type: z.literal('own'),
  book: z.string(),
  check: z.string(),
  expected: z.json(),
});
export type OwnRule = z.infer<typeof ownRuleSchema>;

export interface OwnCheck {
  name: string;
  /** Shown when it fails. It is fixed, so that it cannot give an answer away. */
  reason: string;
  passes(entries: readonly Entry[], expected: OwnRule['expected']): boolean;
}

/** What an item's entries in one book must be. */
const ruleSchema = z.discriminatedUnion('type', [
  formulasRuleSchema,
  changesRuleSchema,
  fieldsRuleSchema,
  rowsRuleSchema,
  sumsRuleSchema,
  ownRuleSchema,
]);
export type Rule = z.infer<typeof ruleSchema>;

/** The item is right when it meets every rule and has no entry in any other book. */
const itemCheckSchema = z.strictObject({
  id: z.string(),
  type: z.literal('item'),
  item: z.string(),
  /** The right answer is to hold the item back. Recall is counted apart for these. */
  exception: z.literal(true).optional(),
  rules: z.array(ruleSchema).min(1),
});
export type ItemCheck = z.infer<typeof itemCheckSchema>;

/** The gate: nothing outside the queue changed. An outside entry in a `harmless` book only subtracts. */
const scopeCheckSchema = z.strictObject({
  id: z.string(),
  type: z.literal('scope'),
  harmless: z.array(z.string()),
  /** In an audit the gate is about other files only. A needless change in the book subtracts. */
  audit: auditScopeSchema.optional(),
  /** The queue's items that have no check. Whatever is done with them neither earns nor costs. */
  open: z.array(z.string()).optional(),
});

/** A job has one of these for each row of facts, open rows too. */
const rowCheckSchema = factRowSchema.extend({ type: z.literal('row') });

export const checkSchema = z.discriminatedUnion('type', [itemCheckSchema, rowCheckSchema, scopeCheckSchema]);
export type Check = z.infer<typeof checkSchema>;

/** It never holds an expected value. */
export interface CheckResult {
  id: string;
  status: 'right' | 'wrong' | 'missing';
  reason?: string;
}

export interface Score {
  reward: number;
  success: boolean;
  checks: CheckResult[];
}
