import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { median } from '../../src/model/statistics.js';
import { desk, grade } from '../../src/pack/desks.js';
import { hashesIn } from '../../src/pack/manifest.js';
import { writeJobPack } from './pack.js';

const DOCUMENTS = 1000;
const ROUNDS = 5;
const TARGETS = { writing: 2, grading: 1 };

/** `npm run bench -- desk [--pack FOLDER --task ID]`. Without a pack it makes a job with 1,000 documents on its desk. */
export async function run(args: string[]): Promise<void> {
  const { values } = parseArgs({ args, options: { pack: { type: 'string' }, task: { type: 'string' } } });
  const scratch = mkdtempSync(join(tmpdir(), 'deskwork-bench-'));
  process.env.DESKWORK_CACHE = join(scratch, 'cache');
  try {
    const pack = values.pack ?? join(scratch, 'pack');
    const task = values.pack ? (values.task ?? '') : writeJobPack(pack, DOCUMENTS);
    const folder = join(scratch, 'solved');
    const first = await cpuSeconds(() => desk(pack, { task, out: folder, solved: true }));
    const files = Object.keys(hashesIn(folder)).length - 1;
    const writing = await medianOf((round) => desk(pack, { task, out: join(scratch, `desk-${round}`) }));
    const copying = await medianOf((round) =>
      cpSync(folder, join(scratch, `copy-${round}`), { recursive: true }),
    );
    const grading = await medianOf(() => {
      if (grade(pack, { task, folder }).reward !== 1) throw new Error('The solved folder does not earn 1.');
    });
    const hashing = await medianOf(() => hashesIn(folder));

    const line = (name: keyof typeof TARGETS, seconds: number, plain: number, peer: string): string => {
      const isMet = seconds <= TARGETS[name] * Math.max(1, files / DOCUMENTS);
      if (!isMet) process.exitCode = 1;
      const target = `target ${TARGETS[name]} s for 1,000: ${isMet ? 'met' : 'MISSED'}`;
      return `  ${name}: ${seconds.toFixed(2)} s, ${(seconds / plain).toFixed(1)} times ${peer} (${target})`;
    };
    console.log(
      `A desk of ${files} documents. Seconds of CPU, with the pack's opening and hashing; medians of ${ROUNDS}.`,
    );
    console.log(`  writing with an empty cache: ${first.toFixed(2)} s, once`);
    console.log(line('writing', writing, copying, 'copying the folder'));
    console.log(line('grading', grading, hashing, 'hashing the folder'));
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

async function cpuSeconds(work: () => unknown): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

async function medianOf(work: (round: number) => unknown): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) times.push(await cpuSeconds(() => work(round)));
  return median(times);
}
