import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { formatAmount } from '../../samples/generator/render/forms.js';
import type { Truth } from '../../samples/generator/truth.js';
import { itKeepsSoundBooks } from '../support/sound-books.js';
import { generateSecondEstate } from './index.js';

const directory = mkdtempSync(join(tmpdir(), 'deskwork-second-'));
let truth: Truth;

beforeAll(async () => {
  truth = await generateSecondEstate(directory);
});
afterAll(() => rmSync(directory, { recursive: true }));

itKeepsSoundBooks(() => truth, '1200');

it('points at the rows that hold its bank lines', () => {
  for (const { file, row, amount, balance } of truth.bankLines) {
    const cells = readFileSync(join(directory, file), 'latin1').split('\r\n')[row]!.split(';');
    expect(cells.slice(4, 6)).toEqual([amount, balance].map((minor) => formatAmount(minor, '1.234,56')));
  }
});
