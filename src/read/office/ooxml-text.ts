import { areAlike } from '../colours.js';
import { type Block, boundedCount, type FlowCell } from '../markup/flow.js';
import { formatNumber, withLabel } from '../markup/numbering.js';
import { childOf, type Element, elementsOf, findAll, textOf } from '../markup/tree.js';
import { joinPieces, type Piece } from '../superscripts.js';
import { type PictureUse, pictureOf } from './ooxml-pictures.js';
import { WordNumbering } from './word-numbering.js';
import { isOn, WordStyles } from './word-styles.js';

/** Deleted text, field codes, properties, and pronunciation guides. */
const UNSEEN = new Set('del moveFrom instrText pPr rPr sdtPr sectPr tcPr rt'.split(' '));

const CHARACTERS = new Map(Object.entries({ tab: '\t', ptab: '\t', br: '\n', cr: '\n', noBreakHyphen: '-' }));
const HIGHLIGHTS = new Map(
  Object.entries({
    black: '#000000',
    white: '#ffffff',
    red: '#ff0000',
    yellow: '#ffff00',
    green: '#00ff00',
    blue: '#0000ff',
    cyan: '#00ffff',
    magenta: '#ff00ff',
    darkBlue: '#000080',
    darkCyan: '#008080',
    darkGreen: '#008000',
    darkMagenta: '#800080',
    darkRed: '#800000',
    darkYellow: '#808000',
    darkGray: '#808080',
    lightGray: '#c0c0c0',
  }),
);
/** In half points. */
const SMALLEST_SIZE = 3;

/** What lies around a paragraph. */
interface Setting {
  /** The colour behind it, where that is known. */
  ground?: string;
  tableStyles: Element[];
}

/** The paragraphs and tables that a part shows. Word and PowerPoint name them alike. */
export class OoxmlText {
  /** The pictures that were met and are shown. */
  readonly pictures: PictureUse[] = [];
  /** Such as `footnote 2`, for each note whose mark is shown. */
  readonly notes = new Set<string>();
  private readonly styles: WordStyles;
  private readonly numbering: WordNumbering;
  /** PowerPoint's count for each level of the text box in hand. */
  private slideCounts: number[] = [];
  private hasText = false;

  constructor(private readonly document: { styles?: Element; numbering?: Element; paper?: string } = {}) {
    this.styles = new WordStyles(document.styles);
    this.numbering = new WordNumbering(document.numbering, this.styles);
  }

  blocksOf(
    parent: Element | undefined,
    setting: Setting = { ground: this.document.paper, tableStyles: [] },
  ): Block[] {
    if (parent?.name === 'txBody') this.slideCounts = [];
    return shown(parent).flatMap((element): Block[] => {
      if (element.name === 'p') return this.paragraph(element, setting);
      if (element.name === 'tbl') return [this.table(element, setting)];
      this.notePicture(element);
      return this.blocksOf(element, setting);
    });
  }

  private notePicture(element: Element): void {
    const picture = element.name === 'pic' || element.name === 'shape' ? pictureOf(element) : undefined;
    if (picture)
      this.pictures.push({ ...picture, leads: this.document.paper !== undefined && !this.hasText });
  }

  private paragraph(element: Element, setting: Setting): Block[] {
    const holders = this.styles.ofParagraph(element);
    const outer = [...holders.slice(1), ...setting.tableStyles];
    const ground = shaded(
      holders.map((holder) => childOf(holder, 'pPr', 'shd')).find(Boolean),
      setting.ground,
    );
    const pieces: Piece[] = [];
    const boxes: Block[] = [];
    const walk = (parent: Element, look: Look): void => {
      for (const child of shown(parent)) {
        const { name } = child;
        const text = name === 't' ? textOf(child).replaceAll('\n', ' ') : CHARACTERS.get(name);
        if (text !== undefined)
          pieces.push({ text: look.legible ? text : text.replace(/[^\t\n]/g, ''), raised: look.raised });
        else if (name === 'txbxContent') boxes.push(...this.blocksOf(child, { tableStyles: [] }), '');
        else if (/^(foot|end)noteReference$/.test(name))
          this.notes.add(`${name.replace('Reference', '')} ${child.attributes.id}`);
        else if (name === 'r') {
          const properties = this.styles.ofRun(child, outer);
          if (!isOn(properties.get('vanish'))) walk(child, lookOf(child, properties, ground));
        } else {
          this.notePicture(child);
          walk(child, look);
        }
      }
    };
    walk(element, { legible: true, raised: false });
    const text = joinPieces(pieces);
    this.hasText ||= text.trim() !== '';
    const mark = this.styles.ofRun(childOf(element, 'pPr'), outer);
    const isGone = mark.has('del') || mark.has('moveFrom') || isOn(mark.get('vanish'));
    if (isGone && text === '') return boxes;
    const label = this.numbering.labelOf(element) || (text && this.slideLabel(element));
    // A clause that is struck out still uses up its number.
    return [text === '' && pieces.length > 0 ? '' : withLabel(label, text), ...boxes];
  }

  private slideLabel(paragraph: Element): string {
    const properties = childOf(paragraph, 'pPr');
    const { type, startAt = '1' } = childOf(properties, 'buAutoNum')?.attributes ?? {};
    const level = boundedCount(String(Number(properties?.attributes.lvl ?? 0) + 1)) - 1;
    const count = (this.slideCounts[level] ?? Number(startAt) - 1) + 1;
    this.slideCounts.length = level;
    if (!type) return '';
    this.slideCounts[level] = count;
    const kind = type.startsWith('alpha') ? 'Letter' : type.startsWith('roman') ? 'Roman' : '';
    const number = formatNumber(count, kind && (type.includes('Uc') ? 'upper' : 'lower') + kind);
    return type.endsWith('Both')
      ? `(${number})`
      : number + (type.endsWith('ParenR') ? ')' : type.endsWith('Period') ? '.' : '');
  }

  private table(table: Element, setting: Setting): Block {
    const tableStyles = this.styles.chain(childOf(table, 'tblPr', 'tblStyle')?.attributes.val);
    const isBanded = tableStyles.some((style) => findAll(style, 'shd', 'tblStylePr').length > 0);
    const ground = shaded(childOf(table, 'tblPr', 'shd'), isBanded ? undefined : setting.ground);
    const rows = findAll(table, 'tr').filter(
      (row) => !childOf(row, 'trPr', 'del') && !isOn(childOf(row, 'trPr', 'hidden')),
    );
    return { rows: rows.map((row) => this.cellsOf(row, { ground, tableStyles })) };
  }

  private cellsOf(row: Element, setting: Setting): FlowCell[] {
    const before = childOf(row, 'trPr', 'gridBefore')?.attributes.val;
    const cells = findAll(row, 'tc')
      .filter((cell) => !/^(1|true)$/.test(cell.attributes.hMerge ?? ''))
      .map((cell) => ({
        blocks: this.blocksOf(cell, {
          ...setting,
          ground: shaded(childOf(cell, 'tcPr', 'shd'), setting.ground),
        }),
        columnSpan: boundedCount(
          childOf(cell, 'tcPr', 'gridSpan')?.attributes.val ?? cell.attributes.gridSpan,
        ),
      }));
    return Number(before) > 0 ? [{ blocks: [], columnSpan: boundedCount(before) }, ...cells] : cells;
  }
}

function shown(parent: Element | undefined): Element[] {
  const elements = elementsOf(parent).filter(
    (element) => !UNSEEN.has(element.name) && !isHiddenShape(element),
  );
  // A text box or a picture is stored once for each generation of Word.
  if (parent?.name !== 'AlternateContent') return elements;
  const worded = elements.find((choice) => findAll(choice, 't').length > 0);
  return worded ? [worded] : elements.slice(0, 1);
}

function isHiddenShape(element: Element): boolean {
  if (/visibility:\s*hidden/.test(element.attributes.style ?? '')) return true;
  if (!/^(sp|pic|grpSp|graphicFrame|wsp|anchor|inline)$/.test(element.name)) return false;
  const identity = [element, elementsOf(element)[0]]
    .map((holder) => childOf(holder, 'cNvPr') ?? childOf(holder, 'docPr'))
    .find(Boolean);
  return /^(1|true)$/.test(identity?.attributes.hidden ?? '');
}

interface Look {
  legible: boolean;
  raised: boolean;
}

/** Word gives a run's properties as elements, and PowerPoint as attributes. */
function lookOf(run: Element, properties: Map<string, Element>, around: string | undefined): Look {
  const { strike = 'noStrike', baseline } = childOf(run, 'rPr')?.attributes ?? {};
  const setting = (name: string): string | undefined => properties.get(name)?.attributes.val;
  const isStruck = strike !== 'noStrike' || isOn(properties.get('strike')) || isOn(properties.get('dstrike'));
  const highlight = setting('highlight') ?? 'none';
  const ground = highlight === 'none' ? shaded(properties.get('shd'), around) : HIGHLIGHTS.get(highlight);
  // The automatic colour turns white on dark shading, but stays black under a highlighter.
  const colour = hexColour(setting('color')) ?? (highlight === 'black' ? '#000000' : undefined);
  const isLost =
    (areAlike(colour, ground) && !properties.has('textOutline')) || Number(setting('sz')) < SMALLEST_SIZE;
  const raised =
    setting('vertAlign') === 'superscript' ||
    Number(setting('position')) > 3 ||
    Number.parseFloat(baseline ?? '') > 0;
  return { legible: !isStruck && !isLost, raised };
}

function hexColour(value: string | undefined): string | undefined {
  return /^[\da-f]{6}$/i.test(value ?? '') ? `#${value}` : undefined;
}

function shaded(shading: Element | undefined, behind: string | undefined): string | undefined {
  const { val = 'clear', fill, color } = shading?.attributes ?? {};
  if (val === 'solid') return hexColour(color) ?? '#000000';
  return val === 'clear' || val === 'nil' ? (hexColour(fill) ?? behind) : undefined;
}
