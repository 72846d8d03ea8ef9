import { asBuffer } from '../../text/bytes.js';
import { decodeCodePage, decodeText } from '../../text/encodings.js';
import { safeSegment } from '../child-names.js';
import type { Child, Reading } from '../reader.js';
import { composeMail } from './compose.js';
import { compressedRtfBlocks, party } from './outlook.js';

/** Attribute and property numbers from [MS-OXTNEF] and [MS-OXPROPS]. */
const ATTRIBUTE = {
  subject: 0x8004,
  body: 0x800c,
  data: 0x800f,
  title: 0x8010,
  newAttachment: 0x9002,
  messageProperties: 0x9003,
  attachmentProperties: 0x9005,
  codePage: 0x9007,
};
const PROPERTY = {
  subject: 0x37,
  senderName: 0xc1a,
  senderAddress: 0xc1f,
  body: 0x1000,
  rtf: 0x1009,
  html: 0x1013,
  displayName: 0x3001,
  data: 0x3701,
  fileName: 0x3704,
  longFileName: 0x3707,
};
const TYPE = { object: 0xd, ansi: 0x1e, unicode: 0x1f, guid: 0x48, binary: 0x102, multiple: 0x1000 };
/** The bytes around an attribute's value: level, id, length and checksum. */
const ATTRIBUTE_FRAME = 11;
const EIGHT_BYTE_TYPES = [0x5, 0x6, 0x7, 0x14, 0x40];

type Properties = Map<number, { type: number; value: Buffer }>;

/** The older attributes that hold what a property would. */
const AS_PROPERTY = new Map([
  [ATTRIBUTE.subject, PROPERTY.subject],
  [ATTRIBUTE.body, PROPERTY.body],
  [ATTRIBUTE.data, PROPERTY.data],
  [ATTRIBUTE.title, PROPERTY.fileName],
]);

class Cursor {
  private at = 0;
  constructor(private readonly bytes: Buffer) {}

  get remaining(): number {
    return this.bytes.length - this.at;
  }

  take(length: number, alignment = 1): Buffer {
    if (length > this.remaining) throw new RangeError('a record runs past its end');
    const taken = this.bytes.subarray(this.at, this.at + length);
    this.at += Math.ceil(length / alignment) * alignment;
    return taken;
  }

  number(size: number): number {
    return this.take(size).readUIntLE(0, size);
  }
}

/** `winmail.dat`, in which Outlook wraps a message's formatted body and its attachments. */
export function readTnef(bytes: Uint8Array): Reading {
  const { message, attachments, codePage, complete } = parse(asBuffer(bytes));
  const gap = complete
    ? {}
    : {
        partial:
          'It is cut short, so text or attachments may be missing. Save the message again from Outlook.',
      };
  const text = (properties: Properties, id: number): string | undefined => {
    const { type, value } = properties.get(id) ?? {};
    return (
      value &&
      (type === TYPE.unicode ? value.toString('utf16le') : decodeCodePage(value, codePage)).replaceAll(
        '\0',
        '',
      )
    );
  };
  const children = attachments.map((properties, at): Child => {
    const name = [PROPERTY.longFileName, PROPERTY.fileName, PROPERTY.displayName]
      .map((id) => text(properties, id))
      .find(Boolean);
    const { type, value = Buffer.alloc(0) } = properties.get(PROPERTY.data) ?? {};
    // An enclosed message or object starts with the 16 bytes of its interface's id.
    return {
      name: safeSegment(name ?? '') || `attachment-${at + 1}`,
      bytes: value.subarray(type === TYPE.object ? 16 : 0),
    };
  });
  const [html, rtf] = [message.get(PROPERTY.html)?.value, message.get(PROPERTY.rtf)?.value];
  const reading = composeMail('tnef', {
    from: party(text(message, PROPERTY.senderName), text(message, PROPERTY.senderAddress)),
    to: [],
    cc: [],
    subject: text(message, PROPERTY.subject),
    plain: text(message, PROPERTY.body),
    html: html && decodeText(html),
    rich: rtf && compressedRtfBlocks(rtf),
    otherNames: [],
    attachments: children,
  });
  const hasBody = reading.text.slice(reading.mail?.body.start).trim() !== '';
  return hasBody ? { ...reading, ...gap } : { format: 'tnef', text: '', container: true, children, ...gap };
}

function parse(bytes: Buffer): {
  message: Properties;
  attachments: Properties[];
  codePage: number;
  complete: boolean;
} {
  const file = new Cursor(bytes);
  file.take(6);
  const message: Properties = new Map();
  const attachments: Properties[] = [];
  let codePage = 1252;
  // Some gateways add a line end after the last attribute.
  while (file.remaining >= ATTRIBUTE_FRAME) {
    const isAttachment = file.number(1) === 2;
    const attribute = file.number(4) & 0xffff;
    const length = file.number(4);
    if (length + 2 > file.remaining) return { message, attachments, codePage, complete: false };
    const value = file.take(length);
    if (
      file.number(2) !== value.reduce((total, byte) => (total + byte) & 0xffff, 0) &&
      attribute === ATTRIBUTE.data
    ) {
      throw new Error('an attachment fails its checksum');
    }
    if (attribute === ATTRIBUTE.newAttachment) attachments.push(new Map());
    const target = (isAttachment && attachments.at(-1)) || message;
    const property = AS_PROPERTY.get(attribute);
    if (property) target.set(property, { type: TYPE.ansi, value });
    else if (attribute === ATTRIBUTE.codePage) codePage = value.readUInt32LE(0);
    else if (attribute === ATTRIBUTE.messageProperties || attribute === ATTRIBUTE.attachmentProperties) {
      readProperties(new Cursor(value), target);
    }
  }
  return { message, attachments, codePage, complete: file.remaining <= 2 };
}

function readProperties(list: Cursor, into: Properties): void {
  for (let left = list.number(4); left > 0; left--) {
    const [flags, id] = [list.number(2), list.number(2)];
    if (id >= 0x8000) {
      list.take(16);
      const isNamedByString = list.number(4) === 1;
      list.take(isNamedByString ? list.number(4) : 4, 4);
    }
    const type = flags & ~TYPE.multiple;
    const isVariable = [TYPE.object, TYPE.ansi, TYPE.unicode, TYPE.binary].includes(type);
    const fixedSize = type === TYPE.guid ? 16 : EIGHT_BYTE_TYPES.includes(type) ? 8 : 4;
    for (let values = isVariable || flags !== type ? list.number(4) : 1; values > 0; values--) {
      into.set(id, { type, value: list.take(isVariable ? list.number(4) : fixedSize, 4) });
    }
  }
}
