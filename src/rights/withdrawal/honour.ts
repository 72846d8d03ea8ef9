import type { Exclusion } from '../../build/read/index.js';
import { type Analysed, analyse } from '../../build/read/process-file.js';
import { blankRows, bookLines, hasBlankMarks } from '../../domains/books/payroll/blank-rows.js';
import { mergePay } from '../../domains/books/payroll/index.js';
import type { Document } from '../../model/private/document.js';
import type { Tombstones } from './tombstones.js';

export const WITHDRAWN: Exclusion = { cause: 'withdrawn', reason: 'It was withdrawn.' };

/** The `format` of what stands in a withdrawn document's place, so that its neighbours keep their positions. */
export const GAP = 'withdrawn';
/** The same for a document that the consent does not cover. It comes back if the consent is widened. */
export const UNCOVERED = 'out-of-scope';

export function gap(place: Pick<Document, 'path' | 'parent' | 'hash' | 'format' | 'reason'>): Analysed {
  return analysed({ ...place, status: 'unreadable', text: '' });
}

/**
 * One file's results without what was withdrawn. A document that is left alone comes back as the same
 * object. This runs before anything is cached, so a later build cannot bring a person back.
 * `earlier` is the cached reading that these results replace.
 */
export function honour(
  tombstones: Tombstones,
  results: readonly Analysed[],
  earlier: readonly Document[] = [],
): Analysed[] {
  const gone = new Set<string | undefined>();
  const asLeft = leftIn(earlier);
  return results.map((result, position) => {
    const { path, parent, format } = result.document;
    if (format === GAP) return result;
    const left = gone.has(parent) ? undefined : asLeft(result);
    const kept = left && cleaned(tombstones, left);
    if (kept) return kept;
    gone.add(path);
    const place = position === 0 ? { path: '' } : { path: `${GAP}-${position}`, parent: '' };
    return gap({ ...place, hash: '', format: GAP, reason: WITHDRAWN.reason });
  });
}

/**
 * Another OCR engine may spell a name otherwise, so what went from a file once does not depend on finding it again.
 * A gap has no hash, so in a file with gaps only what the earlier reading holds is left.
 */
function leftIn(earlier: readonly Document[]): (result: Analysed) => Analysed | undefined {
  const byHash = new Map(earlier.map((document) => [document.hash, document]));
  const hasGaps = earlier.some(({ format }) => format === GAP);
  return (result) => {
    const { hash, path, parent } = result.document;
    const before = byHash.get(hash);
    if (!before) return hasGaps ? undefined : result;
    const marked = hasBlankMarks(before) ? analysed({ ...before, path, parent }) : undefined;
    return marked && bookLines(marked.extraction).length > 0 ? marked : result;
  };
}

function cleaned(tombstones: Tombstones, result: Analysed): Analysed | undefined {
  const { document, extraction } = result;
  if (tombstones.coversContent(document.hash) || tombstones.names(document.path)) return undefined;
  const mentions = tombstones.mentions(document.text);
  const metadataNames = document.metadataNames?.filter((name) => !tombstones.names(name));
  const messageIds = tombstones.names(JSON.stringify(document.messageIds ?? ''))
    ? undefined
    : document.messageIds;
  const asBefore =
    metadataNames?.length === document.metadataNames?.length && messageIds === document.messageIds;
  const blanked = mentions.length > 0 ? blankRows(document, extraction, mentions) : document;
  if (!blanked) return undefined;
  const after =
    blanked === document && asBefore ? result : analysed({ ...blanked, metadataNames, messageIds });
  const formulas = after.document.tables?.flatMap(({ rows }) =>
    rows.flatMap(({ cells }) => cells.flatMap((cell) => cell.formula ?? [])),
  );
  const elsewhere = [...(formulas ?? []), after.document.reason ?? '', ...after.extraction.warnings];
  // A book that no longer reads as it did cannot be trusted to add up.
  const sameLines = blanked === document || linesOf(after) === linesOf(result);
  return sameLines && !elsewhere.some((text) => tombstones.names(text)) ? after : undefined;
}

/** How many lines a book has, as read and once its pay is merged. */
function linesOf({ document, extraction }: Analysed): string {
  const merged = mergePay({ id: '', document, extraction });
  return `${extraction.records.length} ${'withhold' in merged ? 'withheld' : merged.extraction.records.length}`;
}

function analysed(document: Document): Analysed {
  return analyse([document])[0] as Analysed;
}
