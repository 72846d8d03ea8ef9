import type { OpenWorkbench } from '../../test/system/support/workbench.js';

export interface Studio {
  bench: OpenWorkbench;
  /** A build of the sample estate, thrown away afterwards. */
  out: string;
  /** Writes the window to `docs/images/<name>.png`. */
  shoot(name: string): Promise<void>;
}
