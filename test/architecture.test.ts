import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

const BASE = ['model', 'text'];
const TASKS = [...BASE, 'verifiers', 'runtime', 'tasks'];
const PRIVATE = ['rights', 'read', 'extract', 'link', 'anonymise', 'workspace'];
const CORE = [...TASKS, ...PRIVATE];
const BELOW_BUILD = [...CORE, 'domains', 'pack', 'loop'];
const ALL = [...BELOW_BUILD, 'build', 'review', 'cli', 'index.ts'];

/** The table of docs/architecture.md. */
const MAY_IMPORT = {
  model: [],
  text: ['model'],
  rights: [...BASE, 'anonymise', 'workspace'],
  read: BASE,
  extract: BASE,
  link: BASE,
  anonymise: BASE,
  workspace: ['model'],
  verifiers: BASE,
  runtime: [...BASE, 'verifiers'],
  tasks: TASKS,
  domains: [...TASKS, 'extract', 'link', 'anonymise'],
  pack: [...TASKS, 'domains'],
  loop: [...TASKS, 'domains', 'pack'],
  build: BELOW_BUILD,
  review: [...BELOW_BUILD, 'build'],
  cli: ALL,
  'index.ts': ALL,
};

const partOf = (path) => path.replace(/^src\//, '').split('/')[0];
const domainOf = (path) => /^src\/domains\/([^/]+)\//.exec(path)?.[1];

/** Code that is given originals. In a domain, that is these folders and the index that names them. */
const hasOriginals = (path) =>
  PRIVATE.includes(partOf(path)) ||
  path.startsWith('src/model/private/') ||
  /^src\/domains\/[^/]+\/(extract\/|links\/|payroll\/|money-lines\/|index\.ts$)/.test(path);

const isPastWall = (path) =>
  path.startsWith('src/review/reenact/tasks/') ||
  ((domainOf(path) !== undefined || [...TASKS, 'pack', 'loop'].includes(partOf(path))) &&
    !hasOriginals(path));

function faultOf(file, target) {
  const [from, to] = [partOf(file), partOf(target)];
  if (isPastWall(file) && hasOriginals(target)) return 'could name an original through';
  if (to !== from && !MAY_IMPORT[from]?.includes(to)) return 'may not import';
  if (['pack', 'loop'].includes(from) && domainOf(target)) return 'must go through the list of domains for';
  if (domainOf(file) && /^src\/domains\/(index|families|tools)\.ts$/.test(target)) return 'is listed by';
}

function faultsOf(file, source) {
  return [...source.matchAll(/(?:from|import)\s*\(?\s*['"](\.[^'"]+)['"]/g)].flatMap(([, specifier]) => {
    const target = posix.join(posix.dirname(file), specifier).replace(/\.js$/, '.ts');
    const fault = faultOf(file, target);
    return fault ? [`${file} ${fault} ${target}`] : [];
  });
}

test('every source file keeps to the import table and the wall', () => {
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
  ['src/domains/mail/families/a.ts', "import type { Span } from '../../../model/private/span.js';"],
  ['src/domains/mail/tools/a.ts', "import { extractMessage } from '../extract/message.js';"],
  ['src/domains/mail/tools/index.ts', "import type { LinkInput } from '../../../link/input.js';"],
  ['src/domains/mail/a.ts', "import { DOMAINS } from '../index.js';"],
  ['src/link/a.ts', "import { DOMAINS } from '../domains/index.js';"],
  ['src/pack/a.ts', "import { isTrade } from '../domains/books/records.js';"],
  ['src/read/a.ts', "const later = await import('../extract/index.js');"],
  ['verifiers/a.ts', "import { World } from '../src/runtime/world/world.js';"],
  ['src/build/a.ts', "import { Review } from '../review/decisions/index.js';"],
  ['src/build/a.ts', "import { truth } from '../../samples/generator/truth.js';"],
])('%s may not have: %s', (file, source) => {
  expect(faultsOf(file, source)).toHaveLength(1);
});

// A domain adds to the core's open types, so the core could use a domain's names with no import.
test('the core compiles with no domain', { timeout: 120_000 }, () => {
  const tsc = ['node_modules/typescript/bin/tsc', '-p', 'test/tsconfig.core.json', '--listFiles'];
  const { status, stdout } = spawnSync(process.execPath, tsc, { encoding: 'utf8' });
  expect(stdout.split('\n').filter((line) => /: error TS|src\/domains\//.test(line))).toEqual([]);
  expect(status).toBe(0);
});
