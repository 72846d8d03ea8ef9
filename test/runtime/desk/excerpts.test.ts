import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { rowText } from '../../../src/model/world.js';
import { openWorld } from '../../../src/pack/world/open.js';
import { journalCalls } from '../../../src/runtime/desk/changes/journal.js';
import { tableChanges } from '../../../src/runtime/desk/changes/tables.js';
import { excerpts } from '../../../src/runtime/desk/excerpts.js';
import { deliverableFiles, plainBytes, tableRows } from '../../../src/runtime/desk/layout.js';
import { View } from '../../../src/runtime/world/view.js';
import { writeWorld } from '../../../src/runtime/world/writer.js';
import { seeded } from '../../../src/tasks/seeded.js';
import { rowsInPlay } from '../../../verifiers/jobs/books.js';
import { journalLines } from '../../../verifiers/jobs/journal.js';
import { scratch } from '../../build/folders.js';

const ROWS = 1200;
const PADDED = 700;
const COLUMNS = [
  { column: 0, name: 'Date', type: 'date' },
  { column: 1, name: 'Party', type: 'text' },
  { column: 2, name: 'Amount', type: 'number' },
];
const cellsOf = (...texts) => texts.map((text, column) => ({ column, text }));

function cashRow(index) {
  // Only the last rows show that the day comes first.
  const day = `${index > ROWS - 100 ? 25 : 3}/04/2024`;
  const party = index === PADDED ? ' Padded Fictions ' : `Fictions, Joiners and Turners of Branch ${index}`;
  const cells = index === 0 ? cellsOf('Date', 'Party', 'Amount') : cellsOf(day, party, `${index}.50`);
  const row = { table: 0, index, data: index > 0, cells };
  return { id: `cash_${index}`, document: 'cash', text: rowText(cells), line: index > 0, row };
}

const journalLine = (at) => ({
  id: `journal_${at}`,
  document: 'journal',
  line: true,
  text: at % 2 ? `    assets:bank  -${at}.00` : `2024-04-03 Bill ${at}\n    expenses:wood  ${at + 1}.00`,
});

const file = join(scratch(), 'world.sqlite');
const listOf = (make) => Array.from({ length: ROWS }, (_, at) => make(at));
writeWorld(
  file,
  [
    {
      id: 'cash',
      path: 'cash.csv',
      format: 'csv',
      tables: [{ name: 'Cash', columns: COLUMNS }],
      segments: listOf(cashRow),
    },
    { id: 'journal', path: 'main.journal', format: 'text', tables: [], segments: listOf(journalLine) },
  ] as never,
  {},
);
const world = openWorld(file);
afterAll(() => world.close());
const start = new View(world, { hide: [], show: [], inbox: [] });
const CASH = { document: 'cash', path: 'cash.csv', kind: 'table' } as const;
const JOURNAL = { document: 'journal', path: 'main.journal', kind: 'journal' } as const;

const filesOf = (deliverable, edits) =>
  [start, start.edited(edits)].flatMap((view) => deliverableFiles(view, { handIn: [deliverable] }));

function callsBetween([before, after]: ReturnType<typeof filesOf>) {
  const bytes = plainBytes(world, after);
  if (before.form === 'txt') return journalCalls('journal', before.segments, bytes.toString());
  const allowance = { bytes: 1e9, cells: 1e9 };
  return tableChanges(before, tableRows(world, before), bytes, { allowance, isNew: false }).calls;
}

/** A few edits that lie close together, so that they join and part entries. */
function editsOf(document, seed, written) {
  const draw = seeded(`${document} ${seed}`);
  const first = [1, ROWS - 6, 1 + draw(ROWS - 6)][seed % 3];
  return Array.from({ length: 1 + draw(5) }, (_, at) => {
    const id = `${document}_${first + draw(6)}`;
    const { change, added } = written(draw, at);
    return [
      { op: 'remove', document, id },
      { op: 'change', document, id, ...change },
      { op: 'add', document, id: `new_${at}`, after: draw(3) ? id : undefined, ...added },
    ][draw(3)];
  });
}

const cashEdits = (seed) =>
  editsOf('cash', seed, (draw, at) => ({
    change: { cells: [[{ column: 0, text: '05/06/2024' }], [{ column: 2, text: '1,234' }]][draw(2)] },
    added: { row: { table: 0, index: ROWS + at, data: true, cells: cellsOf('01/02/2024', 'New', '7') } },
  }));

const journalEdits = (seed) =>
  editsOf('journal', seed, (draw, at) => {
    const text = draw(2) ? `    expenses:glue  ${at}.25` : `2024-05-0${at + 1} Glue\n    assets:cash  -1.00`;
    return { change: { text }, added: { text } };
  });

test.each([
  ['delimited file', CASH, cashEdits],
  ['journal', JOURNAL, journalEdits],
])('the excerpts of a long %s give the calls that the whole files give', (_, deliverable, editsFor) => {
  for (let seed = 0; seed < 18; seed++) {
    const [before, after] = filesOf(deliverable, editsFor(seed));
    const cut = excerpts(before, after);
    expect(cut[0].segments.length).toBeLessThan(ROWS / 2);
    expect(callsBetween(cut)).toEqual(callsBetween([before, after]));
  }
});

test('a row that is not read back as it was written stays in the excerpt', () => {
  const [before, after] = filesOf(CASH, []);
  const ids = excerpts(before, after)[0].segments.map(({ id }) => id);
  expect(ids).toContain(`cash_${PADDED}`);
  expect(ids).not.toContain(`cash_${PADDED + 1}`);
});

test("a journal's lines in play hold all that its edits change", () => {
  const written = (lines) => lines.map(({ id, cells }) => JSON.stringify([id, cells]));
  const without = (lines, others, gone = new Set(others)) => lines.filter((line) => !gone.has(line));
  const before = written(journalLines(start.segmentsOf('journal')));
  for (let seed = 0; seed < 60; seed++) {
    const edits = journalEdits(seed) as never[];
    const end = start.edited(edits);
    const inPlay = rowsInPlay(JOURNAL, { start, end, edits }, new Set(edits.map(({ id }) => id)));
    const after = written(journalLines(end.segmentsOf('journal')));
    expect(without(written(inPlay.end), written(inPlay.start))).toEqual(without(after, before));
    expect(without(written(inPlay.start), written(inPlay.end))).toEqual(without(before, after));
  }
});
