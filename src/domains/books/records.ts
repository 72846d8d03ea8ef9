import { z } from 'zod';
import { type Catalogue, field, openWord, type RecordType } from '../../model/catalogue.js';
import type { BusinessRecord, TextField } from '../../model/records.js';
import { BANK_LINE_KEYS, DEBT_KEYS, listedKeys, POSTING_KEYS, ROW_KEYS } from './look-up-keys.js';

declare module '../../model/catalogue.js' {
  interface Records {
    trade: TradeRecord;
    remittance: RemittanceRecord;
    bank_line: BankLineRecord;
    statement: StatementRecord;
    posting: PostingRecord;
    list_row: ListRowRecord;
    account: AccountRecord;
    contract: ContractRecord;
  }
  interface DocumentKinds
    extends Record<TradeType | BookKind | 'remittance' | 'account_statement' | 'contract', true> {}
  interface ColumnRoles extends Record<MoneyRole | LedgerRole, true> {}
  interface LinkTypes {
    /**
     * A bank line, or a posting on a party's account, settles an invoice, a credit note or such a posting.
     * The link's amount is positive, but negative for a credit that was netted off.
     */
    pays: true;
    /** A posting is a line of the journal entry for a trade record or a bank line. */
    books: true;
    /** A list row logs a trade record. */
    registers: true;
    /** A credit note corrects an invoice. */
    credits: true;
    /** An invoice charges for an order, a quote or a delivery. */
    bills: true;
    /** A delivery note fulfils an order. */
    delivers: true;
    /** A remittance explains a bank line. */
    announces: true;
  }
  interface LinkBases extends Record<'clearing' | 'remittance' | 'register', true> {}
}

type MoneyRole = 'debit' | 'credit' | 'net' | 'tax' | 'balance';
type LedgerRole =
  | 'party_code'
  | 'account'
  | 'account_name'
  | 'journal'
  | 'entry'
  | 'tax_code'
  | 'cost_centre'
  | 'clearing'
  | 'cleared_on';

export const TRADE_TYPES = ['invoice', 'credit_note', 'receipt', 'quote', 'order', 'delivery_note'] as const;
export type TradeType = (typeof TRADE_TYPES)[number];

/** Documents of rows about money. */
export const BOOK_KINDS = [
  'bank_statement',
  'cash_book',
  'ledger',
  'spend_list',
  'register',
  'chart_of_accounts',
] as const;
type BookKind = (typeof BOOK_KINDS)[number];

export type AccountClass = 'bank' | 'receivable' | 'payable' | 'tax' | 'expense' | 'income' | 'other';

// Most fields are optional. A required one is written as `field.text` and the like.
const [text, date] = [field.text.optional(), field.date.optional()];
const [money, decimal] = [field.money.optional(), field.decimal.optional()];
const accountClass = openWord<AccountClass>().optional();

const lineItem = z.object({
  description: text,
  code: text,
  quantity: decimal,
  unitPrice: decimal,
  taxRate: decimal,
  amount: money,
});
export type LineItem = z.infer<typeof lineItem>;

const taxLine = z.object({ rate: decimal, base: money, amount: money });
export type TaxLine = z.infer<typeof taxLine>;

const trade = z.object({
  type: z.enum(TRADE_TYPES),
  number: text,
  date,
  due: date,
  seller: text,
  buyer: text,
  subtotal: money,
  tax: money,
  total: money,
  /** What is left to pay, where deposits or payments make it differ from the total. */
  payable: money,
  /** A self-invoice that only declares tax. Nobody pays it. */
  taxOnly: z.literal(true).optional(),
  orderNumber: text,
  deliveryNumber: text,
  /** The invoice that a credit note corrects. */
  invoiceNumber: text,
  paymentReference: text,
  lines: z.array(lineItem),
  taxes: z.array(taxLine),
});
/** A paper that passes between a seller and a buyer. Amounts keep their printed sign. */
export type TradeRecord = z.infer<typeof trade>;

const remittance = z.object({
  type: z.literal('remittance'),
  number: text,
  date,
  payer: text,
  payee: text,
  total: money,
  /** A credit note that was netted off has a negative amount. */
  lines: z.array(z.object({ number: text, amount: money })),
});
export type RemittanceRecord = z.infer<typeof remittance>;

const bankLine = z.object({
  type: z.literal('bank_line'),
  at: field.range,
  date: field.date,
  /** Positive for money in. */
  amount: field.money,
  /** The narrative. It never includes the category. */
  text: field.text,
  party: text,
  /** Whom else it names, such as those on whose behalf it was paid or received. */
  parties: z.array(field.text).optional(),
  reference: text,
  /** What the bookkeeper coded it to. */
  category: text,
  balance: money,
});
/** One movement on a bank statement or in a cash book. */
export type BankLineRecord = z.infer<typeof bankLine>;

const statement = z.object({
  type: z.literal('statement'),
  account: text,
  date,
  opening: money,
  closing: money,
  /** Whether the lines lead from each balance to the next. Left out where there are no balances to test. */
  ties: z.boolean().optional(),
});
export type StatementRecord = z.infer<typeof statement>;

const posting = z.object({
  type: z.literal('posting'),
  at: field.range,
  /** Shared by the lines of one journal entry, and unique within the document. */
  entry: z.int(),
  date: field.date,
  /** Positive for a debit. */
  amount: field.money,
  account: field.text,
  accountName: text,
  accountClass,
  journal: text,
  party: text,
  partyCode: text,
  reference: text,
  text,
  taxCode: text,
  costCentre: text,
  /** The code that the bookkeeper gave to lines that settle each other. */
  clearing: text,
  clearedOn: date,
  /** Its account's balance after it, where the book states one. */
  balance: money,
});
/** One line of a double-entry journal. */
export type PostingRecord = z.infer<typeof posting>;

const listRow = z.object({
  type: z.literal('list_row'),
  at: field.range,
  date,
  amount: money,
  party: text,
  reference: text,
  category: text,
  text,
  paidOn: date,
});
/** A row of a spend list or of a register. */
export type ListRowRecord = z.infer<typeof listRow>;

const account = z.object({
  type: z.literal('account'),
  at: field.range,
  code: field.text,
  name: text,
  accountClass,
});
/** A line of a chart of accounts. */
export type AccountRecord = z.infer<typeof account>;

const contract = z.object({
  type: z.literal('contract'),
  parties: z.array(field.text),
  date,
  starts: date,
  ends: date,
});
export type ContractRecord = z.infer<typeof contract>;

export type BookRow = BankLineRecord | PostingRecord | ListRowRecord;

const TRADES: ReadonlySet<string> = new Set(TRADE_TYPES);

export function isTrade(record: BusinessRecord): record is TradeRecord {
  return TRADES.has(record.type);
}

/** The name of the party that has this role on a paper. */
export function nameAs(role: string | undefined, record: TradeRecord): TextField | undefined {
  return role === 'seller' || role === 'buyer' ? record[role] : undefined;
}

/** Whether the account is kept for one customer or supplier. */
export function isPersonal(accountClass: string | undefined): boolean {
  return accountClass === 'payable' || accountClass === 'receivable';
}

const isIdentified = ({ total, number }: TradeRecord | RemittanceRecord): boolean => Boolean(total ?? number);

const TRADE: RecordType<TradeRecord> = {
  schema: trade,
  parties: ({ seller, buyer }) => [
    { role: 'seller', name: seller },
    { role: 'buyer', name: buyer },
  ],
  isIdentified,
  commercial: true,
};

export const RECORDS: Catalogue['records'] = {
  ...Object.fromEntries(TRADE_TYPES.map((type) => [type, { ...TRADE, twoSided: true }])),
  invoice: { ...TRADE, twoSided: true, ...DEBT_KEYS },
  credit_note: { ...TRADE, twoSided: true, ...DEBT_KEYS },
  // A till receipt names only the shop.
  receipt: TRADE,
  remittance: {
    schema: remittance,
    parties: ({ payee, payer }: RemittanceRecord) => [
      { role: 'seller', name: payee },
      { role: 'buyer', name: payer },
    ],
    isIdentified,
  },
  // Two exports of one account word a movement differently, and a cash book has its own words for it.
  bank_line: { schema: bankLine, row: { reworded: true }, ...BANK_LINE_KEYS },
  statement: { schema: statement },
  posting: {
    schema: posting,
    ...POSTING_KEYS,
    row: {
      heading: ({ account }: PostingRecord) => account.value,
      partyHint: ({ accountClass, accountName }: PostingRecord) =>
        isPersonal(accountClass) ? accountName : undefined,
      posted: (line: PostingRecord) => ({
        entry: line.entry,
        amount: line.amount.value,
        account: line.account.value,
        party: (line.partyCode ?? line.party)?.value,
        isMoney: line.accountClass === 'bank',
        ties: [line.clearing?.value, line.reference?.value],
      }),
      filledLater: { field: 'clearing', on: 'clearedOn' },
    },
  },
  list_row: { schema: listRow, row: { filledLater: { field: 'paidOn', on: 'paidOn' } }, ...ROW_KEYS },
  account: { schema: account },
  contract: {
    schema: contract,
    parties: ({ parties }: ContractRecord) => parties.map((name) => ({ role: 'party', name })),
  },
};

const BOOK = { tabular: true, impersonal: 'figures' } as const;

export const KINDS: Catalogue['kinds'] = {
  ...Object.fromEntries([...TRADE_TYPES, 'remittance', 'account_statement'].map((kind) => [kind, {}])),
  ...Object.fromEntries(BOOK_KINDS.map((kind) => [kind, BOOK])),
  account_statement: { quotes: { type: 'invoice', keys: listedKeys } },
  bank_statement: { ...BOOK, authoritative: true, received: true },
  chart_of_accounts: { ...BOOK, shared: true },
  contract: { impersonal: 'terms' },
};
