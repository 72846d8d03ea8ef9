import { randomBytes } from 'node:crypto';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { SPLITS, type Split } from '../../model/linkage.js';
import type { Difficulty } from '../../model/task.js';
import { ancestorsOf, hashesIn, MANIFEST_FILE, type Manifest, writeManifest } from '../../pack/manifest.js';
import { packDataset, writePapers } from '../../pack/papers/index.js';
import { NOT_MEASURED } from '../../pack/report/caveats.js';
import { REPORT_FILES, writeReports } from '../../pack/report/index.js';
import type { Section } from '../../pack/report/page.js';
import type { Report } from '../../pack/report/schema.js';
import { type KeyedTask, writeKeyedTasks } from '../../runtime/half-files.js';
import { passRatesOf } from '../measure/rates.js';
import { filesOf, type Parent } from './parent.js';

const PARENT_FOLDER = 'parent';

export interface Changes {
  /** The halves whose tasks are written anew. Any other is copied unread. */
  halves: Partial<Record<Split, KeyedTask[]>>;
  /** The parent's, unless tasks were added. */
  report: Report;
  /** JSON files beside the manifest, by name. */
  records: Record<string, unknown>;
  /** What was done, in sentences. The pack's pages open with them. */
  points: string[];
  /** Without it, a key is made and thrown away. */
  key?: Uint8Array;
}

/** Writes and signs a pack that has its parent's worlds and terms, and is revoked when an ancestor is. */
export function writeDerivedPack(directory: string, parent: Parent, changes: Changes): Manifest {
  const { pack, manifest, citation, intact } = parent;
  const copy = (from: string, to: string): void => {
    mkdirSync(dirname(join(directory, to)), { recursive: true });
    copyFileSync(join(pack, from), join(directory, to));
  };
  for (const split of intact) {
    for (const [path] of filesOf(manifest, split)) copy(join(split, path), join(split, path));
    const tasks = changes.halves[split];
    if (tasks) writeKeyedTasks(join(directory, split), tasks);
  }
  const report = { ...reportOf(changes, intact), outputs: hashesIn(directory) };
  writePapers(directory, packDataset(report));
  writeReports(directory, report, [lineageSection(parent, changes)]);
  for (const [name, record] of Object.entries(changes.records))
    if (record) writeFileSync(join(directory, name), `${JSON.stringify(record, null, 2)}\n`);
  for (const file of [MANIFEST_FILE, REPORT_FILES.json]) copy(file, join(PARENT_FOLDER, file));
  const { rights_id, uses, recipients, expires } = manifest;
  const lineage = { parent: citation, ancestors: [manifest.digest, ...ancestorsOf(manifest)] };
  const fields = { rights_id, uses, recipients, expires, splits: intact, ...lineage };
  return writeManifest(directory, fields, changes.key ?? randomBytes(32));
}

/** A sentence for each of the parent's halves that the new pack lacks. */
export function lostHalves({ manifest, intact }: Parent): string[] {
  return manifest.splits
    .filter((split) => !intact.includes(split))
    .map(
      (split) => `Warning: the parent's ${split} half is missing, unreadable or changed, so it is left out.`,
    );
}

function reportOf({ report, halves }: Changes, intact: readonly Split[]): Report {
  const measured = intact.flatMap((split) => {
    const tasks = halves[split]?.map(({ task }) => task);
    return tasks
      ? passRatesOf(split, tasks)
      : (report.measured?.filter((rate) => rate.split === split) ?? []);
  });
  const recounted = report.halves
    .filter(({ split }) => intact.includes(split))
    .map((half) => {
      const tasks = halves[half.split];
      if (!tasks) return half;
      const count = (family: string, level: Difficulty): number =>
        tasks.filter(({ task }) => task.family === family && task.difficulty === level).length;
      const families = half.families.map((own) => {
        const { family } = own;
        const [easy, medium, hard] = [count(family, 'easy'), count(family, 'medium'), count(family, 'hard')];
        return { ...own, difficulties: { easy, medium, hard } };
      });
      return { ...half, families };
    });
  const { overlap, canary, memorised, ...split } = report.split;
  return {
    ...report,
    halves: recounted,
    split: {
      ...split,
      ...(intact.includes('heldout') && { canary }),
      ...(intact.length === SPLITS.length && { overlap, memorised }),
    },
    measured,
    notRun: report.notRun.filter((check) => check !== NOT_MEASURED),
  };
}

function lineageSection({ citation }: Parent, { points, halves }: Changes): Section {
  const arena = halves.train?.some(({ task }) => task.arena)
    ? [
        'Do not train on the arena: a script that reads train/tasks.jsonl must skip the lines with "arena": true.',
      ]
    : [];
  const facts: [string, string][] = [
    ["Parent's digest", citation.digest],
    ["Parent's signer", citation.signer],
    ["Parent's signature", citation.signature],
  ];
  return {
    title: 'Lineage',
    blocks: [
      { text: `This pack was made from another, whose manifest and report are in ${PARENT_FOLDER}/.` },
      { list: [...points, ...arena] },
      { facts },
    ],
  };
}
