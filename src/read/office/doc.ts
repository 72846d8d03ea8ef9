import { type Illustration, pictureChildren } from '../image/illustrations.js';
import { type Block, eachOnce, flowContent } from '../markup/flow.js';
import { metadataNames } from '../metadata-names.js';
import { locked, type Reading, Unsupported } from '../reader.js';
import type { Streams } from './compound.js';
import { TABLE } from './doc-format.js';
import { DocText } from './doc-text.js';

/** Flags and offsets in the file information block, [MS-DOC]. */
const WORD_97 = 0xa5ec;
const ENCRYPTED = 0x0100;
const SECOND_TABLE = 0x0200;
const [COMMENT_AUTHORS, REVISION_AUTHORS] = [0x1ba, 0x232];
/** The stories in the order of their text. The block gives their lengths in turn, from this offset. */
const STORIES = [
  'body',
  'footnotes',
  'margins',
  'macros',
  'comments',
  'endnotes',
  'boxes',
  'marginBoxes',
] as const;
const LENGTHS = 0x4c;
/** After six separators for notes, each section has these six margins. */
const MARGINS = ['header', 'header', 'footer', 'footer', 'header', 'footer'];

export function readDoc(streams: Streams, authors: string[]): Reading {
  const header = streams.get('worddocument') ?? Buffer.alloc(0);
  if (header.readUInt16LE(10) & ENCRYPTED) throw locked('document');
  if (header.readUInt16LE(0) !== WORD_97)
    throw new Unsupported('It is a Word file from before Word 97. Save it as DOCX.');

  const table = streams.get(header.readUInt16LE(10) & SECOND_TABLE ? '1table' : '0table') ?? Buffer.alloc(0);
  const data = streams.get('data') ?? Buffer.alloc(0);
  const text = new DocText(header, table, data);
  const startOf = (at: number): number =>
    at === 0 ? 0 : startOf(at - 1) + header.readUInt32LE(LENGTHS + 4 * (at - 1));
  const story = (name: (typeof STORIES)[number]): Block[] =>
    text.blocksOf(startOf(STORIES.indexOf(name)), startOf(STORIES.indexOf(name) + 1));
  const bounds = text.part(TABLE.margins);
  const bound = (at: number): number => startOf(STORIES.indexOf('margins')) + bounds.readUInt32LE(4 * at);
  const margins = (kind: string): Block[] =>
    eachOnce(
      Array.from({ length: bounds.length / 4 - 2 }, (_, at) =>
        at >= MARGINS.length && MARGINS[at % MARGINS.length] === kind
          ? text.blocksOf(bound(at), bound(at + 1))
          : [],
      ),
    );

  const body = story('body');
  const pictures = text.pictures.flatMap((offset, at) => pictureAt(data.subarray(offset), at));
  const asides = (['boxes', 'marginBoxes', 'footnotes', 'endnotes'] as const).flatMap(story);
  const content = flowContent([...margins('header'), '', ...body, '', ...asides, '', ...margins('footer')]);
  const revisers = [
    ...countedStrings(text.part(COMMENT_AUTHORS)),
    ...countedStrings(text.part(REVISION_AUTHORS).subarray(6)),
  ];
  return {
    format: 'doc',
    ...content,
    ...metadataNames([...authors, ...revisers.filter((name) => name !== 'Unknown')]),
    children: pictureChildren(pictures, content.text),
  };
}

const PICTURE_HEADER = 68;
const SIGNATURES = Object.entries({ png: '89504e470d0a1a0a', jpg: 'ffd8ff' });
/** The record of a shape's options, and those for cropping its left, top, right and bottom, [MS-ODRAW]. */
const OPTIONS = '0bf0';
const CROPS = [0x102, 0x100, 0x103, 0x101];

/** A picture that stands in a line of text. */
function pictureAt(data: Buffer, at: number): Illustration[] {
  const record = data.subarray(0, data.length < PICTURE_HEADER ? 0 : data.readUInt32LE(0));
  const [found] = SIGNATURES.map(([extension, signature]) => ({
    extension,
    start: record.indexOf(signature, PICTURE_HEADER, 'hex'),
  }))
    .filter(({ start }) => start >= 0)
    .sort((a, b) => a.start - b.start);
  if (!found) return [];
  const points = (side: number): number =>
    (record.readUInt16LE(28 + side) / 20) * (record.readUInt16LE(32 + side) / 1000);
  const options = new Map<number, number>();
  const list = record.subarray(0, found.start).indexOf(OPTIONS, PICTURE_HEADER, 'hex');
  for (
    let left = list < 0 ? 0 : record.readUInt16LE(list - 2) >> 4, place = list + 6;
    left > 0 && place + 6 <= found.start;
    left--, place += 6
  )
    options.set(record.readUInt16LE(place), record.readInt32LE(place + 2));
  const cropped = CROPS.map((option) => (options.get(option) ?? 0) / 65_536);
  return [
    {
      name: `picture-${at + 1}.${found.extension}`,
      bytes: () => record.subarray(found.start),
      area: points(0) * points(2),
      cropped,
    },
  ];
}

function countedStrings(list: Buffer): string[] {
  const strings: string[] = [];
  for (let at = 0; at + 2 <= list.length; at += 2 + 2 * list.readUInt16LE(at)) {
    strings.push(list.toString('utf16le', at + 2, at + 2 + 2 * list.readUInt16LE(at)));
  }
  return strings;
}
