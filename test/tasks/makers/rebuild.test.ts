import { describe, expect, it } from 'vitest';
import { SignoffGate } from '../../../src/review/signoff/gate.js';
import { provenJobs } from '../../../src/tasks/jobs/mine.js';
import { rebuild } from '../../../src/tasks/makers/rebuild.js';
import { YieldCounter } from '../../../src/tasks/tally.js';
import { smallWorld, tabular } from '../../support/small-worlds.js';

const NAMES = ['Oak', 'Ash', 'Elm', 'Yew', 'Fir', 'Box', 'Teak', 'Lime', 'Pine', 'Larch'];
const jobsOn = (rows, path = 'stock.xlsx') => smallWorld([tabular(path, { Stock: rows })]).jobsOf(rebuild);

/** `rule` gives a line's value and formula from its units, its price and its row's number. */
function stock(rule, priceOf = (at) => 3 + at) {
  const lines = NAMES.map((name, at) => [
    name,
    101 + 13 * at,
    priceOf(at),
    rule(101 + 13 * at, priceOf(at), at + 2),
  ]);
  const total = lines.reduce((sum, line) => sum + line[3][0], 0);
  return [['Item', 'Units', 'Price', 'Value'], ...lines, ['Total', '', '', [total, 'SUM(D2:D11)']]];
}
const product = (units, price, row) => [units * price, `B${row}*C${row}`];

describe('a sheet to rebuild', () => {
  it('keeps two results as plain values, and asks for the others and for the total', () => {
    const rows = stock(product);
    const [job] = jobsOn(rows);
    expect(job.failure).toBeUndefined();
    expect(job.graded).toEqual(rows.slice(3).map((row) => row[3][0]));
    expect(job.brief).toContain('in column D.');
    const cells = job.desk.segmentsOf('stock_xlsx').flatMap(({ row }) => row.cells);
    expect(cells.filter(({ formula }) => formula)).toEqual([]);
    expect(cells.filter(({ column }) => column === 3).map(({ text }) => text)).toEqual([
      'Value',
      '303',
      '456',
    ]);
  });

  it('has another id in each half', () => {
    const { context } = smallWorld([tabular('stock.xlsx', { Stock: stock(product) })]);
    const ids = ['train', 'heldout'].flatMap((split) =>
      Array.from(provenJobs(rebuild, { ...context, split }, new YieldCounter()), ({ task }) => task.id),
    );
    expect(new Set(ids).size).toBe(2);
  });

  it('stays out of the held-out half if it was rejected under the id that both halves once gave it', () => {
    const { context } = smallWorld([tabular('stock.xlsx', { Stock: stock(product) })]);
    const [train, heldOut] = ['train', 'heldout'].map((split) => [
      ...provenJobs(rebuild, { ...context, split }, new YieldCounter()),
    ]);
    const rejection = { type: 'rejected', family: 'rebuild', task: train[0].task.id, items: [] };
    const reasons = (decision) => new SignoffGate([decision], false).withhold('heldout', rebuild, heldOut);
    expect(reasons(rejection)).toEqual(['a reviewer rejected its task']);
    expect(reasons({ ...rejection, split: 'train' })).toEqual([undefined]);
  });

  it('keeps one more where the first would also fit another column', () => {
    const rows = stock(product, (at) => (at < 4 ? 101 + 13 * at : 5));
    const [job] = jobsOn(rows);
    expect(job.shown).toContain(String(rows[5][3][0]));
    expect(job.graded).toHaveLength(8);
  });

  it('keeps results that show how far a range reaches', () => {
    const lines = NAMES.map((name, at) => {
      const parts = [101 + 13 * at, 7 + at, at < 7 ? '' : 1000 * at];
      return [name, ...parts, [parts[0] + parts[1] + Number(parts[2]), `SUM(B${at + 2}:D${at + 2})`]];
    });
    const [job] = jobsOn([['Item', 'Goods', 'Tax', 'Freight', 'Cost'], ...lines]);
    expect(job.failure).toBeUndefined();
    expect(job.graded).toEqual(lines.toSpliced(7, 2).map((line) => line[4][0]));
  });

  it('is not made of a formula that only the original shows, or of a column with two rules', () => {
    expect(jobsOn(stock((units, price, row) => [units * price * 7 + 11, `B${row}*C${row}*7+11`]))).toEqual(
      [],
    );
    expect(
      jobsOn(
        stock((units, price, row) =>
          row % 2 ? product(units, price, row) : [units + price, `B${row}+C${row}`],
        ),
      ),
    ).toEqual([]);
  });

  it('is not made of a rule with a condition that changes a result', () => {
    const capped = (units, price, row) => [price > 5 ? units * price : 0, `IF(C${row}>5,B${row}*C${row},0)`];
    expect(jobsOn(stock(capped))).toEqual([]);
  });

  it('does not ask for a total that leaves out a line', () => {
    const rows = stock(product);
    const partial = rows.at(-1)[3][0] - rows[10][3][0];
    rows.at(-1)[3] = [partial, 'SUM(D2:D10)'];
    const [job] = jobsOn(rows);
    expect(job.failure).toBeUndefined();
    expect(job.graded).toEqual(rows.slice(3, -1).map((row) => row[3][0]));
  });

  it('may be the latest stretch of a long list, beside a column of noughts', () => {
    const lines = Array.from({ length: 450 }, (_, at) => {
      const [gross, fee] = [1000 + at * at, 1 + (at % 7)];
      return [`Sale ${at}`, gross, gross, fee, gross - fee, 0];
    });
    const [job] = jobsOn([['Text', 'Shown', 'Gross', 'Fee', 'Net', 'Tax'], ...lines], 'sales.csv');
    expect(job.failure).toBeUndefined();
    expect(job.graded).toEqual(lines.slice(-118).map((line) => line[4]));
  });

  it('may be the running balance of a table without formulas', () => {
    let balance = 5000;
    const lines = NAMES.map((name, at) => {
      const [paidIn, paidOut] = at % 2 ? [7 * at * at, ''] : ['', 31 + at];
      balance += Number(paidIn) - Number(paidOut);
      return [name, paidIn, paidOut, balance];
    });
    const [job] = jobsOn([['Party', 'In', 'Out', 'Balance'], ...lines], 'cash.csv');
    expect(job.failure).toBeUndefined();
    expect(job.graded).toEqual(lines.slice(5).map((line) => line[3]));
  });
});
