const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});
const CARDINALS =
  'Zero One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve Thirteen Fourteen Fifteen Sixteen Seventeen Eighteen Nineteen Twenty'.split(
    ' ',
  );
const ORDINALS =
  'Zeroth First Second Third Fourth Fifth Sixth Seventh Eighth Ninth Tenth Eleventh Twelfth Thirteenth Fourteenth Fifteenth Sixteenth Seventeenth Eighteenth Nineteenth Twentieth'.split(
    ' ',
  );
const LARGEST_SPELT = 3999;

/** A list's number in one of Word's formats. After z come aa, bb, or with `lowerAlpha` and `upperAlpha` aa, ab. */
export function formatNumber(value: number, format: string): string {
  if (format === 'none' || format === 'bullet') return '';
  if (value < 1 || value > LARGEST_SPELT) return String(value);
  if (format.startsWith('upper')) return formatNumber(value, format.replace('upper', 'lower')).toUpperCase();
  const letter = String.fromCharCode(97 + ((value - 1) % 26));
  const rounds = Math.floor((value - 1) / 26);
  if (format === 'lowerLetter') return letter.repeat(rounds + 1);
  if (format === 'lowerAlpha') return rounds > 0 ? formatNumber(rounds, format) + letter : letter;
  if (format === 'lowerRoman') return roman(value);
  if (format === 'decimalZero') return String(value).padStart(2, '0');
  if (format === 'cardinalText') return CARDINALS[value] ?? String(value);
  if (format === 'ordinalText') return ORDINALS[value] ?? formatNumber(value, 'ordinal');
  if (format !== 'ordinal') return String(value);
  return value + ((Math.floor(value / 10) % 10 !== 1 && ['', 'st', 'nd', 'rd'][value % 10]) || 'th');
}

function roman(value: number): string {
  const [numeral, worth] = ROMAN.find(([, size]) => size <= value) ?? [];
  return numeral && worth ? numeral + roman(value - worth) : '';
}

export interface ListLevel {
  start: number;
  format: string;
  /** Such as `%1.%2`, in which `%1` is the outermost level's number. */
  pattern: string;
  /** Every level in the label is in figures, as in "1.1" under "Article I". */
  legal?: boolean;
  /** It starts again only after an item of one of this many outermost levels. By default, after any outer one. */
  restartsAfter?: number;
}

export const MOST_LEVELS = 10;

/** Counts the items of one list. Levels go from 0. */
export class ListCounter {
  private readonly counts: (number | undefined)[] = [];

  /** The next item of the level gets this number, or else the level's first. */
  restart(level: number, number?: number): void {
    this.counts[level] = number === undefined ? undefined : number - 1;
  }

  /** The label of the next item. A bullet gives none. */
  next(levels: (ListLevel | undefined)[], level: number): string {
    const own = levels[level];
    if (!own) return '';
    const { counts } = this;
    for (let outer = 0; outer < level; outer++) counts[outer] ??= levels[outer]?.start ?? 1;
    counts[level] = (counts[level] ?? own.start - 1) + 1;
    for (let inner = level + 1; inner < counts.length; inner++)
      if (level < (levels[inner]?.restartsAfter ?? inner)) counts[inner] = undefined;
    if (own.format === 'bullet') return '';
    return own.pattern.replace(/%(10|\d)/g, (_, place: string) => {
      const { format = 'decimal', start = 1 } = levels[Number(place) - 1] ?? {};
      return formatNumber(
        counts[Number(place) - 1] ?? start,
        own.legal && format !== 'decimalZero' ? 'decimal' : format,
      );
    });
  }
}

/** One of Word's lists. Those that share a definition share a counter, and go on from one another. */
export interface NumberedList {
  levels: (ListLevel | undefined)[];
  counter: ListCounter;
  /** Levels that start again where this list is first used. */
  restarts: Map<number, number>;
}

export function nextLabel({ levels, counter, restarts }: NumberedList, level: number): string {
  if (restarts.has(level)) counter.restart(level, restarts.get(level));
  restarts.delete(level);
  return counter.next(levels, level);
}

export function withLabel(label: string, text: string): string {
  return label.trim() === '' ? text : `${label.trim()} ${text}`;
}

/** The codes by which DOC, RTF and Word 2003's XML give a format. */
export const FORMAT_CODES = new Map(
  Object.entries({
    1: 'upperRoman',
    2: 'lowerRoman',
    3: 'upperLetter',
    4: 'lowerLetter',
    5: 'ordinal',
    6: 'cardinalText',
    7: 'ordinalText',
    22: 'decimalZero',
    23: 'bullet',
    255: 'none',
  }),
);

/** A level's pattern from DOC or RTF, where the characters from 0 to 8 stand for the levels' numbers. */
export function patternOf(coded: string): string {
  return [...coded]
    .map((character) => (character < '\t' ? `%${character.charCodeAt(0) + 1}` : character))
    .join('');
}
