import type { IsoDate } from '../../../src/model/dates.js';
import type { Layout } from './view.js';

export type Language = 'en' | 'fr' | 'de';

/** How a firm's papers look. */
export interface Style {
  layout: Layout;
  language: Language;
  /** A pattern for `formatDate`. */
  dates: string;
  /** How it writes 1234.56. */
  numbers: NumberForm;
}

export type NumberForm = '1,234.56' | '1234.56' | '1.234,56' | '1 234,56' | '1234,56';

const MONTH_NAMES: Record<Language, string> = {
  en: 'January February March April May June July August September October November December',
  fr: 'janvier février mars avril mai juin juillet août septembre octobre novembre décembre',
  de: 'Januar Februar März April Mai Juni Juli August September Oktober November Dezember',
};

function ordinal(day: number): string {
  return `${day}${(day < 11 || day > 13 ? ['th', 'st', 'nd', 'rd'][day % 10] : undefined) ?? 'th'}`;
}

/** The pattern may hold YYYY, YY, MMMM, MMM, MM, DD, Do (3rd) and D. */
export function formatDate(date: IsoDate, pattern: string, language: Language = 'en'): string {
  const [year = '', month = '', day = ''] = date.split('-');
  const name = MONTH_NAMES[language].split(' ')[Number(month) - 1] ?? '';
  const parts: Record<string, string> = {
    YYYY: year,
    YY: year.slice(2),
    MMMM: name,
    MMM: name.slice(0, 3),
    MM: month,
    DD: day,
    Do: ordinal(Number(day)),
    D: String(Number(day)),
  };
  return pattern.replace(/YYYY|YY|MMMM|MMM|MM|DD|Do|D/g, (token) => parts[token] ?? token);
}

export function formatAmount(minor: number, form: NumberForm = '1,234.56'): string {
  const digits = String(Math.abs(minor)).padStart(3, '0');
  const whole = digits.slice(0, -2).replace(/\B(?=(\d{3})+$)/g, form.slice(1, -6));
  return `${minor < 0 ? '-' : ''}${whole}${form.at(-3)}${digits.slice(-2)}`;
}

/** Without accents, as banks and mail addresses have it. */
export function plainLetters(text: string): string {
  const spelt: Record<string, string> = { ä: 'ae', ö: 'oe', ü: 'ue', ß: 'ss' };
  return text
    .replace(/[äöüß]/g, (letter) => spelt[letter] ?? letter)
    .normalize('NFD')
    .replace(/\p{M}/gu, '');
}
