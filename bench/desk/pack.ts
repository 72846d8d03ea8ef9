import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { addDays } from '../../src/model/dates.js';
import type { FactRow } from '../../src/model/job.js';
import { rowText, type WorldCell, type WorldColumn, type WorldDocument } from '../../src/model/world.js';
import { writeManifest } from '../../src/pack/manifest.js';
import { openWorld } from '../../src/pack/world/open.js';
import { HALF_FILES, writeKeyedTasks } from '../../src/runtime/half-files.js';
import { writeWorld } from '../../src/runtime/world/writer.js';
import { assembleJob } from '../../src/tasks/jobs/assemble.js';

const [FIRST_DAY, MORNING] = ['2025-01-01', '2025-12-01'];
const [BOOK_ROWS, TABLE_ROWS, PAGE_LINES] = [2000, 100, 40];
const COLUMNS: WorldColumn[] = [
  { column: 0, name: 'Date', type: 'date' },
  { column: 1, name: 'Party', type: 'text' },
  { column: 2, name: 'Net', type: 'number' },
  { column: 3, name: 'Tax', type: 'number' },
];

/** A pack with one job: December of a cash book. Of every 20 other documents, 9 are PDFs, 9 mails and 2 tables. */
export function writeJobPack(pack: string, count: number): string {
  const book = table('book', 'xlsx', BOOK_ROWS);
  const others = Array.from({ length: count - 1 }, (_, n) => {
    if (n % 20 < 2) return table(`table${n}`, n % 20 ? 'csv' : 'xlsx', TABLE_ROWS);
    return n % 2 ? invoice(`invoice${n}`, n) : mail(`mail${n}`, n);
  });
  const half = join(pack, 'train');
  mkdirSync(half, { recursive: true });
  writeWorld(join(half, HALF_FILES.world), [book, ...others], {});
  const rows = [...book.segments]
    .filter(({ knownAt = '' }) => knownAt >= MORNING)
    .map(
      ({ id, row }): FactRow => ({
        id,
        document: book.id,
        table: 0,
        facts: COLUMNS.map(({ column, type }) => ({
          column,
          type,
          value: row?.cells[column]?.text ?? '',
          state: 'graded',
        })),
      }),
    );
  const world = openWorld(join(half, HALF_FILES.world));
  const job = assembleJob(
    'continue',
    {
      ...{
        name: ['bench'],
        origin: 'observed',
        brief: 'Write up December.',
        subjects: [],
        cases: [],
        concealed: [],
      },
      ...{ lazy: {}, baselines: {}, decoys: { tried: 0, explained: 0 }, rows },
      view: { before: MORNING, hide: [], show: [] },
      deliverables: [{ path: book.path, document: book.id, kind: 'table' }],
    },
    world,
  );
  world.close();
  writeKeyedTasks(half, [job]);
  writeManifest(pack, { rights_id: 'bench', uses: ['train'], recipients: [], splits: ['train'] });
  return job.task.id;
}

function table(id: string, format: string, length: number): WorldDocument {
  const money = (column: number, amount: number): WorldCell => ({
    column,
    text: amount.toFixed(2),
    type: 'number',
    format: '#,##0.00',
  });
  const segments = Array.from({ length }, (_, index) => {
    const knownAt = addDays(FIRST_DAY, Math.floor((365 * index) / length));
    const cells: WorldCell[] =
      index === 0
        ? COLUMNS.map(({ column, name }) => ({ column, text: name }))
        : [
            { column: 0, text: knownAt, type: 'date' },
            { column: 1, text: `Fictional firm ${index % 97}` },
            money(2, 5 * index),
            { ...money(3, index), ...(format === 'xlsx' && { formula: `C${index + 1}*0.2` }) },
          ];
    const row = { table: 0, index, data: index > 0, cells };
    return { id: `${id}_${index}`, document: id, text: rowText(cells), knownAt, line: row.data, row };
  });
  return {
    id,
    path: `Books/${id}.${format}`,
    format,
    tables: [{ name: 'Sheet', columns: COLUMNS }],
    segments,
  };
}

function single(id: string, path: string, text: string, layout: object): WorldDocument {
  const segment = { id: `${id}_0`, document: id, text, knownAt: FIRST_DAY, line: false, ...layout };
  return { id, path, format: path.slice(-3), tables: [], segments: [segment] };
}

function invoice(id: string, n: number): WorldDocument {
  let text = '';
  const phrases = Array.from({ length: PAGE_LINES }, (_, line) => {
    const start = text.length;
    text += `Item ${line} of fictional invoice ${n}: ${n + line}.50\n`;
    return { start, end: text.length - 1, x: 60, y: 60 + 18 * line, width: 200, size: 10 };
  });
  return single(id, `Invoices/${n % 12}/${id}.pdf`, text, { page: { width: 595, height: 842, phrases } });
}

function mail(id: string, n: number): WorldDocument {
  const text = `Invoice ${n}\n\n${`Please pay fictional invoice ${n} by the end of the month.\n`.repeat(20)}`;
  const end = text.indexOf('\n');
  const layout = { to: [], cc: [], subject: { start: 0, end }, body: { start: end + 2, end: text.length } };
  return single(id, `Mail/${n % 12}/${id}.eml`, text, { mail: layout });
}
