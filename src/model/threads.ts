import { createRequire } from 'node:module';
import { extname } from 'node:path';
import { pathToFileURL } from 'node:url';

/** A module beside `from`, for a thread or a process to start with. It has the same ending: source, compiled or bundled. */
export const entryBeside = (from: string, name: string): URL => new URL(`./${name}${extname(from)}`, from);

/** Node's arguments for it. Node 20 does not hand a loader on to threads, so a run from source registers tsx in each. */
export function entryArguments(): string[] {
  if (!import.meta.url.endsWith('.ts')) return [];
  const api = createRequire(import.meta.url)
    .resolve('tsx/esm/api')
    .replace(/cjs$/, 'mjs');
  const code = `import { register } from ${JSON.stringify(pathToFileURL(api).href)}; register();`;
  return ['--import', `data:text/javascript,${encodeURIComponent(code)}`];
}
