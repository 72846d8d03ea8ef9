import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SPLITS } from '../src/model/linkage.js';
import { type KeyedTask, readKeyedTasks } from '../src/runtime/half-files.js';
import { SHARED_TOOLS, TOOLS } from '../src/runtime/tools/index.js';
import { FAMILIES } from '../src/tasks/families/index.js';
import type { Family } from '../src/tasks/family.js';

// Writes docs/families.md from the registry, with a brief for each family from a pack of the sample estate.

const pack = process.argv[2] ?? join('out', 'demo', 'pack');
const keyed = SPLITS.flatMap((split) => readKeyedTasks(join(pack, split)));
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
  const tasks = tasksOf(family);
  const example = tasks.find(({ task }) => !task.short) ?? tasks[0];
  const head = `## ${family.title}\n\nIt needs ${family.needs}.`;
  if (!example) return `${head}\n\nA default build of the sample gives none.`;
  const tools = [...new Set(tasks.flatMap(({ task }) => task.tools))]
    .filter((name) => !shared.has(name))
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
  'The counts and briefs are from one build of the sample estate, both halves together; another key gives slightly ' +
    'other counts. `npm run demo && npm run gallery` writes this page.',
  [
    '| Family | Id | Observed | Derived | Injected | Of these, not easy | Items |',
    '|---|---|--:|--:|--:|--:|--:|',
    ...FAMILIES.map(row),
  ].join('\n'),
  ...FAMILIES.map(section),
];
writeFileSync(join('docs', 'families.md'), `${page.join('\n\n')}\n`);
