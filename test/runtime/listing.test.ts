import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { groupBy } from '../../src/model/collections.js';
import { openWorld } from '../../src/pack/world/open.js';
import { View } from '../../src/runtime/world/view.js';
import { writeWorld } from '../../src/runtime/world/writer.js';
import { scratch } from '../build/folders.js';

const FOLDERS = ['', 'a', 'a/b', 'a b', 'a/b/c', 'é', '😀', '(inbox)'];
const DAYS = ['2025-01-01', '2025-02-01', '2025-03-01', undefined];
const documents = Array.from({ length: 48 }, (_, at) => ({
  id: `d${at}`,
  path: `${FOLDERS[at % 8]}/${at}.txt`.replace(/^\//, ''),
  format: 'text',
  tables: [],
  segments: [0, 1].map((part) => ({
    id: `s${at}_${part}`,
    document: `d${at}`,
    knownAt: DAYS[((at >> 3) + part * at) % 4],
    text: 'x',
    line: false,
  })),
}));

test('a listing counts what a walk over the visible documents would', () => {
  const file = join(scratch(), 'world.sqlite');
  writeWorld(file, documents, {});
  const world = openWorld(file);
  const ids = documents.map(({ id }) => id);
  const some = (all) => fc.uniqueArray(fc.constantFrom(...all), { maxLength: 20 });
  const segments = documents.flatMap((document) => document.segments.map(({ id }) => id));
  const views = fc.record({
    before: fc.constantFrom(...DAYS),
    hide: some([...ids, ...segments]),
    show: some(ids),
    inbox: some(ids),
  });
  fc.assert(
    fc.property(views, fc.constantFrom(...FOLDERS, 'none'), (spec, folder) => {
      const view = new View(world, spec);
      const prefix = folder && `${folder}/`;
      const visible = ids.flatMap((id) => view.file(id) ?? []).filter(({ path }) => path.startsWith(prefix));
      const below = groupBy(
        visible,
        ({ path }) => path.slice(prefix.length).match(/^[^/]*(?=\/)/)?.[0] ?? '',
      );
      const { subfolders, files } = view.listing(folder);
      expect(new Set(files)).toEqual(new Set(below.get('')));
      below.delete('');
      expect(new Map(subfolders)).toEqual(
        new Map([...below].map(([name, held]) => [prefix + name, held.length])),
      );
    }),
    { seed: 1, numRuns: 300 },
  );
  world.close();
});
