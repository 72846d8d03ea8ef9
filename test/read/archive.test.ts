import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { docx, eml, mbox, read, readAll, wordParagraph, workbook, zip } from './builders.js';

const LONG = 'a'.repeat(200_000);

/** Changes the first member's entry in the archive's directory. */
function patched(archive, offset, value) {
  archive.writeUInt16LE(value, archive.indexOf('PK\x01\x02') + offset);
  return archive;
}

describe('archives', () => {
  it('keep their folders, and no member can point outside', async () => {
    const documents = await readAll(
      zip({ 'März/a.txt': '1', '../../b.txt': '2', '/b.txt': '3', 'c\\d.txt': '4', '__MACOSX/._a': '5' }),
    );
    expect(documents.map(({ path }) => path)).toEqual(['', 'März/a.txt', 'b.txt', 'b (2).txt', 'c/d.txt']);
    expect(documents[0]!.container).toBe(true);
  });

  it('never give a member the path of another member’s child', async () => {
    const paths = (await readAll(zip({ 'a.zip': zip({ 'b.txt': '1' }), 'a.zip/b.txt': '2' }))).map(
      ({ path }) => path,
    );
    expect(new Set(paths).size).toBe(4);
  });

  it('name a locked archive, and lose only the member that is locked or damaged', async () => {
    expect((await read(patched(zip({ a: 'one' }), 8, 1))).reason).toMatch(/password/);
    for (const [offset, reason] of [
      [8, /password/],
      [16, /checksum/],
      [24, /stated size/],
    ] as const) {
      const [, first, second] = await readAll(patched(zip({ a: 'one', b: 'two' }), offset, 1));
      expect(first).toMatchObject({ status: 'unreadable', reason: expect.stringMatching(reason) });
      expect(second!.text).toBe('two');
    }
  });
});

describe('limits', () => {
  it.each([
    ['fileBytes', 'Eleven long', 10],
    ['expandedBytes', zip({ a: LONG }), 100_000],
    ['expandedBytes', gzipSync(LONG), 100_000],
    ['expandedBytes', docx(wordParagraph(LONG)), 100_000],
    ['expandedBytes', workbook('xlsx', { Bank: Array(10).fill([LONG.slice(0, 30_000)]) }), 100_000],
    ['archiveMembers', zip({ a: '1', b: '2', c: '3' }), 2],
    ['archiveMembers', mbox([eml('1\n'), eml('2\n'), eml('3\n')]), 2],
  ])('%s refuses file %#', async (limit, file, value) => {
    expect(await readAll(file, { [limit]: value })).toMatchObject([
      { status: 'unreadable', reason: expect.stringContaining(limit) },
    ]);
    expect((await read(file)).status).toBe('read');
  });

  it('shares one allowance among nested archives', async () => {
    const inner = zip({ a: LONG });
    const documents = await readAll(zip({ 'one.zip': inner, 'two.zip': inner }), { expandedBytes: 300_000 });
    expect(documents.map(({ status }) => status)).toEqual(['read', 'read', 'read', 'unreadable']);
  });

  it('stops at the nesting limit', async () => {
    const documents = await readAll(zip({ a: zip({ b: zip({ c: 'deep' }) }) }), { nesting: 2 });
    expect(documents.at(-1)).toMatchObject({ path: 'a/b/c', reason: expect.stringContaining('nesting') });
  });
});
