import { z } from 'zod';
import { compareText, groupBy, unique } from '../../model/collections.js';
import type { Workspace } from '../../workspace/index.js';

export const NOT_RECALLED =
  'A model that was already trained on them is not recalled: nothing here changes its weights.';

const revocationsSchema = z.object({
  version: z.literal(1),
  notice: z.string(),
  packs: z.array(
    z.object({
      batch: z.int(),
      /** As in that pack's manifest. */
      digest: z.string(),
      /** Withdrawn in whole or in part. */
      documents: z.array(z.string()),
      tasks: z.array(z.string()),
    }),
  ),
});

/** For the lab: opaque ids only. It lists every withdrawal so far. */
export type Revocations = z.infer<typeof revocationsSchema>;

/** Adds these documents, and the tasks that rest on them, for every batch that delivered them. */
export function revoke(workspace: Workspace, documents: Iterable<string>): Revocations {
  const found = workspace.history
    .appearances(documents)
    .map(({ batch, digest, document, tasks }) => ({ batch, digest, documents: [document], tasks }));
  const all = [...(workspace.state('revocations', revocationsSchema)?.packs ?? []), ...found];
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
  return revocations;
}
