import { copyFileSync, existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../../model/errors.js';
import { MANIFEST_FILE } from '../../pack/manifest.js';
import { REPORT_FILES } from '../../pack/report/index.js';
import { flushNames, flushTree, type Workspace } from '../../workspace/index.js';
import type { Output } from './index.js';

// A batch exists from the moment that the workspace records it. Everything that needs space is written and flushed
// before that, in `staged` and `ready/N`. Only renames come after it, and `settle` can finish them from any point.

interface Place {
  output: Output;
  workspace: Workspace;
}

/** Makes the staged pack the next batch. `record` runs in one transaction, and must add that batch to the history. */
export function publish({ output, workspace }: Place, operatorPage: string, record: () => void): void {
  const number = workspace.history.nextBatch();
  const ready = readyFor(output, number);
  mkdirSync(ready.batch, { recursive: true });
  for (const name of [MANIFEST_FILE, REPORT_FILES.json, REPORT_FILES.html]) {
    copyFileSync(join(output.staged, name), join(ready.batch, name));
  }
  writeFileSync(ready.page, operatorPage, { mode: 0o600 });
  mkdirSync(dirname(output.batch(number)), { recursive: true });
  for (const directory of [output.staged, output.ready]) flushTree(directory);
  flushNames(output.private);
  workspace.durably(record);
  settle({ output, workspace });
}

/** Brings `pack` and `batches` into line with the workspace, wherever a build was stopped. */
export function settle({ output, workspace }: Place): void {
  const last = workspace.history.nextBatch() - 1;
  if (existsSync(join(output.ready, String(last))) && existsSync(output.staged)) moveIntoPlace(output, last);
  for (const path of [output.ready, output.staged, output.temporary])
    rmSync(path, { recursive: true, force: true });
}

/** A workspace that is older than its batches has forgotten surrogates, the split and perhaps a withdrawal. */
export function assertKnowsItsBatches({ output, workspace }: Place): void {
  const unknown = output.batch(workspace.history.nextBatch());
  if (!existsSync(unknown)) return;
  throw new InputError(
    `${unknown} exists, but the workspace in ${output.private} has no record of that batch. Restore that folder from a later backup, or start again with another --out.`,
  );
}

function moveIntoPlace(output: Output, number: number): void {
  const ready = readyFor(output, number);
  const batches = dirname(output.batch(number));
  mkdirSync(batches, { recursive: true });
  if (existsSync(ready.batch)) renameSync(ready.batch, output.batch(number));
  if (existsSync(ready.page)) renameSync(ready.page, output.operatorFiles.report);
  rmSync(output.operatorFiles.dryRun, { force: true });
  for (const directory of [batches, output.private]) flushNames(directory);
  if (existsSync(output.pack)) {
    rmSync(ready.replaced, { recursive: true, force: true });
    renameSync(output.pack, ready.replaced);
  }
  renameSync(output.staged, output.pack);
  flushNames(output.directory);
}

function readyFor(output: Output, number: number): Record<'batch' | 'page' | 'replaced', string> {
  const inside = (name: string): string => join(output.ready, String(number), name);
  return {
    batch: inside('batch'),
    page: inside('report.html'),
    replaced: inside('replaced'),
  };
}
