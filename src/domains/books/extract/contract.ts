import { sum } from '../../../model/collections.js';
import type { TextRange } from '../../../model/content.js';
import type { Extraction } from '../../../model/extraction.js';
import type { Document } from '../../../model/private/document.js';
import type { DateField, TextField } from '../../../model/records.js';
import { findDates, readDate } from '../../../text/dates.js';
import { foldInPlace } from '../../../text/folding.js';
import type { ContractRecord } from '../records.js';
import { settleConventions } from './paper/conventions.js';
import { linesOf } from './paper/layout/lines.js';
import { type Provenance, placeOf } from './paper/layout/spots.js';
import { anyOf, containing, wordCount } from './paper/layout/wording.js';
import { LEGAL_FORM, nameKey } from './paper/parties/names.js';

const OPENING = 6000;
/** The term is often a later clause. */
const SEARCHED = 80_000;
const TITLE =
  containing(`agreement, contract, lease, deed, addendum, memorandum of understanding, contrat, convention, bail, avenant,
  [a-z]*vertrag, [a-z]*vereinbarung, [a-z]*overeenkomst, contrato, contratto`);
const BINDING = containing(
  `between, parties, hereby, whereas, agrees?, entre, soussignes, convenu, zwischen, parteien, tussen, partijen, tra`,
);
const BETWEEN = /\b(?:between|among|entre(?: les soussignes)?|zwischen|tussen|parties(?= ?:|\n))\b/;
const PREAMBLE_END =
  /\b(?:whereas|recitals|witnesseth|background|now,? therefore|it is agreed|il a ete|preambule|praambel|article 1)\b|§ ?1|\n\s*1\.\s/;
const WORD = "(?:\\p{Lu}[\\p{L}\\d&'’.-]*|\\(\\p{Lu}\\p{L}{1,12}\\))";
const NAME = `${WORD}(?:(?: ?\\n *| )(?:(?:&|of|de|du|et|und|van|von|\\d{1,4}) )?${WORD}){0,7}`;
const COMPANY_ENDING = new RegExp(`^(?:,?\\s+(?:${LEGAL_FORM}|l\\.?p)(?![a-z])\\.?)+`);
const ENDS_AS_COMPANY = new RegExp(`\\s${LEGAL_FORM}\\.?$`);
const NOT_A_NAME = containing(
  'agreement, contract, party, parties, this, exhibit, date, state, the company, whereas, recitals',
);

const TO_DATE = '[ :,(]*(?:(?:as of|as from|on|from|the|this|le|du|am|zum|dem|of|is|shall be)[ :]+){0,3}$';
const leadIn = (terms: string): RegExp => new RegExp(`(?<![a-z])${anyOf(terms)}${TO_DATE}`);
const LEAD_INS = {
  date: leadIn(`dated?, made, entered into, executed, signed, fait (?:a [a-z -]+,? )?le, datum, geschlossen`),
  starts:
    leadIn(`effective(?: date)?, commenc(?:es?|ing|ement date), start(?:s|ing| date)?, begin(?:s|ning)?, takes? effect,
    a compter, prend effet, beginnt, beginn, mit wirkung`),
  ends: leadIn(
    `expir(?:es?|ing|y date|ation date), end(?:s|ing| date)?, terminates?, until, through, jusqu au, prend fin, endet, bis`,
  ),
};

function isTitled(opening: string): boolean {
  const lines = opening.split('\n').flatMap((line) => line.trim() || []);
  return lines.slice(0, 15).some((line) => {
    const folded = foldInPlace(line);
    return (
      TITLE.test(folded) &&
      ((wordCount(line) <= 9 && !/[:|\t]|[a-z]\.$/.test(line)) || /^this [a-z ]{0,50}agreement/.test(folded))
    );
  });
}

/** A name that runs on after a comma to its legal form, or is cut at it. */
function nameAt(text: string, start: number): TextRange | undefined {
  const written = new RegExp(`^${NAME}`, 'u').exec(text.slice(start, start + 160))?.[0];
  if (!written) return undefined;
  const firstLine = written.split('\n')[0]?.trimEnd() ?? written;
  const wraps = ENDS_AS_COMPANY.test(foldInPlace(written)) && !ENDS_AS_COMPANY.test(foldInPlace(firstLine));
  const name = wraps ? written : firstLine;
  const ending =
    COMPANY_ENDING.exec(foldInPlace(text.slice(start + name.length, start + name.length + 30)))?.[0] ?? '';
  return NOT_A_NAME.test(foldInPlace(name)) || name.length < 3
    ? undefined
    : { start, end: start + name.length + ending.length };
}

/** The first party follows "between", and each other one an "and" or a number that ends the last one's description. */
function partyRanges(opening: string): TextRange[] {
  const folded = opening.split('\n').map(foldInPlace).join('\n');
  const from = BETWEEN.exec(folded);
  const start = from ? from.index + from[0].length : 0;
  const preamble = folded.slice(start, start + 1800).split(PREAMBLE_END)[0] ?? '';
  const openers =
    /^|(?:[)”";,.\n]|\s(?=-))\s*(?:- ?)?(?:and|et|und|en)(?: ?-)?(?![a-z])|(?<=[a-z]) and(?= )|\n\s*(?=\(\d\))/g;
  const found: TextRange[] = [];
  for (const opener of preamble.matchAll(openers)) {
    const after = start + opener.index + opener[0].length;
    const skipped =
      /^[\s:]*(?:\(?[\da-c]\)\s*)?(?:(?:la societe|der firma|der|die) )?/.exec(
        folded.slice(after, after + 200),
      )?.[0] ?? '';
    const range = nameAt(opening, after + skipped.length);
    if (!range || range.start < (found.at(-1)?.end ?? 0)) continue;
    const company = ENDS_AS_COMPANY.test(foldInPlace(opening.slice(range.start, range.end)));
    const adjoins = opener.index + start === found.at(-1)?.end;
    if (
      company ||
      (from && (found.length === 0 || (found.length === 1 && (adjoins || !opener[0].startsWith(' ')))))
    )
      found.push(range);
  }
  if (from || found.length !== 1) return found;
  // Without "between", the first party opens the paragraph in which the second stands.
  const earlier = [...opening.slice(0, found[0]?.start).matchAll(/^ *(?=\p{Lu})/gmu)].flatMap(
    (line) => nameAt(opening, line.index + line[0].length) ?? [],
  );
  return [
    ...earlier
      .filter(({ start, end }) => ENDS_AS_COMPANY.test(foldInPlace(opening.slice(start, end))))
      .slice(-1),
    ...found,
  ];
}

export function extractContract(document: Document): Extraction | undefined {
  const opening = document.text.slice(0, OPENING);
  const inTables = sum((document.tables ?? []).map(({ start, end }) => end - start));
  if (inTables > document.text.length * 0.8) return undefined;
  if (!isTitled(opening) || !BINDING.test(foldInPlace(opening)) || wordCount(opening) < 60) return undefined;
  const text = document.text.slice(0, SEARCHED);
  const place = (at: TextRange): Provenance => ({ at, ...placeOf(document, at), confirmedBy: [] });
  const parties = new Map<string, TextField>();
  for (const at of partyRanges(opening)) {
    const value = text.slice(at.start, at.end).replace(/\s+/g, ' ');
    if (!parties.has(nameKey(value))) parties.set(nameKey(value), { kind: 'text', value, ...place(at) });
  }
  const dates = findDates(text.replaceAll('\n', ' '));
  const { dateOrder } = settleConventions(linesOf({ text: opening }), () => [], dates);
  const dated = (lead: RegExp, within: number, clause?: RegExp): DateField | undefined => {
    const before = (start: number, length: number): string =>
      foldInPlace(text.slice(Math.max(0, start - length), start)).replace(/ +/g, ' ');
    const written = dates.find(
      ({ start }) =>
        start < within &&
        lead.test(before(start, 80)) &&
        (start < 1500 || !clause || clause.test(before(start, 260))),
    );
    const value = written && readDate(written, dateOrder);
    return value ? { kind: 'date', value, ...place({ start: written.start, end: written.end }) } : undefined;
  };
  const term = /\bterm\b|this (?:agreement|contract|lease)|contrat|duree|vertrag|laufzeit/;
  const record: ContractRecord = {
    type: 'contract',
    parties: [...parties.values()],
    date: dated(LEAD_INS.date, text.length < OPENING ? OPENING : OPENING / 2),
    starts: dated(LEAD_INS.starts, SEARCHED, term),
    ends: dated(LEAD_INS.ends, SEARCHED, term),
  };
  return {
    kind: 'contract',
    date: (record.date ?? record.starts)?.value,
    records: [record],
    tables: [],
    warnings: [],
  };
}
