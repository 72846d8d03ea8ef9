import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Page } from 'playwright-core';
import { startWorkbench } from '../../../src/review/workbench/server/index.js';
import type { Reviewer } from '../../../src/workspace/reviewer.js';

const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
const REBUILD_MS = 900_000;

export interface OpenWorkbench {
  page: Page;
  url: string;
  /** Script errors, breaches of the content policy, pop-ups and requests to any other server. */
  problems: string[];
  goto(...path: string[]): Promise<void>;
  signIn(reviewer?: Reviewer): Promise<void>;
  /** Presses Rebuild and waits for the new batch. */
  rebuild(): Promise<void>;
  close(): Promise<void>;
}

function chromiumPath(): string {
  const found = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
    .find((path) => existsSync(path));
  if (!found) throw new Error('Chromium is not on PATH. On Debian: apt-get install chromium');
  return found;
}

/** Opens a running workbench in a laptop-sized window. */
export async function browse(url: string): Promise<OpenWorkbench> {
  const browser = await chromium.launch({ executablePath: chromiumPath(), args: QUIET });
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  page.setDefaultTimeout(60_000);
  const problems: string[] = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('dialog', (dialog) => {
    problems.push(`pop-up: ${dialog.message()}`);
    void dialog.dismiss();
  });
  page.on('console', (message) => {
    const refusedByUs = /status of 4\d\d/.test(message.text());
    if (message.type() === 'error' && !refusedByUs) problems.push(message.text());
  });
  page.on('request', (request) => {
    const target = new URL(request.url());
    if (target.protocol !== 'data:' && target.origin !== new URL(url).origin) problems.push(target.href);
  });
  await page.goto(url);
  await page.locator('.shell').waitFor();
  return {
    page,
    url,
    problems,
    async goto(...path) {
      await page.goto(`${url}#/${path.map(encodeURIComponent).join('/')}`);
    },
    async signIn({ name, role, kind } = { name: 'Test script', role: 'tester', kind: 'model' }) {
      await page.getByTitle('Who is reviewing').click();
      const dialog = page.getByRole('dialog');
      await dialog.getByLabel(/^Name/).fill(name);
      await dialog.getByLabel(/^Role/).fill(role);
      await dialog.getByLabel(/^Reviewed by/).selectOption(kind);
      await dialog.getByRole('button', { name: 'Save' }).click();
      await dialog.waitFor({ state: 'detached' });
    },
    async rebuild() {
      await page.locator('.rebuild button').click();
      await page.locator('.rebuild[data-state=running]').waitFor();
      const ended = page.locator('.rebuild:not([data-state=running])');
      if ((await ended.getAttribute('data-state', { timeout: REBUILD_MS })) === 'done') return;
      throw new Error(await page.getByRole('alert').first().innerText());
    },
    close: () => browser.close(),
  };
}

/** Serves a build's `--out` and opens it. */
export async function openWorkbench(out: string): Promise<OpenWorkbench> {
  const server = await startWorkbench(out);
  const opened = await browse(server.url).catch(async (error) => {
    await server.close();
    throw error;
  });
  return { ...opened, close: () => opened.close().finally(() => server.close()) };
}
