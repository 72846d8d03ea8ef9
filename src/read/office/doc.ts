import WordExtractor from 'word-extractor';
import { asBuffer } from '../bytes.js';
import { type Block, eachOnce, flowContent } from '../markup/flow.js';
import { metadataNames } from '../metadata-names.js';
import { locked, type Reading, Unsupported } from '../reader.js';
import type { Streams } from './compound.js';

/** Flags and offsets in the file information block, [MS-DOC]. */
const WORD_97 = 0xa5ec;
const ENCRYPTED = 0x0100;
const SECOND_TABLE = 0x0200;
const [COMMENT_AUTHORS, REVISION_AUTHORS] = [0x1ba, 0x232];

export async function readDoc(bytes: Uint8Array, streams: Streams, authors: string[]): Promise<Reading> {
  const header = streams.get('worddocument') ?? Buffer.alloc(0);
  if (header.readUInt16LE(10) & ENCRYPTED) throw locked('document');
  if (header.readUInt16LE(0) !== WORD_97)
    throw new Unsupported('It is a Word file from before Word 97. Save it as DOCX.');

  const document = await new WordExtractor().extract(asBuffer(bytes));
  const asTyped = { filterUnicode: false };
  const once = (text: string): Block[] => eachOnce(blocksOf(text).map((block) => [block]));
  const blocks = [
    ...once(document.getHeaders({ ...asTyped, includeFooters: false })),
    '',
    ...blocksOf(document.getBody(asTyped)),
    '',
    ...[
      document.getTextboxes(asTyped),
      document.getFootnotes(asTyped),
      document.getEndnotes(asTyped),
    ].flatMap(blocksOf),
    '',
    ...once(document.getFooters(asTyped)),
  ];
  const table = streams.get(header.readUInt16LE(10) & SECOND_TABLE ? '1table' : '0table') ?? Buffer.alloc(0);
  const part = (at: number): Buffer =>
    table.subarray(header.readUInt32LE(at)).subarray(0, header.readUInt32LE(at + 4));
  const revisers = [
    ...countedStrings(part(COMMENT_AUTHORS)),
    ...countedStrings(part(REVISION_AUTHORS).subarray(6)),
  ];
  return {
    format: 'doc',
    ...flowContent(blocks),
    ...metadataNames([...authors, ...revisers.filter((name) => name !== 'Unknown')]),
  };
}

/** The library ends each cell with a tab and each row with a line end. */
function blocksOf(text: string): Block[] {
  const blocks: Block[] = [];
  for (const line of text.replace(/[^\P{Cc}\t\n]/gu, '').split('\n')) {
    const cells = line
      .split('\t')
      .slice(0, -1)
      .map((cell) => ({ blocks: [cell] }));
    const last = blocks.at(-1);
    if (!line.endsWith('\t') || cells.length < 2) blocks.push(line);
    else if (typeof last === 'object') last.rows.push(cells);
    else blocks.push({ rows: [cells] });
  }
  return blocks;
}

function countedStrings(list: Buffer): string[] {
  const strings: string[] = [];
  for (let at = 0; at + 2 <= list.length; at += 2 + 2 * list.readUInt16LE(at)) {
    strings.push(list.toString('utf16le', at + 2, at + 2 + 2 * list.readUInt16LE(at)));
  }
  return strings;
}
