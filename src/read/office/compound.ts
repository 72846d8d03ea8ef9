import { CFB } from '@e965/xlsx';
import { asBuffer } from '../../text/bytes.js';
import { decodeCodePage } from '../../text/encodings.js';
import { locked, type Reading, Unsupported } from '../reader.js';
import { checkCompound } from './compound-check.js';

/** The streams at the top of an OLE compound file, by name in lower case. */
export type Streams = Map<string, Buffer>;

interface Container {
  FullPaths: string[];
  FileIndex: { content?: Uint8Array | number[] }[];
}

/** Office 97 to 2003, Outlook messages, and the wrapper of every password-protected Office file. */
export async function readCompound(bytes: Uint8Array): Promise<Reading> {
  checkCompound(asBuffer(bytes));
  const streams = topStreams(bytes);
  if (streams.has('encryptedpackage')) throw locked('Office file');
  if ([...streams.keys()].some((name) => name.startsWith('__substg1.0_')))
    return (await import('../mail/msg.js')).readMsg(bytes);
  if (streams.has('worddocument')) return (await import('./doc.js')).readDoc(streams, authorsOf(streams));
  if (streams.has('powerpoint document'))
    return (await import('./ppt.js')).readPpt(streams, authorsOf(streams));
  if (streams.has('workbook') || streams.has('book'))
    return (await import('./workbook.js')).readWorkbook(bytes, 'xls');
  throw new Unsupported(
    'It is an OLE file that is not Word, Excel, PowerPoint or Outlook. If it is a document, save it as PDF.',
  );
}

function topStreams(bytes: Uint8Array): Streams {
  const { FullPaths, FileIndex }: Container = CFB.read(asBuffer(bytes), { type: 'buffer' });
  const streams: Streams = new Map();
  for (const [at, path] of FullPaths.entries()) {
    const [, name, deeper] = path.toLowerCase().split('/');
    if (name && deeper === undefined) streams.set(name, Buffer.from(FileIndex[at]?.content ?? []));
  }
  return streams;
}

const [CODE_PAGE, AUTHOR, LAST_AUTHOR] = [1, 4, 8];

/** From the summary property set, [MS-OLEPS]. */
function authorsOf(streams: Streams): string[] {
  const summary = streams.get('\x05summaryinformation');
  if (!summary || summary.length < 56) return [];
  const set = summary.subarray(summary.readUInt32LE(44));
  const values = new Map<number, Buffer>();
  for (let at = 8; at + 8 <= set.length && at < 8 + 8 * set.readUInt32LE(4); at += 8) {
    const value = set.subarray(set.readUInt32LE(at + 4));
    if (value.length >= 8) values.set(set.readUInt32LE(at), value);
  }
  const codePage = values.get(CODE_PAGE)?.readUInt16LE(4) ?? 1252;
  return [values.get(AUTHOR), values.get(LAST_AUTHOR)].flatMap((value) => {
    if (!value) return [];
    const isWide = value.readUInt16LE(0) === 0x1f;
    const name = value.subarray(8, 8 + value.readUInt32LE(4) * (isWide ? 2 : 1));
    return [isWide || codePage === 1200 ? name.toString('utf16le') : decodeCodePage(name, codePage)];
  });
}
