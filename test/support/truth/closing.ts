import { netsOf, sameSet } from './context.js';

const monthEnd = (task) => task.view.before;
const sums = ({ expected }) => expected.map(({ key, amount }) => [key.anyOf[0], amount]);
const linesOf = (entry) => [entry?.bankLine ?? [], entry?.bankLines ?? []].flat();
const isPayRun = (entry) => entry?.reference.startsWith('PR') === true && entry.journal === 'bank';

export function fixError({ item, rules: [rule] }, _task, { truth, entryOf }) {
  const entry = entryOf(item);
  if (rule.book === 'confirmed') return entry?.paper !== undefined && !entry.correctedBy;
  const corrections = truth.journal.filter(
    ({ journal, reference }) => journal === 'general' && reference === entry?.correctedBy,
  );
  return rule.book === 'journal' && sameSet(sums(rule), netsOf(corrections.flatMap(({ lines }) => lines)));
}

export function reconcile({ item, rules: [rule] }, task, { truth, entryOf, bankLineOf }) {
  const line = bankLineOf(item);
  if (line?.purpose === 'pay' || isPayRun(entryOf(item))) {
    // The anonymiser merges a run's statement lines into one of them.
    if (rule.book === 'journal') {
      const posted = truth.journal.find((entry) => isPayRun(entry) && entry.date === line?.date);
      return posted !== undefined && sameSet(sums(rule), netsOf(posted.lines));
    }
    if (rule.book !== 'matches') return false;
    const [{ row }, ...more] = rule.expected;
    const [run, paid] = line ? [entryOf(row.anyOf[0]), line] : [entryOf(item), bankLineOf(row.anyOf[0])];
    return more.length === 0 && isPayRun(run) && paid?.purpose === 'pay' && paid.date === run.date;
  }
  const entry = line ? truth.journal.find((other) => linesOf(other).includes(line.id)) : entryOf(item);
  const cleared = truth.bankLines.filter(({ id }) => linesOf(entry).includes(id));
  if (cleared.length === 0) return false;
  if (rule.book === 'outstanding') return !line && cleared.every(({ date }) => date >= monthEnd(task));
  if (rule.book === 'journal') return line !== undefined && sameSet(sums(rule), netsOf(entry.lines));
  if (rule.book !== 'matches') return false;
  const named = rule.expected.map(({ row }) => row.anyOf);
  if (line) return named.length === 1 && named[0].every((row) => entryOf(row) === entry);
  return sameSet(
    named.map(([row]) => bankLineOf(row)?.id),
    cleared.map(({ id }) => id),
  );
}

export function taxReturn({ item, rules: [figure, sources] }, task, { truth, paperOf }) {
  const { box } = task.items.find(({ id }) => id === item).facts;
  const side = /sales/.test(box) ? 'sale' : 'purchase';
  const field = /value/.test(box) ? 'net' : 'tax';
  const quarter = (date) => Math.ceil(Number(date.slice(5, 7)) / 3);
  const papers = truth.papers.filter(
    (paper) =>
      ['invoice', 'credit_note'].includes(paper.type) &&
      paper.side === side &&
      paper[field] !== 0 &&
      quarter(paper.date) === quarter(task.view.before),
  );
  const total = papers.reduce((net, paper) => net + paper[field] * (paper.type === 'invoice' ? 1 : -1), 0);
  const named = sources.expected.map(({ document }) =>
    [...new Set(document.anyOf.map((id) => paperOf(id)?.id))].join(),
  );
  return (
    figure.expected.amount.anyOf[0] === total &&
    sameSet(
      named,
      papers.map(({ id }) => id),
    )
  );
}

export function closeMonth(check, task, context) {
  const { truth, paperOf, entryOf } = context;
  const { step, account } = task.items.find(({ id }) => id === check.item).facts;
  const [rule] = check.rules;
  if (step === 'review') return fixError(check, task, context);
  if (step === 'reconcile') return reconcile(check, task, context);
  if (step === 'post') {
    const entry = truth.journal.find(({ paper }) => paper && paper === paperOf(check.item)?.id);
    return rule.book === 'journal' && !entry.correctedBy && sameSet(sums(rule), netsOf(entry.lines));
  }
  const repairs = task.items.flatMap(({ id }) => entryOf(id)?.correctedBy ?? []);
  const closed = truth.journal.filter(
    ({ date, reference }) => date < monthEnd(task) || repairs.includes(reference),
  );
  const balances = new Map(netsOf(closed.flatMap(({ lines }) => lines)));
  return rule.book === 'figures' && rule.expected.amount.anyOf[0] === balances.get(account);
}
