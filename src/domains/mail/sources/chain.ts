import type { IsoDate } from '../../../model/dates.js';
import { headerDate, readDate } from '../../../text/dates.js';
import { type Correspondent, correspondents } from './people.js';

/** One message of a chain: the file's own, or one that it quotes. */
export interface Note {
  from?: Correspondent;
  to: Correspondent[];
  cc: Correspondent[];
  day?: IsoDate;
  /** The day that its header gives if day and month change places, where nothing in the header rules that out. */
  otherDay?: IsoDate;
  subject: string;
  /** Without the history beneath it. */
  body: string;
}

const HEADERS = {
  from: /^(?:from|de|von)$/,
  to: /^(?:to|à|an|pour)$/,
  cc: /^(?:cc|kopie)$/,
  date: /^(?:sent|date|envoyé|gesendet|datum)$/,
  subject: /^(?:subject|objet|betreff)$/,
};
type Header = keyof typeof HEADERS;

const DIVIDER = /^(?:-{2,}\s*\p{L}.*|_{5,}|begin forwarded message:|[\d/: ]*(?:[AP]M)? ?-{5,})$/iu;
const WROTE =
  /^(?:on|le|am) (.*\d{4}(?:,? (?:at |à |um )?\d+:\d+(?:\s?[AP]M)?)?),? (.+?)\s?(?:wrote|a écrit)?\s?:$/i;
/** Lotus Notes has no From label: the sender is followed by the day and time. */
const STAMP =
  /^(?:From:)?\s*(.*?)\s*(?:\bon )?(\d\d?\/\d\d?\/\d{2,4} \d\d?:\d\d(?::\d\d)?(?: [AP]M)?)\s*(To:.*)?$/;
/** GroupWise puts the sender and the time between arrows. */
const BRACKETED = /^[\s>]*>>> (\S.*?) (\d[\d/.]+ \d\d?:\d\d ?(?:[AP]M)?) >>>/;
const LONGEST_MARKER = 400;

/** A message's text as the messages that it holds, newest first. */
export function chainOf(text: string): Note[] {
  const lines = text.split('\n').flatMap(withLabels);
  const notes: Note[] = [];
  let body: string[] = [];
  const close = (): void => {
    const open = notes.at(-1);
    while (body.length > 0 && (!body.at(-1) || DIVIDER.test(body.at(-1) ?? ''))) body.pop();
    if (open) open.body = body.join('\n').trim();
    body = [];
  };
  for (let at = 0; at < lines.length; ) {
    const block = headerBlock(lines, at);
    if (!block) {
      body.push(lines[at++] ?? '');
      continue;
    }
    close();
    const { from = '', to = '', cc = '', date = '', subject } = block.headers;
    notes.push({
      from: correspondents(from)[0],
      to: correspondents(to),
      cc: correspondents(cc),
      ...daysOf(date),
      subject: subject ?? '',
      body: '',
    });
    at = block.end;
  }
  close();
  return notes;
}

/** The line without quote marks, and a header that has no labels as labelled lines. */
function withLabels(raw: string): string[] {
  const line = raw.replace(/^[\s>]+/, '').trimEnd();
  const opening = line.slice(0, LONGEST_MARKER);
  const wrote = line === opening && /wrote|écrit|schrieb/.test(line) ? WROTE.exec(line) : null;
  if (wrote) return [`From: ${wrote[2]?.replace(/^schrieb /, '')}`, `Date: ${wrote[1]}`, 'Subject:', ''];
  const [, sender, sent] = BRACKETED.exec(raw.slice(0, LONGEST_MARKER)) ?? [];
  if (sender) return [`From: ${sender}`, `Date: ${sent}`, 'Subject:', ''];
  const stamp =
    /\d:\d\d/.test(opening) && !/^(-|(sent|date|datum|gesendet|envoyé)\s?:)/i.test(line)
      ? STAMP.exec(line)
      : null;
  if (!stamp?.[1] || stamp[1].length > 100) return [line];
  return [`From: ${stamp[1]}`, `Date: ${stamp[2]}`, ...(stamp[3]?.split(/\s(?=cc:|Subject:)/) ?? [])];
}

function headerBlock(
  lines: readonly string[],
  start: number,
): { headers: Partial<Record<Header, string>>; end: number } | undefined {
  const headers: Partial<Record<Header, string>> = {};
  let open: Header | undefined;
  let end = start;
  for (let at = start; at < Math.min(lines.length, start + 40); at++) {
    const line = lines[at] ?? '';
    const [, label = '', value = ''] = /^\*?(\p{L}{1,9})\s?:\*?\s*(.*)$/u.exec(line) ?? [];
    const header = (Object.keys(HEADERS) as Header[]).find((name) => HEADERS[name].test(label.toLowerCase()));
    // Some programs begin a forward's headers with its subject.
    if (at === start && header !== 'from' && header !== 'subject' && start > 0) return undefined;
    if (header && headers[header] === undefined) {
      headers[header] = value.trim();
      [open, end] = [header, at + 1];
    } else if (!line && headers.subject === undefined && start > 0) open = undefined;
    else if (line && !header && (open === 'to' || open === 'cc')) headers[open] += ` ${line}`;
    else break;
  }
  const isQuotation = headers.from !== undefined && Object.keys(headers).length >= 3;
  return start === 0 || isQuotation ? { headers, end: Math.max(end, 1) } : undefined;
}

function daysOf(text: string): Pick<Note, 'day' | 'otherDay'> {
  const written = headerDate(text);
  if (!written) return {};
  // A header with a twelve-hour clock is taken to write the month before the day.
  const day = readDate(written, /[AP]M/.test(text) ? 'mdy' : 'dmy');
  const { dmy, mdy } = written.readings;
  return { day, otherDay: written.dotted ? undefined : [dmy, mdy].find((other) => other && other !== day) };
}
