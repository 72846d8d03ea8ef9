import { constants, cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { DeskworkError } from '../../model/errors.js';
import { sha256 } from '../../model/ids.js';
import { hashesIn, readManifest } from '../../pack/manifest.js';
import { REPORT_FILES } from '../../pack/report/index.js';
import type { Report } from '../../pack/report/schema.js';
import { hasIndex } from '../../workspace/review-index.js';
import type { BatchPlan, BuildResult } from '../context.js';
import { publish } from '../output/publication.js';
import type { Session } from '../output/session.js';
import type { TakenFile } from '../read/index.js';
import { digestInputs, digestWorkspace, LAST_BUILD } from './input-digest.js';

const lastBuildSchema = z.object({
  version: z.literal(1),
  batch: z.int(),
  /** Digests. The workspace's is from after the build, which stores its split and surrogates there. */
  inputs: z.string(),
  workspace: z.string(),
  pack: z.string(),
  page: z.string(),
  warnings: z.array(z.string()),
});

/** Spares a build the stages after reading, when they would start from just what the last build left. */
export class Rerun {
  readonly #session: Session;
  readonly #plan: BatchPlan;
  readonly #inputs?: string;

  /** Before any later stage runs, so that a decision which is made during the build counts as a change. */
  constructor(session: Session, plan: BatchPlan, taken: readonly TakenFile[]) {
    this.#session = session;
    this.#plan = plan;
    this.#inputs = digestInputs(session, plan, taken);
  }

  /** Publishes the last pack again as a new batch. Gives nothing if anything has changed, that pack included. */
  repeat(): BuildResult | undefined {
    const { output, workspace } = this.#session;
    const last = lastBuildSchema.safeParse(workspace.state(LAST_BUILD, z.unknown())).data;
    const batch = workspace.history.nextBatch();
    if (!last || last.inputs !== this.#inputs || last.batch !== batch - 1) return undefined;
    const operatorReport = output.operatorFiles.report;
    const page = existsSync(operatorReport) ? readFileSync(operatorReport, 'utf8') : '';
    if (sha256(page) !== last.page || digestWorkspace(workspace.database) !== last.workspace)
      return undefined;
    if (!isIntact(output.pack, last.pack) || !hasIndex(output.private, last.pack)) return undefined;

    this.#plan.onProgress?.({ stage: 'Nothing has changed, so the last pack stands' });
    cpSync(output.pack, output.emptyStage(), { recursive: true, mode: constants.COPYFILE_FICLONE });
    publish(this.#session, page, () => {
      workspace.history.repeatBatch(last.batch, batch);
      workspace.setState(LAST_BUILD, { ...last, batch });
    });
    const report: Report = JSON.parse(readFileSync(join(output.pack, REPORT_FILES.json), 'utf8'));
    return { batch, pack: output.pack, operatorReport, report, warnings: last.warnings };
  }

  /** Call it last, once the batch is published and nothing more will be stored. */
  remember({ batch, warnings }: BuildResult): void {
    if (this.#inputs === undefined || batch === undefined) return;
    const { output, workspace } = this.#session;
    workspace.setState(LAST_BUILD, {
      version: 1,
      batch,
      inputs: this.#inputs,
      workspace: digestWorkspace(workspace.database),
      pack: readManifest(output.pack).digest,
      page: sha256(readFileSync(output.operatorFiles.report, 'utf8')),
      warnings,
    } satisfies z.infer<typeof lastBuildSchema>);
  }
}

function isIntact(pack: string, digest: string): boolean {
  try {
    const manifest = readManifest(pack);
    return manifest.digest === digest && JSON.stringify(hashesIn(pack)) === JSON.stringify(manifest.files);
  } catch (error) {
    if (error instanceof DeskworkError || (error instanceof Error && 'code' in error)) return false;
    throw error;
  }
}
