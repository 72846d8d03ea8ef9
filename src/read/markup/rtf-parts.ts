import { areAlike } from '../colours.js';
import type { Illustration } from '../image/illustrations.js';
import { FORMAT_CODES, ListCounter, type ListLevel, patternOf } from './numbering.js';

/** A group that holds data, and no text of the document. */
export interface Destination {
  word(word: string, value: number | undefined): void;
  /** One character for each byte. */
  text(bytes: string): void;
}

/** Colours are places in the colour table. */
export interface RtfLook {
  deleted?: boolean;
  hidden?: boolean;
  struck?: boolean;
  raised?: boolean;
  colour?: number;
  highlight?: number;
  shading?: number;
}

const SWITCHES = new Map<string, keyof RtfLook>(
  Object.entries({
    deleted: 'deleted',
    v: 'hidden',
    strike: 'struck',
    striked: 'struck',
    super: 'raised',
    up: 'raised',
  } as const),
);
const COLOURS = new Map<string, keyof RtfLook>(
  Object.entries({ cf: 'colour', highlight: 'highlight', chcbpat: 'shading', cb: 'shading' } as const),
);

export function changesLook(word: string): boolean {
  return SWITCHES.has(word) || COLOURS.has(word) || word === 'plain' || word === 'nosupersub';
}

export function changedLook(look: RtfLook, word: string, value: number | undefined): RtfLook {
  const [flag, colour] = [SWITCHES.get(word), COLOURS.get(word)];
  if (flag) return { ...look, [flag]: value !== 0 };
  if (colour) return { ...look, [colour]: value };
  return word === 'plain' ? {} : { ...look, raised: false };
}

export class ColourTable implements Destination {
  private readonly colours: (string | undefined)[] = [];
  private channels: number[] = [];

  word(word: string, value = 0): void {
    if (/^(red|green|blue)$/.test(word)) this.channels.push(value);
  }

  text(bytes: string): void {
    for (const _ of bytes.matchAll(/;/g)) {
      this.colours.push(
        this.channels.length === 3 ? `#${Buffer.from(this.channels).toString('hex')}` : undefined,
      );
      this.channels = [];
    }
  }

  isLegible({ struck, colour = 0, highlight = 0, shading = 0 }: RtfLook, paper?: string): boolean {
    // The automatic colour turns white on dark shading, but stays black under a highlighter.
    const ink = this.colours[colour] ?? (highlight ? '#000000' : undefined);
    const ground = highlight || shading;
    return !struck && !areAlike(ink, ground ? this.colours[ground] : paper);
  }
}

interface List {
  levels: ListLevel[];
  counter: ListCounter;
}

/** The list table and its overrides. Most writers also print each number, and then these are not needed. */
export class ListTables implements Destination {
  private readonly byId = new Map<number | undefined, List>();
  private readonly byOverride = new Map<number | undefined, List | undefined>();
  private levels: ListLevel[] = [];
  private isOverride = false;
  private listId?: number;
  private pattern?: string;

  word(word: string, value: number | undefined): void {
    const level = this.levels.at(-1);
    if (word === 'list' || word === 'listoverride') [this.levels, this.isOverride] = [[], word !== 'list'];
    else if (word === 'listlevel') this.levels.push({ start: 1, format: 'decimal', pattern: '' });
    else if (word === 'listid' && !this.isOverride)
      this.byId.set(value, { levels: this.levels, counter: new ListCounter() });
    else if (word === 'listid') this.listId = value;
    else if (word === 'ls') this.byOverride.set(value, this.byId.get(this.listId));
    else if (word === 'leveltext' || word === 'levelnumbers')
      this.pattern = word === 'leveltext' ? '' : undefined;
    else if (level && word === 'levelstartat') level.start = value ?? 1;
    else if (level && word === 'levelnfc') level.format = FORMAT_CODES.get(String(value)) ?? 'decimal';
    else if (level && word === 'levellegal') level.legal = value !== 0;
  }

  /** A pattern is its length, and then characters, of which the first nine stand for the levels' numbers. */
  text(bytes: string): void {
    const level = this.levels.at(-1);
    if (this.pattern === undefined || !level) return;
    this.pattern += bytes.slice(0, 256);
    level.pattern = patternOf(this.pattern.slice(1, 1 + this.pattern.charCodeAt(0)));
  }

  labelOf(id: number | undefined, level: number): string {
    const list = this.byOverride.get(id);
    return list?.counter.next(list.levels, level) ?? '';
  }
}

const TWIPS_PER_POINT = 20;

export class RtfPicture implements Destination {
  private readonly settings = new Map<string, number | undefined>();
  private readonly digits: string[] = [];

  word(word: string, value: number | undefined): void {
    this.settings.set(word, value);
  }

  text(bytes: string): void {
    this.digits.push(bytes);
  }

  illustration(at: number): Illustration {
    const setting = (word: string, usual = 0): number => this.settings.get(word) ?? usual;
    const [width, height] = [setting('picwgoal'), setting('pichgoal')];
    const scale = (setting('picscalex', 100) * setting('picscaley', 100)) / 10_000;
    return {
      name: `picture-${at + 1}.${this.settings.has('jpegblip') ? 'jpg' : 'png'}`,
      bytes: () => Buffer.from(this.digits.join('').replace(/\s/g, ''), 'hex'),
      area: (width * height * scale) / TWIPS_PER_POINT ** 2 || undefined,
      cropped: ['l', 't', 'r', 'b'].map(
        (edge, side) => setting(`piccrop${edge}`) / (side % 2 ? height : width) || 0,
      ),
    };
  }
}
