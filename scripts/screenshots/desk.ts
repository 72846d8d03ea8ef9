import { join } from 'node:path';
import { evaluate } from '../../src/index.js';
import type { Studio } from './studio.js';

export async function deskShots({ bench, out, shoot }: Studio): Promise<void> {
  const { page } = bench;
  const button = (name: string | RegExp) => page.getByRole('button', { name });
  const pane = (name: string) => page.getByRole('region', { name: `${name} pane` });
  const settled = async (name: string): Promise<void> => {
    await page.locator('.loading').first().waitFor({ state: 'detached' });
    await page.waitForTimeout(1000);
    await shoot(name);
  };

  await bench.goto('signoff', 'apply-cash');
  await pane('First').getByRole('table').waitFor();
  await settled('judge');

  await bench.goto('reenact');
  await page.getByLabel(/^Day/).fill('2025-03-14');
  await page.getByLabel(/^Brief/).fill('Please post the newest timber invoice as we posted the ones before.');
  await page.getByLabel('Post journals').check();
  await button('Sit down at the desk').click();
  await pane('First').getByLabel('Search').fill('sawn board invoice');
  await pane('First').getByLabel('Search').press('Enter');
  await pane('First').getByRole('button', { name: /\.pdf/ }).first().click();
  await button(/^Work on this document/).click();
  await pane('Second').getByLabel('Search').fill('5000 timber purchases');
  await pane('Second').getByLabel('Search').press('Enter');
  await pane('Second')
    .getByRole('button', { name: /ledger/ })
    .first()
    .click();
  await page.getByLabel('Account 1').fill('5000');
  await settled('reenact');

  await evaluate(join(out, 'pack'), {
    policy: 'sloppy',
    split: 'heldout',
    rollouts: 1,
    out: join(out, 'eval'),
  });
  await bench.goto('rollouts');
  await page.getByRole('link', { name: join(out, 'eval') }).click();
  await page.getByLabel('Result', { exact: true }).selectOption('failed');
  await page.getByText("The key's answer").waitFor();
  await settled('rollouts');
}
