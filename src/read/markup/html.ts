import type { Illustration } from '../image/illustrations.js';
import { joinPieces, type Piece } from '../superscripts.js';
import { type Block, boundedCount, type FlowCell, type FlowTable } from './flow.js';
import { HtmlView, hiddenColumns, LABEL } from './html-view.js';
import { withLabel } from './numbering.js';
import { type Element, findAll, type Node, parseTree, textOf } from './tree.js';

const MOST_COLUMNS = 16_384;
const POINTS_PER_PIXEL = 0.75;

const SPACED = new Set('p h1 h2 h3 h4 h5 h6 hr ul ol dl'.split(' '));
const LINES = new Set(
  'div li dt dd tr pre address article aside caption center fieldset figure footer form header main nav section'.split(
    ' ',
  ),
);

export interface HtmlPage {
  blocks: Block[];
  authors: string[];
  /** The pictures that the page holds in itself. */
  pictures: Illustration[];
  /** Some text is hidden, struck out or raised, which a plain version of the page would not show. */
  isStyled: boolean;
}

export function htmlBlocks(html: string): HtmlPage {
  const tree = parseTree(html, 'html');
  const authors = findAll(tree, 'meta')
    .filter((meta) => meta.attributes.name?.toLowerCase() === 'author')
    .map((meta) => meta.attributes.content ?? '');
  const { root, leavesOut } = new HtmlView(tree);
  const isStyled = leavesOut || findAll(root, 'sup').some((raised) => /\d\d/.test(textOf(raised)));
  return {
    blocks: blocksOf(root.children, false),
    authors,
    pictures: findAll(root, 'img').flatMap(pictureOf),
    isStyled,
  };
}

function pictureOf({ attributes: { src = '', width, height } }: Element, at: number): Illustration[] {
  const [prefix, extension] = /^data:image\/(\w+);base64,/i.exec(src) ?? [];
  if (!prefix) return [];
  const area = Number(width) * Number(height) * POINTS_PER_PIXEL ** 2 || undefined;
  return [
    {
      name: `picture-${at + 1}.${extension}`,
      bytes: () => Buffer.from(src.slice(prefix.length), 'base64'),
      area,
    },
  ];
}

function blocksOf(nodes: Node[], preformatted: boolean): Block[] {
  const blocks: Block[] = [];
  let line: Piece[] = [];
  /** A list item's number waits for its first line of text. */
  let label = '';
  const write = (text: string, raised = false): void => {
    if (text !== '') line.push({ text, raised });
  };
  const endLine = (evenIfEmpty = false): void => {
    if (line.length > 0) {
      blocks.push(withLabel(label, joinPieces(line).replaceAll('\u00a0', ' ')));
      label = '';
    } else if (evenIfEmpty) blocks.push('');
    line = [];
  };
  const add = (more: Block[]): void => {
    endLine();
    for (const block of more) blocks.push(block);
  };
  const walk = (node: Node, keepSpace: boolean, raised = false): void => {
    if (typeof node === 'string') {
      const text = keepSpace ? node : node.replace(/[ \t\n\r\f]+/g, ' ');
      write(!keepSpace && (line.at(-1)?.text ?? ' ').endsWith(' ') ? text.replace(/^ /, '') : text, raised);
      return;
    }
    const { name, attributes, children } = node;
    if (name === LABEL) label = withLabel(label, textOf(node));
    else if (name === 'br') endLine(true);
    else if (name === 'table') add(tableBlocks(node));
    else if (name === 'blockquote') add(quoted(blocksOf(children, keepSpace), attributes));
    else if (name === 'input')
      write(
        /^(hidden|password|checkbox|radio)$/i.test(attributes.type ?? '') ? '' : (attributes.value ?? ''),
      );
    else {
      // Outlook writes every line as a paragraph without margins.
      const gap = SPACED.has(name) && !/^Mso/i.test(attributes.class ?? '') ? [''] : [];
      const isBlock = SPACED.has(name) || LINES.has(name);
      if (isBlock) add(gap);
      for (const child of children) walk(child, keepSpace || name === 'pre', raised || name === 'sup');
      if (name === 'td' || name === 'th') write(' ');
      if (name === 'li') {
        endLine();
        label = '';
      }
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
  const hidden = hiddenColumns(table);
  const addRow = (cells: Element[]): void => {
    const row: FlowCell[] = [];
    const index = grid.rows.push(row) - 1;
    let column = 0;
    for (const { attributes, children } of cells) {
      for (; (coveredUntil[column] ?? 0) > index; column++) row.push({ blocks: [] });
      const columnSpan = boundedCount(attributes.colspan);
      row.push({ blocks: hidden[column] && columnSpan === 1 ? [] : blocksOf(children, false), columnSpan });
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
