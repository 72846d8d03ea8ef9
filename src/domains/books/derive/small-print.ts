import { isValidIBAN } from 'ibantools';
import { unique } from '../../../model/collections.js';

export interface Discount {
  percent: number;
  /** From the invoice's date. */
  days: number;
}

const DISCOUNT_WORDS = /discount|deduct|skonto|escompte|korting/i;
const DEBIT_WORDS =
  /\b(?:direct\W+debit|pr[eé]l[eè]vement|prlv|\w*lastschrift|bankeinzug|abgebucht|incasso)\b/i;

/** The one discount for early payment that a paper offers. */
export function discountOffered(text: string): Discount | undefined {
  const offers = text
    .split('\n')
    .filter((line) => DISCOUNT_WORDS.test(line))
    .flatMap((line) => line.split(/(?<=\p{L})\. /u))
    .flatMap((sentence) => {
      const days = /(\d{1,3}) (?:days|tagen?|jours|dagen)/i.exec(sentence)?.[1];
      const percents = days ? [...sentence.matchAll(/(\d{1,2}(?:[.,]\d+)?) ?%/g)] : [];
      return percents.map(([, percent = '']) => ({
        percent: Number(percent.replace(',', '.')),
        days: Number(days),
      }));
    });
  return offers.length === 1 ? offers[0] : undefined;
}

/** The words by which an invoice, or a bank's line, says that the supplier takes the money itself. */
export function debitWords(text: string): string | undefined {
  return DEBIT_WORDS.exec(text)?.[0];
}

/** Without spaces. The check digits tell where each one ends, and keep out what OCR misread. */
export function ibansIn(text: string): string[] {
  const found = [...text.matchAll(/\b[A-Z]{2}\d\d(?: ?[A-Z\d]){11,30}/g)].flatMap(([written]) => {
    const joined = written.replaceAll(' ', '');
    return (
      [...joined]
        .map((_, end) => joined.slice(0, end + 1))
        .find((start) => start.length > 14 && isValidIBAN(start)) ?? []
    );
  });
  return unique(found);
}
