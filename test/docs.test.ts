import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { createProgram } from '../src/cli/program.js';

const markdownIn = (folder, recursive) =>
  readdirSync(folder, { recursive })
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(folder, name));
const PAGES = [
  ...['.', 'samples'].flatMap((folder) => markdownIn(folder, false)),
  ...['docs', 'adapters'].flatMap((folder) => markdownIn(folder, true)),
];

const read = (page) => readFileSync(page, 'utf8');
const prose = (page) => read(page).replace(/^```[\s\S]*?^```/gm, '');

/** As GitHub makes them from headings. */
const anchors = (page) =>
  [...prose(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

const relativeLinks = (page) =>
  [
    ...prose(page)
      .replace(/`[^`\n]*`/g, '')
      .matchAll(/\]\(([^)\s]+)\)/g),
  ]
    .map(([, target]) => target)
    .filter((target) => !/^[a-z]+:/.test(target));

function resolves(page, link) {
  const [path, anchor] = link.split('#');
  const file = path ? join(dirname(page), decodeURI(path)) : page;
  return existsSync(file) && (!anchor || anchors(file).includes(anchor));
}

test('every relative link and anchor resolves', () => {
  const links = PAGES.flatMap((page) => relativeLinks(page).map((link) => [page, link]));
  expect(links.length).toBeGreaterThan(50);
  expect(links.filter(([page, link]) => !resolves(page, link))).toEqual([]);
});

test('the README links to every page of the manual', () => {
  expect(relativeLinks('README.md')).toEqual(expect.arrayContaining(markdownIn('docs', false)));
});

const unnamedIn = (page, names) =>
  names.filter((name) => !new RegExp(`\`(deskwork )?${name}[\` (]|^deskwork ${name} `, 'm').test(read(page)));

test("the operator's guide names every command and recipe", () => {
  const names = [
    ...createProgram().commands.map((command) => command.name()),
    ...readdirSync('pipelines').map((file) => file.replace('.yaml', '')),
  ];
  expect(unnamedIn('docs/operators.md', names)).toEqual([]);
});

test("the library's page names every export", () => {
  const names = [...read('src/index.ts').matchAll(/\{([^}]*)\}/g)].flatMap(([, list]) =>
    list.replaceAll('type ', '').match(/\w+/g),
  );
  expect(unnamedIn('docs/extending.md', names)).toEqual([]);
});

test('every page that a message or a recipe names is there', () => {
  const sources = ['src', 'pipelines'].flatMap((folder) =>
    readdirSync(folder, { recursive: true })
      .filter((name) => /\.(ts|yaml)$/.test(name))
      .map((name) => join(folder, name)),
  );
  const named = sources.flatMap((file) => read(file).match(/\bdocs\/[\w-]+\.md/g) ?? []);
  expect(named).toContain('docs/extending.md');
  expect(named.filter((page) => !existsSync(page))).toEqual([]);
});

test('the manual names every flag', () => {
  const manual = markdownIn('docs', false).map(read).join('\n');
  const flags = createProgram().commands.flatMap(({ options }) => options.map(({ long }) => long));
  expect(flags.filter((flag) => !new RegExp(`${flag}(?![\\w-])`).test(manual))).toEqual([]);
});
