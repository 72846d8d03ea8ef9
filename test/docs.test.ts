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

test("the operator's guide names every command, recipe and library export", () => {
  const names = [
    ...createProgram().commands.map((command) => command.name()),
    ...readdirSync('pipelines').map((file) => file.replace('.yaml', '')),
    ...[...read('src/index.ts').matchAll(/\{([^}]*)\}/g)].flatMap(([, list]) =>
      list.replaceAll('type ', '').match(/\w+/g),
    ),
  ];
  const guide = read('docs/operators.md');
  expect(names.filter((name) => !new RegExp(`\`${name}[\` (]`).test(guide))).toEqual([]);
});

test('the manual names every flag', () => {
  const manual = markdownIn('docs', false).map(read).join('\n');
  const flags = createProgram().commands.flatMap(({ options }) => options.map(({ long }) => long));
  expect(flags.filter((flag) => !new RegExp(`${flag}(?![\\w-])`).test(manual))).toEqual([]);
});
