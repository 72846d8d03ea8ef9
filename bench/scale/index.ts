import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, loadavg, tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { unique } from '../../src/model/collections.js';
import { writeEstate } from './estate/index.js';
import { compile, compiledBuild, type Measured } from './measure.js';
import { measureRebuilds } from './rebuilds.js';
import { measureShapes, shapeOptionsSchema } from './shapes/index.js';
import { printTable, target } from './tables.js';

const size = z.coerce.number().int().min(200);
const optionsSchema = shapeOptionsSchema.extend({
  small: size.default(2_000),
  large: size.default(20_000),
  /** One build of this size and its rerun, and no ratio to another. */
  only: size.optional(),
  /** A cold build of this size, and rebuilds after small changes. */
  rebuilds: size.optional(),
  /** A size, or a consented folder, on which one job is compared with two. */
  'jobs-on': size.or(z.string()).optional(),
});

type Run = Measured & { name: string };

const seconds = (value: number | undefined): string => value?.toFixed(1) ?? '';

function printRuns(runs: Run[]): void {
  printTable([
    ['Build', 'Tasks', 'Wall s', 'CPU s', 'CPU ms a document', 'Peak MB'],
    ...runs.map(({ name, tasks, wall, cpu, documents, peak }) => [
      ...[name, String(tasks), seconds(wall), seconds(cpu)],
      ...[((1e3 * cpu) / documents).toFixed(1), peak.toFixed(0)],
    ]),
  ]);
  printTable([
    ['Stage, wall / CPU s', ...runs.map(({ name }) => name)],
    ...unique(runs.flatMap(({ stages }) => Object.keys(stages))).map((stage) => [
      stage,
      ...runs.map(({ stages: { [stage]: cost } }) =>
        cost ? `${seconds(cost.wall)} / ${seconds(cost.cpu)}` : '',
      ),
    ]),
  ]);
}

/** `[--small N] [--large N]`, `--only N`, `--rebuilds N`, `--jobs-on N|FOLDER`, or `--shapes all|NAME,...`. */
export async function run(args: string[]): Promise<void> {
  const flags = Object.fromEntries(
    Object.keys(optionsSchema.shape).map((name) => [name, { type: 'string' } as const]),
  );
  const options = optionsSchema.parse(parseArgs({ args, options: flags }).values);
  const directory = mkdtempSync(join(tmpdir(), 'deskwork-scale-'));
  console.log(
    `${availableParallelism()} cores, Node ${process.versions.node}, load ${seconds(loadavg()[0])} at the start`,
  );
  try {
    const code = compile(join(directory, 'code'));
    if (options.shapes || options.estate) return await measureShapes(code, directory, options);
    const build = compiledBuild(code);
    const runs: Run[] = [];
    const measure = (estate: number | string, jobs: number, isRerun = false): ReturnType<typeof build> => {
      const [label, folder] =
        typeof estate === 'number' ? [estate, join(directory, `${estate}`)] : [basename(estate), estate];
      const name = `${label}, ${isRerun ? 'rerun' : jobs === 1 ? '1 job' : `${jobs} jobs`}`;
      console.error(name);
      const measured = build(folder, join(directory, `${label}-${jobs}`), jobs);
      runs.push({ name, ...measured });
      return measured;
    };
    const coldAndAgain = async (documents: number) => {
      await writeEstate(join(directory, `${documents}`), documents);
      const [cold, rerun] = [measure(documents, 2), measure(documents, 2, true)];
      if (rerun.digest !== cold.digest) throw new Error('A rerun gave another pack.');
      return {
        ...cold,
        rerun: target(`Rerun over cold build at ${documents}`, rerun.wall / cold.wall, 'at most', 0.15),
      };
    };

    async function againstOneJob(estate: number | string): Promise<string[][]> {
      if (typeof estate === 'number') await writeEstate(join(directory, `${estate}`), estate);
      const [two, one] = [measure(estate, 2), measure(estate, 1)];
      if (one.digest !== two.digest) throw new Error('One job and two gave different packs.');
      return [target(`One job over two at ${one.documents}`, one.wall / two.wall, 'at least', 1.7)];
    }

    async function growth(): Promise<string[][]> {
      const [small, large] = [await coldAndAgain(options.small), await coldAndAgain(options.large)];
      const times = options.large / options.small;
      return [
        target(`Wall time at ${times} times the documents`, large.wall / small.wall, 'at most', 1.2 * times),
        target('CPU time, likewise', large.cpu / small.cpu, 'at most', 1.2 * times),
        target('Peak memory, likewise', large.peak / small.peak, 'at most', 1.3),
        target(`Peak GB at ${options.large}`, large.peak / 1024, 'at most', 2),
        small.rerun,
        large.rerun,
      ];
    }

    async function chosen(): Promise<string[][]> {
      if (options['jobs-on']) return againstOneJob(options['jobs-on']);
      if (options.only) return [(await coldAndAgain(options.only)).rerun];
      if (!options.rebuilds) return growth();
      const rebuilds = await measureRebuilds(build, directory, options.rebuilds);
      runs.push(...rebuilds.runs);
      return rebuilds.targets;
    }

    const targets = await chosen();
    printRuns(runs);
    printTable(targets);
  } finally {
    rmSync(directory, { recursive: true, force: true });
  }
}
