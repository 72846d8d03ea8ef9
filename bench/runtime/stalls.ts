import { groupBy } from '../../src/model/collections.js';
import { openWorld } from '../../src/pack/world/open.js';
import { HALF_FILES, type KeyedTask } from '../../src/runtime/half-files.js';
import { foldWords } from '../../src/text/folding.js';
import type { Started } from '../../test/labs/support/commands.js';
import { Connection, openConnections } from './client.js';
import { start } from './crowd.js';
import { type Finding, inTurn, median } from './measures.js';

const SEARCHERS = 4;
const WORDS = 100;
const ROUNDS = 5;
const ROUND_MS = 1500;
const TARGET = 3;

/** One episode makes quick calls, first alone and then while others search for the half's commonest words. */
export async function stalls(server: Started, half: string, tasks: KeyedTask[]): Promise<Finding> {
  const words = commonestWords(`${half}/${HALF_FILES.world}`);
  // The task that sees most of the world has the widest searches.
  const latest = tasks.toSorted((a, b) =>
    (b.task.view.before ?? '9').localeCompare(a.task.view.before ?? '9'),
  );
  const searchers = await Promise.all(
    (await openConnections(server.url, SEARCHERS)).map(async (connection) => ({
      connection,
      episode: await start(connection, inTurn(latest, 0).task.id),
    })),
  );
  const bystander = await Connection.open(server.url);
  const own = await start(bystander, inTurn(tasks, 0).task.id);
  const quickCalls: [tool: string, args: object][] = [
    ['list_items', {}],
    ['calculate', { expression: '19 * 3' }],
    ['search', { query: 'quokka' }],
  ];
  const searchTimes: number[] = [];

  async function percentile99(busy: boolean): Promise<number> {
    const end = performance.now() + ROUND_MS;
    const timed = async (times: number[], call: (made: number) => Promise<unknown>): Promise<void> => {
      for (let began = performance.now(); began < end; began = performance.now()) {
        await call(times.length);
        times.push(performance.now() - began);
      }
    };
    const times: number[] = [];
    await Promise.all([
      timed(times, (made) => {
        const [tool, args] = inTurn(quickCalls, made);
        return bystander.post(`${own}/tools/${tool}`, args);
      }),
      ...(busy ? searchers : []).map(({ connection, episode }, at) =>
        timed(searchTimes, (made) =>
          connection.post(`${episode}/tools/search`, { query: inTurn(words, made + at) }),
        ),
      ),
    ]);
    return inTurn(
      times.sort((a, b) => a - b),
      Math.floor(0.99 * times.length),
    );
  }

  const [idle, busy]: [number[], number[]] = [[], []];
  // The first round warms the server up.
  await percentile99(true);
  for (let round = 0; round < ROUNDS; round++) {
    idle.push(await percentile99(false));
    busy.push(await percentile99(true));
  }
  for (const connection of [bystander, ...searchers.map(({ connection }) => connection)]) connection.close();
  const ratio = median(busy) / median(idle);
  return {
    lines: [
      `99th percentile of quick calls, median of ${ROUNDS} rounds: ${median(idle).toFixed(2)} ms idle, ${median(busy).toFixed(2)} ms beside ${SEARCHERS} wide searches (${ratio.toFixed(1)}x), which took ${median(searchTimes).toFixed(1)} ms each`,
    ],
    target: `at most ${TARGET} times the idle 99th percentile while wide searches run`,
    met: ratio <= TARGET,
  };
}

function commonestWords(file: string): string[] {
  const world = openWorld(file);
  const all = world
    .filesUnder('')
    .flatMap(({ id }) => world.textsOf(id).flatMap((text) => [...new Set(foldWords(text))]));
  world.close();
  const counted = [...groupBy(all, (word) => word)].sort((a, b) => b[1].length - a[1].length);
  return counted.slice(0, WORDS).map(([word]) => word);
}
