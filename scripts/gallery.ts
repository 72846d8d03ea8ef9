import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SPLITS } from '../src/model/linkage.js';
import { readEvidence } from '../src/pack/world/evidence-reader.js';
import { build } from '../src/pipeline/build.js';
import { HALF_FILES, type KeyedTask, readKeyedTasks } from '../src/runtime/half-files.js';
import { SHARED_TOOLS, TOOLS } from '../src/runtime/tools/index.js';
import { World } from '../src/runtime/world/world.js';
import { Evidence } from '../src/tasks/evidence.js';
import { FAMILIES } from '../src/tasks/families/index.js';
import type { Family } from '../src/tasks/family.js';
import { mineTasks } from '../src/tasks/mine.js';

// Writes docs/families.md from the registry, with a brief for each family from a pack of the sample estate.

const pack = join('out', 'demo', 'pack');
const tasksIn = (folder: string): KeyedTask[] =>
  SPLITS.flatMap((split) => readKeyedTasks(join(folder, split)));
const keyed = tasksIn(pack);
const examples = [...keyed, ...offByDefault(), ...(await personal())];

function offByDefault(): KeyedTask[] {
  const world = new World(join(pack, 'train', HALF_FILES.world));
  const evidence = new Evidence(readEvidence(join(pack, 'train', HALF_FILES.evidence)));
  const few = { tasks: 3, steps: [3, 5] as [number, number] };
  const { proven } = mineTasks(world, evidence, {
    split: 'train',
    families: FAMILIES.filter((family) => family.offByDefault).map(({ id }) => id),
    generate: { 'tool-graph': few, curiosity: few },
  });
  world.close();
  return proven;
}

async function personal(): Promise<KeyedTask[]> {
  const out = join('out', 'personal');
  await build(join('samples', 'personal'), { out, pipeline: 'personal', keyFile: join('out', 'demo.key') });
  return tasksIn(join(out, 'pack'));
}

const shared = new Set(SHARED_TOOLS.map(({ name }) => name));
const tasksOf = ({ id }: Family): KeyedTask[] => keyed.filter(({ task }) => task.family === id);

function row(family: Family): string {
  const tasks = tasksOf(family).map(({ task }) => task);
  const cells = [
    `[${family.title}](#${family.title.toLowerCase().replaceAll(' ', '-')})`,
    `\`${family.id}\`${family.offByDefault ? ' (off by default)' : ''}`,
    tasks.filter(({ origin }) => origin === 'observed').length,
    tasks.filter(({ origin }) => origin === 'derived').length,
    tasks.filter(({ origin }) => origin === 'injected').length,
    tasks.filter(({ difficulty }) => difficulty !== 'easy').length,
    tasks.flatMap(({ items }) => items).length,
  ];
  return `| ${cells.join(' | ')} |`;
}

function section(family: Family): string {
  const own = tasksOf(family);
  const tasks = own.length > 0 ? own : examples.filter(({ task }) => task.family === family.id);
  const example = tasks.find(({ task }) => !task.short) ?? tasks[0];
  const head = `## ${family.title}\n\nIt needs ${family.needs}.`;
  if (!example) throw new Error(`No sample gives a task of ${family.id}.`);
  const tools = [...new Set(tasks.flatMap(({ task }) => task.tools))]
    .filter((name) => TOOLS.has(name) && !shared.has(name))
    .map((name) => {
      const task = tasks.find((candidate) => candidate.task.tools.includes(name))?.task ?? example.task;
      return `- \`${name}\`: ${TOOLS.get(name)?.describe(task).description}`;
    });
  const heuristics = [...new Set(tasks.flatMap(({ key }) => Object.keys(key.proof.heuristics)))];
  const brief = example.task.brief.replace(/^/gm, '> ').replace(/ +$/gm, '');
  return [head, tools.join('\n'), `Cheap heuristics: ${heuristics.join('; ')}.`, brief].join('\n\n');
}

const page = [
  '# Families',
  "A recipe's `families` picks among these by id. [Tasks](tasks.md) explains origins, difficulty and the proof.",
  'The counts are from the default build of the sample estate, both halves together. The briefs of the families that it ' +
    'lacks are from the personal sample, or from turning them on. `npm run demo && npm run gallery` writes this page.',
  [
    '| Family | Id | Observed | Derived | Injected | Of these, not easy | Items |',
    '|---|---|--:|--:|--:|--:|--:|',
    ...FAMILIES.map(row),
  ].join('\n'),
  ...FAMILIES.map(section),
];
writeFileSync(join('docs', 'families.md'), `${page.join('\n\n')}\n`);
