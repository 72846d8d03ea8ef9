import { z } from 'zod';
import { textOf } from '../../markup/tree.js';
import { htmlText } from '../html-text.js';
import { type Item, id, listOf, mention, moment, optional, words } from '../items.js';
import { keys, shape, type Vendor } from '../vendor.js';

const EVERYONE = /^(?:all|everyone|stream|channel|topic)$/;

const fromMarkdown = (text: string): string =>
  text
    .replace(/@_?\*\*([^*|\n]+)(?:\|(\d+))?\*\*/g, (_, name: string, user?: string) =>
      EVERYONE.test(name) ? `@${name}` : mention(user ?? name, name),
    )
    .replace(/\]\(\/user_uploads\/[^)\s]*\)/g, ']');

const uploadsIn = (text: string): string[] =>
  Array.from(text.matchAll(/(?:\]\(|href=")\/user_uploads\/[^)"\s]*\/([^)"\s/]+)/g), ([, name = '']) => name);

const fromHtml = (html: string): string =>
  htmlText(html, (element) => {
    const name = textOf(element).replace(/^@/, '');
    const isUser = /\buser-mention\b/.test(element.attributes.class ?? '') && !EVERYONE.test(name);
    return isUser ? mention(element.attributes['data-user-id'] ?? name, name) : undefined;
  });

/** The tick that marks a resolved topic is put on all its messages, also the earlier ones. */
const unresolved = (topic: string): string => topic.replace(/^✔\s*/, '');

/** The public archive names its files as Zulip's links do, with `.20` or `%20` for a space. */
function fromFileName(name: string): string {
  return name.replace(/(?:[.%][\dA-F]{2})+/g, (bytes) =>
    Buffer.from(bytes.replace(/[.%]/g, ''), 'hex').toString(),
  );
}

const STREAM = 2;
const profile = z.object({
  id,
  full_name: z.string(),
  email: words,
  delivery_email: words,
  is_bot: optional(z.boolean()),
});
const realm = z.object({
  zerver_userprofile: z.array(profile),
  zerver_userprofile_mirrordummy: listOf(profile),
  zerver_userprofile_crossrealm: listOf(z.object({ id, email: z.string() })),
  zerver_stream: listOf(z.object({ id, name: z.string(), invite_only: optional(z.boolean()) })),
  zerver_recipient: listOf(z.object({ id, type: z.number(), type_id: id })),
});

export const zulip: Vendor = {
  format: 'zulip',
  spreadOver: 'export',
  content: [keys('zerver_message'), keys('sender_full_name', 'timestamp', 'content')],
  lists: [keys(String.raw`zerver_\w+`), keys('streams', 'topic_data'), keys('stream_id', 'invite_only')],
  shapes: [
    // An organisation's own export.
    shape(realm, (tables) => {
      const streams = new Map(tables.zerver_stream.map((stream) => [stream.id, stream]));
      return [
        [...tables.zerver_userprofile, ...tables.zerver_userprofile_mirrordummy].map(
          ({ id, full_name, email, delivery_email, is_bot }): Item => ({
            is: 'user',
            id,
            names: [full_name],
            email: delivery_email || email,
            isBot: is_bot,
          }),
        ),
        tables.zerver_userprofile_crossrealm.map(
          ({ id, email }): Item => ({ is: 'user', id, names: [email.replace(/@.*/, '')], isBot: true }),
        ),
        tables.zerver_recipient.map(({ id, type, type_id }): Item => {
          const stream = type === STREAM ? streams.get(type_id) : undefined;
          return {
            is: 'channel',
            id,
            name: stream?.name ?? `direct-${id}`,
            isPrivate: stream?.invite_only !== false,
          };
        }),
      ];
    }),
    shape(
      z.object({
        id,
        sender: id,
        recipient: id,
        subject: words,
        content: z.string(),
        date_sent: optional(moment),
        pub_date: optional(moment),
        last_edit_time: optional(moment),
      }),
      ({ id, sender, recipient, subject, content, date_sent, pub_date, last_edit_time }) => {
        const at = date_sent ?? pub_date;
        if (!at) return [];
        const [topic, text] = [unresolved(subject ?? ''), fromMarkdown(content)];
        return [
          {
            is: 'message',
            id,
            channel: recipient,
            topic,
            author: sender,
            at,
            edited: last_edit_time,
            text,
            files: uploadsIn(content),
          },
        ];
      },
    ),
    // The API's messages, and the public archive's, which keeps a stream in a folder and a topic in a file.
    shape(
      z.object({
        id,
        sender_id: optional(id),
        sender_full_name: z.string(),
        sender_email: words,
        timestamp: moment,
        last_edit_timestamp: optional(moment),
        content: z.string(),
        content_type: words,
        type: words,
        recipient_id: optional(id),
        display_recipient: words,
        subject: words,
      }),
      (sent, { folder, file }) => {
        const isDirect = sent.type === 'private' || sent.type === 'direct';
        const stream = sent.display_recipient ?? `stream-${Number.parseInt(folder, 10)}`;
        const channel = isDirect ? `direct-${sent.recipient_id}` : stream;
        const author = sent.sender_id ?? sent.sender_full_name;
        return [
          { is: 'user', id: author, names: [sent.sender_full_name], email: sent.sender_email },
          {
            is: 'message',
            id: sent.id,
            channel,
            channelName:
              isDirect || sent.display_recipient ? channel : fromFileName(folder.replace(/^\d+-?/, '')),
            topic: unresolved(sent.subject ?? fromFileName(file.replace(/\.json$/i, ''))),
            author,
            at: sent.timestamp,
            edited: sent.last_edit_timestamp,
            text:
              sent.content_type === 'text/x-markdown' ? fromMarkdown(sent.content) : fromHtml(sent.content),
            files: uploadsIn(sent.content),
          },
        ];
      },
    ),
    shape(
      z.object({ stream_id: id, name: z.string(), invite_only: z.boolean() }),
      ({ name, invite_only }) => [{ is: 'channel', id: name, name, isPrivate: invite_only }],
    ),
    // The archive is made to be published, and its index lists the public streams that it holds.
    shape(
      z.object({ streams: z.record(z.string(), z.object({ id, topic_data: z.looseObject({}) })) }),
      ({ streams }) =>
        Object.entries(streams).map(
          ([name, { id }]): Item => ({ is: 'channel', id: `stream-${id}`, name, isPrivate: false }),
        ),
    ),
    // This only indexes the uploads.
    shape(z.object({ zerver_attachment: z.array(z.unknown()) }), () => []),
  ],
};
