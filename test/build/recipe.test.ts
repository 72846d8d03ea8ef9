import { join } from 'node:path';
import { expect, it } from 'vitest';
import { limitsOf, loadRecipe } from '../../src/build/recipe/index.js';
import { uniquePaths } from '../../src/build/unique-paths.js';
import { scratch, write } from './folders.js';

const recipe = (text) => loadRecipe(join(write(scratch(), { 'acme.yaml': text }), 'acme.yaml'));

it('loads the shipped recipes', () => {
  expect(loadRecipe()).toMatchObject({ name: 'default', heldOutShare: 0.2, requireContributorGrants: false });
  expect(loadRecipe('strict').withholdPartial).toBe(true);
  expect(loadRecipe('personal').requireContributorGrants).toBe(true);
});

it("reads a recipe as Windows saves it, and keeps its file's name out of reports", () => {
  const loaded = recipe(
    Buffer.from(
      '\ufeffversion: 1\r\nlimits:\r\n\tpages: 3\r\nneverReplace: Oak\r\nalwaysReplace:\r\n',
      'utf16le',
    ),
  );
  expect(loaded).toMatchObject({ name: 'custom', neverReplace: ['Oak'], alwaysReplace: [] });
  expect(limitsOf(loaded)).toMatchObject({ pages: 3, nesting: expect.any(Number) });
});

it('reads a recipe as people type and paste it', () => {
  const typed = '```yaml\nversion: 1\nlimits:\nwithholdPartial: yes\nalwaysReplace: Ada Reed, Oak\n```\n';
  expect(recipe(typed)).toMatchObject({
    limits: {},
    withholdPartial: true,
    alwaysReplace: ['Ada Reed, Oak', 'Ada Reed', 'Oak'],
  });
  expect(recipe('version: 1')).toMatchObject({ limits: {}, alwaysReplace: [], requireSignOff: false });
});

it.each([
  ['version: 1\nheldOutShare: 20%', /such as 0.2/],
  ['version: 1\nlimits: { fileBytes: 50 MB }', /no unit/],
  ['version: 1\nheldOutShare: 20', /heldOutShare/],
  ['version: 1\nfamilies: [bake-bread]', /apply-cash/],
  ['version: 1\nalwaysReplce: [Oak]', /alwaysReplce/],
  ['version: 1\nlimits: { page: 3 }', /page/],
  ['version: 2', /version/],
  ['version: [', /acme\.yaml/],
])('refuses %j', (text, message) => {
  expect(() => recipe(text)).toThrow(
    expect.objectContaining({ exitCode: 2, message: expect.stringMatching(message) }),
  );
});

it('numbers paths that clash, also with a numbered one', () => {
  const paths = ['a.pdf', 'a (2).pdf', 'a.pdf', 'a.pdf', 'a (3).pdf', 'x.y/b', 'x.y/b'].map(uniquePaths());
  expect(paths).toEqual([
    'a.pdf',
    'a (2).pdf',
    'a (3).pdf',
    'a (4).pdf',
    'a (3) (2).pdf',
    'x.y/b',
    'x.y/b (2)',
  ]);
});
