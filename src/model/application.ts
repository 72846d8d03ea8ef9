import { z } from 'zod';

/** Safe as part of a tool's or a parameter's name in every harness. */
const nameSchema = z.string().regex(/^[a-z][a-z0-9_]{0,47}$/);

const fieldSchema = z.object({
  name: nameSchema,
  /** The column's heading. */
  label: z.string(),
  column: z.int().nonnegative(),
  form: z.enum(['text', 'number', 'date']),
  /** Fields of one type hold the same kind of thing, so what one tool gives can be handed to another. */
  type: z.string(),
  /** No two rows have the same value. */
  key: z.literal(true).optional(),
});
export type ApplicationField = z.infer<typeof fieldSchema>;

/** One of the estate's tables, offered as typed tools. It holds no rows: the tools read them through the view. */
export const applicationSchema = z.object({
  name: nameSchema,
  title: z.string(),
  /** Several where a register is kept as a file for each period. */
  sources: z.array(z.object({ document: z.string(), table: z.int().nonnegative() })).min(1),
  fields: z.array(fieldSchema).min(1),
});
export type Application = z.infer<typeof applicationSchema>;
