import { groupBy, sum } from '../../../model/collections.js';
import { isoDate } from '../../../model/dates.js';
import { type Money, NO_CURRENCY } from '../../../model/money.js';
import type { Document } from '../../../model/private/document.js';
import type { MoneyField, PostingRecord, TextField } from '../../../model/records.js';
import {
  type DecimalMark,
  parseAmount,
  readMoney,
  settleDecimalMark,
  type WrittenAmount,
} from '../../values/amounts.js';
import { readCurrency } from '../../values/currencies.js';
import { classifyAccounts } from '../accounts/charts.js';
import { checkEntries } from '../entries.js';
import { type Book, dateField, leftOut, moneyField, textIn } from '../fields.js';
import { type Line, linesOf, shifted } from '../lines.js';

interface Leg {
  line: Line;
  /** Where its line, and the comments under it, end. */
  end: number;
  account: TextField;
  /** Empty where the amount is left for the reader to work out. */
  written: string;
  amount?: WrittenAmount;
}

interface Transaction {
  head: Line;
  year?: string;
  legs: Leg[];
}

const HEAD = /^(?:(\d{4})[-/.])?(\d\d?)[-/.](\d\d?)(?=[\s=]|$)/;
const DIRECTIVE =
  /^\S+\s+(?:open|close|balance|pad|price|note|document|event|commodity|query|custom)\s+["A-Z]/;
const NOT_A_LEG = /^\s+(?:[;#(]|[a-z][\w-]*:(?:\s|$))/;
const BEANCOUNT_ACCOUNT = /^\p{Lu}[\p{L}\d-]*(?::[\p{Lu}\d][\p{L}\d-]*)+(?= -?[\d.,]+ [A-Z]{3})/u;

function readLeg(text: string, line: Line): Leg | undefined {
  const from = /^\s+(?:[*!]\s+)?\[?/.exec(line.text)?.[0].length ?? 0;
  const body = line.text.slice(from).split(';')[0] ?? '';
  const gap = BEANCOUNT_ACCOUNT.exec(body)?.[0].length ?? body.search(/\]|\t| {2}|$/);
  const account = textIn(text, shifted({ start: from, end: from + gap }, line.start));
  const rest = body.slice(gap).replace(']', ' ');
  // What follows `=` asserts a balance. With no amount before it, the amount cannot be known here.
  const written = rest.trim().startsWith('=') ? rest : (rest.split('=')[0] ?? '');
  const amount = parseAmount(written);
  return (
    account && {
      line,
      end: line.end,
      account,
      written: written.trim(),
      amount: amount && { ...amount, ...shifted(amount, line.start + from + gap) },
    }
  );
}

function readTransactions(text: string): Transaction[] {
  const transactions: Transaction[] = [];
  let [open, year, inComment]: [Transaction | undefined, string | undefined, boolean] = [
    undefined,
    undefined,
    false,
  ];
  for (const line of linesOf(text)) {
    if (/^(?:end )?comment$/.test(line.text)) inComment = line.text === 'comment';
    if (inComment) continue;
    if (!/^\s/.test(line.text)) {
      year = /^(?:Y|year|apply year) ?(\d{4})/.exec(line.text)?.[1] ?? year;
      open = HEAD.test(line.text) && !DIRECTIVE.test(line.text) ? { head: line, year, legs: [] } : undefined;
      if (open) transactions.push(open);
    } else if (open) {
      const [leg, last] = [NOT_A_LEG.test(line.text) ? undefined : readLeg(text, line), open.legs.at(-1)];
      if (leg) open.legs.push(leg);
      else if (last) last.end = line.end;
    }
  }
  return transactions;
}

/** The payee, narration and code after the date, in ledger's, hledger's or beancount's form. */
function describe(text: string, head: Line): Pick<PostingRecord, 'party' | 'text' | 'reference'> {
  const part = (range: [number, number] | undefined): TextField | undefined =>
    range && textIn(text, shifted({ start: range[0], end: range[1] }, head.start));
  const quoted = /^\S+\s+(?:[*!]|txn)\s+"([^"]*)"(?:\s+"([^"]*)")?/d.exec(head.text)?.indices;
  if (quoted) return { party: quoted[2] && part(quoted[1]), text: part(quoted[2]) ?? part(quoted[1]) };
  const plain = /^\S+\s*(?:[*!]\s*)?(?:\(([^)]*)\))?([^;|]*)(?:\|([^;]*))?/d.exec(head.text)?.indices;
  return { reference: part(plain?.[1]), party: part(plain?.[2]), text: part(plain?.[3]) ?? part(plain?.[2]) };
}

function moneyOf({ amount }: Leg, mark: DecimalMark | undefined): Money | undefined {
  return amount && readMoney(amount, readCurrency(amount.currency ?? '') ?? NO_CURRENCY, mark);
}

/** An amount for every leg, or nothing if one is in shares, priced, or not the only one left out. */
function amountsOf(legs: Leg[], mark: DecimalMark | undefined): MoneyField[] | undefined {
  const written = legs.filter((leg) => leg.written).map((leg) => moneyOf(leg, mark));
  const known = written.filter((money) => money !== undefined);
  const currencies = groupBy(known, ({ currency }) => currency);
  const elided = legs.length - written.length;
  if (known.length < written.length || elided > 1 || (elided === 1 && currencies.size !== 1))
    return undefined;
  const rest = {
    minor: 0 - sum(known.map(({ minor }) => minor)),
    currency: known[0]?.currency ?? NO_CURRENCY,
  };
  return legs.map((leg) => moneyField(moneyOf(leg, mark) ?? rest, leg.amount));
}

/** Journals of ledger, hledger and beancount. */
export function readJournal({ text, format }: Document): Book | undefined {
  if (format !== 'text' || !/^\d\S+ .*\n(?:[ \t].*\n){0,8}[ \t]+\S/m.test(text)) return undefined;
  const transactions = readTransactions(text);
  const isEntry = ({ legs }: Transaction): boolean => legs.length > 1 && legs.some(({ amount }) => amount);
  const entries = transactions.filter(isEntry);
  if (entries.length === 0 || entries.length < transactions.length * 0.6) return undefined;
  const declared = /^decimal-mark ([.,])/m.exec(text)?.[1] as DecimalMark | undefined;
  const mark =
    declared ?? settleDecimalMark(entries.flatMap(({ legs }) => legs.flatMap(({ amount }) => amount ?? [])));
  const [postings, written, missed]: [PostingRecord[], PostingRecord[], string[]] = [[], [], []];
  for (const [entry, { head, year, legs }] of transactions.entries()) {
    const [day = '', ownYear = year, month, dayOfMonth] = HEAD.exec(head.text) ?? [];
    const date = isoDate(Number(ownYear), Number(month), Number(dayOfMonth));
    const amounts = legs.length > 1 ? amountsOf(legs, mark) : undefined;
    if (!date || !amounts) missed.push(head.text);
    for (const [position, leg] of legs.entries()) {
      const amount = amounts?.[position];
      if (!date || !amount) continue;
      const posting: PostingRecord = {
        type: 'posting',
        at: { start: position === 0 ? head.start : leg.line.start, end: leg.end },
        entry,
        date: dateField(date, { start: head.start, end: head.start + day.length }, 'structure'),
        amount,
        account: leg.account,
        ...describe(text, head),
      };
      postings.push(posting);
      // An inferred amount balances by construction, which confirms nothing.
      if (legs.every((other) => other.written)) written.push(posting);
    }
  }
  classifyAccounts(postings);
  const reason = 'with their entries, for a date or amount that is unclear, priced or not money';
  const warnings = [
    ...leftOut(missed, reason, 'Print the journal with explicit amounts at cost.'),
    ...checkEntries(written),
  ];
  return { kind: 'ledger', records: postings, warnings };
}
