import { sum } from '../../../src/model/collections.js';
import { derivedId } from '../../../src/model/ids.js';
import { sameSet } from './context.js';

export function whoOwesWhat({ item, rules: [{ expected }] }, task, { truth, files, paperOf }) {
  const statement = files.get(task.subjects.find((id) => derivedId('item', 'balance', id) === item));
  const [, short, day] = /\/([^/]+) (\d{4}-\d\d-\d\d)\.pdf$/.exec(statement?.path ?? '') ?? [];
  const party = truth.parties.find(({ name }) => name.startsWith(short))?.id;
  const settled = truth.bankLines.filter(({ date }) => date <= day).flatMap(({ allocations }) => allocations);
  const open = truth.papers
    .filter((paper) => paper.party === party && paper.date <= day && /invoice|credit/.test(paper.type))
    .map(({ id, type, total }) => {
      const paid = settled
        .filter(({ paper }) => paper === id)
        .map(({ amount, discount = 0 }) => amount + discount);
      return [id, (type === 'invoice' ? total : -total) - sum(paid)];
    })
    .filter(([, left]) => left !== 0);
  const given = expected.map(({ key, amount }) => [
    [...new Set(key.anyOf.map((id) => paperOf(id)?.id))].join(),
    amount,
  ]);
  return sameSet(given, open);
}
