import { meets } from '../../../verifiers/expectation.js';

/** Names and numbers are compared as the pack spells them in the row that the truth points to. */
export function keepRegister(
  { item, exception, rules: [{ expected }] },
  { form, view },
  { truth, world, idOf, paperOf },
) {
  const paper = paperOf(item);
  const logged = truth.registerRows.find((row) => row.paper === paper?.id);
  if (!logged || exception) return logged !== undefined && logged.logged < view.before;

  const cells =
    world.segmentsOf(idOf(logged.file)).find(({ row }) => row?.index === logged.row)?.row.cells ?? [];
  const wanted = (kind) => form.filter(({ type }) => type === kind).map(({ name }) => expected[name]);
  const amounts = [[paper.total], [paper.net, paper.total], [paper.net, paper.tax, paper.total]];
  return (
    wanted('text').every((text) => cells.some((cell) => meets(cell.text, text))) &&
    wanted('date').every((date, at) => meets([paper.date, paper.due][at], date)) &&
    amounts.some(
      (right) =>
        right.join() ===
        wanted('amount')
          .map(({ anyOf }) => anyOf)
          .join(),
    )
  );
}
