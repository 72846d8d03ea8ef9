import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { readDocuments } from '../../src/read/index.js';
import {
  CALENDAR,
  CONTACTS,
  discordChannel,
  GITHUB,
  JIRA_CSV,
  JIRA_XML,
  jiraIssue,
  SLACK,
  TEAMS,
  ZENDESK,
  ZULIP,
} from './export-files.js';

const file = (content) =>
  readDocuments(Buffer.from(typeof content === 'string' ? content : JSON.stringify(content)));
const zipped = (files: Record<string, string>) =>
  readDocuments(
    zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)]))),
  );
const written = (documents) => documents.filter(({ text }) => text);
const open = (documents) => written(documents).filter(({ privateAs }) => !privateAs);
const privateNames = (documents) => documents.flatMap(({ privateAs }) => privateAs?.[0] ?? []).sort();
const partsOf = ({ text, parts }) =>
  parts.map(({ at, date, edited }) => [edited ?? date, text.slice(at.start, at.end)]);

describe('chats', () => {
  it("joins a Slack thread across its days' files, with names for ids and no signed link", async () => {
    const documents = open(await zipped(SLACK));
    expect(documents.map(({ path }) => path)).toEqual([
      'workshop/2024-03-04 thread 1.txt',
      'workshop/2024-03-04.txt',
    ]);
    expect(documents.map(partsOf)).toEqual([
      [
        ['2024-03-04', '2024-03-04 at 09:00 in workshop, Imogen Sallowby:\nIs the oak & ash in, @Will Long?'],
        [
          '2024-03-06',
          '2024-03-06 at 11:30 in workshop, Will Long:\nYes, see the note (https://timber.test/note).',
        ],
      ],
      [
        [
          '2024-03-04',
          '2024-03-04 at 10:00 in workshop, Jun Pellingbrook:\nThe kiln is off.\nAttached: kiln.txt',
        ],
      ],
    ]);
  });

  it.each([
    ['listed', {}],
    ['no longer listed', { 'groups.json': '[]', 'dms.json': '[]' }],
  ])('marks private channels and direct messages that are %s', async (_, lists) => {
    expect(privateNames(await zipped({ ...SLACK, ...lists }))).toEqual(['D01AAAAAAA1', 'partners']);
  });

  const fromApi = { id: 1, sender_full_name: 'Oda Thrale', timestamp: 1709542800, content: 'Is it in?' };
  it.each([
    [
      'Slack with a damaged list',
      { ...SLACK, 'channels.json': SLACK['channels.json'].slice(0, -4) },
      'workshop',
    ],
    ['Slack without lists', { 'workshop/2024-03-04.json': SLACK['workshop/2024-03-04.json'] }, 'workshop'],
    ['Teams without lists', { 'messages.json': TEAMS['messages.json'] }, '19:aa@thread.tacv2'],
    ['Zulip without its realm', { 'messages.json': ZULIP['messages-000001.json'] }, '31'],
    [
      "Zulip's API",
      { 'all.json': JSON.stringify([{ ...fromApi, type: 'stream', display_recipient: 'partners' }]) },
      'partners',
    ],
    ['a Discord channel', { 'oak.json': discordChannel('GuildTextChat') }, 'oak'],
    ['a public Discord thread', { 'oak.json': discordChannel('GuildPublicThread') }, 'workshop'],
    ['a private Discord thread', { 'oak.json': discordChannel('GuildPrivateThread') }, 'oak'],
  ])('takes no channel for public that no list says is: %s', async (_, files, name) => {
    const documents = await zipped(files);
    expect(open(documents)).toEqual([]);
    expect(privateNames(documents)).toContain(name);
  });

  it("takes the streams in a Zulip archive's index for public", async () => {
    const documents = await zipped({
      'stream_index.json': JSON.stringify({ streams: { 'the shop': { id: 7, topic_data: {} } } }),
      '7-the-shop/oak.json': JSON.stringify([fromApi]),
      '8-partners/lathe.json': JSON.stringify([fromApi]),
    });
    expect(open(documents).map(({ path }) => path)).toEqual(['zulip/the shop/oak.txt']);
    expect(privateNames(documents)).toEqual(['partners']);
  });

  it('reports a day that was cut short, and reads the other days', async () => {
    const path = 'workshop/2024-03-06.json';
    const documents = await zipped({ ...SLACK, [path]: SLACK[path].slice(0, -9) });
    expect(documents.find((one) => one.path === path)).toMatchObject({
      status: 'unreadable',
      reason: /cut short/,
    });
    expect(open(documents).flatMap(partsOf)).toHaveLength(2);
  });

  it.each([
    ['Zulip', () => zipped(ZULIP), 'workshop > oak', ['direct-33', 'partners']],
    ['Teams', () => zipped(TEAMS), 'workshop', ['19:bb']],
    ['Discord', () => file(discordChannel('GuildPublicThread')), 'workshop > oak', ['workshop']],
  ])('writes a %s thread in the same form', async (_, read, place, hidden) => {
    const documents = await read();
    expect(
      written(documents)
        .filter(({ text }) => text.includes('workshop'))
        .map(partsOf),
    ).toEqual([
      [
        ['2024-03-04', `2024-03-04 at 09:00 in ${place}, Imogen Sallowby:\nIs it in, @Tobias Wrenfield?`],
        ['2024-03-06', `2024-03-06 at 11:30 in ${place}, Tobias Wrenfield:\nYes.`],
      ],
    ]);
    expect(privateNames(documents)).toEqual(hidden);
  });
});

describe('tickets', () => {
  const opening = [
    '2024-03-04',
    'SHOP-101: Door sticks\nOpened 2024-03-04 at 09:00 by Imogen Sallowby\nIt sticks when wet.',
  ];
  const comment = [
    '2024-03-05',
    'SHOP-101, comment of 2024-03-05 at 13:05 by Tobias Wrenfield:\n@Imogen Sallowby plane it; gently.',
  ];
  const last = (field) => ['2024-03-20', `SHOP-101, as of 2024-03-20 at 16:00. ${field}`];

  it.each([
    ['JSON', jiraIssue()],
    ['a page of a search', { startAt: 0, issues: [jiraIssue()] }],
    ['JSON under a comment', `// Saved in March\n${JSON.stringify(jiraIssue())}`],
    ['CSV', JIRA_CSV],
    ['CSV that a spreadsheet saved', JIRA_CSV.replaceAll('/Mar/24', '/03/2024')],
    ['XML', JIRA_XML],
  ])("dates Jira's fields without history by the last change, from %s", async (_, content) => {
    expect((await file(content)).map(partsOf)).toEqual([
      [
        opening,
        comment,
        ['2024-03-08', 'SHOP-101, changed 2024-03-08 at 15:00. Resolution: Duplicate'],
        ...[
          'Type: Bug',
          'Status: Closed',
          'Assignee: Tobias Wrenfield',
          'Component: Doors',
          'Fix version: 2.1',
        ].map(last),
        last('Link: duplicates SHOP-100'),
      ],
    ]);
  });

  it('refuses to guess the order of day and month', async () => {
    const [document] = await file(JIRA_CSV.replaceAll('/Mar/24', '/03/2024').replace('20/03', '11/03'));
    expect(document).toMatchObject({
      status: 'unreadable',
      reason: expect.stringContaining('day or the month first'),
    });
  });

  const entry = (day, ...items) => ({
    created: `2024-03-${day}T08:00:00.000+0100`,
    items: items.map(([field, fromString, to]) => ({ field, fromString, toString: to })),
  });
  const histories = [
    entry('06', ['summary', 'Door', 'Door sticks'], ['Fix Version', null, 'Next']),
    entry('08', ['status', 'Open', 'Closed'], ['resolution', null, 'Duplicate']),
  ];

  it('works out from a changelog how a ticket began', async () => {
    const [document] = await file(jiraIssue({ changelog: { total: 2, histories } }));
    const known = partsOf(document).map(
      ([day, text]) => `${day.slice(8)} ${text.split('\n')[0].replace(/^.*?\d\. /, '')}`,
    );
    expect(known).toEqual([
      '04 SHOP-101: Door',
      '04 Type: Bug',
      '04 Status: Open',
      '04 Assignee: Tobias Wrenfield',
      '04 Component: Doors',
      expect.stringContaining('05 SHOP-101, comment'),
      '06 Title: Door → Door sticks',
      '06 Fix version: Next',
      '08 Status: Open → Closed',
      '08 Resolution: Duplicate',
      // The version was renamed since, so its present name was not known at the opening.
      '20 Fix version: 2.1',
      '20 Link: duplicates SHOP-100',
    ]);
  });

  it('proves no first value by a changelog that is cut short', async () => {
    const [document] = await file(jiraIssue({ changelog: { total: 150, histories } }));
    expect(document.parts.filter(({ basis }) => basis === 'opening')).toEqual([]);
  });

  it('knows an edited comment only from its edit', async () => {
    const comments = [{ body: 'Mended.', created: '2024-03-05T13:05:00Z', updated: '2024-03-09T10:00:00Z' }];
    const [document] = await file(jiraIssue({}, { comment: { comments } }));
    expect(document.parts[1]).toMatchObject({
      type: 'ticket_comment',
      date: '2024-03-05',
      edited: '2024-03-09',
    });
  });

  it.each([
    ['JSON', jiraIssue({}, { security: { name: 'Partners' } })],
    ['CSV', JIRA_CSV.replace('Summary,', 'Security Level,Summary,').replace('\nDoor', '\nPartners,Door')],
    ['XML', JIRA_XML.replace('<summary>', '<security id="1">Partners</security><summary>')],
  ])('marks a ticket with a security level as private, from %s', async (_, content) => {
    expect(await file(content)).toMatchObject([{ privateAs: ['Partners', 'SHOP-101'] }]);
  });

  const restricted = { body: 'Plane it.', created: '2024-03-05T13:05:00Z', visibility: { type: 'role' } };
  it.each([
    ['JSON', jiraIssue({}, { comment: { comments: [restricted] } })],
    ['XML', JIRA_XML.replace('<comment id', '<comment rolelevel="Partners" id')],
  ])('leaves out a comment that only a role may see, from %s', async (_, content) => {
    const [{ text }] = await file(content);
    expect(text).toContain('Door sticks');
    expect(text).not.toMatch(/plane it/i);
  });

  it("reads a bare list of Jira's versions", async () => {
    const versions = [
      { name: '2.1', projectId: 1, archived: false, released: true, releaseDate: '2024-03-09' },
    ];
    expect((await file(versions)).flatMap(partsOf)).toEqual([['2024-03-09', 'Released on 2024-03-09: 2.1']]);
  });

  it("reads Jira Cloud's text trees", async () => {
    const content = [
      { type: 'text', text: 'Ask ' },
      { type: 'mention', attrs: { id: '5b10:9', text: '@Oda Thrale' } },
    ];
    const [{ text }] = await file(
      jiraIssue({}, { description: { type: 'doc', content: [{ type: 'paragraph', content }] } }),
    );
    expect(text).toContain('\nAsk @Oda Thrale\n');
  });

  it("joins GitHub's comments and events to their issue", async () => {
    expect(written(await zipped(GITHUB)).flatMap(partsOf)).toEqual([
      ['2024-03-04', '#12: Door\nOpened 2024-03-04 at 09:00 by zorvik\nIt sticks when wet.'],
      ['2024-03-04', '#12, opened 2024-03-04 at 09:00. Type: issue'],
      ['2024-03-04', '#12, opened 2024-03-04 at 09:00. Status: open'],
      ['2024-03-05', '#12, comment of 2024-03-05 at 13:05 by twren:\nPlane it.'],
      ['2024-03-06', '#12, changed 2024-03-06 at 08:00 by twren. Label: doors'],
      ['2024-03-07', '#12, changed 2024-03-07 at 08:00. Title: Door → Door sticks'],
      ['2024-03-08', '#12, changed 2024-03-08 at 15:00. Status: open → closed'],
      ['2024-03-20', '#12, as of 2024-03-20 at 16:00. Milestone: 2.1'],
    ]);
  });

  it("names Zendesk's authors from its list of users", async () => {
    expect(written(await zipped(ZENDESK)).flatMap(partsOf)).toEqual([
      [
        '2024-03-04',
        '#4711: Door sticks\nOpened 2024-03-04 at 09:00 by Imogen Sallowby\nIt sticks when wet.',
      ],
      ['2024-03-05', '#4711, internal note of 2024-03-05 at 13:05 by Tobias Wrenfield:\nPlane it.'],
      ['2024-03-08', '#4711, changed 2024-03-08 at 15:00. Status: solved'],
      ['2024-03-20', '#4711, as of 2024-03-20 at 16:00. Priority: high'],
    ]);
  });
});

it("reads a calendar on the organiser's clock, each event known from its entry, without private ones", async () => {
  expect((await file(CALENDAR)).flatMap(partsOf)).toEqual([
    [
      '2024-02-20',
      '2024-03-04 at 23:30 to 23:45: Kiln, check\nRepeats weekly, on mo, 3 times\nOrganiser: Imogen Sallowby\nInvited: Tobias Wrenfield (accepted)\nBring the meter.',
    ],
    ['2024-03-06', '2024-03-06 to 2024-03-07: Fair'],
  ]);
});

it('reads an address book without its photographs and birthdays', async () => {
  const [{ text, users }] = await file(CONTACTS);
  expect(text).toBe(
    'Name: Oda Brüningswald\nPhone: +44 20 7946 0958\n\nName: Will Long\nCompany: Brackwater Timber, Ltd, Sales\nEmail: will@brackwater.test\n',
  );
  expect(users.map(({ names }) => names[0])).toEqual(['Oda Brüningswald', 'Will Long']);
});

it.each([
  ['{"rows": [{"key": "AB-1", "fields": ["date", "amount"]}]}'],
  ['[{"number": 4, "title": "Invoice", "login": "x", "created_at": "2024-03-04"}]'],
])('leaves JSON that only resembles an export as it is: %s', async (text) => {
  expect(await file(text)).toMatchObject([{ format: 'text', status: 'read', text }]);
});

it.each([
  ['Discord', discordChannel('DirectTextChat').replace('"name": "oak"', '"name": null')],
  ['Teams', TEAMS['messages.json'].replaceAll('2024-03-', 'March ')],
  ['Jira', jiraIssue({}, { created: undefined })],
])('never falls back on the raw JSON of a %s file that it cannot map', async (_, content) => {
  expect(await file(content)).toMatchObject([{ status: 'unreadable', text: '' }]);
});

it.each(['CLASS:private', 'class:Confidential', 'CLASS:X-PARTNERS', 'CLASS;X-A=1:PRIVATE'])(
  'leaves out an event of %s',
  async (line) => {
    const [{ text }] = await file(CALENDAR.replace('CLASS:PRIVATE', line));
    expect(text).toContain('Fair');
    expect(text).not.toContain('Away');
  },
);
