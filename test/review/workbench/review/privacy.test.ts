import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { withdrawOn } from '../../../../src/review/batches.js';
import { built, documentsOf, estate, holding, inline, mail } from '../../../build/estates.js';
import { LEAKY_FILES, MODEL, PERSON, packText, reportOf, served } from './office.js';

describe('privacy review', () => {
  const place = estate(LEAKY_FILES);
  const { out } = place;
  let api: Awaited<ReturnType<typeof served>>;
  const terms = async (queue, more = '') => (await api.get(`privacy/terms?queue=${queue}${more}`)).rows;
  const documentAt = async (path) =>
    (await api.get('privacy/documents?show=all')).rows.find((row) => row.path === path);
  beforeAll(async () => {
    await built(place);
    api = await served(out);
  });

  test('lists what was missed by term, worst first, and the pack says that nobody has looked', async () => {
    for (const leak of ['hunter', 'blue door joinery', 'cobbler']) expect(packText(out)).toContain(leak);
    const standing = await terms('standing');
    expect(standing.slice(0, 3).map(({ key }) => key)).toEqual(['hunter', 'blue door joinery', 'cobbler']);
    expect(standing.find(({ key }) => key === 'hunter')).toMatchObject({
      documents: 2,
      why: 'spoken of as a person',
    });
    expect((await terms('replaced'))[0].text).toBe('Sapele');
    expect(reportOf(out).review).toMatchObject({ sample: { read: 0 }, open: { terms: 1 } });
    expect(readFileSync(join(out, 'pack', 'report.html'), 'utf8')).toContain(
      'Unreviewed: nobody has read a random sample',
    );
  });

  test('shows on the right exactly what the pack holds', async () => {
    const { id } = await documentAt('Notes/timber.txt');
    const { lines } = await api.get(`privacy/documents/${id}`);
    const joined = (side) => lines.map((line) => line.map(side).join('')).join('\n');
    expect(joined((piece) => piece.text)).toBe(LEAKY_FILES['Notes/timber.txt']);
    const delivered = ['train', 'heldout']
      .flatMap((split) => documentsOf(out, split))
      .find((row) => row.id === id);
    expect(joined((piece) => piece.surrogate ?? piece.text).trim()).toBe(delivered.text.trim());
  });

  test('refuses a decision that makes no sense', async () => {
    const name = { kind: 'name', type: 'PERSON', anyCase: true };
    await expect(api.post('decisions', { ...name, text: ' - ' })).rejects.toThrow(/400.*no letter/);
    await expect(api.post('decisions', { ...name, text: 'hunter', type: 'ID_NUMBER' })).rejects.toThrow(
      /needs a digit/,
    );
    await expect(api.post('decisions', { kind: 'withhold', hash: 'f'.repeat(64) })).rejects.toThrow(/404/);
    await expect(
      api.post('decisions', { kind: 'merge', text: 'Ada', into: 'ADA', type: 'PERSON' }),
    ).rejects.toThrow(/already/);
    await expect(api.post('privacy/sample', { passage: 'passage_00', missed: false })).rejects.toThrow(
      /not the next/,
    );
    expect((await api.get('status')).pending).toBe(0);
  });

  test('applies every kind of decision across the estate, and reads no file again', async () => {
    const decisions = [
      { kind: 'name', text: 'hunter', type: 'PERSON', anyCase: true },
      { kind: 'name', text: 'Blue Door Joinery', type: 'ORG', anyCase: true },
      { kind: 'name', text: 'Cobbler', type: 'PERSON', anyCase: false },
      { kind: 'release', text: 'Sapele' },
      { kind: 'merge', text: 'Dravonix Ltd', into: 'Kestrelby Timber Ltd', type: 'ORG' },
      { kind: 'withhold', hash: (await documentAt('Notes/private.txt')).hash },
    ];
    for (const decision of decisions) await api.post('decisions', decision);
    expect((await terms('standing')).map(({ key }) => key)).not.toContain('hunter');
    expect((await api.get('status')).pending).toBe(6);

    const jobs = [];
    const { report } = await built(place, {}, jobs);
    expect(jobs).toEqual([]);
    for (const gone of [
      'hunter',
      'blue door',
      'cobbler',
      'move the workshop',
      'Dravonix',
      'Kestrelby',
      'Ashgrovely',
    ])
      expect(holding(join(out, 'pack'), gone)).toEqual([]);
    expect(packText(out)).toMatch(
      /from Sapele this time\.\s+(\w+ Timber Ltd) sent it\. We also buy from \1\./,
    );
    expect(report.intake.excluded).toEqual({ reviewer: 2 });
    expect(report.review).toMatchObject({ decisions: { name: { person: 3, model: 0 } }, open: { terms: 0 } });
    expect(await api.get('status')).toMatchObject({ batch: 2, pending: 0 });
  });

  test('keeps a withheld document out after it is edited', async () => {
    writeFileSync(
      join(place.folder, 'Notes/private.txt'),
      'The plan is to move the workshop in the autumn.\n',
    );
    expect((await built(place)).report.intake.excluded).toEqual({ reviewer: 2 });
    expect(packText(out)).not.toContain('move the workshop');
  });

  test('undoes a decision, and counts a sample with its misses and its readers', async () => {
    const withheld = (await api.get('decisions')).rows.find(({ decision }) => decision.kind === 'withhold');
    expect(withheld.path).toMatch(/^Notes\/private/);
    await api.del(`decisions/${withheld.id}`);
    expect((await api.get('status')).pending).toBe(1);
    await built(place);
    expect(packText(out)).toContain('move the workshop');

    for (const [reviewer, missed] of [
      [PERSON, false],
      [PERSON, true],
      [MODEL, false],
      [MODEL, false],
    ]) {
      await api.post('reviewer', reviewer);
      await api.post('privacy/sample', { passage: (await api.get('privacy/sample')).next.passage, missed });
    }
    const { report } = await built(place);
    expect(report.review.sample).toEqual({
      passages: 6,
      read: 4,
      readByModel: 2,
      unmended: 1,
      clean: 0,
      isComplete: false,
      missed: 1,
      bound: 0.751396,
    });
    expect(report.notRun.join()).toContain('A person reading a random sample');
    expect(readFileSync(join(out, 'pack', 'README.md'), 'utf8')).toMatch(
      /Partly model-labelled sample.*at most 75\.2%/,
    );
  });

  test('opens a batch without an index, which one build mends', async () => {
    const index = join(out, 'private', 'review-index.sqlite');
    for (const damage of [
      () => rmSync(index),
      () => writeFileSync(index, 'not a database, though long enough'),
    ]) {
      damage();
      expect(await api.get('overview/open')).toBeNull();
      expect((await api.get('overview')).verdict.headline).toBeTruthy();
      await expect(terms('standing')).rejects.toThrow(/409.*Rebuild once/);
    }
    await built(place);
    expect((await api.get('overview/open')).sample.read).toBe(4);
  });
});

test("a withdrawal leaves no word of the person's name in the decisions, and still honours the marks", async () => {
  const place = estate({
    'Mail/1.eml': mail({
      id: 'a',
      from: 'Zenobia Hunter',
      subject: 'leave',
      body: 'I am away; tell plover about the key.',
    }),
    'Mail/2.eml': mail({ id: 'b', from: 'Osbert Hunter', subject: 'glue', body: 'The glue has come.' }),
    'Notes/van.txt': 'the spare keys are in the hunter drawer until the end of the week.\n',
  });
  const { out } = place;
  await built(place);
  const api = await served(out, { ...PERSON, name: 'Zenobia Hunter' });
  for (const text of ['hunter', 'plover'])
    await api.post('decisions', { kind: 'name', text, type: 'PERSON', anyCase: true });
  await api.post('decisions', { kind: 'keep', text: 'Zenobia Hunter' });

  await withdrawOn(inline(), out, { person: 'Zenobia Hunter' });
  for (const word of ['zenobia', 'plover']) expect(holding(out, word)).toEqual([]);
  expect(holding(out, 'hunter')).not.toContain('private/review.sqlite');
  expect(packText(out)).toMatch(/in the (?!hunter)\w+ drawer/);
  expect((await api.get('decisions')).rows.map(({ decision }) => decision.kind)).toEqual([
    'sealed',
    'sealed',
  ]);
  expect((await api.get('status')).reviewer).toBeUndefined();

  await api.post('reviewer', PERSON);
  await api.post('decisions', { kind: 'harmless', text: 'drawer' });
  await withdrawOn(inline(), out, { person: PERSON.name });
  expect(holding(out, 'Ashgrovely')).toEqual([]);
});
