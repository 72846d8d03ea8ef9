import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as XLSX from '@e965/xlsx';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { unzipSync } from 'fflate';
import PostalMime from 'postal-mime';
import sharp from 'sharp';
import { beforeAll, expect, it } from 'vitest';
import { exportPack } from '../../src/pack/exports/index.js';
import { hashesIn, writeManifest } from '../../src/pack/manifest.js';
import { openPack } from '../../src/pack/open.js';
import { openWorld } from '../../src/pack/world/open.js';
import { readDocuments } from '../../src/read/index.js';
import { emlOf } from '../../src/runtime/desk/write/eml.js';
import { containedFormula } from '../../src/runtime/desk/write/formulas.js';
import { pdfOf } from '../../src/runtime/desk/write/pdf.js';
import { xlsxOf } from '../../src/runtime/desk/write/xlsx.js';
import { startEpisode } from '../../src/runtime/episode.js';
import { serveDesk } from '../../src/runtime/servers/desk.js';
import { built, consent, estate, mail, scratch, spendList, write } from '../build/estates.js';
import { findLeaks } from '../support/leaks.js';

function printed(lines: [text: string, x: number, y: number][]) {
  let text = '';
  const phrases = lines.map(([words, x, y]) => {
    text += `${words}\n`;
    return {
      start: text.length - words.length - 1,
      end: text.length - 1,
      x,
      y,
      size: 10,
      width: 5 * words.length,
    };
  });
  return { text, width: 595, height: 842, phrases };
}

let pack: string;
let out: string;
let rows: Record<string, string>[];
const rowOf = (extension) => rows.find(({ file }) => file.endsWith(extension));
const bytesOf = (extension) => readFileSync(join(out, rowOf(extension).file));
const rowsIn = (folder, split) =>
  readFileSync(join(folder, `data/${split}-00000.jsonl`), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

async function exported(from, split = undefined) {
  const folder = join(scratch(), 'corpus');
  await exportPack(from, { to: 'corpus', out: folder, split });
  return folder;
}

beforeAll(async () => {
  const letter = printed([
    ['Brackwater Timber Ltd', 60, 80],
    ['Date: 15 January 2024', 400, 80],
    ['Dear Tobias Wrenfield, here is the price of the oak that you asked for.', 60, 200],
    ['Total', 300, 500],
    ['1,250.00', 480, 500],
  ]);
  const files = {
    'consent.yaml': consent('', 'train, evaluate, license-corpus'),
    'spend.csv': spendList(),
    'letter.pdf': await pdfOf([
      letter,
      printed([['The price holds for a month from the date of this letter.', 60, 80]]),
    ]),
    'note.eml': mail({
      id: 'a',
      subject: 'Oak',
      body: 'Here is the note.',
      attached: 'Ask Imogen Sallowby for the oak.',
    }),
  };
  pack = (await built(estate(files))).pack;
  out = await exported(pack, 'heldout');
  rows = rowsIn(out, 'heldout');
});

it('holds no original in any decoded file', async () => {
  const read = await Promise.all(rows.map(({ file }) => readDocuments(readFileSync(join(out, file)))));
  expect(read.map(([{ format }]) => format).sort()).toEqual(['eml', 'pdf', 'text', 'xlsx']);
  const texts = [...rows.flatMap(Object.values), ...read.flat().flatMap(({ path, text }) => [path, text])];
  const sought = ['Wrenfield', 'Sallowby', 'Quillfeather', 'Brackwater', 'asked for'];
  const identifiers = sought.map((value) => ({ type: 'person', value, variants: [], words: [] }));
  const leaks = findLeaks(write(scratch(), { 'all.json': JSON.stringify(texts) }), identifiers as never);
  expect(leaks.map(({ identifier }) => identifier)).toEqual(['asked for']);
});

it('sets words where they stood, without metadata', async () => {
  const [{ text, pages }] = await readDocuments(bytesOf('.pdf'));
  expect(text.split(/\s+/).join(' ').trim()).toBe(rowOf('.pdf').text.split(/\s+/).join(' ').trim());
  expect(pages).toHaveLength(2);
  const { box } = pages[0].words.find(({ start }) => start === text.indexOf('1,250.00'));
  expect([box.x, box.x + box.width, box.y + 8].map(Math.round)).toEqual([480, 520, 500]);
  expect(bytesOf('.pdf').toString('latin1')).not.toMatch(/Producer|Creator|CreationDate|Metadata/);
  expect(Object.keys(unzipSync(bytesOf('.xlsx'))).join()).not.toContain('docProps');
});

it('gives the training half by default, and the same bytes each time', async () => {
  const train = await exported(pack);
  expect(JSON.stringify(rowsIn(train, 'train'))).not.toMatch(/2024-12-|deskwork_canary/);
  expect(JSON.stringify(rows)).toMatch(/deskwork_canary.*/);
  expect(rowOf('.xlsx').text).toContain('2024-12-');
  expect(hashesIn(await exported(pack, 'heldout'))).toEqual(hashesIn(out));
});

it('refuses a changed pack, a missing half, and a pack without the use', async () => {
  const other = scratch();
  cpSync(pack, other, { recursive: true });
  writeFileSync(join(other, 'train/world.sqlite'), '');
  await expect(exported(other)).rejects.toMatchObject({ exitCode: 4 });
  writeManifest(other, {
    rights_id: 'r',
    uses: ['train', 'license-corpus'],
    recipients: [],
    splits: ['train'],
  });
  await expect(exported(other, 'heldout')).rejects.toThrow(/no heldout half/);
  writeManifest(other, { rights_id: 'r', uses: ['train'], recipients: [], splits: ['train'] });
  await expect(exported(other)).rejects.toMatchObject({ exitCode: 3 });
});

it('keeps formulas live and texts inert', () => {
  const long = 'A sheet with a name that is too long for the format';
  const cells = [
    { text: '=1+1' },
    { text: '007', value: '007' },
    { text: '2024-02-29', type: 'date' as const },
    { text: '5', type: 'number' as const, formula: `'${long}'!A1+2` },
    { text: '<a> & "b"', formula: 'WEBSERVICE(A1)' },
  ].map((cell, column) => ({ ...cell, column }));
  const tables = ['Main', long].map((name) => ({ name, columns: [] }));
  const bytes = xlsxOf(
    tables,
    [0, 1].map((table) => ({ table, index: 2, data: true, cells })),
  );
  const { Sheets, SheetNames } = XLSX.read(bytes);
  expect(['A3', 'B3', 'C3', 'D3', 'E3'].map((at) => [Sheets.Main[at].v, Sheets.Main[at].f])).toEqual([
    ['=1+1', undefined],
    ['007', undefined],
    [45351, undefined],
    [5, `'${SheetNames[1]}'!A1+2`],
    ['<a> & "b"', undefined],
  ]);
});

it.each([
  ['SUM(Main!$A$1:B2, C:C) * 5% & "a|[b]"', true],
  ['IF(A1>=2,TRUE,#N/A)', true],
  ["app|'topic'!A0", false],
  ['hyperlink(A1)', false],
  ['_xlfn.WEBSERVICE(A1)', false],
  ['[1]Main!A1', false],
  ['Gone!A1', false],
  ['rate*2', false],
])('%s stays a formula: %s', (formula, stays) => {
  expect(containedFormula(formula, new Map([['main', 'Main']]))).toBe(stays ? formula : undefined);
});

it('keeps any text inside its own header or part', async () => {
  const [name, subject] = ['Zoë "Z", Ltd', 'Bill\r\nBcc: x@a.test =?utf-8?Q?a?='];
  const body = `--part\n${'é='.repeat(900)} \nend`;
  const text = `${name}${subject}${body}`;
  const at = (part) => ({ start: text.indexOf(part), end: text.indexOf(part) + part.length });
  const attachment = { name: 'Reçu "1".pdf', mediaType: 'application/pdf', bytes: bytesOf('.pdf') };
  const eml = emlOf(text, { to: [{ name: at(name) }], cc: [], subject: at(subject), body: at(body) }, [
    attachment,
  ]);
  expect(
    eml
      .toString()
      .split('\r\n')
      .filter((line) => !/^[ -~]{0,99}$/.test(line)),
  ).toEqual([]);
  const parsed = await PostalMime.parse(eml);
  expect(parsed).toMatchObject({
    to: [{ name }],
    subject: subject.replace('\r\n', '  '),
    attachments: [{ filename: attachment.name }],
  });
  expect(parsed.bcc).toBeUndefined();
  expect(parsed.text.trimEnd()).toBe(body);
  expect(Buffer.from(parsed.attachments[0].content as ArrayBuffer).equals(attachment.bytes)).toBe(true);
});

it('shows a page over MCP as an image, only with vision and within the view', async () => {
  const [plain, seeing] = [false, true].map((vision) => openPack(pack, { split: 'heldout', vision }));
  const [task] = seeing.tasks;
  expect(task.tools).toEqual([...plain.tasks[0].tools, 'view_page']);
  const document = rowOf('.pdf').id;
  const world = openWorld(join(pack, 'heldout/world.sqlite'));
  const under = (view) =>
    startEpisode(world, { ...task, view: { hide: [], show: [], inbox: [], ...view } }, { checks: [] });
  const look = (view, args = {}) => under(view).call('view_page', { document, ...args });
  for (const view of [{ hide: [document] }, { before: '2024-01-01' }])
    expect(look(view)).toEqual({ error: expect.stringContaining('No document has the id') });
  expect(look({ hide: [world.segmentsOf(document)[1].id] }, { page: 2 })).toEqual({
    error: 'The last page is 1.',
  });
  expect(look({}, { document: rowOf('.eml').id })).toEqual({
    error: expect.stringContaining('no printed pages'),
  });

  const server = await serveDesk(under({}), { port: 0, host: '127.0.0.1' });
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StreamableHTTPClientTransport(new URL(`${server.url}/mcp`)));
  const { content } = await client.callTool({ name: 'view_page', arguments: { document } });
  for (const open of [client, server, world, plain, seeing]) await open.close();
  expect(content[1]).toMatchObject({ type: 'image', mimeType: 'image/png' });
  const png = Buffer.from((content[1] as { data: string }).data, 'base64');
  const darkest = async (top) =>
    (
      await sharp(png).extract({ left: 960, top, width: 80, height: 20 }).greyscale().raw().toBuffer()
    ).toSorted()[0];
  expect([await darkest(980), await darkest(1200)]).toEqual([0, 255]);
});
