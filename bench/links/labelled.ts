import { readFileSync } from 'node:fs';
import { z } from 'zod';
import type { Linkage } from '../../src/model/linkage.js';
import { formatMoney } from '../../src/model/money.js';
import type { SourceDocument } from '../../src/model/private/document.js';
import { type Comparison, locateRecords } from './comparison.js';

const labelSchema = z.object({
  invoices: z.array(z.string()),
  payments: z.array(z.object({ file: z.string(), date: z.string(), amount: z.string() })),
});

/** Labels pair a customer's invoices with its payments. Links to invoices that they leave out are not judged. */
export function compareWithLabels(file: string, sources: SourceDocument[], linkage: Linkage): Comparison[] {
  const labels = readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => labelSchema.parse(JSON.parse(line)));
  const records = locateRecords(sources);
  const groups = new Map(
    labels.flatMap(({ invoices }) => invoices.map((path) => [path, invoices.join(' + ')])),
  );
  const found = linkage.links.flatMap(({ type, sure, from, to }) => {
    const line = records.get(from)?.record;
    const group = groups.get(records.get(to)?.source.document.path ?? '');
    if (type !== 'pays' || !sure || !group || line?.type !== 'bank_line') return [];
    return [`${line.date.value} ${formatMoney(line.amount.value)} > ${group}`];
  });
  const expected = labels.flatMap(({ invoices, payments }) =>
    payments.map(({ date, amount }) => `${date} ${amount} > ${invoices.join(' + ')}`),
  );
  return [{ name: 'pays', found: new Set(found), expected: new Set(expected) }];
}
