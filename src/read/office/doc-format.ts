import { countBelow } from '../sorted.js';

/** The structures of Word's binary format, [MS-DOC], that say where text lies and how it is styled. */

/** Property values by their codes. Later ones replace earlier ones. */
export type Properties = Map<number, number>;

export const PROPERTY = {
  deleted: 0x0800,
  struck: 0x0837,
  hidden: 0x083c,
  highlight: 0x2a0c,
  paletteColour: 0x2a42,
  script: 0x2a48,
  struckTwice: 0x2a53,
  characterStyle: 0x4a30,
  colour: 0x6870,
  picture: 0x6a03,
  inTable: 0x2416,
  endsRow: 0x2417,
  listLevel: 0x260a,
  list: 0x460b,
  paragraphStyle: 0x4600,
  storedElsewhere: 0x6646,
};

/** The properties that shade a paragraph or its letters, in their older and newer forms. */
export const SHADINGS = [0x442d, 0xc64d, 0x4866, 0xca71];

/** Where the file information block gives each table's offset and length. */
export const TABLE = {
  styles: 0xa2,
  margins: 0xf2,
  characters: 0xfa,
  paragraphs: 0x102,
  pieces: 0x1a2,
  shapes: 0x1da,
  marginShapes: 0x1e2,
  lists: 0x2e2,
  listUses: 0x2ea,
};

const OPERAND_SIZES = [1, 1, 2, 4, 2, 2, 0, 3];
const TABLE_DEFINITION = 0xd608;
const PAGE = 512;
const LONGEST_CHAIN = 30;

export function propertiesOf(list: Buffer): Properties {
  const properties: Properties = new Map();
  for (let at = 0; at + 2 < list.length; ) {
    const code = list.readUInt16LE(at);
    const size = OPERAND_SIZES[code >> 13] ?? 0;
    at += 2;
    if (size > 0 && at + size <= list.length) properties.set(code, list.readUIntLE(at, size));
    if (size === 0) properties.set(code, 1);
    at += size || 1 + (list[at] ?? 0) + (code === TABLE_DEFINITION ? 256 * (list[at + 1] ?? 0) : 0);
  }
  return properties;
}

/** A stretch of the text, stored in one place. */
export interface Piece {
  /** In characters of the whole text. */
  start: number;
  end: number;
  offset: number;
  bytesPerCharacter: number;
  /** What a fast save changed about it. */
  changes: Properties;
}

/** A fast save can give one of these by a short code. */
const SHORT_CODES = new Map([
  [0x41, PROPERTY.deleted],
  [0x57, PROPERTY.struck],
  [0x5c, PROPERTY.hidden],
]);

export function piecesOf(table: Buffer): Piece[] {
  const changes: Properties[] = [];
  let at = 0;
  for (; table[at] === 1; at += 3 + table.readUInt16LE(at + 1))
    changes.push(propertiesOf(table.subarray(at + 3, at + 3 + table.readUInt16LE(at + 1))));
  if (table[at] !== 2) throw new Error('its table of pieces is missing');
  const list = table.subarray(at + 5, at + 5 + table.readUInt32LE(at + 1));
  const count = Math.floor((list.length - 4) / 12);
  return Array.from({ length: count }, (_, index): Piece => {
    const descriptor = list.subarray(4 * (count + 1) + 8 * index);
    const [place, change] = [descriptor.readUInt32LE(2), descriptor.readUInt16LE(6)];
    const isNarrow = (place & 0x40000000) !== 0;
    const short = SHORT_CODES.get((change & 0xff) >> 1);
    return {
      start: list.readUInt32LE(4 * index),
      end: list.readUInt32LE(4 * index + 4),
      offset: isNarrow ? (place & 0x3fffffff) / 2 : place,
      bytesPerCharacter: isNarrow ? 1 : 2,
      changes:
        (change & 1 ? changes[change >> 1] : undefined) ?? new Map(short ? [[short, change >> 8]] : []),
    };
  });
}

const NONE: Properties = new Map();

/** Finds the properties of the character or paragraph at an offset of the main stream. */
export function formattingOf(
  kind: 'characters' | 'paragraphs',
  index: Buffer,
  main: Buffer,
  data: Buffer,
): (offset: number) => Properties {
  const runs: { from: number; to: number; properties: Properties }[] = [];
  const count = Math.floor((index.length - 4) / 8);
  const numbers = new Set(
    Array.from({ length: count }, (_, at) => index.readUInt32LE(4 * (count + 1 + at)) & 0x3fffff),
  );
  for (const number of numbers) {
    const page = main.subarray(number * PAGE, (number + 1) * PAGE);
    const length = page[PAGE - 1] ?? 0;
    for (let run = 0; run < length; run++) {
      const at = 2 * (page[4 * (length + 1) + run * (kind === 'characters' ? 1 : 13)] ?? 0);
      const own = page.subarray(at + 1, at + 1 + (page[at] ?? 0));
      const properties =
        at === 0 ? NONE : kind === 'characters' ? propertiesOf(own) : paragraphAt(page.subarray(at), data);
      runs.push({ from: page.readUInt32LE(4 * run), to: page.readUInt32LE(4 * run + 4), properties });
    }
  }
  const starts = runs.sort((a, b) => a.from - b.from).map(({ from }) => from);
  return (offset) => {
    const run = runs[countBelow(starts, offset + 1) - 1];
    return run && offset < run.to ? run.properties : NONE;
  };
}

function paragraphAt(record: Buffer, data: Buffer): Properties {
  const [size = 0, longSize = 0] = record;
  const body = size > 0 ? record.subarray(1, 2 * size) : record.subarray(2, 2 + 2 * longSize);
  if (body.length < 2) return NONE;
  const own = propertiesOf(body.subarray(2));
  const at = own.get(PROPERTY.storedElsewhere) ?? data.length;
  const stored =
    at + 2 <= data.length ? propertiesOf(data.subarray(at + 2, at + 2 + data.readUInt16LE(at))) : NONE;
  return new Map([...own, ...stored, [PROPERTY.paragraphStyle, body.readUInt16LE(0)]]);
}

/** Each style's properties, with those of the styles that it is based on. */
export function stylesOf(sheet: Buffer): Properties[] {
  if (sheet.length < 6) return [];
  const [count, baseSize] = [sheet.readUInt16LE(2), sheet.readUInt16LE(4)];
  const styles: { base: number; own: Properties }[] = [];
  for (
    let at = 2 + sheet.readUInt16LE(0);
    styles.length < count && at + 2 <= sheet.length;
    at += 2 + sheet.readUInt16LE(at)
  ) {
    const style = sheet.subarray(at + 2, at + 2 + sheet.readUInt16LE(at));
    const own: Properties = new Map();
    const kindAndBase = style.length > baseSize + 2 ? style.readUInt16LE(2) : 0xfff0;
    styles.push({ base: kindAndBase >> 4, own });
    // A paragraph style has its paragraph's properties after its own number, and then its characters'.
    let part = kindAndBase & 0xf ? baseSize + 4 + 2 * style.readUInt16LE(baseSize) : style.length;
    for (const skipped of [[], [2, 0], [0]][kindAndBase & 0xf] ?? []) {
      const size = part + 2 <= style.length ? style.readUInt16LE(part) : 0;
      for (const [code, value] of propertiesOf(style.subarray(part + 2 + skipped, part + 2 + size)))
        own.set(code, value);
      part += 2 + size + (size & 1);
    }
  }
  const resolved = (at: number, depth: number): Properties => {
    const style = styles[at];
    return style && depth < LONGEST_CHAIN ? overlaid(resolved(style.base, depth + 1), style.own) : NONE;
  };
  return styles.map((_, at) => resolved(at, 0));
}

const SWITCHES = [PROPERTY.deleted, PROPERTY.struck, PROPERTY.hidden];
const [AS_BEFORE, REVERSED] = [0x80, 0x81];

export function overlaid(below: Properties, above: Properties | undefined): Properties {
  if (!above?.size) return below;
  const properties = new Map([...below, ...above]);
  for (const code of SWITCHES) {
    const value = above.get(code);
    if (value === AS_BEFORE || value === REVERSED) properties.set(code, (below.get(code) ?? 0) ^ (value & 1));
  }
  return properties;
}
