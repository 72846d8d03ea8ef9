import { latin1 } from '../../text/bytes.js';
import { decodeCodePage } from '../../text/encodings.js';
import type { Illustration } from '../image/illustrations.js';
import { joinPieces, type Piece } from '../superscripts.js';
import { type Block, eachOnce, type FlowCell, type FlowTable } from './flow.js';
import { htmlBlocks } from './html.js';
import { withLabel } from './numbering.js';
import {
  ColourTable,
  changedLook,
  changesLook,
  type Destination,
  ListTables,
  type RtfLook,
  RtfPicture,
} from './rtf-parts.js';
import { rtfTokens } from './rtf-tokens.js';

const CHARACTERS = new Map(
  Object.entries({
    line: '\n',
    tab: '\t',
    emdash: '—',
    endash: '–',
    bullet: '•',
    lquote: '‘',
    rquote: '’',
    ldblquote: '“',
    rdblquote: '”',
    emspace: ' ',
    enspace: ' ',
    '~': '\u00a0',
    _: '-',
    nestcell: '\t',
    nestrow: '\n',
  }),
);

/** `\fcharset` to Windows code page. */
const CHARSETS = new Map([
  [77, 10000],
  [128, 932],
  [129, 949],
  [134, 936],
  [136, 950],
  [161, 1253],
  [162, 1254],
  [163, 1258],
  [177, 1255],
  [178, 1256],
  [186, 1257],
  [204, 1251],
  [222, 874],
  [238, 1250],
]);

const UNSEEN =
  /^(fonttbl|stylesheet|info|pict|fldinst|objdata|annotation|shprslt|nonshppict|nonesttables|sp|xe|tc)$/;
const SEEN_THOUGH_OPTIONAL = /^(shpinst|shppict|do|htmltag|nesttableprops)$/;

/** One run of paragraphs and tables: the body, a header, a note or a text box. */
class Story {
  readonly blocks: Block[] = [];
  pieces: Piece[] = [];
  inTable = false;
  private cell: Block[] = [];
  private row: FlowCell[] = [];

  /** The number of the list item in hand. */
  label = '';

  takeLine(): string {
    const text = joinPieces(this.pieces);
    const line = text === '' && this.pieces.length > 0 ? '' : withLabel(this.label, text);
    [this.pieces, this.label] = [[], ''];
    return line;
  }

  endParagraph(): void {
    (this.inTable ? this.cell : this.blocks).push(this.takeLine());
  }

  endCell(): void {
    this.row.push({ blocks: [...this.cell, this.takeLine()] });
    this.cell = [];
  }

  endRow(): void {
    const last = this.blocks.at(-1);
    const table: FlowTable = typeof last === 'object' ? last : { rows: [] };
    if (table !== last) this.blocks.push(table);
    table.rows.push(this.row);
    this.row = [];
  }

  finish(): Block[] {
    if (this.row.length > 0) this.endRow();
    return [...this.blocks, ...this.cell, this.takeLine()];
  }
}

interface Group {
  /** Where text goes; nowhere in font tables, pictures and the like. */
  story?: Story;
  look: RtfLook;
  /** Receives the control words and text of a group that holds data, such as a colour table or a picture. */
  reader?: Destination;
  /** The paragraph has shading. */
  shaded?: boolean;
  list?: { id?: number; level?: number };
  /** Outlook wraps HTML in RTF, and marks what is there only for RTF's sake. */
  rtfOnly?: boolean;
  font?: number;
  /** How many characters follow `\u` for readers without Unicode. */
  fallback: number;
}

class Interpreter {
  readonly body = new Story();
  readonly stories = {
    header: [] as Story[],
    footer: [] as Story[],
    aside: [] as Story[],
    author: [] as Story[],
  };
  private readonly outer: Group[] = [];
  private group: Group = { story: this.body, look: {}, fallback: 1 };
  readonly pictures: RtfPicture[] = [];
  private readonly colours = new ColourTable();
  private readonly lists = new ListTables();
  /** The number or bullet that the paragraph in hand brought with it. */
  private printedLabel?: Story;
  private readonly fontPages = new Map<number | undefined, number | undefined>();
  private codePage = 1252;
  private pending = '';
  private toSkip = 0;
  private optional = false;

  constructor(private readonly isPlainPaper: boolean) {}

  /** True if the outermost group closed. */
  run(bytes: Uint8Array): boolean {
    for (const token of rtfTokens(bytes)) {
      if (token.kind === 'text') {
        if (this.group.reader) this.group.reader.text(token.bytes);
        else if (this.group.story) this.pending += token.bytes.slice(this.toSkip);
        this.toSkip = Math.max(0, this.toSkip - token.bytes.length);
        continue;
      }
      this.flush();
      if (token.kind === 'word') this.obey(token.word, token.value);
      else if (token.kind === 'open') this.outer.push({ ...this.group });
      else this.group = this.outer.pop() ?? this.group;
      if (token.kind === 'close' && this.outer.length === 0) return true;
    }
    this.flush();
    return false;
  }

  /** Bytes are decoded a run at a time, as one character may take two. */
  private flush(): void {
    const codePage = this.fontPages.get(this.group.font) ?? this.codePage;
    if (this.pending) this.write(decodeCodePage(Buffer.from(this.pending, 'latin1'), codePage));
    this.pending = '';
    this.toSkip = 0;
  }

  private get target(): Story | undefined {
    return this.group.look.deleted || this.group.look.hidden || this.group.rtfOnly
      ? undefined
      : this.group.story;
  }

  /** The colour behind the text in hand, where it is sure to be the page's own. */
  private get paper(): string | undefined {
    const { story, shaded } = this.group;
    return this.isPlainPaper && story === this.body && !story.inTable && !shaded ? '#ffffff' : undefined;
  }

  private write(text: string): void {
    const { look } = this.group;
    if (text)
      this.target?.pieces.push({
        text: this.colours.isLegible(look, this.paper) ? text : text.replace(/[^\t\n]/g, ''),
        raised: look.raised,
      });
  }

  private obey(word: string, value?: number): void {
    const wasOptional = this.optional;
    this.optional = word === '*';
    const { group } = this;
    const reader = this.readerFor(word);
    if (reader) Object.assign(group, { reader, story: undefined });
    else if (group.reader && !wasOptional) group.reader.word(word, value);
    else if (group.reader) group.reader = undefined;
    else if (/^(author|operator|manager|company|atnauthor|revtbl)$/.test(word)) this.begin('author');
    else if (/^header[lrf]?$/.test(word)) this.begin('header');
    else if (/^footer[lrf]?$/.test(word)) this.begin('footer');
    else if (/^(footnote|shptxt|dptxbxtext)$/.test(word) && this.target) this.begin('aside');
    else if (UNSEEN.test(word) || (wasOptional && !SEEN_THOUGH_OPTIONAL.test(word))) group.story = undefined;
    else if (word === 'ansicpg') this.codePage = value ?? 1252;
    else if (word === 'mac') this.codePage = 10000;
    else if (word === 'f') group.font = value;
    else if (word === 'fcharset') this.fontPages.set(group.font, CHARSETS.get(value ?? 0));
    else if (word === 'uc') group.fallback = Math.max(0, value ?? 1);
    else if (changesLook(word)) group.look = changedLook(group.look, word, value);
    else if (word === 'ls') group.list = { ...group.list, id: value };
    else if (word === 'ilvl') group.list = { ...group.list, level: value };
    else if (word === 'listtext' || word === 'pntext') this.beginLabel();
    else if (word === 'htmlrtf') group.rtfOnly = value !== 0;
    else if (word === 'htmltag') group.rtfOnly = false;
    else if (word === 'u') {
      this.write(String.fromCharCode((value ?? 0x20) & 0xffff));
      this.toSkip = group.fallback;
    } else this.layOut(word);
  }

  private layOut(word: string): void {
    const { story, rtfOnly } = this.group;
    if (!story || rtfOnly) return;
    if (word === 'pard') [this.group.list, this.group.shaded] = [undefined, false];
    if (word === 'cbpat' || word === 'shading') this.group.shaded = true;
    if ((word === 'par' || word === 'cell') && this.target) {
      const label = this.lists.labelOf(this.group.list?.id, this.group.list?.level ?? 0);
      const printed = this.printedLabel?.takeLine().trim();
      // Word's hollow bullet is the letter o.
      story.label = printed === undefined ? label : /^o$|^[^\p{L}\d]*$/u.test(printed) ? '' : printed;
      this.printedLabel = undefined;
    }
    if (word === 'par' || word === 'sect' || word === 'page') this.target?.endParagraph();
    else if (word === 'pard' || word === 'intbl') story.inTable = word === 'intbl';
    else if (word === 'cell') story.endCell();
    else if (word === 'row') story.endRow();
    else this.write(CHARACTERS.get(word) ?? '');
  }

  private readerFor(word: string): Destination | undefined {
    if (word === 'colortbl') return this.colours;
    if (word === 'listtable' || word === 'listoverridetable') return this.lists;
    if (word !== 'pict' || this.target !== this.body) return undefined;
    const picture = new RtfPicture();
    this.pictures.push(picture);
    return picture;
  }

  private beginLabel(): void {
    if (!this.target) return;
    this.printedLabel = new Story();
    this.group.story = this.printedLabel;
  }

  private begin(kind: keyof Interpreter['stories']): void {
    this.group.story = new Story();
    this.stories[kind].push(this.group.story);
  }
}

export function rtfBlocks(bytes: Uint8Array): {
  blocks: Block[];
  authors: string[];
  pictures: Illustration[];
  complete: boolean;
} {
  const interpreter = new Interpreter(!/\\(?:background|shpfblwtxt1|do\b)/.test(latin1(bytes)));
  const complete = interpreter.run(bytes);
  const body = interpreter.body.finish();
  if (latin1(bytes, 0, 200).includes('\\fromhtml')) {
    return { ...htmlBlocks(body.filter((block) => typeof block === 'string').join('\n')), complete };
  }
  const { header, footer, aside, author } = interpreter.stories;
  const once = (stories: Story[]): Block[] => eachOnce(stories.map((story) => story.finish()));
  const authors = author.flatMap((story) => story.takeLine().split(';')).filter((name) => name !== 'Unknown');
  const pictures = interpreter.pictures.map((picture, at) => picture.illustration(at));
  return { blocks: [...once(header), ...body, ...once(aside), ...once(footer)], authors, pictures, complete };
}
