import { z } from 'zod';
import type { TextRange } from './content.js';
import type { Money } from './money.js';
import type { BusinessRecord, DateField, DecimalField, MoneyField, TextField, Witness } from './records.js';

// The next five interfaces are open: a domain adds its members with `declare module`, as docs/domains.md shows.

/** Each type of record, by its `type`. */
export interface Records {
  /** It stands in for a record that was taken out, since a record's place in its document is its id. */
  blank: { type: 'blank' };
}

export interface DocumentKinds {
  table: true;
  other: true;
}

export interface ColumnRoles
  extends Record<
    'date' | 'due' | 'amount' | 'currency' | 'party' | 'reference' | 'text' | 'category' | 'status' | 'other',
    true
  > {}

/** Each reads "`from` … `to`", between record ids. */
// biome-ignore lint/suspicious/noEmptyInterface: only an interface can be added to.
export interface LinkTypes {}

/** Who says that a link holds. All but `matcher` are something that people wrote down. */
export interface LinkBases {
  reference: true;
  reviewer: true;
  matcher: true;
}

/** What the core must know to treat one type of record. Only the schema is required. */
export interface RecordType<R extends BusinessRecord = BusinessRecord> {
  /** Checks the record when a pack's evidence is read back. */
  schema: z.ZodObject & z.ZodType<R>;
  /** Each is a piece of work of its own, with an `at`, in a document that grows. Otherwise its document is. */
  row?: RowType<R>;
  /** Each is a part of its document, with an `at`, and is known from its own day: a message, a comment, a change. */
  part?: true;
  /** The parties that a whole document's record names. A row's are found in its `party` and `text`. */
  parties?(record: R): { role: string; name?: TextField }[];
  /** For documents made from a template: whether its values, in place of its words, tell it from the others. */
  isIdentified?(record: R): boolean;
  /** It passes between a seller and a buyer, so words such as "ward" or "salary" in it describe goods. */
  commercial?: true;
  /** It names both of its `parties`, so whoever is on most of them is the organisation itself. */
  twoSided?: true;
  /** It holds no amount or quantity, so a book of figures is never written up from it. */
  noFigures?: true;
  /** Records that name no party, but have the same series, are mined together in a large half. */
  series?(record: R): string | undefined;
  /** For a row, the role that its party would have on a paper. Parties of one role are mined together. */
  side?(record: R): string | undefined;
  /** By these a family finds it from another part of a large half, with `evidence.elsewhere`. */
  keys?(record: R): string[];
}

/** One line of an entry that balances. */
export interface Posted {
  /** Shared by the lines of one entry, and unique within the document. */
  entry: number;
  /** Positive for a debit. */
  amount: Money;
  account: string;
  party?: string;
  /** It is on a bank or cash account, which is checked against the outside world. */
  isMoney: boolean;
  /** Codes that it may share with the lines that settle it, the surest first. */
  ties: (string | undefined)[];
}

export interface RowType<R> {
  /** What tells two rows apart that have the same date, amount and words, such as their account. */
  heading?(record: R): string;
  /** A field to search for the row's party before its `text`. */
  partyHint?(record: R): TextField | undefined;
  /** Its place in a double-entry book, so that an audit can carry a slip through the whole entry. */
  posted?(record: R): Posted;
  /** Another document may hold the same row in other words. */
  reworded?: true;
  /** A field that people fill in later, and the date field that says when. */
  filledLater?: { field: string; on: string };
}

/** What the core must know to treat one kind of document. With nothing set, it is prose and one piece of work. */
export interface DocumentType {
  /** Its tables are served row by row, each row from the date that the extraction's `tables` give it. */
  tabular?: true;
  /** It serves every case, and so belongs to none. */
  shared?: true;
  /** Where documents of several kinds hold the same row, this one stands for the rest. */
  authoritative?: true;
  /** It comes from outside, as a statement does, so to write it up was nobody's work. */
  received?: true;
  /** It is not screened as prose, since it holds only `figures`, or `terms` that are about nobody in particular. */
  impersonal?: 'figures' | 'terms';
  /** It has no record, and in a large half is mined with the party whose records it quotes, found by their keys. */
  quotes?: { type: string; keys(text: string): string[] };
}

/** The domains' records and documents, as the core is handed them. */
export interface Catalogue {
  records: Readonly<Record<string, RecordType>>;
  kinds: Readonly<Record<string, DocumentType>>;
}

/** A word from a list that grows. One that this version does not know matches nothing, and does no harm. */
export const openWord = <Word extends string>(): z.ZodType<Word> =>
  z.custom<Word>((value) => typeof value === 'string');

export const moneySchema = z.object({ minor: z.int(), currency: z.string() });

const fieldOf = <Kind extends string, Value extends z.ZodType>(kind: Kind, value: Value) =>
  z.looseObject({ kind: z.literal(kind), value, confirmedBy: z.array(openWord<Witness>()) });

/** The parts of a record's schema. */
export const field: {
  text: z.ZodType<TextField>;
  date: z.ZodType<DateField>;
  money: z.ZodType<MoneyField>;
  decimal: z.ZodType<DecimalField>;
  range: z.ZodType<TextRange>;
} = {
  text: fieldOf('text', z.string()),
  date: fieldOf('date', z.iso.date()),
  money: fieldOf('money', moneySchema),
  decimal: fieldOf('decimal', z.string()),
  // The evidence keeps no offsets, since the world holds the text in other pieces.
  range: z.object({ start: z.int(), end: z.int() }).default({ start: 0, end: 0 }),
};

/** The fields of every record that is a `part`. */
export const datedPart = {
  at: field.range,
  date: field.date,
  /** The day on which its words were last changed, if that is not its `date`. They are known from then. */
  edited: field.date.optional(),
  author: field.text.optional(),
  text: field.text.optional(),
  /** Every user that it names, the author included. */
  people: z.array(field.text),
  /** The names of attached files. */
  files: z.array(field.text),
};
