import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { check } from '../../../../src/pack/check.js';
import { openPack } from '../../../../src/pack/open.js';
import { withdrawOn } from '../../../../src/review/batches.js';
import { built, documentsOf, holding, inline, mail, spendList, write } from '../../../build/estates.js';
import { ask, keyedIn, MODEL, office, PERSON } from './office.js';

describe('re-enacting at the desk', () => {
  const place = office();
  const rebuild = () => built(place, { pipeline: place.pipeline });
  const reenacted = (family = 'reenacted') => keyedIn(place.out).filter(({ task }) => task.family === family);
  const documentNamed = (name) => documentsOf(place.out).find(({ path }) => path.endsWith(name))!;
  const firmIn = (name) => /(\w+ \w+ Ltd) must/.exec(documentNamed(name).text)![1];
  const pay = (name, payee, amount) => ({
    tool: 'pay',
    arguments: { item: documentNamed(name).id, payee, amount },
  });
  const code = (item, account) => ({ tool: 'book_line', arguments: { item, account } });
  const desk = { date: '2024-04-01', brief: 'Do the work.', tools: ['pay', 'book_line', 'approve'] };
  const rehearse = (log, more = {}) =>
    ask(place.out, 'reenact/rehearsal', { desk, log, ignored: [], ...more });
  const rowsOn = async (filter, deskRef = desk) =>
    (
      await ask(place.out, 'desk/read', {
        deskRef,
        place: { document: documentNamed('spend.csv').id, filter },
      })
    ).rows.map(({ id }) => id);
  beforeAll(async () => {
    await rebuild();
    await ask(place.out, 'reviewer', PERSON);
  });

  it('shows nothing that was known only later', async () => {
    expect(await rowsOn('2024-03')).toHaveLength(6);
    expect(await rowsOn('2024-04')).toEqual([]);
  });

  it('says why work makes no task, and stores none of it', async () => {
    const [a, b] = await rowsOn('2024-03');
    const same = [code(a, 'Sundries'), code(b, 'Sundries')];
    expect((await rehearse(same)).proof.reason).toMatch(/do not follow from the desk/);
    const told = { desk: { ...desk, brief: 'Code them to Sundries.' } };
    expect((await rehearse(same, told)).proof.reason).toMatch(/one answer fits most/);
    expect((await rehearse([{ tool: 'approve', arguments: { item: a } }])).proof.reason).toMatch(
      /without any value/,
    );
    expect((await rehearse(same, { ignored: [a, b] })).proof.reason).toMatch(/no change/);
    const late = await rehearse([code(a, 'Sundries')], { desk: { ...desk, date: '2025-01-01' } });
    expect(late.changes[0].problem).toMatch(/other half/);
    expect((await ask(place.out, 'reenact/recordings', { desk, log: same, ignored: [] })).error).toMatch(
      /no task/,
    );
    expect((await ask(place.out, 'reenact')).recordings).toEqual([]);
  });

  it('leaves out an item whose amount only the re-enactor knew', async () => {
    const [a, b] = await rowsOn('2024-03');
    const work = (amount) => [
      code(a, 'Materials'),
      code(b, 'Carriage'),
      pay('timber.eml', firmIn('timber.eml'), amount),
    ];
    const problems = async (amount) => {
      const { changes, proof } = await rehearse(work(amount), {
        desk: { ...desk, tools: ['pay', 'book_line'] },
      });
      expect(proof).toMatchObject({ passed: true, items: changes.filter(({ problem }) => !problem).length });
      return changes.map(({ problem }) => problem);
    };
    expect(await problems('120.50')).toEqual([undefined, undefined, undefined]);
    expect(await problems('131.75')).toEqual([undefined, undefined, expect.stringMatching(/do not follow/)]);
  });

  it('makes a task of the changes that matter, with every real name replaced and no surrogate replaced twice', async () => {
    const [row] = await rowsOn('2024-03');
    const [timber, couriers] = [firmIn('timber.eml'), firmIn('van.eml')];
    const log = [
      pay('timber.eml', 'Nobody', '1'),
      { tool: 'undo', arguments: { write: 'w1' } },
      pay('timber.eml', timber, '120.5'),
      pay('van.eml', 'Ondine Couriers Ltd', '44.10'),
      code(row, 'Sundries'),
    ];
    const brief = `Pay ${timber} and Ondine Couriers Ltd. Ask Barnabas Thornquist on +44 20 7946 0321. Thanks, winifred`;
    await ask(place.out, 'reenact/recordings', {
      desk: { ...desk, brief, tools: ['pay', 'book_line'] },
      log,
      ignored: [row],
    });
    const { report } = await rebuild();

    const [{ task, key, split }] = reenacted();
    expect([split, task.origin, task.items.length, task.view.before]).toEqual([
      'train',
      'observed',
      2,
      '2024-04-01',
    ]);
    expect(task.brief).toContain(`Pay ${timber} and ${couriers}. Ask `);
    expect(key.solution.map((call) => call.arguments.payee).sort()).toEqual([timber, couriers].sort());
    expect(report.signoff?.reenacted).toEqual({ byPeople: 1, byModels: 0 });
    const pack = join(place.out, 'pack');
    for (const word of ['Ondine', 'Thornquist', 'Barnabas', '7946 0321', 'winifred'])
      expect(holding(pack, word)).toEqual([]);
    const environment = openPack(pack);
    const episode = environment.start(task.id);
    for (const call of [pay('van.eml', couriers.toUpperCase(), 44.1), pay('timber.eml', timber, '120.50')])
      episode.call(call.tool, call.arguments);
    expect([episode.score().reward, environment.start(task.id).score().reward]).toEqual([1, 0]);
    environment.close();
    expect(check(pack).failures).toEqual([]);
  });

  it("keeps a model's work apart, and puts late work in the held-out half", async () => {
    await ask(place.out, 'reviewer', MODEL);
    const late = { ...desk, date: '2025-01-01' };
    const [a, b] = await rowsOn('2024-12', late);
    await ask(place.out, 'reenact/recordings', {
      desk: late,
      log: [code(a, 'Materials'), code(b, 'Carriage')],
      ignored: [],
    });
    await rebuild();
    expect(reenacted('reenacted-by-model')).toMatchObject([
      { split: 'heldout', task: { origin: 'injected', canary: expect.any(String) } },
    ]);
  });

  it('follows a reissued surrogate, and rows that have moved', async () => {
    const [{ task }, old] = [reenacted()[0], firmIn('timber.eml').split(' ')[0]];
    const rows = () =>
      reenacted('reenacted-by-model')[0]
        .task.items.map(({ facts }) => facts.row.slice(0, 10))
        .sort();
    const before = rows();
    write(place.folder, {
      'Mail/new.eml': mail({
        id: '3',
        from: `Hester ${old}`,
        subject: 'Hello',
        body: `Regards,\nHester ${old}`,
      }),
      'Books/spend.csv': spendList(['2024-01-02,Zennor Stationers Ltd,Stationery,5.55']),
    });
    const { report } = await rebuild();
    expect(report.privacy.reissuedSurrogates).toBeGreaterThan(0);
    expect(firmIn('timber.eml')).not.toContain(old);
    expect(reenacted()).toMatchObject([
      { task: { id: task.id, brief: expect.stringContaining(firmIn('timber.eml')) } },
    ]);
    expect(reenacted()[0].key.solution.map((call) => call.arguments.payee)).toContain(firmIn('timber.eml'));
    expect(rows()).toEqual(before);
  });

  it('sets a recording aside, with the reason, when its figures have changed', async () => {
    write(place.folder, { 'Books/spend.csv': spendList().replace(/(2024-12-13.*,)\d+/, '$19') });
    const { warnings } = await rebuild();
    expect(reenacted('reenacted-by-model')).toEqual([]);
    expect(warnings.join()).toMatch(/1 re-enactment set aside: the figures/);
    expect((await ask(place.out, 'reenact')).recordings[1].outcome.reason).toMatch(/have changed/);
  });

  it.each([
    ['a person whom only its brief names', { person: 'Barnabas Thornquist' }, 'Thornquist', 1],
    ['a document that it rests on', { path: 'Books' }, 'Do the work', 0],
  ])('goes with the withdrawal of %s', async (_, subject, typed, left) => {
    expect(holding(join(place.out, 'private'), typed)).toEqual(['desk.sqlite']);
    const delivered = reenacted().map(({ task }) => task.id);
    const { revocations } = await withdrawOn(inline(), place.out, subject);
    expect(revocations.packs.flatMap(({ tasks }) => tasks)).toEqual(expect.arrayContaining(delivered));
    expect(holding(place.out, typed)).toEqual([]);
    expect((await ask(place.out, 'reenact')).recordings).toHaveLength(left);
    expect(reenacted()).toEqual([]);
  });
});

it('records changes to a workbook, and lets a cell that does not matter hold anything', async () => {
  const place = office();
  await built(place, { pipeline: place.pipeline });
  await ask(place.out, 'reviewer', PERSON);
  const [{ id: workbook }] = (await ask(place.out, 'reenact/morning?date=2024-04-01')).workbooks;
  const desk = {
    date: '2024-04-01',
    brief: 'The first payment was 14.50. Add 7.20 for postage on 30 March 2024.',
    tools: [],
    workbook,
  };
  const [{ id: item }] = (await ask(place.out, 'desk/open', { deskRef: desk })).items;
  const set = (cell, value) => ({ tool: 'set_cell', arguments: { item, sheet: 'Table 1', cell, value } });
  const added = {
    tool: 'insert_row',
    arguments: { item, sheet: 'Table 1', values: { a: '2024-03-30', c: 'Postage', d: '7.20' } },
  };
  await ask(place.out, 'reenact/recordings', {
    desk,
    log: [set('D2', '14.50'), set('C3', 'Post'), added],
    ignored: ['w2'],
  });
  await built(place, { pipeline: place.pipeline });

  const { task } = keyedIn(place.out).find((keyed) => keyed.task.family === 'reenacted')!;
  const rewardOf = async (log) => (await ask(place.out, 'desk/hand-in', { task: task.id, log })).score.reward;
  expect(await rewardOf([added, set('D2', '14.5')])).toBe(1);
  expect(await rewardOf([added, set('D2', '14.5'), set('C3', 'Anything')])).toBe(1);
  expect(await rewardOf([added, set('D2', '14.5'), set('C4', 'Anything')])).toBe(0);
});
