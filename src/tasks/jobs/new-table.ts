import { derivedId } from '../../model/ids.js';
import type { Deliverable, Edit, NewFile } from '../../model/job.js';
import type { WorldColumn } from '../../model/world.js';

export interface NewTable {
  deliverable: Deliverable;
  /** To be merged into the job's view. */
  view: { files: NewFile[]; edits: Edit[] };
  /** The ids of the rows that are filled in beforehand. */
  rows: string[];
}

const documentAt = (path: string): string => derivedId('doc', 'new', path);

/** The id of a new table's row, counted from 0 below its header, so that a derivation can read a given cell. */
export const rowOfNewTable = (path: string, position: number): string =>
  derivedId('row', documentAt(path), position + 1);

/** A CSV or XLSX for a job to fill. It lies on the desk with its header, and with `rows` under it. */
export function newTable(
  path: string,
  columns: readonly Omit<WorldColumn, 'column'>[],
  rows: readonly (readonly string[])[] = [],
): NewTable {
  const document = documentAt(path);
  const edits = [columns.map(({ name }) => name), ...rows].map((texts, index): Edit => {
    const data = index > 0;
    const cells = texts
      .map((text, column) => ({
        column,
        text,
        ...(data && columns[column]?.type !== 'text' && { value: text }),
      }))
      .filter(({ text }) => text !== '');
    const id = data ? rowOfNewTable(path, index - 1) : derivedId('seg', document, index);
    return { op: 'add', document, id, row: { table: 0, index, data, cells } };
  });
  const file: NewFile = {
    id: document,
    path,
    format: path.endsWith('.xlsx') ? 'xlsx' : 'csv',
    tables: [{ name: 'Table 1', columns: columns.map(({ name, type }, column) => ({ column, name, type })) }],
  };
  return {
    deliverable: { path, document, kind: 'table' },
    view: { files: [file], edits },
    rows: edits.slice(1).map(({ id }) => id),
  };
}
