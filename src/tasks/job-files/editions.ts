import { meets } from '../../../verifiers/derivations/conditions.js';
import { compareText, groupBy, unique } from '../../model/collections.js';
import { addDays, addMonths, earliest, latest } from '../../model/dates.js';
import type { Condition, ValueType } from '../../model/derivation.js';
import { derivedId } from '../../model/ids.js';
import type { Segment } from '../../model/world.js';
import type { World } from '../../runtime/world/world.js';
import { monthName } from '../../text/months.js';
import { type Period, periodOfFile } from '../../text/periods.js';
import { type Blanks, conditionsOf } from './conditions.js';
import { columnIn, type Desk, filesAt, noTable, tablesNamed } from './desk.js';
import type { JobFile } from './file.js';
import { conjuncts, type Formula, parseFormula, printFormula } from './formula.js';
import { firstMatch, isPattern, lineOf, PATTERN_ADVICE, parsePattern } from './patterns.js';
import { malformed, Refusal } from './refusal.js';

/** One value as people wrote it. */
export interface Written {
  /** The same for every job file that asks for this value. */
  place: string;
  segment: Segment;
  line: string;
  /** The words that say what it is. */
  label: string;
  type: ValueType;
  value: string;
}

/** A row of an outcome in a table, or the whole of an outcome in prose. */
export interface OutcomeRow {
  given: ReadonlyMap<string, Written>;
  /** By their `ask`. */
  answers: ReadonlyMap<string, Written>;
}

/** One time that people did the work. */
export interface Edition {
  /** For replies. */
  name: string;
  document: string;
  /** The document of the series that comes before it. */
  previous?: string;
  rows: OutcomeRow[];
  /** The morning of its desk. An outcome without a date has the whole half for a desk. */
  day?: string;
  blanks: Blanks;
}

const MONTHS = { month: 1, quarter: 3, year: 12 };
type Unit = keyof typeof MONTHS;
const MOST_DOCUMENTS = 5000;

export const answersIn = ({ rows }: Pick<Edition, 'rows'>): Written[] =>
  rows.flatMap(({ answers }) => [...answers.values()]);

/** Every period in which the job file's outcome stands, oldest first. Throws `Refusal` if there is none. */
export function editionsOf(file: JobFile, world: World, hindsight: Desk): Edition[] {
  const documents = filesAt(file.outcome, world);
  const [first] = documents;
  if (!first)
    return malformed(`No document is at "${file.outcome}". Copy a path from list, with * for what varies.`);
  if (documents.length > MOST_DOCUMENTS)
    malformed(`"outcome" may cover ${MOST_DOCUMENTS} documents. Narrow it.`);
  const dayOf = (id: string): string => world.firstKnownOf(id)?.knownAt ?? '';
  const series = documents.toSorted((a, b) => compareText(dayOf(a.id), dayOf(b.id)));
  const found = series.flatMap(({ id: document, path }, at) => {
    const rows = (file.rows ? tableRows : proseRows)(file, document, hindsight);
    const parts = groupBy(rows, (row) => {
      const day = earliest(daysOf([row]));
      return !file.rows?.each
        ? ''
        : day && (file.rows.each === 'day' ? day : periodAround(day, file.rows.each).from);
    });
    return [...parts].map(([part, own]) => ({
      document,
      path,
      previous: series[at - 1]?.id,
      part,
      rows: own,
    }));
  });
  if (found.length === 0)
    explainAbsence(
      file,
      series.map(({ id }) => id),
      hindsight,
    );

  // Copies of a document, and its later versions, repeat the same outcome.
  const copies = groupBy(found, (one) =>
    JSON.stringify([daysOf(one.rows), answersIn(one).map(({ value }) => value)]),
  );
  const dated = [...copies.values()]
    .flatMap((same) => same.slice(0, 1))
    .map((one) => ({ ...one, written: earliest(daysOf(one.rows)) }))
    .sort((a, b) => compareText(a.written ?? '', b.written ?? ''));
  return dated.map(({ document, path, previous, part, rows, written }, at) => {
    const last = latest(daysOf(rows));
    const day = file.day === 'written' ? written : file.day === 'after' ? last && addDays(last, 1) : file.day;
    const since = dated[at - 1]?.written;
    const period = periodOf(file, { path, part, written: written ?? day, since });
    const blanks = Object.entries({
      day,
      ...period,
      month: period && `${monthName(Number(period.to.slice(5, 7)))} ${period.to.slice(0, 4)}`,
      year: period?.to.slice(0, 4),
    }).flatMap(([name, value]) => (value ? [[name, value] as const] : []));
    return {
      name: part ? `${path} (${part})` : path,
      document,
      previous,
      rows,
      day,
      blanks: new Map(blanks),
    };
  });
}

/** Refuses a desk that is later than the work. */
export function assertTimely(edition: Edition): void {
  const last = latest(daysOf(edition.rows));
  if (last && edition.day && edition.day > addDays(last, 1))
    throw new Refusal(
      'future',
      `People wrote this on ${last}, so a desk of ${edition.day} holds its future. Set "day" to written or after.`,
    );
}

const daysOf = (rows: OutcomeRow[]): (string | undefined)[] =>
  unique(answersIn({ rows }).map(({ segment }) => segment.knownAt));

function periodAround(day: string, unit: Unit, back = 0): Period {
  const months = MONTHS[unit];
  const from = addMonths(`${day.slice(0, 7)}-01`, -((Number(day.slice(5, 7)) - 1) % months) - back * months);
  return { from, to: addDays(addMonths(from, months), -1) };
}

function periodOf(
  { period, rows }: JobFile,
  { path, part, written, since }: { path: string; part: string; written?: string; since?: string },
): Period | undefined {
  const [which, unit = ''] = period?.split(' ') ?? [];
  if (unit in MONTHS)
    return written ? periodAround(written, unit as Unit, which === 'last' ? 1 : 0) : undefined;
  if (!period && rows?.each)
    return rows.each === 'day' ? { from: part, to: part } : periodAround(part, rows.each);
  const named = period ? undefined : periodOfFile(path);
  if (named && named.from < named.to) return named;
  return since && written && since < written ? { from: since, to: addDays(written, -1) } : undefined;
}

function proseRows({ given, answers }: JobFile, document: string, { view }: Desk): OutcomeRow[] {
  const segments = view.segmentsOf(document);
  const read = (entries: [name: string, words: string][]): Map<string, Written> =>
    new Map(
      entries.flatMap(([name, words]) => {
        const pattern = parsePattern(words);
        const match = firstMatch(pattern, segments);
        if (!match) return [];
        const { segment, start, value } = match;
        const label = `${pattern.before} ${pattern.after}`;
        const place = derivedId('place', segment.id, value);
        return [
          [
            name,
            { place, segment, line: lineOf({ segment, start }), label, type: pattern.type, value },
          ] as const,
        ];
      }),
    );
  const row = {
    answers: read(answers.map(({ ask, wrote }) => [ask, wrote])),
    given: read(Object.entries(given)),
  };
  return row.answers.size > 0 && row.given.size === Object.keys(given).length ? [row] : [];
}

function tableRows(file: JobFile, document: string, hindsight: Desk): OutcomeRow[] {
  const where = filterOf(file);
  return tablesNamed(file.rows?.table, document, hindsight).flatMap((table) => {
    if (!columnsNamed(file).every((name) => columnIn(table, name))) return [];
    const own = where.map((one) => ({ ...one, column: columnIn(table, one.column)?.name ?? one.column }));
    return table.rows.flatMap((row) => {
      const segment = meets(row, own) && hindsight.view.segmentAt({ id: row.segment });
      if (!segment) return [];
      const read = (entries: [name: string, column: string][], label: string): Map<string, Written> =>
        new Map(
          entries.flatMap(([name, heading]) => {
            const { name: column = '', type = 'text' } = columnIn(table, heading) ?? {};
            const value = row.cells[column];
            const place = derivedId('place', segment.id, value ?? '');
            return value ? [[name, { place, segment, line: segment.text, label, type, value }] as const] : [];
          }),
        );
      const given = read(Object.entries(file.given), '');
      const label = [...given.values()]
        .flatMap(({ type, value }) => (type === 'text' ? value : []))
        .join(' ');
      const answers = read(
        file.answers.map(({ ask, wrote }) => [ask, wrote]),
        label,
      );
      return answers.size > 0 && given.size === Object.keys(file.given).length ? { given, answers } : [];
    });
  });
}

const testsOf = ({ rows }: JobFile): Formula[] => (rows?.where ? conjuncts(parseFormula(rows.where)) : []);
const filterOf = (file: JobFile): Condition[] =>
  testsOf(file).flatMap((test) => conditionsOf(test, new Map()));

const columnsNamed = (file: JobFile): string[] => [
  ...Object.values(file.given),
  ...file.answers.map(({ wrote }) => wrote),
  ...filterOf(file).map(({ column }) => column),
];

function explainAbsence(file: JobFile, documents: string[], hindsight: Desk): never {
  const names = columnsNamed(file);
  if (!file.rows)
    return malformed(
      `No document at "${file.outcome}" fits ${names.map((words) => `"${words}"`).join(', ')}. ` +
        PATTERN_ADVICE,
    );
  if (names.some(isPattern))
    malformed('With "rows", "wrote" and "given" name columns, and are not patterns.');
  const { table: name } = file.rows;
  const tables = documents
    .flatMap((document) => tablesNamed(name, document, hindsight))
    .filter((table) => names.every((column) => columnIn(table, column)));
  if (tables.length === 0) noTable(names, name, documents.at(-1) ?? '', hindsight);

  let left = tables.flatMap((table) => table.rows.map((row) => ({ table, row })));
  type Row = (typeof left)[number];
  const spelt = ({ table }: Row, column: string): string => columnIn(table, column)?.name ?? column;
  const has = (one: Row, column: string): boolean => Boolean(one.row.cells[spelt(one, column)]);
  const passed: string[] = [];
  const narrow = (demand: string, holds: (one: Row) => boolean): void => {
    const among = passed.length > 0 ? ` Before this test, ${left.length} passed: ${passed.join('; ')}.` : '';
    left = left.filter(holds);
    if (left.length === 0) malformed(`No row at "${file.outcome}" ${demand}.${among}`);
    passed.push(demand);
  };
  for (const test of testsOf(file)) {
    const where = conditionsOf(test, new Map());
    narrow(`meets ${printFormula(test)}`, (one) =>
      meets(
        one.row,
        where.map((part) => ({ ...part, column: spelt(one, part.column) })),
      ),
    );
  }
  for (const column of Object.values(file.given))
    narrow(`has a value under "${column}"`, (one) => has(one, column));
  const answers = file.answers.map(({ wrote }) => wrote);
  narrow(`has an answer under "${answers.join('" or "')}"`, (one) =>
    answers.some((column) => has(one, column)),
  );
  return malformed(`No row at "${file.outcome}" that passes the tests has the date that "each" needs.`);
}
