import { z } from 'zod';

/** A table of a document by its position, or the document's records of one type, such as `posting`. */
const tableRefSchema = z.strictObject({ document: z.string(), table: z.union([z.int(), z.string()]) });
export type TableRef = z.infer<typeof tableRefSchema>;

export type ValueType = 'text' | 'number' | 'date';

/** A row of a table, or a record that was read from a book in text. */
export interface TypedRow {
  /** The id of a table's row or of a record. */
  id: string;
  /** The segment in which its values stand. The lines of one entry share it. */
  segment: string;
  /** When it became known. */
  day?: string;
  /** By column name. A number is a plain decimal without trailing zeros, and a date is YYYY-MM-DD. */
  cells: Readonly<Record<string, string>>;
}

export interface TypedTable extends TableRef {
  columns: readonly { name: string; type: ValueType }[];
  rows: readonly TypedRow[];
}

/**
 * A test of one cell. `equals` and `starts` ignore case and spacing, `words` asks for all of its words in any order,
 * `lacks` for the opposite, and `wording` for the same words once those with digits are left out. `sign` is `+` or `-`. `from` and `to` include
 * their day.
 */
const conditionSchema = z.strictObject({
  column: z.string(),
  is: z.enum(['equals', 'starts', 'words', 'lacks', 'wording', 'sign', 'from', 'to']),
  value: z.string(),
});
export type Condition = z.infer<typeof conditionSchema>;

const selection = { from: z.array(tableRefSchema).min(1), where: z.array(conditionSchema) };
const decimalSchema = z.string().regex(/^-?\d{1,30}(\.\d{1,30})?$/);

const leafSchema = z.discriminatedUnion('op', [
  /** Words that stand in a segment, on the same line as their label if they have one. */
  z.strictObject({
    op: z.literal('quote'),
    segment: z.string(),
    text: z.string().min(1),
    as: z.enum(['text', 'number', 'date']),
    label: z.string().optional(),
    /** How to read a number or a date that could be read in two ways. */
    notation: z.enum(['.', ',', 'dmy', 'mdy', 'ymd']).optional(),
  }),
  /** A day or a time of day in a message, read from the day on which it was sent: "May 5", "tomorrow" or "3pm". */
  z.strictObject({ op: z.literal('when'), segment: z.string(), text: z.string().min(1) }),
  /** A cell of a row, by its column's name or, in a sheet, its position from 0. */
  z.strictObject({ op: z.literal('cell'), row: z.string(), column: z.union([z.string(), z.int()]) }),
  /** The one value that the matching rows have. */
  z.strictObject({ op: z.literal('lookup'), ...selection, column: z.string() }),
  /**
   * "As in these earlier rows": the value on which they agree. `where` is what they share with the new row. It is
   * tested on their `matched` rows in another table, if the likeness lies there.
   */
  z.strictObject({
    op: z.literal('precedent'),
    rows: z.array(z.string()).min(1),
    column: z.string(),
    where: z.array(conditionSchema),
    matched: z.array(z.string()).optional(),
  }),
  /** The formula that these cells agree on, as it reads when it is copied to `cell`, with its `=`. */
  z.strictObject({
    op: z.literal('copied'),
    document: z.string(),
    table: z.int(),
    cell: z.string(),
    like: z.array(z.strictObject({ table: z.int(), cell: z.string() })).min(2),
  }),
  z.strictObject({ op: z.literal('sum'), ...selection, column: z.string() }),
  z.strictObject({ op: z.literal('count'), ...selection }),
  /** A fixed number, such as a rate that the earlier rows show or the brief states. */
  z.strictObject({ op: z.literal('constant'), value: decimalSchema }),
  /** What another derivation of the same job gives, so that a total or a balance can build on it. */
  z.strictObject({ op: z.literal('result'), of: z.string() }),
]);

/** How a value follows from what a job's desk shows. */
export type Derivation =
  | z.infer<typeof leafSchema>
  | { op: 'add' | 'multiply'; of: Derivation[] }
  /** How many parts there are, if each has a value: the meetings that name a member, for example. */
  | { op: 'tally'; of: Derivation[] }
  /** The first part's value, if the others have one too. They cite the passages that make it the answer. */
  | { op: 'because'; of: Derivation[] }
  | { op: 'subtract' | 'divide'; of: [Derivation, Derivation] }
  | { op: 'negate'; of: Derivation }
  | { op: 'round'; of: Derivation; places: number }
  | { op: 'offset'; of: Derivation; months?: number; days?: number; monthEnd?: true }
  /** A formula, as it reads in a cell of a workbook. `given` fills the cells that the desk leaves empty. */
  | {
      op: 'recalculate';
      document: string;
      table: number;
      cell: string;
      formula: string;
      given?: { table: number; cell: string; value: Derivation }[];
    };

export const derivationSchema: z.ZodType<Derivation> = z.lazy(() =>
  z.discriminatedUnion('op', [
    leafSchema,
    z.strictObject({ op: z.enum(['add', 'multiply']), of: z.array(derivationSchema).min(1) }),
    z.strictObject({ op: z.literal('tally'), of: z.array(derivationSchema) }),
    z.strictObject({ op: z.literal('because'), of: z.array(derivationSchema).min(2) }),
    z.strictObject({ op: z.enum(['subtract', 'divide']), of: z.tuple([derivationSchema, derivationSchema]) }),
    z.strictObject({ op: z.literal('negate'), of: derivationSchema }),
    z.strictObject({ op: z.literal('round'), of: derivationSchema, places: z.int().min(0).max(10) }),
    z.strictObject({
      op: z.literal('offset'),
      of: derivationSchema,
      months: z.int().min(-1200).max(1200).optional(),
      days: z.int().min(-36_500).max(36_500).optional(),
      monthEnd: z.literal(true).optional(),
    }),
    z.strictObject({
      op: z.literal('recalculate'),
      document: z.string(),
      table: z.int(),
      cell: z.string(),
      formula: z.string(),
      given: z
        .array(z.strictObject({ table: z.int(), cell: z.string(), value: derivationSchema }))
        .optional(),
    }),
  ]),
);

/** How many wrong answers the search was given, and for how many of them it found a derivation. */
export const decoysSchema = z.strictObject({ tried: z.int().min(0), explained: z.int().min(0) });
export type Decoys = z.infer<typeof decoysSchema>;
