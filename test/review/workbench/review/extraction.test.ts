import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { zipSync } from 'fflate';
import sharp from 'sharp';
import { beforeAll, expect, test } from 'vitest';
import { filesIn } from '../../../../src/pack/manifest.js';
import { built, estate, holding } from '../../../build/estates.js';
import { makePdf, write } from '../../../read/pdf/make.js';
import { decodedStrings } from '../../../support/pack-text.js';
import { served } from './office.js';

const invoice = (number: string, day: string) => [
  'Brackwater Timber Ltd',
  'INVOICE',
  `Invoice no: ${number}`,
  `Invoice date: ${day} March 2024`,
  'Bill to: Quillfeather Joinery Ltd',
  'Credit limit: £45.00',
  'Total: £120.00',
];
const pdfOf = (lines: string[]) => makePdf((pdf) => write(pdf, lines));
const place = estate({
  'a.pdf': await pdfOf(invoice('BT-7101', '4')),
  'b.zip': zipSync({ 'b.pdf': await pdfOf(invoice('BT-7102', '5')) }),
  'bank.csv':
    'Date,Description,Amount,Balance\n2024-03-20,BRACKWATER TIMBER,-120.00,880.00\n2024-03-21,BANK CHARGE,-5.00,875.00\n2024-03-22,BANK CHARGE,-6.00,869.00\n',
});
let api: Awaited<ReturnType<typeof served>>;
const questions = async (queue, show = 'open') =>
  (await api.get(`extraction?queue=${queue}&show=${show}`)).rows;
const paper = async (title) => (await questions('values', 'all')).find((row) => row.title === title);
const field = (row, name) => row.detail.fields.find((each) => each.name === name);
beforeAll(async () => {
  await built(place);
  api = await served(place.out);
});

test('shows an unsure value on the page where it stood, also inside an archive', async () => {
  const row = await paper('b.pdf');
  const total = field(row, 'total');
  expect([row.why, total.value, total.page]).toEqual(['Its total rests on one reading', '120.00', 1]);
  const response = await api.send('GET', `extraction/documents/${row.document}/pages/1`);
  const image = Buffer.from(await response.arrayBuffer());
  const scale = (await sharp(image).metadata()).width / 400;
  const darkest = async ({ x, y, width, height }) => {
    const [left, top, wide, high] = [x, y, width, height].map((length) => Math.round(length * scale));
    return Math.min(
      ...(await sharp(image).extract({ left, top, width: wide, height: high }).greyscale().raw().toBuffer()),
    );
  };
  expect(await darkest(total.box)).toBeLessThan(60);
  expect(await darkest({ ...total.box, x: 300 })).toBeGreaterThan(240);
});

test.each([
  [{ total: '1,234' }, /plain amount/],
  [{ total: '1.005' }, /plain amount/],
  [{ date: '03/04/2024' }, /real day/],
  [{ date: '2024-02-30' }, /real day/],
  [{ colour: 'red' }, /no field/],
])('refuses %o', async (values, message) => {
  await expect(api.post('extraction/values', { slot: (await paper('a.pdf')).slot, values })).rejects.toThrow(
    message,
  );
});

test('a chosen link becomes sure, and one payment cannot pay twice', async () => {
  const [row] = await questions('links');
  const ids = row.detail.candidates.map(({ id }) => id);
  expect([row.detail.type, ids.length]).toEqual(['pays', 2]);
  await expect(api.post('extraction/links', { slot: row.slot, accepted: ids })).rejects.toThrow(
    /more than was paid/,
  );
  await api.post('extraction/links', { slot: row.slot, accepted: [ids[1]] });
  const { report } = await built(place);
  expect(report.review).toMatchObject({ decisions: { link: { person: 1 } }, open: { links: 0 } });
  const evidence = new Database(join(place.out, 'pack', 'heldout', 'evidence.sqlite'), { readonly: true });
  const links = evidence.prepare('SELECT * FROM links').all();
  evidence.close();
  expect(links).toHaveLength(1);
  expect(JSON.stringify(links[0])).toMatch(new RegExp(`${ids[1]}.*reviewer`));
});

test('a correction is a witness, and what was typed crosses the wall replaced', async () => {
  const { slot } = await paper('a.pdf');
  const values = {
    total: '45',
    date: '2024-03-04',
    seller: 'Green Meadow Ltd',
    buyer: 'ottoline fazakerley',
    number: 'ZX-990417',
  };
  const saved = await api.post('extraction/values', { slot, values });
  expect(saved.unplaced).toEqual(['number', 'seller', 'buyer']);
  const jobs = [];
  await built(place, {}, jobs);
  expect(jobs).toEqual([]);
  const row = await paper('a.pdf');
  expect(field(row, 'total')).toMatchObject({ value: '45.00', witnesses: ['reviewer'], page: 1 });
  expect(field(row, 'date').witnesses).toContain('reviewer');
  expect(field(row, 'seller')).toMatchObject({ value: 'Green Meadow Ltd', witnesses: [] });
  const pack = join(place.out, 'pack');
  const evidence = filesIn(pack).filter((path) => path.endsWith('evidence.sqlite'));
  expect(evidence.flatMap((path) => decodedStrings(join(pack, path)))).toContain('reviewer');
  for (const typed of ['Meadow', 'ottoline', 'fazakerley', '990417'])
    expect(holding(pack, typed)).toEqual([]);
});

test('shows no picture of a file that has changed', async () => {
  appendFileSync(join(place.folder, 'a.pdf'), '\n');
  const { document } = await paper('a.pdf');
  await expect(api.get(`extraction/documents/${document}/pages/1`)).rejects.toThrow(
    /404 The file has changed/,
  );
  expect((await api.get(`extraction/documents/${document}`)).text).toContain('BT-7101');
});
