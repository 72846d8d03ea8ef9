import { z } from 'zod';
import type { EntityType } from '../../model/private/span.js';
import type { Workspace } from '../../workspace/index.js';

const taughtSchema = z.array(
  z.object({ type: z.custom<EntityType>((type) => typeof type === 'string'), text: z.string() }),
);
export type TaughtNames = z.infer<typeof taughtSchema>;

/** The names in the estate that only forgotten documents showed to be names. */
export function taughtNames(workspace: Workspace): TaughtNames {
  return workspace.state('taught', taughtSchema) ?? [];
}

export function setTaughtNames(workspace: Workspace, names: TaughtNames): void {
  workspace.setState('taught', names);
}
