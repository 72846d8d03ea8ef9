import { InputError } from '../../model/errors.js';
import { SPLITS, type Split } from '../../model/linkage.js';
import type { BandOptions } from '../band.js';
import { readManifest } from '../manifest.js';
import { assertInForce, openPack } from '../open.js';
import { writeWholeFolder } from '../whole-folder.js';
import { EXPORT_FORMATS, type ExportFormat, type ExportFormatName } from './formats.js';

export interface ExportOptions extends BandOptions {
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
export async function exportPack(
  pack: string,
  options: ExportOptions,
): Promise<{ summary: string; bandNotice?: string }> {
  const { to, split = 'train', name = `deskwork-${split}` } = options;
  if (!Object.hasOwn(EXPORT_FORMATS, to))
    throw new InputError(`There is no format "${to}". Use one of ${Object.keys(EXPORT_FORMATS).join(', ')}.`);
  if (!SPLITS.includes(split)) throw new InputError(`The split must be ${SPLITS.join(' or ')}.`);
  if (!NAME.test(name))
    throw new InputError(
      `The name "${name}" must be lower case words joined by hyphens, such as joinery-books.`,
    );
  const manifest = readManifest(pack);
  assertInForce(pack, manifest);
  const band = { band: options.band, bandModel: options.bandModel, unmeasured: options.unmeasured };
  let bandNotice: string | undefined;
  if (Object.values(band).some((value) => value !== undefined)) {
    if (to === 'corpus') throw new InputError('A corpus holds documents and no tasks, so it takes no band.');
    const environment = openPack(pack, { split, ...band });
    environment.close();
    bandNotice = environment.bandNotice;
  }
  const format: ExportFormat = await EXPORT_FORMATS[to]();
  return writeWholeFolder(options.out, [pack], async (directory) => ({
    summary: await format.write({ pack, manifest, split, band, name, directory }),
    ...(bandNotice && { bandNotice }),
  }));
}
