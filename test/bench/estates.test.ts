import { expect, it, vi } from 'vitest';
import { run } from '../../bench/estates/index.js';
import { scratch, spendList, write } from '../build/estates.js';
import { unreadableBook } from '../build/lost-books.js';

it("gives each estate's share of money lines and its tasks, and counts an unread book against it", async () => {
  const root = write(scratch(), {
    'joinery/docs/spend.csv': spendList(),
    'joinery/notes-on-the-estate.txt': unreadableBook(),
    'mill/cash.txt': unreadableBook(),
    'skipped/cash.txt': unreadableBook(),
  });
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  await run([root, '--only', 'joinery,mill', '--jobs', '1']);
  const [[printed]] = log.mock.calls;
  expect(printed).toContain('| joinery | 72 of 72 (100%) |');
  expect(printed).toContain('| mill | 0 of 3 (0%) | 0 | 0 | 1 | 0 | 0 | 0 |');
  expect(printed).toContain('| All | 72 of 75 (96.0%) |');
  expect(printed).toMatch(/\| joinery \| .*book-entry \d+/);
});
