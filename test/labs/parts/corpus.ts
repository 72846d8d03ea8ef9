import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findLeaks } from '../../support/leaks.js';
import { ROOT } from '../support/commands.js';
import { exported } from '../support/exported.js';
import type { Part } from '../support/part.js';

const readJson = (file: string) => JSON.parse(readFileSync(file, 'utf8'));

export const corpus: Part = {
  name: 'corpus',
  packages: ['mlcroissant==1.1.1', 'datasets==5.2.0', 'openpyxl==3.1.5', 'pypdf==7.4.2'],
  quick: true,
  async run({ pack, scratch, python }) {
    const folder = await exported(pack, 'corpus', scratch);
    for (const described of [pack, folder])
      await python.run('mlcroissant', ['validate', '--jsonld', join(described, 'croissant.json')]);

    const decoded = join(scratch, 'decoded');
    const env = {
      HF_HOME: join(scratch, 'cache'),
      HF_HUB_OFFLINE: '1',
      CROISSANT_CACHE: join(scratch, 'cache'),
    };
    const loader = join(ROOT, 'test/labs/python/corpus_loader.py');
    const { tasks, documents, files } = JSON.parse(
      await python.run('python', [loader, pack, folder, decoded], { env }),
    );
    const { halves } = readJson(join(pack, 'report.json'));
    assert.equal(
      tasks,
      halves.reduce((sum, half) => sum + half.tasks, 0),
    );
    assert.equal(documents, halves[0].documents);
    assert.deepEqual(Object.keys(files), ['eml', 'pdf', 'txt', 'xlsx']);

    const { identifiers } = readJson(join(ROOT, 'samples/truth.json'));
    assert.deepEqual(findLeaks(decoded, identifiers), []);
    return `mlcroissant reads ${tasks} tasks; datasets loads ${documents} documents; decoded, they hold none of ${identifiers.length} identifiers`;
  },
};
