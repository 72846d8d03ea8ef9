import { readFileSync } from 'node:fs';
import { Argument, type Command, Option } from 'commander';
import { BUDGET } from '../../loop/propose/budget.js';
import type { ProposerOptions } from '../../loop/propose/proposer.js';
import { EXIT, InputError, messageOf } from '../../model/errors.js';
import { SPLITS } from '../../model/linkage.js';
import { counted } from '../../pack/report/figures.js';
import { examples, filled, keyIn, printable, wholeNumber } from '../terminal.js';

interface Flags extends ProposerOptions {
  mcp?: true;
  baseUrl?: string;
  apiKeyEnv?: string;
  maxTokens: number;
  in?: string;
  page?: number;
}

const HELP = `
An agent that you already have can call one tool at a time:
  guide              how to write a job file, and what has been accepted
  list [PATH]        a folder or a glob
  search WORDS...    with --in PATH, only there
  read PATH          a document; PATH#NAME for one table
  submit FILE        a job file; - for standard input. Exit 4 if it is refused

Accepted files go to jobs/, beside the pack, and the next build loads them.
The same command again goes on from there, with what is left of the budget.`;

const ENDINGS = {
  done: 'The model has finished.',
  submissions: 'Its submissions are spent.',
  tokens: 'Its tokens are spent.',
};

export function addPropose(program: Command): void {
  program
    .command('propose')
    .description('let a model study one half of a pack, and write job files that pass the gate')
    .argument('<pack>', 'the folder that holds manifest.json', filled)
    .addArgument(
      new Argument('[tool]', 'one tool to call').choices(['guide', 'list', 'search', 'read', 'submit']),
    )
    .argument('[words...]', "the tool's path, words or file")
    .requiredOption('--model <name>', "the model's name, under which the report counts its jobs", filled)
    .addOption(new Option('--split <half>', 'the half that it sees').choices(SPLITS).default('train'))
    .option('--out <dir>', 'where job files go (default: jobs, beside the pack)', filled)
    .addOption(new Option('--mcp', 'offer the tools over MCP on stdin and stdout').conflicts('baseUrl'))
    .option('--base-url <url>', 'run the model at this OpenAI-compatible endpoint', filled)
    .option('--api-key-env <name>', 'the variable that holds the key (default: OPENAI_API_KEY)', filled)
    .addOption(
      new Option(
        '--local-model',
        'your agent\'s model runs on your own machines, so it needs no "hosted-model"',
      ).conflicts('baseUrl'),
    )
    .option(
      '--max-submissions <n>',
      'for this model and half, over all runs',
      wholeNumber(1, 100_000),
      BUDGET.submissions,
    )
    .option(
      '--max-tokens <n>',
      'with --base-url: sent and generated, over all runs',
      wholeNumber(1, 1e10),
      BUDGET.tokens,
    )
    .option('--in <path>', 'with search: a document, a folder or a glob', filled)
    .option('--page <n>', 'with list, search or read', wholeNumber(1, 1_000_000))
    .addHelpText('after', HELP)
    .addHelpText(
      'after',
      examples(
        'propose out/pack --model NAME --base-url http://127.0.0.1:8080/v1',
        'propose out/pack --model NAME --mcp',
        'propose out/pack --model NAME submit job.yaml',
      ),
    )
    .action(async (pack: string, tool: string | undefined, words: string[], flags: Flags) => {
      if ([tool, flags.mcp, flags.baseUrl].filter(Boolean).length !== 1)
        throw new InputError(
          'Give one of --base-url, --mcp, or a tool such as guide. Add --help for the usage.',
        );
      if (flags.baseUrl) return withEndpoint(pack, flags.baseUrl, flags);
      const { Proposer } = await import('../../loop/propose/proposer.js');
      const proposer = new Proposer(pack, flags);
      if (!tool) {
        (await import('../../runtime/servers/mcp.js')).serveMcpStdio(proposer);
        return;
      }
      const reply = proposer.call(tool, await argumentsOf(tool, words.join(' '), flags));
      proposer.close();
      if ('error' in reply && tool !== 'submit') throw new InputError(reply.error);
      if ('error' in reply) process.exitCode = EXIT.verification;
      const text = 'error' in reply ? reply.error : String(reply.result);
      console.log(text.replace(/[^\t\n]+/g, printable));
    });
}

async function argumentsOf(tool: string, words: string, { in: within, page }: Flags): Promise<object> {
  if (tool === 'guide') return {};
  if (tool === 'search') return { query: words, path: within, page };
  if (tool !== 'submit') return { path: words || undefined, page };
  if (!words) throw new InputError('Name the job file to submit, or - for standard input.');
  const { decodeText } = await import('../../text/encodings.js');
  try {
    return { job: decodeText(readFileSync(words === '-' ? 0 : words)) };
  } catch (cause) {
    throw new InputError(`Cannot read the job file ${words}: ${messageOf(cause)}`, { cause });
  }
}

async function withEndpoint(pack: string, baseUrl: string, flags: Flags): Promise<void> {
  const { propose } = await import('../../loop/propose/with-model.js');
  const { ending, folder, jobs, kinds, tokens } = await propose(pack, {
    ...flags,
    baseUrl,
    apiKey: keyIn(flags.apiKeyEnv, '--api-key-env') ?? process.env.OPENAI_API_KEY,
    onSubmission: (reply) => console.error(printable(reply)),
  });
  console.log(`${ENDINGS[ending]} It has used ${counted(tokens, 'token')}.`);
  console.log(
    printable(
      `${folder} holds ${counted(jobs, 'job')} of ${counted(kinds.length, 'kind')}. Build again to add them to the pack.`,
    ),
  );
}
