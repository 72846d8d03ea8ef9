import { sameSet } from './context.js';

export function applyCash(
  { item, exception, rules: [{ expected }] },
  _task,
  { truth, paperOf, bankLineOf, entryOf },
) {
  const onStatement = bankLineOf(item);
  if (exception) return onStatement?.allocations.length === 0;
  const line = onStatement ?? truth.bankLines.find(({ id }) => id === entryOf(item)?.bankLine);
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
