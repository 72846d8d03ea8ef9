import { type Block, boundedCount, eachOnce, type FlowCell, flowContent } from '../markup/flow.js';
import { type Element, elementsOf, findAll, type Node, textOf } from '../markup/tree.js';
import { metadataNames } from '../metadata-names.js';
import type { Reading } from '../reader.js';

/** Deleted text, comments, pictures' descriptions and data, and the patterns that indexes are made from. */
const UNSEEN = /^(tracked-changes|annotation|note-citation|title|desc|binary-data|forms|.*-source)$/;
const FLOATING = /^(frame|text-box|custom-shape|rect|g|note|ellipse|caption)$/;

/** OpenDocument text and slides. A flat file is its own content and styles. */
export function readOdf(format: string, content: Element, styles: Element, authors: string[]): Reading {
  const margins = (side: string): Block[] =>
    eachOnce(
      findAll(styles, 'master-page')
        .flatMap((page) => findAll(page, side, `${side}-left`, `${side}-first`))
        .filter((margin) => margin.attributes.display !== 'false')
        .map(blocksOf),
    );
  const body = findAll(content, 'body').flatMap(blocksOf);
  return {
    format,
    ...flowContent([...margins('header'), '', ...body, '', ...margins('footer')]),
    ...metadataNames([...authors, ...findAll(content, 'creator', 'initial-creator').map(textOf)]),
  };
}

function blocksOf(parent: Element): Block[] {
  return elementsOf(parent).flatMap((element): Block[] => {
    if (UNSEEN.test(element.name)) return [];
    if (element.name === 'p' || element.name === 'h') return paragraph(element);
    if (element.name === 'table') return [{ rows: findAll(element, 'table-row').map(cellsOf) }];
    return /^(text-box|page)$/.test(element.name) ? [...blocksOf(element), ''] : blocksOf(element);
  });
}

export function paragraph(element: Element): Block[] {
  let text = '';
  const floating: Block[] = [];
  const walk = (node: Node): void => {
    if (typeof node === 'string') text += node.replace(/[ \t\n]+/g, ' ');
    else if (node.name === 's') text += ' '.repeat(boundedCount(node.attributes.c));
    else if (node.name === 'tab') text += '\t';
    else if (node.name === 'line-break') text += '\n';
    else if (FLOATING.test(node.name)) floating.push(...blocksOf(node));
    // A title field shows text, unlike a picture's title, which only frames hold.
    else if (node.name === 'title' || !UNSEEN.test(node.name)) node.children.forEach(walk);
  };
  element.children.forEach(walk);
  return [text, ...floating];
}

function cellsOf(row: Element): FlowCell[] {
  const cells: FlowCell[] = [];
  let covered = 0;
  for (const cell of findAll(row, 'table-cell', 'covered-table-cell')) {
    const columnSpan = boundedCount(cell.attributes['number-columns-spanned']);
    const blocks = cell.name === 'table-cell' ? blocksOf(cell) : [];
    // Repeating a cell that holds a table would multiply at every depth.
    const isPlain = blocks.every((block) => typeof block === 'string');
    for (
      let copy = isPlain ? boundedCount(cell.attributes['number-columns-repeated']) : 1;
      copy > 0;
      copy--
    ) {
      // A covered cell lies under its neighbour's span, or else under a cell of an earlier row.
      if (cell.name !== 'table-cell' && covered-- > 0) continue;
      cells.push({ blocks, columnSpan });
      covered = columnSpan - 1;
    }
  }
  return cells;
}
