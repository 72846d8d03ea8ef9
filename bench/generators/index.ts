import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { sum } from '../../src/model/collections.js';
import { readEvidence } from '../../src/pack/world/evidence-reader.js';
import { openWorld } from '../../src/pack/world/open.js';
import { HALF_FILES } from '../../src/runtime/half-files.js';
import { Evidence } from '../../src/tasks/evidence.js';
import { type Coverage, coverage, GUIDES } from './coverage.js';

const USAGE = 'Usage: npm run bench -- generators <pack> [--seeds N] [--budget CALLS]';
const MEASURES: (keyof Coverage)[] = ['tasks', 'tables', 'tools', 'pairs', 'triples', 'paths'];

const count = z.coerce.number().int().positive();
const flagsSchema = z.object({ seeds: count.default(5), budget: count.default(10_000) });

/** Compares the guides on a pack's training half, at equal budget. */
export function run(args: string[]): void {
  const options = { seeds: { type: 'string' }, budget: { type: 'string' } } as const;
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options });
  const half = join(positionals[0] ?? join('out', 'demo', 'pack'), 'train');
  const flags = flagsSchema.safeParse(values).data;
  if (!flags || !existsSync(join(half, HALF_FILES.world))) {
    console.error(`${USAGE}\nThe pack needs a training half. Without one, it is that of npm run demo.`);
    process.exitCode = 2;
    return;
  }
  const world = openWorld(join(half, HALF_FILES.world));
  const evidence = new Evidence(readEvidence(join(half, HALF_FILES.evidence)));
  const isAskable = (subject: { case?: string }): boolean => evidence.sideOf(subject) === 'train';
  const seeds = Array.from({ length: flags.seeds }, (_, seed) => `${seed + 1}`);
  console.log(`Mean (lowest to highest) over ${flags.seeds} seeds, with ${flags.budget} calls each.\n`);
  console.log(`| Guide | ${MEASURES.join(' | ')} |\n|---|${'--:|'.repeat(MEASURES.length)}`);
  for (const [name, guide] of Object.entries(GUIDES)) {
    const runs = seeds.map((seed) =>
      coverage({ world, evidence, isAskable }, guide, { seed, budget: flags.budget }),
    );
    const cells = MEASURES.map((measure) => {
      const figures = runs.map((one) => one[measure]);
      return `${(sum(figures) / figures.length).toFixed(1)} (${Math.min(...figures)} to ${Math.max(...figures)})`;
    });
    console.log(`| ${name} | ${cells.join(' | ')} |`);
  }
  world.close();
}
