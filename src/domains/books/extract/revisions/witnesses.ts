import type { EstateDocument, Revised, Revision } from '../../../../extract/revision.js';
import { groupBy } from '../../../../model/collections.js';
import type { IsoDate } from '../../../../model/dates.js';
import type { DocumentKind } from '../../../../model/extraction.js';
import { BOOK_KINDS, TRADE_TYPES } from '../../records.js';
import { BookMentions, coveredBy, quotesNumber } from '../witnesses/mentions.js';
import { markStrayPapers, PaperFile, settleByName } from '../witnesses/papers.js';
import { undatedName } from '../witnesses/paths.js';
import { isBookRow, withStrayRows } from '../witnesses/rows.js';
import { farFrom } from '../witnesses/strays.js';

/** An estate is more mixed than a folder, so a date must lie further off. */
const FAR_FROM_ESTATE_DAYS = 730;

const PAPERS: ReadonlySet<DocumentKind> = new Set(TRADE_TYPES);
const BOOKS: ReadonlySet<DocumentKind> = new Set([...BOOK_KINDS, 'table', 'other']);

/** A value is confirmed by its other witnesses, and a date that is far from them or from its neighbours is marked. */
export const weighWitnesses: Revision = function* (estate) {
  const files = estate.filter(({ kind }) => PAPERS.has(kind)).map((document) => new PaperFile(document));
  const sentOn = new Map(
    estate.flatMap((one) => (one.kind === 'mail' ? [[one, one.extraction().date]] : [])),
  );
  const mentions = new BookMentions(files.flatMap(({ papers }) => papers));
  const days = new Set(sentOn.values());
  const books = new Set<EstateDocument>();
  for (const document of estate.filter(({ kind }) => BOOKS.has(kind))) {
    for (const row of document.extraction().records) {
      if (!isBookRow(row)) continue;
      books.add(document);
      mentions.hear(row);
      days.add(row.date?.value);
    }
  }

  confirmPapers(files, mentions, sentOn);
  for (const { extraction } of files) days.add(extraction.date);
  const isFar = farFrom(
    [...days].filter((day) => day !== undefined),
    FAR_FROM_ESTATE_DAYS,
  );
  markStrayPapers(files, isFar);

  yield* files.filter(({ changed }) => changed).map(({ of, extraction }) => ({ of, extraction }));
  for (const [message, day] of sentOn) if (day && isFar(day)) yield misdatedMessage(message, day);
  for (const book of books) {
    const extraction = withStrayRows(book, isFar);
    if (extraction) yield { of: book, extraction };
  }
};

function confirmPapers(
  files: readonly PaperFile[],
  mentions: BookMentions,
  sentOn: ReadonlyMap<EstateDocument, IsoDate | undefined>,
): void {
  const messages = new Map([...sentOn.keys()].map((message) => [message.path, message]));
  // Any copy may come to stand for the rest, so each gets the witnesses of all.
  for (const copies of groupBy(files, ({ of }) => of.hash).values()) {
    const [first] = copies;
    for (const [position, paper] of first?.papers.entries() ?? []) {
      const covers = copies.flatMap(
        ({ of }) => messages.get(of.path.slice(0, of.path.lastIndexOf('/'))) ?? [],
      );
      const elsewhere = [
        mentions.about(paper),
        ...covers.map((one) => coveredBy(one, sentOn.get(one), paper)),
      ];
      const named = {
        number: copies.some(({ of }) => quotesNumber(undatedName(of.path), paper)),
        date: copies.some((copy) => copy.named?.days.includes(paper.date?.value ?? '')),
      };
      const stated = {
        number: elsewhere.some(({ number }) => number),
        date: elsewhere.some(({ date }) => date),
        total: elsewhere.some(({ total }) => total),
      };
      for (const copy of copies) {
        const own = copy.papers[position] ?? paper;
        copy.confirm(own, named, 'path');
        copy.confirm(own, stated, 'other_document');
      }
    }
  }
  for (const file of files) settleByName(file);
}

function misdatedMessage(of: EstateDocument, day: IsoDate): Revised {
  const extraction = of.extraction();
  const records = extraction.records.map((record) =>
    record.type === 'message' && record.date
      ? { ...record, date: { ...record.date, stray: true as const } }
      : record,
  );
  const warning = `The date ${day} is far from everything else in the estate, so the message makes no task.`;
  return {
    of,
    extraction: { ...extraction, date: undefined, records, warnings: [...extraction.warnings, warning] },
  };
}
