import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { check, evaluate, evolve, measure, openPack } from '../../src/index.js';
import { readRollouts } from '../../src/loop/eval/folder.js';
import { rescore } from '../../src/loop/eval/rescore.js';
import { readKeyedTasks } from '../../src/runtime/half-files.js';
import { built, documentsOf, holding, scratch, tasksOf, write } from '../build/estates.js';
import { reportOf } from '../review/workbench/desk/office.js';
import { recordFixture } from './record.js';

const FIXTURES = 'test/fixtures/formats';
if (process.env.DESKWORK_RECORD) await recordFixture(join(FIXTURES, `${process.env.DESKWORK_RECORD}.zip`));

describe.each(readdirSync(FIXTURES))('what was stored as %s', (name) => {
  const home = write(scratch(), unzipSync(readFileSync(join(FIXTURES, name))));
  const out = join(home, 'out');
  const packs = [join(out, 'pack'), join(home, 'evolved')].filter(existsSync);

  test('its packs pass the check, and every solution scores 1', () => {
    for (const pack of packs) {
      expect(check(pack).failures).toEqual([]);
      const environment = openPack(pack);
      const rewards = readKeyedTasks(join(pack, 'train')).map(({ task, key }) => {
        const episode = environment.start(task.id);
        for (const call of key.solution) episode.call(call.tool, call.arguments);
        return episode.score().reward;
      });
      environment.close();
      expect(new Set(rewards)).toEqual(new Set([1]));
    }
  });

  if (existsSync(join(home, 'eval'))) {
    test('its rollouts get the same rewards again', () => {
      const again = join(scratch(), 'again');
      rescore(packs[0], { from: join(home, 'eval'), out: again });
      const rewards = (folder) =>
        [...readRollouts(folder)].map(({ rollout }) => [rollout.task_id, rollout.reward]).sort();
      expect(rewards(again).length).toBeGreaterThan(0);
      expect(rewards(again)).toEqual(rewards(join(home, 'eval')));
    });
  }

  const evolution = join(home, 'evolved/evolution.json');
  if (existsSync(evolution) && JSON.parse(readFileSync(evolution, 'utf8')).version === 1) {
    test('its eval and its evolved pack can be measured, and the arena stays out of training', async () => {
      const [first, played, second] = ['first', 'played', 'second'].map((name) => join(scratch(), name));
      const { evals } = await measure(packs[0], { from: join(home, 'eval'), out: first });
      expect(evals[0].added).toBe([...readRollouts(join(home, 'eval'))].length);
      await evaluate(packs[1], { policy: 'solution', out: played });
      await measure(packs[1], { from: played, out: second });
      expect([first, second].flatMap((pack) => check(pack).failures)).toEqual([]);
      const [before, after] = [packs[1], second].map((pack) => {
        const { arena, close } = openPack(pack);
        close();
        return arena.map(({ id }) => id);
      });
      expect(before.length).toBeGreaterThan(0);
      expect(after).toEqual(before);
      // It is read whole, but holds no family that has settings.
      const again = evolve(packs[1], { from: played, out: join(scratch(), 'next') });
      await expect(again).rejects.toMatchObject({ exitCode: 5 });
    });
  }

  test('its workspace builds on, with the same surrogates, split, decisions and withdrawals', async () => {
    const state = () => {
      const { split, signoff } = reportOf(out);
      return {
        documents: documentsOf(out),
        cut: split.cut,
        families: new Set(tasksOf(out).map(({ family }) => family)),
        judged: signoff?.families.find(({ family }) => family === 'book-entry')?.models.judged ?? 0,
      };
    };
    const before = state();
    const { batch } = await built(
      { folder: join(home, 'estate'), out },
      { pipeline: join(home, 'recipe.yaml'), keyFile: undefined },
    );
    expect(batch).toBeGreaterThan(1);
    expect(state()).toEqual(before);
    expect(holding(out, 'Crowmarsh')).toEqual([]);
  });
});
