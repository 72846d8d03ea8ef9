import { isIP } from 'node:net';
import type { TextRange } from '../../model/content.js';
import { FEW_TEXTS, memoised } from '../words/memo.js';
import { lazy, requirePackage } from '../words/package-data.js';
import { phoneLibrary } from '../words/phone-library.js';
import { wordSet } from '../words/tokens.js';
import { type Finding, matchesOf, type Scene, ZONE } from './scene.js';

const EMAIL =
  /(?<![\p{L}\d][._%+-]{0,2})[\p{L}\d][\p{L}\d._%+'-]{0,80}@[\p{L}\d-]{1,63}(?:\.[\p{L}\d-]{1,63})+/gu;
const URL = /\b(?:(?:https?|ftp):\/\/|www\.)[^\s<>‹›"“”'`|\]]*[^\s<>‹›"“”'`|.,;:!?)\]]/gi;
const DOMAIN = /(?<![\p{L}\d@._-])(?:[\p{L}\d-]{2,63}\.){1,5}[a-zA-Z]{2,12}(?![\p{L}\d@-])/gu;
const IP = /(?<![\w.:])(?:\d{1,3}(?:\.\d{1,3}){3}|[\da-f]{1,4}(?::[\da-f]{0,4}){3,7})(?![\w:]|\.\d)/gi;

const countryDomains = lazy(
  () => new Set((requirePackage('tlds') as string[]).filter((tld) => tld.length === 2)),
);
const GENERIC_DOMAINS = wordSet('com org net edu gov biz info coop xyz ngo example');
// Without a scheme or www, these are more often a file's extension or a word after a missing space.
const DOUBTFUL_DOMAINS = wordSet(
  'md py sh pl ps ai rs so to in is it at be by do me my no am as us id pm re st cc ms mr ac',
);

function isDomain(name: string): boolean {
  const suffix = name.slice(name.lastIndexOf('.') + 1);
  const tld = suffix.toLowerCase();
  if (GENERIC_DOMAINS.has(tld)) return suffix === tld || tld === 'com' || tld === 'org';
  return (
    suffix === tld &&
    /\p{L}{3}/u.test(name) &&
    countryDomains().has(tld) &&
    (!DOUBTFUL_DOMAINS.has(tld) || name.includes('.com.'))
  );
}

/** No address has white space in it, so only the stretches with an `@` are searched. */
export function emailsIn(text: string): (TextRange & { value: string })[] {
  const found: (TextRange & { value: string })[] = [];
  const isSpace = (at: number): boolean => !(text.charCodeAt(at) > 0x20);
  for (let sign = text.indexOf('@'), to = sign; sign >= 0; sign = text.indexOf('@', to)) {
    let from = sign;
    while (!isSpace(from - 1)) from--;
    for (to = sign; !isSpace(to); ) to++;
    for (const { start, end, value } of matchesOf(text.slice(from, to), EMAIL))
      found.push({ start: from + start, end: from + end, value });
  }
  return found;
}

export function* internetAddresses({ text }: Scene): Generator<Finding> {
  for (const { start, end, value } of emailsIn(text)) {
    // A name such as icon@2x.png is an image file, and no address.
    if (/@\dx\.(?:png|jpe?g|gif|webp)$/i.test(value)) continue;
    yield { start, end, type: 'EMAIL', reason: 'an e-mail address', vouched: true };
  }
  if (!/[.:]/.test(text)) return;
  for (const { start, end } of matchesOf(text, URL)) {
    yield { start, end, type: 'URL', reason: 'a web address', vouched: true };
  }
  for (const { start, end, value } of matchesOf(text, DOMAIN)) {
    if (!isDomain(value)) continue;
    const path = /^\/[\w~%/.?=&#+-]*\w/.exec(text.slice(end, end + 300))?.[0] ?? '';
    yield { start, end: end + path.length, type: 'URL', reason: 'a domain name', vouched: true };
  }
  for (const { start, end, value } of matchesOf(text, IP)) {
    const isAmount = /^\d{1,3}(?:\.\d{3}){3}$/.test(value) && (text[end] === ',' || value.endsWith('000'));
    if (isIP(value) && !isAmount && /\d\d/.test(value))
      yield { start, end, type: 'IP', reason: 'an IP address' };
  }
}

/** OCR widens the spaces inside a number. */
const SPREAD = String.raw`0[1-9]\d{1,3}[ \t]{2,4}\d{3,4}[ \t]{0,3}\d{3,4}`;
const DIALLED = String.raw`${SPREAD}|\(?\+?\d(?:(?:[ ./-]|[ -]?\(|\)[ -]?| [-/] )?\d){5,16}`;
const SPREAD_PHONE = new RegExp(String.raw`(?<![\w.,/-])${SPREAD}(?![.,]?\d)`, 'g');
const LABELLED_PHONE = new RegExp(
  String.raw`(?<!\p{L})(?:t[eé]l(?:[eé]phone|efon|efax)?|phone|fon|ph|fax|facsimile|mobile?|mob|cell|pager|h/p|[tfm](?=:))(?:[ _]?(?:no|number))?[ .:#"']{0,6}(${DIALLED})`,
  'giu',
);
const PHONE_SHAPES =
  /(?<![\w.,/-])(?:\+\d(?:(?:[ .-]|[ -]?\(|\)[ -]?)?\d){7,15}|(?:1[ .-])?(?:\(\d{3}\)(?:[ -]| - )?|\d{3}(?:[./-] ?| - ))\d{3}(?:[ .-]\d{4}|-(?=\d{0,2}[A-Z]{2})[A-Z\d]{4}\b(?: \(\d{4}\))?))(?![.,]?\d)/g;
const NATIONAL =
  /(?<![\w.,/-])(?:\(?0\d(?:(?:[ ./-]|\) ?| [-/] )?\d){7,12}|[2-9]\d\d \d{3}[ -]\d{4})(?![.,]?\d)/g;
const EXTENSION = /\b(?:[Ee]xt(?:ension)?\.? ?|x)(\d-?\d{4}|(?<=[t.n] ?)\d{3,4})\b/g;
const COUNTRIES = ['GB', 'FR', 'DE', 'US'] as const;
/** The library is slow, and a letterhead's number is on every paper. */
const isNationalNumber = memoised(
  (value) => COUNTRIES.some((country) => phoneLibrary().isValidPhoneNumber(value, country)),
  FEW_TEXTS,
);

export function* phoneNumbers({ text, zones, figures }: Scene): Generator<Finding> {
  if (!/\d/.test(text)) return;
  for (const { start, end } of matchesOf(text, LABELLED_PHONE)) {
    const isFigure =
      figures.subarray(start, end).every(Boolean) ||
      /^[.,]\d\d\b/.test(text.slice(end, end + 4)) ||
      / \d+\.\d\d$/.test(text.slice(start, end));
    if (!isFigure) yield { start, end, type: 'PHONE', reason: 'labelled as a phone number' };
  }
  for (const { start, end, value } of matchesOf(text, PHONE_SHAPES)) {
    if (!/^\+\d+\.\d\d$/.test(value))
      yield { start, end, type: 'PHONE', reason: 'written as a phone number' };
  }
  for (const { start, end, value } of matchesOf(text, NATIONAL)) {
    const holdsDate = /^\d\d[./-]\d\d[./-](?:\d{4}|\d\d )/.test(value);
    if (holdsDate || zones[start] === ZONE.reference || !/\D/.test(value)) continue;
    if (isNationalNumber(value)) {
      yield { start, end, type: 'PHONE', reason: 'a valid phone number' };
    }
  }
  for (const { start, end, value } of matchesOf(text, SPREAD_PHONE)) {
    if (value.replace(/\D/g, '').length === 11)
      yield { start, end, type: 'PHONE', reason: 'written as a phone number' };
  }
  for (const { start, end } of matchesOf(text, EXTENSION)) {
    yield { start, end, type: 'PHONE', reason: 'a phone extension' };
  }
}
