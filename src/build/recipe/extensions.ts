import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import { InputError, messageOf } from '../../model/errors.js';

/** A recipe's modules and all that they import, as one script that can travel in a pack. */
export function bundleExtensions(recipeFile: string, modules: readonly string[]): string {
  const folder = dirname(recipeFile);
  const files = modules.map((path) => resolve(folder, path));
  const missing = files.find((file) => !existsSync(file));
  if (missing)
    throw new InputError(`${recipeFile} names the extension ${missing}, which is not there. Check its path.`);
  const imports = files.map((file, at) => `import extension${at} from ${JSON.stringify(file)};`);
  const entry = `${imports.join('\n')}\nexport default [${files.map((_, at) => `extension${at}`)}];`;
  // Loaded here, since few recipes need it.
  const { buildSync }: typeof import('esbuild') = createRequire(import.meta.url)('esbuild');
  try {
    const { outputFiles } = buildSync({
      stdin: { contents: entry, resolveDir: folder },
      absWorkingDir: folder,
      bundle: true,
      write: false,
      format: 'cjs',
      platform: 'neutral',
      mainFields: ['module', 'main'],
      target: 'node20',
      logLevel: 'silent',
    });
    // Each source is headed by its path, which could name the estate.
    return outputFiles.map(({ text }) => text.replace(/^\/\/ .*\n/gm, '')).join('');
  } catch (cause) {
    throw new InputError(
      `The extensions of ${recipeFile} cannot be bundled. ${messageOf(cause)}\nThey may import types, their own files and plain JavaScript packages, but none of Node's modules.`,
      { cause },
    );
  }
}
