import type { SourceDocument } from '../../model/private/document.js';
import type { Consent, SensitiveCategory } from '../schema.js';

export interface Sensitivity {
  category: SensitiveCategory;
  reason: string;
}

/** Why a document is too sensitive to deliver, even under other names. */
export function screen(consent: Consent, { document }: SourceDocument): Sensitivity | undefined {
  const key = /-----BEGIN [A-Z ]*PRIVATE KEY-----/.test(document.text);
  if (key && !consent.allow_sensitive?.includes('secret'))
    return { category: 'secret', reason: 'holds a private key' };
  return undefined;
}
