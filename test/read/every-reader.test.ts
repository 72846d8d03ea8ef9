import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import * as make from './builders.js';

const { read, readAll, bytesOf } = make;
const WORDS = 'Oak planks';
const ROWS = [
  ['Item', 'Amount'],
  [WORDS, 120.5],
  ['Glue', 4],
];
const odfRow = `<table:table table:name="Stock"><table:table-row><table:table-cell><text:p>${WORDS}</text:p></table:table-cell><table:table-cell office:value-type="float" office:value="4"><text:p>4</text:p></table:table-cell></table:table-row></table:table>`;

/** One file per reader. `noticesCut` is set where the format lets a reader tell that its end is missing. */
const SAMPLES = [
  { format: 'text', file: `We ordered ${WORDS}, as agreed.\nThey came on Monday.\n` },
  { format: 'csv', file: `Item;Amount\n"${WORDS}";120,50\nGlue;4,00\n` },
  {
    format: 'xml',
    file: `<?xml version="1.0"?>\n<Invoice><Item>${WORDS}</Item></Invoice>`,
    noticesCut: true,
  },
  { format: 'mt940', file: `:20:1\n:25:123\n:60F:C240301EUR0,00\n:61:240301D4,00NTRF\n:86:${WORDS}\n` },
  { format: 'ofx', file: `OFXHEADER:100\n\n<OFX><STMTTRN><NAME>${WORDS}</STMTTRN></OFX>` },
  {
    format: 'html',
    file: `<html><table><tr><td rowspan=2>${WORDS}<td>4<tr><td>5</table></html>`,
    noticesCut: true,
  },
  {
    format: 'rtf',
    file: `{\\rtf1{\\header Top\\par}\\intbl ${WORDS}\\cell 4\\cell\\row\\pard caf\\'e9 \\u8364?\\par}`,
    noticesCut: true,
  },
  {
    format: 'eml',
    file: make.multipart([`\n${WORDS}\n> earlier`, make.attachment('a.txt', 'Glue '.repeat(60))]),
    noticesCut: true,
  },
  { format: 'mbox', file: make.mbox([make.eml(`${WORDS}\n`), make.eml('begin 644 a.txt\n#0V%T\n`\nend\n')]) },
  { format: 'msg', file: make.msg(WORDS), noticesCut: true },
  { format: 'tnef', file: make.tnef('a.txt', WORDS, '{\\rtf1 Attached.}'), noticesCut: true },
  { format: 'zip', file: make.zip({ 'a/b.txt': WORDS, 'c.txt': 'Glue' }), noticesCut: true },
  { format: 'gzip', file: gzipSync(WORDS), noticesCut: true },
  {
    format: 'docx',
    file: make.docx(make.wordTable(ROWS), [['header', make.wordParagraph('Top')]]),
    noticesCut: true,
  },
  { format: 'doc', file: make.doc(`${WORDS}\r`), noticesCut: true },
  { format: 'odt', file: make.odf('text', odfRow), noticesCut: true },
  { format: 'ods', file: make.odf('spreadsheet', odfRow), noticesCut: true },
  { format: 'pptx', file: make.pptx([WORDS]), noticesCut: true },
  { format: 'ppt', file: make.ppt('Stock', WORDS), noticesCut: true },
  { format: 'xlsx', file: make.workbook('xlsx', { Stock: ROWS }), noticesCut: true },
  { format: 'xls', file: make.workbook('xls', { Stock: ROWS }), noticesCut: true },
];

function* rangesIn(value) {
  if (typeof value !== 'object' || value === null) return;
  if ('start' in value) yield value;
  for (const inner of Object.values(value)) yield* rangesIn(inner);
}

function expectSound(documents) {
  const paths = documents.map(({ path }) => path);
  expect(paths[0]).toBe('');
  expect(new Set(paths).size).toBe(paths.length);
  for (const document of documents) {
    if (document.status === 'read') expect(document.reason).toBeUndefined();
    else expect(document.reason).toMatch(/^[A-Z\d].*\. [A-Z].*\.$/s);
    if (document.path) expect(paths).toContain(document.parent);
    const outside = [...rangesIn(document)].filter(
      ({ start, end }) => !(start >= 0 && start <= end && end <= document.text.length),
    );
    expect(outside).toEqual([]);
  }
}

const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255), fc.constantFrom(0, 1, 1, 1, 9)), {
  minLength: 1,
  maxLength: 6,
});

/** Each edit puts one byte in the place of none, one or nine. */
function mutated(bytes, changes) {
  return changes.reduce((file, [place, byte, removed]) => {
    const at = place % (file.length || 1);
    return make.join(file.subarray(0, at), Buffer.of(byte), file.subarray(at + removed));
  }, bytes);
}

describe.each(SAMPLES)('$format', ({ format, file, noticesCut }) => {
  const bytes = bytesOf(file);

  it('is known by its content and read the same each time', async () => {
    const documents = await readAll(bytes);
    expect(documents[0]).toMatchObject({ format, status: 'read' });
    expect(documents.map(({ text }) => text).join('\n')).toContain(WORDS);
    expectSound(documents);
    const insideLargerBuffer = new Uint8Array(make.join('pad', bytes, 'pad')).subarray(3, -3);
    expect(await readAll(insideLargerBuffer)).toEqual(documents);
  });

  it('survives being cut short', async () => {
    for (let tenths = 0; tenths < 10; tenths++)
      expectSound(await readAll(bytes.subarray(0, (bytes.length * tenths) / 10)));
    if (noticesCut) expect((await read(bytes.subarray(0, bytes.length * 0.7))).status).not.toBe('read');
  });

  it('ends in a result or a clear error when mutated', async () => {
    const property = fc.asyncProperty(edits, async (changes) => {
      expectSound(await readAll(mutated(bytes, changes)));
      expectSound(
        await readAll(
          mutated(
            bytes,
            changes.map(([place, byte]) => [place, byte, 1]),
          ),
        ),
      );
    });
    await fc.assert(property, { seed: 17, numRuns: 40 });
  });
});

describe.each(SAMPLES.filter(({ format }) => /^(docx|pptx|od.)$/.test(format)))(
  '$format parts',
  ({ file }) => {
    it('end in a result or a clear error when mutated behind a valid checksum', async () => {
      const parts = Object.entries(unzipSync(file));
      const property = fc.asyncProperty(fc.constantFrom(...parts), edits, async ([name, part], changes) => {
        expectSound(
          await readAll(make.zip({ ...Object.fromEntries(parts), [name]: mutated(part, changes) })),
        );
      });
      await fc.assert(property, { seed: 17, numRuns: 60 });
    });
  },
);

describe('files that cannot be read', () => {
  it.each([
    ['nothing', '', 'unreadable', /empty/],
    ['white space', ' \n\n', 'unreadable', /empty/],
    ['zeros', Buffer.alloc(4096), 'unsupported', /no format/],
    [
      'noise',
      Buffer.from(Array.from({ length: 999 }, (_, at) => (at * 151) % 256)),
      'unsupported',
      /no format/,
    ],
    ['a RAR archive', 'Rar!\x1a\x07\0\0\0\0\x01\x02', 'unsupported', /RAR.*Unpack/],
    ['a broken PST', make.join('!BDN', Buffer.alloc(600)), 'unreadable', /damaged/],
    [
      'a locked DOCX or XLSX',
      make.compound({ EncryptionInfo: 'x', EncryptedPackage: 'x' }),
      'unreadable',
      /password/,
    ],
    ['a locked DOC', make.doc('x\r', 0x100), 'unreadable', /password/],
    [
      'a locked XLS',
      make.compound({ Workbook: make.u16(0x809, 16, 0x600, 5, 0, 0, 0, 0, 0, 0, 0x2f, 6, 0, 1, 1) }),
      'unreadable',
      /password/,
    ],
    [
      'a locked ODT',
      make.odf('text', '', { 'META-INF/manifest.xml': '<manifest:encryption-data/>' }),
      'unreadable',
      /password/,
    ],
    ['another OLE file', make.compound({ Catalog: 'x' }), 'unsupported', /OLE/],
  ])('%s', async (_, file, status, reason) => {
    expect(await read(file)).toMatchObject({ status, reason: expect.stringMatching(reason), text: '' });
  });

  it('refuses an OLE file whose sectors form a loop', async () => {
    const file = make.doc('x\r');
    const directory = file.readUInt32LE(48);
    file.writeUInt32LE(directory, 512 * (file.readUInt32LE(76) + 1) + 4 * directory);
    expect((await read(file)).reason).toMatch(/damaged/);
  });
});
