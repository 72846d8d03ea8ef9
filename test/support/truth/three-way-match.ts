import { sameSet } from './context.js';

export function threeWayMatch({ item, exception, rules: [{ expected }] }, _task, { truth, paperOf }) {
  const invoice = paperOf(item);
  const credited = truth.links
    .filter(({ type, to }) => type === 'credits' && to === invoice?.id)
    .flatMap(({ from }) => truth.papers.find(({ id }) => id === from).lines)
    .map(({ description, unitPrice, amount }) => {
      const position = invoice.lines.findIndex((line) => line.description === description);
      return [position + 1, invoice.lines[position].unitPrice === unitPrice ? 'quantity' : 'price', amount];
    });
  const disputed = exception
    ? expected.map(({ line, reason, amount }) => [line, reason, amount].map(({ anyOf }) => anyOf[0]))
    : [];
  return invoice?.side === 'purchase' && sameSet(disputed, credited);
}
