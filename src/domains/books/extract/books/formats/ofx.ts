import { decodeHTMLStrict } from 'entities';
import {
  type Book,
  dateField,
  joined,
  leftOut,
  moneyField,
  negated,
  textField,
  textIn,
} from '../../../../../extract/fields.js';
import type { TextRange } from '../../../../../model/content.js';
import { isoDate } from '../../../../../model/dates.js';
import type { Document } from '../../../../../model/private/document.js';
import type { DateField, MoneyField, TextField } from '../../../../../model/records.js';
import { parseAmount, readMoney } from '../../../../../text/amounts.js';
import type { BankLineRecord } from '../../../records.js';
import { currencyCode } from '../../einvoice/fields.js';
import { type StatementParts, toStatements } from '../statement.js';

const STATEMENT = /<(\/?)(?:CC|INV)?STMTRS>/gi;
const TRANSACTION = /<(\/?)STMTTRN>/gi;
const BALANCE = /<(\/?)LEDGERBAL>/gi;
const ELEMENT = /<([\w.]+)>(?:<!\[CDATA\[([^\]]*)|([^<]*))/g;

/** Each aggregate with these tags. One that is never closed runs to the next, or to the end. */
function aggregates(text: string, within: TextRange, tags: RegExp): TextRange[] {
  const found: TextRange[] = [];
  let open: TextRange | undefined;
  for (const tag of text.slice(within.start, within.end).matchAll(tags)) {
    const at = within.start + tag.index;
    if (open) open.end = tag[1] ? at + tag[0].length : at;
    open = tag[1] ? undefined : { start: at, end: within.end };
    if (open) found.push(open);
  }
  return found;
}

/** The first element of each name. OFX 1 leaves them unclosed, so a value runs to the next tag. */
function elements(text: string, within: TextRange | undefined): Map<string, TextField | undefined> {
  const found = new Map<string, TextField | undefined>();
  if (!within) return found;
  for (const match of text.slice(within.start, within.end).matchAll(ELEMENT)) {
    const [name, end] = [match[1]?.toUpperCase() ?? '', within.start + match.index + match[0].length];
    if (found.has(name)) continue;
    const field = textIn(text, { start: end - (match[2] ?? match[3] ?? '').length, end }, 'structure');
    const isLiteral = match[2] !== undefined;
    found.set(
      name,
      field && !isLiteral
        ? { ...field, value: decodeHTMLStrict(field.value).replaceAll('\u00a0', ' ') }
        : field,
    );
  }
  return found;
}

function dateIn(field: TextField | undefined): DateField | undefined {
  const [, year, month, day] = /^(\d{4})(\d\d)(\d\d)/.exec(field?.value ?? '') ?? [];
  const date = year ? isoDate(Number(year), Number(month), Number(day)) : undefined;
  return date ? dateField(date, field?.at, 'structure') : undefined;
}

/** The standard allows a point or a comma, and no thousands marks. Some banks write them all the same. */
function moneyIn(field: TextField | undefined, currency: string): MoneyField | undefined {
  const written = parseAmount(field?.value ?? '');
  const money = written && readMoney(written, currency, /,\d*$/.test(written.digits) ? ',' : '.');
  return money && moneyField(money, field?.at, 'structure');
}

interface Transaction {
  at: TextRange;
  fields: Map<string, TextField | undefined>;
}

const codeIn = ({ fields }: Transaction, name: string): string | undefined =>
  fields.get(name)?.value.toUpperCase();

/** A correction takes the place of the transaction that it names, or deletes it and is no movement itself. */
function corrected(all: Transaction[], warnings: string[]): Transaction[] {
  const standing = new Set<Transaction>();
  const byId = new Map<string | undefined, Transaction>();
  for (const transaction of all.toSorted(
    (a, b) => Number(a.fields.has('CORRECTFITID')) - Number(b.fields.has('CORRECTFITID')),
  )) {
    const target = codeIn(transaction, 'CORRECTFITID');
    const earlier = target ? byId.get(target) : undefined;
    if (earlier) standing.delete(earlier);
    else if (target)
      warnings.push(
        `It corrects transaction ${target}, which is not in it. If an earlier statement has that line, export the two periods as one.`,
      );
    if (!target || codeIn(transaction, 'CORRECTACTION') !== 'DELETE') standing.add(transaction);
    byId.set(codeIn(transaction, 'FITID'), transaction);
  }
  return all.filter((transaction) => standing.has(transaction));
}

/** Against the standard, some banks write every amount as positive and give its direction by its type. */
function isUnsigned(all: Transaction[]): boolean {
  const types = new Set(all.map((transaction) => codeIn(transaction, 'TRNTYPE')));
  const isSigned = all.some((transaction) => codeIn(transaction, 'TRNAMT')?.includes('-'));
  return !isSigned && types.size === 2 && types.has('DEBIT') && types.has('CREDIT');
}

function readLine({ at, fields }: Transaction, currency: string): BankLineRecord | undefined {
  const read = (name: string): TextField | undefined => fields.get(name);
  // Under CURRENCY the amount is in that currency; under ORIGCURRENCY it has been converted.
  const own = fields.has('CURRENCY') ? read('CURSYM')?.value : undefined;
  const [date, amount] = [
    dateIn(read('DTPOSTED')),
    moneyIn(read('TRNAMT'), own ? currencyCode(own) : currency),
  ];
  const [party, memo] = [read('NAME'), read('MEMO')];
  const narrative = party && memo?.value.includes(party.value) ? memo : joined([party, memo]);
  const reference = [read('CHECKNUM'), read('REFNUM')].find((field) => field && /[^0]/.test(field.value));
  return (
    date &&
    amount && { type: 'bank_line', at, date, amount, text: narrative ?? textField(''), party, reference }
  );
}

/** OFX 1 (SGML) and 2 (XML): bank, card and investment accounts. It states no opening balance to tie to. */
export function readOfx({ text, format }: Document): Book | undefined {
  if (format !== 'ofx') return undefined;
  const [missed, warnings]: [string[], string[]] = [[], []];
  const statements = aggregates(text, { start: 0, end: text.length }, STATEMENT).map(
    (range): StatementParts => {
      const [fields, balance] = [elements(text, range), elements(text, aggregates(text, range, BALANCE)[0])];
      const currency = currencyCode(fields.get('CURDEF')?.value);
      const all = aggregates(text, range, TRANSACTION).map((at) => ({ at, fields: elements(text, at) }));
      const unsigned = isUnsigned(all);
      if (unsigned)
        warnings.push('Its amounts have no signs, so those of type DEBIT were taken as money out.');
      const lines = corrected(all, warnings).flatMap((transaction) => {
        const line = readLine(transaction, currency);
        if (!line)
          missed.push(text.slice(transaction.at.start, transaction.at.end).replace(/<[^<>]*>/g, ' '));
        else if (unsigned && codeIn(transaction, 'TRNTYPE') === 'DEBIT') line.amount = negated(line.amount);
        return line ?? [];
      });
      return {
        lines,
        account: fields.get('ACCTID'),
        date: dateIn(balance.get('DTASOF') ?? fields.get('DTEND')),
        closing: moneyIn(balance.get('BALAMT'), currency),
      };
    },
  );
  const cutShort = /<\/OFX>/i.test(text)
    ? []
    : ['The file ends before </OFX>, so lines may be missing. Export it again.'];
  return toStatements(statements, [
    ...cutShort,
    ...warnings.slice(0, 5),
    ...leftOut(
      missed,
      'for want of a date, or of an amount in whole cents',
      'Export the statement in another format.',
    ),
  ]);
}
