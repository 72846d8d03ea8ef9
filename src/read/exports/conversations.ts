import { groupBy, unique } from '../../model/collections.js';
import { safeSegment } from '../child-names.js';
import { byTime, dayOf, type Item, itemsOf, type Message, present } from './items.js';
import type { Rendered } from './rendered.js';
import { Transcript } from './transcript.js';
import type { Users } from './users.js';

/** A document for each thread, and one for each day's messages outside threads. */
export function conversationsOf(items: readonly Item[], users: Users, format: string): Rendered[] {
  const channels = itemsOf(items, 'channel');
  const [byId, byName] = [
    groupBy(channels, ({ id }) => id),
    groupBy(channels, ({ name }) => name?.normalize()),
  ];
  const byChannel = groupBy(itemsOf(items, 'message'), ({ channel }) => channel);
  return [...byChannel].flatMap(([channel, all], position) => {
    const listed = [...(byId.get(channel) ?? []), ...(byName.get(channel.normalize()) ?? [])];
    const [title] = present([...listed.map(({ name }) => name), all[0]?.channelName]);
    const isPrivate = listed.length === 0 || listed.some((entry) => entry.isPrivate);
    const privateAs = unique(present([title, channel || format, ...listed.map(({ id }) => id)]));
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
        name: byChannel.size > 1 ? `${safeSegment(title ?? `channel ${position + 1}`)}/${name}` : name,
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
