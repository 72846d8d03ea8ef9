import type { TextRange } from '../../model/content.js';
import { fold } from '../../text/folding.js';
import { memoisedInDocument } from '../words/memo.js';
import { isCompactDate, isYear } from './figures.js';
import { isMachineId } from './machine-ids.js';
import { matchesOf, type Scene, ZONE } from './scene.js';

/** An invoice or order number, by the serial number inside it. */
export interface Reference {
  /** Its runs of digits, in order. */
  runs: string[];
  /** Which run is the serial number. */
  serial: number;
  /** The letters before its first digit. */
  prefix: string;
}

/** The serial number without a year or zeros before it: 42, for 0042 and for 20210042. */
export function coreOf(run: string): string {
  return (run.length >= 6 && isYear(run.slice(0, 4)) ? run.slice(4) : run).replace(/^0+/, '');
}

const DIGITS = /\d+/g;
const CHUNK = /\p{L}{0,12}[-/_. ]?\d+(?:[-/_.]?\p{L}{0,4}[-/_.]?\d+)*/gu;

type StatedReference = Reference & TextRange;
type Candidate = TextRange & { serial: number };

/** Each code in a value, with the runs of digits that its text alone allows to be the serial number. */
function runsOf(value: string): (Omit<Reference, 'serial'> & { candidates: Candidate[] })[] {
  // An id is replaced whole, and its few digits are nobody's serial number.
  const written = value.replace(/\w{8}(?:-\w{4}){3}-\w{12}|[A-Za-z\d]{7,}/g, (run) =>
    isMachineId(run) ? ' '.repeat(run.length) : run,
  );
  return matchesOf(written, CHUNK).map((chunk) => {
    const runs: string[] = [];
    const candidates: Candidate[] = [];
    for (const { start, end, value: run } of matchesOf(chunk.value, DIGITS)) {
      const isDate = isYear(run) || (start === 0 && run.length >= 8 && isCompactDate(run));
      if (!isDate && coreOf(run) !== '')
        candidates.push({ start: chunk.start + start, end: chunk.start + end, serial: runs.length });
      runs.push(run);
    }
    return { runs, prefix: fold(/^\p{L}*/u.exec(chunk.value)?.[0] ?? ''), candidates };
  });
}

/** The references in a field or cell, each with where its serial number stands. */
function referencesIn(
  { text, figures }: Scene,
  range: TextRange,
  year: string,
  runsIn: typeof runsOf,
): StatedReference[] {
  const found: StatedReference[] = [];
  for (const { runs, prefix, candidates } of runsIn(text.slice(range.start, range.end))) {
    let [serial, heaviest]: [Candidate | undefined, number] = [undefined, 0];
    for (const candidate of candidates) {
      const run = runs[candidate.serial] as string;
      const weight = run.length - (run === year.slice(2) ? 0.5 : 0);
      if (weight >= heaviest && !figures[range.start + candidate.start])
        [serial, heaviest] = [candidate, weight];
    }
    if (serial)
      found.push({
        runs,
        serial: serial.serial,
        prefix,
        start: range.start + serial.start,
        end: range.start + serial.end,
      });
  }
  if (found.length < 2) return found;
  return found.filter(({ start, end }) => end - start >= 3);
}

const CUE =
  '(?:invoices?|inv|orders?|po|quote|quotation|estimate(?= n| #)|contract(?= n| #)|credit note|cheque|chq|check(?= n| #)|cn|ref|reference|factures?|fact|devis|commande|avoir|rechnung|auftrag|bestellung|gutschrift|lieferschein)';
const NUMBER_SIGN = '(?:no|nos|nr|number|num|n°|nummer)';
const CUED = new RegExp(
  String.raw`(?<!\p{L})${CUE}[ ._:#-]{0,3}(?:${NUMBER_SIGN}[ .:#]{0,4})?(\p{L}{0,5}[-/]?\d{3,}(?:[-/]\d+)*|\p{L}{1,5}[-/]?\d+(?:[-/]\d+)+)(?![.,]\d| ?[%€$£])`,
  'giu',
);
/** Ends the text that stands before a reference, or before a later one of a list. */
export const CUE_BEFORE = new RegExp(
  String.raw`(?:(?<!\p{L})${CUE}[ ._:#-]{0,3}(?:${NUMBER_SIGN}[ .:#]{0,4})?|[nN]° ?:? ?|#)(?:\d+(?:, ?| ?[&+] ?| and | et | und ))*$`,
  'iu',
);

/** References that the structure marks, or that a word such as "invoice" introduces. */
export function statedReferences(scene: Scene): StatedReference[] {
  const ranges = new Map<number, TextRange & { year?: string }>();
  for (const range of matchesOf(scene.text, CUED)) {
    const zone = scene.zones[range.start];
    const isNumbered = /(?:#|n[or°]s?|number|nummer)[ .:]{0,3}$/i.test(
      scene.text.slice(Math.max(0, range.start - 9), range.start),
    );
    const isRound = !isNumbered && /^\d+00$/.test(range.value);
    if (!isRound && zone !== ZONE.figure && zone !== ZONE.code && zone !== ZONE.header)
      ranges.set(range.start, range);
  }
  for (const { table } of scene.tables)
    for (const { cells } of table.rows)
      for (const cell of cells) if (scene.zones[cell.start] === ZONE.reference) ranges.set(cell.start, cell);
  for (const field of scene.fields.references) ranges.set(field.start, field);
  const runsIn = memoisedInDocument(runsOf);
  const stated: StatedReference[] = [];
  for (const range of ranges.values())
    for (const reference of referencesIn(scene, range, range.year ?? '', runsIn)) stated.push(reference);
  return stated;
}
