import type { TextField } from '../../../../../model/records.js';
import { findDates } from '../../../../../text/dates.js';
import { allMatches } from '../../../../../text/patterns.js';
import type { LineSpan, PaperLine, Phrase } from '../layout/lines.js';
import { confidenceOf, neighbour, phraseAfter, phraseAt, textField, textOf } from '../layout/spots.js';
import { anyOf, containing, squeeze, wordCount } from '../layout/wording.js';
import { NUMBER_MARK, type PaperType, TYPE_WORDS } from './type-words.js';

/** `document` is a number that does not say what it numbers. */
export type Subject = PaperType | 'contract' | 'document' | 'payment';

export interface Reference {
  subject: Subject;
  label: LineSpan;
  value: LineSpan;
  /** How plainly the label names it: from 1 to 4. */
  weight: number;
  /** The label opens its phrase, as in a form, and is not part of a sentence. */
  leads: boolean;
  /** The label says that it belongs to another paper: "original invoice". */
  cited: boolean;
}

const ALIASES: Partial<Record<Subject, string>> = {
  invoice: 'inv, bill, fact, re(?=[.-]+ ?nr), rg, rech',
  credit_note: 'credit, cn(?= (?:no|#))',
  receipt: 'rcpt, rcp, bon(?=[ .-]*nr), ticket, slip',
  order: 'p o(?! box), bc',
  delivery_note: 'delivery, advice note, livraison, bl, ddt, ls',
  remittance: 'advice(?! note), avis, payment(?= (?:no|number))',
};
const SUBJECTS: [Subject, string][] = [
  ...TYPE_WORDS.map(([type, words]): [Subject, string] => {
    const aliases = ALIASES[type];
    return [type, aliases ? `(?:${words}|${anyOf(aliases)})` : words];
  }),
  ['contract', anyOf('contract, contrat, vertrags?')],
  ['document', anyOf('document, doc, dokument, belegs?, piece, transaction, trans, trn')],
];
const OF = "(?:de la |de |du |di |della |d'|of )?";
const LABELS = SUBJECTS.map(([subject, words]): [Subject, RegExp] => [
  subject,
  new RegExp(
    `(?<![a-z])(?:(?<before>${NUMBER_MARK}) ?${OF}${words}(?![a-z])|${words}` +
      `(?:(?: \\([^()]{1,40}\\)){0,2}[ .:-]{0,3}(?<after>${NUMBER_MARK})|(?![a-z]|[-/]?\\d|-[a-z]))(?<origin> d'origine| initiale?| concernee)?(?: ?/ ?[a-z]+(?: ${NUMBER_MARK})?)?)`,
    'g',
  ),
]);
const BARE_MARK = new RegExp(
  `^(?:(?:our|notre|unsere?) )?${NUMBER_MARK}(?= ?:|$| \\S+(?:$| vom | du | dated? ))`,
);
const PAYMENT =
  containing(`payment ref(?:erence)?, (?:reference|communication) (?:for|with) (?:your )?payment,
  reference (?:de|du) (?:paiement|virement), verwendungszweck, zahlungsreferenz, betalingskenmerk`);
const CITED =
  containing(`orig(?:inal)?, previous, prior, last, related, against, corrects?, credits?, cancels?, replaces?,
  re, for, to, on, alt, agency, sur, annule, origine, zur?, ursprungs?, urspr[a-z]+, bezug, less, moins, abzuglich, abzgl`);

// A short prefix or a year may stand apart: `CS 23304`, `2024 / 17`.
const IDENTIFIER =
  /^[\s:.#=°-]*((?:[A-Z]{1,4}[ -] ?(?=[A-Z]{0,5}\d))?[\p{L}\d](?:[\p{L}\d/_.-]*[\p{L}\d])?(?: [/-] \d+(?=$|\s\s))?)(?![,'’]?\d| ?[%€$£])/u;

function identifierAt(line: PaperLine, from: number, to: number): LineSpan | undefined {
  const text = line.text.slice(from, to);
  const match = IDENTIFIER.exec(text);
  const value = match?.[1];
  if (!match || !value || !/\d/.test(value) || value.length > 32 || /^\d+\.\d\d$/.test(value))
    return undefined;
  const start = match[0].length - value.length;
  const [date] = findDates(text.slice(start, start + 40));
  if (date?.start === 0 && date.end >= value.length) return undefined;
  // Digits in groups, as in `2024 0017`, are one number if nothing else follows.
  const groups = /^(?: \d{2,}){1,3}$/.exec(text.slice(match[0].length))?.[0] ?? '';
  return { line, from: from + start, to: from + match[0].length + groups.length };
}

/** A column of numbers under the label makes it a list's heading, not the label of one value. */
function headsList(first: Phrase): boolean {
  const second = neighbour(first, 'next');
  const shape = (text: string): string => text.replace(/\d+/g, '9');
  if (!second || identifierAt(second.line, second.from, second.to)?.to !== second.to) return false;
  const alike = second.line.phrases.length >= 3 && second.line.phrases.length === first.line.phrases.length;
  const bothDated = [first, second].every(({ line }) => findDates(line.text).length > 0);
  return shape(second.text) === shape(first.text) || (alike && bothDated);
}

/** `12 High Street` or a postcode in the next column is not a number. */
function identifierFilling(phrase: Phrase | undefined): LineSpan | undefined {
  const value = phrase && identifierAt(phrase.line, phrase.from, phrase.to);
  const rest = value && phrase.line.folded.slice(value.to, phrase.to);
  return rest !== undefined && /^(?:\W*$|\W* [(/-]|\W+(?:vom|du|of|dated?|page|seite)\b|.*:)/.test(rest)
    ? value
    : undefined;
}

function valueAfter(label: LineSpan, lookBelow: boolean): LineSpan | undefined {
  const own = phraseAt(label.line, label.to - 1);
  if (!own) return undefined;
  if (/[\p{L}\d]/u.test(label.line.text.slice(label.to, own.to)))
    return identifierAt(label.line, label.to, own.to);
  let right = phraseAfter(own);
  const points = own.text.endsWith(':') || right?.text.startsWith(':');
  if (right && /^[:#.]+$/.test(right.text)) right = phraseAfter(right);
  const beside = identifierFilling(right);
  if (!lookBelow || (beside && points)) return beside;
  // A label of two parts, such as "Order / Revision", has its own value under the first.
  const firstPart = {
    ...label,
    from: label.from - own.from < 10 ? own.from : label.from,
    to: label.from + (textOf(label).split(' /')[0] ?? '').length,
  };
  const under = neighbour(firstPart, 'next');
  const below = under && !headsList(under) ? identifierFilling(under) : undefined;
  // With a number both ways and no colon, the one beside counts only if it is near.
  const far = right !== undefined && right.left - own.right > own.right - own.left;
  return below && far ? below : (beside ?? below);
}

function labelledIn(phrase: Phrase): Reference[] {
  const found: Reference[] = [];
  const taken: LineSpan[] = [];
  for (const [subject, pattern] of LABELS) {
    for (const match of allMatches(phrase.folded, pattern)) {
      const from = phrase.from + match.index;
      const label = { line: phrase.line, from, to: from + match[0].length };
      if (taken.some((other) => other.from < label.to && label.from < other.to)) continue;
      taken.push(label);
      const mark = match.groups?.before ?? match.groups?.after;
      const lead = phrase.folded.slice(0, match.index);
      const leads = /^\W*(?:(?:tax|vat|your|our|votre|notre|ihre?|unsere?|cust(?:omer)?|sales) )?$/.test(
        lead,
      );
      const value = valueAfter(
        label,
        mark !== undefined || (wordCount(lead) <= 1 && phrase.line.phrases.length > 1),
      );
      if (!value || (!mark && textOf(value).length < 3)) continue;
      const cited = CITED.test(lead.slice(-16)) || match.groups?.origin !== undefined;
      found.push({ subject, label, value, weight: (mark ? 3 : 2) + (leads ? 1 : 0), leads, cited });
    }
  }
  const [bare, payment] = [BARE_MARK.exec(phrase.folded), PAYMENT.exec(phrase.folded)];
  const match = payment ?? (taken.length === 0 ? bare : null);
  const label = match && {
    line: phrase.line,
    from: phrase.from + match.index,
    to: phrase.from + match.index + match[0].length,
  };
  const value = label && valueAfter(label, true);
  if (label && value) {
    const weight = payment || !match[0].includes('ref') ? 2 : 1;
    found.push({
      subject: payment ? 'payment' : 'document',
      label,
      value,
      weight,
      leads: true,
      cited: false,
    });
  }
  return found;
}

export function findReferences(lines: PaperLine[]): Reference[] {
  return lines.flatMap((line) => line.phrases.flatMap(labelledIn));
}

/** A number that stands alone, beside or under the title. */
export function numberByTitle(title: Phrase): TextField | undefined {
  const alone = [phraseAfter(title), neighbour(title, 'next')].flatMap((phrase) => {
    const value = phrase && identifierAt(phrase.line, phrase.from, phrase.to);
    return value?.to === phrase?.to && value && /^#|^[A-Z]{1,4}[-/]?\d{3}/.test(phrase?.text ?? '')
      ? value
      : [];
  });
  return alone[0] && textField(alone[0]);
}

const LEAST_CONFIDENCE = 0.5;

/** The value that the plainest labels agree on. Gives nothing, with a warning, where they disagree. */
export function settleReference(references: Reference[], warnings?: string[]): TextField | undefined {
  const top = Math.max(...references.map(({ weight }) => weight));
  const plainest = references.filter(({ weight }) => weight === top);
  const first = plainest[0];
  if (!first) return undefined;
  const agrees = ({ value }: Reference): boolean => squeeze(textOf(value)) === squeeze(textOf(first.value));
  const rival = plainest.find((other) => !agrees(other));
  if (rival && plainest.filter(agrees).length * 2 <= plainest.length) {
    warnings?.push(
      `The number was left out: both ${textOf(first.value)} and ${textOf(rival.value)} are labelled so.`,
    );
    return undefined;
  }
  const repeated = !rival && new Set(references.filter(agrees).map(({ value }) => value.line)).size > 1;
  if (!repeated && confidenceOf(first.value) < LEAST_CONFIDENCE) {
    warnings?.push(`The number was left out: OCR was unsure of "${textOf(first.value)}".`);
    return undefined;
  }
  return textField(first.value, repeated ? ['repeated'] : []);
}
