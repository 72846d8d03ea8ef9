import { compareText, groupBy, unique } from '../../../model/collections.js';
import type { TextRange } from '../../../model/content.js';
import type { IsoDate } from '../../../model/dates.js';
import type { Segment } from '../../../model/world.js';
import type { World } from '../../../runtime/world/world.js';
import type { Evidence } from '../../../tasks/evidence.js';
import type { Subject } from '../../../tasks/family.js';
import { ownWords } from '../../../text/quoted-mail.js';
import { historyOf, indexMail, topicOf } from '../sources/index.js';

/** A message of mail or of chat, as far as the two are alike. */
export interface Post {
  id: string;
  /** When it was written. It sorts as text, and begins with the day. */
  sent: string;
  day: IsoDate;
  /** The author's name, or else their address. */
  author: string;
  /** The names of the others in its headers. */
  people: string[];
  /** A mail's subject, or a chat thread's topic if it has one. */
  topic: string;
  /** Its own words, without those that it quotes. */
  text: string;
  /** It may end in a signature, as mail does. */
  signed: boolean;
  /** Where it first stands on a desk. For mail that survives only as a quotation, that is a later message. */
  segment: Segment;
  /** Set if the segment is its own, and can be shown with gaps. */
  own?: Subject & {
    /** Its document or its row. */
    source: string;
    /** Where its own words stand in the segment. Its headers come before them. */
    body: TextRange;
  };
  /** Every document or row that holds or quotes it, and their attachments. */
  holders: string[];
  /** What it answers or follows in its thread, nearest first. */
  history: string[];
}

/** In a long thread, only the first message and so many before it count as what a message follows. */
const LONGEST_HISTORY = 30;

/** Oldest first. */
export function postsOf(world: World, evidence: Evidence): Post[] {
  return [...mailPosts(world, evidence), ...chatPosts(world, evidence)].sort(
    (a, b) => compareText(a.sent, b.sent) || a.history.length - b.history.length || compareText(a.id, b.id),
  );
}

function mailPosts(world: World, evidence: Evidence): Post[] {
  const { messages, attachmentsOf } = indexMail(world, evidence);
  return messages.flatMap((message) => {
    const { id, file, carriers, from, body } = message;
    const [segment] = world.segmentsOf((file ?? carriers[0])?.id ?? '');
    const day = message.day ?? segment?.knownAt;
    if (!segment || !day) return [];
    const headerLength = world.layoutOf(segment.id).mail?.body.start ?? 0;
    const clock = file && /^Date: .*?(\d\d:\d\d(?::\d\d)?)/m.exec(segment.text.slice(0, headerLength))?.[1];
    return {
      id,
      sent: `${day} ${clock ?? ''}`,
      day,
      author: from.name ?? from.address ?? from.key,
      people: [...message.to, ...message.cc].flatMap(({ name }) => name ?? []),
      topic: topicOf(message),
      text: body,
      signed: true,
      segment,
      own: file && {
        case: file.case,
        knownAt: file.knownAt,
        source: file.id,
        body: { start: headerLength, end: ownWords(segment.text).length },
      },
      holders: unique(
        carriers.flatMap((carrier) => [carrier, ...attachmentsOf(carrier.id)]).map((one) => one.id),
      ),
      history: historyOf(message).map((earlier) => earlier.id),
    };
  });
}

function chatPosts(world: World, evidence: Evidence): Post[] {
  const threads = groupBy(evidence.records('chat_message'), ({ document }) => document);
  return [...threads.values()].flatMap((thread) =>
    thread.flatMap(({ row = '', record, knownAt, ...message }, at) => {
      const segment = world.segment(row);
      const text = record.text?.value;
      const start = text && segment ? segment.text.lastIndexOf(text) : -1;
      if (!segment || !text || start < 0) return [];
      const day = record.date.value;
      const before = [
        ...thread.slice(0, Math.min(at, 1)),
        ...thread.slice(Math.max(1, at - LONGEST_HISTORY), at),
      ];
      const body = { start, end: start + text.length };
      return {
        id: row,
        sent: `${day} ${/\d\d:\d\d/.exec(segment.text.slice(0, start))?.[0] ?? ''}`,
        day,
        author: record.author?.value ?? '',
        people: record.people.map(({ value }) => value),
        topic: record.topic?.value ?? '',
        text,
        signed: false,
        segment,
        // What was edited on a later day may rest on what its own day did not know.
        own: segment.knownAt === day ? { case: message.case, knownAt, source: row, body } : undefined,
        holders: [row],
        history: before.flatMap((earlier) => earlier.row ?? []).reverse(),
      };
    }),
  );
}
