import type { TextRange } from '../../../model/content.js';
import { isoDate } from '../../../model/dates.js';
import { moneyFromDecimal } from '../../../model/money.js';
import type { Document } from '../../../model/private/document.js';
import type { BankLineRecord, DateField, MoneyField, TextField } from '../../../model/records.js';
import { currencyCode } from '../../einvoice/fields.js';
import { type Book, dateField, joined, leftOut, moneyField, textField, textIn } from '../fields.js';
import { type StatementParts, toStatements } from '../statement.js';

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: ' ' };

/** Each aggregate of this name. One that is never closed runs to the next, or to the end. */
function aggregates(text: string, within: TextRange, name: string): TextRange[] {
  const found: TextRange[] = [];
  for (const tag of text.slice(within.start, within.end).matchAll(new RegExp(`<(/?)(?:${name})>`, 'gi'))) {
    const [at, open] = [within.start + tag.index, found.at(-1)];
    if (open?.end === within.end) open.end = tag[1] ? at + tag[0].length : at;
    if (!tag[1]) found.push({ start: at, end: within.end });
  }
  return found;
}

/** OFX 1 leaves its elements unclosed, so in both versions a value runs to the next tag. */
function element(text: string, within: TextRange | undefined, name: string): TextField | undefined {
  const match =
    within &&
    new RegExp(`<${name}>(?:<!\\[CDATA\\[([^\\]]*)|([^<]*))`, 'di').exec(
      text.slice(within.start, within.end),
    );
  const [start, end] = match?.indices?.[1] ?? match?.indices?.[2] ?? [0, 0];
  const field = within && textIn(text, { start: within.start + start, end: within.start + end }, 'structure');
  return (
    field && {
      ...field,
      value: field.value.replace(
        /&(amp|lt|gt|quot|apos|nbsp);/g,
        (all, name: string) => ENTITIES[name] ?? all,
      ),
    }
  );
}

function dateIn(field: TextField | undefined): DateField | undefined {
  const [, year, month, day] = /^(\d{4})(\d\d)(\d\d)/.exec(field?.value ?? '') ?? [];
  const date = year ? isoDate(Number(year), Number(month), Number(day)) : undefined;
  return date ? dateField(date, field?.at, 'structure') : undefined;
}

/** The standard allows a point or a comma, and no thousands marks. */
function moneyIn(field: TextField | undefined, currency: string): MoneyField | undefined {
  const decimal = field?.value.replace(',', '.').replace(/^(?<sign>[+-]?)\./, '$<sign>0.');
  const money = decimal ? moneyFromDecimal(decimal, currency) : undefined;
  return money && moneyField(money, field?.at, 'structure');
}

function readLine(text: string, at: TextRange, currency: string): BankLineRecord | undefined {
  const read = (name: string): TextField | undefined => element(text, at, name);
  // Under CURRENCY the amount is in that currency; under ORIGCURRENCY it has been converted.
  const own = element(text, aggregates(text, at, 'CURRENCY')[0], 'CURSYM')?.value;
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
  const missed: string[] = [];
  const statements = aggregates(text, { start: 0, end: text.length }, '(?:CC|INV)?STMTRS').map(
    (range): StatementParts => {
      const currency = currencyCode(element(text, range, 'CURDEF')?.value);
      const lines = aggregates(text, range, 'STMTTRN').flatMap((at) => {
        const line = readLine(text, at, currency);
        if (!line)
          missed.push(
            ['DTPOSTED', 'TRNAMT', 'NAME'].map((name) => element(text, at, name)?.value ?? '').join(' '),
          );
        return line ?? [];
      });
      const [balance] = aggregates(text, range, 'LEDGERBAL');
      return {
        lines,
        account: element(text, range, 'ACCTID'),
        date: dateIn(element(text, balance, 'DTASOF') ?? element(text, range, 'DTEND')),
        closing: moneyIn(element(text, balance, 'BALAMT'), currency),
      };
    },
  );
  const cutShort = /<\/OFX>/i.test(text)
    ? []
    : ['The file ends before </OFX>, so lines may be missing. Export it again.'];
  return toStatements(statements, [
    ...cutShort,
    ...leftOut(
      missed,
      'for want of a date, or of an amount in whole cents',
      'Export the statement in another format.',
    ),
  ]);
}
