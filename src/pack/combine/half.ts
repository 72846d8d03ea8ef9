import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { unique } from '../../model/collections.js';
import { InputError } from '../../model/errors.js';
import type { Split } from '../../model/linkage.js';
import type { WorldDocument } from '../../model/world.js';
import { EXTENSION_FILE, EXTENSION_META } from '../../runtime/extension/index.js';
import { HALF_FILES, readKeyedTasks, writeKeyedTasks } from '../../runtime/half-files.js';
import { estateKey } from '../../runtime/world/estates.js';
import type { World } from '../../runtime/world/world.js';
import { writeWorld } from '../../runtime/world/writer.js';
import { LIST_COLUMNS } from '../world/evidence-file.js';
import { openWorld } from '../world/open.js';
import type { Member } from './members.js';

type Opened = Member & { world: World };

/** One world holds all the estates, and each task's view only its own. */
export function combineHalf(directory: string, split: Split, members: readonly Member[]): void {
  mkdirSync(directory);
  const opened: Opened[] = [];
  try {
    for (const member of members)
      opened.push({ ...member, world: openWorld(join(member.pack, split, HALF_FILES.world)) });
    const shared = sharedMeta(opened);
    const meta = { split, ...shared, ...ownership(opened) };
    writeWorld(join(directory, HALF_FILES.world), documentsOf(opened), meta);
    const extension = shared[EXTENSION_META];
    if (extension) writeFileSync(join(directory, EXTENSION_FILE), extension);
  } finally {
    for (const { world } of opened) world.close();
  }
  combineEvidence(
    join(directory, HALF_FILES.evidence),
    members.map(({ pack }) => join(pack, split, HALF_FILES.evidence)),
  );
  const keyed = members.flatMap(({ id: estate, pack }) =>
    readKeyedTasks(join(pack, split)).map(({ task, key }) => ({
      task: { ...task, estate, view: { ...task.view, estate } },
      key,
    })),
  );
  writeKeyedTasks(directory, keyed);
}

function sharedMeta(opened: readonly Opened[]): Record<string, string> {
  const values = (key: string): string[] => unique(opened.flatMap(({ world }) => world.meta(key) ?? []));
  const [canaries, [extension, other]] = [values('canary'), values(EXTENSION_META)];
  if (other) throw new InputError('These packs carry different extensions. Build them with the same ones.');
  return {
    ...(canaries.length > 0 ? { canary: canaries.join(' ') } : {}),
    ...(extension ? { [EXTENSION_META]: extension } : {}),
  };
}

function ownership(opened: readonly Opened[]): Record<string, string> {
  const owners: Record<string, string> = {};
  for (const { id, pack, world } of opened) {
    for (const file of world.filesUnder('')) {
      if (estateKey(file.id) in owners)
        throw new InputError(
          `${pack} shares a document's id with another of the packs. Give each estate once, and build each with a key of its own.`,
        );
      owners[estateKey(file.id)] = id;
    }
  }
  return owners;
}

function* documentsOf(opened: readonly Opened[]): Iterable<WorldDocument> {
  for (const { world } of opened) {
    for (const file of world.filesUnder('')) {
      const segments = world
        .segmentsOf(file.id)
        .map((segment) => ({ ...segment, ...world.layoutOf(segment.id) }));
      yield { ...file, segments };
    }
  }
}

function combineEvidence(file: string, sources: readonly string[]): void {
  const database = new Database(file);
  try {
    database.pragma('journal_mode = MEMORY');
    for (const path of sources) {
      const source = new Database(path, { readonly: true, fileMustExist: true });
      try {
        database.pragma(`user_version = ${Number(source.pragma('user_version', { simple: true }))}`);
        database.transaction(() => copyLists(source, database))();
      } finally {
        source.close();
      }
    }
  } finally {
    database.close();
  }
}

function copyLists(source: Database.Database, target: Database.Database): void {
  const names = source
    .prepare<[], string>("SELECT name FROM sqlite_schema WHERE type = 'table'")
    .pluck()
    .all();
  for (const table of names.map((name) => `"${name.replaceAll('"', '""')}"`)) {
    target.exec(`CREATE TABLE IF NOT EXISTS ${table} ${LIST_COLUMNS}`);
    const add = target.prepare(`INSERT INTO ${table} (data) VALUES (?)`);
    for (const row of source.prepare(`SELECT data FROM ${table} ORDER BY position`).pluck().iterate())
      add.run(row);
  }
}
