import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { evaluate } from '../../../src/loop/eval/evaluate.js';
import { rescore } from '../../../src/loop/eval/rescore.js';
import { assertSandboxWorks, Sandbox } from '../../../src/loop/eval/shell-sandbox.js';
import { smallJobs } from '../../support/small-jobs.js';
import { completion, linesOf, scratch, scriptedEndpoint, smallPack } from '../support.js';

const { pack, jobs } = smallJobs();
const canRun = spawnSync('bwrap', ['--unshare-all', '--ro-bind', '/', '/', 'true']).status === 0;

beforeEach(() => void vi.stubEnv('DESKWORK_CACHE', scratch()));
afterEach(() => vi.unstubAllEnvs());

it('refuses without bubblewrap, without jobs, for a policy, and where the pack would be in sight', async () => {
  const { requests, ...endpoint } = await scriptedEndpoint(() => completion([]));
  const options = { out: join(scratch(), 'eval'), ...endpoint, shell: true };
  await expect(evaluate(smallPack(), options)).rejects.toThrow(/has none/);
  await expect(evaluate(pack, { out: options.out, policy: 'noop', shell: true })).rejects.toThrow(
    /for a model/,
  );
  await expect(assertSandboxWorks(['/usr/share/pack'])).rejects.toThrow(/lies in there/);
  vi.stubEnv('PATH', scratch());
  await expect(evaluate(pack, options)).rejects.toMatchObject({
    exitCode: 2,
    message: expect.stringMatching(/bubblewrap/),
  });
  expect([requests.length, existsSync(options.out)]).toEqual([0, false]);
});

describe.runIf(canRun)('under bubblewrap', () => {
  it('lets a model do a job in its folder, with no sight of the pack, the key or the endpoint', async () => {
    vi.stubEnv('OPENAI_API_KEY', 'a-secret-key');
    const commands = () => [
      'cat BRIEF.md; touch /tmp/kept',
      `ls /tmp; ls ${pack} || echo no pack; env`,
      `echo >/dev/tcp/127.0.0.1/${new URL(endpoint.baseUrl).port} || echo no network`,
      "printf '2025-03-14,Future Fictions,1234.5\\n2025-03-04,Müller Fictions,-7\\n' >>list.csv",
    ];
    const { requests, ...endpoint } = await scriptedEndpoint((_, n) =>
      completion([n < 4 ? ['shell', { command: commands()[n] }] : ['finish', {}]]),
    );
    const out = scratch();
    await evaluate(pack, { out, ...endpoint, shell: true, task: [jobs.newCsv.task.id] });
    const [{ reward, ending, steps }] = linesOf(out);
    expect([reward, ending]).toEqual([1, 'finished']);
    const [brief, looked, called] = steps.map(({ result }) => result.output);
    expect([brief, looked, called]).toEqual([
      expect.stringContaining('Write up March'),
      expect.stringMatching(/^kept\n.*no pack/s),
      expect.stringContaining('no network'),
    ]);
    expect(looked).not.toContain('a-secret-key');
    expect(requests[0].body.tools.map((tool) => tool.function.name)).toEqual(['shell', 'finish']);
    expect(readFileSync(join(out, 'signals/warm-up.jsonl'), 'utf8')).not.toContain('add_rows');
    expect(() => rescore(pack, { from: out, out: scratch() })).toThrow(/--shell/);
  });

  it('ends a command that runs on, cuts long output, and leaves nothing behind', async () => {
    const sandbox = new Sandbox();
    expect(await sandbox.run('sleep 100 & echo begun; sleep 100', { seconds: 2 })).toMatchObject({
      timed_out: true,
    });
    const { output, exit_code } = await sandbox.run(
      'sleep 100 & seq 100000; mkdir -p a/b; chmod 0 a .; exit 3',
    );
    expect([output.length < 13_000, exit_code]).toEqual([true, 3]);
    expect(output).toMatch(/^1\n.*bytes left out.*100000\n$/s);
    await sandbox.close();
    expect(existsSync(sandbox.folder)).toBe(false);
  });
});
