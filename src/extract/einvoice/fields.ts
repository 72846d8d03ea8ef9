import { isoDate } from '../../model/dates.js';
import { moneyFromDecimal, NO_CURRENCY } from '../../model/money.js';
import type { DateField, DecimalField, MoneyField, TextField } from '../../model/records.js';
import type { XmlElement } from './tree.js';

type Source = XmlElement | undefined;

export function xmlText(element: Source): TextField | undefined {
  const value = element?.text.trim().replace(/\s+/g, ' ');
  return value ? { kind: 'text', value, at: element?.at, confirmedBy: ['structure'] } : undefined;
}

/** UBL writes `2024-01-31` and CII `20240131`; either may have a time or a zone after it. */
export function xmlDate(element: Source): DateField | undefined {
  const match = /^(\d{4})-?(\d\d)-?(\d\d)/.exec(element?.text.trim() ?? '');
  const value = match && isoDate(Number(match[1]), Number(match[2]), Number(match[3]));
  return value ? { kind: 'date', value, at: element?.at, confirmedBy: ['structure'] } : undefined;
}

export function xmlDecimal(element: Source): DecimalField | undefined {
  const match = /^(?:\+|(-))?(?=\.?\d)(\d{0,18})(?:\.(\d{0,18}))?$/.exec(element?.text.trim() ?? '');
  if (!match) return undefined;
  const value = `${match[1] ?? ''}${match[2] || '0'}${match[3] ? `.${match[3]}` : ''}`;
  return { kind: 'decimal', value, at: element?.at, confirmedBy: ['structure'] };
}

export function currencyCode(written: string | undefined): string {
  return written && /^[A-Z]{3}$/.test(written) ? written : NO_CURRENCY;
}

export function xmlMoney(element: Source, documentCurrency: string | undefined): MoneyField | undefined {
  const decimal = xmlDecimal(element);
  const currency = currencyCode(element?.attributes.currencyID ?? documentCurrency);
  const value = decimal && moneyFromDecimal(decimal.value, currency);
  return value && { kind: 'money', value, at: element?.at, confirmedBy: ['structure'] };
}

/** A total that the format leaves to its reader. It has no range unless it is one printed amount. */
export function addedUp(parts: (MoneyField | undefined)[]): MoneyField | undefined {
  const [first] = parts;
  if (!first || parts.length === 1) return first && { ...first, confirmedBy: [...first.confirmedBy] };
  let minor = 0;
  for (const part of parts) {
    if (part?.value.currency !== first.value.currency) return undefined;
    minor += part.value.minor;
  }
  return { kind: 'money', value: { minor, currency: first.value.currency }, confirmedBy: ['structure'] };
}

/** UNTDID 1001 codes for documents that credit the buyer. */
export const CREDIT_CODES: ReadonlySet<string> = new Set(
  '81 83 261 262 296 308 381 396 420 458 532'.split(' '),
);
