import { type Block, boundedCount, type FlowCell, type FlowTable } from './flow.js';
import { type Element, findAll, type Node, parseTree } from './tree.js';

const MOST_COLUMNS = 16_384;

const UNSEEN = new Set('script style title template xml svg del select'.split(' '));
const SPACED = new Set('p h1 h2 h3 h4 h5 h6 hr ul ol dl'.split(' '));
const LINES = new Set(
  'div li dt dd tr pre address article aside caption center fieldset figure footer form header main nav section'.split(
    ' ',
  ),
);

export function htmlBlocks(html: string): { blocks: Block[]; authors: string[] } {
  const root = parseTree(html, 'html');
  const authors = findAll(root, 'meta')
    .filter((meta) => meta.attributes.name?.toLowerCase() === 'author')
    .map((meta) => meta.attributes.content ?? '');
  return { blocks: blocksOf(root.children, false), authors };
}

function blocksOf(nodes: Node[], preformatted: boolean): Block[] {
  const blocks: Block[] = [];
  let line = '';
  const endLine = (evenIfEmpty = false): void => {
    if (line !== '' || evenIfEmpty) blocks.push(line.replaceAll('\u00a0', ' '));
    line = '';
  };
  const add = (more: Block[]): void => {
    endLine();
    for (const block of more) blocks.push(block);
  };
  const walk = (node: Node, keepSpace: boolean): void => {
    if (typeof node === 'string') {
      const text = keepSpace ? node : node.replace(/[ \t\n\r\f]+/g, ' ');
      line += !keepSpace && (line === '' || line.endsWith(' ')) ? text.replace(/^ /, '') : text;
      return;
    }
    const { name, attributes, children } = node;
    if (UNSEEN.has(name)) return;
    if (name === 'br') endLine(true);
    else if (name === 'table') add(tableBlocks(node));
    else if (name === 'blockquote') add(quoted(blocksOf(children, keepSpace), attributes));
    else if (name === 'input')
      line += /^(hidden|password|checkbox|radio)$/i.test(attributes.type ?? '')
        ? ''
        : (attributes.value ?? '');
    else {
      // Outlook writes every line as a paragraph without margins.
      const gap = SPACED.has(name) && !/^Mso/i.test(attributes.class ?? '') ? [''] : [];
      const isBlock = SPACED.has(name) || LINES.has(name);
      if (isBlock) add(gap);
      for (const child of children) walk(child, keepSpace || name === 'pre');
      if (name === 'td' || name === 'th') line += ' ';
      if (isBlock) add(gap);
    }
  };
  for (const node of nodes) walk(node, preformatted);
  endLine();
  return blocks;
}

/** Mail programs mark the quotations that are earlier messages; any other is only an indent. */
function quoted(blocks: Block[], attributes: Element['attributes']): Block[] {
  const isReply =
    attributes.type === 'cite' ||
    /quote/i.test(attributes.class ?? '') ||
    /border-left/i.test(attributes.style ?? '');
  if (!isReply) return blocks;
  return blocks.map((block) =>
    typeof block === 'string' && block !== '' ? block.replace(/^/gm, '> ') : block,
  );
}

function tableBlocks(table: Element): Block[] {
  const grid: FlowTable = { rows: [] };
  const outside: Node[] = [];
  const coveredUntil: number[] = [];
  const addRow = (cells: Element[]): void => {
    const row: FlowCell[] = [];
    const index = grid.rows.push(row) - 1;
    let column = 0;
    for (const { attributes, children } of cells) {
      for (; (coveredUntil[column] ?? 0) > index; column++) row.push({ blocks: [] });
      const columnSpan = boundedCount(attributes.colspan);
      row.push({ blocks: blocksOf(children, false), columnSpan });
      const rowSpan = boundedCount(attributes.rowspan);
      for (let at = column; at < Math.min(column + columnSpan, MOST_COLUMNS); at++)
        coveredUntil[at] = index + rowSpan;
      column += columnSpan;
    }
  };
  // As in a browser, whatever stands in a table outside its cells is shown above it.
  const collect = (parent: Element): void => {
    const cells: Element[] = [];
    for (const child of parent.children) {
      if (typeof child === 'string') outside.push(child);
      else if (child.name === 'td' || child.name === 'th') cells.push(child);
      else if (child.name !== 'table' && findAll(child, 'td', 'th').length > 0) collect(child);
      else outside.push(child);
    }
    if (cells.length > 0) addRow(cells);
  };
  collect(table);
  return [...blocksOf(outside, false), grid];
}
