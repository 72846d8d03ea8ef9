import { readFileSync } from 'node:fs';
import { z } from 'zod';

// What the generator knows about an estate. Tests read it; the product never does.
// Amounts are integer minor units. Paths use `/` and start at the estate's folder. An attachment's path is
// its message's, `/`, and its name. A `row` counts from 0, as in the sheet or file, titles and headers included.

const date = z.iso.date();
const minor = z.int();
const row = z.int().nonnegative();

const identifier = z.object({
  type: z.enum([
    'person',
    'firm',
    'address',
    'email',
    'domain',
    'url',
    'ip',
    'phone',
    'iban',
    'bic',
    'account',
    'card',
    'vat',
    'company_number',
    'tax_number',
    'social_security',
    'birth_date',
  ]),
  /** In its usual written form. */
  value: z.string(),
  /** Words that give it away alone. Ordinary words ("May", "Timber") are left out. */
  words: z.array(z.string()),
  /** Other forms in which the estate writes it: initials, nicknames, surname first. */
  variants: z.array(z.string()),
});

const party = z.object({
  /** Its account code in the ledger. */
  id: z.string(),
  name: z.string(),
  role: z.enum(['own', 'customer', 'supplier']),
});

const file = z.object({
  path: z.string(),
  /** The message that carries it, if it is an attachment and not a file on disk. */
  parent: z.string().optional(),
  /** What the bytes are, whatever the extension says. */
  format: z.enum(['pdf', 'png', 'jpeg', 'docx', 'odt', 'xlsx', 'xls', 'csv', 'eml', 'mbox', 'text', 'none']),
  kind: z.enum([
    'invoice',
    'credit_note',
    'receipt',
    'order',
    'delivery_note',
    'remittance',
    'account_statement',
    'bank_statement',
    'ledger',
    'spend_list',
    'register',
    'chart_of_accounts',
    'table',
    'mail',
    'contract',
    'other',
  ]),
  status: z.enum(['read', 'unreadable', 'unsupported']),
  /** Why it must stay out of a pack, if it must. */
  withheld: z.enum(['health', 'privileged', 'hr']).optional(),
  /** The id of the paper that it renders. Copies and twins share it. */
  paper: z.string().optional(),
  /** It holds pixels and no text. */
  scan: z.literal(true).optional(),
  /** It stands where the filing scheme puts it. */
  filed: z.literal(true).optional(),
});

const paperLine = z.object({
  description: z.string(),
  quantity: z.number(),
  unitPrice: minor,
  /** In percent. */
  taxRate: z.number(),
  /** Before tax. */
  amount: minor,
  /** The account that the line is booked to. */
  account: z.string(),
});

/** A credit note's amounts are positive here, however it prints them. A delivery note prints no amounts. */
const paper = z.object({
  id: z.string(),
  type: z.enum(['invoice', 'credit_note', 'order', 'delivery_note', 'remittance']),
  /** Seen from the estate's own firm. */
  side: z.enum(['sale', 'purchase']),
  /** The other firm's id. */
  party: z.string(),
  number: z.string(),
  date,
  due: date.optional(),
  seller: z.string(),
  buyer: z.string(),
  currency: z.string(),
  /** Empty in a remittance, which lists the allocations of the bank line that it announces. */
  lines: z.array(paperLine),
  net: minor,
  tax: minor,
  total: minor,
});

const bankLine = z.object({
  id: z.string(),
  file: z.string(),
  row,
  date,
  /** Positive for money in. */
  amount: minor,
  balance: minor,
  text: z.string(),
  purpose: z.enum(['receipt', 'payment', 'charge', 'interest', 'tax', 'pay', 'card']),
  party: z.string().optional(),
  /**
   * The cash that goes to each paper: positive, but negative for a netted credit note. Together they make
   * the line's size. `discount` is what was let off on top of it.
   */
  allocations: z.array(z.object({ paper: z.string(), amount: minor, discount: minor.optional() })),
});

const journalEntry = z.object({
  number: z.string(),
  journal: z.enum(['opening', 'sales', 'purchases', 'bank', 'general']),
  date,
  file: z.string(),
  /** What it books: a paper's id, a bank line's, or neither. */
  paper: z.string().optional(),
  bankLine: z.string().optional(),
  /** In place of `bankLine`, where it books several as one sum. */
  bankLines: z.array(z.string()).optional(),
  /** It is wrong. This is the reference of the later entry that puts it right. */
  correctedBy: z.string().optional(),
  reference: z.string(),
  lines: z.array(
    z.object({
      row,
      account: z.string(),
      /** Positive for a debit. */
      amount: minor,
      text: z.string(),
      party: z.string().optional(),
      /** Shared by the lines of one party that settle each other. */
      clearing: z.string().optional(),
      clearedOn: date.optional(),
    }),
  ),
});

/** The number, date and amounts in the row are the paper's. */
const registerRow = z.object({
  file: z.string(),
  sheet: z.string(),
  row,
  paper: z.string(),
  logged: date,
  /** The party's name as it was typed. */
  party: z.string(),
  paidOn: date.optional(),
});

const cardRow = z.object({
  file: z.string(),
  row,
  date,
  merchant: z.string(),
  description: z.string(),
  amount: minor,
  category: z.string(),
});

/** Reads "`from` … `to`". Both are papers, except that a remittance announces a bank line. */
const link = z.object({
  type: z.enum(['delivers', 'bills', 'credits', 'announces']),
  from: z.string(),
  to: z.string(),
});

export const truthSchema = z.object({
  version: z.literal(1),
  organisation: z.string(),
  /** Of the bank account, the ledger and every paper. */
  currency: z.string(),
  identifiers: z.array(identifier),
  parties: z.array(party),
  accounts: z.array(z.object({ code: z.string(), name: z.string() })),
  /** All but consent.yaml. A mailbox has one entry, and its messages have none. */
  files: z.array(file),
  papers: z.array(paper),
  openingBalance: minor,
  bankLines: z.array(bankLine),
  journal: z.array(journalEntry),
  registerRows: z.array(registerRow),
  cardRows: z.array(cardRow),
  links: z.array(link),
  /** Messages that were passed on, each with the address of the colleague who got it. */
  forwards: z.array(z.object({ message: z.string(), to: z.string() })).default([]),
  /** Messages that asked for papers or a figure, with what was sent and to which address. */
  requests: z
    .array(
      z.object({
        message: z.string(),
        to: z.string(),
        papers: z.array(z.string()),
        amount: minor.optional(),
      }),
    )
    .default([]),
  /** Each formula of the workbooks that went round by mail, copied down from `cell` as far as `through`. */
  formulas: z
    .array(
      z.object({
        file: z.string(),
        sheet: z.string(),
        cell: z.string(),
        formula: z.string(),
        through: z.string().optional(),
      }),
    )
    .optional(),
  /** Each figure that a message or table (`source`) caused in the version after `workbook`. */
  workbookChanges: z
    .array(
      z.object({
        source: z.string(),
        workbook: z.string(),
        name: z.string(),
        heading: z.string(),
        value: z.number(),
      }),
    )
    .optional(),
});

export type Truth = z.infer<typeof truthSchema>;
export type Identifier = z.infer<typeof identifier>;
export type TruthFile = z.infer<typeof file>;
export type Paper = z.infer<typeof paper>;
export type PaperLine = z.infer<typeof paperLine>;
export type BankLine = z.infer<typeof bankLine>;
export type JournalEntry = z.infer<typeof journalEntry>;
export type RegisterRow = z.infer<typeof registerRow>;
export type CardRow = z.infer<typeof cardRow>;
export type PaperLink = z.infer<typeof link>;

export function loadTruth(path: string | URL): Truth {
  return truthSchema.parse(JSON.parse(readFileSync(path, 'utf8')));
}
