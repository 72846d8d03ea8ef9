import { z } from 'zod';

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

const itemCheckFields = {
  id: z.string(),
  item: z.string(),
  book: z.string(),
  /** The right answer is to hold the item back. Recall is counted apart for these. */
  exception: z.literal(true).optional(),
};

/** The item has exactly one entry, with these fields. Other fields are not graded. */
const fieldsCheckSchema = z.strictObject({
  ...itemCheckFields,
  type: z.literal('fields'),
  expected: z.record(z.string(), expectationSchema).refine((fields) => Object.keys(fields).length > 0),
});
export type FieldsCheck = z.infer<typeof fieldsCheckSchema>;

/** The item's entries, with `amount` netted per value of the field `by`, come to these sums and no others. */
const sumsCheckSchema = z.strictObject({
  ...itemCheckFields,
  type: z.literal('sums'),
  by: z.string(),
  expected: z.array(z.strictObject({ key: expectationSchema, amount: z.int() })).min(1),
});
export type SumsCheck = z.infer<typeof sumsCheckSchema>;

/** The gate: nothing outside the queue changed. An outside entry in a `harmless` book only subtracts. */
const scopeCheckSchema = z.strictObject({
  id: z.string(),
  type: z.literal('scope'),
  harmless: z.array(z.string()),
});
export type ScopeCheck = z.infer<typeof scopeCheckSchema>;

export const checkSchema = z.discriminatedUnion('type', [
  fieldsCheckSchema,
  sumsCheckSchema,
  scopeCheckSchema,
]);
export type Check = z.infer<typeof checkSchema>;
export type ItemCheck = FieldsCheck | SumsCheck;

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
