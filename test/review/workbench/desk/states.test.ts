import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { utils, write as xlsx } from '@e965/xlsx';
import { beforeAll, describe, expect, it } from 'vitest';
import { check } from '../../../../src/pack/check.js';
import { openPack } from '../../../../src/pack/open.js';
import { withdrawOn } from '../../../../src/review/batches.js';
import {
  built,
  consent,
  documentsOf,
  estate,
  holding,
  inline,
  scratch,
  write,
} from '../../../build/estates.js';
import { ask, keyedIn } from './office.js';

const REENACTED = consent().replace('insolvency-estate', 'reenacted-workflow');
const recipe = (more = '') =>
  join(write(scratch(), { r: `version: 1\nfamilies: [next-version]\n${more}` }), 'r');
const sheet = (rows) =>
  xlsx(utils.book_new(utils.aoa_to_sheet(rows), 'List'), { type: 'buffer', bookType: 'xlsx' });

function reward(out, { task, split }, calls) {
  const environment = openPack(join(out, 'pack'), { split });
  const episode = environment.start(task.id);
  for (const call of calls) episode.call(call.tool, call.arguments);
  const { reward } = episode.score();
  environment.close();
  return reward;
}

describe('the sample of re-enacted folders', () => {
  const place = { folder: join(scratch(), 'sample'), out: join(scratch(), 'out') };
  const taskOn = (words) => keyedIn(place.out).find(({ task }) => task.brief.includes(words))!;
  beforeAll(async () => {
    cpSync('samples/reenacted', place.folder, { recursive: true });
    expect((await built(place, { pipeline: recipe() })).warnings).toEqual([]);
  });

  it('gives three tasks that score 1 on replay and 0 on doing nothing', () => {
    const all = keyedIn(place.out);
    expect(
      all.map((one) => [
        one.task.family,
        reward(place.out, one, one.key.solution),
        reward(place.out, one, []),
      ]),
    ).toEqual(Array(3).fill(['reenacted', 1, 0]));
    expect(check(join(place.out, 'pack')).failures).toEqual([]);
  });

  it('puts briefs and later states before the privacy review, since their words reach the lab', async () => {
    const found = async (words) =>
      (await ask(place.out, `privacy/documents?show=all&search=${words}`)).rows.map(({ path }) => path);
    expect(await found('counted the stock')).toEqual([expect.stringMatching(/brief\.\w+$/)]);
    expect(await found('Ribbon')).toContainEqual(expect.stringContaining('/after/'));
  });

  it('asks for the typed changes at their earlier addresses, and not for formulas that only moved', () => {
    const written = taskOn('counted the stock').key.solution.map(
      ({ arguments: { cell, value, values } }) => values ?? [cell, value],
    );
    expect(written).toEqual([['B2', '9'], ['B4', '110'], ['B5', '40'], { A: 'Ribbon', B: '18', C: '2.4' }]);
  });

  it('takes any formula that does the same job, and no constant', () => {
    const prices = taskOn('price list');
    const using = (formula) =>
      prices.key.solution.map((call) =>
        call.tool === 'set_formula' ? { ...call, arguments: { ...call.arguments, formula } } : call,
      );
    expect(reward(place.out, prices, using('=-B2+C2'))).toBe(1);
    expect(reward(place.out, prices, using('=B2'))).toBe(0);
  });

  it('delivers no later state, no brief and no real name, and shows a task only its own folder', () => {
    expect(documentsOf(place.out).filter(({ path }) => !path.includes('/before/'))).toEqual([]);
    expect(documentsOf(place.out).filter(({ text }) => /Margin|Ribbon\t/.test(text))).toEqual([]);
    for (const name of ['Fenwhistle', 'Perpetua', 'Gloamridge'])
      expect(holding(join(place.out, 'pack'), name)).toEqual([]);
    const { task, split } = taskOn('counted the stock');
    const environment = openPack(join(place.out, 'pack'), { split });
    expect(environment.start(task.id).call('list_documents')).toMatchObject({
      result: { entries: [{ folder: 'stock count', documents: 2 }] },
    });
    environment.close();
  });

  it('sets a folder aside when a part of it is withdrawn, and revokes its task', async () => {
    const { task } = taskOn('January shows how');
    const { revocations, rebuilt } = await withdrawOn(inline(), place.out, { path: 'filing/after/Quotes' });
    expect(revocations.packs[0]?.tasks).toContain(task.id);
    expect(rebuilt.warnings.join()).toMatch(/one of its files is withheld, withdrawn/);
    expect(keyedIn(place.out)).toHaveLength(2);
  });
});

describe('folders of states', () => {
  const list = (...rows) => `Item,Count\n${rows.join('\n')}\n`;

  it('keeps each folder whole on one side, with the folder that continues it, and says what went wrong', async () => {
    const files = Object.fromEntries(
      [1, 2, 3, 4, 5, 6].flatMap((n) => [
        [`jobs/${n}/Brief.md`, `At count ${n}, bolts go up by 6.`],
        [
          `jobs/${n}/Before/list.csv`,
          `Date,Item,Amount\n202${n}-01-05,Bolts,${n}1.50\n2029-0${n}-06,Nuts,${n}2.25\n`,
        ],
        [
          `jobs/${n}/After/list v2.csv`,
          `Date,Item,Amount\n202${n}-01-05,Bolts,${n}7.50\n2029-0${n}-06,Nuts,${n}2.25\n`,
        ],
      ]),
    );
    const place = estate({
      'consent.yaml': REENACTED,
      ...files,
      'next/brief.txt': 'Add nine washers on 1 March 2029.',
      'next/before/list.csv': files['jobs/1/After/list v2.csv'],
      'next/after/list.csv': `${files['jobs/1/After/list v2.csv']}2029-03-01,Washers,9.00\n`,
      'next/after/letter.txt': 'The washers have come.',
      'mute/before/list.csv': list('Pins,1'),
      'mute/after/list.csv': list('Pins,7654'),
      'idle/brief.txt': 'Change nothing.',
      'idle/before/list.csv': list('Clips,3'),
      'idle/after/list.csv': list('Clips,3'),
    });
    const { warnings, operatorReport } = await built(place, { pipeline: recipe('heldOutShare: 0.5') });
    const all = keyedIn(place.out);
    const sideOf = (words) => all.find(({ task }) => task.brief.includes(words))?.split;
    expect(all).toHaveLength(7);
    expect(new Set(all.map(({ split }) => split)).size).toBe(2);
    expect(sideOf('nine washers')).toBe(sideOf('At count 1'));
    const trained = documentsOf(place.out, 'train').map(({ id }) => id);
    for (const { task, split } of all) expect(trained.includes(task.subjects[0])).toBe(split === 'train');
    expect(documentsOf(place.out).filter(({ text }) => text.includes('7654'))).toEqual([]);
    expect(warnings.join('\n')).toMatch(
      /no change that can be graded[\s\S]*no file named brief[\s\S]*no check covers/,
    );
    expect(readFileSync(operatorReport, 'utf8')).toContain('No check covers the new file letter.txt');
  });

  it("works on the estate's own folder, and makes a task of each changed workbook", async () => {
    const place = estate({
      'consent.yaml': REENACTED,
      'brief.txt': 'Total the bolts, and add one nut.',
      'before/a.xlsx': sheet([
        ['Item', 'Count'],
        ['Long bolts', 4],
        ['Short bolts', 6],
      ]),
      'after/a.xlsx': sheet([
        ['Item', 'Count'],
        ['Long bolts', 4],
        ['Short bolts', 6],
        ['Total', { t: 'n', f: 'SUM(B2:B3)', v: 10 }],
      ]),
      'before/b.csv': list('Nuts,3', 'Pins,8'),
      'after/b.csv': list('Nuts,4', 'Pins,8'),
    });
    await built(place, { pipeline: recipe() });
    const written = keyedIn(place.out).map(({ key }) =>
      key.solution.map(({ arguments: { cell, value, formula } }) => `${cell} ${value ?? formula}`),
    );
    expect(written).toEqual([['A4 Total', 'B4 =SUM(B2:B3)'], ['B2 4']]);
  });

  it('is not looked for under another source', async () => {
    const place = estate({
      'brief.txt': 'Add one.',
      'before/b.csv': list('Nuts,3'),
      'after/b.csv': list('Nuts,4'),
    });
    await built(place, { pipeline: recipe() });
    expect([keyedIn(place.out).length, documentsOf(place.out).length]).toEqual([0, 3]);
  });
});
