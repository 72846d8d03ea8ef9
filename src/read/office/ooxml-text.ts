import { type Block, boundedCount, type FlowCell } from '../markup/flow.js';
import { childOf, type Element, elementsOf, findAll, textOf } from '../markup/tree.js';

/** Deleted text, field codes, properties, and pronunciation guides. */
const UNSEEN = new Set('del moveFrom instrText pPr rPr sdtPr sectPr tcPr rt'.split(' '));

const CHARACTERS = new Map(Object.entries({ tab: '\t', ptab: '\t', br: '\n', cr: '\n', noBreakHyphen: '-' }));

/** The paragraphs and tables under an element. Word and PowerPoint name them alike. */
export function ooxmlBlocks(parent: Element | undefined): Block[] {
  return shown(parent).flatMap((element): Block[] => {
    if (element.name === 'p') return paragraph(element);
    if (element.name === 'tbl') return [{ rows: findAll(element, 'tr').filter(isKept).map(cellsOf) }];
    return ooxmlBlocks(element);
  });
}

function shown(parent: Element | undefined): Element[] {
  const elements = elementsOf(parent).filter((element) => !UNSEEN.has(element.name));
  // A text box is stored once for each generation of Word.
  if (parent?.name !== 'AlternateContent') return elements;
  return elements.filter((choice) => findAll(choice, 't').length > 0).slice(0, 1);
}

function paragraph(element: Element): Block[] {
  let text = '';
  const boxes: Block[] = [];
  const walk = (parent: Element): void => {
    for (const child of shown(parent)) {
      if (child.name === 't') text += textOf(child).replaceAll('\n', ' ');
      else if (child.name === 'txbxContent') boxes.push(...ooxmlBlocks(child), '');
      else if (CHARACTERS.has(child.name)) text += CHARACTERS.get(child.name);
      else walk(child);
    }
  };
  walk(element);
  const isDeleted = childOf(element, 'pPr', 'rPr', 'del') !== undefined && text === '';
  return isDeleted ? boxes : [text, ...boxes];
}

function isKept(row: Element): boolean {
  return childOf(row, 'trPr', 'del') === undefined;
}

function cellsOf(row: Element): FlowCell[] {
  const before = childOf(row, 'trPr', 'gridBefore')?.attributes.val;
  const cells = findAll(row, 'tc')
    .filter((cell) => !/^(1|true)$/.test(cell.attributes.hMerge ?? ''))
    .map((cell) => ({
      blocks: ooxmlBlocks(cell),
      columnSpan: boundedCount(childOf(cell, 'tcPr', 'gridSpan')?.attributes.val ?? cell.attributes.gridSpan),
    }));
  return Number(before) > 0 ? [{ blocks: [], columnSpan: boundedCount(before) }, ...cells] : cells;
}
