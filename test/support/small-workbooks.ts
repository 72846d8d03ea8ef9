import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { mineTasks } from '../../src/domains/families.js';
import { rowText } from '../../src/model/world.js';
import { openWorld } from '../../src/pack/world/open.js';
import { writeWorld } from '../../src/runtime/world/writer.js';
import { Evidence } from '../../src/tasks/evidence.js';

/** A cell is text, a number, or `[formula, saved value]`. */
export function rowsOf(sheets) {
  return Object.values(sheets).flatMap((rows, table) =>
    rows.map((row, index) => ({
      table,
      index,
      data: true,
      cells: row.flatMap((cell, column) => {
        if (cell === undefined) return [];
        const [formula, value] = Array.isArray(cell) ? cell : [undefined, cell];
        return [
          { column, text: String(value), formula, type: typeof value === 'number' ? 'number' : undefined },
        ];
      }),
    })),
  );
}

export function workbook(id, sheets, { knownAt, path = `${id}.xlsx` } = {}) {
  const rows = rowsOf(sheets);
  const columns = [...'ABCDEFG'].map((name, column) => ({ column, name, type: 'text' }));
  return {
    id,
    path,
    format: 'xlsx',
    tables: Object.keys(sheets).map((name) => ({ name, columns })),
    segments: rows.map((row, at) => ({
      id: `${id}_${at}`,
      document: id,
      knownAt,
      line: true,
      text: rowText(row.cells),
      row,
    })),
  };
}

export function message(id, knownAt, body) {
  const segment = {
    id: `${id}_text`,
    document: id,
    knownAt,
    line: false,
    text: `Subject: Figures\n\n${body}`,
  };
  return { id, path: `${id}.eml`, format: 'eml', tables: [], segments: [segment] };
}

export function mined(family, documents) {
  const file = join(mkdtempSync(join(tmpdir(), 'deskwork-sheets-')), 'world.sqlite');
  writeWorld(file, documents, {});
  const world = openWorld(file);
  const evidence = new Evidence({
    documents: documents.map(({ id, path, format, segments }) => ({
      id,
      path,
      format,
      kind: format === 'eml' ? 'mail' : 'table',
      knownAt: segments[0].knownAt,
      columns: [],
      case: id,
    })),
    cases: documents.map(({ id }) => ({ id, side: 'train' })),
    ...{ records: [], parties: [], links: [], duplicates: [], threads: [] },
  });
  const { proven, families } = mineTasks(world, evidence, { split: 'train', families: [family] });
  return { world, evidence, proven, dropped: families[0].dropped };
}
