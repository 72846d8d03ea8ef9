import type { Split } from '../../model/linkage.js';
import type { BandOptions } from '../band.js';
import type { Manifest } from '../manifest.js';

export interface ExportJob {
  pack: string;
  /** Intact and not expired. A format checks the use that it needs, and the hashes of what it reads. */
  manifest: Manifest;
  split: Split;
  /** Which of the half's tasks. Without a `band` in it, all. */
  band: BandOptions;
  /** Lower case letters, digits and hyphens. */
  name: string;
  /** An empty folder. It becomes `--out` only if the whole export succeeds. */
  directory: string;
}

export interface ExportFormat {
  /** Gives what was written, such as "12 train tasks". */
  write(job: ExportJob): Promise<string>;
}

/** Loaded on use, so that `--help` starts at once. */
export const EXPORT_FORMATS = {
  'nemo-gym': () => import('./nemo-gym.js'),
  verifiers: () => import('./verifiers.js'),
  inspect: () => import('./inspect.js'),
  openenv: () => import('./openenv.js'),
  harbor: () => import('./harbor.js'),
  corpus: () => import('./corpus/index.js'),
} satisfies Record<string, () => Promise<ExportFormat>>;

export type ExportFormatName = keyof typeof EXPORT_FORMATS;
