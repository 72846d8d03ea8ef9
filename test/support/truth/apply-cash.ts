import { sameSet } from './context.js';

export function applyCash(
  { item, exception, rules: [{ expected }] },
  _task,
  { truth, paperOf, bankLineOf, entryOf, isRow },
) {
  const onStatement = bankLineOf(item);
  if (exception) return onStatement?.allocations.length === 0;
  const entry = entryOf(item);
  // An entry for a whole payment run has a posting for each of its bank lines.
  const posting = entry?.lines.find(({ row }) => isRow(item)(entry.file, row));
  const isOfRun = ({ id, party, amount }) =>
    entry?.bankLines?.includes(id) && party === posting.party && amount === -posting.amount;
  const line = onStatement ?? truth.bankLines.find((own) => own.id === entry?.bankLine || isOfRun(own));
  const papersOf = (ids) =>
    [...new Set(ids.map((id) => (onStatement ? paperOf(id)?.id : entryOf(id)?.paper)))].join();
  const given = expected.map(({ key, amount }) => [papersOf(key.anyOf), amount]);
  return (
    line !== undefined &&
    sameSet(
      given,
      line.allocations.map(({ paper, amount }) => [paper, amount]),
    )
  );
}
