import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DeskworkError, EXIT } from '../../model/errors.js';
import type { Task } from '../../model/task.js';
import { EXTENSION_FILE, TRUST_VARIABLE } from '../../runtime/extension/index.js';
import { CONTEXT_OVERFLOW, MAX_STEPS } from '../../runtime/rollout-rules.js';
import type { ToolDescription } from '../../runtime/tool.js';
import { BAND_FILE } from '../band.js';
import { filesIn, MANIFEST_FILE } from '../manifest.js';
import { openPack } from '../open.js';
import { LICENCE_FILE, licenceText } from '../papers/licence.js';
import { counted } from '../report/figures.js';
import { termsNotice } from '../terms.js';
import { bundleRuntime } from './bundle.js';
import type { ExportJob } from './formats.js';
import { OWN_ROOT } from './own-package.js';

/** What an agent or a trainer may know of a task. */
export interface TaskRow extends Pick<Task, 'family' | 'origin' | 'difficulty' | 'brief' | 'canary'> {
  task_id: string;
  tools: ToolDescription[];
}

/** The parts that every harness's export is made of. Making one checks the half's use and hashes. */
export class Layout {
  readonly rows: readonly TaskRow[];
  /** The name as Python spells it. */
  readonly module: string;
  readonly summary: string;
  /** The SHA-256 of the half's own code, if it has any. */
  readonly codeHash: string | undefined;
  readonly #job: ExportJob;
  readonly #ids: ReadonlySet<string>;
  readonly #bandNotice: string | undefined;

  constructor(job: ExportJob) {
    const environment = openPack(job.pack, { split: job.split, ...job.band });
    this.#bandNotice = environment.bandNotice;
    try {
      this.rows = environment.tasks.map(({ id, family, origin, difficulty, canary }) => {
        const { brief, tools } = environment.start(id);
        return { task_id: id, family, origin, difficulty, canary, brief, tools };
      });
    } finally {
      environment.close();
    }
    if (this.rows.length === 0)
      throw new DeskworkError(
        `The ${job.split} half of ${job.pack} has no task. Its report says why.`,
        EXIT.noTasks,
      );
    this.#job = job;
    this.#ids = new Set(this.rows.map(({ task_id }) => task_id));
    this.module = job.name.replaceAll('-', '_');
    this.summary = counted(this.rows.length, `${job.split} task`);
    this.codeHash = job.manifest.files[`${job.split}/${EXTENSION_FILE}`];
  }

  has({ id }: Task): boolean {
    return this.#ids.has(id);
  }

  /** A README's paragraph on the half's own code, which the runtime in that folder will not start without. */
  codeNotice(runtime: string): string {
    if (!this.codeHash) return '';
    const file = `${runtime}/pack/${this.#job.split}/${EXTENSION_FILE}`;
    return `These tasks have tools or checks of their maker's own, which run with your rights. Read \`${file}\`, and before that command run \`export ${TRUST_VARIABLE}=$(sha256sum ${file} | cut -c1-64)\`.\n\n`;
  }

  place(path: string): string {
    const file = join(this.#job.directory, path);
    mkdirSync(dirname(file), { recursive: true });
    return file;
  }

  write(path: string, text: string): void {
    writeFileSync(this.place(path), text, { mode: path.endsWith('.sh') ? 0o755 : 0o644 });
  }

  writeLines(path: string, values: readonly object[]): void {
    this.write(path, values.map((value) => `${JSON.stringify(value)}\n`).join(''));
  }

  /** The tasks without their tools, which an adapter gets from the running episode. */
  writeTaskList(path: string): void {
    this.writeLines(
      path,
      this.rows.map(({ tools: _tools, ...row }) => row),
    );
  }

  /** Copies a file or folder of `adapters/`, filling in each `«word»`. */
  adapt(source: string, target: string, values: Record<string, string> = {}): void {
    const root = join(OWN_ROOT, 'adapters', source);
    if (/\.\w+$/.test(source)) this.write(target, this.#filled(root, values));
    else {
      for (const path of filesIn(root).filter((name) => !/__pycache__|\.ruff_cache/.test(name)))
        this.write(
          join(target, path.replaceAll('MODULE', this.module)),
          this.#filled(join(root, path), values),
        );
    }
  }

  /** The runtime, with the pack's own manifest and this half's files, so that it can check both at each start. */
  async writeRuntime(path: string, wanted: (halfFile: string) => boolean = () => true): Promise<void> {
    const { pack, manifest, split, band } = this.#job;
    this.write(LICENCE_FILE, licenceText(manifest));
    await bundleRuntime(this.place(path));
    if (band.band) this.write(join(path, BAND_FILE), JSON.stringify(band));
    const half = Object.keys(manifest.files).filter(
      (file) => file.startsWith(`${split}/`) && wanted(file.slice(split.length + 1)),
    );
    for (const file of [MANIFEST_FILE, ...half])
      copyFileSync(join(pack, file), this.place(join(path, 'pack', file)));
  }

  #filled(file: string, values: Record<string, string>): string {
    const { name, split, manifest } = this.#job;
    const known: Record<string, string> = {
      name,
      module: this.module,
      tasks: this.summary,
      terms: [termsNotice(manifest, split), this.#bandNotice].filter(Boolean).join(' '),
      max_steps: String(MAX_STEPS),
      overflow: CONTEXT_OVERFLOW.source,
      ...values,
    };
    return readFileSync(file, 'utf8').replace(/«(\w+)»/g, (_, word: string) => {
      const value = known[word];
      if (value === undefined) throw new Error(`${file} asks for the unknown value "${word}".`);
      return value;
    });
  }
}
