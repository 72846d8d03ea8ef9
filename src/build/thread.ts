import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { type ResourceLimits, Worker } from 'node:worker_threads';

const FROM_SOURCE = import.meta.url.endsWith('.ts');

/** The `thread-main` module beside the one at this URL. */
export function threadMainBeside(module: string): URL {
  return new URL(`./thread-main.${FROM_SOURCE ? 'ts' : 'js'}`, module);
}

/** Libraries print warnings that can quote a document, so the thread's output goes nowhere. */
export function startThread(main: URL, resourceLimits?: ResourceLimits): Worker {
  const options = { stdout: true, stderr: true, execArgv: [], resourceLimits };
  const worker = FROM_SOURCE
    ? new Worker(withTsx(main), { ...options, eval: true })
    : new Worker(main, options);
  worker.stdout.resume();
  worker.stderr.resume();
  return worker;
}

/** Node 20 does not hand a loader on to threads, so a run from source registers tsx in each. */
function withTsx(main: URL): string {
  const api = createRequire(import.meta.url)
    .resolve('tsx/esm/api')
    .replace(/cjs$/, 'mjs');
  const [tsx, script] = [pathToFileURL(api), main].map((url) => JSON.stringify(url.href));
  return `import(${tsx}).then(({ register }) => register()).then(() => import(${script}));`;
}
