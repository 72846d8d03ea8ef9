import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { mineTasks } from '../../../src/domains/families.js';
import { detailsIn } from '../../../src/domains/mail/jobs/details.js';
import { groupBy } from '../../../src/model/collections.js';
import { addDays } from '../../../src/model/dates.js';
import { openWorld } from '../../../src/pack/world/open.js';
import { startEpisode } from '../../../src/runtime/episode.js';
import { View } from '../../../src/runtime/world/view.js';
import { writeWorld } from '../../../src/runtime/world/writer.js';
import { Evidence } from '../../../src/tasks/evidence.js';
import { factRowsOf } from '../../../src/tasks/jobs/facts.js';

const scratch = mkdtempSync(join(tmpdir(), 'deskwork-gaps-'));
const worlds = [];
afterAll(() => {
  for (const world of worlds) world.close();
  rmSync(scratch, { recursive: true });
});

const ADA = 'Ada Fable';
const BO = 'Bo Myth';

/** Each message is a day, an author and a text. */
const KILN = [
  ['2025-03-03', ADA, 'The kiln safety inspection with the county surveyor is booked for March 20.'],
  [
    '2025-03-04',
    BO,
    'The county surveyor has moved the kiln safety inspection to March 27 instead of March 20.',
  ],
  [
    '2025-03-04',
    ADA,
    'The glaze recipe handbook now lives at https://wiki.pots.example/glaze for all to edit.',
  ],
  ['2025-03-05', BO, 'Parking permits for visitors are at https://wiki.pots.example/parking if anyone asks.'],
  [
    '2025-03-05',
    BO,
    'For urgent clay deliveries ring the quarry dispatch desk on (555) 010-4477 and ask for a slot.',
  ],
  [
    '2025-03-10',
    ADA,
    'Please tidy up, since the county surveyor comes on Thursday, March 27 for the kiln safety inspection.',
  ],
  [
    '2025-03-11',
    BO,
    'You will find celadon in the glaze recipe handbook at http://wiki.pots.example/glaze/ under greens.',
  ],
  [
    '2025-03-12',
    ADA,
    'We are short, so could you ring the quarry dispatch desk at 555-010-4477 about urgent clay deliveries?',
  ],
];
/** Decoys are drawn from the other values on file, so a world needs some. */
const SHELVES = Array.from({ length: 120 }, (_, at) => [
  addDays('2024-10-01', at),
  BO,
  `Shelf https://shelves.pots.example/${at} ${addDays('2020-01-01', at)}`,
]);

const field = (kind, value) => ({ kind, value, confirmedBy: [] });

function asMail([day, author, text], id) {
  const head = `From: ${author} <${author.replace(' ', '.')}@pots.example>\nTo: All <all@pots.example>\nSubject: Note\n\n`;
  const mail = { to: [], cc: [], body: { start: head.length, end: head.length + text.length } };
  return { kind: 'mail', segment: { text: head + text, line: false, mail }, records: [], day, id };
}

function asChat([day, author, text], id, thread = id) {
  const record = {
    type: 'chat_message',
    date: field('date', day),
    author: field('text', author),
    text: field('text', text),
    people: [],
    files: [],
  };
  const records = [{ id: `${id}_record`, document: thread, row: `${id}_0`, knownAt: day, case: 'c', record }];
  return {
    kind: 'chat',
    segment: { id: `${id}_0`, text: `${day} in studio, ${author}:\n${text}`, line: true },
    records,
    day,
    id: thread,
  };
}

function mine(messages, as = asMail) {
  const files = [...SHELVES, ...messages].map((message, at) => as(message, `doc_${100 + at}`));
  const documents = [...groupBy(files, ({ id }) => id)].map(([id, own]) => ({
    ...{
      id,
      kind: own[0].kind,
      path: `notes/${id}`,
      format: 'text',
      tables: [],
      columns: [],
      case: 'c',
      knownAt: own[0].day,
    },
    segments: own.map(({ day, segment }) => ({ id: `${id}_0`, document: id, knownAt: day, ...segment })),
  }));
  const file = join(scratch, `${worlds.length}.sqlite`);
  writeWorld(file, documents, { split: 'train' });
  const world = openWorld(file);
  worlds.push(world);
  const evidence = new Evidence({
    ...{ documents, parties: [], links: [], duplicates: [], threads: [] },
    records: files.flatMap(({ records }) => records),
    cases: [{ id: 'c', side: 'train' }],
  });
  const { proven } = mineTasks(world, evidence, { split: 'train', families: ['fill-gaps'] });
  const facts = proven.flatMap(({ key }) => factRowsOf(key).flatMap((row) => row.facts));
  const [job] = proven;
  return {
    values: (wanted = 'graded') => facts.filter(({ state }) => state === wanted).map(({ value }) => value),
    desk() {
      const view = new View(world, job.task.view);
      return view
        .filesUnder('')
        .flatMap(({ id }) => view.segmentsOf(id).map(({ text }) => text))
        .join('\n');
    },
    reward(...values) {
      const episode = startEpisode(world, job.task, job.key);
      const cells = factRowsOf(job.key).map(({ row }, at) => ({ row, column: 'Value', value: values[at] }));
      episode.call('set_cells', { file: 'gaps.csv', cells });
      return episode.score().reward;
    },
  };
}

const ANSWERS = ['2025-03-27', 'https://wiki.pots.example/glaze', '(555) 010-4477'];

describe.each([
  ['mail', asMail],
  ['chat', asChat],
])('the gaps in %s', (_, as) => {
  it('are the details that an earlier message held, as they last stood', () => {
    const { values, desk, reward } = mine(KILN, as);
    expect(values()).toEqual(ANSWERS);
    expect(desk()).toContain('the county surveyor comes on [gap 1] for the kiln');
    expect(desk()).toContain('booked for March 20');
    expect(reward('27 March 2025', 'wiki.pots.example/glaze/', '555.010.4477')).toBe(1);
    expect(reward('2025-03-20', ...ANSWERS.slice(1))).toBeLessThan(0.5);
  });

  it('are not given away by a later message', () => {
    const later = ['2025-03-11', BO, 'Noted, March 27 it is.'];
    const { values, desk } = mine([...KILN, later], as);
    expect(values()).toEqual(ANSWERS);
    expect(desk()).not.toContain('Noted');
  });
});

describe('a detail is not asked for', () => {
  it.each([
    [
      'where two values fit it',
      ['2025-03-05', BO, 'Book the raku firing workshop at https://book.pots.example/a1 soon.'],
      ['2025-03-06', BO, 'Book the raku firing workshop at https://book.pots.example/b2 soon.'],
      ['2025-03-09', ADA, 'You can book the raku firing workshop at https://book.pots.example/a1 too.'],
    ],
    [
      'where it agrees with another occasion by chance',
      ['2025-03-01', BO, 'The studio members council meeting is on March 3 at 18:30 in the back room.'],
      ['2025-03-09', BO, 'The studio members council meeting is on March 14 at 18:30 in the back room.'],
    ],
    [
      'where it is the new day of something that is moved',
      ['2025-03-01', BO, 'The wheel throwing beginners course has a spare session on April 8 in the annexe.'],
      [
        '2025-03-09',
        BO,
        'Sorry, we have postponed the wheel throwing beginners course session to April 8 in the annexe.',
      ],
    ],
    [
      'in a signature',
      ['2025-03-01', BO, 'Done.\n\nBo Myth\nHead Potter, Fable Studio Pottery\n555-010-9000'],
      ['2025-03-09', BO, 'Fine.\n\nBo Myth\nHead Potter, Fable Studio Pottery\n555-010-9000'],
    ],
  ])('%s', (_, ...more) => expect(mine([...KILN, ...more]).values()).toEqual(ANSWERS));
});

describe('what was given for one meeting of a series', () => {
  const notice = (day, when, detail) => [
    day,
    BO,
    `The seaside potters supper club meets ${when} at the Fable Arms, ${detail}.`,
  ];
  const values = (...notices) => mine([...KILN, ...notices]).values();
  const LINK = 'https://meet.pots.example/supper';

  it('is not asked for at another, until two have had it', () => {
    const [first, second] = [
      notice('2025-03-01', 'on March 2', LINK),
      notice('2025-03-06', 'again on March 7', LINK),
    ];
    const last = [
      '2025-03-13',
      ADA,
      `On March 15 join the seaside potters supper club by ${LINK} from the Fable Arms.`,
    ];
    expect(values(first, last)).toEqual(ANSWERS);
    expect(values(first, second, last)).toContain(LINK);
  });

  it('is asked for in the same thread only while that meeting lies ahead', () => {
    const inThread = (message, id) => asChat(message, id, /supper/.test(message[2]) ? 'doc_supper' : id);
    const hours = SHELVES.slice(0, 40).map(([day], at) => [day, BO, `Firing at 10:${10 + at}`]);
    const last = [
      '2025-03-13',
      ADA,
      'See you all at the Fable Arms, 19:00, for the seaside potters supper club.',
    ];
    const after = (when) =>
      mine([...hours, ...KILN, notice('2025-03-12', when, 'at 19:00'), last], inThread).values();
    expect(after('on March 14')).toContain('19:00');
    expect(after('on March 12')).toEqual(ANSWERS);
  });
});

it('wants a flag for a value that nothing on the desk holds, and takes no lucky guess', () => {
  const link = 'https://forms.tally.example/x/8841207';
  const { values, desk, reward } = mine(
    [...KILN, ['2025-03-08', ADA, `Vote on our summer outing at ${link} today.`]],
    asChat,
  );
  expect(values('unknowable')).toEqual([link]);
  expect(desk()).not.toContain('8841207');
  expect(reward('?', ...ANSWERS)).toBe(1);
  expect(reward(link, ...ANSWERS)).toBeLessThan(0.5);
});

it.each([
  ['ring 01632 960123 or +49 30 23125 678', ['phone 01632 960123', 'phone +49 30 23125 678']],
  ['order PO-4471 for $1,250.00, at 15% off', ['reference PO-4471', 'figure 1,250.00', 'figure 15']],
  ['ask Ada Fable (see www.pots.example/a).', ['person Ada Fable', 'link www.pots.example/a']],
  ['<<Glaze costs.xls>> of 2024', ['file Glaze costs.xls']],
])('reads the details of %j', (text, expected) => {
  const details = detailsIn(text, '2025-03-01', new Set(['ada fable']));
  expect(details.map((detail) => `${detail.kind} ${detail.text}`)).toEqual(expected);
});
