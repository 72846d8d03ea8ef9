import type { ExclusionCause } from '../../pack/report/schema.js';
import { WITHDRAWN_REASON } from '../../rights/withdrawal/honour.js';

/** Why a document is not delivered. The lab sees the cause. The reason may quote an original. */
export interface Exclusion {
  cause: ExclusionCause;
  reason: string;
}

export const WITHDRAWN: Exclusion = { cause: 'withdrawn', reason: WITHDRAWN_REASON };

export interface EstateFile {
  /** From the estate's folder, with `/`. */
  path: string;
  /** Bytes, because a name from an old file server need not be UTF-8. */
  location: Buffer;
  /** Set for what is listed but never opened. */
  skipped?: Exclusion;
  /** Set where it stands for several files of an export, which are read as one. */
  bundle?: { parts: EstateFile[]; join(contents: readonly Uint8Array[]): Buffer };
}
