import { journalLines } from '../../../../verifiers/jobs/journal.js';
import { groupBy, unique } from '../../../model/collections.js';
import type { Derivation, TypedRow, TypedTable } from '../../../model/derivation.js';
import { derivedId } from '../../../model/ids.js';
import { type Edit, type Fact, type FactRow, JOURNAL_COLUMNS } from '../../../model/job.js';
import { columnsOf, rowsOfAll } from '../../derive/matching.js';
import type { DerivedRow, RowSearch } from '../../derive/rows.js';
import type { Entry } from './books.js';
import { earlierTables, listed, type Setting, spread, styledLike } from './draft.js';
import { labelColumns, rolesOf } from './labels.js';

/** How a book's entries divide into what came with them, as from a bank's feed, and what people added. */
export interface Feed extends Pick<RowSearch, 'origin'> {
  /** Those of the period that divide so. */
  entries: Entry[];
  earlier: TypedTable[];
  given: string[];
  /** The first is the one that the job is chiefly about. */
  wanted: string[];
  /** Of the given columns, those that say what an entry is, and those that hold its figures. */
  words: string[];
  amounts: string[];
  /** What a script writes where it has no answer. */
  nothing: string;
  /** The rows that hold what people added. */
  rowsOf(entry: Entry): TypedRow[];
  factsOf(entry: Entry, derived: ReadonlyMap<string, DerivedRow>): FactRow[];
  /** A graded row, once its entry has lost its words. */
  unknowable(entry: Entry, row: FactRow): FactRow;
  nameOf(row: FactRow, fact: Fact): string;
  /** They take away what people added and, if the entry is to be `bare`, its words too. */
  edits(entry: Entry, bare: boolean): Edit[];
  brief(paths: string, period: string): string;
  /** The same in a few words, for work that recurs in every period. */
  routine: string;
}

export function feedOf(setting: Setting): Feed | undefined {
  return setting.book.kind === 'journal' ? journalFeed(setting) : tableFeed(setting);
}

const withoutEvidence = (fact: Fact): Fact =>
  fact.type === 'text' && fact.state === 'graded'
    ? { ...fact, state: 'unknowable', derivation: undefined }
    : fact;

const SAMPLE = 300;

/** The latest rows, or rows of all days if those are of one day: a label is recognised by recurring on other days. */
export function sampleOf(rows: readonly TypedRow[]): TypedRow[] {
  const last = rows.slice(-SAMPLE);
  return rows.length > SAMPLE && last[0]?.day === last.at(-1)?.day ? spread(rows, SAMPLE) : last;
}

function tableFeed(setting: Setting): Feed | undefined {
  const { context, period } = setting;
  const earlier = earlierTables(setting);
  const sample = sampleOf(rowsOfAll(earlier));
  const parts = unique(period.entries.map(({ part }) => part));
  const columns = columnsOf(parts.map(({ typed }) => typed));
  const computed = new Set(
    period.entries.flatMap(({ part, segments }) =>
      part.columns
        .filter(({ column }) =>
          segments[0]?.row?.cells.some((cell) => cell.column === column && cell.formula),
        )
        .map(({ name }) => name),
    ),
  );
  const texts = columns
    .filter(({ name, type }) => type === 'text' && !computed.has(name))
    .map(({ name }) => name);
  const varying = texts.filter((name) => unique(sample.map(({ cells }) => cells[name])).length > 1);
  const wanted = labelColumns(varying, sample, rolesOf(parts, context.evidence));
  const [chief] = wanted;
  if (!chief) return undefined;
  const given = columns
    .map(({ name }) => name)
    .filter((name) => !wanted.includes(name) && !computed.has(name));
  const words = varying.filter((name) => given.includes(name));
  const amounts = columns
    .filter(({ name, type }) => type === 'number' && given.includes(name))
    .map(({ name }) => name);
  const own = ({ part }: Entry, names: readonly string[]) =>
    part.columns.filter(({ name }) => names.includes(name));
  return {
    ...{ earlier, given, wanted, words, amounts, nothing: '' },
    entries: period.entries.filter(({ rows }) => rows[0]?.cells[chief]),
    rowsOf: ({ rows }) => rows,
    factsOf: (entry, derived) =>
      entry.rows.map(({ id, cells }) => {
        // The rest of a row is no work while its chief label is open.
        const found = derived.get(id)?.cells ?? {};
        const facts = own(entry, wanted).map(({ column, name, type }): Fact => {
          const derivation = found[chief] && found[name];
          return {
            column,
            type,
            value: cells[name] ?? '',
            state: derivation ? 'graded' : 'open',
            derivation,
          };
        });
        const { deliverable, table } = entry.part;
        return { id: derivedId('fact', id), document: deliverable.document, table, row: id, facts };
      }),
    unknowable(entry, row) {
      const figures = own(entry, amounts).flatMap(({ column, name, type }): Fact[] => {
        const value = entry.rows[0]?.cells[name] ?? '0';
        return Number(value) ? [{ column, type, value, state: 'given' }] : [];
      });
      const [label] = own(entry, [chief]);
      const facts = row.facts.map(
        (fact): Fact =>
          fact.column === label?.column
            ? withoutEvidence(fact)
            : { ...fact, state: 'open', derivation: undefined },
      );
      return { ...row, facts: [...facts, ...figures] };
    },
    nameOf: ({ document, table }, { column }) =>
      parts
        .find((part) => part.deliverable.document === document && part.table === table)
        ?.columns.find((one) => one.column === column)?.name ?? '',
    edits: (entry, bare) =>
      entry.segments.map(({ id, document, row }) => ({
        op: 'change',
        document,
        id,
        cells: [
          ...own(entry, bare ? [...wanted, ...words] : wanted).map(({ column }) => ({ column, text: '' })),
          // A formula's saved result may rest on what was taken away.
          ...(row?.cells ?? []).flatMap(({ column, formula }) =>
            formula ? { column, text: '', formula } : [],
          ),
        ],
      })),
    routine: `Some or all of a period's rows arrive without ${listed(wanted.map((name) => `"${name}"`))}: fill those cells.`,
    brief: (paths, days) =>
      `In ${paths}, some or all rows dated ${days} have been entered without ${listed(wanted.map((name) => `"${name}"`))}. ` +
      'Complete them as the book has been kept so far. Hand in the book itself, with those cells filled where ' +
      'they apply and the other cells of each row as they stand.',
  };
}

/** A journal is fed by the account that most of its entries touch. Each entry keeps its line for that account. */
function journalFeed(setting: Setting): Feed | undefined {
  const { period, book } = setting;
  const recent = book.entries.filter(({ day }) => day <= period.to).slice(-SAMPLE);
  const byAccount = groupBy(
    recent.flatMap(({ rows }) => rows),
    ({ cells }) => cells.account,
  );
  const [account] = [...byAccount].sort((a, b) => b[1].length - a[1].length)[0] ?? [];
  const isFed = ({ cells }: TypedRow): boolean => cells.account === account;
  const earlier = earlierTables(setting, (row) => !isFed(row));
  if (!account || earlier.length === 0) return undefined;
  const words = ['party', 'text'].filter((name) =>
    earlier.some(({ columns }) => columns.some((one) => one.name === name)),
  );
  const entries = period.entries.filter(({ rows }) => rows.length > 1 && rows.filter(isFed).length === 1);
  const fedLines = new Map(entries.flatMap(({ rows }) => rows.map(({ id }) => [id, rows.find(isFed)])));
  const rowsOf = ({ rows }: Entry): TypedRow[] => rows.filter((row) => !isFed(row));
  const origin = ({ id }: TypedRow, column: string): Derivation => {
    const cell: Derivation = { op: 'cell', row: fedLines.get(id)?.id ?? id, column };
    return column === 'amount' ? { op: 'negate', of: cell } : cell;
  };
  return {
    ...{ entries, earlier, words, rowsOf, origin, nothing: 'Unknown' },
    ...{ given: ['date', ...words, 'amount'], wanted: ['account'], amounts: ['amount'] },
    factsOf(entry, derived) {
      const heading = journalLines(entry.segments)[0]?.cells.filter(({ column }) => column < 2) ?? [];
      return rowsOf(entry).map((row, _, all): FactRow => {
        // Nothing in the feed says how an amount was split.
        const derivation = all.length === 1 ? derived.get(row.id)?.cells.account : undefined;
        const state = derivation ? 'graded' : 'open';
        const { account = '', amount = '' } = row.cells;
        const description = heading.find(({ column }) => column === 1)?.text ?? '';
        return {
          id: derivedId('fact', row.id),
          document: entry.part.deliverable.document,
          table: 0,
          after: fedLines.get(row.id)?.segment,
          facts: [
            { column: 0, type: 'date', value: entry.day, state: 'given' },
            { column: 1, type: 'text', value: description, state: 'given' },
            { column: 2, type: 'text', value: account, state, derivation },
            {
              column: 3,
              type: 'number',
              value: amount,
              text: styledLike(entry, amount),
              state,
              derivation: derivation && origin(row, 'amount'),
            },
          ],
        };
      });
    },
    unknowable: (_, row) => ({
      ...row,
      facts: row.facts.map((fact) => (fact.column === 1 ? { ...fact, value: '' } : withoutEvidence(fact))),
    }),
    nameOf: (_, { column }) => JOURNAL_COLUMNS[column]?.name ?? '',
    edits(entry, bare) {
      const fed = entry.rows.find(isFed);
      const [header = '', ...below] = entry.segments.flatMap(({ text }) => text.split('\n'));
      const indent = /^\s*/.exec(below[0] ?? '')?.[0];
      const line = `${indent}${account}  ${styledLike(entry, fed?.cells.amount ?? '0')}`;
      // Comments were written by whoever made the entry, and often name its account.
      const text = `${bare ? header.split(/\s/)[0] : header.replace(/\s*;.*/, '')}\n${line}`;
      return entry.segments.map(({ id, document }) =>
        id === fed?.segment ? { op: 'change', document, id, text } : { op: 'remove', document, id },
      );
    },
    routine: `Some or all of a period's entries arrive with only their line for ${account}: add the missing lines under each, and no entries of your own.`,
    brief: (paths, days) =>
      `In ${paths}, some or all entries dated ${days} have been imported with only their line for ${account}. Complete them ` +
      'as the journal has been kept so far. Hand in the journal itself, with the missing lines added under each ' +
      'such entry: indented, with the account, two spaces and the amount. Keep the lines that are there.',
  };
}
