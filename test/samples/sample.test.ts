import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as XLSX from '@e965/xlsx';
import { parse } from 'csv-parse/sync';
import PostalMime from 'postal-mime';
import { beforeAll, describe, expect, it } from 'vitest';
import { generateSample } from '../../samples/generator/firm/index.js';
import { formatDate } from '../../samples/generator/render/forms.js';
import { renderMessage } from '../../samples/generator/render/mail.js';
import { loadTruth } from '../../samples/generator/truth.js';
import { sum } from '../../src/model/collections.js';
import { sha256 } from '../../src/model/ids.js';
import { itKeepsSoundBooks } from '../support/sound-books.js';

const ESTATE = fileURLToPath(new URL('../../samples/estate', import.meta.url));
const truth = loadTruth(new URL('../../samples/truth.json', import.meta.url));
const committed = (path: string) => readFileSync(join(ESTATE, path));
const rowsOf = (path: string): string[][] => parse(committed(path), { bom: true });
const minor = (text: string | undefined) => Math.round(Number(text) * 100);

describe('the generator', () => {
  let made: Awaited<ReturnType<typeof generateSample>>;
  beforeAll(async () => {
    made = await generateSample();
  });

  it('makes the same bytes twice', async () => {
    const hashes = ({ folder }: typeof made) =>
      [...folder.contents].map(([path, bytes]) => [path, sha256(bytes)]);
    expect(hashes(await generateSample())).toEqual(hashes(made));
  });

  it('makes the committed truth (else run `npm run samples`)', () => {
    expect(made.truth).toEqual(truth);
  });

  // Compressed and image bytes may differ between machines, so only plain files are compared.
  it('makes the committed files', () => {
    const paths = readdirSync(ESTATE, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => relative(ESTATE, join(entry.parentPath, entry.name)).replaceAll(sep, '/'));
    expect(paths.sort()).toEqual([...made.folder.contents.keys()].sort());
    for (const path of paths.filter((name) => /\.(csv|mbox|txt|yaml)$/.test(name))) {
      expect(sha256(committed(path)), path).toBe(sha256(made.folder.contents.get(path)!));
    }
    expect(sum(paths.map((path) => committed(path).length))).toBeLessThan(7_000_000);
  });

  it('writes mail that a parser reads back, in lines of legal length', async () => {
    const someone = { name: 'Zoë Example', address: 'zoe@one.example' };
    const body = Array.from(
      { length: 90 },
      (_, length) => `${'x'.repeat(length)}é=£ ${'ü'.repeat(length)} `,
    ).join('\n');
    const source = renderMessage({
      from: someone,
      to: [someone],
      date: '2025-03-04',
      subject: 'Grüße',
      body,
    });
    const parsed = await PostalMime.parse(source);
    expect([parsed.from, parsed.subject, parsed.text]).toEqual([someone, 'Grüße', `${body}\n`]);
    expect(Math.max(...source.split('\r\n').map((line) => line.length))).toBeLessThanOrEqual(76);
  });
});

describe('the truth', () => {
  itKeepsSoundBooks(() => truth, '1200');

  it('points at the rows that hold its bank lines, postings and card spending', () => {
    for (const { file, row, text, amount, balance } of truth.bankLines) {
      const [, , , , narrative, paidOut, paidIn, left] = rowsOf(file)[row]!;
      expect([narrative, minor(paidIn) - minor(paidOut), minor(left)]).toEqual([text, amount, balance]);
    }
    const ledger = rowsOf(truth.journal[0]!.file);
    for (const { row, account, amount } of truth.journal.flatMap(({ lines }) => lines)) {
      const cells = ledger[row]!;
      expect([cells[3], minor(cells[8]) - minor(cells[9])]).toEqual([account, amount]);
    }
    const card = rowsOf(truth.cardRows[0]!.file);
    for (const { row, amount, category } of truth.cardRows) {
      expect([minor(card[row]![4]), card[row]![5]]).toEqual([amount, category]);
    }
  });

  it('points at the register rows that log its papers', () => {
    for (const file of new Set(truth.registerRows.map((row) => row.file))) {
      const { Sheets } = XLSX.read(committed(file));
      const entries = truth.registerRows.filter((entry) => entry.file === file);
      const rows = XLSX.utils.sheet_to_json(Sheets[entries[0]!.sheet]!, { header: 1, raw: false });
      for (const { row, paper, party, logged } of entries) {
        const { number } = truth.papers.find(({ id }) => id === paper)!;
        expect(rows[row]).toEqual(expect.arrayContaining([number, party, formatDate(logged, 'DD/MM/YYYY')]));
      }
    }
  });

  it('holds every kind of awkward payment several times', () => {
    const totals = new Map(truth.papers.map(({ id, total }) => [id, total]));
    const kinds = truth.bankLines.flatMap(({ allocations }) =>
      allocations.map(({ paper, amount, discount }, position) => {
        if (amount < 0) return 'netted credit';
        if (discount) return 'discount';
        if (amount < totals.get(paper)!) return 'part';
        return position > 0 ? 'batch' : 'plain';
      }),
    );
    for (const kind of ['netted credit', 'discount', 'part', 'batch']) {
      expect(kinds.filter((other) => other === kind).length, kind).toBeGreaterThanOrEqual(10);
    }
  });
});
