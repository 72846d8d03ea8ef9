import { countrySpecs, isValidBIC, isValidIBAN } from 'ibantools';
import type { EntityType } from '../../model/private/span.js';
import { forEachMatch, suitedTo } from '../../text/patterns.js';
import { isOrdinary } from '../words/dictionary.js';
import type { Token } from '../words/tokens.js';
import {
  compact,
  isFrenchSocialNumber,
  isGermanTaxId,
  isSiren,
  isSiret,
  isVatNumber,
  passesLuhn,
} from './checksums.js';
import { DATE, isCompactDate, isYear } from './figures.js';
import { type Finding, inZone, matchesOf, type Scene, type SceneBlock, ZONE } from './scene.js';

/** A pattern that begins with a label. It is sticky, since it is tried only where some label stands. */
interface Labelled {
  label: string;
  sticky: RegExp;
}

interface Pattern {
  type: EntityType;
  reason: string;
  pattern: RegExp | Labelled;
  check?: (compacted: string, written: string) => boolean;
}

/** Up to three short words, such as "reg. no.", may stand between a label and its value. */
function labelled(label: string, value: string): Labelled {
  const filler = String.raw`(?:[ .:#/(_-]{0,3}(?:no|nr|n°|num|number|numéro|nummer|id|idnr|reg|registration|code|is|intracommunautaire)\b\)?){0,3}`;
  const sticky = new RegExp(
    String.raw`(?:${label})${filler}[ .:#°="']{0,5}\s{0,30}(${value})(?![\p{L}\d]|[.,]\d)`,
    'iuy',
  );
  return { label, sticky };
}

const NUMBER = String.raw`(?:[A-Z]{1,3}-?)?\d(?:[ /-]?\d){5,20}(?:-?[A-Z]\d{0,2})?`;

const PATTERNS: Pattern[] = [
  {
    type: 'IBAN',
    reason: 'labelled as an IBAN',
    pattern: labelled('iban', String.raw`[A-Z]{2}\d\d ?[A-Z\d]{4}(?: ?(?=[A-Z]{0,3}\d)[A-Z\d]{1,4}){2,7}`),
  },
  {
    type: 'BIC',
    reason: 'labelled as a BIC',
    pattern: labelled('bic|swift', String.raw`[A-Z]{6}[A-Z\d]{2}(?:[A-Z\d]{3})?`),
    check: (value) => isValidBIC(value) && !isOrdinary(value.toLowerCase(), []),
  },
  {
    type: 'BIC',
    reason: 'written as a BIC',
    pattern: /\b[A-Z]{6}(?:\d[A-Z\d]|[A-Z]\d)(?:XXX|[A-Z]{3})?\b|\b[A-Z]{6}[A-Z\d]{2}XXX\b/g,
    check: (value) =>
      isValidBIC(value) && !/\d\d/.test(value) && !isOrdinary(value.slice(0, 6).toLowerCase(), []),
  },
  {
    type: 'CARD',
    reason: 'a card number with a valid check digit',
    pattern: /(?<![\w.,-])(?:[3-6]\d{3}(?:[ -]?\d{4}){3}|3[47]\d\d[ -]?\d{6}[ -]?\d{5})(?![.,]?\d)/g,
    check: passesLuhn,
  },
  {
    type: 'CARD',
    reason: 'the end of a card number',
    pattern:
      /(?:[*x•]{3}[ -]?|(?<![\w*])[*•]{1,2}|\b(?:ending|ends|endet|endziffern|finissant)(?: in| with| auf| par)?:? |\blast (?:4|four)(?: digits)?:? |\b(?:card|visa|mastercard|amex|karte|carte|acct|chk|checking|savings)(?: no\.?| #|:)? ?(?:\.{2,3}|…|x{1,2}|\((?=\d{4}\)))|\b(?:card|visa|mastercard|amex|karte|carte|cd)(?: no\.?| #|:)? ?)(\d{4})(?![.,/-]?\d|\*)|(?<![\d.,/$£€-])\d{4}(?= (?:check |debit )?card (?:purchase|payment))/gi,
    check: (value) => !isYear(value) && !value.endsWith('00'),
  },
  {
    type: 'ID_NUMBER',
    reason: 'groups of digits that are no amount',
    pattern: /(?<![\w.,/-]|\d )\d{4}(?: \d{4}){2,4}(?: \d{1,3})?(?![.,]?\d| \d)/g,
    check: (value) =>
      !(value.match(/\d{4}/g) ?? []).some((group) => isYear(group) || /^[1-9]\d00$/.test(group)),
  },
  {
    type: 'ACCOUNT',
    reason: 'labelled as a customer number',
    pattern: labelled(
      String.raw`(?:customer|cust\.?|client|subscriber|member(?:ship)?|patient|student|tenant|meter|mandate|booking|claim|contract|agreement|your)(?= ?(?:no|nr|num|id|ref|code|#))(?: ref(?:erence)?)?|(?:kunden|mitglieds|vertrags|zähler|versicherungs)(?:nummer|-?nr)|(?:n°|numéro|code|réf\.?) (?:de )?client|mpan|mprn`,
      NUMBER,
    ),
    check: (value) => !isYear(value.replace(/^[A-Z]+/, '').slice(0, 4)),
  },
  {
    type: 'TAX_ID',
    reason: 'a VAT number with valid check digits',
    pattern: /\b[A-Z]{2} ?U?\d(?: ?\d){7,11}(?:B\d\d|[A-Z]\b)?(?![.,]?\d)/g,
    check: isVatNumber,
  },
  {
    type: 'TAX_ID',
    reason: 'labelled as a tax number',
    pattern: labelled(
      String.raw`vat|gst|tva|ust|mwst|utr|ein|tin|abn|eori|tax(?= ?(?:id|no|num|reg))|steuernummer|steuer(?=-)|st(?=\.?-?nr)`,
      `(?:[A-Z]{2} )?${NUMBER}`,
    ),
  },
  {
    type: 'ID_NUMBER',
    reason: 'a SIRET or SIREN with a valid check digit',
    pattern: /(?=\d)(?<![\d.,] ?)\d{3} \d{3} \d{3}(?: \d{3} ?\d\d)?(?![.,]?\d| ?[€$£])/g,
    check: (value) => isSiret(value) || (isSiren(value) && !value.endsWith('000')),
  },
  {
    type: 'ID_NUMBER',
    reason: 'a French social security number',
    pattern: /\b[12] \d\d \d\d \d\d \d{3} \d{3} \d\d\b/g,
    check: isFrenchSocialNumber,
  },
  {
    type: 'TAX_ID',
    reason: 'a German tax id with a valid check digit',
    pattern: /\b\d\d \d{3} \d{3} \d{3}(?![.,]?\d)/g,
    check: isGermanTaxId,
  },
  {
    type: 'ID_NUMBER',
    reason: 'a German social security number',
    pattern: /\b\d\d ?[0-3]\d[01]\d{3} ?[A-Z] ?\d{3}\b/g,
  },
  {
    type: 'ID_NUMBER',
    reason: 'a social security or national insurance number',
    pattern: /(?<![\w-])(?:\d{3}-\d\d-\d{4}|[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D])(?![\w-])/g,
  },
  {
    type: 'ID_NUMBER',
    reason: 'labelled as a registration or identity number',
    pattern: labelled(
      String.raw`siret|siren|rcs(?: \p{L}+)?|ssn|passport|licen[cs]e|duns|gln|(?:company|co\.?|charity|registered|reg\.?|employee|staff|member|policy|org\.?|nhs|ni)(?=[ .]{0,2}(?:no|nr|num|reg|id))|registration|company(?= \d{8})|england(?: (?:and|&) wales)?,?`,
      NUMBER,
    ),
  },
  {
    type: 'ID_NUMBER',
    reason: 'labelled as a number plate',
    pattern: labelled(
      'reg|registration|plate|vehicle|van|car|immatriculation|kennzeichen',
      String.raw`[A-Z]{2}\d\d ?[A-Z]{3}|[A-Z]{2}-\d{3}-[A-Z]{2}|[A-Z]{1,3}-[A-Z]{1,2} \d{1,4}`,
    ),
    check: (value) => value === value.toUpperCase(),
  },
  {
    type: 'ID_NUMBER',
    reason: 'written as a number plate',
    pattern:
      /(?<![\w/-])(?:(?!FY|CY|PY|WK|Q)[A-Z]{2}\d\d ?(?!JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|OCT|NOV|DEC|GBP|EUR|USD|VAT|YTD|LTD|BOX|PCS)[A-HJ-PR-Z]{3}|[A-Z]{2}-\d{3}-[A-Z]{2}|[A-ZÄÖÜ]{1,3}-[A-Z]{1,2} [1-9]\d{1,3}[EH]?)(?![\w/-]|[.,]\d)/g,
  },
  {
    type: 'ID_NUMBER',
    reason: 'labelled as a plate, a licence or a passport',
    pattern: labelled(
      `(?:number|licen[cs]e|reg(?:istration)?) plate|plate|vrm|vin|kennzeichen|immatriculation|passport|reisepass|(?:driving|driver['’]?s?) licen[cs]e|führerschein|permis`,
      String.raw`(?=[A-Z -]{0,8}\d)[A-Z\d]{1,17}(?:[ -](?=[A-Z]{0,3}\d|[A-Z]{3}\b)[A-Z\d]{1,6}){0,2}`,
    ),
    check: (value, written) =>
      value.length >= 5 && written === written.toUpperCase() && !/\dX\d|\dMM/.test(value),
  },
  { type: 'REFERENCE', reason: 'the number of a case', pattern: /\b[A-Z]{1,4}\/(\d{3}\/\d{3,4})\b/g },
  { type: 'ID_NUMBER', reason: 'a commercial register number', pattern: /\b(?:HR ?[AB]|VR) ?(\d{3,6})\b/g },
  {
    type: 'ACCOUNT',
    reason: 'labelled as a sort code',
    pattern: labelled(
      'sort ?code|s/c|blz|bankleitzahl|routing|aba|bsb',
      String.raw`\d\d[ -]\d\d[ -]\d\d|\d{3} \d{3} \d\d|\d{3}[ -]\d{3}|\d{6,9}`,
    ),
  },
  {
    type: 'ACCOUNT',
    reason: 'labelled as an account number',
    pattern: labelled(
      'account|acct|acc|a/c|kontonummer|konto|kto|compte|rib|(?:loan|mortgage|darlehen|prêt)(?=[ .]{0,2}(?:no|nr|num|n°|#))',
      NUMBER,
    ),
    check: (value) => !value.endsWith('000'),
  },
  {
    type: 'ACCOUNT',
    reason: 'a sort code and an account number',
    pattern:
      /(?=\d\d)(?:(?<![\d.,-])(?:\d\d-\d\d-\d\d|\d\d \d\d \d\d)(?=(?:,? | ?\/ ?)\d{8}\b(?![.,]\d))|(?=\d{8})(?<=\b\d\d[ -]\d\d[ -]\d\d(?:,? | ?\/ ?))\d{8}\b(?![.,]\d)|(?<![\d.,-])\d{6}(?= \d{8}\b(?![.,]\d)))/g,
  },
  {
    type: 'ACCOUNT',
    reason: 'written as a sort code, and no date',
    pattern: /(?<![\w.,/-])\d\d-\d\d-\d\d(?![\w/-]|[.,]\d)/g,
    check: (_, written) => {
      const [first = 0, second = 0, third = 0] = written.split('-').map(Number);
      return second > 31 || (first > 12 && second > 12) || (first > 31 && third > 31);
    },
  },
  {
    type: 'BIRTH_DATE',
    reason: 'a date of birth',
    pattern: labelled(
      String.raw`born(?: on| in)?|date of birth|birth ?date|birthday|d\.?o\.?b|née? le|date de naissance|geboren(?: am)?|geb|geburtsdatum`,
      String.raw`${DATE}|(?:19|20)\d\d`,
    ),
  },
  {
    type: 'SECRET',
    reason: 'a password or key',
    pattern:
      /(?<![a-z\d])(?:pass(?:word| ?code|wort)|access code|pwd|mot de passe|pin|api[ _-]?key|secret|token)(?:": ?"| ?[:=] *["']?| is:? +(?=\S*\d))([^\s,;"'“”]{4,})/gi,
  },
  {
    type: 'SECRET',
    reason: 'an access key',
    pattern:
      /\b(?:AKIA[A-Z\d]{16}|AIza[\w-]{30,}|(?:sk|pk|gh[pousr]|github_pat|glpat|npm|whsec|xox[a-z])[-_][\w-]{16,}|eyJ[\w-]{10,}\.[\w.-]{10,})/g,
  },
  {
    type: 'SECRET',
    reason: 'encoded data, which may hold anything',
    pattern:
      /(?<![A-Za-z\d+/])(?=[A-Za-z\d+/]{56})(?=[A-Z\d+/]{0,40}[a-z])(?=[a-z\d+/]{0,40}[A-Z])(?=[A-Za-z+/]{0,75}\d)[A-Za-z\d+/]{56,}(?:\s+[A-Za-z\d+/]{56,})*(?:\s*[A-Za-z\d+/]*={1,2})?/g,
    // A path has words between its slashes.
    check: (_, written) => (written.slice(0, 200).match(/\/[A-Z]?[a-z]{3,}(?=\/)/g)?.length ?? 0) < 2,
  },
];

const LABELS = PATTERNS.flatMap(({ pattern }) => ('label' in pattern ? pattern.label : []));
/** One search finds where any label begins. */
const LABEL_START = new RegExp(String.raw`(?=[a-z])(?<!\p{L})(?=${LABELS.join('|')}).`, 'giu');

function labelledMatches(text: string, { sticky }: Labelled, starts: number[]): ReturnType<typeof matchesOf> {
  const suited = suitedTo(text, sticky);
  const found: ReturnType<typeof matchesOf> = [];
  for (const start of starts) {
    if (start < (found.at(-1)?.end ?? 0)) continue;
    suited.lastIndex = start;
    const value = suited.exec(text)?.[1];
    if (value !== undefined)
      found.push({ start: suited.lastIndex - value.length, end: suited.lastIndex, value });
  }
  return found;
}

export function* numberedIdentifiers({ text }: Scene): Generator<Finding> {
  const starts: number[] = [];
  forEachMatch(text, LABEL_START, ({ index }) => starts.push(index));
  for (const { type, reason, pattern, check } of PATTERNS) {
    const found = 'label' in pattern ? labelledMatches(text, pattern, starts) : matchesOf(text, pattern);
    for (const { start, end, value } of found) {
      if (!check || check(compact(value), value)) yield { start, end, type, reason };
    }
  }
}

/** An IBAN's length follows from its country, so it is found whatever it is spaced or joined with. */
export function* ibans({ text }: Scene): Generator<Finding> {
  for (const { start, value } of matchesOf(text, /(?:[A-Z]{2}|\b[A-Za-z]{2}) ?\d\d(?=[ A-Za-z\d\n-]{11})/g)) {
    const length = countrySpecs[value.slice(0, 2).toUpperCase()]?.chars;
    const written =
      length &&
      new RegExp(String.raw`^(?:[ \n-]?[A-Za-z\d]){${length}}`).exec(
        text.slice(start, start + 2 * length),
      )?.[0];
    if (written && isValidIBAN(compact(written))) {
      yield {
        start,
        end: start + written.length,
        type: 'IBAN',
        reason: 'an IBAN with valid check digits',
        vouched: true,
      };
    }
  }
}

const LONG_NUMBER = 8;
const CODE_DIGITS = 5;

/** Finds numbers that are too long for a quantity or are part of a code. They may identify someone, so they are replaced. */
export function* unexplainedNumbers(scene: SceneBlock): Generator<Finding> {
  const { text, figures, tokens } = scene;
  for (let index = scene.from; index < scene.to; index++) {
    const token = tokens[index] as Token;
    const { start, end, key, shape } = token;
    if (shape !== 'digits' || key.length < CODE_DIGITS || figures[start] || isCompactDate(key)) continue;
    const isCode =
      /[\p{Lu}#]/u.test(text.charAt(start - 1)) || /^-?\p{Lu}(?!\p{L})/u.test(text.slice(end, end + 3));
    // In a cell, eight digits may be an amount without its decimals.
    const isLong = key.length >= LONG_NUMBER + Number(inZone(scene, token, ZONE.cell));
    const isRound = key.endsWith(isCode ? '0000' : '000') && key.replace(/0+$/, '').length < LONG_NUMBER;
    if ((isCode || isLong) && !isRound && !inZone(scene, token, ZONE.reference)) {
      yield { start, end, type: 'REFERENCE', reason: 'a long number that is no amount or date' };
    }
  }
}
