import { expect, it, onTestFinished } from 'vitest';
import { loadSplit, saveSplit } from '../../src/build/link/stored-split.js';
import { Spool, Workspace } from '../../src/workspace/index.js';
import { scratch } from './folders.js';

const members = Array.from({ length: 9000 }, (_, n) => [`m_${n}`, n % 5 ? 'train' : 'heldout']);

/** A workspace whose split is one object, as format 1 has it, and is then stored again. */
function migrated() {
  const [workspace, spool] = [Workspace.temporary(), Spool.open(scratch())];
  onTestFinished(() => {
    workspace.close();
    spool.close();
  });
  const stored = { version: 1, cut: '2024-10-01', members: Object.fromEntries(members) };
  workspace.setState('split', { generation: 3, stored });
  const { generation, split } = loadSplit(workspace, spool);
  saveSplit(workspace, spool, generation, split);
  return { workspace, spool };
}

it('keeps the generation, the cut and every side of a split in format 1', () => {
  const { workspace, spool } = migrated();
  const { generation, split } = loadSplit(workspace, spool);
  expect([generation, split.cut, split.members.length]).toEqual([3, '2024-10-01', 2]);
  expect([...spool.getList(split.members)]).toEqual(members);
});

it('keeps nothing of a longer split that a new one replaces', () => {
  const { workspace, spool } = migrated();
  saveSplit(workspace, spool, 4, { members: spool.putList([['m_new', 'train']]) });
  const states = workspace.database.prepare('SELECT name FROM state').pluck().all();
  expect(states).toEqual(['split', 'split 0']);
  expect([...spool.getList(loadSplit(workspace, spool).split.members)]).toEqual([['m_new', 'train']]);
});

it('refuses a split that has lost a piece, since its cases could change sides', () => {
  const { workspace, spool } = migrated();
  workspace.deleteState('split 1');
  expect(() => loadSplit(workspace, spool)).toThrow(/stored split .* is damaged/);
});
