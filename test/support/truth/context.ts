import { keyedId } from '../../../src/model/ids.js';

/** Leads from a pack's ids back to the generator's truth, through the estate's key. */
export function truthContext(world, truth, key) {
  const idOf = (path) => keyedId('doc', key, path);
  const files = new Map(truth.files.map((file) => [idOf(file.path), file]));
  const isRow = (id) => {
    const segment = world.segment(id);
    return (file, row) => segment?.row?.index === row && files.get(segment.document)?.path === file;
  };
  return {
    world,
    truth,
    idOf,
    files,
    isRow,
    paperOf: (id) => truth.papers.find((paper) => paper.id === files.get(id)?.paper),
    bankLineOf: (id) => truth.bankLines.find(({ file, row }) => isRow(id)(file, row)),
    entryOf(id) {
      const at = isRow(id);
      return truth.journal.find(({ file, lines }) => lines.some(({ row }) => at(file, row)));
    },
  };
}

export const sameSet = (a, b) => JSON.stringify(a.toSorted()) === JSON.stringify(b.toSorted());

export const netsOf = (lines) =>
  [...new Set(lines.map(({ account }) => account))]
    .map((account) => [
      account,
      lines.reduce((net, line) => net + (line.account === account ? line.amount : 0), 0),
    ])
    .filter(([, net]) => net !== 0);
