import { type Block, flowContent } from '../markup/flow.js';
import { htmlBlocks } from '../markup/html.js';
import { findAll, parseTree, textOf } from '../markup/tree.js';
import { partiesIn, senderIn, withPlainAddresses } from './addresses.js';
import type { Message } from './compose.js';

/** The comments between which pipermail, MHonArc and hypermail put a message's body. */
const BODY_MARKS: [start: RegExp, end: RegExp][] = [
  [/<!--beginarticle-->/, /<!--endarticle-->/],
  [/<!--X-Body-of-Message-->/, /<!--X-Body-of-Message-End-->/],
  [/<!-- body="start" -->/, /<span id="received"|<!-- body="end" -->/],
];
const FIELD =
  /^\s*(from|to|cc|date|sent|subject|list|message-id|in-reply-to|references|reply-to|sender|bcc|attachments|importance|organi[sz]ation|user-agent|content-type|newsgroups)\s*:\s*(.*)$/i;
/** The line with which an archive's links to other messages begin. */
const NAVIGATION =
  /^\W*(?:(?:next|prev(?:ious)?|this)(?: in (?:list|thread)| by (?:date|thread)| message)\b|messages sorted by|follow-ups:|contemporary messages|mail actions)/i;
const OPENING_LINES = 40;

type Fields = Map<string, string>;

/** The message on a page of a list's archive, or on one that a mail program saved. Any other page gives nothing. */
export function archivedMessage(html: string, page: Block[]): Message | undefined {
  const marked = markedBody(html);
  const { fields: printed, rest } = headerBlock(page);
  const fields: Fields = new Map([
    ...printed,
    ...(marked ? [...bylineOf(marked.head), ...commentedFields(marked.head)] : []),
  ]);
  const from = senderIn(fields.get('from'));
  const date = fields.get('date') ?? fields.get('sent');
  // A memo has these lines too, but no address and no time of day.
  const isMail =
    marked ??
    (/\d:\d\d/.test(date ?? '') && fields.has('subject') && (from.address || page.some(isNavigation)));
  if (!isMail || !(from.name || from.address) || !date) return undefined;
  const body = marked ? withoutOwnHeaders(htmlBlocks(marked.body).blocks) : rest;
  const end = marked ? -1 : body.findIndex(isNavigation);
  return {
    from,
    to: partiesIn(fields.get('to') ?? fields.get('list')).filter(
      ({ address }) => address || fields.has('to'),
    ),
    cc: partiesIn(fields.get('cc')),
    date,
    subject: fields.get('subject'),
    rich: end < 0 ? body : body.slice(0, end),
    messageId: fields.get('message-id'),
    references: `${fields.get('references') ?? ''} ${fields.get('in-reply-to') ?? ''}`,
    otherNames: [],
    attachments: [],
  };
}

const isNavigation = (block: Block): boolean => typeof block === 'string' && NAVIGATION.test(block);

function markedBody(html: string): { head: string; body: string } | undefined {
  for (const [opening, closing] of BODY_MARKS) {
    const [head = '', rest, another] = html.split(opening, 3);
    if (rest !== undefined && another === undefined)
      return { head, body: withLinkedAddresses(rest.split(closing, 1)[0] ?? '') };
  }
  return undefined;
}

/** An archive makes a link of each address that it disguises, which tells those from an ordinary "at". */
function withLinkedAddresses(body: string): string {
  return body.replace(/(?<=<a\s[^<>]{0,500}>)\S{1,64} at [\w.-]{3,200}(?=<\/a>)/gi, withPlainAddresses);
}

function linesOf(blocks: Block[]): string[] {
  return flowContent(blocks).text.split('\n');
}

/** The first stretch of labelled lines that names a sender, and the blocks after it. */
function headerBlock(blocks: Block[]): { fields: Fields; rest: Block[] } {
  const pieces = blocks.flatMap((block): Block[] =>
    typeof block === 'string' ? block.split('\n') : [block],
  );
  let fields: Fields = new Map();
  let [end, others] = [0, 0];
  reading: for (const [at, piece] of pieces.entries()) {
    for (const line of linesOf([piece]).filter((text) => text.trim())) {
      const [, label, value = ''] = FIELD.exec(line.replace(/^(\w+)\t/, '$1:')) ?? [];
      if (label && !fields.has(label.toLowerCase())) {
        fields.set(label.toLowerCase(), value.replace(/\s+/g, ' ').trim());
        end = at + 1;
      } else if (fields.has('from') || ++others > OPENING_LINES) break reading;
      else if (!label) fields = new Map();
    }
  }
  return { fields, rest: pieces.slice(end) };
}

/** Hypermail prints the sender and the date again inside its marks. */
function withoutOwnHeaders(body: Block[]): Block[] {
  const first = body.find((block) => block !== '');
  const { fields, rest } = headerBlock(body);
  return typeof first === 'string' && /^From\s*:/.test(first) && fields.has('date') && !fields.has('subject')
    ? rest
    : body;
}

const plain = (escaped: string): string => textOf(parseTree(escaped.replaceAll('<', '&lt;'), 'html'));

/** Pipermail heads the page with the subject, the sender in bold, a link for replies and the date in italics. */
function bylineOf(head: string): [string, string][] {
  const top = parseTree(head, 'html');
  const [subject, name, date] = ['h1', 'b', 'i'].map((tag) => textOf(findAll(top, tag)[0] ?? '').trim());
  const link = findAll(top, 'a').find(({ attributes }) => /^mailto:/i.test(attributes.href ?? ''));
  if (!subject || !date || !link || !/\d:\d\d/.test(date)) return [];
  const [list = '', query] = (link.attributes.href ?? '').slice('mailto:'.length).split('?', 2);
  // The link's reply is to this message, unless the archive is so old that it gives the parent's id, unescaped.
  const id = /In-Reply-To=(%3C[^&]*)/i.exec(query ?? '')?.[1] ?? '';
  const address = withPlainAddresses(textOf(link).trim());
  return Object.entries({
    subject,
    date,
    from: `"${withPlainAddresses(name ?? '').replaceAll('"', '')}" <${address}>`,
    list: unescapeUrl(list),
    'message-id': unescapeUrl(id),
  });
}

function unescapeUrl(text: string): string {
  return text.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}

/** MHonArc and hypermail repeat the headers in comments, with the ids that tie a thread together. */
function commentedFields(head: string): [string, string][] {
  const found = new Map<string, string>();
  for (const [, first, value, second, quoted] of head.matchAll(
    /<!--(?:X-([\w-]+): ([^\n]*?) ?| (\w+)="([^\n]*?)" )-->/g,
  )) {
    const key = (first ?? second ?? '').toLowerCase();
    found.set(
      key,
      `${key === 'reference' ? (found.get(key) ?? '') : ''} ${plain(value ?? quoted ?? '')}`.trim(),
    );
  }
  const [name, email] = [found.get('name'), found.get('email')];
  const ids = (text: string | undefined): string | undefined =>
    text?.replace(/\S+/g, '<$&>').replaceAll('_at_', '@');
  return Object.entries({
    from: email && `"${name?.replaceAll('"', '') ?? ''}" <${withPlainAddresses(email)}>`,
    date: found.get('date') ?? found.get('sent'),
    subject: found.get('subject'),
    'message-id': ids(found.get('message-id') ?? found.get('id')),
    references: ids(found.get('reference') ?? found.get('inreplyto')),
  }).filter((field): field is [string, string] => Boolean(field[1]));
}
