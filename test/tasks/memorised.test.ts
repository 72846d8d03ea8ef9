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
  expect(playMemorised([seen], [seen, fresh], world)).toEqual({ tasks: 2, solved: 1, meanReward: 0.5 });
  world.close();
  rmSync(directory, { recursive: true });
});
