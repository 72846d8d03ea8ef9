import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { openPack } from '../../src/pack/open.js';
import { built, mail } from '../build/estates.js';
import { rollout, writeEval } from '../review/workbench/desk/evals.js';
import { keyedIn, office, PERSON } from '../review/workbench/desk/office.js';
import { type OpenWorkbench, openWorkbench } from './support/workbench.js';

// Words that the anonymiser leaves alone.
const MARKUP = '<img src=x title="picture">';
const place = office({
  [`Mail/${MARKUP}.eml`]: mail({ id: '3', subject: 'Paint', body: `The paint costs 12.00. ${MARKUP}` }),
  'Books/tools.csv': `Date,Supplier,Category,Amount\n2024-01-03,Zennor Stationers Ltd,${MARKUP},4.00\n`,
});
let bench: OpenWorkbench;

const button = (name) => bench.page.getByRole('button', { name, exact: typeof name === 'string' });
const region = (name) => bench.page.getByRole('region', { name, exact: true });
const fill = (label, text) => region('Item').getByLabel(label, { exact: true }).fill(text);

async function write(tool) {
  const before = await button('Undo').count();
  await region('Item').getByRole('form').getByRole('button', { name: tool }).click();
  await button('Undo').nth(before).waitFor();
}

async function find(words, hit) {
  const search = region('First pane').getByLabel('Search');
  await search.fill(words);
  await search.press('Enter');
  await region('First pane').getByRole('button', { name: hit }).first().click();
}

async function sitDown(brief, kind) {
  await bench.goto('reenact');
  await bench.page.getByLabel(/^Day/).fill('2024-04-01');
  await bench.page.getByLabel(/^Brief/).fill(brief);
  await bench.page.getByLabel(kind).check();
  await button('Sit down at the desk').click();
}

beforeAll(async () => {
  await built(place, { pipeline: place.pipeline });
  bench = await openWorkbench(place.out);
  await bench.signIn(PERSON);
});
afterEach(() => expect(bench.problems).toEqual([]));
afterAll(() => bench?.close());

it('plays a task, signs its family off, and the report shows it', async () => {
  const { page } = bench;
  const [{ task, key }, rejected] = keyedIn(place.out).toSorted(
    (a, b) => a.task.items.length - b.task.items.length,
  );
  await bench.goto('desk', task.id);
  await fill('Account', 'A slip');
  await write('Code to an account');
  await page.reload();
  await button('Undo').click();
  await button('Undo').waitFor({ state: 'detached' });
  for (const [at, { id }] of task.items.entries()) {
    await page.getByRole('navigation', { name: 'Queue' }).getByRole('button').nth(at).click();
    // An open item has no solution, and any answer to it is free.
    const solution = key.solution.find((call) => call.arguments.item === id);
    await fill('Account', solution?.arguments.account ?? 'Any account');
    await write('Code to an account');
  }
  await button('Hand in').click();
  await page.getByText(`Reward 1: ${key.solution.length} of ${key.solution.length} right`).waitFor();

  await bench.goto('desk', rejected.task.id);
  await page.getByText('Queue: 0 of').waitFor();
  await button('Reject task').click();
  await page.getByRole('dialog').getByRole('textbox').fill(MARKUP);
  await button('Reject').click();
  await page.getByText('Rejected', { exact: true }).waitFor();

  await bench.goto('signoff', 'book-entry');
  let agreed = 0;
  for (let judged = 1; judged <= 5; judged++) {
    await button('Right').waitFor();
    expect(await button('Sign family').isDisabled()).toBe(true);
    await page.keyboard.press('r');
    if ((await page.getByText(/^The verifier (dis)?agrees/).innerText()).includes('verifier agrees'))
      agreed++;
    await page.getByText(`You have judged ${judged}.`).waitFor();
    await button('Next answer').click();
  }
  await button('Right').waitFor();
  await button('Sign family').click();
  await button('Sign').click();
  await page.getByRole('cell', { name: MARKUP }).waitFor();
  await bench.rebuild();

  expect(keyedIn(place.out).map((keyed) => keyed.task.id)).not.toContain(rejected.task.id);
  const report = await page.context().browser()!.newPage();
  await report.setContent(readFileSync(join(place.out, 'pack/report.html'), 'utf8'));
  expect(await report.getByRole('row', { name: /Signed bookkeeper/ }).innerText()).toMatch(
    new RegExp(`Book the entry\\s+Signed\\s+bookkeeper\\s+${agreed} of 5 .*\\s+1 of 1\\s+1$`),
  );
  expect(await report.content()).not.toContain('Oakhollow');
  await report.close();
});

it('re-enacts work, and the new task scores 1 on replay and 0 on doing nothing', async () => {
  const { page } = bench;
  await sitDown(
    'Post what we owe Brackwater Timber Ltd and for the van. Materials are 5000, carriage 5100, creditors 2100.',
    'Post journals',
  );
  const work = [
    ['timber', '5000', '120.50'],
    ['van', '5100', '44.10'],
    ['paint', '9999', '12'],
  ];
  for (const [subject, account, amount] of work) {
    await find(subject, /^Mail\//);
    await button(/^Work on this document/).click();
    await button('Undo').waitFor({ state: 'detached' });
    for (const [label, text] of [
      ['Account 1', account],
      ['Debit 1', amount],
      ['Account 2', '2100'],
      ['Credit 2', amount],
    ])
      await fill(label, text);
    await write('Post journal');
  }
  await button('Review 3 changes').click();
  await page.getByRole('checkbox', { name: /<img/ }).uncheck();
  await page.getByText('With 2 items in its queue').waitFor();
  await button('Save as a task').click();
  await page.getByText('Waiting for a rebuild').waitFor();
  await bench.rebuild();
  await page.getByRole('link', { name: 'Play it' }).waitFor();

  const { task } = keyedIn(place.out).find((keyed) => keyed.task.family === 'reenacted')!;
  expect(task.brief).toMatch(/^Post what we owe (?!Brackwater)\w+ Timber Ltd and for the van/);
  const environment = openPack(join(place.out, 'pack'));
  const replay = environment.start(task.id);
  for (const [subject, account, amount] of work.slice(0, 2)) {
    const { hits } = replay.call('search', { query: `subject ${subject}` }).result;
    const lines = [
      { account: '2100', credit: amount },
      { account, debit: amount },
    ];
    replay.call('post_journal', { item: hits[0].document, lines });
  }
  expect([replay.score().reward, environment.start(task.id).score().reward]).toEqual([1, 0]);
  environment.close();
});

it('shows markup as text at the desk', async () => {
  const { page } = bench;
  await sitDown(`Code it. ${MARKUP}`, 'Code lines to accounts');
  await region('Brief').getByText(MARKUP).waitFor();
  await find('paint', /<img/);
  await region('First pane').getByText(`The paint costs 12.00. ${MARKUP}`).waitFor();
  await region('First pane').getByText(`Mail/${MARKUP}.eml`).waitFor();
  await find('picture 2024-01-03', /tools\.csv/);
  await page.getByRole('cell', { name: MARKUP }).waitFor();
  await button(/^Work on this row/).click();
  await fill('Account', MARKUP);
  await write('Code to an account');
  await region('Item').getByText(MARKUP, { exact: true }).waitFor();
  expect(await page.locator('img').count()).toBe(0);
});

it("steps through an eval's rollouts, says why a check failed, and shows an agent's markup as text", async () => {
  const { page } = bench;
  const [{ task, key }] = keyedIn(place.out);
  const { item, account } = key.solution[0].arguments;
  const failed = rollout(task.id, 1, {
    ...{ reward: 0, success: false, checks: [{ id: item, status: 'wrong', reason: 'a value differs' }] },
    steps: [
      { turn: 0, text: MARKUP, tool: MARKUP, arguments: {}, error: 'There is no such tool.' },
      { turn: 1, tool: 'book_line', arguments: { item, account: MARKUP }, result: { write: 'w1' } },
    ],
  });
  const folder = writeEval(join(place.folder, '../runs/first'), place.out, [rollout(task.id, 0), failed]);
  await bench.goto('rollouts');
  await page.getByLabel(/^Folder/).fill(folder);
  await button('Open').click();
  await page.getByLabel('Result', { exact: true }).selectOption('failed');
  await page.getByText('1 shown, mean reward 0.00').waitFor();
  await region('Detail').getByText('but a detail of it is wrong').waitFor();
  expect(await region('Detail').innerText()).toMatch(
    new RegExp(`agent's answer[^]*<img[^]*key's answer[^]*${account}`),
  );
  await button('Call 2').click();
  await button('Back').click();
  await region('Detail').getByText('There is no such tool.').waitFor();
  await region('Detail').getByText(MARKUP, { exact: true }).waitFor();
  expect(await page.locator('img').count()).toBe(0);
});
