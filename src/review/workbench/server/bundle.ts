import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const ENTRY = new URL(`../page/main.${import.meta.url.endsWith('.ts') ? 'tsx' : 'js'}`, import.meta.url);

/** The page's one script, made in memory. */
export async function bundlePage(): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(ENTRY)],
    bundle: true,
    write: false,
    format: 'esm',
    target: 'es2022',
    jsx: 'automatic',
    jsxImportSource: 'preact',
    logLevel: 'silent',
  });
  return outputFiles.map(({ text }) => text).join('');
}
