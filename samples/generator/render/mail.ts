import type { IsoDate } from '../../../src/model/dates.js';
import { sha256 } from '../../../src/model/ids.js';
import { formatDate } from './forms.js';

export interface Attachment {
  name: string;
  type: string;
  bytes: Uint8Array;
}

export interface Correspondent {
  name: string;
  address: string;
}

export interface Message<Attached extends Attachment = Attachment> {
  from: Correspondent;
  to: Correspondent[];
  cc?: Correspondent[];
  date: IsoDate;
  subject: string;
  body: string;
  /** Sent in place of the plain body. */
  html?: string;
  encoding?: 'quoted-printable' | 'base64';
  replyTo?: Message;
  headers?: string[];
  attachments?: Attached[];
}

const WEEKDAYS = ['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'];

function digestOf(message: Message): string {
  return sha256([message.from.address, message.date, message.subject, message.body].join('\n')).slice(0, 20);
}

function idOf(message: Message): string {
  return `<${digestOf(message)}@${message.from.address.split('@')[1]}>`;
}

function ancestry(message: Message): string[] {
  return message.replyTo ? [...ancestry(message.replyTo), idOf(message.replyTo)] : [];
}

/** A working hour that keeps a reply after the message that it answers. */
function timeOf(message: Message): string {
  const minute = Number.parseInt(digestOf(message).slice(0, 2), 16) % 50;
  return `${10 + ancestry(message).length}:${10 + minute}:00`;
}

function weekdayOf(message: Message): string {
  return WEEKDAYS[new Date(message.date).getUTCDay()] ?? '';
}

function headerText(text: string): string {
  return /^[ -~]*$/.test(text) ? text : `=?UTF-8?B?${Buffer.from(text).toString('base64')}?=`;
}

function mailbox({ name, address }: Correspondent): string {
  const shown = headerText(name);
  return name ? `${/[,.]/.test(shown) ? `"${shown}"` : shown} <${address}>` : address;
}

function base64(content: Uint8Array | string): string {
  return Buffer.from(content)
    .toString('base64')
    .replace(/.{76}(?=.)/g, '$&\n');
}

function quotedPrintable(text: string): string {
  const escaped = text.replace(/[^\n -<>-~]| $/gmu, (character) =>
    Buffer.from(character).toString('hex').toUpperCase().replace(/../g, '=$&'),
  );
  // A soft break may fall anywhere but inside an escape.
  return escaped.replace(/(?=.{77})(.{72,74})(?<!=|=.)|.+/g, (run, full) => (full ? `${run}=\n` : run));
}

function contentOf(message: Message): string {
  const { html, body, encoding = 'quoted-printable', attachments = [] } = message;
  const text = [
    `Content-Type: text/${html ? 'html' : 'plain'}; charset=utf-8`,
    `Content-Transfer-Encoding: ${encoding}`,
    '',
    (encoding === 'base64' ? base64 : quotedPrintable)(html ?? body),
  ].join('\n');
  if (attachments.length === 0) return text;
  const boundary = `part-${digestOf(message)}`;
  const files = attachments.map(({ name, type, bytes }) =>
    [
      `Content-Type: ${type}; name="${headerText(name)}"`,
      `Content-Disposition: attachment; filename="${headerText(name)}"`,
      'Content-Transfer-Encoding: base64',
      '',
      base64(bytes),
    ].join('\n'),
  );
  const parts = [text, ...files].map((part) => `--${boundary}\n${part}\n`).join('');
  return `Content-Type: multipart/mixed; boundary="${boundary}"\n\n${parts}--${boundary}--`;
}

function sourceOf(message: Message): string {
  const earlier = ancestry(message);
  return [
    ...(message.headers ?? []),
    `From: ${mailbox(message.from)}`,
    `To: ${message.to.map(mailbox).join(', ')}`,
    ...(message.cc ? [`Cc: ${message.cc.map(mailbox).join(', ')}`] : []),
    `Date: ${weekdayOf(message)}, ${formatDate(message.date, 'D MMM YYYY')} ${timeOf(message)} +0000`,
    `Subject: ${headerText(message.subject)}`,
    `Message-ID: ${idOf(message)}`,
    ...(earlier.length ? [`In-Reply-To: ${earlier.at(-1)}`, `References: ${earlier.join('\n ')}`] : []),
    'MIME-Version: 1.0',
    `${contentOf(message)}\n`,
  ].join('\n');
}

export function renderMessage(message: Message): string {
  return sourceOf(message).replaceAll('\n', '\r\n');
}

export function renderMbox(messages: Message[]): string {
  return messages
    .map((message) => {
      const sent = `${weekdayOf(message)} ${formatDate(message.date, 'MMM DD')} ${timeOf(message)}`;
      const source = sourceOf(message).replace(/^>*From /gm, '>$&');
      return `From ${message.from.address} ${sent} ${message.date.slice(0, 4)}\n${source}\n`;
    })
    .join('');
}

/** An answer that quotes its history, behind `>` marks or under a block of headers. */
export function reply(
  earlier: Message,
  date: IsoDate,
  body: string,
  quoting: 'marks' | 'block',
): Message<never> {
  const { from, to, subject } = earlier;
  const [answerer = from] = to;
  const sent = formatDate(earlier.date, 'D MMMM YYYY');
  const history =
    quoting === 'marks'
      ? `On ${sent}, ${from.name} <${from.address}> wrote:\n${earlier.body.replace(/^/gm, '> ')}`
      : `-----Original Message-----\nFrom: ${from.name} <${from.address}>\nSent: ${sent}\n` +
        `To: ${answerer.name}\nSubject: ${subject}\n\n${earlier.body}`;
  const answer = subject.startsWith('RE: ') ? subject : `RE: ${subject}`;
  return {
    from: answerer,
    to: [from],
    date,
    subject: answer,
    body: `${body}\n\n${history}`,
    replyTo: earlier,
  };
}
