import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { separation } from '../../../bench/tells/classifier.js';
import { mineTasks } from '../../../src/domains/families.js';
import { addDays } from '../../../src/model/dates.js';
import { HalfMiner } from '../../../src/pack/half-miner.js';
import { DividedHalf, partsFor } from '../../../src/pack/parts/divided-half.js';
import { writeEvidence } from '../../../src/pack/world/evidence-file.js';
import { openWorld } from '../../../src/pack/world/open.js';
import { gradeDesk } from '../../../src/runtime/desk/grade.js';
import { writeDesk } from '../../../src/runtime/desk/write/index.js';
import { LiveEpisode } from '../../../src/runtime/episode.js';
import { View } from '../../../src/runtime/world/view.js';
import { writeWorld } from '../../../src/runtime/world/writer.js';
import { inWindow } from '../../../src/tasks/assemble.js';
import { Evidence } from '../../../src/tasks/evidence.js';
import { assembleJob } from '../../../src/tasks/jobs/assemble.js';
import { countedIds, factRowsOf } from '../../../src/tasks/jobs/facts.js';
import { withValues } from '../../../src/tasks/jobs/journal-text.js';
import { rebuild } from '../../../src/tasks/makers/rebuild.js';
import { scratch } from '../../build/folders.js';
import { note, smallWorld, tabular } from '../../support/small-worlds.js';

const SHOPS = ['Alder Timber', 'Birch Paints', 'Cedar Freight', 'Damson Power'];
const KINDS = ['Wood', 'Paint', 'Carriage', 'Light'];
const cents = (at) => 1100 + ((at * at * 7919) % 8800);
const dayOf = (at) => addDays('2025-01-01', at);
const purchases = Array.from({ length: 120 }, (_, at) => ({
  day: dayOf(at),
  shop: SHOPS[at % 4],
  kind: KINDS[at % 4],
  amount: cents(at) / 100,
  reference: `TX${(at * 7717 + 10007) % 99991}`,
}));

/** A cash book with a running balance, whose rows a statement lists. */
function cashBook(rows = purchases) {
  let balance = 9_000_000;
  const lines = rows.map(({ day, shop, kind, amount, reference }) => {
    balance -= Math.round(amount * 100);
    return [day, `${shop} ${reference}`, kind, amount, balance / 100];
  });
  return tabular('cash.csv', { cash: [['Date', 'Details', 'Category', 'Paid', 'Balance'], ...lines] });
}
const statement = tabular('statement.csv', {
  statement: [
    ['Day', 'Text', 'Sum'],
    ...purchases.map(({ day, reference, amount }) => [day, reference, -amount]),
  ],
});

function stock(path) {
  const lines = Array.from({ length: 14 }, (_, at) => {
    const [units, price, row] = [11 + 3 * at, 2 + at, at + 2];
    const value = units * price;
    return [
      `Part ${'abcdefghijklmn'[at]}`,
      units,
      price,
      [value, `B${row}*C${row}`],
      [value * 1.25, `D${row}*1.25`],
      [value * 0.25, `E${row}-D${row}`],
      [units + price, `B${row}+C${row}`],
    ];
  });
  const totals = [...'DEFG'].map((letter, at) => [
    lines.reduce((sum, line) => sum + line[3 + at][0], 0),
    `SUM(${letter}2:${letter}15)`,
  ]);
  return tabular(path, {
    Stock: [
      ['Item', 'Units', 'Price', 'Cost', 'Sale', 'Gain', 'Size'],
      ...lines,
      ['Total', '', '', ...totals],
    ],
  });
}

function estateOf(documents, records = [], side = 'train') {
  const file = join(scratch(), 'world.sqlite');
  writeWorld(file, documents, {});
  const world = openWorld(file);
  const columns = [
    {
      table: 0,
      columns: [
        { column: 1, role: 'text' },
        { column: 2, role: 'category' },
      ],
    },
  ];
  const evidence = new Evidence({
    documents: documents.map(({ id, path, format }) => ({
      id,
      path,
      format,
      columns,
      case: 'case',
      kind: path === 'statement.csv' ? 'bank_statement' : 'table',
    })),
    ...{ records, parties: [], links: [], duplicates: [], threads: [] },
    cases: [{ id: 'case', side }],
  });
  const audits = (options = {}, split = 'train') => {
    const { proven, families } = mineTasks(world, evidence, {
      split,
      families: ['audit'],
      generate: { audit: { tasks: 5, ...options } },
    });
    expect(JSON.stringify(families[0].dropped)).not.toContain('proof');
    return proven;
  };
  const played = ({ task, key }, calls) => {
    const episode = new LiveEpisode(world, task, key);
    for (const { tool, arguments: given } of calls)
      expect(episode.call(tool, given)).not.toHaveProperty('error');
    return episode.score();
  };
  return { world, audits, played, deskOf: ({ task }) => new View(world, task.view) };
}

const kindsIn = (audits) =>
  [...new Set(audits.flatMap(({ key }) => factRowsOf(key).map(({ fault }) => fault.kind)))].sort();
const only = (...kinds) => ({
  slips: Object.fromEntries(
    [
      'swapped-digits',
      'slipped-decimal',
      'misread-digit',
      'copied-amount',
      'wrong-side',
      'wrong-rate',
      'wrong-account',
      'wrong-party',
      'wrong-period',
      'doubled-entry',
      'dropped-entry',
      'real-correction',
      'exchanged-amounts',
      'repeated-account',
      'repeated-party',
    ].map((kind) => [kind, Number(kinds.includes(kind))]),
  ),
});

describe('an audit of a cash book', () => {
  const copy = { ...cashBook(), id: 'old', path: 'old/cash book.csv' };
  copy.segments = copy.segments
    .slice(0, 19)
    .map((segment) => ({ ...segment, id: `old${segment.id}`, document: 'old' }));
  const { world, audits, played, deskOf } = estateOf([cashBook(), statement, copy]);
  const all = audits();

  it('plants many kinds of slip, is injected, and hides an older version', () => {
    expect(kindsIn(all)).toEqual(
      expect.arrayContaining([
        'doubled-entry',
        'dropped-entry',
        'swapped-digits',
        'wrong-account',
        'wrong-period',
      ]),
    );
    expect(all.map(({ task }) => [task.origin, task.settings.faults])).toEqual(
      [3, 5, 5, 8, 8].map((faults) => ['injected', faults]),
    );
    expect(
      deskOf(all[0])
        .filesUnder('')
        .map(({ path }) => path),
    ).toEqual(['cash.csv', 'statement.csv']);
  });

  it('carries the slips through the running balance, and leaves no gap or disorder', () => {
    for (const audit of all) {
      const rows = deskOf(audit).segmentsOf('cash_csv').slice(1);
      const figure = (at, column) => Math.round(100 * rows[at].row.cells[column].text);
      expect(rows.slice(1).map((_, at) => figure(at, 4) - figure(at + 1, 3) - figure(at + 1, 4))).toEqual(
        rows.slice(1).map(() => 0),
      );
      expect(rows.map(({ row }) => row.index)).toEqual(rows.map((_, at) => at + 1));
      expect(rows.map(({ knownAt }) => knownAt)).toEqual(rows.map(({ row }) => row.cells[0].text).sort());
    }
  });

  it('is solved by the untouched book, and not by the planted one', async () => {
    const { task, key } = all[4];
    const [planted, untouched] = [scratch(), scratch()];
    await writeDesk(world, task, planted);
    await writeDesk(world, { ...task, view: { ...task.view, edits: [] } }, untouched);
    expect([planted, untouched].map((folder) => gradeDesk(world, task, key, folder).reward)).toEqual([0, 1]);
  });

  it('shows searches the planted value alone', () => {
    const [audit] = audits({ tasks: 1, weights: only('swapped-digits') });
    const [{ row, facts }] = factRowsOf(audit.key);
    const found = (query) =>
      JSON.stringify(
        new LiveEpisode(world, audit.task, audit.key).call('search', { query, document: 'cash_csv' }),
      );
    expect(found(deskOf(audit).segmentAt({ id: row }).row.cells[3].text)).toContain(row);
    expect(found(facts[0].text)).not.toContain(row);
  });

  it('repeats a wrong account over a block of one habit, and counts the block once', () => {
    const [audit] = audits({ tasks: 1, weights: only('repeated-account') });
    const rows = factRowsOf(audit.key).filter(({ fault }) => fault.id === 'fault-1');
    const written = rows.map(({ row }) => deskOf(audit).segmentAt({ id: row }).row.cells[2].text);
    expect(written).toEqual(Array(3).fill(written[0]));
    expect(written[0]).not.toBe(rows[0].facts[0].value);
  });

  it('exchanges amounts, and leaves the closing balance as it was', () => {
    const [audit] = audits({ tasks: 1, weights: only('exchanged-amounts') });
    expect(factRowsOf(audit.key)).toHaveLength(6);
    expect(deskOf(audit).segmentsOf('cash_csv').at(-1).text).toBe(world.segmentsOf('cash_csv').at(-1).text);
  });

  it('gives the same audits for a seed, and others for another', () => {
    const edits = (seed) => audits({ tasks: 1, seed })[0].task.view.edits;
    expect(edits('a')).toEqual(edits('a'));
    expect(edits('a')).not.toEqual(edits('b'));
  });

  it('gives an audit of the same book in the other half another id', () => {
    const [other] = estateOf([cashBook(), statement], [], 'heldout').audits({ tasks: 1 }, 'heldout');
    expect(other.task.id).not.toBe(all[0].task.id);
  });

  it('counts the faults of each audit apart, though their ids repeat', () => {
    expect(new Set(all.flatMap(countedIds)).size).toBe(3 + 5 + 5 + 8 + 8);
  });

  it('lets either of two doubles go, and takes one fault off for a false alarm', () => {
    const [audit] = audits({ tasks: 1, weights: only('doubled-entry') });
    const rows = deskOf(audit).segmentsOf('cash_csv');
    const firsts = factRowsOf(audit.key).map(
      ({ row }) => rows[rows.findIndex(({ id }) => id === row) - 1].id,
    );
    const removing = (ids) =>
      played(audit, [{ tool: 'remove_rows', arguments: { file: 'cash.csv', rows: ids } }]).reward;
    expect(audit.task.difficulty).toBe('easy');
    expect(removing(firsts)).toBe(1);
    expect(removing([...firsts, rows[1].id])).toBeCloseTo((0.5 * 2) / 3);
    expect(removing([...firsts, factRowsOf(audit.key)[0].row])).toBeLessThan(0.5);
  });

  it('gives nothing for a right row beside the wrong one', () => {
    const [audit] = audits({ tasks: 1, weights: only('wrong-account') });
    const rows = factRowsOf(audit.key).map(({ row }) =>
      Object.fromEntries(
        world
          .segment(row)
          .row.cells.map(({ text }, at) => [['Date', 'Details', 'Category', 'Paid', 'Balance'][at], text]),
      ),
    );
    expect(played(audit, [{ tool: 'add_rows', arguments: { file: 'cash.csv', rows } }]).reward).toBe(0);
  });
});

describe("the estate's own oddities", () => {
  const odd = purchases
    .map((one, at) => ({ ...one, ...(at === 40 && { kind: 'Paint' }), ...(at === 41 && { amount: 1.23 }) }))
    .filter((_, at) => at !== 60);
  const { world, audits, played } = estateOf([cashBook(odd), statement]);

  it('cost nothing to mend', () => {
    const [audit] = audits({ tasks: 1 });
    const { day, shop, kind, amount } = purchases[60];
    const cells = [
      { row: 'cash_csv_0_41', column: 'Category', value: 'Wood' },
      { row: 'cash_csv_0_42', column: 'Paid', value: purchases[41].amount },
    ];
    const mending = [
      { tool: 'set_cells', arguments: { file: 'cash.csv', cells } },
      {
        tool: 'add_rows',
        arguments: { file: 'cash.csv', rows: [{ Date: day, Details: shop, Category: kind, Paid: amount }] },
      },
    ];
    expect(played(audit, [...audit.key.solution, ...mending]).reward).toBe(1);
  });

  it('keep a habit with one exception from being evidence', () => {
    const rows = audits({ weights: only('wrong-account') }).flatMap(({ key }) => factRowsOf(key));
    expect([...new Set(rows.map(({ facts }) => facts[0].value))].sort()).toEqual([
      'Carriage',
      'Light',
      'Paint',
    ]);
    expect(rows.map(({ row }) => world.segment(row).text).join()).not.toContain('Alder');
  });
});

describe('an audit of a double-entry ledger', () => {
  // Some bills were first booked to the wrong account, reversed and booked again.
  const entries = purchases.flatMap(({ day, shop, kind, reference }, at) => {
    const net = 10 * Math.round(cents(at) / 2);
    const tax = at % 4 < 2 ? net / 5 : net / 10;
    const bill = (account, sign = 1) => [
      ['Owed', -sign * (net + tax), shop],
      [account, sign * net],
      ['Tax', sign * tax],
    ];
    const slips = at % 10 === 5 && at < 90 ? [bill(KINDS[(at + 1) % 4]), bill(KINDS[(at + 1) % 4], -1)] : [];
    return [
      ...slips,
      bill(kind),
      [
        ['Owed', net + tax, shop],
        ['Bank', -net - tax],
      ],
    ].map((lines) => ({ day, shop, reference, lines }));
  });
  // More was paid to the pension fund than was accrued, so an accrual may well be missing.
  const pension = (day, lines) => ({ day, shop: 'Pension', reference: '', lines });
  entries.push(
    pension(dayOf(119), [
      ['Staff', 4000],
      ['Fund', -4000],
    ]),
    pension(dayOf(119), [
      ['Fund', 6500],
      ['Bank', -6500],
    ]),
  );
  const lines = entries.flatMap(({ lines, ...rest }, entry) =>
    lines.map(([account, minor, party]) => ({ ...rest, entry, account, minor, party })),
  );
  const ledger = tabular('ledger.csv', {
    ledger: [
      ['Date', 'Details', 'Account', 'Party', 'Debit', 'Credit'],
      ...lines.map(({ day, shop, account, party = '', minor }) => [
        day,
        shop,
        account,
        party,
        Math.max(0, minor) / 100,
        Math.max(0, -minor) / 100,
      ]),
    ],
  });
  const text = (value) => value && { kind: 'text', value, confirmedBy: [] };
  const records = lines.map(({ day, entry, account, party, reference, minor }, at) => ({
    ...{
      id: `record_${at}`,
      document: ledger.id,
      row: `${ledger.id}_0_${at + 1}`,
      knownAt: day,
      case: 'case',
    },
    record: {
      ...{ type: 'posting', entry, account: text(account), party: text(party), reference: text(reference) },
      accountClass: account === 'Bank' ? 'bank' : 'other',
      amount: { kind: 'money', value: { minor, currency: 'GBP' }, confirmedBy: [] },
    },
  }));
  const { audits, played, deskOf } = estateOf([ledger], records);
  const all = audits();

  it.each(['real-correction', 'wrong-party', 'wrong-rate', 'wrong-side'])('can have a %s', (kind) => {
    expect(kindsIn(audits({ tasks: 1, weights: only(kind) }))).toContain(kind);
  });

  it('has just one wrong rate when asked for one that only a habit shows, and says how long the book is', () => {
    const rated = (habitOnly) =>
      audits({ tasks: 3, settings: { faults: 12, habitOnly }, weights: { slips: { 'wrong-rate': 50 } } }).map(
        ({ task, key }) => ({
          ...task.settings,
          slips: factRowsOf(key).filter(({ id, fault }) => id === fault.id && fault.kind === 'wrong-rate')
            .length,
        }),
      );
    expect(rated('one')).toMatchObject(Array(3).fill({ slips: 1, habitOnly: 'one', entries: 'hundreds' }));
    expect(Math.max(...rated('any').map(({ slips }) => slips))).toBeGreaterThan(1);
  });

  it('records the level of faults that it reached, where the book has room for fewer than were asked for', () => {
    const [{ task, key }] = audits({ tasks: 1, settings: { faults: 32 }, weights: only('wrong-rate') });
    expect(countedIds({ task, key }).length).toBeLessThan(5);
    expect(task.settings.faults).toBe(3);
  });

  const isPaid = ({ entry }) => entries[entry].lines.length === 2 && entries[entry].shop === SHOPS[0];
  const paid = new Set(records.filter(({ record }) => isPaid(record)).map(({ row }) => row));
  const unpaid = estateOf(
    [{ ...ledger, segments: ledger.segments.filter(({ id }) => !paid.has(id)) }],
    records.filter(({ row }) => !paid.has(row)),
  );

  it('lets a few unpaid bills be changed, and counts a change to them all as false alarms', () => {
    const [audit] = unpaid.audits({ tasks: 1, settings: { faults: 8 } });
    const faulty = factRowsOf(audit.key).map(({ row }) => row);
    const bills = records.filter(
      ({ row, record }) =>
        record.account.value === KINDS[0] && entries[record.entry].shop === SHOPS[0] && !faulty.includes(row),
    );
    const changing = (some) => {
      const cells = some.map(({ row }) => ({ row, column: 'Account', value: KINDS[1] }));
      const call = { tool: 'set_cells', arguments: { file: 'ledger.csv', cells } };
      return unpaid.played(audit, [...audit.key.solution, call]).success;
    };
    expect([bills.slice(5, 8), bills].map(changing)).toEqual([true, false]);
  });

  it('shows a wrong rate by its habit in a bill that is still unpaid', () => {
    const rows = unpaid.audits({ weights: only('wrong-rate') }).flatMap(({ key }) => factRowsOf(key));
    expect(rows.map(({ row }) => unpaid.world.segment(row).text).join()).toContain(SHOPS[0]);
  });

  it('lets an accrual be added where payments do not clear its account, and nowhere else', () => {
    const adding = (account) => {
      const line = { Date: dayOf(100), Details: 'Pension' };
      const rows = [
        { ...line, Account: 'Staff', Debit: 25 },
        { ...line, Account: account, Credit: 25 },
      ];
      const call = { tool: 'add_rows', arguments: { file: 'ledger.csv', rows } };
      return played(all[0], [...all[0].key.solution, call]).success;
    };
    expect(['Fund', 'Wood'].map(adding)).toEqual([true, false]);
  });

  it('keeps the book in balance, and leaves the bank as it was', () => {
    const banked = (rows) => rows.map(({ text }) => text).filter((row) => row.includes('Bank'));
    for (const audit of all) {
      const rows = deskOf(audit).segmentsOf(ledger.id).slice(1);
      expect(
        rows.reduce(
          (sum, { row }) => sum + Math.round(100 * (row.cells.at(-2).text - row.cells.at(-1).text)),
          0,
        ),
      ).toBe(0);
      expect(banked(rows)).toEqual(banked(ledger.segments));
    }
  });
});

describe('a job on a book whose older rows are left out', () => {
  it('says that the stated balances need no opening entry', () => {
    const book = cashBook();
    const { world, jobsOf } = smallWorld([book]);
    const [draft] = jobsOf(rebuild);
    const briefIn = (window) => assembleJob('rebuild', inWindow(draft, window), world).task.brief;
    const from = dayOf(30);
    expect(briefIn({ from, books: [book.id] })).toContain(`before ${from} are kept elsewhere`);
    expect(briefIn({ from, books: ['another'] })).toBe(briefIn(undefined));
  });
});

describe('an audit of a workbook', () => {
  const { world, audits, played, deskOf } = estateOf([stock('stock.xlsx'), stock('stock v2.xlsx')]);
  const all = audits();
  const [audit] = all;
  const [{ document, path: file }] = audit.task.handIn;

  it('hides other versions, and saves the results that the planted formulas give', () => {
    expect(deskOf(audit).filesUnder('')).toHaveLength(1);
    for (const one of all) {
      const rows = deskOf(one)
        .segmentsOf(document)
        .map(({ row }) => row.cells);
      for (const total of rows.at(-1).filter(({ formula }) => /^SUM\((.)2:\1(15)\)$/.test(formula))) {
        const column = 'ABCDEFG'.indexOf(total.formula[4]);
        expect(Number(total.text)).toBeCloseTo(
          rows.slice(1, -1).reduce((sum, cells) => sum + Number(cells[column].text), 0),
        );
      }
    }
  });

  it('asks nothing in a held-out period about a sheet that the training half has from before it', () => {
    const auditsBeside = (sheet) => {
      const dated = (file, knownAt) => ({
        ...file,
        segments: file.segments.map((one) => ({ ...one, knownAt })),
      });
      const old = dated(stock('old.xlsx'), dayOf(0));
      old.tables[0].name = sheet;
      const notes = [1, 2, 3].map((at) => note(`${at}.txt`, 'A note', dayOf(100 + at)));
      const files = [old, ...notes, dated(stock('new.xlsx'), dayOf(200))];
      const directory = scratch();
      writeWorld(join(directory, 'world.sqlite'), files, {});
      writeEvidence(join(directory, 'evidence.sqlite'), () => ({
        documents: files.map(({ id, path, format, segments: [{ knownAt }] }) => ({
          ...{ id, path, format, knownAt, kind: 'table', columns: [], case: id },
        })),
        cases: files.map(({ id }) => ({ id, side: id === old.id ? 'train' : 'heldout' })),
        ...{ records: [], parties: [], links: [], duplicates: [], threads: [] },
      }));
      const options = { split: 'heldout', cut: dayOf(100), families: ['audit'] };
      const [half, miner] = [new DividedHalf(directory, options, 2), new HalfMiner(directory, options, 2)];
      const [part] = partsFor(miner.family('audit'), half.plan());
      const { proven } = miner.propose(miner.family('audit'), part);
      for (const open of [half, miner]) open.close();
      return proven.length;
    };
    expect(auditsBeside('Other goods')).toBeGreaterThan(0);
    expect(auditsBeside('Stock')).toBe(0);
  });

  it('takes a formula by its behaviour, and a right value for none', () => {
    const writing = (write) => {
      const cells = factRowsOf(audit.key).flatMap(({ row, facts }) =>
        facts.map(({ column, formula }) => ({
          row,
          column: 'ABCDEFG'[column],
          value: write(formula, world.segment(row).row.cells.find((cell) => cell.column === column).text),
        })),
      );
      return played(audit, [{ tool: 'set_cells', arguments: { file, cells } }]).reward;
    };
    expect(writing((formula) => `=SUM(0,${formula})`)).toBe(1);
    expect(writing((_, value) => value)).toBe(0);
    expect(writing((_, value) => `=${value}`)).toBe(0);
  });

  it('counts a sound formula that was pasted over as a false alarm, in files too', async () => {
    const faulty = factRowsOf(audit.key).map(({ row }) => row);
    const { id, row } = world
      .segmentsOf(document)
      .slice(1)
      .find(({ id }) => !faulty.includes(id));
    const pasted = { op: 'change', document, id, cells: [{ ...row.cells[3], formula: undefined }] };
    const rewardOf = async (edits) => {
      const folder = scratch();
      await writeDesk(world, { ...audit.task, view: { ...audit.task.view, edits } }, folder);
      return gradeDesk(world, audit.task, audit.key, folder).reward;
    };
    expect(await rewardOf([])).toBe(1);
    expect(await rewardOf([pasted])).toBeLessThan(0.5);
  });
});

it("neither plants in an owner's slip that was filled along a row, nor counts its mending", () => {
  const months = [...'CDEFGHIJ'];
  const lines = Array.from({ length: 12 }, (_, at) => {
    const [year, row] = [1200 * (at + 1), at + 2];
    const share = (_, month) =>
      row === 7 ? [year / 2 ** (month + 1), `${'BCDEFGHI'[month]}7/2`] : [year / 2, `$B$${row}/2`];
    return [`Line ${'abcdefghijkl'[at]}`, year, ...months.map(share)];
  });
  const { audits, played } = estateOf([
    tabular('budget.xlsx', { Budget: [['Line', 'Year', ...months.map((name) => `Part ${name}`)], ...lines] }),
  ]);
  const all = audits();
  const row = 'budget_xlsx_0_6';
  expect(all.flatMap(({ key }) => factRowsOf(key).map((fact) => fact.row))).not.toContain(row);
  const cells = months.map((column) => ({ row, column, value: '=$B$7/2' }));
  const mending = { tool: 'set_cells', arguments: { file: 'budget.xlsx', cells } };
  expect(played(all[0], [...all[0].key.solution, mending]).reward).toBe(1);
});

it("rewrites a journal's line and keeps its alignment, its assertion and its comment", () => {
  const entry = '2025/01/02 Alder; $5\n    assets:bank      -9.00 USD = 1.00 USD ; paid';
  expect(withValues(entry, { date: '2025/02/02', amount: '-90.00 USD' })).toBe(
    '2025/02/02 Alder; $5\n    assets:bank     -90.00 USD = 1.00 USD ; paid',
  );
  expect(withValues('\tAssets:Petty cash', { account: 'Assets:Bank', amount: '$1' })).toBe('\tAssets:Bank');
});

it('has a classifier of tells that finds one, and none in noise', () => {
  const aucOf = (tell) =>
    separation(
      Array.from({ length: 400 }, (_, at) => ({
        isPlanted: at % 2 === 0,
        group: String(at >> 1),
        features: [`noise ${(at * at) % 7}`, `tell ${tell && at % 4 === 0}`],
      })),
    ).auc;
  expect(aucOf(true)).toBeGreaterThan(0.7);
  expect(aucOf(false)).toBeLessThan(0.56);
});
