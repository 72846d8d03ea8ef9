import {
  type Book,
  dateField,
  leftOut,
  moneyField,
  textField,
  textIn,
} from '../../../../../extract/fields.js';
import { linesOf } from '../../../../../extract/lines.js';
import type { TextRange } from '../../../../../model/content.js';
import { daysBetween, type IsoDate, isoDate } from '../../../../../model/dates.js';
import { moneyFromDecimal, NO_CURRENCY } from '../../../../../model/money.js';
import type { Document } from '../../../../../model/private/document.js';
import type { DateField, MoneyField } from '../../../../../model/records.js';
import { fullYear } from '../../../../../text/dates.js';
import type { BankLineRecord } from '../../../records.js';
import { type StatementParts, toStatements } from '../statement.js';
import { readDetails } from './mt940-details.js';

interface Tag extends TextRange {
  name: string;
  /** Where its content starts, after `:61:`. */
  from: number;
}

const BALANCE = /^([CD])(\d{6})([A-Z]{3})(\d+(?:[,.]\d*)?)/d;
/** Value date, booking day, direction (R reverses it), funds code, amount, type, the customer's reference. */
const MOVEMENT =
  /^(\d{6})(\d{4}| {4})?(R|E)?([CD])[A-Z]?\n?(\d+(?:[,.]\d*)?)(?:[A-Z][A-Z\d ]{3}((?:[^/\n]|\/(?!\/))*))?/d;

function readTags(text: string): Tag[] {
  const tags: Tag[] = [];
  let open: Tag | undefined;
  for (const line of linesOf(text)) {
    const match = /(?<=^|\{4:):(\d\d[A-Z]?|NS):/.exec(line.text);
    if (match) {
      const start = line.start + match.index;
      open = { name: match[1] ?? '', start, end: line.end, from: start + match[0].length };
      tags.push(open);
    } else if (/^-(?:$|\}|XXX)/.test(line.text)) open = undefined;
    else if (open && line.text) open.end = line.end;
  }
  return tags;
}

function dayOf(digits = ''): IsoDate | undefined {
  return isoDate(fullYear(digits.slice(0, 2)), Number(digits.slice(2, 4)), Number(digits.slice(4, 6)));
}

/** The booking day has no year. Around New Year it may lie in the year before or after the value date. */
function bookingDay(valueDate: string, monthDay: string): IsoDate | undefined {
  const [year, valued] = [fullYear(valueDate.slice(0, 2)), dayOf(valueDate)];
  const days = [year, year - 1, year + 1].flatMap(
    (one) => isoDate(one, Number(monthDay.slice(0, 2)), Number(monthDay.slice(2))) ?? [],
  );
  // Banks that count every month as 30 days give value dates such as 30 February.
  return valued ? days.find((day) => Math.abs(daysBetween(valued, day)) <= 183) : days[0];
}

function rangeIn(tag: Tag, match: RegExpExecArray, group: number): TextRange {
  const [start, end] = match.indices?.[group] ?? [0, 0];
  return { start: tag.from + start, end: tag.from + end };
}

function amountAt(text: string, at: TextRange, negative: boolean, currency: string): MoneyField | undefined {
  const decimal = text.slice(at.start, at.end).replace(',', '.').replace(/\.$/, '');
  const money = moneyFromDecimal(`${negative ? '-' : ''}${decimal}`, currency);
  return money && moneyField(money, at, 'structure');
}

function readBalance(text: string, tag: Tag): { amount?: MoneyField; date?: DateField } {
  const match = BALANCE.exec(text.slice(tag.from, tag.end));
  if (!match) return {};
  const day = dayOf(match[2]);
  return {
    amount: amountAt(text, rangeIn(tag, match, 4), match[1] === 'D', match[3] ?? NO_CURRENCY),
    date: day ? dateField(day, rangeIn(tag, match, 2), 'structure') : undefined,
  };
}

function readMovement(text: string, tag: Tag, notes: Tag[], currency: string): BankLineRecord | undefined {
  const content = text.slice(tag.from, tag.end);
  const match = MOVEMENT.exec(content);
  if (!match) return undefined;
  const [, valueDate = '', monthDay = '', prefix, side] = match;
  const booked = monthDay.trim() ? bookingDay(valueDate, monthDay) : undefined;
  const day = booked ?? dayOf(valueDate);
  const amount = amountAt(text, rangeIn(tag, match, 5), (side === 'D') !== (prefix === 'R'), currency);
  if (!day || !amount) return undefined;
  const [first, last] = [notes[0], notes.at(-1)];
  const details =
    first && last ? readDetails(text, { start: first.from, end: last.end }, amount.value.minor > 0) : {};
  const own = textIn(text, rangeIn(tag, match, 6), 'structure');
  const reference =
    details.reference ?? (/^(?:NONREF|[EKMP]REF\+?)$/.test(own?.value ?? '') ? undefined : own);
  const supplement = content.includes('\n')
    ? textIn(text, { start: tag.from + content.indexOf('\n'), end: tag.end }, 'structure')
    : undefined;
  const others = details.parties?.filter(({ value }) => value !== details.party?.value);
  return {
    type: 'bank_line',
    at: { start: tag.start, end: (last ?? tag).end },
    date: dateField(day, rangeIn(tag, match, booked ? 2 : 1), 'structure'),
    amount,
    text: details.text ?? supplement ?? reference ?? textField(''),
    party: details.party,
    ...(others?.length && { parties: others }),
    reference,
  };
}

/** SWIFT statements (MT940) and interim reports (MT942). */
export function readMt940({ text, format }: Document): Book | undefined {
  if (format !== 'mt940') return undefined;
  const tags = readTags(text);
  const [statements, missed, warnings]: [StatementParts[], string[], string[]] = [[], [], []];
  let currency = NO_CURRENCY;
  for (const [position, tag] of tags.entries()) {
    const last = statements.at(-1);
    const opensAgain = tag.name.startsWith('60') && last?.opening;
    const statement: StatementParts =
      !last || tag.name === '20' || opensAgain
        ? { lines: [], account: opensAgain ? last.account : undefined }
        : last;
    if (statement !== last) statements.push(statement);
    if (tag.name === '25') statement.account = textIn(text, { start: tag.from, end: tag.end }, 'structure');
    if (tag.name === '34F') currency = /^[A-Z]{3}/.exec(text.slice(tag.from, tag.end))?.[0] ?? currency;
    if (/^6[02]/.test(tag.name)) {
      const { amount, date } = readBalance(text, tag);
      if (!amount) missed.push(text.slice(tag.start, tag.end));
      Object.assign(statement, tag.name.startsWith('60') ? { opening: amount } : { closing: amount, date });
      currency = amount?.value.currency ?? currency;
    }
    if (tag.name !== '61') continue;
    let end = position + 1;
    while (tags[end]?.name === '86') end++;
    const line = readMovement(text, tag, tags.slice(position + 1, end), currency);
    if (line) statement.lines.push(line);
    else missed.push(text.slice(tag.start, tag.end));
  }
  if (statements.some(({ opening, closing }) => opening && !closing)) {
    warnings.push('A statement has no closing balance (:62F:), so lines may be missing. Export it again.');
  }
  return toStatements(statements, [
    ...warnings,
    ...leftOut(missed, 'for not keeping to MT940', 'Export the statement again.'),
  ]);
}
