import type { WorldFile } from '../../model/world.js';
import { Book, type Figure, formulaOf } from '../derive/figures/sheets.js';
import type { MiningContext, Subject } from '../family.js';
import { subjectOf, trainingHolds } from '../sides.js';

export interface AskableFile {
  file: WorldFile;
  subject: Subject;
  isAskable: boolean;
  /** A held-out job may not ask for rows that the training half has. */
  mayAskRows(figures: readonly Figure[]): boolean;
}

/**
 * Files with the half that each belongs to. The training half's come first, so that a maker which takes each sheet
 * once leaves to the held-out half only what no training file shows.
 */
export function askableFiles(
  files: readonly WorldFile[],
  { evidence, isAskable }: MiningContext,
): AskableFile[] {
  const all = files.flatMap((file) => {
    const document = evidence.document(file.id);
    if (!document) return [];
    const subject = subjectOf(document, evidence);
    const isHeldOut = evidence.sideOf(subject) === 'heldout';
    let isInTraining: ((row: string) => boolean) | undefined;
    const mayAskRows = (figures: readonly Figure[]): boolean => {
      isInTraining ??= trainingHolds(document, evidence);
      return !isHeldOut || !figures.some(({ segment }) => isInTraining?.(segment));
    };
    return [{ file, subject, isHeldOut, isAskable: isAskable(subject), mayAskRows }];
  });
  return all.sort((a, b) => Number(a.isHeldOut) - Number(b.isHeldOut));
}

/** The training half's files that a held-out part does not show whole. A maker takes these before `askableFiles`. */
export function* trainingBooksElsewhere({ evidence, wholeWorld }: MiningContext): Iterable<Book> {
  if (!wholeWorld) return;
  for (const { id } of evidence.trainedElsewhere()) {
    const file = wholeWorld.file(id);
    if (file) yield new Book(file, wholeWorld, 'ends');
  }
}

/** How many different rules some figures follow. Copies of one formula are one rule, and each typed column is one. */
export function varietyOf(figures: readonly Figure[]): number {
  const rules = figures.map((figure) => formulaOf(figure) ?? `${figure.table} ${figure.column}`);
  return new Set(rules.map((rule) => JSON.stringify(rule))).size;
}
