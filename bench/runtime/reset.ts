import { copyFileSync, mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DOMAINS } from '../../src/domains/index.js';
import type { WorldDocument } from '../../src/model/world.js';
import { openWorld } from '../../src/pack/world/open.js';
import { type Environment, openEnvironment } from '../../src/runtime/environment.js';
import { HALF_FILES } from '../../src/runtime/half-files.js';
import { writeWorld } from '../../src/runtime/world/writer.js';
import { type Finding, inTurn, median } from './measures.js';

const COPIES = 100;
const ROUNDS = 21;
const RESETS = 2000;
// Interleaved medians of the same work differ by less than this on a busy machine.
const NOISE = 1.25;

/** The same tasks, on the half's world and on one that also holds 99 copies of every document. */
export function resetTime(half: string, scratch: string): Finding {
  const large = join(scratch, 'large');
  mkdirSync(large);
  for (const name of [HALF_FILES.tasks, HALF_FILES.keys]) copyFileSync(join(half, name), join(large, name));
  writeWorld(join(large, HALF_FILES.world), copies(join(half, HALF_FILES.world)), {});

  const worlds = [half, large].map((folder) => ({
    folder,
    environment: openEnvironment(folder, DOMAINS.tools),
    times: [] as number[],
  }));
  for (let round = 0; round < ROUNDS; round++)
    for (const { environment, times } of worlds)
      times.push(cpuMicroseconds(RESETS, (turn) => reset(environment, turn)));
  const lines = worlds.map(({ folder, environment, times }) => {
    const megabytes = statSync(join(folder, HALF_FILES.world)).size / 2 ** 20;
    const episode = environment.start(inTurn(environment.tasks, 0).id);
    const cost = (tool: string, args: object): string =>
      `${tool} ${(cpuMicroseconds(3, () => episode.call(tool, args)) / 1000).toFixed(1)} ms`;
    const reads = `${cost('search', { query: 'invoice' })}, ${cost('list_documents', {})}`;
    environment.close();
    return `World of ${megabytes.toFixed(1)} MB: reset ${median(times).toFixed(1)} µs of CPU (its widest reads: ${reads})`;
  });
  const ratio = median(inTurn(worlds, 1).times) / median(inTurn(worlds, 0).times);
  return {
    lines,
    target: `reset time does not grow with the world (ratio ${ratio.toFixed(2)})`,
    met: ratio < NOISE,
  };
}

/** All that POST /episodes does, so that nothing is put off until later. */
function reset(environment: Environment, turn: number): void {
  const { brief, tools } = environment.start(inTurn(environment.tasks, turn).id);
  JSON.stringify({ brief, tools });
}

function cpuMicroseconds(times: number, work: (turn: number) => unknown): number {
  const before = process.cpuUsage();
  for (let turn = 0; turn < times; turn++) work(turn);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / times;
}

function* copies(file: string): Generator<WorldDocument> {
  const world = openWorld(file);
  const documents = [...world.filesUnder('')].map((entry) => ({
    ...entry,
    segments: world.segmentsOf(entry.id),
  }));
  world.close();
  yield* documents;
  for (let copy = 1; copy < COPIES; copy++) {
    for (const { id, path, segments, ...rest } of documents) {
      const document = `${id}_${copy}`;
      const copied = segments.map((segment) => ({ ...segment, id: `${segment.id}_${copy}`, document }));
      yield { ...rest, id: document, path: `copy ${copy}/${path}`, segments: copied };
    }
  }
}
