import { expect, test } from 'vitest';
import { built, estate } from '../build/estates.js';
import { tildeBook, unreadableBook } from '../build/lost-books.js';
import { reportOf } from '../review/workbench/review/office.js';
import { openWorkbench } from './support/workbench.js';

test('an operator follows the verdict to a lost book, describes it, and can undo that', async () => {
  const place = estate({
    'cash/may.txt': tildeBook(),
    'cash/<img src=x>.txt': tildeBook('06'),
    'old.txt': unreadableBook(),
  });
  await built(place);
  const bench = await openWorkbench(place.out);
  const { page } = bench;
  try {
    await page.getByRole('heading', { name: 'Not ready to deliver: no task could be made' }).waitFor();
    await page.getByText('3 files look like books and gave no record').waitFor();
    await page.getByRole('link', { name: 'Go there' }).click();
    await page.getByRole('button', { name: /cash\/may\.txt/ }).click();
    await page.getByText('Line 1 gives no record').waitFor();
    await page.getByLabel('Separator').fill('~');
    await page.getByLabel('Kind').selectOption('cash_book');
    await page.getByLabel('Date order').selectOption('dmy');
    for (const [at, role] of ['date', 'other', 'party', 'amount'].entries())
      await page.getByLabel(`What Column ${at + 1} holds`).selectOption(role);
    await page
      .getByRole('table', { name: 'Records' })
      .getByRole('row', { name: /2021-05-02 -11\.50/ })
      .waitFor();
    await page.getByLabel('Applies to').fill('elsewhere/*');
    await page.getByRole('alert').getByText('must cover this file').waitFor();
    await page.getByRole('button', { name: 'All like it in its folder' }).click();
    await bench.signIn();
    await page.getByRole('button', { name: 'Save for 2 files' }).click();
    await page.getByText('1 decision is not in the pack yet').waitFor();
    await bench.rebuild();
    expect(reportOf(place.out).intake.money).toMatchObject({ lines: 9, delivered: 6 });

    await bench.goto('decisions');
    await page.getByText('Read cash/*.txt as described (cash book)').waitFor();
    await page.getByRole('button', { name: 'Undo the selected one' }).click();
    await page.getByText('Nothing here.').waitFor();
    await bench.goto('overview');
    await page.getByRole('heading', { name: /1 decision is not in the pack yet/ }).waitFor();
    await bench.rebuild();
    expect(reportOf(place.out).intake.money.delivered).toBe(0);
    expect(bench.problems).toEqual([]);
  } finally {
    await bench.close();
  }
}, 600_000);
