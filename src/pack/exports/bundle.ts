import { cpSync, existsSync, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, type Metafile, type Plugin } from 'esbuild';
import { DOMAINS } from '../../domains/index.js';
import { compareText, unique } from '../../model/collections.js';
import { entryBeside } from '../../model/threads.js';
import { FONT, fontFile } from '../../runtime/pages/typeset.js';
import { nearestWith, OWN_ROOT, readPackage } from './own-package.js';
import { stampPlatform } from './runtime/platform.js';

const sourceOf = (name: string): string => fileURLToPath(entryBeside(import.meta.url, name));
/** The code that starts a server's threads lands in `lib`, and looks for their entry beside itself. */
const ENTRIES = { deskwork: sourceOf('runtime/main'), 'lib/server-thread': sourceOf('../server-thread') };

// Bundled CommonJS packages still call `require` for Node's own modules.
const REQUIRE = `import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);`;

const BUILD_INPUTS =
  /(^|[\\/])(obj|obj\.target|deps|node_modules|test_extension\.node)$|\.(a|o|c|cpp|h|hpp|map|mk|d\.ts)$/;

/** At the lab a domain is only its tools, so the list of domains is replaced by one that imports nothing else. */
const toolsOnly: Plugin = {
  name: 'tools-only',
  setup({ onLoad }) {
    const names = DOMAINS.list.flatMap(({ name, tools }) => (tools ? [name] : []));
    const contents = [
      "import { combine } from './domain.js';",
      ...names.map((name, at) => `import { TOOLS as tools${at} } from './${name}/tools/index.js';`),
      `export const DOMAINS = combine([${names.map((_, at) => `{ tools: tools${at} }`)}]);`,
    ].join('\n');
    onLoad({ filter: /[\\/]src[\\/]domains[\\/]index\.[jt]s$/ }, () => ({ contents }));
  },
};

/**
 * Writes `deskwork.mjs` and all that it imports. A package that holds native code, or whose files are looked up
 * with `resolve`, cannot be bundled: it is copied into `node_modules` and pinned in `package.json`.
 */
export async function bundleRuntime(directory: string): Promise<void> {
  const own = readPackage(OWN_ROOT);
  const dependencies = Object.keys(own.dependencies);
  const native = dependencies.filter(isNative);
  const { metafile } = await build({
    entryPoints: ENTRIES,
    outdir: directory,
    outExtension: { '.js': '.mjs' },
    chunkNames: 'lib/[name]-[hash]',
    absWorkingDir: OWN_ROOT,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    external: native,
    plugins: [toolsOnly],
    banner: { js: REQUIRE },
    // Also drops the comments that name each source's place on this machine.
    minify: true,
    keepNames: true,
    lineLimit: 200,
    metafile: true,
    logLevel: 'silent',
  });

  const outputs = Object.entries(metafile.outputs);
  const imported = outputs.flatMap(([, { imports }]) => imports.filter((i) => i.external).map((i) => i.path));
  const code = Object.keys(metafile.inputs)
    .filter((path) => !path.includes('node_modules/'))
    .map((path) => readFileSync(resolve(OWN_ROOT, path), 'utf8'));
  const resolved = code.flatMap((text) =>
    [...text.matchAll(/resolve\(\s*['"`]([^'"`]+)/g)].map(([, path = '']) => path),
  );
  const wanted = [...imported, ...resolved];
  const carried = dependencies.filter((name) => wanted.some((path) => `${path}/`.startsWith(`${name}/`)));

  for (const name of carried) carry(name, OWN_ROOT, directory);
  carryFont(directory);
  stampPlatform(directory);
  const pinned = Object.fromEntries(carried.map((name) => [name, own.dependencies[name]]));
  const manifest = {
    name: 'exported-runtime',
    version: own.version,
    private: true,
    engines: own.engines,
    dependencies: pinned,
  };
  writeFileSync(join(directory, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
  writeFileSync(join(directory, 'LICENSES.txt'), licences(metafile));
}

/** A desk's PDFs need one font of a large package. It lies where the bundle looks first, and `install` leaves it. */
function carryFont(directory: string): void {
  for (const name of [basename(FONT), 'LICENSE_LIBERATION'])
    cpSync(join(dirname(fontFile()), name), join(directory, 'lib/node_modules', dirname(FONT), name));
}

function installed(name: string, from: string): string | undefined {
  const holder = nearestWith(join('node_modules', name, 'package.json'), from);
  return holder && realpathSync(join(holder, 'node_modules', name));
}

/** It compiles itself, or picks a binary for the platform from its optional dependencies. */
function isNative(name: string): boolean {
  const place = installed(name, OWN_ROOT);
  if (!place) return false;
  const choices = Object.keys(readPackage(place).optionalDependencies);
  return existsSync(join(place, 'binding.gyp')) || choices.some((choice) => /linux|darwin/.test(choice));
}

function carry(name: string, from: string, directory: string): void {
  const source = installed(name, from);
  const target = join(directory, 'node_modules', name);
  if (!source || existsSync(target)) return;
  // Of a compiler's folder only the binary is needed, and the rest names this machine's paths.
  const compiled = existsSync(join(source, 'binding.gyp'));
  const needed = (path: string): boolean =>
    !BUILD_INPUTS.test(path) && !(compiled && /^build[\\/](?!Release$|.*\.node$)/.test(path));
  cpSync(source, target, {
    recursive: true,
    dereference: true,
    filter: (path) => needed(relative(source, path)),
  });
  const { dependencies, optionalDependencies, scripts } = readPackage(source);
  for (const other of Object.keys({ ...dependencies, ...optionalDependencies })) {
    if (!scripts.install?.includes(other)) carry(other, source, directory);
  }
}

function licences({ inputs }: Metafile): string {
  const folders = Object.keys(inputs).map(
    (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? '.',
  );
  const texts = unique(folders).map((folder) => {
    const place = resolve(OWN_ROOT, folder);
    const { name, version } = readPackage(place);
    const files = readdirSync(place).filter((file) => /^(licen[cs]e|notice)(\.|$)/i.test(file));
    return [`${name} ${version}`, ...files.map((file) => readFileSync(join(place, file), 'utf8'))].join(
      '\n\n',
    );
  });
  return texts.sort(compareText).join(`\n${'-'.repeat(80)}\n`);
}
