import { join, posix } from 'node:path';
import { keyedId } from '../../src/model/ids.js';
import { World } from '../../src/runtime/world/world.js';
import { meets } from '../../verifiers/expectation.js';

/**
 * Holds keys against what the generator knows really happened. Ids lead back to the truth through the
 * estate's key; names are compared as the pack spells them in the row or path that the truth points to.
 */
export function keyFaults(half, keyed, truth, key) {
  const world = new World(join(half, 'world.sqlite'));
  const idOf = (path) => keyedId('doc', key, path);
  const files = new Map(truth.files.map((file) => [idOf(file.path), file]));
  const paperOf = (id) => truth.papers.find((paper) => paper.id === files.get(id)?.paper);
  const isRow = (id) => {
    const segment = world.segment(id);
    return (file, row) => segment?.row?.index === row && files.get(segment.document)?.path === file;
  };
  const cellsAt = ({ file, row }) =>
    world.segmentsOf(idOf(file)).find((segment) => segment.row?.index === row)?.row.cells ?? [];
  const same = (a, b) => JSON.stringify(a.toSorted()) === JSON.stringify(b.toSorted());
  const netsOf = (lines) =>
    [...new Set(lines.map(({ account }) => account))]
      .map((account) => [
        account,
        lines.reduce((net, line) => net + (line.account === account ? line.amount : 0), 0),
      ])
      .filter(([, net]) => net !== 0);

  function allocations({ item, expected }) {
    const at = isRow(item);
    const line = truth.bankLines.find(({ file, row }) => at(file, row));
    if (line) {
      const given = expected.map(({ key: { anyOf }, amount }) => [
        [...new Set(anyOf.map((id) => paperOf(id)?.id))].join(),
        amount,
      ]);
      return same(
        given,
        line.allocations.map(({ paper, amount }) => [paper, amount]),
      );
    }
    const entryAt = (id) =>
      truth.journal.find(({ file, lines }) => lines.some(({ row }) => isRow(id)(file, row)));
    const paid = truth.bankLines.find(({ id }) => id === entryAt(item)?.bankLine);
    const given = expected.map(({ key: { anyOf }, amount }) => [entryAt(anyOf[0])?.paper, amount]);
    return (
      paid !== undefined &&
      same(
        given,
        paid.allocations.map(({ paper, amount }) => [paper, amount]),
      )
    );
  }

  function codings({ item, expected: { account } }) {
    const at = isRow(item);
    const card = truth.cardRows.find(({ file, row }) => at(file, row));
    const posting = truth.journal.flatMap(({ file, lines }) => lines.filter(({ row }) => at(file, row)))[0];
    return meets(card?.category ?? posting?.account, account);
  }

  function register({ item, expected }, { form }) {
    const paper = paperOf(item);
    const row = truth.registerRows.find((logged) => logged.paper === paper?.id);
    const fits = {
      date: (wanted) => meets(paper.date, wanted) || meets(paper.due, wanted),
      amount: (wanted) => [paper.net, paper.tax, paper.total].some((amount) => meets(amount, wanted)),
      text: (wanted) => cellsAt(row).some(({ text }) => meets(text, wanted)),
    };
    const amounts = form.filter(({ type }) => type === 'amount').map(({ name }) => expected[name].anyOf[0]);
    const firstDate = form.find(({ type }) => type === 'date');
    return (
      row !== undefined &&
      form.every(({ name, type }) => fits[type](expected[name])) &&
      (!firstDate || meets(paper.date, expected[firstDate.name])) &&
      (amounts.length < 3 || amounts.join() === [paper.net, paper.tax, paper.total].join())
    );
  }

  function filings({ item, expected: { folder } }) {
    const own = files.get(item);
    const copies = truth.files.filter((file) => file === own || (own.paper && file.paper === own.paper));
    const folders = copies
      .flatMap(({ path }) => world.file(idOf(path))?.path ?? [])
      .map((path) => posix.dirname(path));
    const proper = copies
      .filter(({ filed }) => filed)
      .flatMap(({ path }) => world.file(idOf(path))?.path ?? []);
    return (
      folder.anyOf.every((given) => folders.includes(given)) &&
      proper.every((path) => meets(posix.dirname(path), folder))
    );
  }

  function flags({ item, expected: { reason } }, { view }) {
    if (meets('no_invoice', reason)) {
      return truth.bankLines.find(({ file, row }) => isRow(item)(file, row))?.allocations.length === 0;
    }
    return truth.registerRows.some(
      ({ paper, logged }) => paper === paperOf(item)?.id && logged < view.before,
    );
  }

  const journal = ({ item, expected }) =>
    same(
      expected.map(({ key: { anyOf }, amount }) => [anyOf[0], amount]),
      netsOf(
        truth.journal
          .filter(({ paper }) => paper && paper === paperOf(item)?.id)
          .flatMap(({ lines }) => lines),
      ),
    );

  const agrees = { allocations, codings, register, filings, flags, journal };
  const faults = keyed.flatMap(({ task, key: { checks } }) =>
    checks
      .flatMap(({ item, rules = [] }) => rules.map((rule) => ({ item, ...rule })))
      .filter((rule) => !agrees[rule.book](rule, task))
      .map((check) => ({ task: task.id, ...check })),
  );
  world.close();
  return faults;
}
