import { describe, expect, it } from 'vitest';
import { backlog } from '../../../src/domains/tickets/families/backlog.js';
import { duplicates } from '../../../src/domains/tickets/families/duplicates.js';
import { releases } from '../../../src/domains/tickets/families/releases.js';
import { triage } from '../../../src/domains/tickets/families/triage.js';
import { addDays } from '../../../src/model/dates.js';
import { answersOf } from '../../support/answers.js';
import { smallWorld } from '../../support/small-worlds.js';

const day = (offset) => addDays('2024-01-01', offset);
const comment = (on, text) => ({ type: 'ticket_comment', on, text });
const change = (on, field, after, more = {}) => ({
  type: 'ticket_change',
  on,
  field,
  after,
  basis: 'history',
  ...more,
});

/** A document with a segment and a record for each event, as the readers of exports give it. */
function ticket(number, on, title, ...events) {
  const id = `KILN-${number}`;
  return parts(
    id,
    [{ type: 'ticket', on, title }, ...events].map((event) => ({ key: id, ...event })),
  );
}

function parts(id, events) {
  const made = events.map(({ type, on, basis, ...words }, at) => {
    const [row, knownAt] = [`${id}_${at}`, day(on)];
    const said = Object.entries(words).filter(([, value]) => value);
    const fields = said.map(([name, value]) => [name, { kind: 'text', value, confirmedBy: [] }]);
    const record = {
      type,
      basis,
      date: { kind: 'date', value: knownAt, confirmedBy: [] },
      ...Object.fromEntries(fields),
    };
    const text = [knownAt, ...said.map(([, value]) => value)].join(' ');
    return {
      segment: { id: row, document: id, knownAt, text, line: true },
      record: { id: `rec_${row}`, document: id, row, knownAt, case: 'case', record },
    };
  });
  const document = {
    id,
    path: `Tickets/${id}`,
    format: 'text',
    kind: 'ticket',
    tables: [],
    segments: made.map(({ segment }) => segment),
  };
  return { document, records: made.map(({ record }) => record) };
}

function jobsOf(family, tickets) {
  const world = smallWorld(
    tickets.map(({ document }) => document),
    tickets.flatMap(({ records }) => records),
  );
  const jobs = world.jobsOf(family);
  expect(jobs.flatMap(({ failure }) => failure ?? [])).toEqual([]);
  return jobs;
}

const others = (count, ...events) =>
  Array.from({ length: count }, (_, at) => ticket(100 + at, at, `Matter${at} of thing${at}`, ...events));

describe('the lists of changes', () => {
  const fixed = (number, version, ...said) =>
    ticket(
      number,
      20,
      'A fault',
      ...said.map((text) => comment(30, text)),
      change(30, 'Fix version', version),
    );

  it('asks for the release that the comments name, past one that came out before the ticket', () => {
    const [job] = jobsOf(releases, [
      parts('releases', [{ type: 'release', on: 3, version: 'Kiln 1.0.0' }]),
      fixed(1, 'Kiln 1.1.0', 'Seen in 1.0.0 too.', 'Verified on 1.1.0-rc with Node 20.1.0.'),
      fixed(2, 'Kiln 1.1.0', 'Merged for 1.1.0.'),
      fixed(3, 'Kiln 1.2.0', 'This goes into 1.2.0.'),
      fixed(4, 'Kiln 1.2.0', 'Works in v1.2.0.'),
      fixed(5, 'kiln 1.2.1', 'Checked in 1.2.1.'),
      fixed(6, 'Kiln 1.2.0', 'Merged for 1.1.0.', 'Checked in 1.2.0.'),
      fixed(7, 'Kiln 1.2.0', 'Checked in 1.2.1.'),
      fixed(8, 'Kiln 1.2.0', 'Done.'),
    ]);
    expect(answersOf(job)).toEqual([
      'KILN-1 | 1.1.0',
      'KILN-2 | 1.1.0',
      'KILN-3 | 1.2.0',
      'KILN-4 | 1.2.0',
      'KILN-5 | 1.2.1',
    ]);
    expect(job.shown).not.toMatch(/KILN-[1-5] Fix version/);
    expect(job.brief).not.toMatch(/1\.\d/);
  });
});

describe('a duplicate', () => {
  const original = ticket(1, 2, 'Glaze timer resets after a power cut');
  const repeat = (...events) => ticket(2, 40, 'Power cut makes the glaze timer start again', ...events);

  it.each([
    change(40, 'Link', 'KILN-1', { relation: 'duplicates' }),
    comment(40, 'Duplicate of KILN-1'),
    comment(40, 'This request was closed and merged into request #1.'),
  ])('is asked for without what people wrote of it: %j', (mark) => {
    const [job] = jobsOf(duplicates, [...others(25), original, repeat(mark)]);
    expect(answersOf(job)).toEqual(['KILN-2 | KILN-1']);
    expect(job.shown).not.toMatch(/duplicate(s| of)|merged/i);
  });

  it('is not asked for if another ticket fits as well, or if it was said not to be one', () => {
    const twin = ticket(3, 5, 'Glaze timer stops in a power cut');
    expect(
      jobsOf(duplicates, [...others(25), original, twin, repeat(comment(41, 'Duplicate of KILN-1'))]),
    ).toEqual([]);
    expect(
      jobsOf(duplicates, [...others(25), original, repeat(comment(41, 'Not a duplicate of KILN-1'))]),
    ).toEqual([]);
  });
});

describe('the backlog', () => {
  it('follows closings and reopenings to the day, and tolerates a ticket that was closed on an unknown day', () => {
    const closed = (on) => change(on, 'Status', 'Closed', { before: 'Open' });
    const [job] = jobsOf(backlog, [
      ...others(7, closed(8)),
      ticket(1, 1, 'Never touched'),
      ticket(
        2,
        2,
        'Closed later',
        comment(3, 'Seen.'),
        comment(9, 'Again.'),
        comment(30, 'Mended.'),
        closed(30),
      ),
      ticket(
        3,
        3,
        'Reopened',
        closed(4),
        change(6, 'Status', 'Open', { before: 'Closed' }),
        comment(6, 'It is back.'),
      ),
      ticket(
        4,
        4,
        'Resolved later',
        change(25, 'Resolution', 'Fixed'),
        change(26, 'Status', 'Closed', { basis: 'final' }),
      ),
      ticket(5, 5, 'Reopened later', closed(6), change(28, 'Status', 'Open', { before: 'Closed' })),
      ticket(6, 6, 'No history', change(27, 'Status', 'Closed', { basis: 'final' })),
      ticket(7, 20, 'The last'),
    ]);
    expect(answersOf(job)).toEqual([
      'KILN-1 | 0 | 2024-01-02',
      'KILN-2 | 2 | 2024-01-10',
      'KILN-3 | 1 | 2024-01-07',
      'KILN-4 | 0 | 2024-01-05',
      'tolerated KILN-6',
      'KILN-7 | 0 | 2024-01-21',
    ]);
    expect(job.shown).toContain('Mended.');
  });
});

describe('triage', () => {
  const PARTS = [
    ['burner', 'Heating'],
    ['invoice', 'Billing'],
    ['shelf', 'Fittings'],
  ];
  const tracker = (componentOf) =>
    Array.from({ length: 160 }, (_, at) => {
      const title = at % 10 === 0 || at < 30 ? `${PARTS[at % 3][0]} fault${at}` : `matter${at}`;
      return ticket(at, at, title, change(at, 'Component', componentOf(at)));
    });

  it('asks for the component that a word of the title has always led to', () => {
    const job = jobsOf(
      triage,
      tracker((at) => PARTS[at % 3][1]),
    ).at(-1);
    expect(answersOf(job)).toHaveLength(8);
    expect(answersOf(job)[0]).toBe('KILN-80 | shelf fault80 | Fittings');
    expect(job.shown).not.toContain('KILN-80 Component');
  });

  it('is not made where people often went against that precedent', () => {
    expect(
      jobsOf(
        triage,
        tracker((at) => PARTS[(at + Number(at >= 140)) % 3][1]),
      ),
    ).toEqual([]);
  });
});
