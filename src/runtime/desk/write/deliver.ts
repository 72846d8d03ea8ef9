import { constants, copyFileSync, lstatSync, mkdirSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';

/** Copies a desk's files into a folder in which an agent has worked. Whatever is in their way goes, and no link is followed. */
export function deliver(paths: readonly string[], from: string, folder: string): void {
  for (const path of paths) {
    let place = folder;
    for (const name of path.split('/').slice(0, -1)) {
      place = join(place, name);
      if (lstatSync(place, { throwIfNoEntry: false })?.isDirectory()) continue;
      rmSync(place, { force: true });
      mkdirSync(place);
    }
    const [source, target] = [join(from, path), join(folder, path)];
    rmSync(target, { recursive: true, force: true });
    copyFileSync(source, target, constants.COPYFILE_EXCL);
    const { mtime } = statSync(source);
    utimesSync(target, mtime, mtime);
  }
}
