import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { type Command, Option } from 'commander';
import { InputError } from '../../model/errors.js';
import { SPLITS, type Split } from '../../model/linkage.js';
import type { BandOptions } from '../../pack/band.js';
import { counted } from '../../pack/report/figures.js';
import type { Environment } from '../../runtime/environment.js';
import { DEFAULT_LIMITS } from '../../runtime/servers/episode-pool.js';
import { stopSignal } from '../../runtime/servers/listen.js';
import { withBandFlags } from '../band-flags.js';
import { examples, filled, printable, wholeNumber } from '../terminal.js';

interface ServeFlags {
  port: number;
  host: string;
  split: Split;
  capacity: number;
  idleSeconds: number;
  vision?: true;
  mcp?: true;
  task?: string;
  result?: string;
}

const TOKEN_HELP = `
One port speaks the native routes (see /openapi.json), NeMo Gym, OpenEnv and MCP.
If DESKWORK_TOKEN is set, starting, scoring and deleting episodes need it as a bearer
token. Tool calls need only the episode's id. Set it whenever the agent has a shell.`;

export function addServe(program: Command): void {
  const command = program
    .command('serve')
    .description("run a pack's episodes over HTTP, or one over MCP on stdio")
    .argument('<pack>', 'the folder that holds manifest.json', filled)
    .option('--port <n>', '0 takes any free port', wholeNumber(0, 65_535), 8000)
    .addOption(new Option('--split <half>', 'the half to serve').choices(SPLITS).default('train'))
    .option('--host <address>', 'any but loopback needs a token', filled, '127.0.0.1')
    .option(
      '--capacity <n>',
      'the most episodes held at once',
      wholeNumber(1, 10_000_000),
      DEFAULT_LIMITS.capacity,
    )
    .option(
      '--idle-seconds <n>',
      'free an episode unused for this long',
      wholeNumber(1, 10_000_000),
      DEFAULT_LIMITS.idleMs / 1000,
    )
    .option('--vision', 'add the view_page tool, which shows a page as an image')
    .addOption(
      new Option('--mcp', 'run one episode over stdin and stdout').conflicts([
        'port',
        'host',
        'capacity',
        'idleSeconds',
      ]),
    )
    .option('--task <id>', 'with --mcp: the task', filled)
    .option(
      '--result <file>',
      'with --mcp: where the score goes when the client leaves (default: stderr)',
      filled,
    );
  withBandFlags(command)
    .addHelpText('after', TOKEN_HELP)
    .addHelpText(
      'after',
      examples(
        'serve out/pack',
        'serve out/pack --split heldout --port 8001',
        'serve measured --band 0-70',
        'serve out/pack --mcp --task ID --result score.json',
      ),
    )
    .action(async (pack: string, { band, bandModel, unmeasured, ...flags }: ServeFlags & BandOptions) => {
      if (flags.mcp && !flags.task)
        throw new InputError("--mcp needs --task. The half's tasks.jsonl lists the ids.");
      if (!flags.mcp && (flags.task || flags.result)) throw new InputError('--task and --result need --mcp.');
      const { openUntilExpiry } = await import('../../pack/open.js');
      const { split, vision } = flags;
      const environment = openUntilExpiry(pack, { split, vision, band, bandModel, unmeasured });
      const { readManifest } = await import('../../pack/manifest.js');
      const { termsNotice } = await import('../../pack/terms.js');
      // Programs read the address or MCP's messages from stdout, and without --result the score from stderr.
      if (!flags.mcp || flags.result) {
        console.error(termsNotice(readManifest(pack), split));
        if (environment.bandNotice) console.error(printable(environment.bandNotice));
      }
      try {
        await (flags.task ? overStdio(environment, flags.task, flags.result) : overHttp(environment, flags));
      } finally {
        environment.close();
      }
    });
}

async function overHttp(
  environment: Environment,
  { split, vision: _vision, ...options }: ServeFlags,
): Promise<void> {
  const { serve } = await import('../../runtime/servers/http.js');
  const server = await serve(environment, { ...options, token: process.env.DESKWORK_TOKEN || undefined });
  const stopped = stopSignal();
  console.log(`Serving ${counted(environment.tasks.length, `${split} task`)} at ${server.url}`);
  await stopped;
  await server.close();
}

async function overStdio(environment: Environment, taskId: string, resultFile?: string): Promise<void> {
  const { serveMcpStdio } = await import('../../runtime/servers/mcp.js');
  const episode = environment.start(taskId);
  // A path that cannot be written fails now, and an earlier run's score cannot pass for this one's.
  if (resultFile) writeFileSync(resultFile, '');
  const left = Promise.race([stopSignal(), once(process.stdin, 'end'), once(process.stdin, 'close')]);
  const server = serveMcpStdio(episode);
  await left;
  // Requests that came with the last bytes are still being answered.
  await new Promise(setImmediate);
  await server.close();
  const result = JSON.stringify({
    version: 1,
    task_id: taskId,
    ...episode.score(),
    replay: episode.writes(),
  });
  if (resultFile) writeFileSync(resultFile, `${result}\n`);
  else console.error(result);
}
