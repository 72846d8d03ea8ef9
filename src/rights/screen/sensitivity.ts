import type { SensitiveCategory } from '../schema.js';

export interface Sensitivity {
  category: SensitiveCategory;
  /** For the operator. It may quote the document, but never a secret. */
  reason: string;
  /** It rests on some sentences, and not on what the document is or where it lies. */
  inProse?: true;
}
