import { groupBy } from '../../../../model/collections.js';
import type { IsoDate } from '../../../../model/dates.js';
import type { Derivation } from '../../../../model/derivation.js';
import { thousandths } from '../../../../model/quantities.js';
import type { Segment, WorldColumn } from '../../../../model/world.js';
import { cell, type MiningContext } from '../../../../tasks/items/index.js';
import { foldWords } from '../../../../text/folding.js';

const HOURS = /\b(?:hours|hrs|heures|stunden|uren)\b/i;
const CHARGEABLE = /^(?:billable|chargeable|facturable|abrechenbar)\W*$/i;
const NO = /^(?:n|no|non|nein|false|0)$/i;

export interface TimeRow {
  date: IsoDate;
  knownAt: IsoDate;
  /** In thousandths. */
  hours: number;
  hoursFrom: Derivation;
  chargeable: boolean;
  /** The row's text cells, by column. One of them may name the kind of work. */
  texts: Map<number, string>;
}

/** The rows of every list of hours worked, by the id of the party that they were for. */
export function timeRows({ evidence, world }: MiningContext): Map<string, TimeRow[]> {
  const timed = [...groupBy(evidence.records('list_row'), ({ document }) => document)].flatMap(
    ([document, rows]) => {
      const tables = world.file(document)?.tables ?? [];
      return (tables.some(({ columns }) => columns.some(isHours)) ? rows : []).flatMap(
        ({ id, row = '', record }) => {
          const segment = world.segment(row);
          const read =
            segment &&
            record.date &&
            readRow(segment, tables[segment.row?.table ?? 0]?.columns ?? [], record.date.value);
          return read ? { ...read, party: evidence.counterparty(id)?.party.id } : [];
        },
      );
    },
  );
  return groupBy(timed, ({ party }) => party);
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
  return {
    date,
    knownAt,
    hours,
    hoursFrom: cell(id, columns.find(isHours)?.column ?? 0),
    chargeable,
    texts: new Map(texts),
  };
}
