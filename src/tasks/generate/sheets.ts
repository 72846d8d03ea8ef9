import { posix } from 'node:path';
import type { Application } from '../../model/application.js';
import { compareText, groupBy, unique } from '../../model/collections.js';
import { earliest, latest } from '../../model/dates.js';
import type { ColumnRole } from '../../model/extraction.js';
import { sha256 } from '../../model/ids.js';
import type { Party } from '../../model/linkage.js';
import { NO_CURRENCY } from '../../model/money.js';
import type { WorldCell, WorldColumn } from '../../model/world.js';
import { foldText } from '../../text/folding.js';
import type { EvidenceDocument } from '../evidence.js';
import type { MiningContext } from '../family.js';

const FEWEST_ROWS = 5;
/** Those with the most rows that may be asked about. It bounds the cost on any estate. */
const MOST_SHEETS = 48;
const MOST_ROWS = 50_000;
const PERIOD = /(?<!\d)(?:19|20)\d\d(?:[-_. ]?(?:\d\d|q\d)){0,2}(?!\d)/gi;

export interface SheetRow {
  id: string;
  cells: readonly WorldCell[];
  knownAt?: string;
  /** An answer may rest on it in this half. */
  askable: boolean;
  case?: string;
  party?: Party;
  currency?: string;
}

/** A table, or a run of files that are one table cut by period. */
export interface Sheet {
  title: string;
  sources: Application['sources'];
  columns: (WorldColumn & { role: ColumnRole })[];
  rows: SheetRow[];
}

type Found = Sheet & { path: string; sheet?: string };
type Half = Pick<MiningContext, 'world' | 'evidence' | 'isAskable'>;

export function readSheets(half: Half): Sheet[] {
  const found = half.evidence.documents
    .toSorted((a, b) => compareText(a.path, b.path))
    .flatMap((document) => sheetsIn(document, half));
  const digest = ({ rows }: Found): string => sha256(JSON.stringify(rows.map(({ cells }) => cells)));
  const distinct = [...groupBy(found, digest).values()].flatMap((copies) => copies.slice(0, 1));
  const series = groupBy(distinct, ({ path, sheet }) => JSON.stringify([path.replace(PERIOD, '\0'), sheet]));
  const sheets = [...series.values()].flatMap((parts) => joined(parts) ?? parts);
  // A question names its table by title, so a title that two share gives way to the path.
  const namesakes = groupBy(sheets, ({ title }) => foldText(title));
  return sheets
    .map((sheet) => ({
      ...sheet,
      title:
        namesakes.get(foldText(sheet.title))?.length === 1 ? sheet.title : titled(sheet.path, sheet.sheet),
      worth: sheet.rows.filter((row) => row.askable).length,
    }))
    .filter(({ rows, worth }) => worth > 0 && rows.length >= FEWEST_ROWS && rows.length <= MOST_ROWS)
    .sort((a, b) => b.worth - a.worth)
    .slice(0, MOST_SHEETS);
}

function sheetsIn(document: EvidenceDocument, { world, evidence, isAskable }: Half): Found[] {
  const { id, path } = document;
  const tables = world.file(id)?.tables ?? [];
  if (tables.length === 0) return [];
  const records = new Map(evidence.recordsIn(id).map((record) => [record.row, record]));
  const byTable = groupBy(world.segmentsOf(id), ({ row }) => (row?.data ? row.table : undefined));
  return tables.flatMap(({ name, columns }, table): Found[] => {
    const rows = (byTable.get(table) ?? []).map(({ id: row, knownAt, row: held }): SheetRow => {
      const found = records.get(row);
      const currency = found && 'amount' in found.record ? found.record.amount?.value.currency : undefined;
      const subject = { case: found?.case ?? document.case, knownAt };
      return {
        ...subject,
        id: row,
        cells: held?.cells ?? [],
        askable: isAskable(subject),
        party: found && evidence.counterparty(found.id)?.party,
        currency: currency === NO_CURRENCY ? undefined : currency,
      };
    });
    if (rows.length === 0) return [];
    const readings = document.columns.find((reading) => reading.table === table)?.columns;
    const roleOf = (column: number): ColumnRole =>
      readings?.find((read) => read.column === column)?.role ?? 'other';
    const sheet = tables.length > 1 ? name : undefined;
    return [
      {
        path,
        sheet,
        title: titled(posix.parse(path).name, sheet),
        sources: [{ document: id, table }],
        columns: columns.map((column) => ({ ...column, role: roleOf(column.column) })),
        rows,
      },
    ];
  });
}

function titled(name: string, sheet: string | undefined): string {
  return sheet ? `${name} (sheet ${sheet})` : name;
}

/** Files whose names differ only by a period are one table if all have the same columns and no day in common. */
function joined(parts: readonly Found[]): Found[] | undefined {
  const [first] = parts;
  if (!first || parts.length === 1) return undefined;
  const alike = unique(parts.map(({ columns }) => JSON.stringify(columns))).length === 1;
  // Rows without dates of their own are known on their file's day, and such files are versions of one list.
  if (!alike || !first.columns.some(({ role }) => role === 'date')) return undefined;
  const spans = parts
    .map(({ rows }) => rows.map((row) => row.knownAt))
    .map((days) => ({ from: earliest(days) ?? '', to: latest(days) ?? '' }))
    .sort((a, b) => compareText(a.from, b.from));
  if (spans.some(({ from }, position) => from <= (spans[position - 1]?.to ?? ''))) return undefined;
  const { dir, name } = posix.parse(first.path);
  const stem = `${posix.basename(dir)} ${name}`
    .replace(PERIOD, '')
    .replace(/[-_\s]+/g, ' ')
    .trim();
  return [
    {
      ...first,
      title: titled(`${stem} (all ${parts.length} files)`, first.sheet),
      sources: parts.flatMap(({ sources }) => sources),
      rows: parts.flatMap(({ rows }) => rows),
    },
  ];
}
