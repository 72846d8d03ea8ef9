import { z } from 'zod';
import { htmlText } from '../html-text.js';
import { type Item, id, listOf, mention, moment, optional, words } from '../items.js';
import { keys, shape, type Vendor } from '../vendor.js';

const identity = optional(z.object({ id, displayName: words }));

const post = z.object({
  id,
  replyToId: words,
  messageType: words,
  createdDateTime: moment,
  lastEditedDateTime: optional(moment),
  deletedDateTime: words,
  subject: words,
  chatId: words,
  channelIdentity: optional(z.object({ channelId: z.string() })),
  from: optional(z.object({ user: identity, application: identity })),
  body: z.object({ contentType: words, content: words }),
  attachments: listOf(z.object({ name: words })),
  mentions: listOf(z.object({ id, mentioned: z.object({ user: identity }) })),
});

function itemsOfPost(sent: z.infer<typeof post>): Item[] {
  const author = sent.from?.user ?? sent.from?.application;
  const mentioned = new Map(sent.mentions.map(({ id, mentioned }) => [id, mentioned.user]));
  const channel = sent.channelIdentity?.channelId ?? sent.chatId ?? 'chat';
  const items = [author, ...mentioned.values()].flatMap((user): Item[] =>
    user ? [{ is: 'user', id: user.id, names: [user.displayName] }] : [],
  );
  if (sent.deletedDateTime || (sent.messageType ?? 'message') !== 'message') return items;
  const content = sent.body.content ?? '';
  const shown =
    sent.body.contentType === 'html'
      ? htmlText(content, (element) => {
          const user = element.name === 'at' ? mentioned.get(element.attributes.id ?? '') : undefined;
          return user ? mention(user.id) : element.name === 'emoji' ? element.attributes.alt : undefined;
        })
      : content;
  return [
    ...items,
    {
      is: 'message',
      id: sent.id,
      channel,
      thread: sent.replyToId,
      author: author?.id,
      at: sent.createdDateTime,
      edited: sent.lastEditedDateTime,
      // Teams marks each word of a name as a mention of its own.
      text: [sent.subject, shown.replace(/(\uE000[^\uE002]*\uE002)(?:\s\1)+/g, '$1')]
        .filter(Boolean)
        .join('\n'),
      files: sent.attachments.map(({ name }) => name),
    },
  ];
}

/** Messages, channels and users as Microsoft Graph gives them. */
export const teams: Vendor = {
  format: 'teams',
  spreadOver: 'export',
  content: [keys('createdDateTime', 'messageType', 'body')],
  lists: [keys('membershipType', 'displayName'), keys('userPrincipalName', 'displayName'), keys('chatType')],
  shapes: [
    shape(post.extend({ replies: listOf(post) }), (sent) => [sent, ...sent.replies].map(itemsOfPost)),
    shape(z.object({ id, displayName: z.string(), membershipType: z.string() }), (channel) => [
      {
        is: 'channel',
        id: channel.id,
        name: channel.displayName,
        isPrivate: channel.membershipType !== 'standard',
      },
    ]),
    shape(z.object({ id, chatType: z.string(), topic: words }), ({ id, topic }) => [
      { is: 'channel', id, name: topic, isPrivate: true },
    ]),
    shape(z.object({ id, displayName: words, userPrincipalName: z.string(), mail: words }), (user) => [
      {
        is: 'user',
        id: user.id,
        names: [user.displayName],
        handles: [user.userPrincipalName],
        email: user.mail,
      },
    ]),
  ],
};
