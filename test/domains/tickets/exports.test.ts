import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { build } from '../../../src/index.js';
import { addDays } from '../../../src/model/dates.js';
import { scratch, write } from '../../build/folders.js';

const THINGS = 'handle lid tray hinge cable switch glass filter spout spring wheel hose'.split(' ');
const FAULTS = ['rattles', 'leaks', 'sticks'];
const at = (day) => `${addDays('2024-01-01', day)}T10:00:00Z`;

/** Thirty-six faults of a fictional kettle. Two in three were mended, and number 25 repeats number 3. */
const TICKETS = Array.from({ length: 36 }, (_, place) => {
  const number = place + 1;
  const titles = { 3: 'the timer resets after a power cut', 25: 'a power cut makes the timer start again' };
  const version = place % 3 === 0 ? undefined : `2.${place % 4}.0`;
  return {
    number,
    title: titles[number] ?? `the ${THINGS[place % 12]} ${FAULTS[Math.floor(place / 12)]}`,
    opened: at(place * 3),
    closed: version && at(place * 3 + 1),
    version,
    said: number === 25 ? 'Duplicate of #3' : version ? `verified in v${version}` : 'any news?',
  };
});

const issuesOf = (repository) =>
  TICKETS.map(({ number, title, opened, closed, version, said }) => ({
    ...{
      number,
      title: `${repository}: ${title}`,
      body: `seen on ${repository} model ${number}`,
      user: { login: 'fablefern' },
    },
    url: `https://api.github.com/repos/fable/${repository}/issues/${number}`,
    ...{
      created_at: opened,
      updated_at: closed ?? opened,
      closed_at: closed,
      state: closed ? 'closed' : 'open',
    },
    milestone: version && { title: `v${version}` },
    comments: [{ user: { login: 'fablefern' }, created_at: opened, body: said }],
  }));

const requests = TICKETS.map(({ number, title, opened, closed, said }) => ({
  ...{ id: number, subject: title, description: title, via: { channel: 'web' }, requester_id: 7 },
  ...{ created_at: opened, updated_at: closed ?? opened, status: closed ? 'solved' : 'open' },
  metric_set: { solved_at: closed },
  comments: [
    {
      id: number,
      author_id: 7,
      public: true,
      created_at: opened,
      body: said.replace('Duplicate of', 'merged into request'),
    },
  ],
}));

const CONSENT = `version: 1
source: operating-organisation
organisation: Fable Kettles Ltd
grantor: { name: A. Example, capacity: director }
granted: 2026-01-15
uses: [train, evaluate]
`;

it('makes jobs of a GitHub and a Zendesk export, whose tickets have the same numbers', async () => {
  const folder = write(scratch(), {
    'consent.yaml': CONSENT,
    'estate/code/issues.json': JSON.stringify(issuesOf('kettle')),
    'estate/support/tickets.json': JSON.stringify({ tickets: requests }),
  });
  await build(join(folder, 'estate'), {
    out: join(folder, 'out'),
    consent: join(folder, 'consent.yaml'),
    jobs: 1,
  });
  const lines = readFileSync(join(folder, 'out/pack/train/tasks.jsonl'), 'utf8').trim().split('\n');
  const jobs = lines.map((line) => JSON.parse(line)).filter(({ family }) => family.startsWith('tickets-'));
  expect(
    jobs.map(({ family, brief }) => `${/in the folder "(\w+)/.exec(brief)[1]} ${family}`).sort(),
  ).toEqual([
    'code tickets-backlog',
    'code tickets-duplicates',
    'code tickets-releases',
    'support tickets-backlog',
    'support tickets-duplicates',
  ]);
}, 60_000);
