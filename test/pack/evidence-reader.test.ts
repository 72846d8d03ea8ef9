import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { InputError } from '../../src/model/errors.js';
import { writeEvidence } from '../../src/pack/world/evidence-file.js';
import { readEvidence } from '../../src/pack/world/evidence-reader.js';
import { halfOf } from '../tasks/generate/estate.js';

const { directory, data } = halfOf();
const total = { kind: 'money', value: { minor: 1250, currency: 'GBP' }, confirmedBy: ['sums'] };
const evidence = {
  ...data,
  records: [
    ...data.records,
    { id: 'paper', document: 'sales', record: { type: 'invoice', total, lines: [], taxes: [] } },
  ],
  parties: [{ id: 'party', own: false, mentions: [{ record: 'paper', role: 'buyer' }] }],
  links: [
    { type: 'registers', from: 'rec_row_sales_0', to: 'paper', basis: 'reference', sure: true, shownBy: [] },
  ],
  duplicates: [{ relation: 'version', documents: ['sales', 'runs'] }],
  threads: [['sales']],
};

function written(name, sql = '') {
  const file = join(directory, name);
  writeEvidence(file, () => evidence);
  new Database(file).exec(sql).close();
  return file;
}

test('it reads back what was written', () => {
  expect(readEvidence(written('whole'))).toEqual(evidence);
});

test.each([
  ['PRAGMA user_version = 99', 'format 99'],
  ['DROP TABLE links', 'links'],
  ["UPDATE cases SET data = '{'", 'JSON'],
  ["UPDATE records SET data = replace(data, '1250', '12.5')", 'record.total.value.minor'],
])('after %s, it names the file and the cause', (sql, cause) => {
  const file = written(cause, sql);
  expect(() => readEvidence(file)).toThrow(InputError);
  expect(() => readEvidence(file)).toThrow(new RegExp(`cannot be read \\(.*${cause}`));
});

test('a missing file, or one that is no database, is bad input', () => {
  writeFileSync(join(directory, 'text'), 'not a database');
  for (const name of ['text', 'missing'])
    expect(() => readEvidence(join(directory, name))).toThrow(InputError);
});
