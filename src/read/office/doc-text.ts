import { decodeCodePage } from '../../text/encodings.js';
import type { Block, FlowCell } from '../markup/flow.js';
import { type NumberedList, nextLabel, withLabel } from '../markup/numbering.js';
import { countBelow } from '../sorted.js';
import { joinPieces, type Piece as TextPiece } from '../superscripts.js';
import {
  formattingOf,
  overlaid,
  PROPERTY,
  type Properties,
  piecesOf,
  SHADINGS,
  stylesOf,
  TABLE,
} from './doc-format.js';
import { listsOf } from './doc-lists.js';

const [FIELD_START, FIELD_RESULT, FIELD_END] = ['\x13', '\x14', '\x15'];
const [PICTURE, CELL_END] = ['\x01', '\x07'];
const CHARACTERS = new Map(Object.entries({ '\t': '\t', '\v': '\n', '\f': '\n', '\x0e': '\n', '\x1e': '-' }));
const [SUPERSCRIPT, BLACK, AUTOMATIC, WHITE] = [1, 1, 0xff000000, 0xffffff];

/** The stories of a DOC file as Word shows them. */
export class DocText {
  /** Where the pictures that were met and are shown lie in the data stream. */
  readonly pictures: number[] = [];
  private readonly text: string;
  private readonly pieces;
  private readonly pieceStarts: number[];
  private readonly styles: Properties[];
  private readonly lists: (NumberedList | undefined)[];
  /** No shape lies on the page, so unshaded text stands on white. */
  private readonly isPlainPaper: boolean;
  private readonly characterAt;
  private readonly paragraphAt;

  constructor(
    private readonly main: Buffer,
    private readonly table: Buffer,
    data: Buffer,
  ) {
    const onwards = (at: number): Buffer => table.subarray(main.readUInt32LE(at));
    this.pieces = piecesOf(onwards(TABLE.pieces));
    this.pieceStarts = this.pieces.map(({ start }) => start);
    let allowance = main.length;
    this.text = this.pieces
      .map(({ start, end, offset, bytesPerCharacter }) => {
        const size = (end - start) * bytesPerCharacter;
        allowance -= end - start;
        if (size < 0 || allowance < 0 || offset + size > main.length)
          throw new Error('its text runs past its end');
        const bytes = main.subarray(offset, offset + size);
        return bytesPerCharacter === 1 ? decodeCodePage(bytes, 1252) : bytes.toString('utf16le');
      })
      .join('');
    this.styles = stylesOf(this.part(TABLE.styles));
    const hasLists = this.part(TABLE.lists).length > 0 && this.part(TABLE.listUses).length > 0;
    this.lists = hasLists ? listsOf(onwards(TABLE.lists), onwards(TABLE.listUses)) : [];
    this.isPlainPaper = this.part(TABLE.shapes).length + this.part(TABLE.marginShapes).length === 0;
    this.characterAt = formattingOf('characters', this.part(TABLE.characters), main, data);
    this.paragraphAt = formattingOf('paragraphs', this.part(TABLE.paragraphs), main, data);
  }

  /** One of the tables that the file information block points to. */
  part(at: number): Buffer {
    return this.table.subarray(this.main.readUInt32LE(at)).subarray(0, this.main.readUInt32LE(at + 4));
  }

  /** From and to a character of the whole text. */
  blocksOf(from: number, to: number): Block[] {
    const blocks: Block[] = [];
    let [cell, row]: [Block[], FlowCell[]] = [[], []];
    /** For each open field, whether its code is still being read. */
    const fields: boolean[] = [];
    let start = from;
    for (const { 0: written } of this.text.slice(from, to).matchAll(PARAGRAPH)) {
      const end = start + written.length;
      const own = this.propertiesAt(end - 1, this.paragraphAt);
      const style = overlaid(this.styles[own.get(PROPERTY.paragraphStyle) ?? 0] ?? new Map(), own);
      const lines = this.paragraph(start, end, style, fields);
      start = end;
      if (style.get(PROPERTY.endsRow)) {
        const last = blocks.at(-1);
        if (typeof last === 'object') last.rows.push(row);
        else blocks.push({ rows: [row] });
        row = [];
      } else if (written.endsWith(CELL_END)) {
        row.push({ blocks: [...cell, ...lines] });
        cell = [];
      } else (style.get(PROPERTY.inTable) ? cell : blocks).push(...lines);
    }
    return [...blocks, ...(row.length > 0 ? [{ rows: [row] }] : []), ...cell];
  }

  private propertiesAt(position: number, lookUp: (offset: number) => Properties): Properties {
    const piece = this.pieces[countBelow(this.pieceStarts, position + 1) - 1];
    if (!piece) return new Map();
    const stored = lookUp(piece.offset + (position - piece.start) * piece.bytesPerCharacter);
    return piece.changes.size > 0 ? new Map([...stored, ...piece.changes]) : stored;
  }

  private paragraph(start: number, end: number, style: Properties, fields: boolean[]): string[] {
    const pieces: TextPiece[] = [];
    let [last, look]: [Properties | undefined, Properties] = [undefined, style];
    let [isStruck, legible] = [false, true];
    for (let at = start; at < end; at++) {
      const character = this.text.charAt(at);
      const own = this.propertiesAt(at, this.characterAt);
      if (own !== last)
        look = overlaid(overlaid(style, this.styles[own.get(PROPERTY.characterStyle) ?? -1]), own);
      if (own !== last) legible = isLegible(look, this.isPlainPaper);
      if (character === FIELD_START) fields.push(true);
      else if (character === FIELD_RESULT) fields.splice(-1, 1, false);
      else if (character === FIELD_END) fields.pop();
      const text = character < ' ' ? (CHARACTERS.get(character) ?? '') : character;
      const isShown = !isGone(look) && !fields.includes(true);
      const picture = look.get(PROPERTY.picture);
      if (isShown && character === PICTURE && picture !== undefined) this.pictures.push(picture);
      if (own !== last) pieces.push({ text: '', raised: look.get(PROPERTY.script) === SUPERSCRIPT });
      last = own;
      isStruck ||= text !== '' && !legible;
      const piece = pieces.at(-1);
      if (piece && isShown && (legible || character < ' ')) piece.text += text;
    }
    const text = joinPieces(pieces);
    if (text === '' && isGone(look)) return [];
    const list = this.lists[style.get(PROPERTY.list) ?? 0];
    const label = list ? nextLabel(list, style.get(PROPERTY.listLevel) ?? 0) : '';
    return [text === '' && isStruck ? '' : withLabel(label, text)];
  }
}

const PARAGRAPH = new RegExp(`[^\\r${CELL_END}]*[\\r${CELL_END}]|[^\\r${CELL_END}]+`, 'g');

function isGone(look: Properties): boolean {
  return Boolean(look.get(PROPERTY.deleted) || look.get(PROPERTY.hidden));
}

function isLegible(look: Properties, isPlainPaper: boolean): boolean {
  const colour = look.get(PROPERTY.colour) ?? AUTOMATIC;
  const isBlack = colour === 0 || (colour === AUTOMATIC && (look.get(PROPERTY.paletteColour) ?? 0) <= BLACK);
  const isBlackedOut = isBlack && look.get(PROPERTY.highlight) === BLACK;
  const isOnWhite =
    isPlainPaper && ![PROPERTY.inTable, PROPERTY.highlight, ...SHADINGS].some((code) => look.get(code));
  return (
    !(colour === WHITE && isOnWhite) &&
    !look.get(PROPERTY.struck) &&
    !look.get(PROPERTY.struckTwice) &&
    !isBlackedOut
  );
}
