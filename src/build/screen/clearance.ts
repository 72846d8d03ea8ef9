import { withoutPassages } from '../../anonymise/passages.js';
import { mergePay } from '../../domains/books/payroll/index.js';
import { payMentions } from '../../domains/books/payroll/mentions.js';
import { isTrade } from '../../domains/books/records.js';
import { DOMAINS } from '../../domains/index.js';
import { unique } from '../../model/collections.js';
import type { TextRange } from '../../model/content.js';
import type { SourceDocument } from '../../model/private/document.js';
import { type Consent, isBookAlone, screen, sensitiveSections } from '../../rights/index.js';
import { conversationRefusal } from '../../rights/scope.js';
import type { Exclusion } from '../scope/files.js';

export type ScreeningTerms = Pick<Consent, 'allow_sensitive' | 'lawyer_domains' | 'private_conversations'>;

export interface Cleared {
  /** The original itself, if nothing in it had to go. */
  source: SourceDocument;
  payMerged: boolean;
  /** Why it cannot be delivered even so. */
  exclusion?: Exclusion;
}

/** A cut would break their syntax. */
const STRUCTURED = /^\s*(?:[{<]|\[\s*[{["])/;
const MOST_PAY = 1 / 3;

/**
 * Merges a document's pay and leaves out its sensitive passages, and says if what is left must be withheld too.
 * `unrevised` is what its bytes alone gave, where that differs.
 */
export function clear(original: SourceDocument, terms: ScreeningTerms, unrevised?: SourceDocument): Cleared {
  const uncovered = conversationRefusal(terms, original.document);
  if (uncovered)
    return { source: original, payMerged: false, exclusion: { cause: 'sensitive', reason: uncovered } };
  const merged = withPayMerged(original, unrevised);
  const unmerged = 'withhold' in merged ? merged.withhold : undefined;
  let source = 'withhold' in merged ? original : merged;
  const payMerged = source !== original;
  const sensitive = (reason: string): Exclusion => ({ cause: 'sensitive', reason });
  const hasProse = !isBookAlone(source, DOMAINS);
  // A message is about one matter, and its thread goes on about it.
  const canCut = hasProse && !source.document.mail && !STRUCTURED.test(source.document.text);

  let pay = hasProse && !terms.allow_sensitive?.includes('hr') ? payIn(source) : [];
  const isPayCut = canCut && pay.length > 0 && lengthOf(pay) <= MOST_PAY * source.document.text.length;
  // Pay that cannot be merged may lie wholly in the passages that are cut.
  const isCutEnough = unmerged && isPayCut && holdsNoPay(original, unrevised, pay);
  if (isPayCut) [source, pay] = [cut(source, pay, "a person's pay"), []];

  let sensitivity = screen(terms, source, DOMAINS);
  const sections =
    canCut && sensitivity?.inProse
      ? sensitiveSections(source.document.text, ({ category }) => !terms.allow_sensitive?.includes(category))
      : undefined;
  if (sections) {
    source = cut(source, sections, unique(sections.map(({ category }) => category)).join(', '));
    sensitivity = screen(terms, source, DOMAINS);
  }

  const result = { source, payMerged };
  if (sensitivity)
    return { ...result, exclusion: sensitive(`${sensitivity.category}: ${sensitivity.reason}`) };
  if (unmerged && !isCutEnough) {
    const reason = isPayCut ? "It lists people's pay in a form that cannot be merged." : unmerged;
    return { ...result, exclusion: { cause: 'pay', reason } };
  }
  return pay.length > 0 ? { ...result, exclusion: sensitive("hr: gives a person's pay") } : result;
}

/** What is stated of a file can hide its pay lines, as `kind: other` does, so its unrevised reading counts too. */
function withPayMerged(source: SourceDocument, plain?: SourceDocument): ReturnType<typeof mergePay> {
  const merged = mergePay(source);
  const { document, extraction } = source;
  if (merged !== source || !plain || document.mail) return merged;
  const found = mergePay(plain);
  if (found === plain) return source;
  if ('withhold' in found) return found;
  return extraction.records.length + extraction.tables.length === 0
    ? { ...found, extraction }
    : { withhold: "It shows people's pay in columns that are not read. State its party and text columns." };
}

/** A supplier's invoice for staff, and a contract's general clauses, give nobody's pay. */
function payIn({ document, extraction }: SourceDocument): TextRange[] {
  const isGeneral = !document.mail && (extraction.kind === 'contract' || extraction.records.some(isTrade));
  return isGeneral ? [] : payMentions(document.text);
}

function holdsNoPay(
  source: SourceDocument,
  plain: SourceDocument | undefined,
  passages: TextRange[],
): boolean {
  const left = withoutPassages(source, passages);
  return withPayMerged(left, plain && withoutPassages(plain, passages)) === left;
}

function lengthOf(ranges: readonly TextRange[]): number {
  return ranges.reduce((total, { start, end }) => total + end - start, 0);
}

function cut(source: SourceDocument, passages: readonly TextRange[], matter: string): SourceDocument {
  const { extraction, ...rest } = withoutPassages(source, passages);
  const count = passages.length === 1 ? 'One passage is' : `${passages.length} passages are`;
  const warning = `${count} withheld from it (${matter}).`;
  return { ...rest, extraction: { ...extraction, warnings: [...extraction.warnings, warning] } };
}
