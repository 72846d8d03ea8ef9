import type { Split } from '../model/linkage.js';
import type { Manifest } from './manifest.js';
import { LICENCE_FILE } from './papers/licence.js';

const NO_HOSTED_MODEL =
  'It does not allow a model that a third party hosts. The harness calls the model, so nothing here can stop that: use one on your own machines. ';

/** What whoever serves or exports a half must know of the pack's terms. */
export function termsNotice({ digest, uses, expires }: Manifest, split: Split): string {
  return (
    `This is the ${split} half of the pack \`${digest.slice(0, 12)}\`. Its consent allows: ${uses.join(', ')}. ` +
    (expires ? `The last day of use is ${expires}; no episode starts after it. ` : '') +
    (uses.includes('hosted-model') ? '' : NO_HOSTED_MODEL) +
    `The data is pseudonymised, not anonymous. Do not publish it. \`${LICENCE_FILE}\` has the recipients and the conditions.`
  );
}
