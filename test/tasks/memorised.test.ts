import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openWorld } from '../../src/pack/world/open.js';
import { playMemorised } from '../../src/tasks/memorised.js';
import { smallHalf } from '../support/small-world.js';

test('memorising solves a task that training had, and not one with other facts', () => {
  const { directory, ...seen } = smallHalf();
  const fresh = structuredClone(seen);
  for (const item of fresh.task.items) item.facts = { received: 'another amount' };
  const world = openWorld(join(directory, 'world.sqlite'));
  expect(
    playMemorised(
      [seen],
      () => [seen, fresh],
      (use) => use(world),
    ),
  ).toEqual({ tasks: 2, solved: 1, meanReward: 0.5 });
  world.close();
  rmSync(directory, { recursive: true });
});

test('a task that shows a period of a long book is played in a world of that period', () => {
  const { directory, ...whole } = smallHalf();
  const windowed = structuredClone(whole);
  const window = { from: '1990-01-01', books: ['doc_long'] };
  windowed.task.view.window = window;
  const opened = [];
  const withWorld = (use, narrowing) => {
    const world = openWorld(join(directory, 'world.sqlite'), narrowing);
    opened.push(narrowing);
    use(world);
    world.close();
  };
  expect(playMemorised([whole], () => [windowed, whole, windowed], withWorld)).toMatchObject({
    tasks: 3,
    solved: 3,
  });
  expect(opened).toEqual([undefined, { window }]);
  rmSync(directory, { recursive: true });
});
