import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { FAMILIES } from '../../../src/domains/families.js';
import { sum, unique } from '../../../src/model/collections.js';
import { type Cost, keyFileIn, meteredCommand } from '../measure.js';
import { printTable, target } from '../tables.js';
import { SHAPES, type Shape, writeShape } from './files.js';

const NAMES = Object.keys(SHAPES) as (keyof typeof SHAPES)[];

export const shapeOptionsSchema = z.object({
  shapes: z
    .string()
    .transform((names) => (names === 'all' ? NAMES : names.split(',')))
    .pipe(z.array(z.enum(NAMES)))
    .optional(),
  /** The larger size of each shape, as a multiple of its usual one. */
  times: z.coerce.number().min(1).default(10),
  /** A built checkout of another version, which is run on each shape at its usual size, and on `estate`. */
  beside: z.string().optional(),
  /** A real folder, and its consent if that lies elsewhere. */
  estate: z.string().optional(),
  consent: z.string().optional(),
});

/** The part of a pack's report that every version writes. */
const reportSchema = z.object({
  halves: z.array(z.object({ tasks: z.int(), families: z.array(z.object({ family: z.string() })) })),
});

interface Subject {
  name: string;
  folder: string;
  consent?: string;
  person?: string;
}

type Run = Cost & { name: string; tasks: number; families: string[] };

/** Each build has one job and the default recipe, so every maker, audit and proof runs. */
export async function measureShapes(
  compiled: string,
  directory: string,
  { shapes = [], times, beside, estate, consent }: z.infer<typeof shapeOptionsSchema>,
): Promise<void> {
  const runs: Run[] = [];
  const targets: string[][] = [];

  function measure(
    { name, folder, consent, person }: Subject,
    checkout = compiled,
    flags: string[] = [],
  ): Run {
    const out = join(directory, 'out');
    const built = meteredCommand(compiled, checkout, [
      ...['build', folder, '--out', out, '--jobs', '1', '--key-file', keyFileIn(compiled), ...flags],
      ...(consent ? ['--consent', consent] : []),
    ]);
    const cost = person ? meteredCommand(compiled, checkout, ['withdraw', out, '--person', person]) : built;
    const { halves } = reportSchema.parse(JSON.parse(readFileSync(join(out, 'pack/report.json'), 'utf8')));
    rmSync(out, { recursive: true });
    const families = unique(halves.flatMap((half) => half.families.map(({ family }) => family)));
    const run = { name, ...cost, tasks: sum(halves.map(({ tasks }) => tasks)), families };
    console.error(`${name}: ${cost.cpu.toFixed(1)} CPU-s, ${cost.peak.toFixed(0)} MB`);
    runs.push(run);
    return run;
  }

  function compare(subject: Subject, hasTarget: boolean): void {
    if (!beside) return;
    const other = measure({ ...subject, name: `${subject.name}, the other version` }, beside);
    const families = FAMILIES.map(({ id }) => id).filter((id) => other.families.includes(id));
    const recipe = join(directory, 'shared-families.yaml');
    writeFileSync(recipe, JSON.stringify({ version: 1, families }));
    const name = `${subject.name}, the families of both`;
    const { cpu } = measure({ ...subject, name }, compiled, ['--pipeline', recipe]);
    const label = `${subject.name}: CPU over the other version's`;
    targets.push(
      hasTarget ? target(label, cpu / other.cpu, 'at most', 0.5) : [label, (cpu / other.cpu).toFixed(2)],
    );
  }

  async function written(name: string, shape: Shape, size: number): Promise<Subject> {
    const folder = join(directory, `${name}-${size}`);
    const company = await writeShape(folder, shape, size);
    return { name: `${name}, ${size} ${shape.unit}`, folder, person: shape.withdraws?.(company) };
  }

  for (const name of shapes) {
    const shape: Shape = SHAPES[name];
    const subject = await written(name, shape, shape.usual);
    const usual = measure(subject);
    compare(subject, name === 'ledger');
    if (times === 1) continue;
    const large = measure(await written(name, shape, Math.round(shape.usual * times)));
    targets.push(
      target(`${name}: CPU at ${times} times the size`, large.cpu / usual.cpu, 'at most', (12 * times) / 10),
      [`${name}: peak memory, likewise`, (large.peak / usual.peak).toFixed(2)],
      target(`${name}: peak GB there`, large.peak / 1024, 'at most', 1),
    );
  }
  if (estate) {
    const subject = { name: basename(estate), folder: estate, consent };
    measure(subject);
    compare(subject, true);
  }
  printTable([
    ['Run', 'Tasks', 'CPU s', 'Peak MB'],
    ...runs.map(({ name, tasks, cpu, peak }) => [name, String(tasks), cpu.toFixed(1), peak.toFixed(0)]),
  ]);
  printTable(targets);
}
