import { readFileSync } from 'node:fs';
import { cachedDataVersionTag } from 'node:v8';
import { expect, it, vi } from 'vitest';
import { mergePay } from '../../src/domains/books/payroll/index.js';
import { extract } from '../../src/extract/index.js';
import { linkStored } from '../../src/link/index.js';
import { built, estate, mail } from './estates.js';

vi.mock('../../src/domains/books/payroll/index.js', { spy: true });
vi.mock('../../src/extract/index.js', { spy: true });
vi.mock('../../src/link/index.js', { spy: true });

// The version tag is a digest of V8's flags.
const host = () => [cachedDataVersionTag(), process.eventNames(), { ...process.env }, { ...console }];

it('extracts, merges pay and links once, and leaves its host process as it was', async () => {
  const before = host();
  const { report } = await built(
    estate({
      'note.txt': 'Wages are paid on the last Friday of the month.',
      'advice.eml': mail({ id: '1', subject: 'Privileged and confidential', body: 'This is legal advice.' }),
    }),
  );
  expect(report.intake).toMatchObject({ used: 1, excluded: { sensitive: 1 } });
  expect([extract, mergePay, linkStored].map((step) => vi.mocked(step).mock.calls.length)).toEqual([2, 2, 1]);
  expect(host()).toEqual(before);
});

it('is described in the order that it runs', () => {
  const code = readFileSync('src/build/stages.ts', 'utf8');
  const stages = [...code.matchAll(/^ {2}\.add\((?:\(batch\) => [\w.]+\.(\w+)|([\w, ]+))/gm)];
  const rows = readFileSync('docs/architecture.md', 'utf8')
    .split('\n## ')[1]
    .match(/^\| `.+?\|/gm);
  expect(rows.join().match(/\w+/g)).toEqual([
    ...stages.flatMap(([, method, names]) => method ?? names.split(', ')),
    'publishBatch',
  ]);
});
