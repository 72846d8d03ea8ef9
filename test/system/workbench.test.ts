import { join } from 'node:path';
import Database from 'better-sqlite3';
import { afterAll, expect, test } from 'vitest';
import { built, documentsOf, estate, holding, tasksOf } from '../build/estates.js';
import { makePdf, write } from '../read/pdf/make.js';
import { office } from '../review/workbench/desk/office.js';
import { clientOf, LEAKY_FILES, MODEL, packText, reportOf } from '../review/workbench/review/office.js';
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
  await page.locator('.term', { hasText: 'cobbler' }).waitFor();
  await page.keyboard.press('u');
  await page.locator('.term', { hasText: 'blue door' }).waitFor();
  await page.keyboard.press('o');
  await page.getByText('2 decisions are not in the pack yet').waitFor();
  await page.locator('.places a', { hasText: 'cobbler' }).waitFor();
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

test('a signature, a rejection and a recording survive a kill, and reach the next pack', async () => {
  const place = office();
  await built(place, { pipeline: place.pipeline });
  const { run, url } = await review(place.out);
  const api = clientOf(url);
  await api.post('reviewer', MODEL);
  const family = 'signoff/families/book-entry';
  for (let time = 0; time < 5; time++)
    await api.post(`${family}/verdict`, { attempt: (await api.get(`${family}/attempt`)).id, right: true });
  await api.post(`${family}/signature`, {});
  const [rejected] = tasksOf(place.out);
  await api.post('signoff/rejections', { task: rejected.id, note: '' });
  const log = documentsOf(place.out).flatMap(({ id, text }) => {
    const [, payee, amount] = /(\w+ \w+ Ltd) must be paid ([\d.]+\d)/.exec(text) ?? [];
    return payee ? { tool: 'pay', arguments: { item: id, payee, amount } } : [];
  });
  const desk = { date: '2024-04-01', brief: 'Pay what the mail asks for.', tools: ['pay'] };
  await api.post('reenact/recordings', { desk, log, ignored: [] });
  expect((await run.stop('SIGKILL')).signal).toBe('SIGKILL');

  const { signoff } = (await built(place, { pipeline: place.pipeline })).report;
  expect(signoff.families.find((one) => one.family === 'book-entry')).toMatchObject({
    state: 'model-labelled',
    rejected: 1,
    models: { judged: 5 },
  });
  expect(signoff.reenacted).toEqual({ byPeople: 0, byModels: 1 });
}, 600_000);

test("the operator's own extension plays without being vouched for, and no other code does", async () => {
  const place = estate(
    Object.fromEntries(
      Array.from({ length: 10 }, (_, at) => {
        const net = 120 + at * 40;
        const tax = net * (at % 2 ? 0.2 : 0.05);
        const head = `Brackwater Timber Ltd\nINVOICE\nInvoice number: BT-${4100 + at}\nInvoice date: ${13 + at} March 2024`;
        return [`${at}.txt`, `${head}\n\nNet: £${net}.00\nVAT: £${tax}.00\nTotal: £${net + tax}.00\n`];
      }),
    ),
  );
  await built(place, { pipeline: 'samples/extension/recipe.yaml' });
  const [{ id: task }] = tasksOf(place.out);
  const reward = async () => {
    const { run, url } = await review(place.out);
    const api = clientOf(url);
    try {
      await api.post('reviewer', MODEL);
      await api.get('signoff/families/tax-on-invoices/attempt');
      const { solution } = await api.post('desk/hand-in', { task, log: [] });
      return (await api.post('desk/hand-in', { task, log: solution })).score.reward;
    } finally {
      await run.stop();
    }
  };
  expect(await reward()).toBe(1);

  for (const split of ['train', 'heldout']) {
    const world = new Database(join(place.out, 'pack', split, 'world.sqlite'));
    world.exec("UPDATE meta SET value = value || ';' WHERE key = 'extension'");
    world.close();
  }
  await expect(reward()).rejects.toThrow(/DESKWORK_TRUST_CODE/);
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
