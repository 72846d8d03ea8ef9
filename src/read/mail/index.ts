import { latin1, startsWith } from '../../text/bytes.js';
import { headText } from '../../text/encodings.js';
import type { Reader } from '../reader.js';
import { deletedMessage, hasDeletedHeader, hasDeletedProperty } from './deleted.js';
import { POSTMARK, splitMbox } from './mbox.js';
import { withoutSavingMarks } from './saved.js';

const HEADER_BYTES = 1 << 17;
const FIELD = /^[!-9;-~]+:/;
/** Apple Mail puts the message's length on a line before it, and its own notes after it. */
const EMLX_LENGTH = /^(\d{2,10}) *\n/;

/** A memo with From and To lines is not mail: that takes headers which only a mail program writes. */
function isHeaderBlock(text: string): boolean {
  const [block = ''] = text.replace(/^\n+/, '').split('\n\n', 1);
  const lines = block
    .replace(/\n[ \t]+/g, ' ')
    .trimEnd()
    .split('\n');
  const fields = lines.filter((line) => FIELD.test(line));
  if (!FIELD.test(lines[0] ?? '') || fields.length < lines.length * 0.8) return false;
  const has = (pattern: RegExp): boolean => fields.some((field) => pattern.test(field));
  const machineWritten = [
    /^message-id:\s*(<.+>|\S+@\S+)/i,
    /^mime-version:\s*1\.0/i,
    /^content-type:\s*(text|multipart|application|message)\//i,
    /^received:\s*(from|by|\()/i,
    /^(return-path|delivered-to):.*[@<]/i,
  ].filter(has).length;
  if (!has(/^from:/i)) return machineWritten >= 2;
  const isDated = has(/^date:\s*(\w{3},\s*)?\d{1,2} \w{3} \d{2,4} \d{1,2}:\d\d/i);
  return machineWritten >= 1 || (isDated && has(/^from:.*(@|\w at [\w-]+\.\w)/i));
}

export const emlReader: Reader = {
  format: 'eml',
  accepts: (bytes) =>
    FIELD.test(headText(bytes).replace(EMLX_LENGTH, '').replace(/^\n+/, '')) &&
    isHeaderBlock(headText(bytes, HEADER_BYTES).replace(EMLX_LENGTH, '')),
  async read(bytes) {
    const { readEml } = await import('./eml.js');
    const [line, length] = EMLX_LENGTH.exec(latin1(bytes, 0, 30)) ?? [];
    const end = line ? line.length + Number(length) : bytes.length;
    const message = bytes.subarray(line?.length, end);
    const [headers = ''] = headText(message, HEADER_BYTES).trimStart().split('\n\n', 1);
    const isDeleted = hasDeletedHeader(headers) || hasDeletedProperty(latin1(bytes.subarray(end)));
    return isDeleted ? deletedMessage('eml') : readEml(message);
  },
};

export const mboxReader: Reader = {
  format: 'mbox',
  accepts(bytes) {
    if (!POSTMARK.test(headText(bytes).replace(/^\n+/, ''))) return false;
    const head = headText(bytes, HEADER_BYTES).replace(/^\n+/, '');
    // The postmark is itself a mail program's work, so a plainer header block will do.
    return /^(from|message-id|subject):/im.test(head.split('\n\n', 1)[0] ?? '');
  },
  async read(bytes) {
    return { format: 'mbox', text: '', container: true, children: splitMbox(withoutSavingMarks(bytes)) };
  },
};

export const pstReader: Reader = {
  format: 'pst',
  accepts: (bytes) => startsWith(bytes, '!BDN'),
  read: async (bytes, context) => (await import('./pst.js')).readPst(bytes, context),
};

export const tnefReader: Reader = {
  format: 'tnef',
  accepts: (bytes) => startsWith(bytes, '\x78\x9f\x3e\x22'),
  read: async (bytes) => (await import('./tnef.js')).readTnef(bytes),
};
