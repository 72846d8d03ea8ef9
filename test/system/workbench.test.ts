import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { built, estate, holding } from '../pipeline/estates.js';
import { makePdf, write } from '../read/pdf/make.js';
import { clientOf, LEAKY_FILES, packText, reportOf } from '../workbench/review/office.js';
import { deskwork } from './support/product.js';
import { browse, openWorkbench } from './support/workbench.js';

const windows = [];
afterAll(() => Promise.all(windows.map((window) => window.close())));

async function opened(opening: ReturnType<typeof browse>) {
  const bench = await opening;
  windows.push(bench);
  return bench;
}

/** The compiled command, as an operator starts it. */
async function review(out: string) {
  const run = await deskwork(['review', out]).says(/token=\S+\n/);
  return { run, url: /http:\S+/.exec(run.output)[0] };
}

test('a missed name is marked by keyboard, survives a kill and a restart, and is gone after a rebuild', async () => {
  const place = estate(LEAKY_FILES);
  await built(place);
  expect(packText(place.out)).toContain('hunter');
  const first = await review(place.out);
  const { page, goto, problems } = await opened(browse(first.url));
  await goto('privacy');
  await page.locator('.term', { hasText: 'hunter' }).waitFor();
  await page.keyboard.press('p');
  await page.getByRole('dialog', { name: 'Who is reviewing?' }).waitFor();
  for (const typed of ['Test script', 'tester']) {
    await page.keyboard.type(typed);
    await page.keyboard.press('Tab');
  }
  for (const key of ['ArrowDown', 'Tab', 'Enter']) await page.keyboard.press(key);
  await page.locator('.reviewer', { hasText: 'tester (a model)' }).waitFor();
  await page.locator('.term', { hasText: 'blue door' }).waitFor();
  await page.keyboard.press('h');
  await page.locator('.term', { hasText: 'weaver' }).waitFor();
  await page.keyboard.press('u');
  await page.locator('.term', { hasText: 'blue door' }).waitFor();
  await page.keyboard.press('o');
  await page.getByText('2 decisions are not in the pack yet').waitFor();
  await page.locator('.places a', { hasText: 'weaver' }).waitFor();
  expect(problems).toEqual([]);
  await first.run.stop('SIGKILL');

  const second = await review(place.out);
  expect((await clientOf(second.url).get('decisions')).total).toBe(2);
  expect((await second.run.stop('SIGINT')).code).toBe(0);

  const third = await review(place.out);
  const bench = await opened(browse(third.url));
  await bench.goto('decisions');
  await bench.page.getByText('Replace “hunter” (person)').waitFor();
  await bench.rebuild();
  await bench.page.locator('.badge', { hasText: 'In the pack' }).nth(1).waitFor();
  for (const name of ['hunter', 'blue door']) expect(holding(join(place.out, 'pack'), name)).toEqual([]);
  expect(reportOf(place.out).review.decisions).toEqual({ name: { person: 0, model: 2 } });
  // The idle workbench holds no lock, so a build in a terminal goes through.
  expect((await built(place)).batch).toBe(3);
  expect(bench.problems).toEqual([]);
  await third.run.stop();
}, 600_000);

test('markup in documents, file names and typed words shows as text, and nothing opens without the token', async () => {
  const markup = '<img src=x onerror=alert(1)>';
  const invoice = [
    '<b>Brackwater</b> Ltd',
    'INVOICE',
    'Invoice no: BT-7101',
    'Invoice date: 4 March 2024',
    'Credit limit: £45.00',
    'Total: £120.00',
  ];
  const place = estate({
    [`${markup} ask hunter.txt`]: `please ask hunter whether 1 < 2, and type ${markup} or "><script>alert(2)</script> in the box.\n`,
    [`${markup}.pdf`]: await makePdf((pdf) => write(pdf, invoice)),
    [`${markup}.bin`]: new Uint8Array([0, 1, 2, 3, 0, 255]),
  });
  await built(place);
  const bench = await opened(openWorkbench(place.out));
  const { page, goto } = bench;
  const shows = async (selector: string, text = markup) => {
    await page.locator(selector, { hasText: text }).first().waitFor();
    expect(await page.locator('img[src=x], body script').count()).toBe(0);
  };
  await bench.signIn({ name: markup, role: markup, kind: 'model' });
  await shows('.reviewer');
  await goto('privacy');
  await shows('.places');
  await goto('privacy', 'documents');
  await page.locator('.document-row', { hasText: 'ask hunter.txt' }).click();
  await shows('.pair.heads');
  await shows('.pair .text', '"><script>alert(2)</script>');
  await page.keyboard.press('m');
  await page.getByRole('dialog').getByRole('textbox').fill(markup);
  await page.keyboard.press('Enter');
  await shows('.toast');
  await page.keyboard.press('Escape');
  await page.getByLabel('Show').selectOption('left-out');
  await shows('.document-row', `${markup}.bin`);
  await goto('privacy', 'sample');
  await shows('.pair.heads');
  await page.keyboard.press('y');
  await page.getByText(/^Model-labelled sample.* 0 of 1 /).waitFor();

  await goto('extraction');
  await shows('.queue');
  await page.waitForFunction(() => document.querySelector<HTMLImageElement>('.scan img')?.naturalWidth);
  await page.keyboard.press('e');
  await page.keyboard.type('45,00\n');
  await shows('[role=alert]', 'must be a plain amount');
  await page.locator('[name=total]').fill('45.00');
  await page.keyboard.press('Enter');
  await shows('.toast', 'total is 45.00');
  await goto('decisions');
  await shows('.decision-row');
  expect(bench.problems).toEqual([]);

  expect((await page.goto(new URL(bench.url).origin)).status()).toBe(401);
}, 600_000);
