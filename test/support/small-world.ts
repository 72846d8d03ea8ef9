import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { rowText } from '../../src/model/world.js';
import { SHARED_TOOLS } from '../../src/runtime/tools/index.js';
import { writeWorld } from '../../src/runtime/world/writer.js';

const letter = (id, path, knownAt, text) => ({
  id,
  path,
  format: 'text',
  tables: [],
  segments: [{ id: `${id}_text`, document: id, knownAt, text, line: false }],
});

function row(index, [date, party, amount, paid], filledOn) {
  const cells = [
    { column: 0, text: date, value: date },
    { column: 1, text: party },
    { column: 2, text: amount, value: amount.replace(',', '') },
    ...(paid ? [{ column: 3, text: paid, filledOn }] : []),
  ];
  return {
    id: `row_${index}`,
    document: 'log',
    knownAt: date,
    line: true,
    text: rowText(cells),
    row: { table: 0, index, data: true, cells },
  };
}

const columns = [
  ['Date', 'date'],
  ['Party', 'text'],
  ['Amount', 'number'],
  ['Paid', 'text'],
].map(([name, type], column) => ({ column, name, type }));

const DOCUMENTS = [
  {
    id: 'log',
    path: 'Books/log.csv',
    format: 'csv',
    tables: [{ name: 'Log', columns }],
    segments: [
      row(0, ['2025-01-05', 'Acorn Fictions', '1,200.10', 'settled'], '2025-02-01'),
      row(1, ['2025-02-07', 'Bramble Fictions', '0.20', 'cheque'], '2025-04-01'),
      row(2, ['2025-02-20', 'Acorn Fictions', '300.20']),
      row(3, ['2025-05-01', 'Future Fictions', '9.00']),
    ],
  },
  ...[1, 2, 3, 4, 5, 6].map((n) =>
    letter(`inv${n}`, `Sales/inv${n}.txt`, `2025-01-0${n}`, `Invoice F-10${n}\nTotal ${n}0.00`),
  ),
  letter('later', 'Later/letter.txt', '2025-06-01', 'Future Fictions writes'),
  letter('undated', 'Notes/undated.txt', undefined, 'Nobody dated this'),
  letter('secret', 'Sales/remittance.txt', '2025-02-01', 'Remittance for F-101'),
  letter('long', 'Notes/long.txt', '2025-01-01', '語'.repeat(30_000)),
];

/** A half with one task, in which five payments each settle one invoice. */
export function smallHalf() {
  const directory = mkdtempSync(join(tmpdir(), 'deskwork-half-'));
  writeWorld(join(directory, 'world.sqlite'), DOCUMENTS, { split: 'train' });
  const numbers = [1, 2, 3, 4, 5];
  const task = {
    id: 'task_1',
    family: 'apply-cash',
    origin: 'observed',
    difficulty: 'easy',
    short: false,
    brief: 'Allocate the receipts.',
    tools: [...SHARED_TOOLS.map(({ name }) => name), 'allocate', 'post_journal', 'append_row', 'move'],
    subjects: [],
    cases: [],
    items: numbers.map((n) => ({ id: `pay${n}`, facts: { received: `${n}0.00` }, currency: 'GBP' })),
    view: { before: '2025-03-01', hide: ['secret'], show: [], inbox: [] },
    flagReasons: { cannot_determine: 'The records do not settle it.' },
    form: [{ name: 'Date', type: 'date', description: 'The date.' }],
  };
  const key = {
    id: task.id,
    checks: [
      ...numbers.map((n) => ({
        id: `pay${n}`,
        item: `pay${n}`,
        type: 'item',
        rules: [
          {
            type: 'sums',
            book: 'allocations',
            by: 'invoice',
            expected: [{ key: { match: 'exact', anyOf: [`inv${n}`] }, amount: n * 1000 }],
          },
        ],
      })),
      { id: 'scope', type: 'scope', harmless: ['flags'] },
    ],
    solution: numbers.map((n) => ({
      tool: 'allocate',
      arguments: { line: `pay${n}`, invoice: `inv${n}`, amount: `${n}0.00` },
    })),
    proof: {
      choice: { argument: 'invoice', options: [...numbers, 6].map((n) => `inv${n}`), labels: false },
      heuristics: {},
      evidence: [{ source: 'inv1', quotes: ['F-101'] }],
      concealed: ['secret'],
      bystander: 'row_0',
    },
  };
  writeFileSync(join(directory, 'tasks.jsonl'), `${JSON.stringify(task)}\n`);
  writeFileSync(join(directory, 'keys.jsonl'), `${JSON.stringify(key)}\n`);
  return { directory, task, key };
}
