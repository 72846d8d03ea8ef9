import type { TextRange } from '../../model/content.js';
import { fold } from '../../text/folding.js';
import { fieldsOf } from './fields.js';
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

const CHUNK = /\p{L}{0,12}[-/_. ]?\d+(?:[-/_.]?\p{L}{0,4}[-/_.]?\d+)*/gu;

/** The references in a field or cell, each with where its serial number stands. */
function referencesIn({ text, figures }: Scene, range: TextRange, year = ''): (Reference & TextRange)[] {
  const found: (Reference & TextRange)[] = [];
  // An id is replaced whole, and its few digits are nobody's serial number.
  const written = text
    .slice(range.start, range.end)
    .replace(/\w{8}(?:-\w{4}){3}-\w{12}|[A-Za-z\d]{7,}/g, (run) =>
      isMachineId(run) ? ' '.repeat(run.length) : run,
    );
  for (const chunk of matchesOf(written, CHUNK)) {
    const offset = range.start + chunk.start;
    const runs = [...matchesOf(chunk.value, /\d+/g)];
    const weight = (run: string): number => run.length - (run === year.slice(2) ? 0.5 : 0);
    const serial = runs
      .filter(({ value, start }) => !figures[offset + start] && !isYear(value) && coreOf(value) !== '')
      .filter(({ value, start }) => start > 0 || value.length < 8 || !isCompactDate(value))
      .reverse()
      .sort((a, b) => weight(b.value) - weight(a.value))[0];
    if (!serial) continue;
    found.push({
      runs: runs.map(({ value }) => value),
      serial: runs.indexOf(serial),
      prefix: fold(/^\p{L}*/u.exec(chunk.value)?.[0] ?? ''),
      start: offset + serial.start,
      end: offset + serial.end,
    });
  }
  const long = found.filter(({ start, end }) => end - start >= 3);
  return long.length > 0 || found.length > 1 ? long : found;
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
export function statedReferences(scene: Scene): (Reference & TextRange)[] {
  const ranges = new Map<number, { range: TextRange; year?: string }>();
  for (const range of matchesOf(scene.text, CUED)) {
    const zone = scene.zones[range.start];
    const isNumbered = /(?:#|n[or°]s?|number|nummer)[ .:]{0,3}$/i.test(
      scene.text.slice(Math.max(0, range.start - 9), range.start),
    );
    const isRound = !isNumbered && /^\d+00$/.test(range.value);
    if (!isRound && zone !== ZONE.figure && zone !== ZONE.code && zone !== ZONE.header)
      ranges.set(range.start, { range });
  }
  for (const row of scene.content.tables?.flatMap((table) => table.rows) ?? []) {
    for (const range of row.cells)
      if (scene.zones[range.start] === ZONE.reference) ranges.set(range.start, { range });
  }
  for (const record of scene.extraction.records) {
    const year = 'date' in record ? record.date?.value.slice(0, 4) : undefined;
    for (const { field, zone } of fieldsOf(record)) {
      if (zone === 'reference' && field.at) ranges.set(field.at.start, { range: field.at, year });
    }
  }
  return [...ranges.values()].flatMap(({ range, year }) => referencesIn(scene, range, year));
}
