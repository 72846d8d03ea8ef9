import { expect, it } from 'vitest';
import { DOMAINS } from '../../../../../src/domains/index.js';
import { extract } from '../../../../../src/extract/index.js';
import { readDocuments } from '../../../../../src/read/index.js';

it('dates each row of a timesheet, and does not take its hours for money', async () => {
  const csv =
    'Date,Client,Work,Hours\n2025-03-03,Acorn Ltd,Repairs,6\n2025-04-07,Bramble Ltd,Survey,2.5\n2025-05-02,Acorn Ltd,Repairs,3\n';
  const [{ tables, records }] = extract(await readDocuments(Buffer.from(csv)), DOMAINS);
  expect(tables[0].rows.map(({ date }) => date)).toEqual([
    undefined,
    '2025-03-03',
    '2025-04-07',
    '2025-05-02',
  ]);
  expect(records.map(({ party, amount }) => [party.value, amount])).toEqual(
    ['Acorn Ltd', 'Bramble Ltd', 'Acorn Ltd'].map((name) => [name, undefined]),
  );
});
