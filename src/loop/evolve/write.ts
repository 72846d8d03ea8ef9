import { copyFileSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { groupBy, sum, unique } from '../../model/collections.js';
import { VerificationError } from '../../model/errors.js';
import { changedFiles, hashesIn, MANIFEST_FILE, type Manifest, writeManifest } from '../../pack/manifest.js';
import { packDataset, writePapers } from '../../pack/papers/index.js';
import { datasheet } from '../../pack/report/datasheet.js';
import { renderHtml } from '../../pack/report/html.js';
import { labPage, REPORT_FILES } from '../../pack/report/index.js';
import { renderMarkdown } from '../../pack/report/markdown.js';
import type { Page } from '../../pack/report/page.js';
import { type Report, reportSchema } from '../../pack/report/schema.js';
import type { Agreement } from '../../pack/report/signoff.js';
import { HALF_FILES, writeKeyedTasks } from '../../runtime/half-files.js';
import type { World } from '../../runtime/world/world.js';
import type { Evidence } from '../../tasks/evidence.js';
import { scoredIds } from '../../tasks/jobs/facts.js';
import type { ProvenTask } from '../../tasks/mine.js';
import { prove } from '../../tasks/proof/index.js';
import type { HalfSummary } from '../../tasks/summary.js';
import { addProofSums, YieldCounter } from '../../tasks/tally.js';
import { casesOf } from './arena.js';
import { filesOf, type Parent } from './parent.js';
import { EVOLUTION_FILE, type Evolution } from './record.js';
import { evolutionSection } from './report.js';
import type { Round } from './round.js';

const PARENT_FOLDER = 'parent';
const NOT_SIGNED_OFF = "A reviewer's sign-off of the tasks that evolve made.";
const NO_VERDICTS: Agreement = { judged: 0, agreed: 0, tooStrict: 0, tooLenient: 0, played: 0, solved: 0 };

/** The parent's tasks are proven again, since this version of Deskwork signs for them. */
export function provenAgain(tasks: Round['tasks'], world: World, evidence: Evidence): ProvenTask[] {
  return tasks.map((keyed) => {
    if ('proof' in keyed) return keyed;
    const proof = prove(world, keyed.task, keyed.key, evidence);
    if (proof.failure)
      throw new VerificationError(
        `The pack's task ${keyed.task.id} fails the proof (${proof.failure}). Run "deskwork check" on it, and ask its supplier.`,
      );
    return { ...keyed, proof };
  });
}

/** Copies the bytes unchanged. A half that does not match the parent's manifest is left out, and so never signed. */
export function copyHeldout(directory: string, { pack, manifest }: Parent): Evolution['heldout'] {
  if (!manifest.splits.includes('heldout') || !existsSync(join(pack, 'heldout'))) return 'absent';
  const files = filesOf(manifest, 'heldout');
  try {
    // Listed first, so that no path in a manifest can lead out of the half.
    if (changedFiles(join(pack, 'heldout'), files).length > 0) return 'damaged';
    copyFiles(join(pack, 'heldout'), join(directory, 'heldout'), files);
    return 'copied';
  } catch (error) {
    const code = error instanceof Error && 'code' in error ? error.code : undefined;
    if (code !== 'EACCES' && code !== 'EPERM' && code !== 'ENOTDIR') throw error;
    rmSync(join(directory, 'heldout'), { recursive: true, force: true });
    return 'damaged';
  }
}

export function writeEvolvedPack(
  directory: string,
  parent: Parent,
  { tasks, evolution, key }: { tasks: readonly ProvenTask[]; evolution: Evolution; key: Uint8Array },
): Manifest {
  const { rights_id, uses, recipients, expires } = parent.manifest;
  const rewritten: string[] = [HALF_FILES.tasks, HALF_FILES.keys];
  const kept = filesOf(parent.manifest, 'train').filter(([path]) => !rewritten.includes(path));
  copyFiles(join(parent.pack, 'train'), join(directory, 'train'), kept);
  writeKeyedTasks(join(directory, 'train'), tasks);

  const report = reportOf(parent.report, tasks, evolution, hashesIn(directory));
  const withEvolution = (page: Page): Page => ({
    ...page,
    sections: [evolutionSection(evolution), ...page.sections],
  });
  writePapers(directory, packDataset(report));
  writeFileSync(join(directory, REPORT_FILES.json), `${JSON.stringify(report, null, 2)}\n`);
  writeFileSync(join(directory, REPORT_FILES.html), renderHtml(withEvolution(labPage(report))));
  writeFileSync(join(directory, REPORT_FILES.datasheet), renderMarkdown(withEvolution(datasheet(report))));
  writeFileSync(join(directory, EVOLUTION_FILE), `${JSON.stringify(evolution, null, 2)}\n`);
  mkdirSync(join(directory, PARENT_FOLDER));
  for (const file of [MANIFEST_FILE, REPORT_FILES.json])
    copyFileSync(join(parent.pack, file), join(directory, PARENT_FOLDER, file));
  const splits = report.halves.map(({ split }) => split);
  const fields = { rights_id, uses, recipients, expires, splits, parent: parent.citation };
  return writeManifest(directory, fields, key);
}

function copyFiles(from: string, to: string, files: readonly [path: string, hash: string][]): void {
  for (const [path] of files) {
    mkdirSync(dirname(join(to, path)), { recursive: true });
    copyFileSync(join(from, path), join(to, path));
  }
}

/** The parent's report, with the training half counted again and nothing claimed that was measured on other tasks. */
function reportOf(
  parent: Report,
  tasks: readonly ProvenTask[],
  { heldout }: Evolution,
  outputs: Report['outputs'],
): Report {
  const halves = parent.halves.flatMap((half) => {
    if (half.split === 'train') return summaryOf(half, tasks);
    return heldout === 'copied' ? half : [];
  });
  const { overlap, canary }: Partial<Report['split']> = heldout === 'copied' ? parent.split : {};
  return reportSchema.parse({
    ...parent,
    halves,
    split: { ...parent.split, overlap, canary, memorised: undefined },
    signoff: parent.signoff && {
      ...parent.signoff,
      required: false,
      families: parent.signoff.families.map((one) => ({
        ...one,
        state: 'unreviewed',
        stale: undefined,
        signers: [],
        people: NO_VERDICTS,
        models: NO_VERDICTS,
        heldBack: 0,
      })),
    },
    outputs,
    notRun: unique([...parent.notRun, NOT_SIGNED_OFF]),
  });
}

function summaryOf(half: HalfSummary, tasks: readonly ProvenTask[]): HalfSummary {
  const mined = [...groupBy(tasks, ({ task }) => task.family)].map(([id, own]) => {
    const earlier = half.families.find(({ family }) => family === id);
    const counter = new YieldCounter(earlier && { dropped: [], agreement: earlier.agreement });
    for (const { task, proof } of own) counter.ship(task, proof);
    const summary = counter.summary({ id, title: earlier?.title ?? id, needs: '', mine: () => [] });
    return { summary, proof: counter.proofSums() };
  });
  return {
    ...half,
    tasks: sum(mined.map(({ summary }) => summary.tasks)),
    items: unique(tasks.flatMap(scoredIds)).length,
    cases: casesOf(tasks).length,
    families: [...mined.map(({ summary }) => summary), ...half.families.filter((one) => one.tasks === 0)],
    proof: addProofSums(mined.flatMap(({ proof }) => proof)),
  };
}
