import { existsSync, readdirSync } from 'node:fs';
import { z } from 'zod';

const benchmarkSchema = z.object({ run: z.function({ input: [z.array(z.string())], output: z.unknown() }) });

const entryOf = (name: string): URL => new URL(`./${name}/index.ts`, import.meta.url);
const names = readdirSync(new URL('.', import.meta.url)).filter((name) => existsSync(entryOf(name)));
const [name = '', ...args] = process.argv.slice(2);

if (names.includes(name)) {
  await benchmarkSchema.parse(await import(entryOf(name).href)).run(args);
} else {
  console.error(`Usage: npm run bench -- <${names.join('|')}> <folder>`);
  process.exitCode = 2;
}
