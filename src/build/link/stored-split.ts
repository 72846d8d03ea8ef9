import { z } from 'zod';
import { type IsoDate, isIsoDate } from '../../model/dates.js';
import { InputError } from '../../model/errors.js';
import type { Side } from '../../model/linkage.js';
import type { Workspace } from '../../workspace/index.js';
import type { Spool, Spooled } from '../../workspace/spool.js';

/** What later batches need in order to keep a split. */
export interface StoredSplit {
  cut?: IsoDate;
  members: Spooled<[name: string, Side][]>[];
}

const side = z.enum(['train', 'heldout', 'straddler', 'bridge']);
const cut = z.string().refine(isIsoDate).optional();
const stateSchema = z.object({
  generation: z.int().positive(),
  stored: z.discriminatedUnion('version', [
    z.object({ version: z.literal(1), cut, members: z.record(z.string(), side) }),
    // The members are in states of their own, so that they are never in memory together.
    z.object({ version: z.literal(2), cut, pieces: z.int().nonnegative() }),
  ]),
});
const pieceSchema = z.array(z.tuple([z.string(), side]));
const pieceName = (position: number): string => `split ${position}`;

/** The generation rises with each `--new-split`. */
export function loadSplit(
  workspace: Workspace,
  spool: Spool,
): { generation: number; split: StoredSplit } | undefined {
  const state = workspace.state('split', stateSchema);
  if (!state) return undefined;
  const { generation, stored } = state;
  const pieceAt = (position: number): Spooled<[string, Side][]> => {
    const piece = workspace.state(pieceName(position), pieceSchema);
    if (piece) return spool.put(piece);
    throw new InputError(
      `The stored split in ${workspace.database.name} is damaged. Restore it from a backup.`,
    );
  };
  const members =
    stored.version === 1
      ? spool.putList(Object.entries(stored.members))
      : Array.from({ length: stored.pieces }, (_, position) => pieceAt(position));
  return { generation, split: { cut: stored.cut, members } };
}

export function saveSplit(workspace: Workspace, spool: Spool, generation: number, split: StoredSplit): void {
  const { cut, members } = split;
  workspace.setState('split', { generation, stored: { version: 2, cut, pieces: members.length } });
  for (const [position, piece] of members.entries())
    workspace.setState(pieceName(position), spool.get(piece));
  for (let stale = members.length; workspace.deleteState(pieceName(stale)); ) stale++;
}
