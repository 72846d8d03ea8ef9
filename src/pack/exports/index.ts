import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { InputError } from '../../model/errors.js';
import { SPLITS, type Split } from '../../model/linkage.js';
import { readManifest } from '../manifest.js';
import { assertUnexpired } from './expiry.js';
import { EXPORT_FORMATS, type ExportFormat, type ExportFormatName } from './formats.js';

export interface ExportOptions {
  to: ExportFormatName;
  /** A folder that is empty, or does not exist yet. */
  out: string;
  /** `train` by default. */
  split?: Split;
  /** What the harness calls the environment. `deskwork-<split>` by default. */
  name?: string;
}

// With a hyphen, the Python module of that name cannot shadow the standard library or a harness.
const NAME = /^(?=.{3,60}$)[a-z][a-z0-9]*(-[a-z0-9]+)+$/;

/** Writes one half of a pack in another layout, whole or not at all. */
export async function exportPack(pack: string, options: ExportOptions): Promise<{ summary: string }> {
  const { to, split = 'train', name = `deskwork-${split}` } = options;
  if (!Object.hasOwn(EXPORT_FORMATS, to))
    throw new InputError(`There is no format "${to}". Use one of ${Object.keys(EXPORT_FORMATS).join(', ')}.`);
  if (!SPLITS.includes(split)) throw new InputError(`The split must be ${SPLITS.join(' or ')}.`);
  if (!NAME.test(name))
    throw new InputError(
      `The name "${name}" must be lower case words joined by hyphens, such as joinery-books.`,
    );
  const manifest = readManifest(pack);
  assertUnexpired(manifest);
  const out = freeFolder(options.out, pack);
  const format: ExportFormat = await EXPORT_FORMATS[to]();

  mkdirSync(dirname(out), { recursive: true });
  // Inside a folder that exists, since it may be a mount, and nothing can be renamed across one.
  const stage = mkdtempSync(existsSync(out) ? join(out, '.partial-') : `${out}.partial-`);
  try {
    const directory = join(stage, 'export');
    mkdirSync(directory);
    const summary = await format.write({ pack, manifest, split, name, directory });
    // An existing folder is filled, not replaced: it may be someone's working folder.
    if (!existsSync(out)) renameSync(directory, out);
    else for (const entry of readdirSync(directory)) renameSync(join(directory, entry), join(out, entry));
    return { summary };
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
}

function freeFolder(typed: string, pack: string): string {
  const out = followed(resolve(typed));
  if (`${out}${sep}`.startsWith(`${realpathSync(pack)}${sep}`))
    throw new InputError(
      `${typed} is inside the pack, which would then fail its check. Choose another --out.`,
    );
  if (existsSync(out) && (!statSync(out).isDirectory() || readdirSync(out).length > 0))
    throw new InputError(`${typed} exists and is not an empty folder. Remove it, or choose another --out.`);
  return out;
}

function followed(path: string): string {
  if (existsSync(path) || dirname(path) === path) return realpathSync(path);
  return join(followed(dirname(path)), basename(path));
}
