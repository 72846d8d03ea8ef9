import { isIsoDate } from '../../src/model/dates.js';
import type { ValueType } from '../../src/model/derivation.js';
import { type DecimalMark, parseAmount, readDecimal } from '../../src/text/amounts.js';
import { type DateOrder, parseDate, readDate } from '../../src/text/dates.js';
import { foldText } from '../../src/text/folding.js';

/** How a book writes what could be read in two ways, such as `03/04/2024` and `1,234`. */
export interface Notation {
  order?: DateOrder;
  mark?: DecimalMark;
}

export const PLAIN_NUMBER = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,2})?$/i;
/** A longer run of digits is a code that a number could not hold. */
const NUMERIC_TEXT = /^\d{1,15}(?:\.0+)?$/;

/** The plain decimal or the YYYY-MM-DD that a cell's text stands for, if it is one of that type. */
export function plainValue(
  text: string,
  type: ValueType,
  { order, mark }: Notation = {},
): string | undefined {
  const trimmed = text.trim();
  if (type === 'text') return undefined;
  if (type === 'date') {
    if (isIsoDate(trimmed)) return trimmed;
    const date = parseDate(trimmed);
    return date && readDate(date, order);
  }
  if (PLAIN_NUMBER.test(trimmed)) return String(Number(trimmed));
  const isPercent = trimmed.endsWith('%');
  const amount = parseAmount(isPercent ? trimmed.slice(0, -1) : trimmed);
  const decimal = amount && readDecimal(amount, mark);
  return decimal && isPercent ? String(Number(`${decimal}e-2`)) : decimal;
}

const MOST_REMEMBERED = 20_000;
const LONGEST_REMEMBERED = 200;
/** By type and then by places, so that a text is its own key and none is built for a look-up. */
const forms: Record<ValueType, Map<string, string>[]> = { text: [], number: [], date: [] };

/** A form in which two spellings of one value are equal. A job's attempts all hold much the same values. */
export function comparable(text: string, type: ValueType, places = 6): string {
  forms[type][places] ??= new Map();
  const remembered = forms[type][places];
  let form = remembered.get(text);
  if (form === undefined) {
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    form = commonForm(text, type, places);
    if (text.length < LONGEST_REMEMBERED) remembered.set(text, form);
  }
  return form;
}

function commonForm(text: string, type: ValueType, places: number): string {
  const value = plainValue(text, type);
  // Spreadsheets and data frames turn the code 0410 into 410 or 410.0.
  if (value === undefined) return NUMERIC_TEXT.test(text) ? String(Number(text)) : foldText(text);
  if (type === 'date') return value;
  const size = Math.round(Number((Math.abs(Number(value)) * 10 ** places).toPrecision(15))) / 10 ** places;
  return String(Number(value) < 0 ? -size : size);
}
