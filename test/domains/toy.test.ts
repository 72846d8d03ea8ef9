import { execFileSync } from 'node:child_process';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import Database from 'better-sqlite3';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { addDays } from '../../src/model/dates.js';

// A copy of the source gets the domain of docs/domains.md, just as that page tells a reader to add it.

const root = mkdtempSync(join(tmpdir(), 'deskwork-toy-'));
const read = (path) => readFileSync(join(root, path), 'utf8');
const node = (...args) =>
  execFileSync(process.execPath, args, { cwd: root, encoding: 'utf8', stdio: 'pipe' });
const deskwork = (...args) => node('dist/src/cli/main.js', ...args);
const jsonLines = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

function write(path, text) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text);
}

function evidence(split, table) {
  const database = new Database(join(root, 'out/pack', split, 'evidence.sqlite'), { readonly: true });
  const rows = database.prepare(`SELECT data FROM ${table}`).pluck().all();
  database.close();
  return rows.map((row) => JSON.parse(row));
}

const BORROWERS = ['Maria Okafor', 'Tobias Quennell', 'Ysolde Brandreth'];
const LOANS = 40;

beforeAll(() => {
  for (const part of [
    'src',
    'verifiers',
    'adapters',
    'pipelines',
    'LICENSE',
    'package.json',
    'tsconfig.json',
    'tsconfig.build.json',
  ])
    cpSync(part, join(root, part), { recursive: true });
  symlinkSync(resolve('node_modules'), join(root, 'node_modules'), 'junction');
  for (const [, path, code] of readFileSync('docs/domains.md', 'utf8').matchAll(
    /^```ts\n\/\/ (\S+)\n(.*?)^```/gms,
  ))
    write(path, code);
  const list = read('src/domains/index.ts').replace(/,?\s*\]\);/, ', loans]);');
  write('src/domains/index.ts', `import { loans } from './loans/index.js';\n${list}`);
  node('node_modules/typescript/bin/tsc', '-p', 'tsconfig.build.json');

  const lines = Array.from({ length: LOANS }, (_, at) => {
    const [day, days] = [addDays('2024-01-01', at * 9), 2 + (at % 7)];
    return [
      `${day} L-${101 + at} lent for ${days} days to ${BORROWERS[at % BORROWERS.length]}`,
      `${addDays(day, days)} L-${101 + at} charged ${(days / 2).toFixed(2)}`,
    ];
  });
  write('folder/loans.txt', `${lines.flat().join('\n')}\n`);
  write(
    'folder/consent.yaml',
    `version: 1
source: operating-organisation
organisation: Example Tool Library
grantor: { name: A. Example, capacity: director }
granted: 2025-01-15
uses: [train, evaluate]
scope: { kinds: [loan_log] }`,
  );
  deskwork('build', 'folder', '--out', 'out', '--jobs', '1');
}, 240_000);

afterAll(() => rmSync(root, { recursive: true, force: true }));

test('inspect shows its records', () => {
  const [{ kind, records }] = jsonLines(deskwork('inspect', 'folder/loans.txt', '--json'));
  expect(kind).toBe('loan_log');
  expect(records.slice(0, 2)).toMatchObject([
    { type: 'loan', date: '2024-01-01', reference: 'L-101', days: '2', party: 'Maria Okafor' },
    { type: 'fee', amount: '1.00', currency: 'EUR' },
  ]);
}, 60_000);

test('its records are pseudonymised, dated, put in cases and split', () => {
  const [train, all] = ['train', 'heldout'].map((split) => evidence(split, 'records'));
  expect(all).toHaveLength(2 * LOANS);
  expect(all.filter(({ knownAt, record }) => knownAt !== record.date.value)).toEqual([]);
  expect(new Set(all.flatMap(({ record }) => record.party?.value ?? [])).size).toBe(BORROWERS.length);
  expect(JSON.stringify(all)).not.toMatch(new RegExp(BORROWERS.flatMap((name) => name.split(' ')).join('|')));
  expect(evidence('heldout', 'parties')).toHaveLength(BORROWERS.length);
  expect(new Set(all.map((record) => record.case)).size).toBe(LOANS);
  expect(train.map(({ id }) => id)).toEqual(all.slice(0, 2 * LOANS * 0.8).map(({ id }) => id));
});

test('its tasks are proven, with the fee taken for an amount', () => {
  for (const split of ['train', 'heldout']) {
    const tasks = jsonLines(read(`out/pack/${split}/tasks.jsonl`));
    expect(tasks.map(({ family }) => family)).toContain('charge-loans');
  }
  expect(read('out/pack/report.json')).toContain('one cent off');
}, 60_000);

test("an export's runtime has its tool, and no extractor or family", () => {
  deskwork('export', 'out/pack', '--to', 'inspect', '--out', 'export');
  const code = readdirSync(join(root, 'export'), { recursive: true })
    .filter((path) => path.endsWith('.mjs') && !path.includes('node_modules'))
    .map((path) => read(join('export', path)))
    .join('')
    .replaceAll('\\\n', '');
  expect(code).toContain('charge_loan');
  expect(code.match(/loan_log|charge-loans|extractBooks/g)).toBeNull();
}, 60_000);
