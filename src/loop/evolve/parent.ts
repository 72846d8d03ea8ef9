import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { InputError, messageOf, RightsError, VerificationError } from '../../model/errors.js';
import {
  assertSigned,
  assertUnchanged,
  type FileHashes,
  hashFile,
  type Manifest,
  readManifest,
} from '../../pack/manifest.js';
import { assertInForce, USE_OF } from '../../pack/open.js';
import { REPORT_FILES } from '../../pack/report/index.js';
import { type Report, reportSchema } from '../../pack/report/schema.js';
import { readEvidence } from '../../pack/world/evidence-reader.js';
import { HALF_FILES, type KeyedTask, readKeyedTasks } from '../../runtime/half-files.js';
import { Evidence } from '../../tasks/evidence.js';
import { carveArena, firstDays, horizonOf } from './arena.js';
import {
  EVOLUTION_FILE,
  EVOLUTION_VERSION,
  type Evolution,
  evolutionSchema,
  type Lineage,
} from './record.js';
import { extended } from './round.js';

/** What a round takes from a pack. Nothing under `heldout/` is opened for it. */
export interface Parent {
  pack: string;
  manifest: Manifest;
  citation: Evolution['parent'];
  report: Report;
  /** 0 for a pack that `build` wrote. */
  round: number;
  /** With the arena marked. */
  tasks: KeyedTask[];
  evidence: Evidence;
  lineage: Lineage;
}

export function readParent(pack: string): Parent {
  const manifest = readManifest(pack);
  const citation = assertEvolvable(pack, manifest);
  const half = join(pack, 'train');
  assertUnchanged(half, filesOf(manifest, 'train'));
  const report = readSigned(pack, manifest, REPORT_FILES.json, reportSchema);
  const earlier = Object.hasOwn(manifest.files, EVOLUTION_FILE)
    ? readSigned(pack, manifest, EVOLUTION_FILE, evolutionSchema)
    : undefined;
  const all = readKeyedTasks(half);
  const data = readEvidence(join(half, HALF_FILES.evidence));
  const days = firstDays(data);
  const tasks = carveArena(all, days);
  if (!tasks.some(({ task }) => task.arena))
    throw new InputError(
      `${pack} has no family with two training tasks, so no arena can be set aside. Build from more documents.`,
    );
  const closed = (report.signoff?.families ?? []).filter(({ closed, rejected }) => closed || rejected > 0);
  const first = {
    horizon: horizonOf(all, days),
    tasks: [],
    items: {},
    closed: closed.map((one) => one.family),
  };
  return {
    ...{ pack, manifest, citation, report, tasks },
    round: earlier?.round ?? 0,
    evidence: new Evidence(data),
    lineage: earlier?.lineage ?? extended(first, all),
  };
}

/** A half's files and hashes, by their paths inside it. */
export function filesOf({ files }: Manifest, half: string): FileHashes {
  return Object.entries(files).flatMap(
    ([path, hash]): FileHashes => (path.startsWith(`${half}/`) ? [[path.slice(half.length + 1), hash]] : []),
  );
}

function assertEvolvable(pack: string, manifest: Manifest): Evolution['parent'] {
  assertInForce(pack, manifest);
  if (!manifest.uses.includes(USE_OF.train) || !manifest.splits.includes('train'))
    throw new RightsError(`${pack} does not allow the use "train", so it has no half to evolve.`);
  const signed = assertSigned(pack, manifest);
  if (manifest.estates)
    throw new InputError(`${pack} holds several estates. Evolve each estate's own pack, and combine those.`);
  return { digest: manifest.digest, ...signed };
}

function readSigned<T>(pack: string, { files }: Manifest, name: string, schema: z.ZodType<T>): T {
  const file = join(pack, name);
  try {
    if (hashFile(file) !== files[name]) throw new Error('it has changed since it was written');
    const value = JSON.parse(readFileSync(file, 'utf8'));
    if (name === EVOLUTION_FILE && value?.version > EVOLUTION_VERSION)
      throw new InputError(`${file} has format version ${value.version}. Upgrade Deskwork.`);
    return schema.parse(value);
  } catch (error) {
    if (error instanceof InputError) throw error;
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new VerificationError(`${file} cannot be read: ${cause}\nCopy the pack again.`);
  }
}
