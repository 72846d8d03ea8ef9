import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { FAMILIES, mineTasks } from '../src/domains/families.js';
import { TOOLS } from '../src/domains/tools.js';
import { unique } from '../src/model/collections.js';
import { SPLITS } from '../src/model/linkage.js';
import { readEvidence } from '../src/pack/world/evidence-reader.js';
import { openWorld } from '../src/pack/world/open.js';
import { build } from '../src/review/batches.js';
import { HALF_FILES, type KeyedTask, readKeyedTasks } from '../src/runtime/half-files.js';
import { SHARED_TOOLS } from '../src/runtime/tools/index.js';
import { Evidence } from '../src/tasks/evidence.js';
import type { Family } from '../src/tasks/family.js';

// Writes docs/families.md from the registry, with a brief for each family from a pack of the sample estate.

const pack = join('out', 'demo', 'pack');
const tasksIn = (folder: string): KeyedTask[] =>
  SPLITS.flatMap((split) => readKeyedTasks(join(folder, split)));
const keyed = tasksIn(pack);
const examples = [...keyed, ...offByDefault(), ...(await personal())];

function offByDefault(): KeyedTask[] {
  const world = openWorld(join(pack, 'train', HALF_FILES.world));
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

const lastParagraph = (text: string): string => text.slice(text.lastIndexOf('\n\n') + 2);
const closing = lastParagraph(keyed[0]?.task.brief ?? '');
const quoted = (text: string): string => text.trim().replace(/^/gm, '> ').replace(/ +$/gm, '');

function row(family: Family): string {
  const id = `[\`${family.id}\`](#${family.title.toLowerCase().replaceAll(' ', '-')})`;
  return `| ${id}${family.offByDefault ? ' (off by default)' : ''} | ${family.needs} |`;
}

function section(family: Family): string {
  const own = tasksOf(family);
  const tasks = own.length > 0 ? own : examples.filter(({ task }) => task.family === family.id);
  const example = tasks.find(({ task }) => !task.short) ?? tasks[0];
  if (!example) throw new Error(`No sample gives a task of ${family.id}.`);
  const tools = unique(tasks.flatMap(({ task }) => task.tools))
    .filter((name) => TOOLS.has(name) && !shared.has(name))
    .map((name) => `\`${name}\``);
  const heuristics = unique(tasks.flatMap(({ key }) => Object.keys(key.proof.heuristics)));
  return [
    `## ${family.title}`,
    quoted(example.task.brief.replace(closing, '')),
    `Tools: ${tools.join(', ')}. Cheap heuristics: ${heuristics.join('; ')}.`,
  ].join('\n\n');
}

// The makers have a page of their own, docs/jobs.md.
const QUEUES = FAMILIES.filter(({ make }) => !make);
const page = [
  '# Families',
  "A recipe's `families` picks among these by id. [Tasks](tasks.md) explains origins, difficulty and the proof. " +
    "An episode describes each tool to the agent, and a pack's report counts each family's tasks.",
  ['| Family | It needs |', '|---|---|', ...QUEUES.map(row)].join('\n'),
  'Each family below has a brief from the samples. Every brief ends:',
  quoted(closing),
  ...QUEUES.map(section),
];
writeFileSync(join('docs', 'families.md'), `${page.join('\n\n')}\n`);
