import type { Reading } from '../reader.js';

export const MARKED_DELETED =
  'The message is marked as deleted, so its owner no longer saw it. To deliver it, undelete it in a mail program.';

/** Mail programs keep a deleted message in its file until they next compact the mailbox. */
export function deletedMessage(format: string): Reading {
  return { format, text: '', reason: MARKED_DELETED };
}

/** Headers that hold flags in hexadecimal, and the flag that means deleted. */
const FLAG_HEADERS: [header: RegExp, flag: number][] = [
  [/^X-Mozilla-Status:[ \t]*([\da-f]{4})\s*$/im, 0x8],
  [/^X-Mozilla-Status2:[ \t]*([\da-f]{8})\s*$/im, 0x200000],
  [/^X-Evolution:[ \t]*[\da-f]{8}-([\da-f]{4})\b/im, 0x2],
];

/** Flags are single capitals, so `X-Status: DELIVERED` holds none. */
const LETTER_FLAG = /^(?:X-)?[Ss]tatus:[ \t]*[AFNORTU$]{0,6}D[AFNORTU$]{0,6}\s*$/m;

export function hasDeletedHeader(headers: string): boolean {
  const plain = headers.replace(/\xc2?\xa0/g, ' ');
  return LETTER_FLAG.test(plain) || FLAG_HEADERS.some(([header, flag]) => hasFlag(header, plain, flag));
}

function hasFlag(header: RegExp, headers: string, flag: number): boolean {
  return (Number.parseInt(header.exec(headers)?.[1] ?? '0', 16) & flag) !== 0;
}

/** Apple Mail's flags stand in a property list after the message, and can be wider than 32 bits. */
export function hasDeletedProperty(propertyList: string): boolean {
  const flags = /<key>flags<\/key>\s*<integer>(\d+)</.exec(propertyList)?.[1] ?? '0';
  return (BigInt(flags) & 2n) !== 0n;
}

/** A maildir's flags end the file's name. Where a colon is not allowed, programs write another mark. */
export function isTrashedInMaildir(path: string): boolean {
  return /(?:[:;!\uf022\uf03a]|%3A|(?:^|\/)cur\/[^/]*[_-])2,[A-Z]*T[A-Za-z]*(?:\.eml)?$/.test(path);
}
