import type { TextRange } from '../content.js';

export type EntityType =
  | 'PERSON'
  | 'ORG'
  | 'NAME' // name-like and not known to be harmless
  | 'PLACE'
  | 'ADDRESS'
  | 'EMAIL'
  | 'URL'
  | 'HANDLE' // a user name or a slug
  | 'RECORD_ID' // an id under which a system holds a transaction, a message or a user
  | 'IP'
  | 'PHONE'
  | 'IBAN'
  | 'BIC'
  | 'CARD'
  | 'ACCOUNT'
  | 'TAX_ID'
  | 'ID_NUMBER'
  | 'BIRTH_DATE'
  | 'SECRET'
  | 'REFERENCE';

/** A stretch of an original that must not be delivered. Finding and replacing meet only here. */
export interface Span extends TextRange {
  type: EntityType;
  /** Why it was found, in words for the operator. */
  reason: string;
}
