import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { batchSummary } from '../../../../src/cli/batch-summary.js';
import { verdictOf } from '../../../../src/pack/report/verdict.js';
import { built, estate, spendList } from '../../../build/estates.js';
import { MODEL, PERSON, served } from './office.js';

async function readSample(api, missedIn = '') {
  for (let view = await api.get('privacy/sample'); view.next; view = await api.get('privacy/sample')) {
    const missed = missedIn !== '' && JSON.stringify(view.next).includes(missedIn);
    await api.post('privacy/sample', { passage: view.next.passage, missed });
  }
}

it('is ready only when a person has read the sample, each miss is mended, and the pack shows it', async () => {
  const place = estate({ 'spend.csv': spendList(), 'note.txt': 'the spare keys are in the old shed.\n' });
  const options = { pipeline: 'default' };
  const api = async () => served(place.out, null);
  const headline = async (client) => (await client.get('overview')).verdict.headline;
  /** Builds, and gives the headline once all four places are seen to agree on it. */
  const rebuilt = async () => {
    const result = await built(place, options);
    const { verdict } = await (await api()).get('overview');
    expect(batchSummary(result).split('\n')[0]).toBe(verdict.headline);
    expect(batchSummary(result)).toContain(`Next: ${verdict.next}`);
    for (const page of [result.operatorReport, join(result.pack, 'report.html')])
      expect(readFileSync(page, 'utf8')).toContain(`<strong>${verdict.headline}</strong>`);
    return verdict.headline;
  };
  expect(await rebuilt()).toBe('Not ready to deliver: nobody has read its sample');
  const bench = await api();
  await bench.post('reviewer', MODEL);
  await readSample(bench);
  expect(await headline(bench)).toBe('Not ready to deliver: only a model has read its sample');
  await bench.post('reviewer', PERSON);
  await readSample(bench, 'old shed');
  expect(await rebuilt()).toBe('Not ready to deliver: its sample has 1 miss that nobody has mended');
  await bench.post('decisions', { kind: 'name', text: 'old shed', type: 'PLACE', anyCase: true });
  expect(await headline(bench)).toBe('Not ready to deliver: 1 decision is not in the pack yet');
  expect(await rebuilt()).toBe('Ready to deliver');

  const { report } = await built(place, options);
  const under = (sample, terms = 0) => {
    const review = {
      ...report.review,
      sample: { passages: 900, readByModel: 0, ...sample },
      open: { terms },
    };
    return verdictOf({ ...report, review });
  };
  expect(under({ read: 59, missed: 0, clean: 59 }).next).toContain('read 1 more passage ');
  expect(under({ read: 60, missed: 0, clean: 60 }).tone).toBe('good');
  expect(under({ read: 60, missed: 0, clean: 60 }, 2).headline).toContain('2 high-risk terms');
  expect(under({ read: 90, missed: 1, unmended: 0, clean: 20 }).next).toContain('read 40 more passages');
  expect(under({ read: 90, missed: 1, unmended: 0, clean: 60 }).tone).toBe('good');
  // The last release stored neither `clean` nor `unmended`, and the one before it no review.
  expect([0, 1].map((missed) => under({ read: 90, missed }).tone)).toEqual(['good', 'warn']);
  expect(verdictOf({ ...report, review: undefined }).tone).toBe('warn');
  expect(verdictOf(report, { isDryRun: true }).tone).toBe('warn');
}, 120_000);
