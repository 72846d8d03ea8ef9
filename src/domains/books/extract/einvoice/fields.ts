import { isoDate } from '../../../../model/dates.js';
import { decimalsOf, moneyFromDecimal, NO_CURRENCY } from '../../../../model/money.js';
import type { DateField, DecimalField, MoneyField, TextField } from '../../../../model/records.js';
import type { TradeType } from '../../records.js';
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

/** The plain decimal of `top / bottom`, rounded half away from zero. Both are plain decimals. */
export function quotient(top: string, bottom: string, places: number): string | undefined {
  const [dividend = 0n, divisor = 0n] = [top, bottom].map((decimal) => {
    const [whole = '', fraction = ''] = decimal.replace('-', '').split('.');
    return BigInt(whole + fraction.padEnd(18, '0'));
  });
  if (divisor === 0n) return undefined;
  const digits = String((dividend * 10n ** BigInt(places) * 2n + divisor) / (divisor * 2n)).padStart(
    places + 1,
    '0',
  );
  const point = digits.length - places;
  const sign = top.startsWith('-') === bottom.startsWith('-') ? '' : '-';
  return `${sign}${digits.slice(0, point)}.${digits.slice(point)}`.replace(/\.?0*$/, '');
}

/** An invoice may carry more decimals than its currency. Such an amount is rounded, and is then unconfirmed. */
export function xmlAmount(element: Source, documentCurrency: string | undefined): MoneyField | undefined {
  const [exact, decimal] = [xmlMoney(element, documentCurrency), xmlDecimal(element)];
  if (exact || !decimal) return exact;
  const currency = currencyCode(element?.attributes.currencyID ?? documentCurrency);
  const value = moneyFromDecimal(quotient(decimal.value, '1', decimalsOf(currency)) ?? '', currency);
  return value && { kind: 'money', value, at: element?.at, confirmedBy: [] };
}

/** The price of one unit, where the price may be given for a number of them. */
export function unitPrice(price: Source, per: Source): DecimalField | undefined {
  const [written, units] = [xmlDecimal(price), xmlDecimal(per)];
  const value = written && units && Number(units.value) !== 1 && quotient(written.value, units.value, 10);
  return value ? { kind: 'decimal', value, confirmedBy: ['structure'] } : written;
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
  const isStated = parts.every((part) => part?.confirmedBy.includes('structure'));
  return {
    kind: 'money',
    value: { minor, currency: first.value.currency },
    confirmedBy: isStated ? ['structure'] : [],
  };
}

/** An amount with those of the other parts that are present added to it or taken off it. */
export function adjusted(
  amount: MoneyField | undefined,
  { plus = [], minus = [] }: Partial<Record<'plus' | 'minus', (MoneyField | undefined)[]>>,
): MoneyField | undefined {
  const taken = minus.map((part) => part && { ...part, value: { ...part.value, minor: -part.value.minor } });
  return addedUp([amount, ...[...plus, ...taken].filter((part) => part?.value.minor)]);
}

/** UNTDID 1001 codes for documents that are not invoices. */
const TYPE_CODES: [TradeType, string[]][] = [
  ['credit_note', '81 83 261 262 296 308 381 396 420 458 502 503 532'.split(' ')],
  ['quote', ['310', '325']],
  ['order', ['220']],
  ['delivery_note', ['270', '351']],
];

export function typeByCode(code = ''): TradeType | undefined {
  return TYPE_CODES.find(([, codes]) => codes.includes(code))?.[0];
}
