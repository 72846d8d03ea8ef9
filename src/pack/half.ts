import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unique } from '../model/collections.js';
import type { DeliveredDocument } from '../model/delivered.js';
import { sha256 } from '../model/ids.js';
import type { SplitPlan, StreamedLinkage } from '../model/linkage.js';
import { EXTENSION_FILE, EXTENSION_META, loadExtension } from '../runtime/extension/index.js';
import { HALF_FILES, type KeyedTask, readKeyedTasks } from '../runtime/half-files.js';
import type { Narrowing } from '../runtime/world/window.js';
import type { World } from '../runtime/world/world.js';
import { writeWorld } from '../runtime/world/writer.js';
import { Evidence } from '../tasks/evidence.js';
import { type MemorisedScore, playMemorised } from '../tasks/memorised.js';
import type { MiningOptions } from '../tasks/mine.js';
import { prove } from '../tasks/proof/index.js';
import type { HalfSummary } from '../tasks/summary.js';
import { ownKeyedTasks } from './lines.js';
import { writeEvidence } from './world/evidence-file.js';
import { readEvidence } from './world/evidence-reader.js';
import { HalfBuilder } from './world/half-builder.js';
import { openWorld } from './world/open.js';

export interface HalfOptions extends Omit<MiningOptions, 'cut'> {
  plan: SplitPlan;
}

export interface HalfInput extends HalfOptions {
  documents: () => Iterable<DeliveredDocument>;
  linkage: StreamedLinkage;
}

export type LaidHalf = Pick<HalfSummary, 'split' | 'documents' | 'segments' | 'period'>;

/** Writes the world and the evidence, which the tasks are then mined from. */
export function layHalf(directory: string, input: HalfInput): LaidHalf {
  const { split, documents, linkage, plan, ...options } = input;
  mkdirSync(directory, { recursive: true });
  const meta = {
    split,
    ...(options.canary ? { canary: options.canary } : {}),
    ...shippedExtension(directory, options.extension),
  };
  const laid: LaidHalf = { split, documents: 0, segments: 0 };
  writeEvidence(join(directory, HALF_FILES.evidence), (addRecord) => {
    const builder = new HalfBuilder(split, linkage, plan, addRecord);
    writeWorld(join(directory, HALF_FILES.world), builder.worldDocuments(documents()), meta);
    const rest = builder.evidence();
    Object.assign(laid, {
      documents: builder.documents,
      segments: builder.segments,
      period: builder.period,
    });
    return rest;
  });
  return laid;
}

/** Only tools and checks run at the lab, so an extension of families alone stays at home. */
function shippedExtension(directory: string, code: string | undefined): Record<string, string> {
  if (code === undefined) return {};
  const { tools, checks } = loadExtension(code);
  if (tools.size + checks.size === 0) return {};
  writeFileSync(join(directory, EXTENSION_FILE), code);
  return { [EXTENSION_META]: code };
}

/** Repeats every task's proof from the half's own files. */
export function checkHalf(directory: string): {
  tasks: number;
  failures: { task: string; reason: string }[];
} {
  const keyed = readKeyedTasks(directory);
  const hasFacts = keyed.some(({ task, key }) => task.maker || key.proof.facts);
  const evidence = hasFacts ? new Evidence(readEvidence(join(directory, HALF_FILES.evidence))) : undefined;
  const failures = withWorld(directory, (world) =>
    keyed.flatMap(({ task, key }) => {
      const { failure } = prove(world, task, key, evidence);
      return failure ? [{ task: task.id, reason: failure }] : [];
    }),
  );
  return { tasks: keyed.length, failures };
}

/** How many subjects of held-out tasks the training world holds, under their id or as a document's copy. */
export function splitOverlap(
  trainDirectory: string,
  heldoutDirectory: string,
  read: (directory: string) => Iterable<KeyedTask> = readKeyedTasks,
): { subjects: number; readableInTraining: number } {
  const subjects = unique(Array.from(read(heldoutDirectory), ({ task }) => task.subjects).flat());
  const digest = (world: World, id: string): string => sha256(JSON.stringify(world.textsOf(id)));
  return withWorld(trainDirectory, (train) =>
    withWorld(heldoutDirectory, (heldout) => {
      const trained = new Set(train.filesUnder('').map(({ id }) => digest(train, id)));
      const readable = subjects.filter(
        (id) => train.segment(id) ?? train.file(id) ?? (heldout.file(id) && trained.has(digest(heldout, id))),
      );
      return { subjects: subjects.length, readableInTraining: readable.length };
    }),
  );
}

/** What a policy that only remembers the training half's answers earns on the held-out half. */
export function memorisedBaseline(trainDirectory: string, heldoutDirectory: string): MemorisedScore {
  return playMemorised(
    ownKeyedTasks(trainDirectory),
    () => ownKeyedTasks(heldoutDirectory),
    (use, narrowing) => withWorld(heldoutDirectory, use, narrowing),
  );
}

function withWorld<T>(directory: string, use: (world: World) => T, narrowing?: Narrowing): T {
  const world = openWorld(join(directory, HALF_FILES.world), narrowing);
  try {
    return use(world);
  } finally {
    world.close();
  }
}
