import { expect, it } from 'vitest';
import { evaluate } from '../../../src/loop/eval/evaluate.js';
import { linesOf, scratch, smallPack } from '../support.js';

async function played(options, pack = smallPack()) {
  const out = scratch();
  return { summary: await evaluate(pack, { out, ...options }), rollouts: linesOf(out) };
}

it.each([
  ['solution', [1, 1, 1, 1]],
  ['noop', [0, 0, 0, 0]],
  ['random', [0, 0, 0, 0]],
  // Three of four routine items and the exception: 0.5 × (0.75 + 1 − 1).
  ['heuristic', [0.375, 0, 0, 0]],
  ['heuristic:all-but-one', [0.375]],
  ['heuristic:the-clerks-guess', [0, 0, 0, 0]],
])('%s scores %j', async (policy, rewards) => {
  expect((await played({ policy })).rollouts.map(({ reward }) => reward)).toEqual(rewards);
});

it.each([
  ['sloppy', 8],
  ['random', 1],
])('%s depends on the seed alone', async (policy, rollouts) => {
  const pack = smallPack();
  const run = async (options) => (await played({ policy, rollouts, ...options }, pack)).rollouts;
  const first = await run({ concurrency: 1 });
  expect(await run({ concurrency: 7 })).toEqual(first);
  expect(await run({ seed: 'other' })).not.toEqual(first);
});

it('plants a weakness in one family, which is still sometimes solved', async () => {
  const { summary } = await played({ policy: 'sloppy', weakness: 'family:reconcile', rollouts: 32 });
  const rate = (family) => summary.by_family[family].pass[0].pass_at_k.value;
  expect(rate('apply-cash')).toBeGreaterThan(0.7);
  expect(rate('apply-cash')).toBeLessThan(1);
  expect(rate('reconcile')).toBeLessThan(0.45);
  expect(rate('reconcile')).toBeGreaterThan(0.1);
});

it('plants a weakness in exceptions, and no check gives a value away', async () => {
  const { rollouts } = await played({ policy: 'sloppy', weakness: 'exceptions', rollouts: 16 });
  const failed = rollouts.flatMap(({ checks }) => checks.filter(({ status }) => status !== 'right'));
  expect(failed.filter(({ id }) => id === 'pay5').length / failed.length).toBeGreaterThan(0.7);
  expect(failed.map(({ reason }) => reason).join()).not.toMatch(/inv\d|\d0\.?00/);
});

it.each([
  [{ policy: 'slopy' }, /Choose from: solution, .*heuristic:all-but-one/],
  [{ policy: 'sloppy', weakness: 'rule:rows' }, /exceptions, family:apply-cash, .*rule:sums, tool:allocate/],
  [{ policy: 'noop', weakness: 'exceptions' }, /Only the policy "sloppy"/],
  [{ policy: 'noop', family: ['payroll'] }, /no family "payroll"/],
  [{ policy: 'noop', task: ['heldout_0'] }, /no task "heldout_0"/],
  [{ policy: 'heuristic:all-but-one', family: ['reconcile'] }, /No task of this half fits/],
  [{ policy: 'noop', rollouts: 0 }, /rollouts/],
  [{ model: 'alone' }, /--model with --base-url/],
])('refuses %j', async (options, message) => {
  await expect(played(options)).rejects.toMatchObject({
    exitCode: 2,
    message: expect.stringMatching(message),
  });
});

it('takes a limit from each family in turn', async () => {
  const { rollouts } = await played({ policy: 'noop', limit: 2 });
  expect(rollouts.map(({ env_id }) => env_id)).toEqual(['train/apply-cash', 'train/reconcile']);
});

it('gives each estate its own environment', async () => {
  const pack = smallPack({ edit: (task) => Object.assign(task, { estate: `estate_${task.id.at(-1) % 2}` }) });
  const { rollouts } = await played({ policy: 'noop', family: ['reconcile'] }, pack);
  expect(rollouts.map(({ env_id }) => env_id)).toEqual([
    'estate_0/train/reconcile',
    'estate_1/train/reconcile',
  ]);
});
