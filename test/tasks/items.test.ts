import { describe, expect, test } from 'vitest';
import { startEpisode } from '../../src/runtime/episode.js';
import { prove } from '../../src/tasks/proof/index.js';
import { message, mined, workbook } from '../support/small-workbooks.js';

const list = (prices) => ({ Stock: [['Part', 'Price'], ...Object.entries(prices)] });
const OLD = {
  Bolt: 2,
  Hinge: 4.5,
  Latch: 7,
  Hook: 1.2,
  Knob: 3,
  Stay: 6,
  Chain: 9,
  Cleat: 5,
  Hasp: 11,
  Shim: 13,
};

describe('a queue of three graded items and one that has no derivation', () => {
  const { world, evidence, proven } = mined('next-version', [
    workbook('first', list(OLD), { knownAt: '2025-01-01' }),
    workbook('second', list({ ...OLD, Bolt: 2.2, Hinge: 5, Latch: 8, Hook: 1.9 }), { knownAt: '2025-02-01' }),
    message('bolt', '2025-01-05', 'The bolt goes up 10%.'),
    message('hinge', '2025-01-06', 'The hinge is now 5.'),
    message('hook', '2025-01-07', 'The hook is now 1.70.'),
    message('latch', '2025-01-08', 'Add 1 to the latch.'),
  ]);
  const [{ task, key }] = proven;
  const rewardOf = (calls) => {
    const episode = startEpisode(world, task, key);
    for (const call of calls) expect(episode.call(call.tool, call.arguments)).toHaveProperty('result');
    return episode.score().reward;
  };

  test('shows the open item like any other', () => {
    expect(task.items.map(({ id, facts }) => [id, Object.keys(facts).length])).toEqual(
      ['bolt', 'hinge', 'hook', 'latch'].map((id) => [id, 3]),
    );
    expect(task.brief).toContain('4 messages');
    expect(key.proof.facts.map(({ item, value }) => `${item} ${value}`)).toEqual([
      'bolt 2.2',
      'hinge 5',
      'latch 8',
    ]);
  });

  test.each([
    ['set_cell', { item: 'hook', sheet: 'Stock', cell: 'B5', value: '1.9' }],
    ['set_cell', { item: 'hook', sheet: 'Stock', cell: 'B5', value: '77' }],
    ['flag', { item: 'hook', reason: 'cannot_determine' }],
  ])('lets %s %j neither earn nor cost', (tool, given) => {
    const call = { tool, arguments: given };
    expect([rewardOf([call]), rewardOf([...key.solution, call])]).toEqual([0, 1]);
    expect(rewardOf([key.solution[0], call])).toBe(rewardOf([key.solution[0]]));
  });

  test.each([
    [
      'a derivation gives another value',
      (facts) => [{ ...facts[0], derivation: facts[1].derivation }, ...facts.slice(1)],
    ],
    ['a fact is not what the solution writes', (facts) => [{ ...facts[1], item: 'bolt' }, ...facts.slice(1)]],
    ['a graded item has no fact', (facts) => facts.slice(1)],
  ])('fails the proof if %s', (_, change) => {
    const changed = { ...key, proof: { ...key.proof, facts: change(key.proof.facts) } };
    expect(prove(world, task, key, evidence).failure).toBeUndefined();
    expect(prove(world, task, changed, evidence).failure).toBe('view: each derivation leads to its fact');
  });

  test('has a colleague who answers any question about the item, and about no other', () => {
    const asking = { ...task, tools: [...task.tools, 'ask_colleague'] };
    const episode = startEpisode(world, asking, {
      ...key,
      colleague: [{ item: 'bolt', answer: 'Like the hinge.' }],
    });
    const ask = (item, question) => episode.call('ask_colleague', { item, question }).result.answer;
    expect(ask('bolt', 'Where does this one go?')).toBe('Like the hinge.');
    expect(`${ask('hinge', 'Where does this one go?')} ${ask('bolt', '?')}`).not.toContain('hinge');
  });
});
