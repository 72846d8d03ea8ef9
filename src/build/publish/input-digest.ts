import { createHash, type Hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import Database from 'better-sqlite3';
import { filesIn, hashFile } from '../../pack/manifest.js';
import { lapseOf } from '../../rights/consent-file.js';
import { WORKSPACE_FILE } from '../../workspace/index.js';
import { RESULTS_FILE } from '../../workspace/results.js';
import { INDEX_FILES } from '../../workspace/review-index.js';
import { DESK_FILE } from '../../workspace/signoff-lists.js';
import { codeDigest } from '../code-digest.js';
import type { BatchPlan } from '../context.js';
import type { Session } from '../output/session.js';
import type { TakenFile } from '../read/index.js';

// Whatever is not listed here as harmless counts as an input. So a new table, state or private file is covered
// without a word here, and a new option or recipe key stops the shortcut until someone has thought about it.

/** Keys that say all that they mean. One that names a file belongs here only if the file's content is covered too. */
const COVERED = {
  plan: 'settings consent recipe out pipeline keyFile jobs queue executorFor onProgress',
  settings: 'folder consent pipeline keyFile',
  // Models act only through the cache, and `extension` is the code of `extensions`.
  recipe: `version name file heldOutShare families generate extensions extension limits ocr nameModel files acceptLanguages
    jobFiles jobTexts alwaysReplace neverReplace withholdPartial requireSignOff requireContributorGrants
    windowDocuments`,
};
/** They record what was delivered, and no stage reads them. */
const LOG_TABLES = ['batches', 'lineage', 'sqlite_sequence'];
/** The lists in the desk's file that a build writes for the workbench. */
const DESK_OUTPUTS = ['unsigned tasks', 'counts of decisions', 'outcomes'];
export const LAST_BUILD = 'last-build';

/** Of all that the stages after reading depend on outside the workspace. Nothing, if that cannot be known. */
export function digestInputs(
  session: Session,
  plan: BatchPlan,
  taken: readonly TakenFile[],
): string | undefined {
  const { settings, recipe } = plan;
  if (
    !isCovered(plan, COVERED.plan) ||
    !isCovered(settings, COVERED.settings) ||
    !isCovered(recipe, COVERED.recipe)
  )
    return undefined;
  // The day matters only where a contributor's grant has lapsed by it.
  const { checkedOn, ...consent } = plan.consent;
  const lapses = consent.contributors?.map((grant) => lapseOf(grant, checkedOn));
  const digest = createHash('sha256').update(session.key);
  for (const value of [process.versions, settings, recipe, consent, lapses, ...taken]) add(digest, value);

  add(digest, codeDigest());
  const { output } = session;
  const written = [output.key, ...Object.values(output.operatorFiles)].map((file) =>
    relative(output.private, file),
  );
  written.push(...INDEX_FILES);
  addFolder(
    digest,
    output.private,
    (path) =>
      !path.startsWith(WORKSPACE_FILE) &&
      !path.startsWith(RESULTS_FILE) &&
      !written.includes(path) &&
      path !== DESK_FILE &&
      // The workbench may be storing a decision, and its journal would be gone before it was read.
      !path.endsWith('-journal'),
  );
  addDesk(digest, join(output.private, DESK_FILE));
  return digest.digest('hex');
}

export function digestWorkspace(database: Database.Database): string {
  const digest = createHash('sha256');
  addRows(digest, database, (table, [name]) => !(table === 'state' && name === LAST_BUILD));
  return digest.digest('hex');
}

function addDesk(digest: Hash, file: string): void {
  if (!existsSync(file)) return;
  const database = new Database(file);
  try {
    addRows(
      digest,
      database,
      (table, [, list]) => !(table === 'entries' && DESK_OUTPUTS.includes(String(list))),
    );
  } finally {
    database.close();
  }
}

function addRows(
  digest: Hash,
  database: Database.Database,
  counts: (table: string, row: unknown[]) => boolean,
): void {
  const sql = "SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name";
  for (const table of database.prepare<[], string>(sql).pluck().all()) {
    if (LOG_TABLES.includes(table)) continue;
    const rows = database.prepare<[], unknown[]>(`SELECT * FROM "${table.replaceAll('"', '""')}"`).raw();
    for (const row of rows.iterate()) {
      for (const value of counts(table, row) ? [table, ...row] : []) {
        if (typeof value === 'string') digest.update(`${value.length}"`).update(value);
        else add(digest, value);
      }
    }
  }
}

function isCovered(values: object, keys: string): boolean {
  const listed = keys.split(/\s+/);
  const isUnset = (value: unknown): boolean =>
    value === undefined || value === false || (Array.isArray(value) && value.length === 0);
  return Object.entries(values).every(([key, value]) => listed.includes(key) || isUnset(value));
}

function add(digest: Hash, value: unknown): void {
  digest.update(`${JSON.stringify(value)}\n`);
}

function addFolder(digest: Hash, folder: string, counts: (path: string) => boolean): void {
  for (const path of filesIn(folder).filter(counts)) add(digest, [path, hashFile(join(folder, path))]);
}
