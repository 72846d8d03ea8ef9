import { describe, expect, it } from 'vitest';
import { deriveEdition } from '../../../src/tasks/derive/figures/editions.js';
import { Series } from '../../../src/tasks/makers/next-edition/series.js';
import { nextEdition } from '../../../src/tasks/makers/next-edition.js';
import { note, smallWorld, tabular } from '../../support/small-worlds.js';

const ITEMS = ['Oak', 'Ash', 'Elm', 'Yew', 'Fir', 'Box'];
const units = (month, at) => 1009 * month * month + 37 * at * at + month;

function monthSheet(month, items = ITEMS) {
  const lines = items.map((item, at) => [
    item,
    units(month, at),
    at + 2,
    [units(month, at) * (at + 2), `B${at + 2}*C${at + 2}`],
  ]);
  const total = lines.reduce((sum, line) => sum + line[3][0], 0);
  return [
    ['Item', 'Units', 'Price', 'Value'],
    ...lines,
    ['Total', '', '', [total, `SUM(D2:D${items.length + 1})`]],
  ];
}
const valuesOf = (sheet) => sheet.slice(1).map((row) => row[3][0]);

describe('the next sheet of a workbook', () => {
  const march = monthSheet(3, [...ITEMS, 'Teak']);
  const sheets = { Jan: monthSheet(1), Feb: monthSheet(2), Mar: march, Apr: monthSheet(4) };

  it('is asked for once, without later sheets, other versions or notes that repeat it', () => {
    const jobs = smallWorld([
      tabular('stock.xlsx', sheets),
      tabular('stock copy.xlsx', sheets),
      note('mail.txt', `Oak came to ${march[1][3][0]}.00 and Ash to ${march[2][3][0]}.00.`),
    ]).jobsOf(nextEdition);
    expect(jobs.map(({ failure }) => failure)).toEqual([undefined, undefined]);
    const job = jobs.find(({ brief }) => brief.includes('"Mar"'));
    expect(job.graded).toEqual(valuesOf(march));
    expect(job.difficulty).toBe('easy');
    for (const value of [...valuesOf(march), units(4, 0)]) expect(job.shown).not.toContain(String(value));
    expect(job.shown).toContain(String(units(3, 0)));
  });

  it('leaves on the desk a formula that no earlier edition shows', () => {
    const odd = monthSheet(3);
    odd[2][3] = [odd[2][3][0], 'B3+B3+B3'];
    const [job] = smallWorld([
      tabular('stock.xlsx', { Jan: monthSheet(1), Feb: monthSheet(2), Mar: odd }),
    ]).jobsOf(nextEdition);
    expect(job.graded).toEqual(valuesOf(odd).toSpliced(1, 1));
    expect(job.failure).toBeUndefined();
  });
});

describe('a typed figure that equals another', () => {
  const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun'];
  const JUNE = 6060;

  it('stays as an input if it stands among inputs, even with no exception', () => {
    const sheets = MONTHS.slice(0, 3).map((name, at) => {
      const sheet = monthSheet(at + 1);
      const total = sheet[7][3][0] - sheet[1][3][0] + 2 * sheet[2][1];
      [sheet[1][1], sheet[1][3][0], sheet[7][3][0]] = [sheet[2][1], 2 * sheet[2][1], total];
      return [name, sheet];
    });
    const [job] = smallWorld([tabular('stock.xlsx', Object.fromEntries(sheets))]).jobsOf(nextEdition);
    expect(job.failure).toBeUndefined();
    expect(job.graded).toEqual(valuesOf(sheets[2][1]));
  });

  /** Whether June's `Given` is derived from its `Asked`, after five months with these pairs of them. */
  function isDerived(pairs) {
    const sheets = [...pairs, [JUNE, JUNE]].map(([asked, given], month) => [
      MONTHS[month],
      [
        ['Item', 'Amount'],
        ['Asked', asked],
        ['Given', given],
        ['Lease', 77],
        ['Rates', 31],
      ],
    ]);
    const world = smallWorld([tabular('stock.xlsx', Object.fromEntries(sheets))]).world;
    const series = new Series(world);
    const { routes } = deriveEdition(series.editionsIn(series.files[0], true).at(-1), []);
    return [...routes.keys()].some(({ label }) => label === 'Given');
  }
  const equal = (...amounts) => amounts.map((amount) => [amount, amount]);

  it.each([
    ['always agreed', true, equal(110, 220, 330, 440, 550)],
    ['agreed on two amounts, and on noughts', true, equal(0, 0, 0, 440, 550)],
    ['agreed on one amount, and on noughts and blanks', false, equal(0, '', 0, 550, 550)],
    ['differed once', false, [[110, 120], ...equal(220, 330, 440, 550)]],
    ['differed once by a nought', false, [[110, 0], ...equal(220, 330, 440, 550)]],
    ['differed once by its own blank', false, [[110, ''], ...equal(220, 330, 440, 550)]],
    ["differed once by the other's blank", false, [['', 120], ...equal(220, 330, 440, 550)]],
  ])('where they %s, is derived: %s', (_, expected, pairs) => {
    expect(isDerived(pairs)).toBe(expected);
  });

  it('is not derived with a term that never changed', () => {
    const sheets = MONTHS.map((name, month) => [
      name,
      [
        ['Item', 'Amount'],
        ['To date', 900 + 400 * month],
        ['Interest', 400],
        ['Rates', 31],
      ],
    ]);
    const series = new Series(smallWorld([tabular('stock.xlsx', Object.fromEntries(sheets))]).world);
    expect(deriveEdition(series.editionsIn(series.files[0], true).at(-1), []).routes.size).toBe(0);
  });
});

it('asks for a typed summary from the other sheets of its month, but not for what only repeats', () => {
  const packageOf = (month) => {
    const detail = [
      ['Item', 'Held'],
      ...ITEMS.map((item, at) => [item, units(month, at)]),
      ['Lease', 777.77],
    ];
    const summary = [
      ['Line', 'Held', 'Twice'],
      ...detail.slice(1).map(([item, held], at) => [item, held, at < 6 ? [2 * held, `B${at + 2}*2`] : '']),
    ];
    return tabular(`2025-0${month} package.xlsx`, { Summary: summary, Detail: detail }, `2025-0${month}-28`);
  };
  const jobs = smallWorld([1, 2, 3, 4].map(packageOf)).jobsOf(nextEdition);
  const job = jobs.find(({ brief }) => brief.includes('"Summary" in 2025-03'));
  expect(job.difficulty).toBe('medium');
  expect(job.failure).toBeUndefined();
  expect(job.graded).toEqual(ITEMS.flatMap((_, at) => [units(3, at), 2 * units(3, at)]));
  expect(job.desk.filesUnder('').map(({ path }) => path)).not.toContain('2025-04 package.xlsx');
});

describe('a report made from dated rows', () => {
  const KINDS = ['Dues', 'Gifts', 'Rent', 'Power'];
  const amount = (period, at) => 1013 * period + 71 * at;
  const book = (days) =>
    tabular('book.csv', {
      Book: [
        ['Date', 'Kind', 'Amount'],
        ...days.flatMap((day, period) =>
          KINDS.flatMap((kind, at) => [
            [day, kind, amount(period + 1, at)],
            [day, `${kind} extra`, 0.5],
          ]),
        ),
      ],
    });
  const figures = (period) => KINDS.map((_, at) => amount(period, at) + 0.5);

  it('is asked for in a new file, and a figure that its rows do not give is open', () => {
    const report = (quarter, slip = 0) =>
      tabular(`reports/2025-Q${quarter}.md`, {
        Summary: [
          ['Kind', 'Amount'],
          ...KINDS.map((kind, at) => [kind, figures(quarter)[at] + (at === 3 ? slip : 0)]),
        ],
      });
    const documents = [
      book(['2025-02-01', '2025-05-01', '2025-08-01', '2025-11-01']),
      report(1),
      report(2),
      report(3, 1.06),
      report(4),
    ];
    const job = smallWorld(documents)
      .jobsOf(nextEdition)
      .find(({ brief }) => brief.includes('2025-07-01 to 2025-09-30'));
    expect(job.failure).toBeUndefined();
    expect(job.graded).toEqual(figures(3).slice(0, 3));
    expect(job.rows.at(-1).facts[0].state).toBe('open');
    expect(job.desk.filesUnder('reports').map(({ path }) => path)).toEqual([
      'reports/2025-Q1.md',
      'reports/2025-Q2.md',
    ]);
  });

  it("is asked for as a table's next line, without the later lines and the total", () => {
    const years = ['2021', '2022', '2023', '2024'];
    const table = [
      ['Year', ...KINDS],
      ...years.map((year, at) => [year, ...figures(at + 1)]),
      ['Total', 10_132, 10_416, 10_700, 10_984],
    ];
    const documents = [book(years.map((year) => `${year}-06-01`)), tabular('about.md', { Results: table })];
    const job = smallWorld(documents)
      .jobsOf(nextEdition)
      .find(({ brief }) => brief.includes('2023-01-01'));
    expect(job.failure).toBeUndefined();
    expect(job.graded).toEqual(figures(3));
    for (const value of [figures(3)[0], figures(4)[0], 10_132])
      expect(job.shown).not.toContain(String(value));
  });
});
