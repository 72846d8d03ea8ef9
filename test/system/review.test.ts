import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { built, documentsOf, mail } from '../build/estates.js';
import { rollout, writeEval } from '../review/workbench/desk/evals.js';
import { keyedIn, office, PERSON } from '../review/workbench/desk/office.js';
import { clientOf, packText } from '../review/workbench/review/office.js';
import { type OpenWorkbench, openWorkbench } from './support/workbench.js';

// These tests share one estate and one browser, and run in order: decide, rebuild once, and see what came of it.

const invoice = (firm, number, day, net) =>
  `${firm}\nINVOICE\nInvoice no: ${number}\nInvoice date: ${day} March 2024\nBill to: Quillfeather Joinery Ltd\n\nNet: £${net}.00\nVAT: £${net / 5}.00\nTotal: £${net * 1.2}.00\n`;
const place = office({
  'Bills/a.txt': invoice('Kestrelby Roofing Ltd', 'KR-7101', 4, 100),
  'Bills/b.txt': invoice('Kestrelby Roofing Ltd', 'KR-7102', 5, 100),
  'Bills/Dravonix.txt': invoice('Dravonix Supplies Ltd', 'DS-5501', 6, 200),
  'Bills/bank.csv':
    'Date,Description,Amount,Balance\n2024-03-20,KESTRELBY ROOFING,-120.00,880.00\n2024-03-21,DRAVONIX SUPP,-240.00,640.00\n2024-03-22,BANK CHARGE,-6.00,634.00\n',
  'Mail/hinges.eml': mail({
    id: '3',
    subject: 'Hinges',
    body: 'Zennor Stationers Ltd must be paid 18.40.\nIBAN: DE89 3704 0044 0532 0130 00',
  }),
  'Notes/shed.txt': `Dated 4 March 2024, for Imogen Sallowby.\n${'The floor was swept.\n'.repeat(700)}The keys are in the old\nshed.\n`,
});
let bench: OpenWorkbench;
let page: OpenWorkbench['page'];
let api: ReturnType<typeof clientOf>;

const button = (name) => page.getByRole('button', { name, exact: typeof name === 'string' });
const item = () => page.getByRole('region', { name: 'Item', exact: true });
const shows = (text) => page.getByText(text).first().waitFor();
const decisions = async () => (await api.get('decisions')).total;
const leaveAndReturn = async () => {
  await bench.goto('overview');
  await shows('From files to tasks');
  await page.goBack();
};

async function workOn(words, tool, values = {}) {
  const pane = page.getByRole('region', { name: 'First pane' });
  await pane.getByLabel('Search').fill(words);
  await pane.getByLabel('Search').press('Enter');
  await pane
    .getByRole('button', { name: /^(Mail|Bills)\/.*\.(eml|txt)/ })
    .first()
    .click();
  await button(/^Work on this document/).click();
  await button('Undo').waitFor({ state: 'detached' });
  await item().locator('.desk-chip', { hasText: tool }).click();
  for (const [label, text] of Object.entries(values)) {
    const field = item().getByLabel(label, { exact: true });
    await (label === 'Reason' ? field.selectOption(text) : field.fill(text));
  }
  await item().getByRole('form').getByRole('button', { name: tool }).dblclick();
  await button('Undo').waitFor();
}

async function sitDown(brief, kind) {
  await bench.goto('reenact');
  await page.getByLabel(/^Day/).fill('2024-04-01');
  await page.getByLabel(/^Brief/).fill(brief);
  await page.getByLabel(kind).check();
  await leaveAndReturn();
  expect(await page.getByLabel(/^Brief/).inputValue()).toBe(brief);
  await button('Sit down at the desk').click();
}

beforeAll(async () => {
  await built(place, { pipeline: place.pipeline });
  bench = await openWorkbench(place.out);
  ({ page } = bench);
  page.setDefaultTimeout(15_000);
  await page.setViewportSize({ width: 1024, height: 768 });
  api = clientOf(bench.url);
  await bench.signIn(PERSON);
});
afterEach(async () => {
  expect(bench.problems).toEqual([]);
  expect(await page.locator('.toast.bad').count()).toBe(0);
});
afterAll(() => bench?.close());

it('undoes one decision on a double click, and does not rebuild on R with Caps Lock', async () => {
  for (const text of ['swept', 'floor']) await api.post('decisions', { kind: 'harmless', text });
  await bench.goto('decisions');
  await shows('“floor” is harmless');
  await button('Undo the selected one').dblclick({ delay: 150 });
  await shows('1 decision is not in the pack yet');
  await page.keyboard.press('R');
  expect([await decisions(), (await api.get('status')).rebuild.state]).toEqual([1, 'idle']);
});

it('finds a name in a document that is marked Done, opens at the hit, and does not match original paths', async () => {
  await bench.goto('privacy', 'documents');
  await page.locator('.document-row', { hasText: 'shed.txt' }).click();
  await button('Done, next').click();
  await shows('2 decisions are not');
  await bench.goto('privacy', 'documents');
  await page.getByLabel('Search').fill('Dravonix');
  await shows('Nothing matches.');
  await page.getByLabel('Search').fill('old shed');
  await page.locator('.document-row', { hasText: 'The keys are in' }).click();
  expect(await page.locator('mark.current').first().innerText()).toBe('old\nshed');
  expect((await page.locator('mark.current').first().boundingBox()).y).toBeLessThan(768);
});

it('offers no release of a name that the consent lists, and refuses one', async () => {
  await bench.goto('privacy', 'replaced');
  await page.getByLabel('Search').fill('Quillfeather Joinery Ltd');
  await page.locator('.queue button', { hasText: /^Quillfeather Joinery Ltd.*recipe lists it/ }).click();
  await page.locator('.card', { hasText: 'the consent or the recipe lists it' }).waitFor();
  expect(await button(/^False hit/).isDisabled()).toBe(true);
  await expect(api.post('decisions', { kind: 'release', text: 'Quillfeather Joinery Ltd' })).rejects.toThrow(
    /always replaced/,
  );
});

it('merges into the name that was pasted, and not into the first row of the list before', async () => {
  await page.getByLabel('Search').fill('Dravonix Supplies Ltd');
  await page.locator('.term', { hasText: 'Dravonix Supplies Ltd' }).waitFor();
  await button('Merge with another').click();
  const input = page.getByRole('dialog').getByRole('textbox');
  await input.fill('Ondine');
  await page.locator('.offered button', { hasText: 'Ondine' }).first().waitFor();
  let release: () => void;
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(/search=Brackwater/, (route) => held.then(() => route.continue()));
  await input.fill('Brackwater Timber Ltd');
  await input.press('Enter');
  release();
  await page.locator('.offered button', { hasText: 'Brackwater' }).first().waitFor();
  await input.press('Enter');
  await shows('“Dravonix Supplies Ltd” is the same as “Brackwater Timber Ltd”');
  expect(await decisions()).toBe(3);
});

it('counts a name that was marked in the sample as a miss, also after leaving the tab', async () => {
  await bench.goto('privacy', 'sample');
  await button('Mark a name').click();
  await page.getByRole('dialog').getByRole('textbox').fill('old shed');
  await page.keyboard.press('Enter');
  await shows('Random sample (1 read)');
  await page.keyboard.press('[');
  await page.getByLabel('Search').waitFor();
  await page.keyboard.press(']');
  expect(await button('Nothing was missed').isDisabled()).toBe(true);
  const { next, facts } = await api.get('privacy/sample');
  expect(facts.missed).toBe(1);
  await expect(api.post('privacy/sample', { passage: next.passage, missed: false })).rejects.toThrow(
    /counts as a miss/,
  );
});

it('keeps an edited value, and says when it breaks the sums', async () => {
  await bench.goto('extraction');
  await page.getByLabel('Search').fill('a.txt');
  const total = page.locator('[name=total]');
  await total.fill('210.00');
  await total.press('Enter');
  await shows('do not add up to the total of 210.00');
  await leaveAndReturn();
  expect([await total.inputValue(), await decisions()]).toEqual(['210.00', 4]);
  const [{ slot }] = (await api.get('extraction?queue=values&show=all&search=a.txt')).rows;
  await expect(api.post('extraction/values', { slot, values: { total: '210' } })).rejects.toThrow(
    /do not add up/,
  );
  await button('Save it all the same').click();
  await shows('total is 210.00');
  await button('Undo').click();
  await shows('Undone: Corrected');
});

const ticks = () => page.locator('.candidates input').evaluateAll((boxes) => boxes.map((box) => box.checked));

it('shows a link with several candidates as it was decided', async () => {
  await bench.goto('extraction', 'links');
  await page.getByLabel('Search').fill('KESTRELBY');
  await page.getByLabel('Show').selectOption('all');
  await shows('2 candidates');
  await page.locator('.candidates input').nth(0).check();
  await button('None of these').click();
  await shows('No candidate is the right link. By');
  expect(await ticks()).toEqual([false, false]);
  await button('Undo').click();
  await button('None of these').waitFor();
  await page.locator('.candidates input').nth(0).uncheck();
  await page.locator('.candidates input').nth(1).check();
  await button('Confirm the link').click();
  await shows('Link confirmed. By');
});

it('asks before handing in without a filled form, and explains the grade', async () => {
  const { task, key } = keyedIn(place.out).find(
    ({ task, key }) => key.solution[0].arguments.item === task.items[0].id,
  );
  await bench.goto('desk', task.id);
  await item().getByLabel('Account', { exact: true }).fill('A slip');
  await button('Hand in').click();
  await button('Back to the form').click();
  await page.reload();
  await item().getByRole('form').getByRole('button', { name: 'Code to an account' }).click();
  await button('Undo').waitFor();
  await button('Hand in').click();
  await shows(`0 of ${key.solution.length} right, 1 wrong, ${key.solution.length - 1} not done`);
  const { account } = key.solution.find((call) => call.arguments.item === task.items[0].id).arguments;
  expect(await page.getByRole('table', { name: 'Differences' }).innerText()).toMatch(
    new RegExp(`Account\\s+A slip\\s+${account}`),
  );
});

it('signs once on a double click, and keeps the note of a task that is rejected twice', async () => {
  const family = 'signoff/families/book-entry';
  for (let time = 0; time < 5; time++)
    await api.post(`${family}/verdict`, { attempt: (await api.get(`${family}/attempt`)).id, right: true });
  await bench.goto('signoff', 'book-entry');
  await button('Sign family').click();
  await button('Sign').dblclick();
  await button('Unsign').waitFor();
  const [{ task }] = keyedIn(place.out);
  const { pending } = await api.get('status');
  for (const note of ['The brief is unclear.', ''])
    await api.post('signoff/rejections', { task: task.id, note });
  await page.reload();
  await shows('The brief is unclear.');
  await shows(`${pending + 1} decisions are not`);
  await button('Take back').click();
  await shows(`${pending} decisions are not`);
});

it('opens the same rollout after a reload, and shows masked and malformed steps', async () => {
  const [{ task }] = keyedIn(place.out);
  const rollouts = Array.from({ length: 60 }, (_, number) => rollout(task.id, number));
  rollouts[57] = rollout(task.id, 57, {
    ...{
      reward: null,
      success: false,
      masked: true,
      ending: 'endpoint_fault',
      fault: 'The server answered 503.',
    },
    steps: [
      {
        turn: 0,
        tool: 'book_line',
        arguments: '{"item": ',
        malformed: true,
        error: 'The arguments are not JSON.',
      },
    ],
  });
  writeEval(join(place.out, 'run'), place.out, rollouts);
  await bench.goto('rollouts');
  await page.getByRole('link', { name: /run$/ }).click();
  await button('Next').click();
  await page.getByRole('link', { name: /#57/ }).click();
  await page.reload();
  await shows('Masked, so it counts for nothing: The server answered 503.');
  expect(await page.locator('[aria-label=Rollouts] [aria-current=true]').innerText()).toContain('#57');
  await button(/Malformed/).click();
  await shows('{"item":');
});

const transfer = () => {
  const { id, text } = documentsOf(place.out, 'train').find(({ path }) => path.endsWith('hinges.eml'));
  return {
    item: id,
    payee: /\w+ \w+ Ltd/.exec(text)[0],
    account: /DE[\d ]+\d/.exec(text)[0],
    amount: '18.40',
  };
};

it('records a transfer, with an unticked change that stays unticked', async () => {
  const { payee, account, amount } = transfer();
  await sitDown('Pay for the hinges.', 'Prepare transfers');
  await workOn('subject hinges', 'Pay', { Payee: payee, Account: account, Amount: amount });
  await workOn('subject van', 'Pay', { Payee: 'Nobody', Amount: '1' });
  await button('Review 2 changes').click();
  await page.getByRole('checkbox', { name: /van/ }).uncheck();
  await page.getByLabel(/^Brief/).fill('Pay for the hinges, by IBAN.');
  await button('Back to the desk').click();
  await leaveAndReturn();
  await button('Review 2 changes').click();
  await shows('With 1 item in its queue');
  await button('Save as a task').dblclick();
  await shows('Pay for the hinges, by IBAN.');
  expect((await api.get('reenact')).recordings).toHaveLength(1);
});

it('saves one approval with two disputes', async () => {
  await sitDown('Check the bills.', 'Approve or dispute invoices');
  await workOn('invoice 4 March net', 'Approve');
  await workOn('invoice 5 March net', 'Dispute', { Line: '1', Reason: 'price', Amount: '5.00' });
  await workOn('invoice 6 March net', 'Dispute', { Line: '1', Reason: 'quantity', Amount: '20.00' });
  await button('Review 3 changes').click();
  await button('Save as a task').click();
  await page.getByText('Waiting for a rebuild').nth(1).waitFor();
});

it('after a rebuild, scores the same transfer 1 and has one surrogate for the merged firm', async () => {
  const [shown, before] = [
    transfer(),
    documentsOf(place.out, 'train').find(({ text }) => text.includes('£240.00')),
  ];
  await built(place, { pipeline: place.pipeline });
  const { task } = keyedIn(place.out).find((keyed) => keyed.task.brief.startsWith('Pay for the hinges'));
  const { score } = await api.post('desk/hand-in', {
    task: task.id,
    log: [{ tool: 'pay', arguments: shown }],
  });
  expect(score.reward).toBe(1);
  const [old] = before.text.split(' ');
  expect(before.path).toContain(old);
  expect(packText(place.out)).not.toMatch(new RegExp(old, 'i'));

  await api.post('signoff/rejections', { task: task.id, note: '' });
  await bench.goto('reenact');
  await page.reload();
  await shows('Rejected');
  expect(await page.locator('.reenact .badge').allInnerTexts()).toEqual(['Rejected', 'Proven']);
});

it('still finds the decided link, and counts an undone decision beside a new one', async () => {
  await bench.goto('extraction', 'links');
  await page.getByLabel('Show').selectOption('decided');
  await shows('Link confirmed. By');
  expect((await ticks()).sort()).toEqual([false, true]);
  const { pending } = await api.get('status');
  await api.post('decisions', { kind: 'harmless', text: 'keys' });
  await button('Undo').click();
  await shows(`${pending + 2} decisions are not in the pack yet`);
  await bench.goto('overview');
  await page
    .locator('.verdict.warn', { hasText: `${pending + 2} decisions are not in the pack yet` })
    .waitFor();
});

it('needs no sideways scrolling at 1024 px', async () => {
  const [{ task }] = keyedIn(place.out);
  for (const path of [
    'overview',
    'books',
    'privacy',
    'privacy/sample',
    'extraction/links',
    `desk/${task.id}`,
    'signoff',
    'reenact',
  ]) {
    await bench.goto(...path.split('/'));
    await page.waitForFunction(
      () => document.querySelector('main h1') && !document.querySelector('.loading'),
    );
    expect([
      path,
      await page.locator('main').evaluate((main) => main.scrollWidth - main.clientWidth),
    ]).toEqual([path, 0]);
  }
});
