import fc from 'fast-check';
import { expect, it } from 'vitest';
import { extractContract } from '../../../../../src/domains/books/extract/contract.js';
import { extractEInvoice } from '../../../../../src/domains/books/extract/einvoice/index.js';
import { extractPapers } from '../../../../../src/domains/books/extract/paper/index.js';
import type { Document } from '../../../../../src/model/private/document.js';
import type { AnyField } from '../../../../../src/model/records.js';
import { plain, printed } from './build.js';
import { CII, FATTURA, UBL, UBL_REMITTANCE } from './e-invoices.js';
import { LAYOUTS } from './layouts.js';

const CONTRACT = `SUPPLY AGREEMENT\ndated 3 March 2024 between Pellow Print Ltd and Harrowgate Ltd.\n${'The parties agree as follows. '.repeat(14)}`;
const SEEDS = [...LAYOUTS.map(([, text]) => text), UBL, UBL_REMITTANCE, CII, FATTURA, CONTRACT];
const NOISE = [
  '',
  '\n',
  '\t',
  '  ',
  '0',
  '-',
  '.',
  ',',
  '%',
  '(',
  '<',
  '>',
  '&',
  'İ',
  '😀',
  '\u0301',
  '\r',
  '9'.repeat(30),
  'Total 1.00',
  '__proto__',
];

function fieldsIn(item: unknown): AnyField[] {
  if (typeof item !== 'object' || item === null) return [];
  return 'confirmedBy' in item ? [item as AnyField] : Object.values(item).flatMap(fieldsIn);
}

// The extractors are called directly, since `extract` would turn a throw into a warning.
function expectSound(document: Document): void {
  for (const field of fieldsIn(
    [extractEInvoice, extractPapers, extractContract].map((one) => one(document)),
  )) {
    if (field.kind === 'money') expect(Number.isSafeInteger(field.value.minor)).toBe(true);
    if (field.at)
      expect(
        field.at.start >= 0 && field.at.start < field.at.end && field.at.end <= document.text.length,
      ).toBe(true);
  }
}

it('gives a sound result for any damage to a paper', () => {
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(12), fc.constantFrom(...NOISE)), {
    minLength: 1,
    maxLength: 12,
  });
  const builders = fc.constantFrom(plain, printed, (text: string) => printed(text, 0.8));
  const property = fc.property(fc.constantFrom(...SEEDS), edits, builders, (seed, changes, build) => {
    let text = seed;
    for (const [place, length, noise] of changes) {
      const at = place % (text.length + 1);
      text = text.slice(0, at) + noise + text.slice(at + length);
    }
    expectSound(build(text));
  });
  fc.assert(property, { seed: 4, numRuns: 300 });
}, 60_000);

it.each([
  [
    'totals',
    `INVOICE\nInvoice No: 1\n${Array.from({ length: 2000 }, (_, n) => `${n % 2 ? 'VAT' : 'Total'} ${n}.17`).join('\n')}`,
  ],
  ['amounts on each line', `INVOICE\nItem  Qty  Amount\n${`${'1.01  '.repeat(100)}\n`.repeat(20)}`],
  ['labels', `INVOICE\n${'Invoice No: 12  Date: 01/02/2024  Bill to: A Ltd\n'.repeat(1100)}`],
  ['letters', `INVOICE\n${`${'a'.repeat(590)} 1.00\n`.repeat(90)}`],
  ['capitals', `AGREEMENT\nbetween ${'Aa '.repeat(15_000)}`],
  ['nesting', `<Invoice>${'<a>'.repeat(200_000)}`],
])('comes to an end on endless %s', (_, text) => expectSound(plain(text)), 30_000);
