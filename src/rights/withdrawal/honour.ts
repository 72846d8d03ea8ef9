import type { Analysed } from '../../anonymise/harvest.js';
import type { TextRange } from '../../model/content.js';
import type { Extraction } from '../../model/extraction.js';
import type { Document } from '../../model/private/document.js';
import type { Tombstones } from './tombstones.js';

/** Takes a person out of a book's rows, so that the rest of the book can stay. The line of work knows how. */
export interface Redactor {
  analyse(document: Document): Analysed;
  /** Gives nothing unless every mention is in a row. */
  blankRows(document: Document, extraction: Extraction, mentions: TextRange[]): Document | undefined;
  hasBlankMarks(document: Document): boolean;
  hasRows(extraction: Extraction): boolean;
  /** Blanking may not change this. */
  countLines(document: Document, extraction: Extraction): string;
}

interface Means {
  tombstones: Tombstones;
  redactor: Redactor;
}

export const WITHDRAWN_REASON = 'It was withdrawn.';

/** The `format` of what stands in a withdrawn document's place, so that its neighbours keep their positions. */
export const GAP = 'withdrawn';
/** The same for a document that the consent does not cover. It comes back if the consent is widened. */
export const UNCOVERED = 'out-of-scope';

export function gap(
  redactor: Redactor,
  place: Pick<Document, 'path' | 'parent' | 'hash' | 'format' | 'reason'>,
): Analysed {
  return redactor.analyse({ ...place, status: 'unreadable', text: '' });
}

/**
 * One file's results without what was withdrawn. A document that is left alone comes back as the same
 * object. This runs before anything is cached, so a later build cannot bring a person back.
 * `earlier` is the cached reading that these results replace.
 */
export function honour(
  means: Means,
  results: readonly Analysed[],
  earlier: readonly Document[] = [],
): Analysed[] {
  return results.map(honouring(means, earlier));
}

/** The same for a file whose results come a few at a time, each after its parent's. */
export function honouring(
  means: Means,
  earlier: Iterable<Document>,
): (result: Analysed, position: number) => Analysed {
  const gone = new Set<string | undefined>();
  const asLeft = leftIn(means.redactor, earlier);
  return (result, position) => {
    const { path, parent, format } = result.document;
    if (format === GAP) return result;
    const left = gone.has(parent) ? undefined : asLeft(result);
    const kept = left && cleaned(means, left);
    if (kept) return kept;
    gone.add(path);
    const place = position === 0 ? { path: '' } : { path: `${GAP}-${position}`, parent: '' };
    return gap(means.redactor, { ...place, hash: '', format: GAP, reason: WITHDRAWN_REASON });
  };
}

/**
 * Another OCR engine may spell a name otherwise, so what went from a file once does not depend on finding it again.
 * A gap has no hash, so in a file with gaps only what the earlier reading holds is left.
 */
function leftIn(redactor: Redactor, earlier: Iterable<Document>): (result: Analysed) => Analysed | undefined {
  // Only a document with blanked rows is needed again, so a large mailbox is not held.
  const blanked = new Map<string, Document | undefined>();
  let hasGaps = false;
  for (const document of earlier) {
    blanked.set(document.hash, redactor.hasBlankMarks(document) ? document : undefined);
    hasGaps ||= document.format === GAP;
  }
  return (result) => {
    const { hash, path, parent } = result.document;
    if (!blanked.has(hash)) return hasGaps ? undefined : result;
    const before = blanked.get(hash);
    const marked = before && redactor.analyse({ ...before, path, parent });
    return marked && redactor.hasRows(marked.extraction) ? marked : result;
  };
}

function cleaned({ tombstones, redactor }: Means, result: Analysed): Analysed | undefined {
  const { document, extraction } = result;
  if (tombstones.coversContent(document.hash) || tombstones.names(document.path)) return undefined;
  const mentions = tombstones.mentions(document.text);
  const metadataNames = document.metadataNames?.filter((name) => !tombstones.names(name));
  const users = document.users?.filter(
    ({ names, handles }) => !tombstones.names([...names, ...handles].join('\n')),
  );
  const messageIds = tombstones.names(JSON.stringify(document.messageIds ?? ''))
    ? undefined
    : document.messageIds;
  const asBefore =
    metadataNames?.length === document.metadataNames?.length &&
    users?.length === document.users?.length &&
    messageIds === document.messageIds;
  const blanked = mentions.length > 0 ? redactor.blankRows(document, extraction, mentions) : document;
  if (!blanked) return undefined;
  const after =
    blanked === document && asBefore
      ? result
      : redactor.analyse({ ...blanked, metadataNames, users, messageIds });
  const formulas = after.document.tables?.flatMap(({ rows }) =>
    rows.flatMap(({ cells }) => cells.flatMap((cell) => cell.formula ?? [])),
  );
  const elsewhere = [...(formulas ?? []), after.document.reason ?? '', ...after.extraction.warnings];
  // A book that no longer reads as it did cannot be trusted to add up.
  const sameLines =
    blanked === document ||
    redactor.countLines(after.document, after.extraction) === redactor.countLines(document, extraction);
  return sameLines && !elsewhere.some((text) => tombstones.names(text)) ? after : undefined;
}
