import { z } from 'zod';
import {
  type Change,
  type Item,
  id,
  listOf,
  mention,
  moment,
  optional,
  present,
  replacing,
  type User,
  words,
} from '../items.js';
import { keys, shape, type Vendor } from '../vendor.js';

const user = optional(
  z
    .object({ accountId: words, name: words, key: words, displayName: words, emailAddress: words })
    .transform(({ accountId, name, key, displayName, emailAddress }): User => {
      const handles = [name, /^JIRAUSER\d+$/.test(key ?? '') ? undefined : key];
      const known = accountId ?? name ?? key ?? displayName ?? '';
      return { is: 'user', id: known, names: [displayName], handles, email: emailAddress };
    }),
);

interface RichText {
  type?: string;
  text?: string;
  attrs?: Record<string, unknown>;
  marks?: RichText[];
  content?: RichText[];
}

const richText: z.ZodType<RichText> = z.lazy(() =>
  z.object({
    type: z.string().optional(),
    text: z.string().optional(),
    attrs: z.record(z.string(), z.unknown()).optional(),
    marks: z.array(richText).optional(),
    content: z.array(richText).optional(),
  }),
);

/** Jira Cloud writes text as a tree, in the Atlassian Document Format. */
function flattened({ type = '', text, attrs = {}, marks = [], content = [] }: RichText): string {
  if (type === 'mention') return mention(String(attrs.id), String(attrs.text ?? attrs.id).replace(/^@/, ''));
  if (type === 'hardBreak') return '\n';
  const link = marks.find((mark) => mark.type === 'link')?.attrs?.href;
  if (text !== undefined) return link && link !== text ? `${text} (${link})` : text;
  const inner = content.map(flattened).join('') || String(attrs.text ?? attrs.url ?? '');
  if (type === 'listItem') return `- ${inner}`;
  if (/^table(?:Cell|Header)$/.test(type)) return `${inner.trim()} | `;
  return /^(?:paragraph|heading|codeBlock|tableRow|taskItem|blockCard)$/.test(type) ? `${inner}\n` : inner;
}

const withMentions = (text: string): string =>
  text.replace(/\[~(?:accountid:)?([^\]\n]{1,128})\]/g, (_, name: string) => mention(name));

const prose = optional(z.union([z.string().transform(withMentions), richText.transform(flattened)]));
const name = z.union([z.string(), z.object({ name: z.string() }).transform((named) => named.name)]);
const other = optional(z.object({ key: z.string() }));
const comment = z.object({
  id: optional(id),
  author: user,
  body: prose,
  created: moment,
  updated: optional(moment),
  /** Only a role or a group may see it. */
  visibility: z.unknown().optional(),
  jsdPublic: optional(z.boolean()),
});
const history = z.object({
  author: user,
  created: moment,
  items: listOf(z.object({ field: z.string(), from: words, fromString: words, to: words, toString: words })),
});

const issue = z.object({
  key: z.string(),
  fields: z.object({
    summary: z.string(),
    created: moment,
    updated: optional(moment),
    description: prose,
    environment: prose,
    reporter: user,
    creator: user,
    assignee: user,
    issuetype: optional(name),
    status: optional(name),
    priority: optional(name),
    resolution: optional(name),
    resolutiondate: optional(moment),
    duedate: words,
    security: optional(name),
    components: listOf(name),
    labels: listOf(name),
    versions: listOf(name),
    fixVersions: listOf(name),
    sprint: optional(name),
    closedSprints: listOf(name),
    parent: other,
    epic: other,
    issuelinks: listOf(
      z.object({
        type: z.object({ inward: z.string(), outward: z.string() }),
        inwardIssue: other,
        outwardIssue: other,
      }),
    ),
    attachment: listOf(z.object({ filename: z.string(), author: user, created: moment })),
    comment: optional(z.object({ comments: listOf(comment), total: optional(z.number()) })),
  }),
  changelog: optional(z.object({ histories: listOf(history), total: optional(z.number()) })),
});

/** Our name for each field that a changelog has, by Jira's name in lower case. */
const FIELDS = new Map(
  Object.entries({
    summary: 'Title',
    description: 'Description',
    issuetype: 'Type',
    status: 'Status',
    priority: 'Priority',
    resolution: 'Resolution',
    assignee: 'Assignee',
    component: 'Component',
    labels: 'Label',
    version: 'Affects version',
    'fix version': 'Fix version',
    sprint: 'Sprint',
    duedate: 'Due date',
    link: 'Link',
  }),
);
/** A link or a sprint can be added without an entry in this ticket's changelog. */
const TRACKED = [...FIELDS.values()].filter((field) => field !== 'Link' && field !== 'Sprint');
/** A changelog gives these fields' whole lists, before and after. */
const SEPARATORS: Record<string, string> = { Label: ' ', Sprint: ',' };

function changesOf(ticket: string, { author, created, items }: z.infer<typeof history>): Item[] {
  return items.flatMap((item): Item[] => {
    const field = FIELDS.get(item.field.toLowerCase());
    if (!field) return [];
    const change: Change = { is: 'change', ticket, author: author?.id, at: created, field };
    const sides = [
      { id: item.from, text: item.fromString },
      { id: item.to, text: item.toString },
    ];
    const [before, after] = sides.map(({ id, text }) => {
      if (field === 'Assignee') return text && mention(id ?? text, text);
      return field === 'Due date' ? id : text && withMentions(text).replace(/^This (?:issue|work item) /, '');
    });
    const separator = SEPARATORS[field];
    if (separator)
      return replacing(change, present(before?.split(separator)), present(after?.split(separator)));
    const users = sides.flatMap(({ id, text }): User[] =>
      field === 'Assignee' && text ? [{ is: 'user', id: id ?? text, names: [text] }] : [],
    );
    return [...users, { ...change, before, after }];
  });
}

function ticketOf({ key, fields, changelog }: z.infer<typeof issue>): (Item | Item[])[] {
  const { comments = [], total } = fields.comment ?? {};
  const histories = changelog?.histories ?? [];
  const changes = histories.flatMap((entry) => changesOf(key, entry));
  const { resolution, resolutiondate, assignee, creator, reporter, attachment } = fields;
  if (resolutiondate)
    changes.push({
      is: 'change',
      ticket: key,
      at: resolutiondate,
      field: 'Resolution',
      after: resolution,
      isImplied: true,
    });
  const authors = [...comments, ...attachment, ...histories].map(({ author }) => author);
  const reason = 'The export holds only some of the comments. Export it again with all of them.';
  return [
    [reporter, creator, assignee, ...authors].flatMap((person) => person ?? []),
    {
      is: 'ticket',
      id: key,
      key,
      title: fields.summary,
      author: (reporter ?? creator)?.id,
      at: fields.created,
      updated: fields.updated,
      restrictedTo: fields.security,
      text: present([fields.description, fields.environment && `Environment: ${fields.environment}`]).join(
        '\n\n',
      ),
      tracked: changelog && (changelog.total ?? 0) <= histories.length ? TRACKED : [],
      fields: {
        Type: [fields.issuetype],
        Status: [fields.status],
        Resolution: [resolution],
        Priority: [fields.priority],
        Assignee: [assignee && mention(assignee.id)],
        Component: fields.components,
        Label: fields.labels,
        'Affects version': fields.versions,
        'Fix version': fields.fixVersions,
        Sprint: [...fields.closedSprints, fields.sprint],
        'Due date': [fields.duedate],
        Parent: [(fields.parent ?? fields.epic)?.key],
        Link: fields.issuelinks.map(({ type, inwardIssue, outwardIssue }) =>
          outwardIssue
            ? `${type.outward} ${outwardIssue.key}`
            : inwardIssue && `${type.inward} ${inwardIssue.key}`,
        ),
      },
    },
    comments
      .filter(({ visibility }) => !visibility)
      .map(
        ({ id, author, body, created, updated, jsdPublic }): Item => ({
          is: 'comment',
          id: id ?? undefined,
          ticket: key,
          author: author?.id,
          at: created,
          edited: updated,
          text: body ?? '',
          isInternal: jsdPublic === false,
        }),
      ),
    attachment.map(
      ({ filename, author, created }): Item => ({
        is: 'comment',
        ticket: key,
        author: author?.id,
        at: created,
        text: '',
        files: [filename],
      }),
    ),
    changes,
    (total ?? 0) > comments.length ? { is: 'gap', reason } : [],
  ];
}

const version = z.object({ name: z.string(), released: z.boolean(), releaseDate: optional(moment) });
const releaseOf = ({ name, released, releaseDate }: z.infer<typeof version>): Item[] =>
  released && releaseDate ? [{ is: 'release', name, at: releaseDate }] : [];

export const jira: Vendor = {
  format: 'jira',
  content: [
    [/"key"\s*:\s*"[A-Z][A-Z\d_]+-\d+"/, /"(?:fields|changelog)"\s*:\s*\{/],
    keys('projectId', 'released', 'archived'),
  ],
  shapes: [
    shape(issue, ticketOf),
    shape(z.object({ key: z.string(), lead: user, versions: z.array(version) }), ({ lead, versions }) => [
      lead ?? [],
      versions.flatMap(releaseOf),
    ]),
    shape(version, releaseOf),
  ],
};
