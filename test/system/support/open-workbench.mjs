// Starts `review` and prints what it serves, from inside the same network namespace. Arguments: the program, an output.
import { spawn } from 'node:child_process';
import { once } from 'node:events';

const [program, out] = process.argv.slice(2);
const review = spawn(program, ['review', out], { stdio: ['ignore', 'pipe', 'inherit'] });
review.on('exit', (code) => process.exit(code ?? 1));
const url = new URL(String(await once(review.stdout, 'data')).trim());
for (const path of ['/', '/page.js', '/api/status']) {
  const reply = await fetch(new URL(path + url.search, url));
  console.log(`${path} ${reply.status} ${(await reply.text()).length}`);
}
review.kill();
