import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addDays } from '../../../src/model/dates.js';
import { desk, grade } from '../../../src/pack/desks.js';
import { filesIn } from '../../../src/pack/manifest.js';
import { openWorld } from '../../../src/pack/world/open.js';
import { byPeriod, inPeriods } from '../../../src/runtime/chain.js';
import { deliver } from '../../../src/runtime/desk/write/deliver.js';
import { startEpisode } from '../../../src/runtime/episode.js';
import { readKeyedTasks } from '../../../src/runtime/half-files.js';
import { seeded } from '../../../src/tasks/seeded.js';
import { built, estate, scratch, write } from '../../build/estates.js';

const KINDS = {
  timber: 'materials',
  tickets: 'travel',
  stamps: 'postage',
  soap: 'cleaning',
  screws: 'repairs',
};
const draw = seeded('chain');
const payments = (first) =>
  Array.from({ length: 170 }, (_, n) => ({
    date: addDays('2024-01-01', n),
    words: Object.keys(KINDS)[draw(5)],
    amount: `${first + n * 7}.${10 + (n % 90)}`,
  }));
const HEADER = 'Date,Description,Category,Amount\n';
const monthly = {};
for (const { date, words, amount } of payments(3000)) {
  const path = `cash/${date.slice(0, 7)}.csv`;
  monthly[path] = `${monthly[path] ?? HEADER}${date},${words},${KINDS[words]},${amount}\n`;
}
const place = estate({
  ...monthly,
  'main.journal': payments(100)
    .map(
      ({ date, words, amount }) =>
        `${date} ${words}\n    expenses:${KINDS[words]}  $${amount}\n    assets:bank\n`,
    )
    .join('\n'),
});
const RECIPE =
  'version: 1\nfamilies: [chain]\ngenerate: { chain: { tasks: 2, settings: { pages: text } } }\n';
const pipeline = join(write(scratch(), { 'recipe.yaml': RECIPE }), 'recipe.yaml');
await built(place, { pipeline });
const pack = join(place.out, 'pack');
const world = openWorld(join(pack, 'train/world.sqlite'));
const keyed = readKeyedTasks(join(pack, 'train'));
const [table, journal] = ['table', 'journal'].map((kind) =>
  keyed.find(({ task }) => task.settings.book === kind),
);

const closesOf = ({ checks }) => checks.flatMap(({ id, status }) => (id.startsWith('close ') ? status : []));
function played({ task, key }, calls) {
  const episode = startEpisode(world, task, key);
  for (const call of calls) expect(episode.call(call.tool, call.arguments)).toHaveProperty('result');
  return episode.score();
}

test('a slip loses every close at which it stands, and no other', () => {
  const [first, second, third] = byPeriod(table.key.solution);
  const [{ arguments: fill }] = first;
  const setTo = (value) => ({
    tool: 'set_cells',
    arguments: { ...fill, cells: [{ ...fill.cells[0], value }] },
  });
  const [slip, mend] = [setTo('sundries'), setTo(fill.cells[0].value)];
  const [never, late] = [[], [mend]].map((mending) =>
    played(table, inPeriods([[...first, slip], second, [...mending, ...third]])),
  );
  expect([closesOf(never), closesOf(late)]).toEqual([
    ['wrong', 'wrong', 'wrong'],
    ['wrong', 'wrong', 'right'],
  ]);
  expect(never.reward).toBeGreaterThan(0.3);
  expect(late.reward).toBeGreaterThan(never.reward);
  expect(late.reward).toBeLessThan(0.5);
});

test('through tools, a period arrives only when the one before is handed in', () => {
  const { task, key } = table;
  const episode = startEpisode(world, task, key);
  const later = task.deliverables[1];
  const seen = () =>
    JSON.stringify([episode.brief, episode.tools, episode.call('list_documents', { folder: 'cash' })]);
  expect(seen()).not.toContain(later);
  expect(episode.call('add_rows', { file: later, rows: [{ Amount: 1 }] }).error).toMatch(/no file/);
  episode.call(key.solution[0].tool, key.solution[0].arguments);
  expect(episode.call('next_period').result).toEqual({
    closes: task.closes[1],
    files: [...task.deliverables.slice(0, 2), 'balances.csv'],
  });
  expect(seen()).toContain(later);
  expect(episode.call('undo', { write: 'w1' })).toHaveProperty('error');
  episode.call('next_period');
  expect(episode.call('next_period').error).toMatch(/last period/);
  expect(played(table, episode.writes())).toEqual(episode.score());
});

/** Does a period as the brief says, from the folder alone. */
function keepJournal(folder) {
  const read = (path) => readFileSync(join(folder, path), 'utf8');
  const [, from] = /run from ([\d-]+)/.exec(read('BRIEF.md'));
  const [, close] = /which closes on ([\d-]+)/.exec(read('BRIEF.md'));
  const accountFor = (words) => new RegExp(` ${words}\\n +(expenses:\\w+)`).exec(read('main.journal'))[1];
  const book = read('main.journal').replace(
    /^\S+ (\w+)\n +assets:bank +-\$([\d.]+)$/gm,
    (entry, words, amount) => `${entry}\n    ${accountFor(words)}  $${amount}`,
  );
  const cents = {};
  for (const entry of book.split(/\n(?=\d)/).filter((entry) => entry >= from)) {
    const [, account, amount] = /(expenses:\w+)\s+\$([\d.]+)/.exec(entry);
    cents[account] = (cents[account] ?? 0) + Math.round(amount * 100);
    cents['assets:bank'] = (cents['assets:bank'] ?? 0) - Math.round(amount * 100);
  }
  const balances = Object.entries(cents).map(([account, sum]) => `${close},${account},${sum / 100}\n`);
  write(folder, { 'main.journal': book, 'balances.csv': read('balances.csv') + balances.join('') });
}

test('in files, each period is done on the last, and nothing of it is there before', async () => {
  const [out, { id: task, closes }] = [join(scratch(), 'job'), journal.task];
  const everything = () =>
    filesIn(out).flatMap((path) => (path === 'BRIEF.md' ? [] : readFileSync(join(out, path), 'utf8')));
  for (const [period, close] of closes.entries()) {
    expect(await desk(pack, { task, out, next: period > 0 })).toMatchObject({
      period: period + 1,
      periods: 3,
    });
    expect(
      everything()
        .join()
        .match(/\d{4}-\d\d-\d\d/g)
        .sort()
        .at(-1),
    ).toMatch(close.slice(0, 7));
    keepJournal(out);
    write(out, { [`notes ${period}.txt`]: 'mine' });
    expect(closesOf(grade(pack, { task, folder: out })).filter((status) => status === 'right')).toHaveLength(
      period + 1,
    );
  }
  expect(grade(pack, { task, folder: out }).reward).toBe(1);
  expect(existsSync(join(out, 'notes 0.txt'))).toBe(true);
  await expect(desk(pack, { task, out, next: true })).rejects.toThrow(/last period/);
});

test('a hand-in is kept outside the folder, and a damaged one is refused', async () => {
  const [out, task] = [join(scratch(), 'job'), table.task.id];
  await expect(desk(pack, { task, out, record: join(out, 'record') })).rejects.toThrow(/inside/);
  await desk(pack, { task, out });
  const before = readFileSync(`${out}.periods.json`, 'utf8');
  rmSync(join(out, 'balances.csv'));
  await expect(desk(pack, { task, out, next: true })).rejects.toThrow(/balances.csv: it is not there/);
  expect(readFileSync(`${out}.periods.json`, 'utf8')).toBe(before);
  rmSync(`${out}.periods.json`);
  expect(() => grade(pack, { task, folder: out })).toThrow(/is not there/);

  const [solved, record] = ['job', 'record.json'].map((name) => join(scratch(), name));
  await desk(pack, { task, out: solved, record, solved: true });
  expect(grade(pack, { task, folder: solved, record }).reward).toBe(1);
});

test('papers are delivered through no link', () => {
  const from = write(scratch(), { 'cash/a.csv': 'new', 'b.csv': 'new' });
  const [elsewhere, folder] = [scratch(), scratch()];
  mkdirSync(join(elsewhere, 'cash'));
  writeFileSync(join(elsewhere, 'b.csv'), 'old');
  for (const name of ['cash', 'b.csv']) symlinkSync(join(elsewhere, name), join(folder, name));
  deliver(['cash/a.csv', 'b.csv'], from, folder);
  expect(filesIn(elsewhere).map((path) => readFileSync(join(elsewhere, path), 'utf8'))).toEqual(['old']);
  expect(filesIn(folder).sort()).toEqual(['b.csv', 'cash/a.csv']);
});
