import { readFileSync } from 'node:fs';
import { buildSync } from 'esbuild';
import { expect, it } from 'vitest';
import { createProgram } from '../../src/cli/program.js';

it.each(createProgram().commands.map((command) => [command.name(), command] as const))(
  'shows examples of %s, which use only its own flags',
  (name, command) => {
    let help = '';
    command.configureOutput({
      writeOut: (text) => {
        help += text;
      },
    });
    command.outputHelp();
    const shown = help.match(new RegExp(`^ +deskwork ${name} .*`, 'gm')) ?? [];
    expect(shown).not.toEqual([]);
    const known = command.options.map(({ long }) => long);
    expect((shown.join(' ').match(/(?<= )--[a-z-]+/g) ?? []).filter((flag) => !known.includes(flag))).toEqual(
      [],
    );
  },
);

it('loads no package but the parser of flags before it shows help', () => {
  const { inputs } = buildSync({
    ...{ entryPoints: ['src/cli/main.ts'], bundle: true, write: false, metafile: true },
    ...{ platform: 'node', format: 'esm', packages: 'external', logLevel: 'silent' },
  }).metafile;
  const loaded = new Set(['src/cli/main.ts']);
  for (const file of loaded) {
    for (const { path, kind } of inputs[file]?.imports ?? [])
      if (kind === 'import-statement') loaded.add(path);
  }
  const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  expect(
    Object.keys(dependencies).filter((name) => [...loaded].some((path) => `${path}/`.startsWith(`${name}/`))),
  ).toEqual(['commander']);
});
