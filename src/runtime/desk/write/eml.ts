import { type Mailbox, textAt } from '../../../model/content.js';
import { sha256 } from '../../../model/ids.js';
import type { MailLayout } from '../../../model/world.js';

export interface Attachment {
  name: string;
  mediaType: string;
  bytes: Buffer;
}

const ADDRESS = /^[\w.!#$%&'*+/=?^`{|}~-]+@[\w.-]+$/;
/** Short, in ASCII, and with nothing that a reader would decode. */
const PLAIN = /^(?!.*=\?)[ -~]{0,200}$/;
/** At four bytes a character, an encoded word stays within its 75. */
const WORD_PIECES = /.{1,11}/gsu;

/** A message with only the headers that its text shows. The result is 7-bit, so it can be attached as it is. */
export function emlOf(text: string, mail: MailLayout, attachments: readonly Attachment[]): Buffer {
  const list = (boxes: Mailbox[]): string => boxes.map((box) => mailbox(text, box)).join(',\n ');
  const headers = {
    From: list(mail.from ? [mail.from] : []),
    To: list(mail.to),
    Cc: list(mail.cc),
    Date: /^Date: ([ -~]{1,200})$/m.exec(text.slice(0, mail.body.start))?.[1],
    Subject: mail.subject && headerText(textAt({ text }, mail.subject)),
    'MIME-Version': '1.0',
  };
  const head = Object.entries(headers).flatMap(([name, value]) => (value ? `${name}: ${value}\n` : []));
  const body = bodyPart(text.slice(mail.body.start));
  const content = attachments.length > 0 ? multipart([body, ...attachments.map(attachedPart)]) : body;
  return Buffer.from(`${head.join('')}${content}`.replace(/\r?\n/g, '\r\n'));
}

function mailbox(text: string, box: Mailbox): string {
  const [name, address] = [box.name, box.address].map((range) => (range ? textAt({ text }, range) : ''));
  const phrase = (words: string): string =>
    PLAIN.test(words) ? `"${words.replace(/["\\]/g, '\\$&')}"` : encodedWords(words);
  if (address && ADDRESS.test(address)) return name ? `${phrase(name)} <${address}>` : address;
  // An empty group is the only valid form for a name without an Internet address.
  return `${phrase(`${name} ${address}`.trim())} :;`;
}

function headerText(text: string): string {
  return PLAIN.test(text) ? text : encodedWords(text);
}

function encodedWords(text: string): string {
  const pieces = text.replace(/\p{Cc}/gu, ' ').match(WORD_PIECES) ?? [];
  return pieces.map((piece) => `=?utf-8?B?${Buffer.from(piece).toString('base64')}?=`).join('\n ');
}

function bodyPart(body: string): string {
  const lines = body.split('\n').map((line) => {
    const quoted = line.replace(/[^ -<>-~]| $/gu, (character) =>
      Buffer.from(character).toString('hex').toUpperCase().replace(/../g, '=$&'),
    );
    return (quoted.match(/(?:=..|[^=]){1,73}/g) ?? []).flatMap(withinLine).join('=\n');
  });
  return `Content-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\n${lines.join('\n')}\n`;
}

/** An escape takes three of a line's 76 characters. */
function withinLine(piece: string): string[] {
  return piece.length <= 75 ? [piece] : (piece.match(/(?:=..|[^=]){1,25}/g) ?? []);
}

function attachedPart({ name, mediaType, bytes }: Attachment): string {
  const escaped = Buffer.from(name).toString('hex').toUpperCase().replace(/../g, '%$&');
  const filename = /^[\w .,()&+-]{1,200}$/.test(name)
    ? ` filename="${name}"`
    : (escaped.match(/.{1,60}/g) ?? [])
        .map((piece, at) => ` filename*${at}*=${at ? '' : "utf-8''"}${piece}`)
        .join(';\n');
  const head = `Content-Type: ${mediaType}\nContent-Disposition: attachment;\n${filename}\n`;
  if (mediaType === 'message/rfc822') return `${head}\n${bytes}`;
  return `${head}Content-Transfer-Encoding: base64\n\n${bytes.toString('base64').replace(/.{1,76}/g, '$&\n')}`;
}

function multipart(parts: string[]): string {
  const boundary = `part-${sha256(parts.join('')).slice(0, 24)}`;
  const body = parts.map((part) => `--${boundary}\n${part}\n`).join('');
  return `Content-Type: multipart/mixed; boundary="${boundary}"\n\n${body}--${boundary}--\n`;
}
