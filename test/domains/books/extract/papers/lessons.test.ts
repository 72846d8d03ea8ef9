import { expect, it } from 'vitest';
import { applyLessons, gatherLessons } from '../../../../../src/domains/books/extract/revisions/sellers.js';
import { plain, read, values } from './build.js';

const invoice = (seller: string, date: string) =>
  plain(`${seller}\nINVOICE\nInvoice No: A-17\nDate: ${date}\nBill to: Harrowgate Ltd\nTotal  120.00`);
const taught = (document: ReturnType<typeof plain>, ...others: ReturnType<typeof plain>[]) =>
  applyLessons(document, read(document), gatherLessons(others.map(read)));
const open = invoice('Brindle Tools Inc.', '03/04/2024');

it("reads a date in the order that the seller's other papers prove", () => {
  expect(read(open).date).toBeUndefined();
  expect(taught(open, invoice('BRINDLE TOOLS', '03/25/2024'))).toMatchObject({
    date: '2024-03-04',
    warnings: [],
  });
});

it('learns nothing from another seller, or from one that writes both ways', () => {
  expect(taught(open, invoice('Pellow Print Ltd', '03/25/2024')).date).toBeUndefined();
  const both = ['03/25/2024', '25/03/2024'].map((date) => invoice('Brindle Tools Inc.', date));
  expect(taught(open, ...both).date).toBeUndefined();
});

it('finds a regular seller where the layout does not show it', () => {
  const unnamed = plain(`${invoice('', '14 March 2024').text}\nWith thanks from\nBrindle Tools`);
  const known = invoice('Brindle Tools Inc.', '1 May 2024');
  expect(values(taught(unnamed, known).records[0])).toMatchObject({ seller: undefined });
  expect(values(taught(unnamed, known, known).records[0])).toMatchObject({ seller: 'Brindle Tools' });
});
