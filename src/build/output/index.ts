import { existsSync, mkdirSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { InputError } from '../../model/errors.js';
import { MANIFEST_FILE } from '../../pack/manifest.js';
import { REVOCATIONS_FILE } from '../../pack/revocations.js';

/** The folder that `--out` names. */
export class Output {
  readonly pack: string;
  readonly private: string;
  readonly key: string;
  readonly revocations: string;
  /** The pack is staged inside `private`, because nothing in it has passed the rescan yet. */
  readonly staged: string;
  /** A batch's reports, on their way into place. */
  readonly ready: string;
  /** Files that last for one job. They hold originals, so the next command clears what a killed one left. */
  readonly temporary: string;
  /** The files in `private` that quote originals, besides the workspace. */
  readonly operatorFiles: { report: string; dryRun: string; rescan: string; changed: string };

  constructor(readonly directory: string) {
    this.pack = join(directory, 'pack');
    this.private = join(directory, 'private');
    this.revocations = join(directory, REVOCATIONS_FILE);
    this.key = join(this.private, 'key');
    this.staged = join(this.private, 'staged');
    this.ready = join(this.private, 'ready');
    this.temporary = join(this.private, 'temporary');
    this.operatorFiles = {
      report: join(this.private, 'report.html'),
      dryRun: join(this.private, 'dry-run.html'),
      rescan: join(this.private, 'rescan.txt'),
      changed: join(this.private, 'changed.txt'),
    };
  }

  batch(number: number): string {
    return join(this.directory, 'batches', String(number));
  }

  /** Refuses a place where a build would write into the source, or over something that is not ours. */
  assertSafeFor(folder: string): void {
    const written = [this.pack, this.private, join(this.directory, 'batches')];
    if ([this.directory, ...written].some((path) => isInside(path, folder))) {
      throw new InputError(
        `--out ${this.directory} would write inside ${folder}, and a build never does that. Choose a folder outside it.`,
      );
    }
    const holder = written.find((path) => isInside(folder, path));
    if (holder)
      throw new InputError(`${folder} is inside ${holder}, which a build replaces. Choose another --out.`);
    if (
      existsSync(this.pack) &&
      readdirSync(this.pack).length > 0 &&
      !existsSync(join(this.pack, MANIFEST_FILE))
    ) {
      throw new InputError(
        `${this.pack} is not a pack, and a build would replace it. Move it, or choose another --out.`,
      );
    }
  }

  emptyStage(): string {
    rmSync(this.staged, { recursive: true, force: true });
    mkdirSync(this.staged);
    return this.staged;
  }
}

/** Where a path leads once links are followed, even if its last steps do not exist yet. */
export function realPath(path: string): string {
  const absolute = resolve(path);
  if (existsSync(absolute) || dirname(absolute) === absolute) return realpathSync.native(absolute);
  return join(realPath(dirname(absolute)), basename(absolute));
}

function isInside(path: string, folder: string): boolean {
  const steps = relative(realPath(folder), realPath(path));
  return steps.split(sep)[0] !== '..' && !isAbsolute(steps);
}
