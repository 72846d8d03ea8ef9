import { describe, expect, it } from 'vitest';
import { actions } from '../../../src/domains/minutes/families/actions.js';
import { attendance } from '../../../src/domains/minutes/families/attendance.js';
import { balances } from '../../../src/domains/minutes/families/balances.js';
import { motions } from '../../../src/domains/minutes/families/motions.js';
import { payments } from '../../../src/domains/minutes/families/payments.js';
import { hardened } from '../../../src/tasks/jobs/harden.js';
import { answersOf } from '../../support/answers.js';
import { note, smallWorld, tabular } from '../../support/small-worlds.js';

const MONTHS = ['January', 'February', 'March', 'April', 'May', 'June'];
const dayOf = (month) => `2024-0${month + 1}-14`;
const EVERYONE = 'Present: Ada Fenn, Abel Fenn, Cora Quill and Dev Marsh.';

/** A month's minutes of a fictional rowing club. `lines` are its list of payments. */
function minutes(month, text, lines = undefined) {
  const path = `Minutes/2024/${MONTHS[month]} minutes.txt`;
  const prose = note(path, `Fable Rowing Club, 14 ${MONTHS[month]} 2024\n\n${text}`, dayOf(month));
  if (!lines) return prose;
  const total = ['Total', '', lines.reduce((sum, line) => sum + line[2], 0)];
  const list = tabular(path, { Payments: [['Payee', 'For', 'Amount'], ...lines, total] }, dayOf(month));
  return { ...list, segments: [...prose.segments, ...list.segments] };
}

function jobOf(family, documents) {
  const jobs = smallWorld(documents).jobsOf(family);
  expect(jobs.map(({ failure }) => failure)).toEqual([undefined]);
  return jobs[0];
}
const inTurn = (texts) => texts.map((text, month) => minutes(month, text));

describe('the attendance record', () => {
  const ROLLS = [
    'PRESENT\nCouncillors Ada Fenn, Abel Fenn, Cora\nQuill and Cllr. Dev Marsh.\n\n1. The boats were counted.',
    '**Attendees:** Ada Fenn (Chair), Cora Quill\n**Regrets:** Abel Fenn',
    '## Present\n\n- Ada Fenn\n- Dev Marsh\n\n## Absent\n\n- Cora Quill\n- Abel Fenn\n\n## Boats',
    'Members present: Ada Fenn Cora Quill\n\n1. Apologies were received from Mr. Dev Marsh. Abel Fenn had mended an oar.',
    'Present: Ada Fenn; Abel Fenn; Dev Marsh; Cora Quill',
  ];

  it('counts lists in prose, under labels and in bullets', () => {
    expect(answersOf(jobOf(attendance, inTurn(ROLLS)))).toEqual([
      'Abel Fenn | ~ | 2',
      'Ada Fenn | 5 | 0',
      'Cora Quill | 4 | 1',
      'Dev Marsh | 3 | 1',
    ]);
  });

  it('leaves a count open where a name is misspelt or an absence is only remarked on', () => {
    const last = `Present: Ada Fenn, Abel Fenn, Dev Marsch\n\n${'Oars. '.repeat(60)}\n\nCora Quill sent her apologies.`;
    const answers = answersOf(jobOf(attendance, inTurn([...ROLLS, last])));
    expect(answers).toContain('Cora Quill | 4 | ~');
    expect(answers).toContain('Dev Marsh | ~ | 1');
  });

  const CROWD = 'Present: Ada Fenn, Cora Quill, Eli Stroud, Gus Tarn, Ivy Weir';
  const withLast = (text) => {
    const rolls = [...ROLLS.slice(0, 3), `${CROWD}, Kit Lock`, `${CROWD}, Dev Marsh, Kit Lock`];
    return answersOf(jobOf(attendance, inTurn([...rolls, `${CROWD}\n\n${'Oars. '.repeat(60)}\n\n${text}`])));
  };

  it.each([
    '2. THE LAST MINUTES\nCorrections to be made: Abel Fenn had attended and not Dev Marsh.',
    '## Minutes\n\n- Dev Marsh was not there in May.\n- Approved as amended.\n\n## Boats',
    '2. Mr. Marsh was wrongly listed at the last meeting.',
    '2. The minutes were agreed, subject to Dev being taken off the list. Moved by Ivy Weir, seconded by Gus Tarn.',
  ])('leaves out a member whom later minutes correct: %j', (text) => {
    const answers = withLast(text);
    expect(answers.join()).not.toContain('Dev Marsh');
    expect(answers).toEqual(expect.arrayContaining(['Ivy Weir | 3 | 0', 'Cora Quill | 5 | 1']));
  });

  it.each([
    '2. There were no corrections to the minutes, which Dev Marsh signed as correct.',
    '2. Dev Marsh had amended the rules since the last meeting.',
  ])('sees no correction in %j', (text) => expect(withLast(text)).toContain('Dev Marsh | 3 | 0'));

  it('keeps off the desk what it did not count, also at a harder setting', () => {
    const documents = [
      minutes(0, ROLLS[0]),
      minutes(1, 'Attendees:\n- TBD\n  - Ada Fenn\n  - Cora Quill'),
      ...ROLLS.slice(1).map((text, at) => minutes(at + 2, text)),
      note('Minutes/2024/Cofnodion.txt', 'Yn bresennol: Ada Fenn', dayOf(2)),
    ];
    const job = jobOf(attendance, documents);
    expect(answersOf(job)).toContain('Ada Fenn | 5 | 0');
    expect(job.shown).not.toMatch(/TBD|bresennol/);
    const context = { ...smallWorld(documents), generate: { a: { settings: { distractors: 'kept' } } } };
    expect([...hardened('a', [job], context)][0].harder).toBeUndefined();
  });
});

describe('the register of motions', () => {
  it('reads the usual forms, gives whole names, and grades only a sum that is plainly the motion’s', () => {
    const job = jobOf(
      motions,
      inTurn(
        [
          '1. It was proposed by Cllr. C. Quill, seconded by Cllr. D. Marsh and agreed to pay £120.50 for rope.',
          '1. The bill for paint was $80.00. Marsh moved that it be paid. Abel seconded.',
          '- Motion to buy oars at $300 or, failing that, at $350\n- Moved: Ada Fenn\n- Second: Cora Quill',
          '1. Proposed by A. Fenn, seconded by C. Quill, that the minutes be signed.\n2. That was duly seconded.',
          '1. Motion by Abel Fenn, second by Ada Fenn, to give £25 to the regatta.',
        ].map((text) => `${EVERYONE}\n\n${text}`),
      ),
    );
    expect(answersOf(job).sort()).toEqual([
      '2024-01-14 | Cora Quill | Dev Marsh | 120.5',
      '2024-02-14 | Dev Marsh | Abel Fenn | 80',
      '2024-03-14 | Ada Fenn | Cora Quill | ~',
      '2024-04-14 | ~ | Cora Quill | ~',
      '2024-05-14 | Abel Fenn | Ada Fenn | 25',
      'tolerated 2024-04-14',
    ]);
  });
});

it('grades no motion of minutes that are corrected, and has room for one that the correction adds', () => {
  const moved = `${EVERYONE}\n\n1. Moved by Ada Fenn, seconded by Dev Marsh, to pay £25 for rope.`;
  const texts = [
    moved,
    moved.replace('Ada Fenn, seconded', 'Abel Fenn, seconded'),
    moved.replace('by Dev Marsh', 'by Cora Quill'),
    moved.replace('£25', '£30'),
    moved.replace('by Dev Marsh', 'by Abel Fenn'),
    `${moved.replace('by Ada Fenn', 'by Cora Quill')}\n2. The February minutes should read: moved by Cora Quill, seconded by Ada Fenn.`,
  ];
  const answers = answersOf(jobOf(motions, inTurn(texts)));
  expect(answers.filter((line) => /-0[26]-/.test(line)).sort()).toEqual([
    '2024-06-14 | Cora Quill | Dev Marsh | 25',
    'tolerated 2024-02-14',
    'tolerated 2024-02-14',
    'tolerated 2024-06-14',
  ]);
});

describe('minutes in other house styles', () => {
  const ROLLS = [
    'Call to order\n\n**Board Members**\n- Ada Fenn\n- Theo Allen',
    'The following directors were present: Ada Fenn, Theo Allen and Cora Quill.',
    'The meeting began at seven. Present: Cora Quill, Theo Allen',
    'In attendance were Ada Fenn and Cora Quill.',
    '',
  ];
  const MOVES = [
    'Sponsor: Theo Allen\nSecond: Ada Fenn\nUnanimous',
    'Cora Quill motions, Theo Allen second.\n\nSponsor: Ada Fenn\nSecond: Theo Allen, Cora Quill',
    'A motion from Cora to adjourn. Seconded by Theo.',
    'Sponsor: TBA\nSecond: TBA\n\nMoved - Ada Fenn\nSecond - Cora Quill',
    'Dev Marsh moved, Abel Fenn seconded.\n\nAbel Fenn moved, Dev Marsh seconded.',
  ];

  it('give their motions, with names from the roll or else from the motions themselves', () => {
    const job = jobOf(motions, inTurn(ROLLS.map((roll, at) => `${roll}\n\n${MOVES[at]}`)));
    expect(answersOf(job).sort()).toEqual([
      '2024-01-14 | Theo Allen | Ada Fenn | ~',
      '2024-02-14 | Cora Quill | Theo Allen | ~',
      '2024-03-14 | Cora Quill | Theo Allen | ~',
      '2024-04-14 | Ada Fenn | Cora Quill | ~',
      '2024-05-14 | Abel Fenn | Dev Marsh | ~',
      '2024-05-14 | Dev Marsh | Abel Fenn | ~',
      'tolerated 2024-02-14',
      'tolerated 2024-04-14',
    ]);
  });
});

describe('the money in minutes', () => {
  const documents = [
    minutes(0, '1. The bank balance was £900.00.\n2. Tarn Ropes quoted £41.20, which was accepted.', [
      ['Boat House', 'Rent', 100],
    ]),
    minutes(
      1,
      '1. The bank balance was £900.00, with a cheque for £100.00 not presented, leaving £800.00.\n' +
        '2. The savings account had a balance of £12.00.\n3. It was agreed to give Mere Rescue £30.',
      [
        ['Tarn Ropes', 'Rope', 41.2],
        ['Mere Rescue', 'Gift', 30],
      ],
    ),
    minutes(
      2,
      '1. The bank balance was £978.80.\n2. Weir Paints asked £66.00.\n3. Reed Oars asked £90 or £95.',
      [
        ['Weir Paints', 'Paint', 66],
        ['Reed Oars', 'Oar', 95],
      ],
    ),
    minutes(
      3,
      '1. The bank balance was £1,817 80.\n2. Fen Flags will cost £18.\n3. Lock Keys will cost £7.',
      [
        ['Fen Flags', 'Flag', 18],
        ['Lock Keys', 'Keys', 9],
      ],
    ),
  ];

  it('asks for the payments that the prose settles, and takes their amounts and totals off the desk', () => {
    const job = jobOf(payments, documents);
    expect(answersOf(job)).toEqual([
      '2024-02-14 | Tarn Ropes | Rope | 41.2',
      '2024-02-14 | Mere Rescue | Gift | 30',
      '2024-03-14 | Weir Paints | Paint | 66',
      '2024-04-14 | Fen Flags | Flag | 18',
    ]);
    expect(job.shown).not.toMatch(/Rope\t41|71\.2/);
    expect(job.shown).toContain('Oar\t95');
  });

  const corrected = [
    ...documents,
    minutes(4, '1. The bank balance was £700.00.\n2. Oak Pegs will cost £4.', [['Oak Pegs', 'Pegs', 4]]),
    minutes(5, '1. The March minutes were in error: the bank balance was £987.80, and the paint cost more.'),
  ];

  it('asks for no payment of minutes that are corrected', () => {
    const answers = answersOf(jobOf(payments, corrected)).join();
    expect(answers).toContain('Oak Pegs');
    expect(answers).not.toContain('Weir Paints');
  });

  it('leaves a corrected balance open, and does not take the correction for a new one', () => {
    expect(answersOf(jobOf(balances, corrected))).toEqual(
      expect.arrayContaining([
        '2024-03-14 | ~ | ~ | ~',
        '2024-05-14 | 700 | 4 | ~',
        '2024-06-14 | ~ | ~ | ~',
      ]),
    );
  });

  it('reconciles the main account, and leaves a mistyped balance open', () => {
    const job = jobOf(balances, documents);
    expect(answersOf(job)).toEqual([
      '2024-01-14 | 900 | 100 | ~',
      '2024-02-14 | 800 | 71.2 | 0',
      '2024-03-14 | 978.8 | 161 | 250',
      '2024-04-14 | ~ | 27 | ~',
    ]);
    expect(job.shown).toContain('leaving £______.');
    expect(job.shown).not.toContain('Total');
  });
});

describe('the action log', () => {
  const JETTY = 'The rotten planks of the north jetty are dangerous; Clerk to find a joiner.';
  const texts = [
    [
      `i) ${JETTY}`,
      'ii) Cora Quill will order blue pennants for the spring regatta.',
      'iii) The trailer has a flat offside tyre; Dev Marsh to fetch another from the garage.',
      'iv) A lamp by the slipway gate is broken; Clerk to report it to the harbour office.',
    ],
    [
      `4i) ${JETTY}`,
      '4ii) The blue pennants for the regatta had arrived.',
      'v) Ada Fenn would renew the insurance policy on both racing eights.',
    ],
    [
      '4.4i) A joiner had replaced the rotten planks of the north jetty.',
      'vi) A lamp in the kitchen is broken; Clerk to report it to the landlord.',
    ],
    [
      '6iii) The flat tyre of the trailer was changed at the garage.',
      '2v) The insurance policy on the racing eights still awaits a survey.',
    ],
  ].map((items) => `${EVERYONE}\n\n${items.join('\n')}`);
  const job = () => jobOf(actions, inTurn(texts));

  it('follows no action through minutes that are corrected', () => {
    const withLast = (text) => smallWorld(inTurn([...texts, `${EVERYONE}\n\n${text}`])).jobsOf(actions);
    expect(withLast('1. The minutes were signed.')).toHaveLength(1);
    expect(withLast('1. The minutes were corrected: item 6iii was about another matter.')).toEqual([]);
  });

  it('follows an action until it is closed in passing, and not to a matter that is only worded alike', () => {
    const answers = answersOf(job()).map((line) => line.replace(/\) .* \| (?=\S+ \| \S+$)/, ') '));
    expect(answers).toEqual([
      '2024-01-14 | i) 2024-03-14 | 2024-02-14',
      '2024-01-14 | ii) 2024-02-14 | 2024-01-14',
      '2024-01-14 | iii) 2024-04-14 | 2024-01-14',
      '2024-02-14 | v) 2024-04-14 | ~',
    ]);
  });
});
