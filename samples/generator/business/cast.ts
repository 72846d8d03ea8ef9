import type { IsoDate } from '../../../src/model/dates.js';
import type { Style } from '../render/forms.js';

export interface Person {
  first: string;
  last: string;
  job: string;
  email: string;
  phone?: string;
}

export interface Firm {
  /** Its account code in the ledger. */
  id: string;
  name: string;
  /** What people call it in folders and registers. */
  short: string;
  address: string[];
  domain: string;
  phone: string;
  bank: { name: string; iban?: string; bic: string; branch?: string; account?: string };
  vat?: string;
  companyNumber?: string;
  contact: Person;
  style: Style;
}

export type Item = [description: string, unitPrice: number, account: string, most: number, taxRate?: number];

export interface Dealings {
  invoices: number;
  items: Item[];
  /** `single` keeps an invoice to one account, `split` spreads it over two, `fixed` bills every item once. */
  basket: 'single' | 'split' | 'fixed';
  taxRate: number;
  termDays: number;
  pays: 'singly' | 'in-batches' | 'with-discount' | 'in-parts' | 'by-debit';
  /** How the payer quotes the invoice to the bank. */
  quotes: 'number' | 'digits' | 'mangled' | 'nothing';
  /** The seller's numbering. */
  number?: (serial: number, date: IsoDate) => string;
  /** Some of its invoices follow an order and a delivery note. */
  takesOrders?: true;
  sendsRemittances?: true;
}

export interface Partner extends Firm, Dealings {
  side: 'sale' | 'purchase';
}

/** The accounts that the books themselves need. */
interface ControlAccounts {
  bank: string;
  receivable: string;
  payable: string;
  outputTax: string;
  inputTax: string;
  discountsAllowed: string;
  discountsReceived: string;
  capital: string;
}

export interface Company extends Firm {
  currency: string;
  openingBalance: number;
  partners: Partner[];
  staff: Person[];
  chart: Record<string, string>;
  control: ControlAccounts;
  salesNumber(serial: number, date: IsoDate): string;
}

export const DISCOUNT_PERCENT = 2;
export const DISCOUNT_DAYS = 10;

export function fullName(person: Person): string {
  return `${person.first} ${person.last}`;
}

export function partnerOf(company: Company, id: string | undefined): Partner {
  const partner = company.partners.find((candidate) => candidate.id === id);
  if (!partner) throw new Error(`${company.name} has no partner ${id}.`);
  return partner;
}
