import type { ViewSpec } from '../../model/task.js';
import type { WorldFile } from '../../model/world.js';
import { estateOf } from './estates.js';
import type { World } from './world.js';

/** A folder of the whole world, arranged so that a view can count its subfolders without walking them. */
export interface Folder {
  files: WorldFile[];
  /** In path order, each with the first day of every document below it: sorted, the undated last. */
  subfolders: Map<string, string[]>;
}

const UNDATED = '~';
const MOST_KEPT = 64;

/** The folder directly below `prefix` that holds the path, if the path lies that deep. */
export function subfolderOf(path: string, prefix: string): string | undefined {
  const end = path.indexOf('/', prefix.length);
  return end < 0 ? undefined : path.slice(0, end);
}

type Scope = Pick<ViewSpec, 'estate' | 'window'>;

export function isInScope(world: World, { estate, window }: Scope, document: string): boolean {
  return (!estate || estateOf(world, document) === estate) && (!window || world.liesIn(window, document));
}

export function folderOf(world: World, prefix: string, scope: Scope): Folder {
  const { folders } = world;
  const id = JSON.stringify([prefix, scope.estate, scope.window]);
  const folder = folders.get(id) ?? arrange(world, prefix, scope);
  if (folders.size >= MOST_KEPT) folders.clear();
  folders.set(id, folder);
  return folder;
}

/** How many of a subfolder's days lie before one. Without one, all count. */
export function countBefore(days: readonly string[], before: string | undefined): number {
  let [low, high] = [0, days.length];
  while (before && low < high) {
    const middle = (low + high) >> 1;
    if ((days[middle] ?? UNDATED) < before) low = middle + 1;
    else high = middle;
  }
  return high;
}

function arrange(world: World, prefix: string, scope: Scope): Folder {
  const folder: Folder = { files: [], subfolders: new Map() };
  for (const file of world.filesUnder(prefix)) {
    if (!isInScope(world, scope, file.id)) continue;
    const subfolder = subfolderOf(file.path, prefix);
    if (subfolder === undefined) {
      folder.files.push(file);
      continue;
    }
    const days = folder.subfolders.get(subfolder) ?? [];
    days.push(world.firstKnownOf(file.id)?.knownAt ?? UNDATED);
    folder.subfolders.set(subfolder, days);
  }
  for (const days of folder.subfolders.values()) days.sort();
  return folder;
}
