import { existsSync, readdirSync } from 'node:fs';
import { z } from 'zod';

const benchmarkSchema = z.object({ run: z.function({ input: [z.array(z.string())], output: z.unknown() }) });

const entryOf = (name: string): URL => new URL(`./${name}/index.ts`, import.meta.url);
const names = readdirSync(new URL('.', import.meta.url)).filter((name) => existsSync(entryOf(name)));
const [name = '--help', ...args] = process.argv.slice(2);

const USAGE = `npm run bench -- all          runs every benchmark with its peers, and writes one Markdown file under out/
npm run bench -- all --list   prints the commands, and what would be skipped and why
npm run bench -- all --help   shows how to give it labelled documents, a pack and the peers
npm run bench -- NAME [...]   runs one of: ${names.filter((one) => one !== 'all').join(', ')}

docs/benchmarks.md has the methods, the results and how to install the peers.`;

if (names.includes(name)) {
  await benchmarkSchema.parse(await import(entryOf(name).href)).run(args);
} else if (name === '--help') {
  console.log(USAGE);
} else {
  console.error(`There is no benchmark "${name}".\n\n${USAGE}`);
  process.exitCode = 2;
}
