import { z } from 'zod';
import { type Item, listOf, mention, moment, optional, type User, words } from '../items.js';
import { keys, shape, type Vendor } from '../vendor.js';

const profile = z.object({
  name: words,
  real_name: words,
  display_name: words,
  email: words,
  skype: words,
});

function userOf(id: string, { name, real_name, display_name, email, skype }: z.infer<typeof profile>): User {
  return { is: 'user', id, names: [real_name, display_name], handles: [name, skype], email };
}

/** Slack writes mentions and links in angle brackets, and escapes only three characters. */
function plain(text: string): string {
  return text
    .replace(/<((?:[@#!]|\w+:)[^<>|\s]+)(?:\|([^<>]*))?>/g, (_, target: string, label?: string) => {
      if (target.startsWith('@')) return mention(target.slice(1), label || undefined);
      if (target.startsWith('#')) return `#${label && !DIRECT.test(label) ? label : 'channel'}`;
      if (target.startsWith('!')) return label ?? `@${target.slice(1).replace(/\^.*/, '')}`;
      const address = target.replace(/^(?:mailto|tel):/, '');
      return !label || address.includes(label.replace(/…$/, '')) ? address : `${label} (${address})`;
    })
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>')
    .replaceAll('&amp;', '&');
}

const message = z.object({
  ts: z.string().regex(/^\d{9,10}\.\d+$/),
  type: z.literal('message').optional(),
  subtype: words,
  user: words,
  username: words,
  user_profile: optional(profile),
  bot_profile: optional(z.object({ name: words })),
  text: words,
  thread_ts: words,
  reply_count: optional(z.number()),
  edited: optional(z.object({ ts: moment })),
  files: listOf(z.object({ name: words })),
  attachments: listOf(z.object({ pretext: words, title: words, text: words, fallback: words })),
});

/** Notices of who came and went, and the records of edits and deletions, which nobody saw as messages. */
const UNSEEN = /_(?:join|leave)$|^(?:message_(?:changed|deleted)|tombstone)$/;
/** The folder of a direct message is named by its id, and that of a group message by its members' handles. */
const DIRECT = /^(?:D[A-Z\d]{8,12}$|mpdm-)/;

export const slack: Vendor = {
  format: 'slack',
  spreadOver: 'folder',
  content: [[/"ts"\s*:\s*"\d{9,10}\.\d+"/, /"type"\s*:\s*"message"|"user"\s*:\s*"[UW]/]],
  lists: [
    [/"id"\s*:\s*"[UW][A-Z\d]+"/, ...keys('profile', 'real_name')],
    [/"id"\s*:\s*"[CDG][A-Z\d]+"/, ...keys('created', 'members|is_archived')],
    keys('user_id', 'user_name', 'change_type'),
    [/"id"\s*:\s*"F[A-Z\d]{2,}"/, ...keys('url_private(?:_download)?')],
  ],
  shapes: [
    shape(message, (sent, { folder }) => {
      const bot = sent.username ?? sent.bot_profile?.name;
      const author = sent.user ?? bot;
      const items: Item[] = [];
      if (author && sent.user_profile) items.push(userOf(author, sent.user_profile));
      else if (author && bot) items.push({ is: 'user', id: author, names: [bot] });
      if (UNSEEN.test(sent.subtype ?? '')) return items;
      // Under a person's own words an attachment is a link's preview, but a bot says everything in one.
      const cards = sent.attachments.map(
        ({ pretext, title, text, fallback }) => [pretext, title, text].filter(Boolean).join('\n') || fallback,
      );
      items.push({
        is: 'message',
        id: sent.ts,
        channel: folder,
        channelName: DIRECT.test(folder) ? undefined : folder,
        thread: sent.thread_ts,
        author,
        at: moment.parse(sent.ts),
        edited: sent.edited?.ts,
        text: plain([sent.text, ...(bot || !sent.text ? cards : [])].filter(Boolean).join('\n')),
        files: sent.files.map(({ name }) => name),
      });
      return items;
    }),
    shape(
      z.object({
        id: z.string().regex(/^[UW]/),
        name: words,
        real_name: words,
        is_bot: optional(z.boolean()),
        profile,
      }),
      (user) => [
        {
          ...userOf(user.id, {
            ...user.profile,
            name: user.name,
            real_name: user.profile.real_name || user.real_name,
          }),
          isBot: user.is_bot,
        },
      ],
    ),
    shape(
      z.object({
        id: z.string().regex(/^[CDG]/),
        name: words,
        is_private: optional(z.boolean()),
      }),
      // Private channels are listed in groups.json in the same form as public ones are in channels.json.
      ({ id, name, is_private }, { file }) => [
        { is: 'channel', id, name, isPrivate: is_private === true || !name || !/^channels\b/i.test(file) },
      ],
    ),
    shape(z.object({ user_id: words, user_name: words, change_type: z.string() }), (entry) => [
      { is: 'user', id: entry.user_id ?? '', names: [], handles: [entry.user_name] },
    ]),
    // The lists of canvases and files hold only signed links to them.
    shape(z.object({ id: z.string().regex(/^F/), created: z.unknown() }), () => []),
  ],
};
