import { isValidIBAN } from 'ibantools';
import { fold } from '../../text/folding.js';
import { monthNames } from '../../text/months.js';
import { type Check, compact, NUMBER_CHECKS, passesLuhn } from '../detect/checksums.js';
import { matchesOf } from '../detect/scene.js';
import { CALENDAR } from '../words/grammar.js';
import { phoneLibrary } from '../words/phone-library.js';
import { inShape, isWord, tokenise } from '../words/tokens.js';
import type { Edit, Rewriter, SurrogateContext } from './edit.js';
import { keyedDraws, pick } from './keyed.js';
import { replaceWord } from './names.js';

/** Writes the symbols over those that the pattern matches, so that the spacing stays. */
function overwrite(original: string, pattern: RegExp, symbols: string): Edit[] {
  let used = 0;
  return [...matchesOf(original, pattern)].map(({ start, end }) => {
    used += end - start;
    return { start, end, text: symbols.slice(used - (end - start), used) };
  });
}

function mapLetters(text: string, { ciphers }: SurrogateContext): string {
  return text.replace(/[A-Z]/g, (letter) => ciphers.letter(letter.toLowerCase()).toUpperCase());
}

/** Changes as few of the last digits as it takes to pass the check, if any four can. */
function withCheckDigits(value: string, check: Check): string {
  const places = [...matchesOf(value, /\d/g)].map(({ start }) => start).reverse();
  const symbols = [...value];
  for (let count = 0; count < 10_000 && !check(symbols.join('')); count++) {
    places.slice(0, 4).forEach((place, power) => {
      symbols[place] = String((Number(value[place]) + Math.floor(count / 10 ** power)) % 10);
    });
  }
  return check(symbols.join('')) ? symbols.join('') : value;
}

function mapDigits(value: string, { ciphers }: SurrogateContext): string {
  const digits = ciphers.digits(value.replace(/\D/g, ''));
  let used = 0;
  return value.replace(/\d/g, () => digits.charAt(used++));
}

const ALPHANUMERIC = /[A-Za-z\d]+/g;

/** A French VAT number holds the firm's SIREN, and so does its SIRET. */
function frenchVatNumber(siren: string): string {
  return `FR${String((12 + 3 * (Number(siren) % 97)) % 97).padStart(2, '0')}${siren}`;
}

function mapNumber(value: string, context: SurrogateContext): string {
  if (/^FR\d{11}$/.test(value)) return frenchVatNumber(mapNumber(value.slice(4), context));
  // By the digits alone, so that a number maps alike with and without its country's letters.
  const check = NUMBER_CHECKS.find((passes) => passes(value));
  const mapped =
    /^\d{14}$/.test(value) && check
      ? mapNumber(value.slice(0, 9), context) + mapDigits(value, context).slice(9)
      : mapDigits(value, context);
  return check ? withCheckDigits(mapped, check) : mapped;
}

function numberRewriter(map: (value: string, context: SurrogateContext) => string): Rewriter {
  return (original, context) => {
    const digits = overwrite(original, /\d+/g, map(compact(original), context).replace(/\D/g, ''));
    const names = tokenise(original).filter(
      (token) => isWord(token) && context.lexicon.words.get(token.key)?.distinctive,
    );
    return [...digits, ...names.map((token) => replaceWord(original, token, context))]
      .sort((a, b) => a.start - b.start)
      .filter((edit, at, all) => all.slice(0, at).every((earlier) => earlier.end <= edit.start));
  };
}

const rewriteCheckedNumber = numberRewriter(mapNumber);

/** The letters of a plate or a licence identify as much as its digits. A country's or a register's letters do not. */
export const rewriteIdNumber: Rewriter = (original, context) => {
  const value = compact(original);
  const isLettered =
    /\d[A-Z]{2}|^[A-Z]{3,}\d{1,4}$/.test(value) && !NUMBER_CHECKS.some((passes) => passes(value));
  return isLettered
    ? overwrite(original, ALPHANUMERIC, context.ciphers.id(value))
    : rewriteCheckedNumber(original, context);
};
export const rewriteDigits = numberRewriter(mapDigits);

/** Fourteen digits are a sort code and an account number, which map as they do apart and inside an IBAN. */
export const rewriteAccount = numberRewriter((value, context) =>
  /^\d{14}$/.test(value)
    ? mapDigits(value.slice(0, 6), context) + mapDigits(value.slice(6), context)
    : mapDigits(value, context),
);

/** A card ends as its last four digits do where they stand alone. */
function withTail(head: string, tail: string): string {
  return withCheckDigits(head, (candidate) => passesLuhn(candidate + tail)) + tail;
}

export const rewriteCard = numberRewriter((value, context) =>
  value.length < 13
    ? mapDigits(value, context)
    : withTail(value.charAt(0) + mapDigits(value, context).slice(1, -4), mapDigits(value.slice(-4), context)),
);

const BANK_CODE_LENGTHS: Record<string, number> = {
  DE: 8,
  AT: 5,
  CH: 5,
  NL: 4,
  DK: 4,
  ES: 10,
  IT: 11,
  LU: 3,
};

function withIbanCheck(country: string, account: string): string {
  const digits = `${account}${country}00`.replace(/[A-Z]/g, (letter) => String(letter.charCodeAt(0) - 55));
  return country + String(98n - (BigInt(digits) % 97n)).padStart(2, '0') + account;
}

/** The bank's code and the account number inside an IBAN, as people write them without it. */
export function ibanParts(iban: string): string[] {
  const length = /^(?:GB|IE)/.test(iban) ? 10 : (BANK_CODE_LENGTHS[iban.slice(0, 2)] ?? 0);
  return [iban.slice(4, 4 + length), iban.slice(4 + length)].filter(Boolean);
}

export const rewriteIban: Rewriter = (original, context) => {
  const value = compact(original);
  const country = value.slice(0, 2);
  // The sort code and account number inside it map as they do when they stand alone.
  const account = ibanParts(value)
    .map((part) => mapLetters(mapDigits(part, context), context))
    .join('');
  const passes: Check = (candidate) => isValidIBAN(withIbanCheck(country, candidate));
  const iban = withIbanCheck(country, isValidIBAN(value) ? withCheckDigits(account, passes) : account);
  return overwrite(original, ALPHANUMERIC, /[A-Z]/.test(original) ? iban : iban.toLowerCase());
};

export const rewriteBic: Rewriter = (original, context) => {
  const value = compact(original);
  return overwrite(
    original,
    ALPHANUMERIC,
    mapLetters(value.slice(0, 4), context) + value.slice(4, 6) + mapLetters(value.slice(6), context),
  );
};

/** The country code stays, and the national number maps alike with it and without it. */
export const rewritePhone = numberRewriter((value, context) => {
  const digits = value.replace(/\D/g, '');
  const international =
    digits.length > 10 && !/^0[1-9]/.test(digits)
      ? phoneLibrary().parsePhoneNumberFromString(`+${digits.replace(/^00/, '')}`)
      : undefined;
  const code = international?.isPossible()
    ? digits.indexOf(international.countryCallingCode) + international.countryCallingCode.length
    : 0;
  const fixed = code + (/^0*\d?/.exec(digits.slice(code))?.[0].length ?? 0);
  const national = digits.slice(fixed);
  return digits.slice(0, fixed) + context.ciphers.digits(`1${national}`).slice(1);
});

/** Keyed noise of the same shape. Hex stays hex. */
function scramble({ key }: SurrogateContext, original: string): string {
  const draw = keyedDraws(key, `secret ${original}`);
  const letters = /^[\da-f-]+$/i.test(original) ? 'abcdef' : 'bcdfghjkmnpqrstvwxz';
  return original.replace(/[\p{L}\d]/gu, (symbol) => {
    if (/\d/.test(symbol)) return String(draw(10));
    return symbol === symbol.toLowerCase() ? pick(draw, letters) : pick(draw, letters).toUpperCase();
  });
}

const LONGEST_SECRET = 200;

export const rewriteSecret: Rewriter = (original, context) => [
  {
    start: 0,
    end: original.length,
    text: scramble(context, original.length > LONGEST_SECRET ? original.slice(0, 24) : original),
  },
];

const MONTHS = ['en', 'fr', 'de'].map((language) => monthNames(language).map((name) => name.toLowerCase()));

function monthsLike(key: string): string[] {
  const months = MONTHS.find((names) => names.map(fold).includes(key));
  return months ?? (MONTHS[0] ?? []).map((month) => month.slice(0, 3));
}

/** Another date in the same form, which says nothing of the first. */
export const rewriteBirthDate: Rewriter = (original, { key }) => {
  const draw = keyedDraws(key, `birth ${original}`);
  const other = (value: string, from: number, count: number): string => {
    const drawn = from + draw(count - 1);
    return String(drawn >= Number(value) ? drawn + 1 : drawn).padStart(Math.min(value.length, 2), '0');
  };
  return tokenise(original).flatMap(({ key: value, shape, start, end }): Edit[] => {
    if (shape !== 'digits')
      return CALENDAR.has(value)
        ? [
            {
              start,
              end,
              text: inShape(pick(draw, monthsLike(value)), shape),
            },
          ]
        : [];
    if (value.length > 4)
      return [
        {
          start,
          end,
          text: `${other('', 1950, 50)}${other('00', 1, 12)}${other('00', 1, 12)}`.slice(-value.length),
        },
      ];
    return [
      {
        start,
        end,
        text:
          value.length === 4
            ? other(value, 1950, 50)
            : Number(value) > 31
              ? other(value, 50, 50)
              : other(value, 1, 12),
      },
    ];
  });
};
