import { groupBy, unique } from '../../model/collections.js';
import { safeSegment } from '../child-names.js';
import type { Reading } from '../reader.js';
import { byTime, dayOf, type Item, itemsOf, type Message, present } from './items.js';
import { Transcript } from './transcript.js';
import type { Users } from './users.js';

export interface Rendered {
  /** Its path under the export, without an extension. */
  name: string;
  reading: Reading;
}

/** A document for each thread, and one for each day's messages outside threads. */
export function conversationsOf(items: readonly Item[], users: Users, format: string): Rendered[] {
  const channels = itemsOf(items, 'channel');
  const byChannel = groupBy(itemsOf(items, 'message'), ({ channel }) => channel);
  return [...byChannel].flatMap(([channel, all]) => {
    const listed = channels.filter(({ id, name }) => id === channel || name === channel);
    const [title = channel] = present(listed.map(({ name }) => name));
    const isPrivate = listed.some((entry) => entry.isPrivate);
    const privateAs = unique([title, channel, ...listed.map(({ id }) => id)]);
    // Exports of overlapping periods hold some messages twice.
    const messages = [...new Map(all.map((message) => [message.id, message])).values()]
      .filter(({ text, files }) => text.trim() || present(files).length > 0)
      .sort(byTime);
    return [...byConversation(messages)].map(([name, conversation]) => {
      const transcript = new Transcript(users);
      for (const message of conversation) {
        transcript.open('chat_message', message).write(message.at.shown);
        if (title) transcript.write(' in ').field('channel', title);
        if (message.topic) transcript.write(' > ').field('topic', message.topic);
        transcript.author(', ', message.author).write(':').body(message);
      }
      return {
        name: byChannel.size > 1 ? `${safeSegment(title)}/${name}` : name,
        reading: { ...transcript.finish(format), ...(isPrivate && { privateAs }) },
      };
    });
  });
}

/** A thread is named for its topic, or else for its first message's day and place in that day, which no reply changes. */
function byConversation(messages: readonly Message[]): Map<string, Message[]> {
  const answered = new Set(messages.flatMap(({ id, thread }) => (thread && thread !== id ? thread : [])));
  const names = new Map<string, string>();
  const counts = new Map<string, number>();
  return groupBy(messages, ({ id, thread, topic, at }) => {
    if (topic && !thread) return safeSegment(topic);
    const [first, day] = [thread ?? id, dayOf(at)];
    if (!names.has(first)) {
      counts.set(day, (counts.get(day) ?? 0) + 1);
      names.set(first, answered.has(first) ? `${day} thread ${counts.get(day)}` : day);
    }
    return names.get(first);
  });
}
