import { z } from 'zod';
import type { Call } from '../../src/model/task.js';
import type { Environment } from '../../src/runtime/environment.js';
import type { KeyedTask } from '../../src/runtime/half-files.js';
import type { Started } from '../../test/labs/support/commands.js';
import { openConnections } from './client.js';
import { cpuSeconds, type Finding, inTurn, median } from './measures.js';

const CONNECTIONS = 64;
const ROUNDS = 5;
const ROUND_MS = 2000;
// An episode's writes are limited, so every session is replaced after this many calls.
const CALLS_A_SESSION = 100;
const TARGET = 5;

interface Load {
  name: string;
  server: Started;
  /** What the nth session is seeded with, and the calls that it repeats. */
  session(n: number): { row: object; calls(made: number): Call };
  /** Deskwork's sessions must be scored to free their room. */
  verify?: true;
}

const hitsSchema = z.object({ result: z.object({ hits: z.array(z.object({ document: z.string() })) }) });

/** Both servers get the same client, protocol, connections and seconds, in interleaved rounds. */
export async function throughput(
  ours: Started,
  peer: Started,
  environment: Environment,
  tasks: KeyedTask[],
): Promise<Finding> {
  const deskLoad = (name: string, calls: (keyed: KeyedTask) => (made: number) => Call): Load => {
    const sessions = tasks.map((keyed) => ({ row: { task_id: keyed.task.id }, calls: calls(keyed) }));
    return { name: `Deskwork: ${name}`, server: ours, session: (n) => inTurn(sessions, n), verify: true };
  };
  const cycle = (calls: Call[]) => (made: number) => inTurn(calls, made);
  const searchOf = ({ key }: KeyedTask): Call => {
    const quote = key.proof.evidence.flatMap(({ quotes }) => quotes).find((text) => /\w/.test(text));
    return { tool: 'search', arguments: { query: (quote ?? 'invoice').slice(0, 200) } };
  };
  const readOf = (keyed: KeyedTask): Call => {
    const episode = environment.start(keyed.task.id);
    const hits = [searchOf(keyed).arguments, { query: 'invoice' }].flatMap(
      (query) => hitsSchema.safeParse(episode.call('search', query)).data?.result.hits ?? [],
    );
    return { tool: 'read_document', arguments: { document: inTurn(hits, 0).document } };
  };
  const loads: Load[] = [
    {
      name: 'NeMo Gym: increment_counter, get_counter_value',
      server: peer,
      session: () => ({
        row: { initial_count: 0 },
        calls: cycle([
          { tool: 'increment_counter', arguments: { count: 1 } },
          { tool: 'get_counter_value', arguments: {} },
        ]),
      }),
    },
    deskLoad(
      'flag, undo',
      ({ task }) =>
        (made) =>
          made % 2 === 0
            ? {
                tool: 'flag',
                arguments: { item: task.items[0]?.id, reason: Object.keys(task.flagReasons)[0] },
              }
            : { tool: 'undo', arguments: { write: `w${(made + 1) / 2}` } },
    ),
    deskLoad('list_items', () => cycle([{ tool: 'list_items', arguments: {} }])),
    deskLoad('search', (keyed) => cycle([searchOf(keyed)])),
    deskLoad('read_document', (keyed) => cycle([readOf(keyed)])),
  ];

  const rounds: Rates[][] = [];
  for (let round = 0; round <= ROUNDS; round++) {
    const rates = [];
    for (const load of loads) rates.push(await drive(load));
    // The first round warms both up.
    if (round > 0) rounds.push(rates);
  }
  const rate = (load: number, kind: keyof Rates): number =>
    median(rounds.map((rates) => inTurn(rates, load)[kind]));
  const shown = (load: number, kind: keyof Rates): string =>
    `${Math.round(rate(load, kind))} (${(rate(load, kind) / rate(0, kind)).toFixed(1)}x)`.padStart(16);
  return {
    lines: [
      `${`Calls, ${CONNECTIONS} connections, median of ${ROUNDS} rounds`.padEnd(48)}${'a second'.padStart(16)}${'a CPU-second'.padStart(16)}`,
      ...loads.map(({ name }, load) => `${name.padEnd(48)}${shown(load, 'wall')}${shown(load, 'cpu')}`),
    ],
    target: `${TARGET} times the peer's calls a second, on the calls that do the same work (flag, undo)`,
    met: rate(1, 'wall') >= TARGET * rate(0, 'wall'),
  };
}

interface Rates {
  wall: number;
  cpu: number;
}

async function drive({ server, session, verify }: Load): Promise<Rates> {
  const connections = await openConnections(server.url, CONNECTIONS);
  const [began, cpuBefore] = [performance.now(), cpuSeconds(server.pid)];
  const running = (): boolean => performance.now() - began < ROUND_MS;
  let [sessions, total] = [0, 0];
  await Promise.all(
    connections.map(async (connection) => {
      while (running()) {
        const { row, calls } = session(sessions++);
        connection.forgetCookie();
        await connection.post('/seed_session', row);
        for (let made = 0; made < CALLS_A_SESSION && running(); made++, total++) {
          const call = calls(made);
          await connection.post(`/${call.tool}`, call.arguments);
        }
        if (verify) await connection.post('/verify', { ...row, responses_create_params: {}, response: {} });
      }
      connection.close();
    }),
  );
  return {
    wall: total / ((performance.now() - began) / 1000),
    cpu: total / (cpuSeconds(server.pid) - cpuBefore),
  };
}
