import { expect, test } from 'vitest';
import { inventStaff } from '../../../src/domains/books/families/run-payroll/staff.js';
import { monthOf } from '../../../src/domains/books/sources/ledgers.js';

const TOTAL = { minor: 1_600_777, currency: 'GBP' };
const figureIn = (paper) => Number(/\d+\.\d\d/.exec(paper)[0].replace('.', ''));

test.each(['a', 'b', 'c', 'd', 'e'])(
  "transfers add up, and last month's rate does not give a gross away (%s)",
  (seed) => {
    const staff = inventStaff(seed, monthOf('2025-03-28'), TOTAL);
    expect(staff.reduce((all, { transfer }) => all + transfer, 0)).toBe(TOTAL.minor);
    const paid = staff.filter(({ transfer, lastTransfer }) => transfer > 0 && lastTransfer);
    const atLastRate = paid.filter(
      ({ record, payslip, lastTransfer }) => figureIn(record) - lastTransfer === figureIn(payslip),
    );
    expect(paid.length).toBeGreaterThan(5);
    expect(atLastRate).toEqual([]);
  },
);
