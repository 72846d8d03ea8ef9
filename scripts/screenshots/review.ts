import type { Studio } from './studio.js';

export async function reviewShots({ bench: { page, goto }, shoot }: Studio): Promise<void> {
  await goto('overview');
  await page.locator('.tile').first().waitFor();
  await page.locator('.picture').first().waitFor();
  await shoot('overview');

  await goto('privacy');
  await page.locator('.places a').first().waitFor();
  await shoot('privacy-terms');

  await goto('privacy', 'documents');
  await page.getByLabel('Search').fill('sawn');
  await page.locator('.document-row', { hasText: 'sawn' }).first().click();
  await page.locator('.sheet').waitFor();
  await page.keyboard.press('j');
  await shoot('privacy-document');

  await goto('extraction');
  await page.waitForFunction(() => document.querySelector<HTMLImageElement>('.scan img')?.naturalWidth);
  await shoot('extraction');
}
