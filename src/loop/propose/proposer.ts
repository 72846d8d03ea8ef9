import { readFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { parseDocument } from 'yaml';
import { z } from 'zod';
import { sum } from '../../model/collections.js';
import { InputError, RightsError } from '../../model/errors.js';
import { sha256 } from '../../model/ids.js';
import type { Split } from '../../model/linkage.js';
import { assertUnchanged, type Manifest } from '../../pack/manifest.js';
import { assertInForce, assertUsable } from '../../pack/open.js';
import { counted } from '../../pack/report/figures.js';
import { loadOwnEvidence } from '../../pack/world/evidence-file.js';
import { openWorld } from '../../pack/world/open.js';
import type { ToolReply } from '../../runtime/episode.js';
import { HALF_FILES } from '../../runtime/half-files.js';
import { parametersOf, type ToolDescription } from '../../runtime/tool.js';
import { ToolError } from '../../runtime/tool-error.js';
import { optional, pageArgument, textArgument } from '../../runtime/tools/arguments.js';
import type { World } from '../../runtime/world/world.js';
import { Evidence } from '../../tasks/evidence.js';
import { deskOf } from '../../tasks/job-files/desk.js';
import { JOBS_FOLDER, modelSchema, parseJobFile, unfenced } from '../../tasks/job-files/file.js';
import { applyJobFile } from '../../tasks/job-files/gate.js';
import { orRefusal, Refusal } from '../../tasks/job-files/refusal.js';
import { BUDGET } from './budget.js';
import { ProposalFolder } from './folder.js';
import { GUIDE } from './guide.js';
import { list, read, search } from './reading.js';
import { replyTo } from './reply.js';

export interface ProposerOptions {
  /** The report counts the jobs under this name. */
  model: string;
  split?: Split;
  /** Where job files go. By default it is `jobs`, beside the pack, which the next build loads. */
  out?: string;
  /** The operator's word that the model runs on their own machines. */
  localModel?: boolean;
  /** How many job files this model may submit for this half, over all runs. */
  maxSubmissions?: number;
}

interface ProposerTool {
  description: string;
  input: z.ZodType;
  run(args: unknown, proposer: Proposer): string;
}

const tool = <Arguments>(
  description: string,
  input: z.ZodType<Arguments>,
  run: (args: Arguments, proposer: Proposer) => string,
): ProposerTool => ({ description, input, run: (args, proposer) => run(input.parse(args), proposer) });

const path = (description: string) => optional(textArgument(description, 1000));

const TOOLS: Record<string, ProposerTool> = {
  guide: tool(
    'Says how to write a job file, and what has been accepted so far. Read it first.',
    z.strictObject({}),
    (_, proposer) => proposer.guide(),
  ),
  list: tool(
    'Lists a folder, or the documents under a glob, with their dates.',
    z.strictObject({ path: path('A folder or a glob. Leave out for the top.'), page: pageArgument }),
    (args, { world }) => list(world, args.path, args.page),
  ),
  search: tool(
    'Finds the pages, rows and messages that hold all the given words or numbers.',
    z.strictObject({
      query: textArgument('Words or numbers.', 200),
      path: path('Search only this document, folder or glob.'),
      page: pageArgument,
    }),
    (args, { world }) => search(world, args.query, args.path, args.page),
  ),
  read: tool(
    'Reads a document, with its tables and the day from which each part is known.',
    z.strictObject({ path: textArgument('Its path. Add #name for one table.', 1000), page: pageArgument }),
    (args, { world, evidence }) => read(world, deskOf(world, evidence), args.path, args.page),
  ),
  submit: tool(
    'Puts a job file to the gate, and keeps it if it makes a job. It replaces an earlier one with the same kind and outcome.',
    z.strictObject({ job: z.string().describe('The job file, as YAML.') }),
    ({ job }, proposer) => proposer.submit(job),
  ),
};

/** What a model may do with one half of a pack. It is given the pack alone, so it cannot reach an original. */
export class Proposer {
  readonly brief = 'Find work that people did in these records, and write it as job files. Call guide first.';
  readonly tools: ToolDescription[] = Object.entries(TOOLS).map(([name, { description, input }]) => ({
    name,
    description,
    parameters: parametersOf(input),
  }));
  readonly model: string;
  readonly manifest: Manifest;
  readonly world: World;
  readonly folder: ProposalFolder;
  readonly #pack: string;
  readonly #split: Split;
  readonly #maxSubmissions: number;
  #evidence?: Evidence;

  constructor(
    pack: string,
    { model, split = 'train', out, localModel, maxSubmissions = BUDGET.submissions }: ProposerOptions,
  ) {
    if (!modelSchema.safeParse(model).success)
      throw new InputError(
        "The model's name may have up to 80 letters, digits, spaces and marks such as - . : /",
      );
    this.manifest = assertUsable(pack, split);
    if (!localModel && !this.manifest.uses.includes('hosted-model'))
      throw new RightsError(
        `${pack} does not allow the use "hosted-model", and a proposer is shown its documents. If the model runs on ` +
          'your own machines, add --local-model. Otherwise, get that use added to the consent, and build again.',
      );
    const jobs = out ?? join(dirname(resolve(pack)), JOBS_FOLDER);
    if (!relative(pack, jobs).startsWith('..'))
      throw new InputError(`${jobs} is inside the pack, which must not change. Choose another --out.`);
    this.folder = new ProposalFolder(jobs, split);
    this.world = openWorld(join(pack, split, HALF_FILES.world));
    [this.model, this.#pack, this.#split, this.#maxSubmissions] = [model, pack, split, maxSubmissions];
  }

  /** Listing and searching do without it, and it is the slowest thing to load. */
  get evidence(): Evidence {
    this.#evidence ??= new Evidence(loadOwnEvidence(join(this.#pack, this.#split, HALF_FILES.evidence)));
    return this.#evidence;
  }

  get submissionsLeft(): number {
    const spent = this.folder.entries().filter(({ model, submitted }) => submitted && model === this.model);
    return Math.max(0, this.#maxSubmissions - spent.length);
  }

  /** Throws once the pack has been revoked or has expired. */
  call(name: string, args: unknown): ToolReply {
    assertInForce(this.#pack, this.manifest);
    try {
      const called = Object.hasOwn(TOOLS, name) ? TOOLS[name] : undefined;
      if (!called)
        throw new ToolError(`There is no such tool. The tools are ${Object.keys(TOOLS).join(', ')}.`);
      return { result: called.run(args ?? {}, this) };
    } catch (error) {
      if (error instanceof ToolError) return { error: error.message };
      if (error instanceof z.ZodError) return { error: z.prettifyError(error) };
      throw error;
    }
  }

  guide(): string {
    const saved = this.folder
      .saved()
      .map(({ kind, outcome, jobs }) => `\n- ${kind}, from ${outcome}: ${counted(jobs, 'job')}`);
    return `${GUIDE}\n\n## So far\n\n${this.standing()}${saved.join('')}`;
  }

  standing(): string {
    const saved = this.folder.saved();
    const kinds = new Set(saved.map(({ kind }) => kind)).size;
    return `The ${this.#split} half has ${counted(sum(saved.map(({ jobs }) => jobs)), 'proposed job')} of ${counted(kinds, 'kind')}. You have ${counted(this.submissionsLeft, 'submission')} left.`;
  }

  /** Throws `ToolError`, with what to mend, if the file makes no job. */
  submit(typed: string): string {
    if (this.submissionsLeft === 0) throw new ToolError('The budget of submissions is spent. Stop here.');
    const { model, world, folder } = this;
    const tried = orRefusal(() => {
      const file = { ...parseJobFile(typed), by: model, half: this.#split };
      const name = `${file.kind}-${sha256(file.outcome).slice(0, 6)}.yaml`;
      const taken = new Set(folder.saved().flatMap((saved) => (saved.file === name ? [] : saved.places)));
      const half = { split: this.#split, cut: this.#cut(), world, evidence: this.evidence };
      return { file, name, applied: applyJobFile(file, half, taken) };
    });
    const made = tried instanceof Refusal ? [] : tried.applied.verdicts.filter(({ job }) => job);
    if (tried instanceof Refusal || made.length === 0) {
      folder.record({ model, submitted: true });
      const reply = tried instanceof Refusal ? `Refused: ${tried.message}` : replyTo(tried.applied);
      throw new ToolError(`${reply}\n${this.standing()}`);
    }
    const { file, name, applied } = tried;
    const text = parseDocument(unfenced(typed), { schema: 'failsafe' });
    text.set('by', model);
    text.set('half', file.half);
    const places = made.flatMap(({ graded }) => graded.map(({ written }) => written.place));
    const saved = { file: name, kind: file.kind, outcome: file.outcome, jobs: made.length, places };
    folder.record({ model, submitted: true, saved }, text.toString({ lineWidth: 0 }));
    return `${replyTo(applied)}\n${this.standing()}`;
  }

  close(): void {
    this.world.close();
  }

  #cut(): string | undefined {
    assertUnchanged(
      this.#pack,
      Object.entries(this.manifest.files).filter(([file]) => file === REPORT),
    );
    const report = reportSchema.safeParse(JSON.parse(readFileSync(join(this.#pack, REPORT), 'utf8'))).data;
    if (!report)
      throw new InputError(`${this.#pack} was not made by a build. Propose on the pack of one estate.`);
    return report.split.cut;
  }
}

const REPORT = 'report.json';
const reportSchema = z.object({ split: z.object({ cut: z.iso.date().optional() }) });
