import type { TextRange } from '../../../model/content.js';
import { isoDate } from '../../../model/dates.js';
import { moneyFromDecimal } from '../../../model/money.js';
import type { Document } from '../../../model/private/document.js';
import type { BankLineRecord, DateField, MoneyField, TextField } from '../../../model/records.js';
import { currencyCode } from '../../einvoice/fields.js';
import { type Book, dateField, joined, leftOut, moneyField, textField, textIn } from '../fields.js';
import { type StatementParts, toStatements } from '../statement.js';

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: ' ' };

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
    found.set(
      name,
      field && {
        ...field,
        value: field.value.replace(
          /&(amp|lt|gt|quot|apos|nbsp);/g,
          (all, entity: string) => ENTITIES[entity] ?? all,
        ),
      },
    );
  }
  return found;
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
  const fields = elements(text, at);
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
  const missed: string[] = [];
  const statements = aggregates(text, { start: 0, end: text.length }, STATEMENT).map(
    (range): StatementParts => {
      const [fields, balance] = [elements(text, range), elements(text, aggregates(text, range, BALANCE)[0])];
      const currency = currencyCode(fields.get('CURDEF')?.value);
      const lines = aggregates(text, range, TRANSACTION).flatMap((at) => {
        const line = readLine(text, at, currency);
        if (!line) missed.push(text.slice(at.start, at.end).replace(/<[^<>]*>/g, ' '));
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
    ...leftOut(
      missed,
      'for want of a date, or of an amount in whole cents',
      'Export the statement in another format.',
    ),
  ]);
}
