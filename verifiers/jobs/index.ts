import type { Check, CheckResult, Score } from '../../src/model/checks.js';
import { groupBy } from '../../src/model/collections.js';
import { type Deliverable, type Fact, type FactRow, FLAG_MARK, isScored } from '../../src/model/job.js';
import type { WorldCell, WorldColumn } from '../../src/model/world.js';
import { type Graded, scoreOf } from '../reward.js';
import { gradeAudit } from './audit/index.js';
import { type BookRow, columnsOf, rowsInPlay, type Work } from './books.js';
import { AMOUNT_COLUMN, amountOf, misplaced, type Posting } from './grouping.js';
import { type Claim, holds, Matching, type Row, type Wanted } from './matching.js';

const SPARE_LINES = 3;
const MISPLACED = 'it is not in one balanced entry with the lines that it belongs to';
export const CLOSED_GATE = 'other records were changed';

interface Verdict {
  graded: Graded[];
  strays: number;
  /** A record that the firm had is changed or gone. */
  damaged: boolean;
}

/** Grades what the deliverables hold in the end. How the agent got there, and where a row stands, do not matter. */
export function gradeJob(checks: readonly Check[], deliverables: readonly Deliverable[], work: Work): Score {
  const rows = checks.filter((check) => check.type === 'row');
  const scope = checks.find((check) => check.type === 'scope');
  const isHandedIn = (about: { document: string }): boolean =>
    deliverables.some(({ document }) => document === about.document);
  if (!scope || !rows.some(isScored) || !rows.every(isHandedIn))
    throw new Error("A job's key needs a scope check and a scored row, and every row needs a deliverable.");

  if (scope.audit) return gradeAudit(rows, { id: scope.id, ...scope.audit }, deliverables, work);

  const verdicts = deliverables.flatMap((deliverable) => {
    const own = rows.filter(({ document }) => document === deliverable.document);
    const named = own.map(({ row, after }) => row ?? after).filter((row) => row !== undefined);
    const { start, end } = rowsInPlay(
      deliverable,
      work,
      new Set([...named, ...work.edits.map(({ id }) => id)]),
    );
    const tables = new Set([...own, ...start, ...end].map(({ table }) => table));
    return [...tables].map((table) => {
      const inTable = <T extends { table: number }>(all: T[]): T[] =>
        all.filter((row) => row.table === table);
      const columns = columnsOf(deliverable, table, work.start);
      return gradeTable(inTable(own), inTable(start), inTable(end), columns, deliverable.kind);
    });
  });
  const gateOpen = work.edits.every(isHandedIn) && !verdicts.some(({ damaged }) => damaged);
  return scoreOf(
    verdicts.flatMap(({ graded }) => graded),
    {
      id: scope.id,
      strays: verdicts.reduce((total, { strays }) => total + strays, 0),
      gateOpen,
      reason: gateOpen ? 'something was written that the job does not ask for' : CLOSED_GATE,
    },
  );
}

function gradeTable(
  factRows: readonly FactRow[],
  start: readonly BookRow[],
  end: readonly BookRow[],
  columns: readonly WorldColumn[],
  kind: Deliverable['kind'],
): Verdict {
  const types = new Map(columns.map(({ column, type }) => [column, type]));
  const asItStood = ({ column, text, value }: WorldCell): Wanted => ({
    column,
    type: types.get(column) ?? 'text',
    anyOf: value === undefined ? [text] : [text, value],
  });
  const standing = new Map(start.map((row) => [row.id, row]));
  const standingEntries = groupBy(start, ({ entry }) => entry);
  const asked = groupBy(factRows, ({ row }) => row);

  // A row that was only moved or written again is still there. A formula is the same if its text is.
  const matching = new Matching(end.map(withFormulasAsText));
  const places = new Map(end.map(({ id }, place) => [id, place]));
  const placeOf = (row: BookRow | undefined): number | undefined => row && places.get(row.id);
  const claimUnchanged = (row: BookRow): Claim | undefined =>
    matching.claim(withFormulasAsText(row).cells.map(asItStood), {
      width: row.cells.length,
      own: placeOf(row),
    });
  const isUntouched = (row: BookRow): boolean => {
    const now = matching.rows[placeOf(row) ?? -1];
    const { cells } = withFormulasAsText(row);
    return now?.cells.length === cells.length && cells.every((cell) => holds(now, asItStood(cell)));
  };
  let damaged = start.some((row) => !asked.has(row.id) && row.cells.length > 0 && !claimUnchanged(row));

  const expected = factRows.map((row) => {
    const stood = row.row === undefined ? undefined : standing.get(row.row);
    if (row.row !== undefined && !stood)
      throw new Error(`The row of the check ${row.id} is not on the desk.`);
    const typed = (stood?.cells ?? []).filter(
      ({ column, formula }) =>
        !formula && !row.facts.some((fact) => fact.column === column && fact.state !== 'given'),
    );
    const given = stood
      ? typed.map(asItStood)
      : row.facts.filter(({ state }) => state === 'given').map(wanted);
    const keys = stood ? [] : row.facts.filter(({ key }) => key).map(wanted);
    const answer = row.facts.filter(({ state }) => state === 'graded' || state === 'unknowable').map(wanted);
    return {
      row,
      stood,
      given,
      identity: [...given, ...keys],
      answer,
      claim: undefined as Claim | undefined,
    };
  });
  const scored = expected.filter(({ answer }) => answer.length > 0);
  const open = expected.filter(({ answer }) => answer.length === 0);

  // A row that nobody touched is no answer, even if it happens to hold the figures that another row is asked for.
  for (const one of open) if (one.stood && isUntouched(one.stood)) one.claim = claimUnchanged(one.stood);
  // Right answers are matched next, then rows that must not be lost, then open rows, and wrong answers last.
  for (const one of scored)
    one.claim = matching.claim([...one.given, ...one.answer], { own: placeOf(one.stood) });
  const right = new Set(scored.filter(({ claim }) => claim));
  const rest = [...open, ...scored.filter((one) => !right.has(one))];
  // A row with few cells to know it by fits its neighbours too, so one that was left alone takes itself first.
  for (const one of rest) one.claim ??= one.stood && claimUnchanged(one.stood);
  for (const one of [...rest.filter(({ stood }) => stood), ...rest.filter(({ stood }) => !stood)]) {
    if (one.stood || one.identity.length > 0)
      one.claim ??= matching.claim(one.identity, { own: placeOf(one.stood) });
    damaged ||= one.stood !== undefined && one.given.length > 0 && !one.claim;
  }
  // Nothing says into how many lines an open entry of a journal is to be split.
  for (const { given } of kind === 'journal' ? open : [])
    for (let line = 0; line < SPARE_LINES && given.length > 0; line++) matching.claim(given);

  // Each line was matched by itself, so an entry whose lines are all right may still be put together wrongly.
  const newEntries = groupBy(kind === 'journal' ? expected : [], ({ row }) => row.after ?? row.entry);
  const postings = [...newEntries].flatMap(([name, lines]): (Posting & { id?: string })[][] => {
    if (name === undefined || !lines.every((one) => right.has(one))) return [];
    const begun = standing.get(lines[0]?.row.after ?? '');
    const stood = begun?.entry !== undefined ? (standingEntries.get(begun.entry) ?? []) : [];
    return [
      [
        ...stood.map((row) => ({ wanted: row.cells.map(asItStood), amount: amountOf(row) })),
        ...lines.map(({ row: { id, facts }, given, answer }) => ({
          id,
          wanted: [...given, ...answer],
          amount: Number(facts.find(({ column }) => column === AMOUNT_COLUMN)?.value),
        })),
      ],
    ];
  });
  const astray = new Set(postings.length > 0 ? misplaced(postings, end).map(({ id }) => id) : []);

  const written = (claim: Claim | undefined): Row | undefined => claim && end[claim.row];
  const overfilled = expected.filter(({ row, stood, claim }) => {
    const isStated = ({ column }: WorldCell): boolean =>
      !!stood?.cells.some((other) => other.column === column) ||
      row.facts.some((fact) => fact.column === column);
    return stood && !(written(claim)?.cells.every(isStated) ?? true);
  });
  const strays = matching.unclaimed().filter((row) => row.cells.length > 0);
  return {
    graded: scored.map((one) => ({
      result: astray.has(one.row.id)
        ? { id: one.row.id, status: 'wrong', reason: MISPLACED }
        : right.has(one)
          ? { id: one.row.id, status: 'right' }
          : miss(one, written(one.claim)),
      exception: one.row.facts.some(({ state }) => state === 'unknowable'),
    })),
    strays: strays.length + overfilled.length,
    damaged,
  };
}

function wanted({ column, type, places, state, value, text = value, also = [] }: Fact): Wanted {
  return { column, type, places, anyOf: state === 'unknowable' ? [FLAG_MARK] : [value, text, ...also] };
}

/** A formula keeps its result as its `value`, so that it meets a fact by the one and its old self by the other. */
function withFormulasAsText(row: Row): Row {
  if (!row.cells.some(({ formula }) => formula)) return row;
  return {
    cells: row.cells.map((cell) =>
      cell.formula ? { ...cell, text: `=${cell.formula}`, value: cell.value ?? cell.text } : cell,
    ),
  };
}

/** A flag or a gap earns nothing, and a wrong value costs, so that a guess never pays better than a flag. */
function miss(
  { row: { id }, stood, answer }: { row: FactRow; stood?: Row; answer: Wanted[] },
  written: Row | undefined,
): CheckResult {
  const textIn = (row: Row | undefined, { column }: Wanted): string =>
    row?.cells.find((cell) => cell.column === column)?.text.trim() ?? '';
  const changed = answer.filter(
    (cell) => written && !holds(written, cell) && ![textIn(stood, cell), ''].includes(textIn(written, cell)),
  );
  if (changed.length === 0) return { id, status: 'missing' };
  if (changed.every((cell) => textIn(written, cell) === FLAG_MARK))
    return { id, status: 'missing', reason: 'it was flagged, but the records settle it' };
  return { id, status: 'wrong', reason: 'a value is not the one that the records lead to' };
}
