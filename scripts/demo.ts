import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { desk, grade, openPack, serve } from '../src/index.js';
import { keySchema } from '../src/model/task.js';

// Builds the sample estate, then plays a task over HTTP as a trainer would, and a job in a folder.

const OUT = join('out', 'demo');
const pack = join(OUT, 'pack');

rmSync(OUT, { recursive: true, force: true });
// The sample is fictional, so its key is no secret. A fixed one gives everyone the same pack.
const keyFile = join('out', 'demo.key');
mkdirSync('out', { recursive: true });
writeFileSync(keyFile, '07'.repeat(32));
execFileSync(
  process.execPath,
  ['dist/src/cli/main.js', 'build', 'samples/estate', '--out', OUT, '--key-file', keyFile],
  {
    stdio: 'inherit',
  },
);

const environment = openPack(pack);
const task = environment.tasks.find(({ family, short }) => family === 'apply-cash' && !short);
const keyLine = readFileSync(join(pack, 'train', 'keys.jsonl'), 'utf8')
  .split('\n')
  .find((line) => task && line.includes(task.id));
if (!task || !keyLine) throw new Error('The sample gave no apply-cash task to play.');
const { solution } = keySchema.parse(JSON.parse(keyLine));

const server = await serve(environment, { port: 0 });
const post = async (path: string, body: unknown = {}): Promise<unknown> =>
  (await fetch(server.url + path, { method: 'POST', body: JSON.stringify(body) })).json();

async function play(calls: typeof solution): Promise<number> {
  const started = z.object({ episode_id: z.string() }).parse(await post('/episodes', { task_id: task?.id }));
  const episode = `/episodes/${started.episode_id}`;
  for (const call of calls) await post(`${episode}/tools/${call.tool}`, call.arguments);
  return z.object({ reward: z.number() }).parse(await post(`${episode}/score`)).reward;
}

console.log(`\nOne of the tasks (${task.family}, ${task.origin}, ${task.difficulty}):\n`);
console.log(task.brief.replace(/^/gm, '  '));
console.log(`\n  First item:  ${JSON.stringify(task.items[0]?.facts)}`);
console.log(`  Its answer:  ${solution[0]?.tool} ${JSON.stringify(solution[0]?.arguments)}\n`);
for (const [name, calls] of [
  ['The solution', solution],
  ['The solution less one write', solution.slice(1)],
  ['Doing nothing', []],
] as const) {
  console.log(`  ${name.padEnd(28)} reward ${(await play([...calls])).toFixed(2)}`);
}
await server.close();

const job = environment.tasks.find(({ maker }) => maker === 'continue');
environment.close();
if (!job) throw new Error('The sample gave no job to play.');
console.log(`\nOne of the jobs (${job.maker}, ${job.origin}, ${job.difficulty}):\n`);
console.log(`${job.brief.replace(/^/gm, '  ')}\n`);
for (const [name, folder, solved] of [
  ['The folder with the work done', join(OUT, 'solved-desk'), true],
  ['The untouched folder', join(OUT, 'desk'), false],
] as const) {
  await desk(pack, { task: job.id, out: folder, solved });
  console.log(`  ${name.padEnd(30)} reward ${grade(pack, { task: job.id, folder }).reward.toFixed(2)}`);
}
console.log(`\nTo try it, work in ${resolve(OUT, 'desk')}, and then run:`);
console.log(`  npm run deskwork -- grade ${pack} --task ${job.id} ${join(OUT, 'desk')}`);

console.log(`\nThe lab's report:      ${resolve(pack, 'report.html')}`);
console.log(`The operator's report: ${resolve(OUT, 'private', 'report.html')}`);
