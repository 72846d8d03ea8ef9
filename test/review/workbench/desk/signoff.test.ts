import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { beforeAll, describe, expect, it } from 'vitest';
import { loadRecipe } from '../../../../src/build/recipe/index.js';
import { check } from '../../../../src/pack/check.js';
import { verdictOf } from '../../../../src/pack/report/verdict.js';
import { SignoffGate } from '../../../../src/review/signoff/gate.js';
import { Standing } from '../../../../src/review/signoff/standing.js';
import { SignoffStore } from '../../../../src/workspace/signoff.js';
import { built, holding, scratch } from '../../../build/estates.js';
import { ask, keyedIn, MODEL, office, PERSON, reportOf } from './office.js';

const FAMILY = 'signoff/families/book-entry';

/** Calls every answer right. */
async function judge(out, times) {
  const seen = [];
  for (let time = 0; time < times; time++) {
    const blind = await ask(out, `${FAMILY}/attempt`);
    seen.push({ blind, ...(await ask(out, `${FAMILY}/verdict`, { attempt: blind.id, right: true })) });
  }
  return seen;
}

describe('a recipe that needs signatures', () => {
  const place = office({}, 'requireSignOff: true');
  const rebuild = async () => (await built(place, { pipeline: place.pipeline })).report;
  let first: Awaited<ReturnType<typeof rebuild>>;
  beforeAll(async () => {
    first = await rebuild();
  });

  it('is what strict is', () => expect(loadRecipe('strict').requireSignOff).toBe(true));

  it('delivers nothing unsigned, says why, and still lets the tasks be played', async () => {
    expect(keyedIn(place.out)).toEqual([]);
    expect(verdictOf(first).headline).toMatch(/until a person signs/);
    expect(first.signoff?.families).toMatchObject([{ state: 'unreviewed', signers: [] }]);
    const { tasks, total } = await ask(place.out, 'desk/tasks');
    expect(total).toBe(first.signoff?.families[0]?.heldBack);
    expect(tasks[0].held).toBe(true);
    await ask(place.out, 'reviewer', MODEL);
    const { score, solution } = await ask(place.out, 'desk/hand-in', { task: tasks[0].id, log: [] });
    expect(score.reward).toBe(0);
    expect((await ask(place.out, 'desk/hand-in', { task: tasks[0].id, log: solution })).score.reward).toBe(1);
  });

  it("shows an answer without its kind or score, and takes no model's signature for a person's", async () => {
    expect((await ask(place.out, `${FAMILY}/signature`, {})).error).toMatch(/Judge 5 more/);
    expect(await ask(place.out, `${FAMILY}/attempt`)).toEqual(await ask(place.out, `${FAMILY}/attempt`));
    const seen = await judge(place.out, 5);
    for (const { blind } of seen) expect(Object.keys(blind)).toEqual(['id', 'task', 'item', 'writes']);
    expect(new Set(seen.map(({ verifierSays }) => verifierSays))).toEqual(new Set([true, false]));
    expect(new Set(seen.map(({ kind }) => kind))).toEqual(
      new Set(['solution', 'equivalent', 'mutant', 'heuristic']),
    );
    const again = await ask(place.out, `${FAMILY}/verdict`, { attempt: seen[0].blind.id, right: false });
    expect(again.error).toMatch(/judged already/);
    await ask(place.out, `${FAMILY}/signature`, {});

    const agreed = seen.filter(({ verifierSays }) => verifierSays).length;
    expect((await rebuild()).signoff?.families).toMatchObject([
      {
        state: 'model-labelled',
        signers: [{ role: 'tester', kind: 'model' }],
        people: { judged: 0, played: 0 },
        models: { judged: 5, agreed, tooStrict: 5 - agreed, tooLenient: 0, played: 1, solved: 0 },
      },
    ]);
    expect(keyedIn(place.out)).toEqual([]);
  });

  it('delivers what a person signed, less what was rejected, and tells the lab only roles', async () => {
    await ask(place.out, 'reviewer', { ...PERSON, name: 'Ada Quorlish' });
    await ask(place.out, 'decisions', { kind: 'harmless', text: 'timber' });
    await ask(place.out, 'reviewer', {
      ...PERSON,
      role: 'bookkeeper to Tobias Wrenfield (ask for winifred), the quorlish desk',
    });
    await judge(place.out, 5);
    await ask(place.out, `${FAMILY}/signature`, {});
    const { tasks, total } = await ask(place.out, 'desk/tasks');
    await ask(place.out, 'signoff/rejections', { task: tasks[0].id, note: 'Zebedee says it is unfair' });
    expect((await ask(place.out, 'status')).pending).toBe(8);

    const report = await rebuild();
    expect((await ask(place.out, 'status')).pending).toBe(0);
    expect(report.signoff?.families).toMatchObject([
      { state: 'signed', rejected: 1, heldBack: 0, people: { judged: 5 } },
    ]);
    expect(report.signoff?.families[0]?.signers[1]?.role).toMatch(
      /^bookkeeper to \w+ \w+ \(ask for \w+\), the \w+ desk$/,
    );
    expect(report.notRun.join()).not.toMatch(/sign-off/);
    const ids = keyedIn(place.out).map(({ task }) => task.id);
    expect(ids).toHaveLength(total - 1);
    expect(ids).not.toContain(tasks[0].id);
    const pack = join(place.out, 'pack');
    for (const word of ['Winifred', 'Oakhollow', 'Wrenfield', 'Zebedee', 'Quorlish'])
      expect(holding(pack, word)).toEqual([]);
    expect(readFileSync(join(pack, 'README.md'), 'utf8')).toMatch(/Signed.*bookkeeper to.*\d of 5/);
    expect(check(pack).failures).toEqual([]);
    expect(reportOf(place.out)).toEqual(JSON.parse(JSON.stringify(await rebuild())));
  });

  it('lets a rejection and a signature be taken back', async () => {
    const { rejections } = await ask(place.out, 'signoff');
    await ask(place.out, `signoff/rejections/${rejections[0].task}`, undefined, 'DELETE');
    await ask(place.out, `${FAMILY}/signature`, undefined, 'DELETE');
    expect((await rebuild()).signoff?.families).toMatchObject([{ state: 'model-labelled', rejected: 0 }]);
    expect(keyedIn(place.out)).toEqual([]);
  });

  it('counts decisions as waiting when the build that took them in was never published', async () => {
    const store = new SignoffStore(join(place.out, 'private'));
    const count = store.decisions.all().length;
    store.taken.set([{ pack: 'a pack that was only staged', count }]);
    // One signature and one rejection were taken back, and neither is a change.
    expect((await ask(place.out, 'status')).pending).toBe(count - 4);
    store.taken.set([count]);
    expect((await ask(place.out, 'status')).pending).toBe(0);
  });

  it('refuses a store from a later release', async () => {
    const out = join(scratch(), 'out');
    cpSync(place.out, out, { recursive: true });
    const store = new Database(join(out, 'private/desk.sqlite'));
    store.pragma('user_version = 2');
    store.close();
    expect((await ask(out, 'signoff')).error).toMatch(/format version 2.*Upgrade/);
  });
});

describe("a family's standing", () => {
  const taskOn = (item, { book = 'codings', account = 'Rent' } = {}) => {
    const rules = [{ type: 'fields', book, expected: { account: { match: 'text', anyOf: [account] } } }];
    return {
      task: { id: `task of ${item}`, origin: 'observed', items: [{ id: item }] },
      key: { checks: [{ id: item, type: 'item', item, rules }] },
    };
  };
  const signed = [...'abcdefgh'].map((item) => taskOn(item));
  const signature = new Standing('f', []).signatureOn(signed, PERSON);
  const stateOf = (halves, given = signature) => new Standing('f', [given]).state(halves);

  it('holds while the family shrinks, or grows a little', () => {
    expect(stateOf([signed.slice(5)]).state).toBe('signed');
    expect(stateOf([[...signed, taskOn('i'), taskOn('j')]]).state).toBe('signed');
  });

  it.each([
    ['many new items', [[...signed, taskOn('i'), taskOn('j'), taskOn('k')]], /a fifth/],
    [
      'other answers',
      [[...signed.slice(2), taskOn('a', { account: 'Fuel' }), taskOn('b', { account: 'Fuel' })]],
      /a fifth/,
    ],
    ['a new half', [signed, [taskOn('i')]], /a fifth/],
    ['a new kind of check', [[...signed, taskOn('i', { book: 'journal' })]], /new kind/],
  ])('goes stale with %s', (_, halves, reason) => {
    expect(stateOf(halves)).toEqual({ state: 'stale', stale: expect.stringMatching(reason) });
  });

  it('goes stale with another release', () => {
    expect(stateOf([signed], { ...signature, release: '0.0.1' }).stale).toMatch(/another version/);
  });

  it('keeps rejected work out when it is dealt into another task', () => {
    const standing = new Standing('f', [
      { type: 'rejected', family: 'f', by: PERSON, task: 'old', items: ['a'], note: '' },
    ]);
    expect(signed.filter(({ task }) => standing.rejects(task))).toEqual([signed[0]]);
  });

  it('tells the lab of a rejection whose items are in no task of this batch', () => {
    const gate = new SignoffGate(
      [{ type: 'rejected', family: 'f', by: PERSON, task: 'old', items: ['undealt'], note: '' }],
      false,
    );
    gate.withhold('train', { id: 'f', title: 'F' }, signed);
    expect(gate.families(({ role }) => role)).toMatchObject([{ rejected: 0, closed: true }]);
  });
});
