import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { flatRecord } from '../../src/build/inspect/flat-record.js';
import { inspectOn } from '../../src/build/inspect/index.js';
import { filesIn } from '../../src/pack/manifest.js';
import { inline, mail, scratch, write } from './estates.js';

async function inspected(...paths) {
  const documents = [];
  for await (const document of inspectOn(inline(), paths))
    documents.push(JSON.parse(JSON.stringify(document)));
  return documents;
}

it('gives a line per document, learns across its paths, and stores nothing', async () => {
  const text = 'I told wrenfield that the doors are ready.\n';
  const notes = write(scratch(), { 'a.txt': text, 'copy/a.txt': text, 'bad.pdf': '%PDF-1.4 cut' });
  const box = write(scratch(), {
    '7.eml': mail({ id: '7', subject: 'Doors', body: 'See this.', attached: 'Six doors.' }),
  });
  const documents = await inspected(notes, join(box, '7.eml'));
  expect(documents.map(({ path, status }) => [path, status])).toEqual([
    ['7.eml', 'read'],
    ['7.eml/note.txt', 'read'],
    ['a.txt', 'read'],
    ['bad.pdf', 'unreadable'],
    ['copy/a.txt', 'read'],
  ]);
  expect(documents[2]).toMatchObject({ text, entities: [{ start: 7, end: 16 }] });
  expect(documents.filter((document) => 'reason' in document).map(({ path }) => path)).toEqual(['bad.pdf']);
  expect(filesIn(notes)).toHaveLength(3);
});

it('tells apart files of one name, and refuses a path that is not there', async () => {
  const [one, two] = ['One.', 'Two.'].map((text) => join(write(scratch(), { 'a.txt': text }), 'a.txt'));
  expect((await inspected(one, two)).map(({ path }) => path)).toEqual([one, two].sort());
  await expect(inspected(`${one}x`)).rejects.toMatchObject({ exitCode: 2 });
});

it.runIf(process.platform === 'linux')('reads a file whose name is not UTF-8', async () => {
  const folder = scratch();
  writeFileSync(Buffer.from(`${folder}/re\xe7u.txt`, 'latin1'), 'Paid.');
  expect(await inspected(folder)).toMatchObject([{ path: 'reçu.txt', text: 'Paid.' }]);
});

it('flattens records, and leaves out a currency that is not known', () => {
  const money = (minor, currency) => ({
    kind: 'money',
    value: { minor, currency },
    at: { start: 1, end: 4 },
    confirmedBy: ['sums'],
  });
  const invoice = (currency) => ({
    type: 'invoice',
    total: money(11900, currency),
    lines: [{ amount: money(-5, currency) }],
    taxes: [],
  });
  expect(flatRecord(invoice('EUR'))).toMatchObject({
    total: '119.00',
    currency: 'EUR',
    lines: [{ amount: '-0.05' }],
    provenance: { 'lines.0.amount': { start: 1, end: 4, confirmed_by: ['sums'] } },
  });
  expect(JSON.stringify(flatRecord(invoice('XXX')))).not.toContain('currency');
});
