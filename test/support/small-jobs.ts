import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { rowText } from '../../src/model/world.js';
import { writeManifest } from '../../src/pack/manifest.js';
import { openWorld } from '../../src/pack/world/open.js';
import { writeKeyedTasks } from '../../src/runtime/half-files.js';
import { writeWorld } from '../../src/runtime/world/writer.js';
import { assembleJob } from '../../src/tasks/jobs/assemble.js';
import { newTable } from '../../src/tasks/jobs/new-table.js';
import { scratch } from '../build/folders.js';

export const MORNING = '2025-03-01';

const columns = (...described) =>
  described.map((text, column) => ({ column, name: text.split(':')[0], type: text.split(':')[1] ?? 'text' }));
const money = (text, formula = undefined) => ({
  text,
  value: text,
  type: 'number',
  format: '"£"#,##0.00',
  formula,
});
const day = (text) => ({ text, value: text, type: 'date', format: 'dd/mm/yyyy' });

function row(document, table, index, knownAt, given, data = true) {
  const cells = given.flatMap((cell, column) =>
    cell === '' ? [] : { column, ...(typeof cell === 'string' ? { text: cell } : cell) },
  );
  const id = `${document}_${table}_${index}`;
  return { id, document, knownAt, line: data, text: rowText(cells), row: { table, index, data, cells } };
}

const text = (id, path, knownAt, words, more = {}, format = 'text') => ({
  id,
  path,
  format,
  tables: [],
  segments: [{ id: `${id}_text`, document: id, knownAt, text: words, line: false, ...more }],
});

/** A cash book with its newest rows first, and a sheet of totals. `later` is what March brought. */
function cashBook(id, path, later) {
  const lines = [
    ...later,
    ['2025-02-20', 'Acorn Fictions', '300.2', '007'],
    ['2025-02-07', '=Bramble Fictions', '0.2', 'N/A'],
    ['2025-01-05', 'Café Fictif', '1200.1', '12'],
  ];
  const total = lines.reduce((sum, line) => sum + Number(line[2]), 0).toFixed(2);
  return {
    id,
    path,
    format: 'xlsx',
    tables: [
      {
        name: 'Cash',
        columns: columns('Date:date', 'Party', 'Amount:number', 'Code', 'Twice:number'),
        widths: { 1: 32 },
      },
      { name: 'Totals', columns: columns('What', 'Sum:number') },
    ],
    segments: [
      row(id, 0, 0, '2025-01-05', ['Date', 'Party', 'Amount', 'Code', 'Twice'], false),
      ...lines.map(([date, party, amount, code], at) =>
        row(id, 0, at + 1, date, [
          day(date),
          party,
          money(amount),
          code,
          money(String(2 * Number(amount)), `C${at + 2}*2`),
        ]),
      ),
      row(id, 1, 0, '2025-01-05', ['What', 'Sum'], false),
      row(id, 1, 1, '2025-01-05', ['All', money(total, `SUM(Cash!C2:C${lines.length + 1})`)]),
    ],
  };
}

const typed = (written, value) => ({ text: written, value });
function register(id, path) {
  const lines = [
    [typed('13/01/2025', '2025-01-13'), 'Zoë "Z", Fictions', typed('1,200.10', '1200.10'), '0042'],
    [typed('03/02/2025', '2025-02-03'), '@home', typed('-0.50', '-0.50'), 'None'],
    [typed('04/02/2025', '2025-02-04'), 'Acorn Fictions', typed('1000', '1000'), ''],
  ];
  return {
    id,
    path,
    format: 'csv',
    tables: [{ name: 'Table 1', columns: columns('Date:date', 'Party', 'Amount:number', 'Code') }],
    segments: [
      row(id, 0, 0, '2025-01-13', ['Date', 'Party', 'Amount', 'Code'], false),
      ...lines.map((cells, at) => row(id, 0, at + 1, `2025-${['01-13', '02-03', '02-04'][at]}`, cells)),
    ],
  };
}

const LETTER = 'From: Ann Fiction <ann@fiction.example>\nSubject: Oak\n\nThe bill is attached.';
const at = (part) => ({ start: LETTER.indexOf(part), end: LETTER.indexOf(part) + part.length });
const BILL = 'Invoice F-101\nTotal 1,234.50';

export function documents(later = [['2025-03-14', 'Future Fictions', '1234.5', 'X9']]) {
  return [
    cashBook('cash', 'Books/cash.xlsx', later),
    cashBook('other', 'Books/copy.xls', later),
    register('log', 'Books/log.csv'),
    register('old', 'Books/old log.csv'),
    {
      ...text('journal', 'Books/main.journal', '', ''),
      segments: [
        '2025-01-05 Rent\n    expenses:rent  $100.00\n    assets:bank',
        '2025-02-05 Rent\n    expenses:rent  $100.00\n    assets:bank',
      ].map((entry, n) => ({
        id: `entry_${n}`,
        document: 'journal',
        knownAt: entry.slice(0, 10),
        text: entry,
        line: true,
      })),
    },
    text(
      'mail',
      'Mail/1.eml',
      '2025-02-02',
      LETTER,
      {
        mail: {
          from: { name: at('Ann Fiction'), address: at('ann@fiction.example') },
          to: [],
          cc: [],
          subject: at('Oak'),
          body: at('The bill is attached.'),
        },
      },
      'eml',
    ),
    text(
      'bill',
      'Mail/1.eml/bill.jpg',
      '2025-02-02',
      BILL,
      {
        page: {
          width: 595,
          height: 842,
          phrases: [
            { start: 0, end: 13, x: 60, y: 80, width: 65, size: 10 },
            { start: 14, end: 28, x: 60, y: 120, width: 70, size: 10 },
          ],
        },
      },
      'jpeg',
    ),
    text('note', '../Notes/what: next?.docx', '2025-02-03', 'Pay on Friday.', {}, 'docx'),
    ...later.map(([date, party], n) => text(`later${n}`, `${party}/letter.txt`, date, `${party} writes`)),
  ];
}

const fact = (column, type, value) => ({ column, type, value, state: 'graded' });
const newRows = (document) =>
  [
    ['2025-03-14', 'Future Fictions', '1234.5'],
    ['2025-03-04', 'Müller Fictions', '-7'],
  ].map(([date, party, amount], n) => ({
    id: `new${n}`,
    document,
    table: 0,
    facts: [fact(0, 'date', date), { ...fact(1, 'text', party), key: true }, fact(2, 'number', amount)],
  }));
const list = (path) => {
  const { deliverable, view } = newTable(path, columns('Date:date', 'Party', 'Amount:number'));
  return { deliverables: [deliverable], view, rows: newRows(deliverable.document) };
};
const own = (path, document, kind = 'table') => [{ path, document, kind }];

const DRAFTS = {
  workbook: { deliverables: own('Books/cash.xlsx', 'cash'), rows: newRows('cash') },
  register: { deliverables: own('Books/log.csv', 'log'), rows: newRows('log') },
  newCsv: list('list.csv'),
  newXlsx: list('list.xlsx'),
  cells: {
    deliverables: own('Books/cash.xlsx', 'cash'),
    view: { blank: [{ document: 'cash', table: 0, top: 2, bottom: 3, left: 4, right: 4 }] },
    rows: [
      [2, '600.4'],
      [3, '0.4'],
    ].map(([index, value]) => ({
      id: `cell${index}`,
      document: 'cash',
      table: 0,
      row: `cash_0_${index}`,
      facts: [fact(4, 'number', value)],
    })),
  },
  journal: {
    deliverables: own('Books/main.journal', 'journal', 'journal'),
    rows: [
      ['expenses:rent', '100'],
      ['assets:bank', '-100'],
    ].map(([account, amount], n) => ({
      id: `line${n}`,
      document: 'journal',
      table: 0,
      entry: 'march',
      facts: [
        fact(0, 'date', '2025-03-05'),
        fact(1, 'text', 'Rent'),
        fact(2, 'text', account),
        fact(3, 'number', amount),
      ],
    })),
  },
};

/** A pack with a job for each kind of deliverable. `jobs` gives each one's task and key by the names above. */
export function smallJobs(all = documents()) {
  const pack = join(scratch(), 'pack');
  mkdirSync(join(pack, 'train'), { recursive: true });
  writeWorld(join(pack, 'train/world.sqlite'), all as never, { split: 'train' });
  const world = openWorld(join(pack, 'train/world.sqlite'));
  const made = Object.entries(DRAFTS).map(([name, draft]) => {
    const view = { before: MORNING, hide: [], show: [], ...('view' in draft && draft.view) };
    const common = {
      name: [name],
      origin: 'observed',
      brief: 'Write up March.',
      subjects: [],
      cases: [],
      concealed: [],
    };
    return [
      name,
      assembleJob('continue', { ...common, lazy: {}, baselines: {}, ...draft, view } as never, world),
    ];
  });
  const jobs = Object.fromEntries(made);
  writeKeyedTasks(join(pack, 'train'), Object.values(jobs));
  writeManifest(pack, { rights_id: 'r', uses: ['train'], recipients: [], splits: ['train'] });
  return { pack, world, jobs };
}
