import { z } from 'zod';
import {
  type Item,
  id,
  listOf,
  type Moment,
  mention,
  moment,
  optional,
  present,
  replacing,
  type User,
  words,
} from '../items.js';
import { keys, shape, type Vendor } from '../vendor.js';

const profile = z.object({ id, name: z.string(), email: words, alias: words });
const userOf = ({ id, name, email, alias }: z.infer<typeof profile>): User => ({
  is: 'user',
  id,
  names: [name, alias],
  email,
});
const person = profile.transform(userOf);

const comment = z.object({
  id,
  author_id: optional(id),
  body: z.string(),
  public: z.boolean(),
  attachments: listOf(z.object({ file_name: words })),
  created_at: optional(moment),
});

function commentOf(said: z.infer<typeof comment>, ticket: string, at = said.created_at): Item[] {
  const files = said.attachments.map(({ file_name }) => file_name);
  const { id, author_id: author, body: text } = said;
  return at ? [{ is: 'comment', id, ticket, author, at, text, files, isInternal: !said.public }] : [];
}

const FIELDS = new Map(
  Object.entries({
    status: 'Status',
    priority: 'Priority',
    type: 'Type',
    subject: 'Title',
    tags: 'Label',
    assignee_id: 'Assignee',
  }),
);
const values = optional(z.union([id.transform((value) => [value]), z.array(z.string())]));
const change = z.object({
  type: z.enum(['Create', 'Change']),
  field_name: z.string(),
  value: values,
  previous_value: values,
});

function changesOf(
  event: z.infer<typeof change>,
  made: { ticket: string; author?: string | null; at: Moment },
): Item[] {
  const field = FIELDS.get(event.field_name);
  if (!field || (field === 'Title' && event.type === 'Create')) return [];
  const [before = [], after = []] = [event.previous_value, event.value].map((list) =>
    present(list ?? []).map((value) => (field === 'Assignee' ? mention(value) : value)),
  );
  const base = { is: 'change', field, ...made } as const;
  return field === 'Label'
    ? replacing(base, before, after)
    : [{ ...base, before: before[0], after: after[0] }];
}

const ticket = z.object({
  id,
  subject: z.string().nullable(),
  description: z.string().nullable(),
  status: z.string(),
  priority: words,
  type: words,
  tags: listOf(z.string()),
  created_at: moment,
  updated_at: optional(moment),
  requester_id: optional(id),
  assignee_id: optional(id),
  problem_id: optional(id),
  requester: optional(person),
  submitter: optional(person),
  assignee: optional(person),
  collaborator: listOf(person),
  group: optional(z.object({ name: z.string() })),
  comments: listOf(comment),
  metric_set: optional(z.object({ solved_at: optional(moment) })),
});

export const zendesk: Vendor = {
  format: 'zendesk',
  spreadOver: 'export',
  content: [
    keys('subject', 'requester(?:_id)?', 'via', 'created_at'),
    keys('author_id', 'public|ticket_id', 'via', 'created_at'),
  ],
  lists: [
    [/"role"\s*:\s*"(?:end-user|agent|admin)"/, ...keys('name', 'ticket_restriction|only_private_comments')],
  ],
  shapes: [
    shape(ticket, (found) => {
      const [assignee, solved] = [found.assignee?.id ?? found.assignee_id, found.metric_set?.solved_at];
      return [
        [found.requester, found.submitter, found.assignee, ...found.collaborator].flatMap(
          (user) => user ?? [],
        ),
        {
          is: 'ticket',
          id: found.id,
          key: `#${found.id}`,
          title: found.subject ?? '',
          author: found.requester?.id ?? found.requester_id,
          at: found.created_at,
          updated: found.updated_at,
          text: found.description ?? '',
          fields: {
            Type: [found.type],
            Status: [found.status],
            Priority: [found.priority],
            Assignee: [assignee && mention(assignee)],
            Group: [found.group?.name],
            Label: found.tags,
            Link: [found.problem_id && `is an incident of #${found.problem_id}`],
          },
        },
        found.comments.flatMap((said) => commentOf(said, found.id)),
        solved
          ? { is: 'change', ticket: found.id, at: solved, field: 'Status', after: 'solved', isImplied: true }
          : [],
      ];
    }),
    shape(
      z.object({
        ticket_id: id,
        author_id: optional(id),
        created_at: moment,
        events: listOf(z.union([comment, change])),
      }),
      ({ ticket_id: ticket, author_id, created_at: at, events }) => {
        // Zendesk's own rules act as user -1.
        const author = author_id === '-1' ? undefined : author_id;
        return events.map((event) =>
          'body' in event ? commentOf(event, ticket, at) : changesOf(event, { ticket, author, at }),
        );
      },
    ),
    // The API's list of a ticket's comments does not name the ticket, so only its file's name can.
    shape(comment.extend({ ticket_id: optional(id) }), (said, { folder, file }) =>
      commentOf(said, said.ticket_id ?? /(\d+)\D*$/.exec(`${folder}/${file}`)?.[1] ?? ''),
    ),
    shape(profile.extend({ role: z.string() }), (user) => [userOf(user)]),
  ],
};
