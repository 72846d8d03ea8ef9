import { join } from 'node:path';
import { expect, it } from 'vitest';
import { writeEstate } from '../../bench/scale/estate/index.js';
import { addDays } from '../../src/model/dates.js';
import { check } from '../../src/pack/check.js';
import { openWorld } from '../../src/pack/world/open.js';
import { planWindows } from '../../src/pack/world/windows.js';
import { readKeyedTasks } from '../../src/runtime/half-files.js';
import { View } from '../../src/runtime/world/view.js';
import { built, scratch, write } from '../build/estates.js';
import { smallHalf } from '../support/small-world.js';

const days = Array.from({ length: 1000 }, (_, at) => addDays('2025-01-01', at >> 2));

it('opens no window for a half that fits', () => {
  expect(planWindows(days, 1000)).toEqual([]);
});

it('asks about every day once, in windows of the size given', () => {
  const windows = planWindows(days, 200);
  for (const day of days) {
    const asking = windows.filter(({ asksFrom = '', until = '9' }) => asksFrom <= day && day < until);
    expect(asking).toHaveLength(1);
  }
  for (const { from = '', until = '9' } of windows)
    expect(days.filter((day) => from <= day && day < until)).toHaveLength(200);
});

it('opens no window for the history of a held-out half, and ends on a day that is larger than a window', () => {
  expect(planWindows(days, 200, days[800])).toHaveLength(2);
  expect(planWindows(Array(500).fill('2025-01-01'), 100)).toHaveLength(1);
});

it('shows on a desk exactly what the narrowed world has', () => {
  const file = join(smallHalf().directory, 'world.sqlite');
  const window = { from: '2025-01-05', until: '2025-02-01' };
  const [whole, narrowed] = [openWorld(file), openWorld(file, window)];
  const spec = { hide: [], show: [], inbox: [] };
  const terms = [{ words: ['invoice'], prefix: false }];
  for (const view of [new View(whole, { ...spec, window }), new View(narrowed, spec)]) {
    expect(view.filesUnder('').map(({ id }) => id)).toEqual(['log', 'undated', 'inv5', 'inv6']);
    expect(Object.fromEntries(view.listing('').subfolders)).toEqual({ Books: 1, Notes: 1, Sales: 2 });
    expect(view.hitsFor(terms).map(({ document }) => document)).toEqual(['inv5', 'inv6']);
    expect(view.segmentsOf('log')).toHaveLength(4);
    expect(view.segmentsOf('inv1')).toEqual([]);
  }
  expect([1, 2].map((count) => openWorld(file, window).hasMoreHits(terms, count))).toEqual([true, false]);
});

it('makes tasks in windows that pass the proof on the whole world, and counts what it leaves out', async () => {
  const home = write(scratch(), {
    'recipe.yaml': 'version: 1\nwindowDocuments: 100\nfamilies: [apply-cash, book-entry]\n',
  });
  const place = { folder: join(home, 'estate'), out: join(home, 'out') };
  await writeEstate(place.folder, 300);
  const { pack, report, warnings } = await built(place, { pipeline: join(home, 'recipe.yaml') });
  const tasks = readKeyedTasks(join(pack, 'train')).map(({ task }) => task);
  expect(new Set(tasks.map(({ view }) => view.window.until)).size).toBeGreaterThan(1);
  expect(new Set(tasks.map(({ id }) => id)).size).toBe(report.halves[0].tasks);
  expect(JSON.stringify(report.halves[0].families)).toContain('raise windowDocuments');
  expect(warnings.join()).toContain('made from 100 at a time');
  expect(check(pack).failures).toEqual([]);
}, 120_000);
