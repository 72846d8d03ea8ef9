import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { argumentOf } from '../../../../src/review/workbench/page/screens/desk/schema.js';
import { built } from '../../../build/estates.js';
import { rollout, writeEval } from './evals.js';
import { ask, keyedIn, office } from './office.js';

const place = office();
const folder = join(place.out, 'eval');
let path: string;
let keyed: ReturnType<typeof keyedIn>[number];

beforeAll(async () => {
  await built(place, { pipeline: place.pipeline });
  [keyed] = keyedIn(place.out);
  const wrong = {
    reward: 0.25,
    success: false,
    checks: [{ id: 'a', status: 'wrong', reason: 'a value differs' }],
  };
  writeEval(folder, place.out, [
    ...Array.from({ length: 120 }, (_, number) =>
      rollout(keyed.task.id, number, number % 4 === 0 ? wrong : {}),
    ),
    rollout('task_other', 0, { reward: null, masked: true, success: false, family: 'reconcile' }),
  ]);
  path = `rollouts/${(await ask(place.out, 'rollouts'))[0].id}`;
});

it('filters and pages rollouts without sending their transcripts', async () => {
  const all = await ask(place.out, `${path}?offset=100`);
  expect([all.total, all.lines.length, all.meanReward]).toEqual([121, 21, (90 + 30 * 0.25) / 120]);
  expect(all.reasons).toEqual([['a value differs', 30]]);
  expect(JSON.stringify(all)).not.toContain('list_items');
  const totals = ['result=failed', 'result=masked', 'family=reconcile', 'reason=a+value+differs&task=other'];
  const found = [];
  for (const query of totals) found.push((await ask(place.out, `${path}?${query}`)).total);
  expect(found).toEqual([30, 1, 1, 0]);
});

it("gives a rollout's calls, with the key only for a task of this pack", async () => {
  const own = await ask(place.out, `${path}/${keyed.task.id}/4`);
  expect(own).toMatchObject({
    rollout: { rollout: 4, steps: [{ tool: 'list_items' }] },
    answers: { solution: keyed.key.solution },
  });
  expect((await ask(place.out, `${path}/task_other/0`)).answers).toBeUndefined();
});

it('names a wrong folder and a damaged line', async () => {
  expect((await ask(place.out, 'rollouts', { folder: place.folder })).error).toMatch(/not an eval's folder/);
  appendFileSync(join(folder, 'rollouts.jsonl'), '{"version":1}\n');
  expect((await ask(place.out, path)).error).toMatch(/line 122/);
});

it("turns a form's nested lists and pairs into a tool's arguments", () => {
  const text = { type: 'string' };
  const schema = {
    type: 'object',
    properties: {
      lines: { type: 'array', items: { type: 'object', properties: { account: text, debit: text } } },
      values: { type: 'object', additionalProperties: text },
      line: { type: 'integer' },
      memo: text,
    },
  };
  const typed = {
    lines: [{ account: ' 0400 ', debit: '' }, undefined, {}],
    values: [{ name: 'A', value: '4' }],
    line: '2',
    memo: ' ',
  };
  expect(argumentOf(schema, typed)).toEqual({ lines: [{ account: '0400' }], values: { A: '4' }, line: 2 });
});
