import { unique } from '../../model/collections.js';
import type { Mail, Mailbox } from '../../model/content.js';
import { headerDate, readDate } from '../../text/dates.js';
import { withLineFeeds } from '../../text/encodings.js';
import { quotedRanges } from '../../text/quoted-mail.js';
import { ContentBuilder, oneLine } from '../content-builder.js';
import { type Block, flowContent, writeFlow } from '../markup/flow.js';
import { htmlBlocks } from '../markup/html.js';
import { metadataNames } from '../metadata-names.js';
import type { Child, Reading } from '../reader.js';

export interface Party {
  name?: string;
  address?: string;
}

/** A message from any mail format. */
export interface Message {
  from?: Party;
  to: Party[];
  cc: Party[];
  /** In RFC 822 form, with the sender's own offset where it is known. */
  date?: string;
  subject?: string;
  plain?: string;
  html?: string;
  rich?: Block[];
  messageId?: string;
  references?: string;
  otherNames: (string | undefined)[];
  attachments: Child[];
  partial?: string;
}

export function composeMail(format: string, message: Message): Reading {
  const builder = new ContentBuilder();
  const [from] = writeParties(builder, 'From', message.from ? [message.from] : []);
  const to = writeParties(builder, 'To', message.to);
  const cc = writeParties(builder, 'Cc', message.cc);
  if (message.date) builder.line(`Date: ${oneLine(message.date)}`);
  const title = oneLine(message.subject ?? '');
  if (title) builder.append('Subject: ');
  const subject = title ? builder.line(title) : undefined;
  if (builder.length > 0) builder.line('');

  const start = builder.length;
  const body = chooseBody(message);
  if (typeof body === 'string') builder.append(body);
  else writeFlow(builder, body);
  const content = builder.build();

  const written = headerDate(message.date ?? '');
  const date = written && readDate(written);
  const mail: Mail = {
    ...(from && { from }),
    to,
    cc,
    ...(subject && { subject }),
    ...(date && { date }),
    body: { start, end: content.text.length },
    quoted: quotedRanges(content.text, start),
  };
  const [own] = messageIds(message.messageId);
  return {
    format,
    ...content,
    mail,
    messageIds: { ...(own && { own }), earlier: messageIds(message.references) },
    ...metadataNames(message.otherNames),
    ...(message.partial && { partial: message.partial }),
    children: message.attachments,
  };
}

/** The plain version, unless the formatted one has tables or hides text, or the plain one is only a pointer to it. */
function chooseBody({ plain: given = '', html, rich }: Message): string | Block[] {
  const plain = withLineFeeds(given).replaceAll('\0', '');
  const page = html ? htmlBlocks(html) : undefined;
  const formatted = page?.blocks ?? rich;
  if (!formatted) return plain;
  if (page?.isStyled) return formatted;
  const { text, tables } = flowContent(formatted);
  return tables || text.trim().length > 2 * plain.trim().length ? formatted : plain;
}

function writeParties(builder: ContentBuilder, label: string, parties: Party[]): Mailbox[] {
  const written: Mailbox[] = [];
  for (const party of parties) {
    const address = oneLine(party.address ?? '');
    const given = oneLine(party.name ?? '').replace(/^'(.*)'$/, '$1');
    const name = given === address ? '' : given;
    if (!name && !address) continue;
    builder.append(written.length === 0 ? `${label}: ` : ', ');
    const mailbox: Mailbox = {};
    const quote = name.includes(',') ? '"' : '';
    builder.append(quote);
    if (name) mailbox.name = builder.append(name);
    builder.append(quote + (name && address ? ' <' : ''));
    if (address) mailbox.address = builder.append(address);
    if (name && address) builder.append('>');
    written.push(mailbox);
  }
  if (written.length > 0) builder.line('');
  return written;
}

function messageIds(header = ''): string[] {
  const bracketed = [...header.matchAll(/<([^<>\s]+)>/g)].map(([, id = '']) => id);
  return unique(bracketed.length > 0 ? bracketed : header.split(/\s+/).filter((id) => id.includes('@')));
}
