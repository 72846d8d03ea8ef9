import { cellText, type TextRange, textAt } from '../../../model/content.js';
import { looksLikeMoney, parseAmount } from '../../../text/amounts.js';
import { parseDate } from '../../../text/dates.js';
import { share } from '../../tables/grid.js';
import { candidatesFor } from '../../tables/labels.js';
import { MONEY_MEANINGS } from '../../tables/vocabulary.js';
import type { List, Node, Value } from './tree.js';

/** One value of a record, however deep it lies. */
export interface Field {
  /** The keys down to it. It names the column. */
  path: string;
  heading?: TextRange;
  value: Value;
}

/** These say nothing without the key above them: `fee.amount`, `payee.name`. */
const GENERIC = /^(?:value|amount|name|display_?name|text|title|label|date|[$#_]\w*)$/i;
/** These are money even as whole numbers. A `total` or a `value` may count anything. */
const PLAINLY_MONEY = /amount|amt\b|price|cost|debit|credit|betrag|montant|bedrag|importe?\b|preis|prix/i;

export const wordsOf = (text: string, { value }: Field): string =>
  cellText({ text }, { ...value, column: 0 });
export const headingOf = (text: string, { heading }: Field): string =>
  heading ? textAt({ text }, heading) : '';

export const isCollection = (node: Node): node is List =>
  node.kind === 'list' && share(node.items, ({ kind }) => kind !== 'value') >= 0.8;

/** A record's values. A list of values is one of them, and so is a list of records, as it is written. */
export function fieldsOf(text: string, node: Node, path = '', heading?: TextRange): Field[] {
  if (node.kind === 'value') return node.end > node.start ? [{ path, heading, value: node }] : [];
  if (node.kind === 'list') {
    const [first, last] = [node.items[0], node.items.at(-1)];
    if (!first || !last) return [];
    if (first === last) return fieldsOf(text, first, path, heading);
    return [{ path, heading, value: { kind: 'value', start: node.start, end: node.end } }];
  }
  return node.members.flatMap(({ key, value }) => {
    const name = textAt({ text }, key);
    const inherits = heading && (GENERIC.test(name) || name === textAt({ text }, heading));
    const own = name === path.slice(path.lastIndexOf('.') + 1) && value.kind === 'value';
    return fieldsOf(text, value, own ? path : `${path}.${name}`, inherits ? heading : key);
  });
}

export function isDate(text: string, field: Field): boolean {
  const words = wordsOf(text, field);
  return (!/^\d+$/.test(words) || /date|datum/i.test(field.path)) && parseDate(words) !== undefined;
}

/** People write a sum with its working, as in `13.75 + 1.75 = 15.50`. */
const amountOf = (text: string, field: Field) => parseAmount(wordsOf(text, field).split('=').at(-1) ?? '');

export function hasCents(text: string, field: Field): boolean {
  const amount = amountOf(text, field);
  return amount !== undefined && looksLikeMoney(amount);
}

/** An amount under a key that says so. */
export function isMoney(text: string, field: Field): boolean {
  const amount = amountOf(text, field);
  if (!amount) return false;
  const heading = headingOf(text, field);
  if (PLAINLY_MONEY.test(heading)) return true;
  return (
    (looksLikeMoney(amount) || /[.,]\d$/.test(amount.digits)) &&
    candidatesFor(heading).some(({ meaning }) => MONEY_MEANINGS.includes(meaning))
  );
}
