import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { loadRecipe } from '../../src/build/recipe/index.js';
import { sha256 } from '../../src/model/ids.js';
import { check } from '../../src/pack/check.js';
import { exportPack } from '../../src/pack/exports/index.js';
import { openPack } from '../../src/pack/open.js';
import { startServer } from '../labs/support/commands.js';
import { built, estate, holding, scratch, tasksOf, write } from './estates.js';

const EXAMPLE = readFileSync('samples/extension/tax-on-invoices.ts', 'utf8');

const invoices = Object.fromEntries(
  Array.from({ length: 10 }, (_, at) => {
    const net = 120 + at * 40;
    const tax = net * (at % 2 ? 0.2 : 0.05);
    const text = `Brackwater Timber Ltd\nINVOICE\nInvoice number: BT-${4100 + at}\nInvoice date: ${13 + at} March 2024\nBill to: Quillfeather Joinery Ltd\n\nNet: £${net}.00\nVAT: £${tax}.00\nTotal: £${net + tax}.00\n`;
    return [`Purchases/invoice ${at}.txt`, text];
  }),
);

const recipeWith = (source) =>
  join(
    write(scratch(), {
      'recipe.yaml': 'version: 1\nheldOutShare: 0\nextensions: ./mine.ts\nfamilies: tax-on-invoices',
      'mine.ts': source,
    }),
    'recipe.yaml',
  );

test('the manual shows the example that is tested', () => {
  expect(readFileSync('docs/extending.md', 'utf8')).toContain(EXAMPLE);
});

describe("a recipe's own family, tool and check", () => {
  const place = estate(invoices);
  const pack = join(place.out, 'pack');
  beforeAll(() => built(place, { pipeline: 'samples/extension/recipe.yaml' }));

  test('give proven tasks, which can be played', () => {
    const [task] = tasksOf(place.out);
    expect(task).toMatchObject({ family: 'tax-on-invoices', origin: 'derived' });
    expect(check(pack).failures).toEqual([]);
    const environment = openPack(pack);
    const episode = environment.start(task.id);
    expect(episode.call('claim_tax', { item: task.items[0].id, amount: '0.01' })).toHaveProperty('result');
    expect(episode.score().checks[0].reason).toBe('the tax was not claimed once and in full');
    environment.close();
  });

  test("carry no path of the operator's machine", () => {
    expect(holding(pack, 'tax-on-invoices.ts')).toEqual([]);
  });

  test('run at the lab only once it vouches for the file', () => {
    const checked = (trusted) =>
      execFileSync(process.execPath, ['--import', 'tsx', 'src/cli/main.ts', 'check', pack], {
        env: { ...process.env, DESKWORK_TRUST_CODE: trusted },
        stdio: 'pipe',
      }).toString();
    expect(() => checked(sha256('another file'))).toThrow(/Read extension\.js/);
    expect(checked(sha256(readFileSync(join(pack, 'train/extension.js'))))).toMatch(/^Passed/);
  });

  test("start in an export once its README's line is run", async () => {
    const out = scratch();
    await exportPack(pack, { to: 'inspect', out });
    const [, line] = /`(export DESKWORK_TRUST_CODE=.*?)`/.exec(readFileSync(join(out, 'README.md'), 'utf8'));
    const script = `cd "$1" && ${line} && exec "$0" runtime/deskwork.mjs serve --port 0`;
    const { url, stop } = await startServer('sh', ['-c', script, process.execPath, out]);
    const body = JSON.stringify({ task_id: tasksOf(place.out)[0].id });
    const reply = await fetch(`${url}/episodes`, { method: 'POST', body })
      .then((response) => response.json())
      .finally(stop);
    expect(reply.tools.map(({ name }) => name)).toContain('claim_tax');
  });

  test("are vouched for in Harbor's two containers that run them", async () => {
    const out = scratch();
    await exportPack(pack, { to: 'harbor', out });
    const line = `\nENV DESKWORK_TRUST_CODE=${sha256(readFileSync(join(pack, 'train/extension.js')))}\n`;
    for (const file of ['environment/desk/Dockerfile', 'tests/Dockerfile'])
      expect(readFileSync(join(out, 'tasks', tasksOf(place.out)[0].id, file), 'utf8')).toContain(line);
  });
});

test('a check that takes anything ships no task', async () => {
  const lax = EXAMPLE.replace(/passes: .*/, 'passes: () => true,');
  const { report } = await built(estate(invoices), { pipeline: recipeWith(lax) });
  expect(report.verdict).toBe('no-tasks');
  expect(Object.keys(report.halves[0].families[0].dropped).join()).toMatch(/failed the proof/);
});

test('a real name in the code stops the pack', async () => {
  const place = estate(invoices);
  const telling = EXAMPLE.replace('Such as 12.50.', 'As Osric Thrale likes it.');
  await expect(built(place, { pipeline: recipeWith(telling) })).rejects.toThrow(/extension\.js/);
  expect(existsSync(join(place.out, 'pack'))).toBe(false);
});

test('an extension of families alone puts no code in the pack', async () => {
  const place = estate(invoices);
  const source =
    "export default () => ({ families: [{ id: 'tax-on-invoices', title: 'T', needs: 'n', mine: () => [] }] })";
  await built(place, { pipeline: recipeWith(source) });
  expect(holding(place.out, 'module.exports')).toEqual([]);
});

test('a family that yields nonsense is named', async () => {
  const broken = EXAMPLE.replace("origin: 'derived'", "origin: 'guessed'");
  await expect(built(estate(invoices), { pipeline: recipeWith(broken) })).rejects.toThrow(
    /"tax-on-invoices" failed[\s\S]*origin/,
  );
});

test.each([
  [EXAMPLE.replaceAll('claim_tax', 'verify'), /"verify": harnesses keep that name/],
  [EXAMPLE.replace("textArgument('Such as 12.50.')", 'z.string()'), /"amount" needs a description/],
  [EXAMPLE.replace('item: itemArgument', "item: z.array(z.literal('a')).describe('It.')"), /has "const"/],
])('a tool that a harness could not use stops the build (%#)', async (source, cause) => {
  await expect(built(estate(invoices), { pipeline: recipeWith(source) })).rejects.toThrow(cause);
});

test.each([
  ['export default (', /cannot be bundled[\s\S]*mine\.ts/],
  ["import fs from 'node:fs'; export default () => fs", /none of Node's modules/],
  ['export default 7', /must be a function/],
  ['export default () => ({ family: [] })', /"family"/],
  [EXAMPLE.replace("name: 'claim_tax'", "name: 'finish'"), /one of Deskwork's tools/],
  [EXAMPLE.replace("id: 'tax-on-invoices'", "id: 'apply-cash'"), /already a family "apply-cash"/],
])('a faulty extension is refused with the cause (%#)', (source, cause) => {
  expect(() => loadRecipe(recipeWith(source))).toThrow(cause);
});
