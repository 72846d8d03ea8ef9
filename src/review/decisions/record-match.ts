import { groupBy } from '../../model/collections.js';
import { overlaps, type TextRange } from '../../model/content.js';
import type { SourceDocument } from '../../model/private/document.js';
import type { BusinessRecord } from '../../model/records.js';
import { findAmounts } from '../../text/amounts.js';
import type { DecisionOf } from '../../workspace/review-decisions.js';
import { fieldOf, plainValue } from './fields.js';
import { isMisreading } from './misreading.js';

type Values = DecisionOf<'values'>;

export interface Match {
  decision: Values;
  /** Of its record, among those that are read today. */
  position: number;
}

/** Rows that are gained or lost move a record, but not further than this. */
const MOST_MOVED = 50;

const rowOf = (record?: BusinessRecord): TextRange | undefined =>
  record && 'at' in record ? record.at : undefined;

/**
 * A decision holds its record's position and offset, and both move when a later release reads a scan differently.
 * There the record is known by its values. `strays` fit no record, or more than one.
 */
export function matchDecisions(
  source: SourceDocument,
  decisions: readonly Values[],
): { matches: Match[]; strays: Values[] } {
  const unmoved = new Set(decisions.filter((decision) => isUnmoved(source, decision)));
  const others = decisions.filter((decision) => !unmoved.has(decision));
  const moved = [...groupBy(others, (decision) => movedTo(source, decision))].flatMap(
    ([position, [decision, rival]]) =>
      position !== undefined && decision && !rival ? [{ decision, position }] : [],
  );
  const placed = new Set(moved.map(({ decision }) => decision));
  return {
    // What was decided on today's reading comes last, and so has the last word.
    matches: [...moved, ...[...unmoved].map((decision) => ({ decision, position: decision.record }))],
    strays: others.filter((decision) => !placed.has(decision)),
  };
}

function isScanned({ document }: SourceDocument, record: BusinessRecord): boolean {
  const row = rowOf(record);
  return Boolean(row && document.pages?.some((page) => page.source === 'ocr' && overlaps(page, row)));
}

function isUnmoved(source: SourceDocument, decision: Values): boolean {
  const record = source.extraction.records[decision.record];
  if (record?.type !== decision.type || rowOf(record)?.start !== decision.start) return false;
  // Rows are often of one length, so the next can take a lost one's very place.
  return (
    !isScanned(source, record) ||
    compare(record, decision).every(({ name, isSame }) => isSame || decision.corrected.includes(name))
  );
}

interface Comparison {
  name: string;
  isSame: boolean;
  /** It differs, and OCR is not to blame. */
  isOther: boolean;
}

function compare(record: BusinessRecord, { values }: Values): Comparison[] {
  return Object.entries(values).flatMap(([name, typed]) => {
    const field = fieldOf(record, name);
    if (!field || typed === null) return [];
    const read = plainValue(field);
    const isSame = read === typed;
    // Any two days of a year differ in few of their characters, so a date gets one slip.
    const isSlip =
      field.kind === 'date'
        ? [...read].filter((character, at) => character !== typed[at]).length === 1
        : isMisreading(read, typed);
    return { name, isSame, isOther: !isSame && (!isSlip || field.confirmedBy.length > 0) };
  });
}

function movedTo(source: SourceDocument, decision: Values): number | undefined {
  const first = Math.max(0, decision.record - MOST_MOVED);
  const fits = source.extraction.records
    .slice(first, decision.record + MOST_MOVED + 1)
    .flatMap((record, at) => {
      if (record.type !== decision.type || !isScanned(source, record)) return [];
      const fields = compare(record, decision);
      const same = fields.filter(({ isSame }) => isSame).length;
      const unlike = fields.filter(({ isSame }) => !isSame);
      // What the reviewer had to correct may well be misread again, in any way. What was read rightly should stay so.
      const news = unlike.filter(({ name }) => !decision.corrected.includes(name));
      const isFit =
        same > 0 &&
        (news.length === 0 || same >= 2) &&
        unlike.every(({ name, isOther }) => !isOther || (same >= 2 && isStillWrong(record, decision, name)));
      return isFit ? [{ position: first + at, same, isWhole: unlike.length === 0 }] : [];
    });
  const most = Math.max(...fits.map(({ same }) => same));
  const [best, rival] = fits.filter(({ same }) => same === most);
  if (!best || rival || (most < 2 && best.position !== decision.record)) return undefined;
  return best.isWhole || !hasLostNeighbour(source, best.position, decision) ? best.position : undefined;
}

function isStillWrong(record: BusinessRecord, { corrected }: Values, name: string): boolean {
  return corrected.includes(name) && name === 'amount' && !fieldOf(record, name)?.confirmedBy.length;
}

/** Whether a line beside the record, of which no record was made, could as well be the decision's. */
function hasLostNeighbour(
  { document, extraction }: SourceDocument,
  position: number,
  { values }: Values,
): boolean {
  const [before, row, after] = [-1, 0, 1].map((step) => rowOf(extraction.records[position + step]));
  const above = document.text.slice(before?.end, row?.start).trim().split('\n').at(-1);
  const [below] = document.text.slice(row?.end, after?.start).trim().split('\n');
  const amount = (values.amount ?? '').replace('-', '');
  return findAmounts(`${above}\n${below}`).some(({ readings }) =>
    Object.values(readings).some((read) => isMisreading(String(read).replace('-', ''), amount)),
  );
}
