import { cpSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { openPack } from '../../../src/pack/open.js';
import { LiveEpisode } from '../../../src/runtime/episode.js';
import { readKeyedTasks } from '../../../src/runtime/half-files.js';
import { built, estate, spendList } from '../../build/estates.js';
import { started } from './harness.js';

const more = Array.from({ length: 300 }, (_, at) => {
  const day = `2024-0${1 + (at % 4)}-${10 + (at % 17)}`;
  return `${day},${at % 2 ? 'Brackwater Timber Ltd,Materials' : 'Ondine Couriers Ltd,Carriage'},${1000 + 7 * at}.50`;
});
const { pack } = await built(estate({ 'spend.csv': spendList(more) }));
const { task, key } = readKeyedTasks(join(pack, 'train'))
  .filter((keyed) => keyed.task.maker === 'continue')
  .sort((a, b) => b.task.view.before.localeCompare(a.task.view.before))[0];
const { document } = task.handIn[0];
const reads = [
  { tool: 'search', arguments: { query: '2024' } },
  { tool: 'query_table', arguments: { document, group_by: ['Category'] } },
  { tool: 'read_document', arguments: { document, page: 99 } },
];

/** Plays the job with slow reads among its writes, and counts the reads and the grading that this thread did. */
async function play({ send, environment }) {
  const calls = [...reads, ...key.solution.filter(({ tool }) => tool !== 'finish'), ...reads];
  const alone = environment.start(task.id);
  const expected = [...calls.map((call) => alone.call(call.tool, call.arguments)), alone.score()];
  const spies = (['call', 'score'] as const).map((name) => vi.spyOn(LiveEpisode.prototype, name));
  const episode = `/episodes/${(await send('/episodes', { task_id: task.id })).body.episode_id}`;
  const replies = [];
  for (const call of calls) replies.push((await send(`${episode}/tools/${call.tool}`, call.arguments)).body);
  replies.push((await send(`${episode}/score`)).body);
  expect(replies).toEqual(JSON.parse(JSON.stringify(expected)));
  expect(replies.at(-1).reward).toBe(1);
  expect(replies[1]).toEqual({ result: expect.anything() });
  expect(replies[1]).not.toEqual(replies.at(-3));
  expect((await send(`${episode}/tools/list_documents`)).body).toEqual({
    error: 'The work has been handed in.',
  });
  const [called, scored] = spies.map(({ mock }) => mock.calls);
  vi.restoreAllMocks();
  return scored.length + called.filter(([name]) => reads.some(({ tool }) => tool === name)).length;
}

it("gives an episode's own replies and score from another thread", async () => {
  expect(await play(await started({}, openPack(pack)))).toBe(0);
});

it('goes on with the world that it opened when another pack takes its place', async () => {
  const server = await started({}, openPack(pack));
  cpSync(pack, `${pack}-next`, { recursive: true });
  rmSync(pack, { recursive: true });
  renameSync(`${pack}-next`, pack);
  expect(await play(server)).toBe(2 * reads.length + 1);
});
