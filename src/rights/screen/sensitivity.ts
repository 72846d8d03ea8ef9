import type { SensitiveCategory } from '../schema.js';

export interface Sensitivity {
  category: SensitiveCategory;
  /** For the operator. It may quote the document, but never a secret. */
  reason: string;
}
