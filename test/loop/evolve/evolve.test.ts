import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { evaluate } from '../../../src/loop/eval/evaluate.js';
import { pointsOf } from '../../../src/loop/eval/report.js';
import { evolve } from '../../../src/loop/evolve/evolve.js';
import { readParent } from '../../../src/loop/evolve/parent.js';
import { playRound } from '../../../src/loop/evolve/round.js';
import { check } from '../../../src/pack/check.js';
import { exportPack } from '../../../src/pack/exports/index.js';
import { readManifest, writeManifest } from '../../../src/pack/manifest.js';
import { openPack } from '../../../src/pack/open.js';
import { reportSchema } from '../../../src/pack/report/schema.js';
import { write } from '../../build/estates.js';
import { completion, linesOf, scriptedEndpoint } from '../support.js';
import { builtPack, evalOf, fresh, trainingTasks } from './support.js';

const KEY = Buffer.alloc(32, 7);
const SMALL = { tasks: 3, floor: 2, key: KEY };

const pack = await builtPack('recipients: [Lab One]\nexpires: 2098-01-01');
const from = await evalOf(pack);
const child = fresh();
const evolution = await evolve(pack, { from, out: child, ...SMALL });

const bytesOf = (...path) => readFileSync(join(...path)).toString('latin1');
const reportOf = (of) => reportSchema.parse(JSON.parse(bytesOf(of, 'report.json')));
const arenaOf = (of) => trainingTasks(of).filter((task) => task.arena);

/** A copy of the pack, changed and, with `fields`, signed again. */
function altered(change, fields?) {
  const copy = fresh();
  cpSync(pack, copy, { recursive: true });
  change(copy);
  const { rights_id, uses, recipients, splits } = readManifest(pack);
  if (fields) writeManifest(copy, { rights_id, uses, recipients, splits, ...fields }, KEY);
  return copy;
}

function expectSound(of) {
  const items = trainingTasks(of).flatMap((task) => task.items.map(({ id }) => `${task.family}/${id}`));
  expect(new Set(items).size).toBe(items.length);
  expect(check(of).failures).toEqual([]);
}

test('the new pack passes its check, cites its parent and keeps its terms and held-out bytes', () => {
  expectSound(child);
  const { digest, signer, signature, uses, recipients, expires, rights_id } = readManifest(pack);
  const terms = { uses, recipients, expires, rights_id };
  expect(readManifest(child)).toMatchObject({ ...terms, parent: { digest, signer, signature } });
  for (const file of readdirSync(join(pack, 'heldout')))
    expect(bytesOf(child, 'heldout', file) === bytesOf(pack, 'heldout', file)).toBe(true);
  expect(reportOf(child).halves[0].tasks).toBe(trainingTasks(child).length);
  expect(bytesOf(child, 'README.md')).toContain('Do not train on the arena');
});

test('new tasks are fresh, sometimes solved, and rest on no case of the arena', () => {
  const old = trainingTasks(pack).map(({ id }) => id);
  const made = trainingTasks(child).filter(({ id }) => !old.includes(id));
  const arenaCases = arenaOf(child).flatMap(({ cases }) => cases);
  expect(made).toHaveLength(3);
  expect(arenaCases.length).toBeGreaterThan(0);
  expect(made.flatMap(({ cases }) => cases).filter((id) => arenaCases.includes(id))).toEqual([]);
  expect(evolution.filter).toBe('applied');
  expect(evolution.new_tasks.every(({ measured }) => measured.solved % measured.rollouts > 0)).toBe(true);
});

test('it can be evolved again, with the same arena and no task twice; the arena is never laid out for training', async () => {
  const [second, grandchild, exported] = [await evalOf(child), fresh(), fresh()];
  const next = await evolve(child, { from: second, out: grandchild, ...SMALL });
  expectSound(grandchild);
  expect(next).toMatchObject({ round: 2, parent: { digest: readManifest(child).digest } });
  expect(arenaOf(grandchild)).toEqual(arenaOf(child));
  expect(next.new_tasks.length).toBeGreaterThan(0);
  expect(next.new_tasks.filter(({ id }) => evolution.lineage.tasks.includes(id))).toEqual([]);

  await exportPack(child, { to: 'nemo-gym', out: exported });
  const rows = readdirSync(exported, { recursive: true }).filter((name) => /data.*\.jsonl$/.test(name));
  const laidOut = [
    ...rows.flatMap((name) => linesOf(exported, name)),
    ...linesOf(second, 'signals/warm-up.jsonl'),
  ];
  const offered = trainingTasks(child).filter((task) => !task.arena);
  expect(new Set(laidOut.map(({ task_id }) => task_id))).toEqual(new Set(offered.map(({ id }) => id)));
  const environment = openPack(child);
  environment.close();
  expect([environment.tasks, environment.arena]).toEqual([offered, arenaOf(child)]);
  const marked = linesOf(second, 'rollouts.jsonl').filter(({ arena }) => arena);
  expect(new Set(marked.map(({ task_id }) => task_id))).toEqual(new Set(arenaOf(child).map(({ id }) => id)));
});

test('the held-out half changes no task, whether it is absent, damaged or unreadable', async () => {
  const garble = (copy) => {
    for (const file of readdirSync(join(copy, 'heldout'))) writeFileSync(join(copy, 'heldout', file), '\0?');
  };
  const unreadable = altered(garble, {});
  const cases = [
    ['absent', altered((copy) => rmSync(join(copy, 'heldout'), { recursive: true })), from],
    ['damaged', altered(garble), from],
    ['copied', unreadable, await evalOf(unreadable)],
  ];
  for (const [heldout, parent, results] of cases) {
    const out = fresh();
    expect(await evolve(parent, { from: results, out, ...SMALL })).toMatchObject({ heldout });
    expect(bytesOf(out, 'train', 'keys.jsonl')).toBe(bytesOf(child, 'train', 'keys.jsonl'));
    expect(existsSync(join(out, 'heldout'))).toBe(heldout === 'copied');
    expect(bytesOf(out, 'README.md').includes(reportOf(pack).split.canary)).toBe(heldout === 'copied');
    if (heldout === 'absent') expectSound(out);
  }
});

test("none of the parent's sign-off is claimed, and a rejection that removed no task still closes its family", async () => {
  const report = reportOf(pack);
  const people = { judged: 5, agreed: 5, tooStrict: 0, tooLenient: 0, played: 1, solved: 1 };
  const [family] = report.signoff.families;
  const signers = [{ role: 'Bookkeeper', kind: 'person' }];
  Object.assign(family, { state: 'signed', signers, people, heldBack: 2, closed: true });
  const signed = altered((copy) => write(copy, { 'report.json': JSON.stringify(report) }), {});
  const out = fresh();
  const made = await evolve(signed, { from: await evalOf(signed), out, tasks: 1, floor: 1 });
  expect(made.lineage.closed).toEqual([family.family]);
  expect(reportOf(out).signoff.families.slice(0, 1)).toMatchObject([
    { state: 'unreviewed', signers: [], people: { judged: 0, played: 0 } },
  ]);
  expect(bytesOf(out, 'README.md')).toContain('A reviewer rejected work');
  expect(bytesOf(out, 'README.md')).not.toContain('a person has signed');
});

test('when new queues run out and nothing is aimed at, old tasks stay in their place', async () => {
  const spent = { worklists: () => [{ items: [], view: {} }] };
  const round = await playRound(spent, readParent(pack), [], { tasks: 4, floor: 1, seed: '' });
  expect(round.record).toMatchObject({ new_tasks: [], carried: { tasks: 4, near_arena: 0 } });
});

test('wrong evals and packs are refused, and nothing is written', async () => {
  const out = fresh();
  const refusal = (parent, results = from) => expect(evolve(parent, { from: results, out })).rejects;
  const signed = (fields) => altered(() => {}, fields);
  const training = trainingTasks(pack).find(({ id }) => arenaOf(child).every((task) => task.id !== id));
  await refusal(pack, await evalOf(pack, { split: 'heldout' })).toThrow('held-out half');
  await refusal(child).toThrow('another pack');
  await refusal(pack, await evalOf(pack, { task: [training.id] })).toThrow('no scored rollout of an arena');
  await refusal(signed({ expires: '2020-01-01' })).toMatchObject({ exitCode: 3 });
  await refusal(signed({ uses: ['evaluate'] })).toMatchObject({ exitCode: 3 });
  await refusal(signed({ estates: [] })).toThrow('several estates');
  await refusal(altered((copy) => write(copy, { 'train/keys.jsonl': '' }))).toMatchObject({ exitCode: 4 });
  expect(existsSync(out)).toBe(false);
});

test.each([
  ['solution', 'always solved'],
  ['noop', 'never solved'],
])(
  'for %s, no weakness is named and the report says that the filter passed nothing',
  async (policy, fate) => {
    const out = fresh();
    const made = await evolve(pack, {
      from: await evalOf(pack, { policy }),
      out,
      tasks: 1,
      floor: 2,
    });
    expect(made).toMatchObject({
      filter: 'none-passed',
      diagnosis: { weaknesses: [] },
      candidates: { [fate]: 3 },
    });
    // Jobs cannot be made anew, so they are all carried beside these.
    expect(trainingTasks(out).filter(({ maker, arena }) => !maker && !arena)).toHaveLength(2);
  },
);

test('a model is played again only at an address that is given again', async () => {
  const { requests, ...endpoint } = await scriptedEndpoint(() => completion([]));
  const options = {
    from: await evalOf(pack, endpoint),
    tasks: 1,
    floor: 1,
    rollouts: 2,
    apiKey: 'fictional',
  };
  requests.length = 0;
  expect(await evolve(pack, { ...options, out: fresh() })).toMatchObject({ filter: 'unmeasured' });
  expect(requests).toEqual([]);
  const again = await evolve(pack, { ...options, out: fresh(), baseUrl: endpoint.baseUrl });
  expect(again.candidates).toMatchObject({ 'never solved': 3 });
  expect(requests.map(({ headers }) => headers.authorization)).toEqual(Array(6).fill('Bearer fictional'));
});

test('a rewording that keeps the facts ships, and any other leaves the old brief and is counted', async () => {
  const replies = [(text) => `Hello. ${text}`, (text) => text.replace(/\d+/, '99'), () => ''];
  const { requests, ...reword } = await scriptedEndpoint(({ messages }, n) =>
    n < 3 ? completion([], { content: replies[n](messages[1].content) }) : { status: 400 },
  );
  const out = fresh();
  const made = await evolve(pack, { from, out, tasks: 4, floor: 1, rollouts: 32, reword });
  expect(made.rewording).toEqual({
    reworded: 1,
    'it lost a fact': 1,
    'it was empty or cut short': 1,
    'the endpoint failed': 1,
  });
  const briefs = new Map(trainingTasks(out).map(({ id, brief }) => [id, brief]));
  expect(made.new_tasks.map(({ id }) => briefs.get(id).split('\n\n')[0])).toEqual(
    requests.map(({ body }, n) => `${n === 0 ? 'Hello. ' : ''}${body.messages[1].content}`),
  );
  expect(made.new_tasks.map(({ reworded }) => reworded)).toEqual([true, false, false, false]);
  expectSound(out);
});

test('no new task asks about the days after distress, though the pack does not tell the date', async () => {
  const recipe = join(write(fresh(), { 'all.yaml': 'version: 1\nheldOutShare: 0\n' }), 'all.yaml');
  const [distressed, out] = [await builtPack('distress_date: 2024-07-01', { pipeline: recipe }), fresh()];
  const idle = await evalOf(distressed, { policy: 'noop', rollouts: 1 });
  const made = await evolve(distressed, { from: idle, out, tasks: 30, rollouts: 2 });
  const days = trainingTasks(out).flatMap(({ items }) => items.map(({ facts }) => facts.Date));
  expect(made.new_tasks.length).toBeGreaterThan(0);
  expect(days.sort().at(-1)).toMatch(/^2024-06/);
});

test('eval warns when the arena rose and the held-out half did not', async () => {
  const noop = { policy: 'noop', rollouts: 1 };
  const since = [await evalOf(pack, noop), await evalOf(pack, { ...noop, split: 'heldout' })];
  const now = { policy: 'solution', split: 'heldout', compare: await evalOf(child, { policy: 'solution' }) };
  const trendSince = (earlier) => evaluate(child, { ...now, out: fresh(), since: earlier });
  const both = await trendSince(since);
  expect(both.trend).toMatchObject({ arena: { change: { value: 1 } }, overfitting: false });
  const alone = await trendSince([since[0], await evalOf(pack, { policy: 'solution', split: 'heldout' })]);
  expect(alone.trend).toMatchObject({ heldout: { change: { value: 0 } }, overfitting: true });
  expect(pointsOf(alone).join()).toContain('arena scores rose and held-out scores did not');
  await expect(trendSince([since[0], since[0]])).rejects.toThrow('two earlier evals');
});
