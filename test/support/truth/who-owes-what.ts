import { sum } from '../../../src/model/collections.js';
import { addDays } from '../../../src/model/dates.js';
import { derivedId } from '../../../src/model/ids.js';
import { foldText } from '../../../src/text/folding.js';
import { sameSet } from './context.js';

export function whoOwesWhat(
  { item, exception, rules: [{ expected }] },
  task,
  { truth, files, paperOf, world },
) {
  const statement = files.get(task.subjects.find((id) => derivedId('item', 'balance', id) === item));
  const [, short] = /\/([^/]+) (\d{4}-\d\d-\d\d)\.pdf$/.exec(statement?.path ?? '') ?? [];
  const day = addDays(task.view.before, -1);
  // Without a statement, the party is the one whose papers bear the name that the queue gives.
  const { customer, supplier } = task.items.find(({ id }) => id === item).facts;
  const named = task.subjects.find(
    (id) => paperOf(id) && foldText(world.textOf(id)).includes(foldText(customer ?? supplier)),
  );
  const party = statement
    ? truth.parties.find(({ name }) => name.startsWith(short))?.id
    : paperOf(named)?.party;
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
  if (exception) return party !== undefined && open.length === 0;
  const given = expected.map(({ key, amount }) => [
    [...new Set(key.anyOf.map((id) => paperOf(id)?.id))].join(),
    amount,
  ]);
  return sameSet(given, open);
}
