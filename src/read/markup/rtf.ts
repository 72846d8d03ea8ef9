import { latin1 } from '../bytes.js';
import { decodeCodePage } from '../text/decode.js';
import { type Block, eachOnce, type FlowCell, type FlowTable } from './flow.js';
import { htmlBlocks } from './html.js';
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
  /^(fonttbl|colortbl|stylesheet|info|pict|fldinst|objdata|annotation|shprslt|nonshppict|nonesttables|sp|xe|tc)$/;
const SEEN_THOUGH_OPTIONAL = /^(shpinst|do|htmltag|nesttableprops)$/;

/** One run of paragraphs and tables: the body, a header, a note or a text box. */
class Story {
  readonly blocks: Block[] = [];
  line = '';
  inTable = false;
  private cell: Block[] = [];
  private row: FlowCell[] = [];

  endParagraph(): void {
    (this.inTable ? this.cell : this.blocks).push(this.line);
    this.line = '';
  }

  endCell(): void {
    this.row.push({ blocks: [...this.cell, this.line] });
    this.cell = [];
    this.line = '';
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
    return [...this.blocks, ...this.cell, this.line];
  }
}

interface Group {
  /** Where text goes; nowhere in font tables, pictures and the like. */
  story?: Story;
  deleted?: boolean;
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
  private group: Group = { story: this.body, fallback: 1 };
  private readonly fontPages = new Map<number | undefined, number | undefined>();
  private codePage = 1252;
  private pending = '';
  private toSkip = 0;
  private optional = false;

  /** True if the outermost group closed. */
  run(bytes: Uint8Array): boolean {
    for (const token of rtfTokens(bytes)) {
      if (token.kind === 'text') {
        if (this.group.story) this.pending += token.bytes.slice(this.toSkip);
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
    return this.group.deleted || this.group.rtfOnly ? undefined : this.group.story;
  }

  private write(text: string): void {
    if (this.target) this.target.line += text;
  }

  private obey(word: string, value?: number): void {
    const wasOptional = this.optional;
    this.optional = word === '*';
    const { group } = this;
    if (/^(author|operator|manager|company|atnauthor|revtbl)$/.test(word)) this.begin('author');
    else if (/^header[lrf]?$/.test(word)) this.begin('header');
    else if (/^footer[lrf]?$/.test(word)) this.begin('footer');
    else if (/^(footnote|shptxt|dptxbxtext)$/.test(word) && this.target) this.begin('aside');
    else if (UNSEEN.test(word) || (wasOptional && !SEEN_THOUGH_OPTIONAL.test(word))) group.story = undefined;
    else if (word === 'ansicpg') this.codePage = value ?? 1252;
    else if (word === 'mac') this.codePage = 10000;
    else if (word === 'f') group.font = value;
    else if (word === 'fcharset') this.fontPages.set(group.font, CHARSETS.get(value ?? 0));
    else if (word === 'uc') group.fallback = Math.max(0, value ?? 1);
    else if (word === 'deleted') group.deleted = value !== 0;
    else if (word === 'plain') group.deleted = false;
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
    if (word === 'par' || word === 'sect' || word === 'page') this.target?.endParagraph();
    else if (word === 'pard' || word === 'intbl') story.inTable = word === 'intbl';
    else if (word === 'cell') story.endCell();
    else if (word === 'row') story.endRow();
    else this.write(CHARACTERS.get(word) ?? '');
  }

  private begin(kind: keyof Interpreter['stories']): void {
    this.group.story = new Story();
    this.stories[kind].push(this.group.story);
  }
}

export function rtfBlocks(bytes: Uint8Array): { blocks: Block[]; authors: string[]; complete: boolean } {
  const interpreter = new Interpreter();
  const complete = interpreter.run(bytes);
  const body = interpreter.body.finish();
  if (latin1(bytes, 0, 200).includes('\\fromhtml')) {
    return { ...htmlBlocks(body.filter((block) => typeof block === 'string').join('\n')), complete };
  }
  const { header, footer, aside, author } = interpreter.stories;
  const once = (stories: Story[]): Block[] => eachOnce(stories.map((story) => story.finish()));
  const authors = author.flatMap((story) => story.line.split(';')).filter((name) => name !== 'Unknown');
  return { blocks: [...once(header), ...body, ...once(aside), ...once(footer)], authors, complete };
}
