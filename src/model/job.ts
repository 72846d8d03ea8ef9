import { z } from 'zod';
import { derivationSchema } from './derivation.js';

/** What an agent writes, in a file or through a tool, in place of a value that the records do not settle. */
export const FLAG_MARK = '?';

const valueTypeSchema = z.enum(['text', 'number', 'date']);

/** The columns that a journal has when each line of its entries is taken as a row. */
export const JOURNAL_COLUMNS = [
  { column: 0, name: 'date', type: 'date' },
  { column: 1, name: 'description', type: 'text' },
  { column: 2, name: 'account', type: 'text' },
  { column: 3, name: 'amount', type: 'number' },
] as const;

/** A file that a job hands in. */
export const deliverableSchema = z.strictObject({
  /** Its path in the job's folder. */
  path: z.string(),
  document: z.string(),
  /** A `table` is a table or a workbook. A `journal` is a text book in the format of ledger-cli. */
  kind: z.enum(['table', 'journal']),
  /** Its formulas are graded, and not their results, so its cells must keep their addresses. */
  byFormulas: z.literal(true).optional(),
});
export type Deliverable = z.infer<typeof deliverableSchema>;

/** A table that no one kept, which a view adds to the desk. Its rows, the header too, are the view's edits. */
export const newFileSchema = z.strictObject({
  id: z.string(),
  path: z.string(),
  format: z.enum(['csv', 'xlsx']),
  tables: z.array(
    z.strictObject({
      name: z.string(),
      columns: z.array(z.strictObject({ column: z.int(), name: z.string(), type: valueTypeSchema })),
    }),
  ),
});
export type NewFile = z.infer<typeof newFileSchema>;

const cellSchema = z.strictObject({
  column: z.int(),
  text: z.string(),
  value: z.string().optional(),
  formula: z.string().optional(),
  type: z.enum(['number', 'date', 'boolean', 'error']).optional(),
});

const target = { document: z.string(), id: z.string() };

/** One change to one segment. A view's own changes and an agent's writes are both lists of these. */
export const editSchema = z.discriminatedUnion('op', [
  /** A new row or, without `row`, new lines of text. It goes after the segment `after`, or else last. */
  z.strictObject({
    op: z.literal('add'),
    ...target,
    after: z.string().optional(),
    /** Searches sort by it, so a view's own row would stand out without one. */
    knownAt: z.iso.date().optional(),
    text: z.string().optional(),
    row: z
      .strictObject({ table: z.int(), index: z.int(), data: z.boolean(), cells: z.array(cellSchema) })
      .optional(),
  }),
  /** Other `text`, or other `cells` in a row. A cell with neither text nor formula is emptied. */
  z.strictObject({
    op: z.literal('change'),
    ...target,
    text: z.string().optional(),
    cells: z.array(cellSchema).optional(),
  }),
  z.strictObject({ op: z.literal('remove'), ...target }),
]);
export type Edit = z.infer<typeof editSchema>;

export const FACT_STATES = ['graded', 'open', 'unknowable'] as const;

/** One cell of what people wrote. */
const factSchema = z.strictObject({
  /** Its position in the table from 0, or in `JOURNAL_COLUMNS`. */
  column: z.int().min(0),
  type: valueTypeSchema,
  /** Text, a plain decimal or YYYY-MM-DD. It is empty where people left the cell empty. */
  value: z.string(),
  /** How people wrote the value, where the solution should write it so too: `-$92.31`. */
  text: z.string().optional(),
  /** Other spellings that are as right, such as a link without its `https://`. */
  also: z.array(z.string()).optional(),
  /** In an audit: the cell must hold a formula that behaves as this one does. */
  formula: z.string().optional(),
  /** A number is right if it rounds to the same figure at so many decimals. Six by default. */
  places: z.int().min(0).max(10).optional(),
  /**
   * A `graded` fact must be matched, an `unknowable` one must be flagged, and an `open` one neither earns nor costs.
   * A `given` one is on the desk already, or is the side that a new row leaves empty. It only tells which row is meant.
   */
  state: z.enum([...FACT_STATES, 'given']),
  /** It tells which row a wrong or an open answer is about. Rows that stand on the desk need none. */
  key: z.literal(true).optional(),
  /** Every graded fact has one. A `result` in it names another fact of the job by `factId`. */
  derivation: derivationSchema.optional(),
});
export type Fact = z.infer<typeof factSchema>;

/** The facts of one row. It earns only when it is wholly right. */
export const factRowSchema = z.strictObject({
  /** Unique in the job. Scores show it, so it must not hold a value. */
  id: z.string(),
  document: z.string(),
  /** The table's position. A journal has only 0. */
  table: z.int().min(0),
  /** The row on the desk whose cells these are. Without it, the row is to be added. */
  row: z.string().optional(),
  /** In a journal: the segment after which the solution adds the line. */
  after: z.string().optional(),
  /** In a journal: rows that share this are the lines of one new entry. */
  entry: z.string().optional(),
  /** People wrote no such row, but a careful person might. Its facts are open, and the solution leaves it out. */
  tolerated: z.literal(true).optional(),
  /** In an audit: the fault that it is a part of. A fault earns only when all its rows are right. */
  fault: z.strictObject({ id: z.string(), kind: z.string(), distance: z.int() }).optional(),
  /** In an audit: the row repeats another, and one of the two must go. Its facts say which other. */
  surplus: z.literal(true).optional(),
  /** In a chain: the period in which it is to be written, from 0. */
  period: z.int().min(0).optional(),
  facts: z.array(factSchema).min(1),
});
export type FactRow = z.infer<typeof factRowSchema>;

/** What an audit leaves ungraded. Any other change that mends no fault is a false alarm. */
export const auditScopeSchema = z.strictObject({
  /** Rows in which the estate is odd by itself. With `columns`, only those cells may be changed freely. */
  open: z.array(z.strictObject({ rows: z.array(z.string()), columns: z.array(z.int()).optional() })),
  /** In cents, the sizes of amounts that the estate's own book may lack. An entry for one may be added freely. */
  unbooked: z.array(z.int()),
  /** Accounts that the estate's own payments do not clear. An entry that posts to one may be added freely too. */
  uncleared: z.array(z.string()).optional(),
  /** The rows of entries that nothing settles. Slips lie among them too, so only a few may be changed freely. */
  unsettled: z.array(z.string()).optional(),
  /** Columns that follow from the others, such as a running balance. */
  carried: z.array(z.strictObject({ document: z.string(), table: z.int(), column: z.int() })),
  /** How many rows an entry usually has. So many changed rows are one false alarm. */
  entryRows: z.int().min(1),
});
export type AuditScope = z.infer<typeof auditScopeSchema>;

export const factId = (row: Pick<FactRow, 'id'>, { column }: Pick<Fact, 'column'>): string =>
  `${row.id}/${column}`;

/** Whether the row can earn or cost anything. */
export const isScored = ({ facts }: FactRow): boolean =>
  facts.some(({ state }) => state === 'graded' || state === 'unknowable');
