import { z } from 'zod';
import { type Change, type Item, id, listOf, mention, moment, optional, type User, words } from '../items.js';
import { keys, shape, type Vendor } from '../vendor.js';

// The REST API, the `gh` command and a migration archive give the same things under slightly different keys.

const snakeCased = (value: unknown): unknown =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
    ? Object.fromEntries(
        Object.entries(value).map(([key, item]) => [
          key.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`),
          item,
        ]),
      )
    : value;
const record = <Shape extends z.ZodRawShape>(fields: Shape) => z.preprocess(snakeCased, z.object(fields));

/** A migration archive refers to a user or a label by a link that ends in its name. */
const nameInLink = (link: string): string =>
  /^https?:/.test(link) ? (new URLSearchParams(`name=${link.replace(/.*\//, '')}`).get('name') ?? '') : link;
const named = z.union([
  z.string().transform(nameInLink),
  z.object({ name: z.string() }).transform(({ name }) => name),
]);
const account = z
  .union([
    z.string().transform((link) => ({ login: nameInLink(link), name: undefined, email: undefined })),
    z.object({ login: z.string(), name: words, email: words }),
  ])
  .transform(({ login, name, email }): User => ({ is: 'user', id: login, names: [login, name], email }));
const milestone = optional(z.object({ title: z.string() }));

/** `owner/repository#12`, from any link to an issue or a pull request. */
function ticketAt(link: string | null | undefined): string | undefined {
  const [, repository, number] = /([^/]+\/[^/]+)\/(?:issues|pulls?)\/(\d+)/.exec(link ?? '') ?? [];
  return number && `${repository}#${number}`;
}

const event = record({
  id: optional(id),
  event: words,
  issue_url: words,
  pull_request_url: words,
  issue: optional(z.union([z.string(), z.object({ url: z.string() }).transform(({ url }) => url)])),
  pull_request: words,
  created_at: optional(moment),
  submitted_at: optional(moment),
  updated_at: optional(moment),
  user: optional(account),
  author: optional(account),
  actor: optional(account),
  body: words,
  label: optional(named),
  label_name: words,
  assignee: optional(account),
  milestone,
  milestone_title: words,
  rename: optional(z.object({ from: z.string(), to: z.string() })),
  title_was: words,
  title_is: words,
});

function itemsOfEvent(happened: z.infer<typeof event>, ticket: string): Item[] {
  const { body, assignee, rename } = happened;
  const at = happened.created_at ?? happened.submitted_at;
  const by = happened.user ?? happened.author ?? happened.actor;
  const users = [by, assignee].flatMap((user) => user ?? []);
  if (!at) return users;
  const author = by?.id;
  if (body)
    return [
      ...users,
      {
        is: 'comment',
        id: happened.id ?? undefined,
        ticket,
        author,
        at,
        edited: happened.updated_at,
        text: body,
      },
    ];
  const [label, title] = [
    happened.label ?? happened.label_name,
    happened.milestone?.title ?? happened.milestone_title,
  ];
  const person = assignee && mention(assignee.id);
  const changes: Record<string, Pick<Change, 'field' | 'before' | 'after'>> = {
    closed: { field: 'Status', before: 'open', after: 'closed' },
    reopened: { field: 'Status', before: 'closed', after: 'open' },
    merged: { field: 'Resolution', after: 'merged' },
    labeled: { field: 'Label', after: label },
    unlabeled: { field: 'Label', before: label },
    assigned: { field: 'Assignee', after: person },
    unassigned: { field: 'Assignee', before: person },
    milestoned: { field: 'Milestone', after: title },
    demilestoned: { field: 'Milestone', before: title },
    renamed: {
      field: 'Title',
      before: rename?.from ?? happened.title_was,
      after: rename?.to ?? happened.title_is,
    },
  };
  const change = changes[happened.event ?? ''];
  return change?.field ? [...users, { is: 'change', ticket, author, at, ...change }] : users;
}

const events = listOf(event);
const history = {
  comments: events,
  comment_data: events,
  events,
  event_data: events,
  timeline: events,
  reviews: events,
};
const issue = record({
  number: optional(id),
  url: words,
  title: z.string(),
  body: z.string().nullable(),
  user: optional(account),
  author: optional(account),
  created_at: moment,
  updated_at: optional(moment),
  closed_at: optional(moment),
  merged_at: optional(moment),
  state: words,
  state_reason: words,
  labels: listOf(named),
  assignees: listOf(account),
  assignee: optional(account),
  milestone,
  pull_request: z.unknown().optional(),
  ...history,
}).refine(({ number, url }) => number ?? ticketAt(url));

type History = Record<keyof typeof history, z.infer<typeof events>>;

function itemsOfIssue(found: z.infer<typeof issue>, ...around: History[]): Item[] {
  const ticket = ticketAt(found.url) ?? `#${found.number}`;
  const author = found.user ?? found.author;
  const assignees = [...found.assignees, ...(found.assignee ? [found.assignee] : [])];
  const implied = { is: 'change', ticket, isImplied: true } as const;
  const resolution = found.merged_at ? 'merged' : found.state_reason?.toLowerCase().replace('_', ' ');
  const closing: Item[] = found.closed_at
    ? [
        { ...implied, at: found.closed_at, field: 'Status', before: 'open', after: 'closed' },
        { ...implied, at: found.closed_at, field: 'Resolution', after: resolution },
      ]
    : [];
  const happened = [found, ...around].flatMap((lists) =>
    Object.keys(history).flatMap((name) => lists[name as keyof History]),
  );
  return [
    ...(author ? [author] : []),
    ...assignees,
    {
      is: 'ticket',
      id: ticket,
      key: ticket.replace(/.*#/, '#'),
      project: /([^/]+)#/.exec(ticket)?.[1],
      title: found.title,
      author: author?.id,
      at: found.created_at,
      updated: found.updated_at,
      text: found.body ?? '',
      tracked: ['Type', 'Status'],
      fields: {
        Type: [found.pull_request || /\/pulls?\//.test(found.url ?? '') ? 'pull request' : 'issue'],
        Status: [found.closed_at ? 'closed' : (found.state?.toLowerCase() ?? 'open')],
        Label: found.labels,
        Assignee: assignees.map((user) => mention(user.id)),
        Milestone: [found.milestone?.title],
      },
    },
    ...closing,
    ...happened.flatMap((one) => itemsOfEvent(one, ticket)),
  ];
}

const ticketOf = (one: z.infer<typeof event>): string | undefined =>
  ticketAt(one.issue_url ?? one.issue ?? one.pull_request_url ?? one.pull_request);

export const github: Vendor = {
  format: 'github',
  spreadOver: 'export',
  content: [
    [/"(?:user|author)"\s*:\s*\{/, ...keys('number', 'title', 'login', 'created_at|createdAt')],
    keys('issue_url|pull_request_url', 'login', 'created_at'),
    [/"type"\s*:\s*"(?:issue(?:_comment|_event)?|pull_request)"/, ...keys('url', 'created_at')],
  ],
  lists: [[/"type"\s*:\s*"user"/, ...keys('login', 'emails')]],
  shapes: [
    shape(issue, (found) => itemsOfIssue(found)),
    shape(
      event.refine((one) => ticketOf(one) && one.created_at),
      (one) => itemsOfEvent(one, ticketOf(one) ?? ''),
    ),
    // A backup may keep an issue and its history side by side.
    shape(z.object({ issue, ...history }), (both) => itemsOfIssue(both.issue, both)),
    shape(z.object({ pull: issue, ...history }), (both) => itemsOfIssue(both.pull, both)),
    shape(
      z.object({ login: z.string(), name: words, emails: z.array(z.object({ address: words })) }),
      (user) => [
        {
          is: 'user',
          id: user.login,
          names: [user.login, user.name],
          handles: user.emails.map(({ address }) => address),
        },
      ],
    ),
  ],
};
