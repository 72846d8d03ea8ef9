import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { sum } from '../../src/model/collections.js';
import { addDays } from '../../src/model/dates.js';
import { HalfMiner } from '../../src/pack/half-miner.js';
import { DividedHalf, partsFor } from '../../src/pack/parts/divided-half.js';
import { writeEvidence } from '../../src/pack/world/evidence-file.js';
import { writeWorld } from '../../src/runtime/world/writer.js';
import { scratch } from '../build/folders.js';
import { note, tabular } from '../support/small-worlds.js';

const CUT = '2025-01-01';
const range = (count) => Array.from({ length: count }, (_, at) => at);
const field = (kind, value) => ({ kind, value, confirmedBy: [] });
const money = (units) => field('money', { minor: 100 * units, currency: 'GBP' });
/** They fill the latest period, so that it holds nothing from before them. */
const notesFrom = (day) => range(60).map((at) => note(`${at}.txt`, 'A note', addDays(day, at)));

/** A table whose rows have the ids that a build gives, by which a window cuts them. */
function book(...given) {
  const file = tabular(...given);
  return {
    ...file,
    segments: file.segments.map((one) => (one.line ? { ...one, id: `row_${one.id}` } : one)),
  };
}

/** A book of bank lines, each with a case of its own. Its rows begin with a day, a payee, a heading and an amount. */
function statement(path, rows) {
  const file = book(path, { Lines: rows });
  const records = file.segments.slice(1).map(({ id, knownAt }, at) => {
    const [day, payee, heading, amount] = rows[at + 1];
    const record = {
      ...{ type: 'bank_line', date: field('date', day), amount: money(amount) },
      ...{ text: field('text', payee), category: field('text', heading) },
    };
    return { id: `line_${id}`, document: file.id, row: id, case: id, knownAt, record };
  });
  return { ...file, records, kind: 'bank_statement' };
}

/** How many jobs or items a family finds in the held-out half of these files, mined whole and then in parts. */
function found(id, files, size = 40) {
  const directory = scratch();
  writeWorld(join(directory, 'world.sqlite'), files, {});
  const records = files.flatMap((file) => file.records ?? []);
  const documents = files.map(({ id, path, format, segments, tables, kind = 'table' }) => ({
    ...{ id, path, format, kind, knownAt: segments.at(-1).knownAt },
    case: kind === 'bank_statement' ? undefined : id,
    columns: tables.map((_, table) => ({ table, columns: [{ column: 2, role: 'category', type: 'text' }] })),
  }));
  const cases = [...documents, ...records.filter(({ row }) => row)]
    .filter((one) => one.case)
    .map((one) => ({ id: one.case, side: one.knownAt < CUT ? 'train' : 'heldout' }));
  writeEvidence(join(directory, 'evidence.sqlite'), () => ({
    ...{ documents, records, cases, links: [], duplicates: [], threads: [] },
    parties: files.flatMap((file) => file.parties ?? []),
  }));
  const options = { split: 'heldout', cut: CUT, families: [id] };
  const half = new DividedHalf(directory, options, size);
  const counts = [undefined, size].map((partSize) => {
    const miner = new HalfMiner(directory, options, partSize);
    const family = miner.family(id);
    let count = 0;
    const counting = {
      ...family,
      make: undefined,
      mine(context) {
        count += [...(family.make?.(context) ?? [])].length;
        for (const { items } of family.mine(context)) count += items.length;
        return [];
      },
    };
    for (const part of partSize ? partsFor(family, half.plan()) : [undefined]) miner.propose(counting, part);
    miner.close();
    return count;
  });
  half.close();
  return counts;
}

describe('a held-out half, whole or divided,', () => {
  const sales = (path, from, count, headings = ['Gross', 'Fee', 'Net']) =>
    statement(path, [
      ['Date', 'Item', 'Kind', ...headings],
      ...range(count).map((at) => {
        const [gross, fee] = [100 * count + at * at, 1 + (at % 7)];
        return [addDays(from, Math.floor(at / 5)), 'Oak', 'Wood', gross, fee, gross - fee];
      }),
    ]);
  const rebuildsAfter = (old) =>
    found('rebuild', [old, ...notesFrom('2025-03-01'), sales('b.csv', '2025-06-01', 12)]);

  it.each([50, 900])('has no sheet to rebuild whose layout a training book of %i rows has', (length) => {
    expect(rebuildsAfter(sales('a.csv', '2024-01-01', length))).toEqual([0, 0]);
    expect(rebuildsAfter(sales('a.csv', '2024-01-01', length, ['Due', 'Paid', 'Left']))).toEqual([1, 1]);
  });

  it('has one sheet to rebuild of two held-out books with one layout', () => {
    expect(rebuildsAfter(sales('a.csv', CUT, 50))).toEqual([1, 1]);
  });

  it("has no next edition of a month's sheet that a training workbook has", () => {
    const workbook = (path, year, months) => {
      // Only a workbook without formulas is ever cut.
      const figure = (value, formula) => (year === 2024 ? value : [value, formula]);
      const sheets = months.map((name, month) => {
        const lines = range(8).map((at) => {
          const units = year * (month + 1) + 37 * at * at;
          return [
            `${year}-0${month + 4}-1${at}`,
            `Item ${'ABCDEFGH'[at]}`,
            units,
            at + 2,
            figure(units * (at + 2), `C${at + 2}*D${at + 2}`),
          ];
        });
        const total = figure(sum(lines.map((line) => line[2] * line[3])), 'SUM(E2:E9)');
        return [name, [['Date', 'Item', 'Units', 'Price', 'Value'], ...lines, ['Total', '', '', '', total]]];
      });
      return book(path, Object.fromEntries(sheets), `${year}-06-30`);
    };
    const beside = (months) =>
      found(
        'next-edition',
        [
          workbook('a.xlsx', 2024, months),
          ...notesFrom(CUT),
          workbook('b.xlsx', 2025, ['Apr', 'May', 'Jun']),
        ],
        20,
      );
    expect(beside(['Apr', 'May', 'Jun'])).toEqual([0, 0]);
    expect(beside(['Jan', 'Feb', 'Mar'])).toEqual([1, 1]);
  });

  const HEADINGS = ['Food', 'Rent', 'Travel'];
  const spending = (days) =>
    statement('bank.csv', [
      ['Date', 'Payee', 'Heading', 'Amount'],
      ...days.flatMap((day, at) =>
        HEADINGS.map((name, rank) => [day, `${name} shop`, name, -(50 * rank + at + 11)]),
      ),
    ]);

  it('asks for no figure that a training budget states', () => {
    const beside = (month) => {
      const rows = HEADINGS.map((name, rank) => [name, 50 * rank + 12, '']);
      const budget = book('budget.csv', { Budget: [['Heading', month, 'Dec 2030'], ...rows] }, '2024-06-01');
      return found('fill-budget', [budget, ...notesFrom(CUT), spending(['2025-04-28', '2025-05-28'])]);
    };
    expect(beside('May 2025')).toEqual([0, 0]);
    expect(beside('May 2030')).toEqual([3, 3]);
  });

  it("asks for no box of a tax return whose period has a training paper, even one outside the part's days", () => {
    const invoice = (id, day, role, net) => {
      const record = {
        type: 'invoice',
        date: field('date', day),
        total: money(1.2 * net),
        tax: money(0.2 * net),
      };
      return {
        ...note(id, `Invoice for ${1.2 * net}.00 with VAT of ${0.2 * net}.00`, day),
        kind: 'invoice',
        records: [{ id: `paper_${id}`, document: id, case: id, knownAt: day, record }],
        parties: [{ id: `party_${id}`, own: false, mentions: [{ record: `paper_${id}`, role }] }],
      };
    };
    const text =
      'VAT return\nPeriod 2024-12-01 to 2025-03-31\nVAT due on sales 300.00\nVAT reclaimed on purchases 40.00';
    const beside = (day) =>
      found('tax-return', [
        invoice('bought', day, 'seller', 200),
        ...notesFrom(CUT),
        invoice('sold', '2025-03-20', 'buyer', 500),
        invoice('sold_again', '2025-03-21', 'buyer', 1000),
        note('return.txt', text, '2025-04-10'),
      ]);
    expect(beside('2024-12-10')).toEqual([0, 0]);
    expect(beside('2025-03-10')[0]).toBe(2);
  });
});
