import { describe, expect, test } from 'vitest';
import { addDays } from '../../../src/model/dates.js';
import { startEpisode } from '../../../src/runtime/episode.js';
import { assembleJob } from '../../../src/tasks/jobs/assemble.js';
import { continueMaker } from '../../../src/tasks/makers/continue/index.js';
import { prove } from '../../../src/tasks/proof/index.js';
import { seeded } from '../../../src/tasks/seeded.js';
import { smallJobs } from '../../support/small-jobs.js';
import { smallWorld, tabular } from '../../support/small-worlds.js';

function rewardOf(world, { task, key }, tool, given) {
  const episode = startEpisode(world, task, key);
  expect(episode.call(tool, { file: task.deliverables[0], ...given })).toHaveProperty('result');
  return episode.score().reward;
}

describe.each([
  ['empty', '', 'cash.xlsx'],
  ['nought', 0, 'cash.csv'],
])('a cash book whose unused side is %s', (_, unused, path) => {
  const WORDS = ['timber', 'stamps', 'takings', 'fitting fees'];
  const KINDS = ['materials', 'postage', 'shop', 'services'];
  const draw = seeded('sides');
  const lines = Array.from({ length: 120 }, (_, n) => {
    const kind = draw(WORDS.length);
    const size = (10_000 + n * 700 + draw(600)) / 100;
    return { day: addDays('2024-01-01', n), words: WORDS[kind], kind: KINDS[kind], size, isIn: kind > 1 };
  });
  const { world, context } = smallWorld([
    tabular(path, {
      Cash: [
        ['Date', 'Details', 'Category', 'Debit', 'Credit'],
        ...lines.map(({ day, words, kind, size, isIn }) => [
          day,
          words,
          kind,
          isIn ? size : unused,
          isIn ? unused : size,
        ]),
      ],
    }),
    {
      ...tabular('statement.csv', {
        Bank: [
          ['Day', 'Text', 'Amount'],
          ...lines.map(({ day, words, size, isIn }) => [day, words, isIn ? size : -size]),
        ],
      }),
      kind: 'statement',
    },
  ]);
  const [draft] = continueMaker.make(context, { kinds: { statement: { received: true } }, records: {} });
  const job = assembleJob('continue', draft, world);
  const { rows } = job.key.solution[0].arguments;
  const written = (sides) =>
    rewardOf(world, job, 'add_rows', {
      rows: rows.map((row) => {
        const [own, other] = Number(row.Debit) ? ['Debit', 'Credit'] : ['Credit', 'Debit'];
        const [onOwn, onOther] = sides(row[own]);
        return { ...row, [own]: onOwn, [other]: onOther };
      }),
    });

  test('is written up in a job that passes the proof', () => {
    expect(draft.settings.hides).toBe('rows');
    expect(prove(world, job.task, job.key, context.evidence).failure).toBeUndefined();
  });

  test('takes nothing, a nought or a dash on that side', () => {
    expect(['', '0.00', '-'].map((nothing) => written((size) => [size, nothing]))).toEqual([1, 1, 1]);
  });

  test('gives nothing for amounts on the wrong side, or on both', () => {
    expect([written((size) => ['', size]), written((size) => [size, size])]).toEqual([0, 0]);
  });
});

test("a journal's entry is right with its postings in any order, and wrong with both signs reversed", () => {
  const { world, jobs } = smallJobs();
  const entered = (...postings) =>
    rewardOf(world, jobs.journal, 'add_lines', {
      lines: [{ text: ['2025-03-05 Rent', ...postings].join('\n    ') }],
    });
  expect(entered('assets:bank  -$100', 'expenses:rent  $100')).toBe(1);
  expect(entered('assets:bank  $-100.00', 'expenses:rent')).toBe(1);
  expect(entered('expenses:rent  -$100', 'assets:bank  $100')).toBe(0);
  expect(entered('assets:bank  $100', 'expenses:rent')).toBe(0);
});
