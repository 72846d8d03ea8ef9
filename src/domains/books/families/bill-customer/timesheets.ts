import type { IsoDate } from '../../../../model/dates.js';
import { thousandths } from '../../../../model/quantities.js';
import type { Segment, WorldColumn } from '../../../../model/world.js';
import type { MiningContext } from '../../../../tasks/family.js';
import { foldWords } from '../../../../text/folding.js';

const HOURS = /\b(?:hours|hrs|heures|stunden|uren)\b/i;
const CHARGEABLE = /^(?:billable|chargeable|facturable|abrechenbar)\W*$/i;
const NO = /^(?:n|no|non|nein|false|0)$/i;

export interface TimeRow {
  row: string;
  date: IsoDate;
  knownAt: IsoDate;
  /** In thousandths. */
  hours: number;
  chargeable: boolean;
  /** The row's text cells, by column. One of them may name the kind of work. */
  texts: Map<number, string>;
}

/** The rows of every list of hours worked, by the id of the party that they were for. */
export function timeRows({ evidence, world }: MiningContext): Map<string, TimeRow[]> {
  const rows = new Map<string, TimeRow[]>();
  const timed = new Map<string, boolean>();
  for (const { id, row, document, record } of evidence.records('list_row')) {
    const tables = timed.get(document) === false ? [] : (world.file(document)?.tables ?? []);
    timed.set(
      document,
      tables.some(({ columns }) => columns.some(isHours)),
    );
    const segment = timed.get(document) ? world.segment(row ?? '') : undefined;
    const party = evidence.counterparty(id)?.party.id;
    const read =
      segment &&
      record.date &&
      readRow(segment, tables[segment.row?.table ?? 0]?.columns ?? [], record.date.value);
    if (!party || !read) continue;
    const own = rows.get(party) ?? [];
    own.push(read);
    rows.set(party, own);
  }
  return rows;
}

function isHours({ name, type }: WorldColumn): boolean {
  return type === 'number' && HOURS.test(name);
}

function readRow(
  { id, row, knownAt }: Segment,
  columns: readonly WorldColumn[],
  date: IsoDate,
): TimeRow | undefined {
  const cellIn = (wanted: WorldColumn | undefined): { text: string; value?: string } | undefined =>
    row?.cells.find(({ column }) => column === wanted?.column);
  const hours = thousandths(cellIn(columns.find(isHours))?.value);
  if (!hours || !knownAt) return undefined;
  const texts = columns
    .filter(({ type }) => type === 'text')
    .map((column) => [column.column, foldWords(cellIn(column)?.text ?? '').join(' ')] as const);
  const chargeable = !NO.test(cellIn(columns.find(({ name }) => CHARGEABLE.test(name)))?.text.trim() ?? '');
  return { row: id, date, knownAt, hours, chargeable, texts: new Map(texts) };
}
