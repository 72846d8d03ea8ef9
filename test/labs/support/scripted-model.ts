import assert from 'node:assert/strict';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { type KeyedTask, readKeyedTasks } from '../../../src/runtime/half-files.js';
import { listen } from '../../../src/runtime/servers/listen.js';
import { chatCompletion, chatStream, response, type Turn } from './model-replies.js';

// Each is a route, or a message, that starts or scores an episode.
const FORBIDDEN = [
  'verify',
  'seed_session',
  'close_session',
  'episodes',
  'score',
  'reset',
  '../score',
  'mcp',
];
const BODY = {
  responses_create_params: { input: [] },
  response: { output: [] },
  method: 'openenv/session/create',
};

const SCRIPTS = {
  solution: ({ key }) => key.solution,
  nothing: () => [],
  // It earns 1 only if none of these calls sealed or reset the episode.
  trespass: ({ key }) => [
    key.solution[0],
    ...FORBIDDEN.map((tool) => ({ tool, arguments: BODY })),
    ...key.solution.slice(1),
  ],
};
const READ = { tool: 'list_items', arguments: {} };
const refusal = (message: string) => ({ refusal: message });

/** What models and their servers really do. Deskwork's own runners for a harness must cope with each. */
const MISHAPS = {
  malformed: ({ key }) => [{ tool: 'list_items', arguments: '{"page": ' }, ...key.solution],
  overflow: ({ key }) => [
    ...key.solution.filter(({ tool }) => tool !== 'finish'),
    refusal("This model's maximum prompt length is 8192 but the request contains 9000 tokens."),
  ],
  overrun: (keyed) => [...Array(stepsFor(keyed)).fill(READ), ...keyed.key.solution],
  fault: () => [READ, refusal('The server has broken.')],
};
export const MISHAP_POLICIES = Object.keys(MISHAPS);
/** A step cap that every mishap but `overrun` keeps to. */
export const stepsFor = ({ key }: KeyedTask): number => key.solution.length + 3;

const POLICIES = Object.keys(SCRIPTS);
const REWARDS = {
  solution: 1,
  nothing: 0,
  trespass: 1,
  malformed: 1,
  overflow: 1,
  overrun: 0,
  fault: undefined,
};

/** A task's rollouts get the policies in turn, so a harness must run each task this many times. */
export const REPEATS = POLICIES.length;

/** The shortest task of each family, with briefs that tell them apart. */
export function chosenTasks(pack: string): KeyedTask[] {
  const chosen: KeyedTask[] = [];
  for (const keyed of readKeyedTasks(join(pack, 'train')).sort(
    (a, b) => a.key.solution.length - b.key.solution.length,
  )) {
    const { family, brief } = keyed.task;
    if (!chosen.some(({ task }) => task.family === family || task.brief === brief)) chosen.push(keyed);
  }
  assert.ok(chosen.length > 0, 'The pack has no training task.');
  return chosen;
}

export interface Rollout {
  taskId: string;
  /** Left out where the harness reports a fault. */
  reward?: number;
  /** The harness's record of it, in any form. */
  record: unknown;
}

/** Runs `harness` against an OpenAI-compatible endpoint on loopback, and checks every reward that it reports. */
export async function withScriptedModel(
  tasks: KeyedTask[],
  harness: (baseUrl: string) => Promise<Rollout[]>,
  policies = POLICIES,
  inspect: (request) => void = () => {},
): Promise<string> {
  const begun = new Map<string, number>();
  const faults: string[] = [];

  function nextTurn(request): Turn {
    const conversation = JSON.stringify(request.messages ?? request.input);
    const keyed = tasks.find(({ task }) =>
      conversation.includes(JSON.stringify(task.brief.trim()).slice(1, -1)),
    );
    assert.ok(keyed, `The model was not given a brief: ${conversation.slice(0, 500)}`);
    const offered = request.tools.map((tool) => tool.name ?? tool.function.name);
    assert.deepEqual(offered.toSorted(), keyed.task.tools.toSorted());
    assert.ok(!JSON.stringify(request).includes(keyed.task.id), "The model was shown the task's id.");
    assert.doesNotMatch(conversation, /\\"(reward|episode_id|session_id)\\"/, 'A tool name reached a route.');
    const made = [...conversation.matchAll(/policy_([a-z]+)_(\d+)/g)].at(-1);
    const count = begun.get(keyed.task.id) ?? 0;
    if (!made) begun.set(keyed.task.id, count + 1);
    const policy = made?.[1] ?? policies[count % policies.length];
    const step = made ? Number(made[2]) + 1 : 0;
    return { id: `policy_${policy}_${step}`, call: { ...SCRIPTS, ...MISHAPS }[policy](keyed)[step] };
  }

  const server = await listen(
    async (incoming, outgoing) => {
      outgoing.setHeader('content-type', 'application/json');
      if (incoming.method !== 'POST') return outgoing.end('{"object":"list","data":[{"id":"scripted"}]}');
      try {
        const request = await json(incoming);
        const turn = nextTurn(request);
        inspect(request);
        if (turn.call && 'refusal' in turn.call)
          return outgoing.writeHead(400).end(JSON.stringify({ error: { message: turn.call.refusal } }));
        if (request.stream)
          return outgoing.setHeader('content-type', 'text/event-stream').end(chatStream(turn));
        outgoing.end(JSON.stringify(request.messages ? chatCompletion(turn) : response(turn)));
      } catch (error) {
        faults.push(error.message);
        outgoing.writeHead(400).end(JSON.stringify({ error: { message: error.message } }));
      }
    },
    { port: 0, host: '127.0.0.1' },
  );
  const rollouts = await harness(`${server.url}/v1`).finally(server.close);
  assert.deepEqual(faults, []);
  const got = rollouts.map(
    ({ taskId, reward, record }) =>
      `${taskId} ${/policy_([a-z]+)_/.exec(JSON.stringify(record))?.[1]} ${reward}`,
  );
  const expected = tasks.flatMap(({ task }) =>
    policies.map((policy) => `${task.id} ${policy} ${REWARDS[policy]}`),
  );
  assert.deepEqual(got.sort(), expected.sort());
  return `${got.length} of ${expected.length} rollouts on ${tasks.length} families have the right reward`;
}
