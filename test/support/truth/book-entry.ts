import { meets } from '../../../verifiers/expectation.js';
import { netsOf, sameSet } from './context.js';

export function bookEntry({ item, rules: [{ book, expected }] }, task, { truth, paperOf, isRow, entryOf }) {
  if (book === 'flags')
    return truth.journal.some(
      ({ paper, date }) => paper && paper === paperOf(item)?.id && date < task.view.before,
    );
  if (book === 'journal') {
    const entries = truth.journal.filter(({ paper }) => paper && paper === paperOf(item)?.id);
    return sameSet(
      expected.map(({ key, amount }) => [key.anyOf[0], amount]),
      netsOf(entries.flatMap(({ lines }) => lines)),
    );
  }
  const at = isRow(item);
  const entry = entryOf(item);
  const card = truth.cardRows.find(({ file, row }) => at(file, row));
  return meets(
    card?.category ?? entry?.lines.find(({ row }) => at(entry.file, row))?.account,
    expected.account,
  );
}
