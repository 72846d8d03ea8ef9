import { join } from 'node:path';
import { expect, it } from 'vitest';
import { built, write } from '../../../build/estates.js';
import { ask, keyedIn, office, PERSON } from './office.js';

it('plays, judges, signs and rejects jobs', async () => {
  const place = office();
  write(join(place.pipeline, '..'), { 'recipe.yaml': 'version: 1\nfamilies: [continue]\n' });
  const rebuild = () => built(place, { pipeline: place.pipeline });
  await rebuild();
  await ask(place.out, 'reviewer', PERSON);
  const [{ task, key }] = keyedIn(place.out);
  const { items } = await ask(place.out, 'desk/open', { seat: { task: task.id } });
  expect(items.map(({ id }) => id)).toEqual(task.handIn.map(({ path }) => path));
  expect((await ask(place.out, 'desk/hand-in', { task: task.id, log: key.solution })).score.reward).toBe(1);

  const family = `signoff/families/${task.family}`;
  const verdicts = [];
  for (let time = 0; time < 5; time++) {
    const { id, writes } = await ask(place.out, `${family}/attempt`);
    expect(writes).toHaveLength(1);
    verdicts.push(await ask(place.out, `${family}/verdict`, { attempt: id, right: true }));
  }
  expect(verdicts.map(({ verifierSays }) => verifierSays)).toEqual(
    verdicts.map(({ kind }) => kind !== 'mutant'),
  );
  expect(verdicts.map(({ kind }) => kind)).toEqual(expect.arrayContaining(['solution', 'mutant']));
  await ask(place.out, `${family}/signature`, {});
  await ask(place.out, 'signoff/rejections', { task: task.id, note: '' });
  const { report } = await rebuild();
  expect(report.signoff.families).toMatchObject([{ state: 'signed', rejected: 1, people: { judged: 5 } }]);
  expect(keyedIn(place.out).map((keyed) => keyed.task.id)).not.toContain(task.id);
});
