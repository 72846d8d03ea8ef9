import { z } from 'zod';
import { type Item, id, listOf, mention, moment, optional, present, words } from '../items.js';
import { keys, shape, type Vendor } from '../vendor.js';

const user = z.object({ id, name: z.string(), nickname: words, isBot: optional(z.boolean()) });

const message = z.object({
  id,
  type: words,
  timestamp: moment,
  timestampEdited: optional(moment),
  content: z.string(),
  author: user,
  mentions: listOf(user),
  attachments: listOf(z.object({ fileName: words })),
  embeds: listOf(z.object({ title: words, description: words })),
});

const plain = (text: string): string =>
  text.replace(/<@!?(\d+)>/g, (_, user: string) => mention(user)).replace(/<a?(:\w+:)\d+>/g, '$1');

// Roles decide who may see a Discord channel, and neither export holds them. So no channel is known to be public.

/** DiscordChatExporter's file of one channel or thread. */
export const discord: Vendor = {
  format: 'discord',
  content: [keys('guild', 'channel', 'messages')],
  shapes: [
    shape(
      z.object({
        guild: z.object({ id }),
        channel: z.object({ id, type: z.string(), name: z.string(), category: words }),
        messages: z.array(optional(message)),
      }),
      ({ channel, messages }) => {
        const isThread = channel.type.endsWith('Thread');
        // A consent that names a channel covers its public threads, and not its private ones.
        const name = (isThread && !channel.type.includes('Private') && channel.category) || channel.name;
        const reason = 'Some of its messages lack an author or a time, and were left out. Export it again.';
        return [
          { is: 'channel', id: channel.id, name, isPrivate: true },
          messages.flatMap((sent): Item[] => {
            if (!sent) return [{ is: 'gap', reason }];
            const users = [sent.author, ...sent.mentions].map(
              ({ id, name, nickname, isBot }): Item => ({
                is: 'user',
                id,
                names: [nickname],
                handles: [name],
                isBot,
              }),
            );
            if (sent.type === 'GuildMemberJoin') return users;
            // Under a person's own words an embed is a link's preview, but a bot says everything in one.
            const cards = sent.author.isBot
              ? sent.embeds.flatMap(({ title, description }) => [title, description])
              : [];
            const { id, timestamp: at, timestampEdited: edited } = sent;
            const text = plain(present([sent.content, ...cards]).join('\n'));
            const files = sent.attachments.map(({ fileName }) => fileName);
            const topic = isThread ? channel.name : undefined;
            return [
              ...users,
              {
                is: 'message',
                id,
                channel: channel.id,
                topic,
                author: sent.author.id,
                at,
                edited,
                text,
                files,
              },
            ];
          }),
        ];
      },
    ),
  ],
};

/** The package that Discord sends a user. It has a folder for each channel, with that user's own messages. */
export const discordPackage: Vendor = {
  format: 'discord',
  spreadOver: 'folder',
  content: [keys('ID', 'Timestamp', 'Contents')],
  lists: [[/"id"\s*:\s*"\d{15,20}"/, ...keys('type', 'guild|recipients')]],
  shapes: [
    shape(
      z.object({ Timestamp: moment, Contents: z.string() }),
      ({ Timestamp: at, Contents }, { folder }) => [
        // Its ids are numbers too long for JSON to tell apart.
        { is: 'message', id: `${at.time} ${Contents}`, channel: folder, at, text: plain(Contents) },
      ],
    ),
    shape(z.object({ id, type: id, name: words }), ({ name }, { folder }) => [
      { is: 'channel', id: folder, name, isPrivate: true },
    ]),
  ],
};
