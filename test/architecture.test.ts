import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

const MAY_IMPORT = {
  model: [],
  rights: ['model'],
  read: ['model'],
  extract: ['model'],
  link: ['model'],
  anonymise: ['model'],
  workspace: ['model'],
  verifiers: ['model'],
  runtime: ['model', 'verifiers'],
  tasks: ['model', 'verifiers', 'runtime'],
  pack: ['model', 'tasks', 'runtime'],
  loop: ['model', 'pack', 'tasks', 'runtime'],
};
const TOP = ['pipeline', 'workbench', 'cli', 'index.ts'];
const PAST_THE_WALL = ['verifiers', 'runtime', 'tasks', 'pack', 'loop'];

const partOf = (path) => path.replace(/^src\//, '').split('/')[0];

function faultsOf(file, source) {
  const from = partOf(file);
  const targets = [...source.matchAll(/(?:from|import)\s*\(?\s*['"](\.[^'"]+)['"]/g)].map(([, specifier]) =>
    posix.join(posix.dirname(file), specifier).replace(/\.js$/, '.ts'),
  );
  return targets.flatMap((target) => {
    const to = partOf(target);
    const isPrivate = (path) => path.startsWith('src/model/private/');
    const outsideWall = PAST_THE_WALL.includes(from) || (from === 'model' && !isPrivate(file));
    if (isPrivate(target) && outsideWall) return [`${file} names an original: ${target}`];
    const allowed = TOP.includes(from)
      ? [...Object.keys(MAY_IMPORT), 'pipeline', ...(from === 'pipeline' ? [] : TOP)]
      : MAY_IMPORT[from];
    return to === from || allowed?.includes(to) ? [] : [`${file} may not import ${target}`];
  });
}

test('every source file keeps to the import table', () => {
  const files = ['src', 'verifiers'].flatMap((root) =>
    readdirSync(root, { recursive: true, encoding: 'utf8' })
      .filter((name) => /\.tsx?$/.test(name))
      .map((name) => `${root}/${name.replaceAll('\\', '/')}`),
  );
  expect(files.length).toBeGreaterThan(100);
  expect(files.flatMap((file) => faultsOf(file, readFileSync(file, 'utf8')))).toEqual([]);
});

test.each([
  ['src/tasks/a.ts', "import type { Span } from '../model/private/span.js';"],
  ['src/model/a.ts', "export type { Span } from './private/span.js';"],
  ['src/read/a.ts', "const later = await import('../extract/index.js');"],
  ['verifiers/a.ts', "import { World } from '../src/runtime/world/world.js';"],
  ['src/pipeline/a.ts', "import { truth } from '../../samples/generator/truth.js';"],
])('%s may not have: %s', (file, source) => {
  expect(faultsOf(file, source)).toHaveLength(1);
});
