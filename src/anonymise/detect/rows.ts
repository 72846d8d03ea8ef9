import type { Row, Table } from '../../model/content.js';
import type { Extraction, TableReading } from '../../model/extraction.js';

type RowRole = TableReading['rows'][number]['role'];

/** A table with what extraction made of it. */
export interface ReadTable {
  table: Table;
  columns: TableReading['columns'];
  /** Whether extraction found a header row. */
  hasHeader: boolean;
  roleOf(row: Row): RowRole;
}

export function readTables(tables: Table[], readings: Extraction['tables']): ReadTable[] {
  return tables.map((table, position) => {
    const { columns = [], rows = [] } = readings.find((reading) => reading.table === position) ?? {};
    // Nearly every row holds data, so only the others are listed.
    const roles = new Map<number, RowRole>();
    for (const { index, role } of rows) if (role !== 'data') roles.set(index, role);
    const hasHeader = [...roles.values()].includes('header');
    return { table, columns, hasHeader, roleOf: ({ index }) => roles.get(index) ?? 'data' };
  });
}
