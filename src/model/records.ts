import type { Records } from './catalogue.js';
import type { Box, TextRange } from './content.js';
import type { IsoDate } from './dates.js';
import type { Money } from './money.js';

/** A second, independent reading that agrees with a value. */
export type Witness =
  | 'structure' // a named field of a structured format: XML, MT940, a mail header
  | 'embedded_xml' // the page and the XML inside the same file agree
  | 'sums' // the document's own arithmetic ties
  | 'balance' // running, opening and closing balances tie
  | 'path' // the name of its file or folder states it too
  | 'other_document' // a record in another document states it too
  | 'reviewer' // someone confirmed or corrected it in the workbench
  | 'repeated'; // it stands again under its own label elsewhere in the document

interface Field<Kind extends string, Value> {
  kind: Kind;
  value: Value;
  /** Where it stood. For text, `value` is the text at this range unless the format escapes or wraps it. */
  at?: TextRange;
  /** From 1. */
  page?: number;
  box?: Box;
  /** Empty for a value that rests on one reading. */
  confirmedBy: readonly Witness[];
}

/** Words from a document may stand in a record only in this form: it is what the anonymiser rewrites. */
export type TextField = Field<'text', string>;
export interface DateField extends Field<'date', IsoDate> {
  /** The last day, where several are given, as in "26-27 May 2016". `value` is the first. */
  through?: IsoDate;
  /** It lies far from its neighbours or its other witnesses, so it serves neither a key nor the split. */
  stray?: true;
}
export type MoneyField = Field<'money', Money>;
/** A plain decimal: a quantity, a rate, or a unit price finer than the currency. */
export type DecimalField = Field<'decimal', string>;
export type AnyField = TextField | DateField | MoneyField | DecimalField;

/** The fields that the core reads. A domain's record may have any others, but under these names only these. */
interface CommonFields {
  /** The whole row or entry. Without it, the record describes its whole document. */
  at?: TextRange;
  date?: DateField;
  edited?: DateField;
  amount?: MoneyField;
  party?: TextField;
  reference?: TextField;
  text?: TextField;
}

/** A record of any domain. */
export type BusinessRecord = Records[keyof Records] & CommonFields;

export function isField(value: object): value is AnyField {
  return 'kind' in value && 'confirmedBy' in value;
}

/** Whether a record's date is a stray that no reviewer has confirmed. */
export function isMisdated({ date }: BusinessRecord): boolean {
  return date?.stray === true && !date.confirmedBy.includes('reviewer');
}
