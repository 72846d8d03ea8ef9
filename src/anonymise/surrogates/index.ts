import type { EntityType, Span } from '../../model/private/span.js';
import { mergedEdits, ruledEdits } from '../review/edits.js';
import { FEW_TEXTS, memoised } from '../words/memo.js';
import type { Edit, Rewriter, SurrogateContext } from './edit.js';
import { rewriteHandle, rewriteId } from './ids.js';
import { rewriteEmail, rewriteIp, rewriteUrl } from './internet.js';
import { rewriteAddress, rewriteFirm, rewritePerson } from './names.js';
import {
  rewriteAccount,
  rewriteBic,
  rewriteBirthDate,
  rewriteCard,
  rewriteDigits,
  rewriteIban,
  rewriteIdNumber,
  rewritePhone,
  rewriteSecret,
} from './numbers.js';

const REWRITERS: Record<EntityType, Rewriter> = {
  PERSON: rewritePerson,
  ORG: rewriteFirm,
  NAME: rewriteFirm,
  PLACE: rewriteFirm,
  ADDRESS: rewriteAddress,
  EMAIL: rewriteEmail,
  URL: rewriteUrl,
  HANDLE: rewriteHandle,
  RECORD_ID: rewriteId,
  IP: rewriteIp,
  PHONE: rewritePhone,
  IBAN: rewriteIban,
  BIC: rewriteBic,
  CARD: rewriteCard,
  ACCOUNT: rewriteAccount,
  TAX_ID: rewriteIdNumber,
  ID_NUMBER: rewriteIdNumber,
  BIRTH_DATE: rewriteBirthDate,
  SECRET: rewriteSecret,
  REFERENCE: rewriteDigits,
};

/** Gives the edits for a text's merged names alone. */
export function editsOfMerges(text: string, context: SurrogateContext): Edit[] {
  return mergedEdits(REWRITERS, text, context);
}

/** Gives the edits that replace the spans of a text. The same original always gets the same edits. */
export function createEditor(context: SurrogateContext): (text: string, spans: Span[]) => Edit[] {
  const rewrite = memoised((typed) => {
    const at = typed.indexOf(' ');
    return ruledEdits(REWRITERS, typed.slice(0, at) as EntityType, typed.slice(at + 1), context);
  }, FEW_TEXTS);
  return (text, spans) => {
    const edits: Edit[] = [];
    for (const { type, start, end } of spans)
      for (const edit of rewrite(`${type} ${text.slice(start, end)}`))
        edits.push({ start: start + edit.start, end: start + edit.end, text: edit.text });
    return edits;
  };
}
