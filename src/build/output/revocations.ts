import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { compareText, groupBy, unique } from '../../model/collections.js';
import { queuesOf } from '../../pack/lineage.js';
import { MANIFEST_FILE } from '../../pack/manifest.js';
import { NOT_RECALLED, type Revocations, revocationsSchema } from '../../pack/revocations.js';
import { clearDeskCache } from '../../runtime/desk/cache.js';
import type { BatchAppearance } from '../../workspace/history.js';
import type { Workspace } from '../../workspace/index.js';
import type { Output } from './index.js';

interface Place {
  output: Output;
  workspace: Workspace;
}

export function revocationsOf(workspace: Workspace): Revocations['packs'] {
  return workspace.state('revocations', revocationsSchema)?.packs ?? [];
}

/** Later batches keep the last pack's task queues, so that tasks which lose nothing keep their ids. */
export function keepQueues({ output, workspace }: Place): void {
  workspace.setState('queues', queuesOf(output.pack));
}

export function keptQueues(workspace: Workspace): Record<string, string[][]> | undefined {
  return workspace.state('queues', z.record(z.string(), z.array(z.array(z.string()))));
}

/** The warning for a build that has added to the list. */
export function revokedSince({ output, workspace }: Place, earlier: Revocations['packs']): string[] {
  if (JSON.stringify(earlier) === JSON.stringify(revocationsOf(workspace))) return [];
  return [
    `Earlier batches hold documents that the consent no longer covers. Send ${output.revocations} and the new pack to every lab that has one.`,
  ];
}

/**
 * Adds these documents, and the tasks that rest on them, to the list for the labs. If the last batch holds one,
 * its pack is deleted first, so that no crash or failed build can leave it to be delivered.
 */
export function revoke({ output, workspace }: Place, appearances: readonly BatchAppearance[]): void {
  const last = workspace.history.nextBatch() - 1;
  if (appearances.some(({ batch }) => batch === last) && existsSync(join(output.pack, MANIFEST_FILE))) {
    keepQueues({ output, workspace });
    rmSync(output.pack, { recursive: true });
  }
  const found = appearances.map(({ document, ...rest }) => ({ ...rest, documents: [document] }));
  const all = [...revocationsOf(workspace), ...found];
  const packs = [...groupBy(all, ({ batch }) => batch)].map(([batch, parts]) => ({
    batch,
    digest: parts[0]?.digest ?? '',
    documents: unique(parts.flatMap((part) => part.documents)).sort(compareText),
    tasks: unique(parts.flatMap((part) => part.tasks)).sort(compareText),
  }));
  const revocations: Revocations = {
    version: 1,
    notice: `These packs hold documents that have been withdrawn. Delete each, with its copies and rollouts, and use the latest pack. The listed tasks rest on those documents. ${NOT_RECALLED}`,
    packs: packs.sort((a, b) => a.batch - b.batch),
  };
  workspace.setState('revocations', revocations);
  writeFileSync(output.revocations, `${JSON.stringify(revocations, null, 2)}\n`);
  // The operator may have written desks from a pack that is now revoked.
  if (appearances.length > 0) clearDeskCache();
}

/** Revokes only what the list lacks. */
export function revokeNew(place: Place, appearances: readonly BatchAppearance[]): void {
  const packs = revocationsOf(place.workspace);
  const listed = new Set(packs.flatMap(({ batch, documents }) => documents.map((id) => `${batch} ${id}`)));
  const fresh = appearances.filter(({ batch, document }) => !listed.has(`${batch} ${document}`));
  if (fresh.length > 0) revoke(place, fresh);
}
