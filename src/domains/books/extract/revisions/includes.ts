import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { EstateDocument, Revised, Revision } from '../../../../extract/revision.js';
import { compareText, groupBy } from '../../../../model/collections.js';
import { latest } from '../../../../model/dates.js';
import { INCLUDE, type JournalFile, mayBeJournal, readJournals } from '../books/formats/journal.js';

const EVERY_INCLUDE = new RegExp(INCLUDE, 'gm');
const nameOf = (path: string): string => posix.basename(path).normalize().toLowerCase();

/** Finds what an `include` names among the estate's documents. The disk is never asked, so no path leads out. */
function finder(texts: EstateDocument[]): (from: EstateDocument, pattern: string) => EstateDocument[] {
  const byName = groupBy(texts, ({ path }) => nameOf(path));
  return (from, pattern) => {
    const written = pattern
      .replace(/^(?:journal|ledger):/, '')
      .replaceAll('\\', '/')
      .normalize();
    const wanted = posix.join(posix.dirname(from.path), written).normalize();
    const namesakes = byName.get(nameOf(written)) ?? [];
    const exact = namesakes.filter(({ path }) => path.normalize() === wanted);
    if (/^(?:[~/]|\w:\/)/.test(written)) {
      // A path on the author's own machine can only mean the file of the estate whose path it ends in.
      const ending = namesakes.filter(
        ({ path }) => written.endsWith(`/${path}`) || posix.dirname(path) === posix.dirname(from.path),
      );
      return ending.length === 1 ? ending : [];
    }
    if (exact.length > 0) return exact;
    if (!/[*?[]/.test(written) || written.split('*').length > 7)
      return namesakes.filter(({ path }) => path.normalize().toLowerCase() === wanted.toLowerCase());
    const folder = posix.dirname(from.path).replace(/[^\p{L}\d/ .-]/gu, '\\$&');
    const matches = picomatch(posix.join(folder, written), { noextglob: true, nonegate: true });
    return texts.filter(({ path }) => matches(path));
  };
}

/** A plain-text book keeps to the directives of the books that include it. Each entry stays in its own file. */
export const followIncludes: Revision = function* (estate): Iterable<Revised> {
  const texts = estate
    .filter(({ format }) => mayBeJournal(format))
    .sort((a, b) => compareText(a.path, b.path));
  const find = finder(texts);
  const included = new Map<EstateDocument, EstateDocument[]>();
  for (const parent of texts) {
    const patterns = [...parent.document().text.matchAll(EVERY_INCLUDE)].map(([, pattern = '']) =>
      pattern.trim(),
    );
    if (patterns.length > 0)
      included.set(
        parent,
        patterns.flatMap((pattern) => find(parent, pattern)).filter((child) => child !== parent),
      );
  }
  const children = new Set([...included.values()].flat());
  // Files that nothing includes come first, and the fullest of them first. The rest are in cycles.
  const roots = [...included]
    .sort(
      ([a, ofA], [b, ofB]) => Number(children.has(a)) - Number(children.has(b)) || ofB.length - ofA.length,
    )
    .map(([root]) => root);
  const reached = new Set<EstateDocument>();
  for (const root of roots) {
    if (reached.has(root)) continue;
    const files = new Map<EstateDocument, JournalFile>();
    const open = (source: EstateDocument): JournalFile => {
      const file = files.get(source) ?? {
        text: source.document().text,
        include: (pattern: string) => find(source, pattern).map(open),
      };
      files.set(source, file);
      return file;
    };
    const books = readJournals(open(root));
    for (const [of, file] of files) {
      const book = books.get(file);
      if (book && !reached.has(of)) {
        const date = latest(
          book.records.map((record) => (record.type === 'posting' ? record.date.value : undefined)),
        );
        yield { of, extraction: { ...book, date, tables: of.extraction().tables } };
      }
      reached.add(of);
    }
  }
};
