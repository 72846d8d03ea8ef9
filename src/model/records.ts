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
  confirmedBy: Witness[];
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

export interface LineItem {
  description?: TextField;
  code?: TextField;
  quantity?: DecimalField;
  unitPrice?: DecimalField;
  taxRate?: DecimalField;
  amount?: MoneyField;
}

export interface TaxLine {
  rate?: DecimalField;
  base?: MoneyField;
  amount?: MoneyField;
}

export const TRADE_TYPES = ['invoice', 'credit_note', 'receipt', 'quote', 'order', 'delivery_note'] as const;
export type TradeType = (typeof TRADE_TYPES)[number];

/** A paper that passes between a seller and a buyer. Amounts keep their printed sign. */
export interface TradeRecord {
  type: TradeType;
  number?: TextField;
  date?: DateField;
  due?: DateField;
  seller?: TextField;
  buyer?: TextField;
  subtotal?: MoneyField;
  tax?: MoneyField;
  total?: MoneyField;
  /** What is left to pay, where deposits or payments make it differ from the total. */
  payable?: MoneyField;
  /** A self-invoice that only declares tax. Nobody pays it. */
  taxOnly?: true;
  orderNumber?: TextField;
  deliveryNumber?: TextField;
  /** The invoice that a credit note corrects. */
  invoiceNumber?: TextField;
  paymentReference?: TextField;
  lines: LineItem[];
  taxes: TaxLine[];
}

export interface RemittanceRecord {
  type: 'remittance';
  number?: TextField;
  date?: DateField;
  payer?: TextField;
  payee?: TextField;
  total?: MoneyField;
  /** A credit note that was netted off has a negative amount. */
  lines: { number?: TextField; amount?: MoneyField }[];
}

/** One movement on a bank statement or in a cash book. */
export interface BankLineRecord {
  type: 'bank_line';
  /** The whole row or entry. */
  at: TextRange;
  date: DateField;
  /** Positive for money in. */
  amount: MoneyField;
  /** The narrative. It never includes the category. */
  text: TextField;
  party?: TextField;
  /** Whom else it names, such as those on whose behalf it was paid or received. */
  parties?: TextField[];
  reference?: TextField;
  /** What the bookkeeper coded it to. */
  category?: TextField;
  balance?: MoneyField;
}

export interface StatementRecord {
  type: 'statement';
  account?: TextField;
  date?: DateField;
  opening?: MoneyField;
  closing?: MoneyField;
  /** Whether the lines lead from each balance to the next. Left out where there are no balances to test. */
  ties?: boolean;
}

export type AccountClass = 'bank' | 'receivable' | 'payable' | 'tax' | 'expense' | 'income' | 'other';

/** One line of a double-entry journal. */
export interface PostingRecord {
  type: 'posting';
  at: TextRange;
  /** Shared by the lines of one journal entry, and unique within the document. */
  entry: number;
  date: DateField;
  /** Positive for a debit. */
  amount: MoneyField;
  account: TextField;
  accountName?: TextField;
  accountClass?: AccountClass;
  journal?: TextField;
  party?: TextField;
  partyCode?: TextField;
  reference?: TextField;
  text?: TextField;
  taxCode?: TextField;
  costCentre?: TextField;
  /** The code that the bookkeeper gave to lines that settle each other. */
  clearing?: TextField;
  clearedOn?: DateField;
  /** Its account's balance after it, where the book states one. */
  balance?: MoneyField;
}

/** A row of a spend list or of a register. */
export interface ListRowRecord {
  type: 'list_row';
  at: TextRange;
  date?: DateField;
  amount?: MoneyField;
  party?: TextField;
  reference?: TextField;
  category?: TextField;
  text?: TextField;
  paidOn?: DateField;
}

/** A line of a chart of accounts. */
export interface AccountRecord {
  type: 'account';
  at: TextRange;
  code: TextField;
  name?: TextField;
  accountClass?: AccountClass;
}

export interface MessageRecord {
  type: 'message';
  date?: DateField;
  from?: TextField;
  to: TextField[];
  cc: TextField[];
  subject?: TextField;
}

export interface ContractRecord {
  type: 'contract';
  parties: TextField[];
  date?: DateField;
  starts?: DateField;
  ends?: DateField;
}

export type BusinessRecord =
  | TradeRecord
  | RemittanceRecord
  | BankLineRecord
  | StatementRecord
  | PostingRecord
  | ListRowRecord
  | AccountRecord
  | MessageRecord
  | ContractRecord;

const TRADES: ReadonlySet<string> = new Set(TRADE_TYPES);

export function isTrade(record: BusinessRecord): record is TradeRecord {
  return TRADES.has(record.type);
}

/** Whether a record's date is a stray that no reviewer has confirmed. */
export function isMisdated(record: BusinessRecord): boolean {
  const date = 'date' in record ? record.date : undefined;
  return date?.stray === true && !date.confirmedBy.includes('reviewer');
}
