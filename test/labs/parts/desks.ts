import assert from 'node:assert/strict';
import { join } from 'node:path';
import { desk, grade } from '../../../src/pack/desks.js';
import { ROOT } from '../support/commands.js';
import type { Part } from '../support/part.js';
import { chosenTasks } from '../support/scripted-model.js';

const PROGRAMS = ['openpyxl', 'pandas', 'libreoffice'];

/** It needs LibreOffice's `soffice` on PATH. */
export const desks: Part = {
  name: 'desks',
  packages: ['openpyxl==3.1.5', 'pandas==2.3.3', 'xlsxwriter==3.2.9'],
  quick: false,
  async run({ pack, scratch, python }) {
    const jobs = chosenTasks(pack).filter(({ task }) => task.handIn);
    assert.ok(jobs.length > 0, 'The pack has no job.');
    let saved = '';
    for (const program of PROGRAMS) {
      const folders = jobs.map(({ task }) => join(scratch, program, task.id));
      for (const [at, { task }] of jobs.entries())
        await desk(pack, { task: task.id, out: folders[at], solved: true });
      saved = await python.run('python', [join(ROOT, 'test/labs/python/save_again.py'), program, ...folders]);
      for (const [at, { task }] of jobs.entries()) {
        const { reward, checks } = grade(pack, { task: task.id, folder: folders[at] });
        assert.equal(
          reward,
          1,
          `${folders[at]}: ${JSON.stringify(checks.filter(({ status }) => status !== 'right'))}`,
        );
      }
    }
    return `${jobs.length} solved jobs still earn 1 with their ${saved.trim()} tables saved by each of ${PROGRAMS.join(', ')}`;
  },
};
