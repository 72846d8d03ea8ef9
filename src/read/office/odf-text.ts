import { areAlike } from '../colours.js';
import { type Block, boundedCount, type FlowCell } from '../markup/flow.js';
import { ListCounter, type ListLevel, withLabel } from '../markup/numbering.js';
import { childOf, type Element, elementsOf, findAll, type Node } from '../markup/tree.js';
import { joinPieces, type Piece } from '../superscripts.js';
import type { OdfStyles } from './odf-styles.js';

/** Deleted text, comments, pictures' descriptions and data, saved list numbers, and the patterns of indexes. */
const UNSEEN = /^(tracked-changes|annotation|note-citation|title|desc|binary-data|forms|number|.*-source)$/;
const FLOATING = /^(frame|text-box|custom-shape|rect|g|note|ellipse|caption)$/;

interface List {
  levels: (ListLevel | undefined)[];
  counter: ListCounter;
}

/** What lies around a paragraph. */
interface Setting {
  /** The colour behind it, where that is known. */
  ground?: string;
  list?: List & { level: number };
}

type Properties = ReturnType<OdfStyles['properties']>;

/** The paragraphs and tables that an OpenDocument file shows, taken in document order. */
export class OdfText {
  /** The frames with pictures that were met and are shown. */
  readonly pictures: { frame: Element; leads: boolean }[] = [];
  private hasText = false;
  private readonly headings = new ListCounter();
  /** By a list's id, and by its style's name for the last list in that style. */
  private readonly counters = new Map<string, ListCounter>();

  constructor(private readonly styles: OdfStyles) {}

  blocksOf(parent: Element, setting: Setting = {}): Block[] {
    if (parent.name === 'frame' && childOf(parent, 'image'))
      this.pictures.push({ frame: parent, leads: !this.hasText });
    return elementsOf(parent).flatMap((element) => this.blockOf(element, setting));
  }

  private blockOf(element: Element, setting: Setting): Block[] {
    const { name } = element;
    if (UNSEEN.test(name) || this.isHidden(element)) return [];
    if (name === 'p' || name === 'h')
      return this.paragraph(element, setting, this.headingLabel(element, setting));
    if (name === 'list') return this.list(element, setting);
    if (name === 'table') return [this.table(element)];
    const blocks = this.blocksOf(element, name === 'section' ? {} : setting);
    return /^(text-box|page)$/.test(name) ? [...blocks, ''] : blocks;
  }

  private isHidden({ name, attributes }: Element): boolean {
    if (name === 'page')
      return (
        this.styles.properties('drawing-page', attributes['style-name'], 'drawing-page').visibility ===
        'hidden'
      );
    if (name === 'section')
      return (
        attributes.display === 'none' ||
        (attributes.display === 'condition' && attributes['is-hidden'] !== 'false')
      );
    return (
      attributes.display === 'none' ||
      attributes['is-hidden'] === 'true' ||
      (name === 'hidden-text' && attributes['is-hidden'] !== 'false')
    );
  }

  private headingLabel({ name, attributes }: Element, setting: Setting): string {
    if (name !== 'h' || setting.list || attributes['is-list-header'] === 'true') return '';
    if (this.styles.properties('paragraph', attributes['style-name'])['list-style-name'] === '') return '';
    const level = boundedCount(attributes['outline-level']) - 1;
    if (attributes['restart-numbering'] === 'true')
      this.headings.restart(level, Number(attributes['start-value']) || undefined);
    return this.headings.next(this.styles.outline, level);
  }

  private list(element: Element, setting: Setting): Block[] {
    const { attributes } = element;
    const outer = setting.list;
    const first = findAll(element, 'p', 'h')[0]?.attributes['style-name'];
    const style =
      attributes['style-name'] ??
      (outer ? undefined : this.styles.properties('paragraph', first)['list-style-name']);
    const continued =
      attributes['continue-list'] ?? (attributes['continue-numbering'] === 'true' ? `style ${style}` : '');
    const counter = outer?.counter ?? this.counters.get(continued) ?? new ListCounter();
    if (!outer) this.counters.set(`style ${style}`, counter).set(attributes.id ?? 'none', counter);
    const list = {
      levels: this.styles.list(style) ?? outer?.levels ?? [],
      counter,
      level: (outer?.level ?? -1) + 1,
    };
    const inner = { ...setting, list };
    return elementsOf(element).flatMap((item) =>
      elementsOf(item).flatMap((child, at) => {
        const isNumbered =
          item.name === 'list-item' &&
          /^[ph]$/.test(child.name) &&
          elementsOf(item).findIndex(({ name }) => /^(p|h|list)$/.test(name)) === at;
        if (!isNumbered || this.isHiddenParagraph(child)) return this.blockOf(child, inner);
        if (item.attributes['start-value'])
          counter.restart(list.level, Number(item.attributes['start-value']));
        return this.paragraph(child, inner, counter.next(list.levels, list.level));
      }),
    );
  }

  private isHiddenParagraph(element: Element): boolean {
    const isSwitchedOff = elementsOf(element).some(
      ({ name, attributes }) => name === 'hidden-paragraph' && attributes['is-hidden'] !== 'false',
    );
    return (
      isSwitchedOff ||
      (this.styles.properties('paragraph', element.attributes['style-name'], 'text').display === 'none' &&
        !childOf(element, 'span'))
    );
  }

  paragraph(element: Element, setting: Setting = {}, label = ''): Block[] {
    if (this.isHiddenParagraph(element)) return [];
    const style = element.attributes['style-name'];
    const box = {
      ...this.styles.properties('paragraph', style, 'paragraph'),
      ...this.styles.properties('paragraph', style, 'graphic'),
    };
    const ground = /^(none)?$/.test(box.fill ?? '')
      ? (colourOf(box['background-color']) ?? setting.ground)
      : undefined;
    const pieces: Piece[] = [];
    const floating: Block[] = [];
    const walk = (node: Node, look: Properties): void => {
      const write = (text: string): void => {
        pieces.push({
          text: isLegible(look, ground) ? text : text.replace(/[^\t\n]/g, ''),
          raised: /^(super|[1-9])/.test(look['text-position'] ?? ''),
        });
      };
      if (typeof node === 'string') write(node.replace(/[ \t\n]+/g, ' '));
      else if (this.isHidden(node)) return;
      else if (node.name === 's') write(' '.repeat(boundedCount(node.attributes.c)));
      else if (node.name === 'tab') write('\t');
      else if (node.name === 'line-break') write('\n');
      else if (FLOATING.test(node.name))
        floating.push(...(look.display === 'none' ? [] : this.blocksOf(node)));
      // A title field shows text, unlike a picture's title, which only frames hold.
      else if (node.name === 'title' || !UNSEEN.test(node.name)) {
        const inner = { ...look, ...this.styles.properties('text', node.attributes['style-name'], 'text') };
        for (const child of node.children) walk(child, inner);
      }
    };
    const look = this.styles.properties('paragraph', style, 'text');
    for (const child of element.children) walk(child, look);
    const text = joinPieces(pieces);
    this.hasText ||= text.trim() !== '';
    return [text === '' && pieces.length > 0 ? '' : withLabel(label, text), ...floating];
  }

  private table(table: Element): Block {
    const rows = findAll(table, 'table-row').filter(
      ({ attributes }) => (attributes.visibility ?? 'visible') === 'visible',
    );
    return { rows: rows.map((row) => this.cellsOf(row)) };
  }

  private cellsOf(row: Element): FlowCell[] {
    const cells: FlowCell[] = [];
    let covered = 0;
    for (const cell of findAll(row, 'table-cell', 'covered-table-cell')) {
      const columnSpan = boundedCount(cell.attributes['number-columns-spanned']);
      const ground = colourOf(
        this.styles.properties('table-cell', cell.attributes['style-name'], 'table-cell')['background-color'],
      );
      const blocks = cell.name === 'table-cell' ? this.blocksOf(cell, { ground }) : [];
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
}

function colourOf(value: string | undefined): string | undefined {
  return value?.startsWith('#') ? value : undefined;
}

function isLegible(look: Properties, ground: string | undefined): boolean {
  const isStruck = (look['text-line-through-style'] ?? 'none') !== 'none';
  const colour = look['use-window-font-color'] === 'true' ? undefined : look.color;
  return (
    look.display !== 'none' && !isStruck && !areAlike(colour, colourOf(look['background-color']) ?? ground)
  );
}
