import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LiveEpisode } from '../../src/runtime/episode.js';
import { journalLines } from '../../verifiers/jobs/journal.js';
import { Matching } from '../../verifiers/jobs/matching.js';
import { smallJobs } from '../support/small-jobs.js';

const { world, jobs } = smallJobs();
const FUTURE = { Date: '2025-03-14', Party: 'Future Fictions', Amount: '1234.5' };
const MÜLLER = { Date: '2025-03-04', Party: 'Müller Fictions', Amount: '-7' };
const add = (...rows) => ['add_rows', { file: 'Books/log.csv', rows }];

function played({ task, key }, ...calls) {
  const episode = new LiveEpisode(world, task, key);
  for (const [tool, args] of calls) expect(episode.call(tool, args)).toHaveProperty('result');
  return episode;
}
const reward = (job, ...calls) => played(job, ...calls).score().reward;
const withRows = ({ task, key }, ...rows) => ({
  task,
  key: {
    checks: [
      ...key.checks,
      ...rows.map((facts, n) => ({ id: `more${n}`, type: 'row', document: 'log', table: 0, facts })),
    ],
  },
});
const amount = (value, state) => ({ column: 2, type: 'number', value, state, key: true });
const party = (value, state) => ({ column: 1, type: 'text', value, state });

describe('rows that are added', () => {
  test.each([
    ['plain', FUTURE],
    ["in the book's own day-first form", { ...FUTURE, Date: '14/03/2025', Amount: '1,234.50' }],
    ['in other forms', { Date: '14 March 2025', Party: ' FUTURE  fictions', Amount: '£1.234,50' }],
    ['as a formula', { ...FUTURE, Amount: '=2469/2' }],
    [
      'by column letters, with a column that is not graded',
      { A: '2025/03/14', B: FUTURE.Party, C: 1234.5, D: 'x' },
    ],
  ])('are right in any order: %s', (_, row) => {
    expect(reward(jobs.register, add({ ...MÜLLER, Date: '04/03/2025', Amount: '(7.00)' }, row))).toBe(1);
  });

  test('earn only when wholly right, and a guess pays less than a flag', () => {
    expect(reward(jobs.register, add(FUTURE))).toBe(0.25);
    expect(reward(jobs.register, add(FUTURE, { ...MÜLLER, Amount: '?' }))).toBe(0.25);
    expect(reward(jobs.register, add(FUTURE, { ...MÜLLER, Amount: '7' }))).toBe(0);
  });

  test('count as often as they stand', () => {
    expect(reward(jobs.register, add(FUTURE, MÜLLER, MÜLLER))).toBe(0.25);
    const twins = withRows(jobs.register, [amount('5', 'graded')], [amount('5', 'graded')]);
    expect(reward(twins, add(FUTURE, MÜLLER, { Amount: '5' }))).toBe(0.375);
    expect(reward(twins, add(FUTURE, MÜLLER, { Amount: '5' }, { Amount: '5.00' }))).toBe(1);
  });

  test('neither earn nor cost where they are open, and the score does not name them', () => {
    const job = withRows(jobs.register, [amount('5', 'open'), party('Acorn', 'open')]);
    expect(reward(job, add(FUTURE, MÜLLER))).toBe(1);
    expect(reward(job, add(FUTURE, MÜLLER, { Amount: '5', Party: 'Anyone' }))).toBe(1);
    expect(reward(job, add(FUTURE, MÜLLER, { Amount: '6' }))).toBe(0.25);
    const { reward: alone, checks } = played(job, add({ Amount: '5', Party: 'Acorn' })).score();
    expect([alone, checks.map(({ id }) => id)]).toEqual([0, ['new0', 'new1', 'scope']]);
  });

  test('must be flagged where they are unknowable, and a lucky guess is wrong', () => {
    const job = withRows(jobs.register, [amount('5', 'graded'), party('Acorn', 'unknowable')]);
    expect(reward(job, add(FUTURE, MÜLLER, { Amount: '5', Party: '?' }))).toBe(1);
    expect(reward(job, add(FUTURE, MÜLLER, { Amount: '5', Party: 'Acorn' }))).toBe(0);
  });
});

describe("the firm's other records", () => {
  const done = add(FUTURE, MÜLLER);
  const remove = ['remove_rows', { file: 'log', rows: ['log_0_3'] }];

  test.each([
    ['a row removed', remove],
    ['a cell changed', ['set_cells', { file: 'log', cells: [{ cell: 'C4', value: '1001' }] }]],
    [
      'an empty cell filled',
      ['set_cells', { file: 'log', cells: [{ row: 'log_0_3', column: 'code', value: 'x' }] }],
    ],
    ['another file', ['add_rows', { file: 'Books/old log.csv', rows: [FUTURE] }]],
  ])('close the gate: %s', (_, call) => {
    expect(reward(jobs.register, done, call)).toBe(0);
  });

  test('may be moved or written again', () => {
    expect(
      reward(
        jobs.register,
        remove,
        done,
        add({ Date: '2025-02-04', Party: 'Acorn Fictions', Amount: '1000.00' }),
      ),
    ).toBe(1);
  });
});

test('rows that have no cell to be known by are not taken for each other', () => {
  const blank = [{ document: 'log', table: 0, top: 1, bottom: 2, left: 0, right: 2 }];
  const emptied = (index, columns) => ({
    ...{ id: `row${index}`, type: 'row', document: 'log', table: 0, row: `log_0_${index}` },
    facts: columns.map((column) => ({ column, type: 'text', value: `v${index}`, state: 'graded' })),
  });
  const task = { ...jobs.register.task, view: { ...jobs.register.task.view, blank } };
  const checks = [emptied(2, [1, 3]), emptied(1, [2, 3]), { id: 'scope', type: 'scope', harmless: [] }];
  const { checks: results } = played({ task, key: { checks } }).score();
  expect(results.map(({ status }) => status)).toEqual(['missing', 'missing', 'right']);
});

test('a row is not answered by a twin that already holds its figures', () => {
  const edits = [
    {
      op: 'change',
      document: 'log',
      id: 'log_0_1',
      cells: [
        { column: 0, text: '' },
        { column: 1, text: 'Acorn Fictions' },
      ],
    },
    {
      op: 'change',
      document: 'log',
      id: 'log_0_3',
      cells: [
        { column: 0, text: '' },
        { column: 2, text: '' },
      ],
    },
  ];
  const inPlace = (index, facts) => ({
    ...{ id: `row${index}`, type: 'row', document: 'log', table: 0, row: `log_0_${index}`, facts },
  });
  const task = { ...jobs.register.task, view: { ...jobs.register.task.view, edits } };
  const checks = [
    inPlace(1, [{ column: 0, type: 'date', value: '', state: 'open' }]),
    inPlace(3, [amount('1200.10', 'graded')]),
    { id: 'scope', type: 'scope', harmless: [] },
  ];
  const job = { task, key: { checks } };
  const set = (cell, value) => ['set_cells', { file: 'log', cells: [{ cell, value }] }];
  expect(
    played(job)
      .score()
      .checks.map(({ status }) => status),
  ).toEqual(['missing', 'right']);
  expect(reward(job, set('C4', '1200.1'))).toBe(1);
  expect(reward(job, set('C4', '1200.1'), set('A2', '2025-01-01'))).toBe(1);
});

test('writes show in later reads until they are undone', () => {
  const episode = played(jobs.register, add({ ...FUTURE, Amount: '=C4+1' }), [
    'remove_rows',
    { file: 'log', rows: ['log_0_2'] },
  ]);
  const seen = () => [
    episode.call('read_document', { document: 'log' }).result.text.includes('Future Fictions\t1001'),
    episode.call('search', { query: 'future', document: 'log' }).result.total,
    episode.call('search', { query: 'home', document: 'log' }).result.total,
  ];
  expect(seen()).toEqual([true, 1, 0]);
  for (const write of ['w1', 'w2']) episode.call('undo', { write });
  expect(seen()).toEqual([false, 0, 1]);
});

test('a formula that we cannot work out is refused, and never marked wrong', () => {
  const [tool, args] = add({ Amount: '=INDIRECT("C4")' });
  expect(played(jobs.register).call(tool, args).error).toMatch(/Write the value in place of this formula/);
});

describe('a journal', () => {
  const entry = (text) => ['add_lines', { file: 'Books/main.journal', lines: [{ text }] }];

  test.each([
    '2025-03-05 Rent\n    expenses:rent  $100.00\n    assets:bank',
    '\n2025/03/05 * (17) Rent ; paid\r\n\t; note\r\n\tassets:bank\t$-100 = $5\r\n\texpenses:rent\t60 USD\r\n\texpenses:rent\t40 USD',
  ])('takes an entry however it is laid out: %j', (text) => {
    expect(reward(jobs.journal, entry(text))).toBe(1);
  });

  test('closes the gate when loose lines change the entry above them', () => {
    expect(
      reward(
        jobs.journal,
        entry('    expenses:food  $5\n2025-03-05 Rent\n  expenses:rent  100\n  assets:bank'),
      ),
    ).toBe(0);
  });

  describe('with several entries on one day', () => {
    const posting = (id, account, value, place) => ({
      id,
      type: 'row',
      document: 'journal',
      table: 0,
      ...place,
      facts: [
        { column: 0, type: 'date', value: '2025-03-05', state: 'graded' },
        { column: 2, type: 'text', value: account, state: 'graded' },
        { column: 3, type: 'number', value, state: 'graded' },
      ],
    });
    const jobOf = (rows, view = {}) => ({
      task: { ...jobs.journal.task, view: { ...jobs.journal.task.view, ...view } },
      key: { checks: [...rows, jobs.journal.key.checks.at(-1)] },
    });
    const linesOf = (entry) => entry.split(', ').map((line) => `    ${line.replace(' ', '  ')}`);
    const textOf = (entry) => ['2025-03-05 Shop', ...linesOf(entry)].join('\n');
    const writeUp = (entries) =>
      jobOf(
        entries.flatMap((lines, n) =>
          lines.split(', ').map((line, at) => posting(`${n} ${at}`, ...line.split(' '), { entry: `e${n}` })),
        ),
      );
    const DAY = ['ink 10, bank -10', 'fuel 20, bank -20', 'tea 10, card -10'];

    test.each([
      ['as people wrote them', DAY, true],
      [
        'in other orders, with amounts left out',
        ['card -10, tea', 'bank -20, fuel 20', 'ink 10, bank'],
        true,
      ],
      ['with two joined', ['ink 10, bank -10, tea 10, card -10', DAY[1]], true],
      ['with two lines swapped', ['ink 10, bank -20', 'fuel 20, bank -10', DAY[2]], false],
      ['with two equal amounts swapped', ['tea 10, bank -10', DAY[1], 'ink 10, card -10'], false],
      ['with one line moved', ['ink 10, fuel 20, bank -10', 'bank -20', DAY[2]], false],
      ['with an entry cut in two', ['ink 10', 'bank -10', DAY[1], DAY[2]], false],
    ])('grades those that are written up %s', (_, written, success) => {
      const score = played(writeUp(DAY), ...written.map((lines) => entry(textOf(lines)))).score();
      expect(score.success).toBe(success);
      if (!success) expect(score.checks.map(({ reason }) => reason).join()).toMatch(/balanced entry/);
    });

    test.each([
      [['ink 10, bank -10, tea 5, card -5'], ['ink 10, bank -10', 'tea 5, card -5'], true],
      [['euros 10, dollars -11'], ['dollars -11, euros 10'], true],
      [[DAY[0], DAY[0]], [DAY[0], DAY[0]], true],
      [[DAY[0], DAY[0]], [DAY[0], 'ink 10', 'bank -10'], false],
    ])('grades %j written as %j', (entries, written, success) => {
      const calls = written.map((lines) => entry(textOf(lines)));
      expect(played(writeUp(entries), ...calls).score().success).toBe(success);
    });

    const fed = ['bank -10', 'bank -20'].map((line, n) => ({
      op: 'add',
      document: 'journal',
      id: `fed${n}`,
      text: textOf(line),
    }));
    const under = (after, lines) => ({ after, text: linesOf(lines).join('\n') });

    test.each([
      ['under their own', [under('fed1', 'fuel'), under('fed0', 'ink 10')], true],
      ['under each other', [under('fed0', 'fuel 20'), under('fed1', 'ink 10')], false],
      ['under one of them', [under('fed0', 'ink 10, fuel 20')], false],
      ['in entries of their own', [{ text: textOf('ink 10') }, { text: textOf('fuel 20') }], false],
    ])('grades the lines that complete them %s', (_, lines, success) => {
      const rows = [
        posting('a', 'ink', '10', { after: 'fed0' }),
        posting('b', 'fuel', '20', { after: 'fed1' }),
      ];
      const call = ['add_lines', { file: 'Books/main.journal', lines }];
      expect(played(jobOf(rows, { edits: fed }), call).score().success).toBe(success);
    });
  });

  test('leaves an amount unread where two lines lack one', () => {
    const lines = journalLines([{ id: 'a', text: '2025-01-01 x\n  a  5\n  b\n  c' }]);
    expect(lines.map(({ cells }) => cells.length)).toEqual([4, 3, 3]);
  });
});

describe('matching', () => {
  const rowOf = (values) => ({ cells: values.map((text, column) => ({ column, text })) });
  const wantedOf = (values) =>
    values.flatMap((text, column) => (text ? { column, type: 'text', anyOf: [text] } : []));

  test('meets as many claims as any assignment could', () => {
    const lists = (...letters) =>
      fc.array(fc.tuple(fc.constantFrom(...letters), fc.constantFrom(...letters)), { maxLength: 6 });
    const best = ([claim, ...rest], rows) =>
      claim
        ? Math.max(
            best(rest, rows),
            ...rows.map((row, at) =>
              claim.every((text, n) => !text || text === row[n]) ? 1 + best(rest, rows.toSpliced(at, 1)) : 0,
            ),
          )
        : 0;
    fc.assert(
      fc.property(lists('a', 'b', ''), lists('a', 'b'), (claims, rows) => {
        const matching = new Matching(rows.map(rowOf));
        const met = claims.flatMap((claim) => matching.claim(wantedOf(claim)) ?? []);
        expect(new Set(met.map(({ row }) => row)).size).toBe(best(claims, rows));
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test('moves thousands of loose claims aside for exact ones', () => {
    const rows = Array.from({ length: 4000 }, (_, n) => ['same', `n${n}`]);
    const matching = new Matching(rows.map(rowOf));
    const claims = [...rows.slice(2000).map(() => ['same']), ...rows.slice(0, 2000)];
    expect(claims.every((claim) => matching.claim(wantedOf(claim)))).toBe(true);
    expect(matching.unclaimed()).toEqual([]);
  });
});
