import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { mineTasks } from '../../../src/domains/families.js';
import { addDays } from '../../../src/model/dates.js';
import { readEvidence } from '../../../src/pack/world/evidence-reader.js';
import { openWorld } from '../../../src/pack/world/open.js';
import { FileCache } from '../../../src/runtime/desk/cache.js';
import { writeDesk } from '../../../src/runtime/desk/write/index.js';
import { startEpisode } from '../../../src/runtime/episode.js';
import { View } from '../../../src/runtime/world/view.js';
import { Evidence } from '../../../src/tasks/evidence.js';
import { hardened } from '../../../src/tasks/jobs/harden.js';
import { built, estate, scratch } from '../../build/estates.js';
import { smallJobs } from '../../support/small-jobs.js';

const KINDS = {
  materials: 'sawn oak timber',
  travel: 'return train tickets',
  postage: 'second class stamps',
  cleaning: 'liquid floor soap',
  repairs: 'brass wood screws',
};
const MANNERS = ['ordered', 'collected', 'delivered', 'urgent', 'spare', 'assorted', 'weekly'];
const lines = Array.from({ length: 260 }, (_, n) => {
  const [kind, word] = Object.entries(KINDS)[(n * n + (n >> 2)) % 5];
  return `${addDays('2024-01-01', n)},${word} ${MANNERS[n % 7]},${kind},${3000 + n * 37}.${10 + (n % 90)}`;
});
const place = estate({ 'card.csv': `Date,Description,Category,Amount\n${lines.join('\n')}\n` });
await built(place);
const world = openWorld(join(place.out, 'pack/train/world.sqlite'));
const evidence = new Evidence(readEvidence(join(place.out, 'pack/train/evidence.sqlite')));

const GENTLE = { route: 'cheapest', gap: 0, distractors: 'hidden', pages: 'text' };
const jobAt = (levels) =>
  mineTasks(world, evidence, {
    split: 'train',
    families: ['continue'],
    generate: { continue: { tasks: 1, settings: { ...GENTLE, ...levels } } },
  }).proven[0];
const precedentsOf = ({ key }) =>
  key.checks.flatMap(({ facts = [] }) => facts.flatMap(({ derivation }) => derivation ?? []));
const plain = jobAt({});

test('without its cheapest route, a fact rests on a looser likeness', () => {
  const ways = (job) => new Set(precedentsOf(job).map(({ where }) => where[0].is));
  const job = jobAt({ route: 'longer' });
  expect(plain.task.settings).toMatchObject(GENTLE);
  expect(job.task.settings).toMatchObject({ ...GENTLE, route: 'longer' });
  expect(job.task.id).not.toBe(plain.task.id);
  expect([ways(plain).has('words'), ways(job).has('words')]).toEqual([false, true]);
  const view = new View(world, job.task.view);
  expect(precedentsOf(plain).some(({ rows }) => rows.every((id) => !view.line(id)))).toBe(true);
});

test('after a gap, the precedents lie further back', () => {
  const latest = (job) =>
    precedentsOf(job)
      .flatMap(({ rows }) => rows.map((id) => world.segment(id).knownAt))
      .sort()
      .at(-1);
  const job = jobAt({ gap: 31 });
  expect(job.task.settings.gap).toBe(31);
  expect(latest(job) < addDays(latest(plain), -20)).toBe(true);
});

test('a setting with nothing to work on is not recorded', () => {
  expect(jobAt({ pages: 'pictures', distractors: 'kept' }).task).toEqual(plain.task);
});

const small = smallJobs();
const bill = small.world.filesUnder('').find(({ path }) => path.endsWith('bill.jpg')).id;
const [printed] = small.world.segmentsOf(bill);
function harder(levels, hide, fact) {
  const draft = {
    ...{ name: [], subjects: [], deliverables: [], concealed: hide },
    view: { before: '2099-01-01', hide, show: [] },
    rows: [{ facts: [{ state: 'graded', ...fact }] }],
  };
  const evidence = { record: () => undefined, recordsIn: () => [] };
  const context = { world: small.world, evidence, generate: { any: { settings: { ...GENTLE, ...levels } } } };
  return [...hardened('any', [draft], context)][0].harder;
}

test('a hidden document comes back unless it shows an answer', () => {
  const kept = (value) => harder({ distractors: 'kept' }, [bill], { type: 'number', value });
  expect(kept('98765.43')).toMatchObject({ view: { hide: [] }, concealed: [] });
  expect(kept('1234.5')).toBeUndefined();
});

test('a hidden document stays hidden if its prose has an answer in words', () => {
  const kept = (value) => harder({ distractors: 'kept' }, [bill], { type: 'text', value });
  expect(kept('Zebra crossing')).toMatchObject({ view: { hide: [] } });
  expect(kept(/\p{L}{4,}/u.exec(printed.text)[0])).toBeUndefined();
});

test('a picture gives no text, through tools or in files', async () => {
  const [word] = /\p{L}{4,}/u.exec(printed.text);
  const derivation = { op: 'quote', segment: printed.id, text: word, as: 'text' };
  const { pictures } = harder({ pages: 'pictures' }, [], { derivation }).view;
  expect(pictures).toEqual([bill]);

  const { task: usual, key } = small.jobs.workbook;
  const task = { ...usual, tools: ['search', 'read_document', 'view_page'] };
  const pictured = { ...task, view: { ...task.view, pictures } };
  const found = (own) => JSON.stringify(startEpisode(small.world, own, key).call('search', { query: word }));
  expect(found(task)).toContain(bill);
  expect(found(pictured)).not.toContain(bill);
  const episode = startEpisode(small.world, pictured, key);
  expect(episode.call('read_document', { document: bill }).error).toMatch(/view_page/);
  expect(episode.call('view_page', { document: bill }).result.media_type).toBe('image/png');

  const cache = new FileCache(scratch());
  const parts = async (own) => {
    const folder = scratch();
    await writeDesk(small.world, own, folder, { cache });
    const pdf = readFileSync(join(folder, 'Mail/1 attachments/bill.jpg.pdf'), 'latin1');
    return ['/Type /Font', '/Subtype /Image'].filter((part) => pdf.includes(part));
  };
  expect([await parts(task), await parts(pictured)]).toEqual([['/Type /Font'], ['/Subtype /Image']]);
});
