import { flowContent } from '../markup/flow.js';
import { metadataNames } from '../metadata-names.js';
import { locked, type Reading, Unsupported } from '../reader.js';
import type { Streams } from './compound.js';

/** Record types from [MS-PPT]. */
const RECORD = { slidePersist: 0x3f3, wideText: 0xfa0, narrowText: 0xfa8, slideList: 0xff0, userEdit: 0xff5 };
const ENCRYPTED_TOKEN = 0xf3d1c4df;
const MASTER_LIST = 1;
const [NOTES_OF_SLIDE, SHOW_SETTINGS] = [0x3f1, 0x3f9];
const HIDDEN = 0x4;

interface PptRecord {
  type: number;
  instance: number;
  isContainer: boolean;
  body: Buffer;
}

/** Slides in order, then their notes. The stream also keeps earlier saves, which are never read. */
export function readPpt(streams: Streams, authors: string[]): Reading {
  const stream = streams.get('powerpoint document') ?? Buffer.alloc(0);
  const user = streams.get('current user');
  if (!user || user.length < 20)
    throw new Unsupported('It is a PowerPoint file from before PowerPoint 97. Save it as PPTX.');
  if (user.readUInt32LE(12) === ENCRYPTED_TOKEN) throw locked('presentation');

  const { offsets, documentId } = liveObjects(stream, user.readUInt32LE(16));
  const object = (id: number): PptRecord => recordAt(stream, offsets.get(id) ?? stream.length);
  const hidden = new Set<number>();
  const paragraphs = recordsIn(object(documentId).body)
    .filter(({ type, instance }) => type === RECORD.slideList && instance !== MASTER_LIST)
    .sort((a, b) => a.instance - b.instance)
    .flatMap((list) => {
      // A slide's titles and bullets stand in the list, and its free text boxes in the slide itself.
      const slides: { id: number; page: PptRecord; listed: string[] }[] = [];
      for (const record of recordsIn(list.body)) {
        if (record.type === RECORD.slidePersist)
          slides.push({
            id: record.body.readUInt32LE(12),
            page: object(record.body.readUInt32LE(0)),
            listed: [],
          });
        else slides.at(-1)?.listed.push(...textsIn(record));
      }
      return slides.flatMap(({ id, page, listed }) => {
        const atom = (type: number): Buffer | undefined =>
          recordsIn(page.body).find((record) => record.type === type)?.body;
        if ((atom(SHOW_SETTINGS)?.readUInt16LE(10) ?? 0) & HIDDEN) hidden.add(id);
        return hidden.has(atom(NOTES_OF_SLIDE)?.readUInt32LE(0) ?? id)
          ? []
          : [...listed, ...textsIn(page), ''];
      });
    });
  return { format: 'ppt', ...flowContent(paragraphs), ...metadataNames(authors) };
}

/** Walks the saves from the newest back; the first offset found for an object is its live one. */
function liveObjects(stream: Buffer, newest: number): { offsets: Map<number, number>; documentId: number } {
  const offsets = new Map<number, number>();
  for (let at = newest; at > 0; ) {
    const edit = recordAt(stream, at);
    if (edit.type !== RECORD.userEdit) throw new Error('its list of saves is broken');
    const directory = recordAt(stream, edit.body.readUInt32LE(12)).body;
    for (let entry = 0; entry < directory.length; entry += 4) {
      const run = directory.readUInt32LE(entry);
      for (let id = run & 0xfffff, left = run >>> 20; left > 0; id++, left--) {
        entry += 4;
        if (!offsets.has(id)) offsets.set(id, directory.readUInt32LE(entry));
      }
    }
    const earlier = edit.body.readUInt32LE(8);
    at = earlier < at ? earlier : 0;
  }
  return { offsets, documentId: recordAt(stream, newest).body.readUInt32LE(16) };
}

function recordAt(stream: Buffer, at: number): PptRecord {
  if (at + 8 > stream.length || at + 8 + stream.readUInt32LE(at + 4) > stream.length)
    throw new Error('a record runs past its end');
  const flags = stream.readUInt16LE(at);
  const body = stream.subarray(at + 8, at + 8 + stream.readUInt32LE(at + 4));
  return {
    type: stream.readUInt16LE(at + 2),
    instance: flags >> 4,
    isContainer: (flags & 0xf) === 0xf,
    body,
  };
}

function recordsIn(body: Buffer): PptRecord[] {
  const records: PptRecord[] = [];
  for (let at = 0; at + 8 <= body.length; at += 8 + body.readUInt32LE(at + 4))
    records.push(recordAt(body, at));
  return records;
}

function textsIn({ type, isContainer, body }: PptRecord): string[] {
  if (isContainer) return recordsIn(body).flatMap(textsIn);
  if (type !== RECORD.wideText && type !== RECORD.narrowText) return [];
  const text = body.toString(type === RECORD.wideText ? 'utf16le' : 'latin1');
  // A lone asterisk holds the place of a slide number or date.
  return text === '*' ? [] : [text.replace(/[\r\v]/g, '\n')];
}
