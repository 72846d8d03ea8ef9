import { join } from 'node:path';
import { write as toBytes, utils } from '@e965/xlsx';
import { beforeAll, expect, it } from 'vitest';
import { built, write } from '../../../build/estates.js';
import { ask, keyedIn, office, PERSON } from './office.js';

const PARTS = ['bolt', 'hinge', 'latch', 'screw', 'nail', 'washer', 'bracket', 'dowel', 'handle', 'knob'];
const lines = PARTS.map((part, at) => {
  const [units, price] = [101 + 13 * at, 3 + at];
  return [part, units, price, { t: 'n', v: units * price, f: `B${at + 2}*C${at + 2}` }];
});
const total = { t: 'n', v: lines.reduce((sum, line) => sum + line[3].v, 0), f: 'SUM(D2:D11)' };
const book = utils.book_new(utils.aoa_to_sheet([['Counted at the end of the year']]), 'Notes');
utils.book_append_sheet(
  book,
  utils.aoa_to_sheet([['Item', 'Units', 'Price', 'Value'], ...lines, ['Total', null, null, total]]),
  'Stock',
);

const place = office({ 'stock.xlsx': toBytes(book, { type: 'buffer', bookType: 'xlsx' }) });
const rebuild = (family) => {
  write(join(place.pipeline, '..'), { 'recipe.yaml': `version: 1\nfamilies: [${family}]\n` });
  return built(place, { pipeline: place.pipeline });
};
beforeAll(async () => {
  await rebuild('restore-formulas');
  await ask(place.out, 'reviewer', PERSON);
});

it("opens a workbook's item on its own sheet, and shows what a formula comes to", async () => {
  const [{ task }] = keyedIn(place.out);
  const deskRef = { task: task.id };
  const { id: item, facts } = task.items.find((one) => one.facts.cells === 'D12');
  const { sheet, cells, workbook: document } = facts;
  const { rows } = await ask(place.out, 'desk/read', { deskRef, place: { document, sheet, cells } });
  expect(rows.filter((row) => row.cells[3]?.isMarked).map((row) => row.cells[0].text)).toEqual(['Total']);
  const log = [{ tool: 'set_formula', arguments: { item, cell: 'D12', formula: '=SUM(D2:D11)' } }];
  const resultOf = async (judged?) =>
    (await ask(place.out, 'desk/results', { deskRef, log, sheet, range: cells, judged })).cells;
  // The lines above are still empty in play, and hold the key's formulas where one answer is judged.
  expect(await resultOf()).toEqual([{ cell: 'D12', value: '0' }]);
  expect(await resultOf(item)).toEqual([{ cell: 'D12', value: String(total.v) }]);
});

it('plays, judges, signs and rejects a job', async () => {
  await rebuild('rebuild');
  const [{ task, key }] = keyedIn(place.out);
  const { items } = await ask(place.out, 'desk/open', { deskRef: { task: task.id } });
  expect(items.map(({ id }) => id)).toEqual(task.handIn.map(({ path }) => path));
  expect((await ask(place.out, 'desk/hand-in', { task: task.id, log: key.solution })).score.reward).toBe(1);

  const family = `signoff/families/${task.family}`;
  const verdicts = [];
  for (let time = 0; time < 5; time++) {
    const { id, writes } = await ask(place.out, `${family}/attempt`);
    expect(writes).toHaveLength(1);
    expect(JSON.stringify(writes)).not.toMatch(/\.\d*0{6}/);
    verdicts.push(await ask(place.out, `${family}/verdict`, { attempt: id, right: true }));
  }
  expect(verdicts.map(({ verifierSays }) => verifierSays)).toEqual(
    verdicts.map(({ kind }) => kind !== 'mutant'),
  );
  expect(verdicts.map(({ kind }) => kind)).toEqual(expect.arrayContaining(['solution', 'mutant']));
  await ask(place.out, `${family}/signature`, {});
  expect((await ask(place.out, family)).state).toBe('signed');
  await ask(place.out, 'signoff/rejections', { task: task.id, note: '' });
  expect(await ask(place.out, family)).toMatchObject({ people: { judged: 5 } });
  await rebuild('rebuild');
  expect(keyedIn(place.out).map((keyed) => keyed.task.id)).not.toContain(task.id);
});
