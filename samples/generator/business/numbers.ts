import { composeIBAN, isValidIBAN } from 'ibantools';
import { stdnum } from 'stdnum';
import type { Random } from '../random.js';

export type Country = 'GB' | 'FR' | 'DE';

/** Drawing until a library accepts the number spares us every country's check-digit rule. */
export function drawValid(draw: () => string, valid: (candidate: string) => boolean): string {
  for (let attempt = 0; attempt < 200_000; attempt++) {
    const candidate = draw();
    if (valid(candidate)) return candidate;
  }
  throw new Error(`No valid number like ${draw()} turned up.`);
}

export function drawIban(country: Country, drawBban: () => string): string {
  const iban = drawValid(() => composeIBAN({ countryCode: country, bban: drawBban() }) ?? '', isValidIBAN);
  return iban.replace(/.{4}(?=.)/g, '$& ');
}

export function drawVat(country: Country, random: Random): string {
  const validator = stdnum[country]?.[country === 'FR' ? 'tva' : 'vat'];
  const digits = drawValid(
    () => random.digits(country === 'FR' ? 11 : 9),
    (candidate) => validator?.validate(candidate).isValid === true,
  );
  return country === 'GB' ? digits.replace(/(...)(....)(..)/, 'GB $1 $2 $3') : `${country}${digits}`;
}
