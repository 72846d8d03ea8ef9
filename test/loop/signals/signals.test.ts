import { expect, it } from 'vitest';
import { evaluate } from '../../../src/loop/eval/evaluate.js';
import { advantagesOf } from '../../../src/loop/signals/advantages.js';
import { inverseDynamics, statePredictions } from '../../../src/loop/signals/dynamics.js';
import { linesOf, scratch, smallPack } from '../support.js';

const rewarded = (env_id, task_id, rewards) => rewards.map((reward) => ({ env_id, task_id, reward }));

it("divides by the environment's deviation for ERPO, and by the task's for GRPO", () => {
  // Environment a has 1, 0, 1, 1: deviation √3 / 4. Its first task has mean 0.5 and deviation 0.5.
  const advantages = advantagesOf([
    ...rewarded('a', 'one', [1, 0, null]),
    ...rewarded('a', 'two', [1, 1]),
    ...rewarded('b', 'three', [0.1, 0.1, 0.1]),
    ...rewarded('c', 'four', [null]),
  ]);
  const erpo = 2 / Math.sqrt(3);
  expect(advantages.map(({ advantage }) => advantage)).toEqual([
    expect.closeTo(erpo, 12),
    expect.closeTo(-erpo, 12),
    ...Array(7).fill(0),
  ]);
  expect(advantages.map(({ grpo_advantage }) => grpo_advantage)).toEqual([1, -1, ...Array(7).fill(0)]);
});

it('leaves out a step whose answer stands in its prompt', () => {
  const step = (query, hits) => ({ tool: 'search', arguments: { query }, result: { hits } });
  const rollout = { brief: 'Look.', steps: [step('oak', 1), step('oak', 1), step('ash', 1), step('elm', 2)] };
  expect(statePredictions(rollout).map((example) => example.step)).toEqual([0, 3]);
  expect(inverseDynamics(rollout).map((example) => example.step)).toEqual([0, 2, 3]);
  const before =
    'Task: Look.\n\nAction: {"tool":"search","arguments":{"query":"ash"}}\nObservation: {"hits":1}\n\n';
  const last = (examplesOf) =>
    examplesOf({ ...rollout, steps: rollout.steps.slice(2) })[1]
      .messages.slice(1)
      .map(({ content }) => content);
  const action = '{"tool":"search","arguments":{"query":"elm"}}';
  expect(last(statePredictions)).toEqual([`${before}Action: ${action}`, '{"hits":2}']);
  expect(last(inverseDynamics)).toEqual([`${before}Next observation: {"hits":2}`, action]);
});

it.each(['state-prediction', 'inverse-dynamics'])(
  'writes %s once for each example, with no copy of the target',
  async (name) => {
    const out = scratch();
    await evaluate(smallPack(), { out, policy: 'random', rollouts: 2 });
    const examples = linesOf(out, `signals/${name}.jsonl`).map(({ messages }) =>
      messages.map(({ content }) => content),
    );
    expect(examples.length).toBeGreaterThan(50);
    expect(examples.filter(([system, user, target]) => (system + user).includes(target))).toEqual([]);
    expect(new Set(examples.map(String)).size).toBe(examples.length);
  },
);

it('gives rollouts their advantages, and keeps only successes for the warm-up', async () => {
  const out = scratch();
  const pack = smallPack({ edit: (task) => Object.assign(task, { brief: `${task.id} \ud83d` }) });
  await evaluate(pack, { out, policy: 'sloppy', weakness: 'exceptions', rollouts: 8 });
  const rollouts = linesOf(out);
  expect(rollouts).toMatchObject(advantagesOf(rollouts));
  expect(rollouts.some(({ advantage }) => advantage < 0)).toBe(true);
  const warm = linesOf(out, 'signals/warm-up.jsonl');
  const firstSuccesses = [
    ...new Set(rollouts.filter(({ success }) => success).map(({ task_id }) => task_id)),
  ];
  expect(warm.map(({ task_id }) => task_id)).toEqual(firstSuccesses);
  const [{ messages, tools, task_id }] = warm;
  expect(messages[1].content).toBe(`${task_id} \uFFFD`);
  expect(messages.flatMap(({ tool_calls = [] }) => tool_calls.map((call) => call.function.name))).toEqual([
    'list_items',
    ...Array(5).fill('allocate'),
    'finish',
  ]);
  expect(JSON.parse(tools).map((tool) => tool.function.name)).toContain('allocate');
});
