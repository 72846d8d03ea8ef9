import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { evaluate } from '../../src/loop/eval/evaluate.js';
import { headlineOf } from '../../src/loop/eval/report.js';
import { ROOT } from '../labs/support/commands.js';
import { CACHE } from '../labs/support/python.js';
import { condaPrograms, MODEL, python } from './conda.js';

const HERE = join(ROOT, 'test/learning');

/** A real model behind a real server. It need not score, but no rollout may be masked. */
export async function llama(pack: string, scratch: string): Promise<string> {
  const weights = join(CACHE, 'smollm2-135m-q8.gguf');
  if (!existsSync(weights)) {
    await python([join(HERE, 'to_gguf.py'), MODEL, `${weights}.partial`], scratch);
    renameSync(`${weights}.partial`, weights);
  }
  const programs = await condaPrograms('llama', ['llama.cpp=9222=cpu*']);
  const flags = '--host 127.0.0.1 --port 0 --threads 1 --parallel 1 --ctx-size 8192 --seed 1 --jinja'.split(
    ' ',
  );
  const server = spawn(
    join(programs, 'llama-server'),
    ['--model', weights, '--chat-template-file', join(HERE, 'tools.jinja'), ...flags],
    {
      stdio: ['ignore', 'ignore', 'pipe'],
    },
  );
  const closed = once(server, 'close');
  try {
    const url = await new Promise<string>((resolve, reject) => {
      let log = '';
      server.stderr.setEncoding('utf8').on('data', (text) => {
        log += text;
        const found = /listening on (http:\S+)\s/.exec(log)?.[1];
        if (found) resolve(found);
      });
      closed.then(() => reject(new Error(`llama-server did not start:\n${log}`)), reject);
    });
    const summary = await evaluate(pack, {
      out: scratch,
      model: MODEL,
      baseUrl: `${url}/v1`,
      family: ['file-documents'],
      limit: 2,
      maxSteps: 3,
      maxReplyTokens: 64,
      temperature: 0,
      concurrency: 1,
      timeoutSeconds: 900,
      extraBody: { tool_choice: 'required' },
    });
    const { overall, calls, tokens, endings } = summary;
    assert.deepEqual([overall.rollouts, overall.masked], [2, 0], JSON.stringify(summary.faults));
    assert.ok(tokens.completion > 0, 'The model generated nothing.');
    return `${headlineOf(summary)} ${JSON.stringify({ calls, tokens, endings })}`;
  } finally {
    server.kill();
    await closed;
  }
}
