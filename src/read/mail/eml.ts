import { isUtf8 } from 'node:buffer';
import type { Attachment, Email } from 'postal-mime';
import { asBuffer } from '../../text/bytes.js';
import { decodeCodePage, decodeText } from '../../text/encodings.js';
import { safeSegment } from '../child-names.js';
import type { Child, Reading } from '../reader.js';
import { listOf, partiesIn, senderIn } from './addresses.js';
import { composeMail, type Party } from './compose.js';
import { namesInHeaders } from './header-names.js';
import { parseMime } from './mime.js';
import { withoutSavingMarks } from './saved.js';
import { takeUuencoded } from './uuencode.js';

const EXTENSIONS = new Map(
  Object.entries({
    'message/rfc822': 'eml',
    'text/plain': 'txt',
    'text/calendar': 'ics',
    'application/ms-tnef': 'dat',
  }),
);

export async function readEml(given: Uint8Array): Promise<Reading> {
  const bytes = withoutSavingMarks(given);
  const email = await parseMime(bytes);
  // Old mail programs send 8-bit text without naming its character set.
  const recoded = isUtf8(bytes) ? email : await parseMime(Buffer.from(decodeText(bytes)));
  const best = <T>(pick: (from: Email) => T): T =>
    JSON.stringify(pick(email) ?? '').includes('\ufffd') ? pick(recoded) : pick(email);
  const header = (name: string): string | undefined => email.headers.find(({ key }) => key === name)?.value;

  const values = (name: string): string[] =>
    best((from) => from.headers.filter(({ key }) => key === name).map(({ value }) => value));
  const recipients = (name: string): Party[] => values(name).flatMap(partiesIn).map(withMarkedName);
  const to = recipients('to');

  const { text, files } = takeUuencoded(withWindowsMarks(best((from) => from.text)));
  return composeMail('eml', {
    from: withMarkedName(senderIn(values('from')[0])),
    to: to.length > 0 ? to : listOf(header),
    cc: recipients('cc'),
    date: header('date'),
    subject: withWindowsMarks(best((from) => from.subject)),
    plain: text,
    html: withWindowsMarks(best((from) => from.html)),
    messageId: email.messageId,
    references: `${email.references ?? ''} ${email.inReplyTo ?? ''}`,
    otherNames: namesInHeaders(best((from) => from.headers)),
    attachments: [...email.attachments.map(child), ...files],
    partial: whatIsMissing(bytes, header('content-type') ?? ''),
  });
}

/** Some Node versions decode Windows-1252 as Latin-1, which turns € and curly quotes into control codes. */
function withWindowsMarks(text = ''): string {
  return text.replace(/[\x80-\x9f]/g, (mark) => decodeCodePage(Buffer.from(mark, 'latin1'), 1252));
}

function withMarkedName({ name, address }: Party): Party {
  return { name: withWindowsMarks(name), address };
}

function child({ filename, mimeType, content }: Attachment, at: number): Child {
  const extension = EXTENSIONS.get(mimeType) ?? /\/([a-z]{3,4})$/.exec(mimeType)?.[1] ?? 'bin';
  const name = safeSegment(withWindowsMarks(filename ?? '')) || `attachment-${at + 1}.${extension}`;
  return { name, bytes: typeof content === 'string' ? Buffer.from(content) : new Uint8Array(content) };
}

function whatIsMissing(bytes: Uint8Array, contentType: string): string | undefined {
  if (/^multipart\/encrypted|pkcs7-mime/i.test(contentType)) {
    return 'Its body is encrypted or sealed (S/MIME or PGP), so only its headers were read. Save it again from a mail program that can open it.';
  }
  const boundary = /^multipart\/.*?boundary\s*=\s*(?:"([^"]+)"|([^\s;]+))/is.exec(contentType);
  if (boundary && !asBuffer(bytes).includes(`--${boundary[1] ?? boundary[2]}--`)) {
    return 'The message ends before its last part closes, so text or attachments may be missing. Export it again.';
  }
  return undefined;
}
