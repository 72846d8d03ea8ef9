import { posix } from 'node:path';
import type { EstateDocument, Revised, Revision } from '../../../../extract/revision.js';
import type { Block } from '../../../../extract/tables/block.js';
import { share } from '../../../../extract/tables/grid.js';
import { readBlocks } from '../../../../extract/tables/index.js';
import { STATED_ROLES, type StatedFacts } from '../../../../extract/tables/stated.js';
import { withTextTables } from '../../../../extract/text-tables/index.js';
import { columnNames, type Sheet, stack } from '../../../../extract/text-tables/stack.js';
import { groupBy } from '../../../../model/collections.js';
import type { Document } from '../../../../model/private/document.js';
import { looksLikeMoney } from '../../../../text/amounts.js';
import { type DateOrder, settleDateOrder } from '../../../../text/dates.js';
import { BOOK_KINDS } from '../../records.js';
import { extractBooks, lineCount } from '../books/index.js';
import { readSheets } from '../books/sheets/index.js';

interface Member extends Sheet {
  of: EstateDocument;
  document: Document;
  /** How many records it gave on its own. */
  lines: number;
}

const FEWEST_FILES = 3;
/** A longer file shows what it is without its neighbours. */
const LONGEST_TEXT = 50_000;
const MOST_STACKED_FILES = 2000;
const FORMATS = new Set(['text', 'csv', 'xml']);
const KINDS = new Set<string>([...BOOK_KINDS, 'table', 'other']);

function memberOf(of: EstateDocument): Member | undefined {
  const document = of.document();
  const { text } = document;
  if (text.length > LONGEST_TEXT) return undefined;
  const [table, another] = of.kind === 'other' ? withTextTables(document, [], true) : (document.tables ?? []);
  return table?.layout && !another
    ? { of, document, text, table, lines: lineCount(of.extraction()) }
    : undefined;
}

/** Those that have the columns which most of them have. */
function alike(members: Member[]): Member[] {
  const named = members.map((member) => ({ member, names: new Set(columnNames(member).values()) }));
  const uses = groupBy(
    named.flatMap(({ names }) => [...names]),
    (name) => name,
  );
  const usual = [...uses].flatMap(([name, { length }]) => (length >= members.length * 0.6 ? [name] : []));
  return named.flatMap(({ member, names }) =>
    usual.length > 1 && share(usual, (name) => names.has(name)) > 0.6 ? member : [],
  );
}

const datesOf = (blocks: Block[]) =>
  blocks
    .flatMap(({ columns }) => columns.filter(({ type }) => type === 'date'))
    .flatMap(({ cells }) => cells.flatMap(({ date }) => date ?? []));

/** What the files show when their rows are read as one table. */
function factsOf(members: Member[]): StatedFacts | undefined {
  const [first] = members;
  const content = stack(members.slice(0, MOST_STACKED_FILES));
  const blocks = readBlocks(content);
  const columns = blocks.flatMap((block) => block.columns);
  const priced = columns.some(
    ({ cells }) => share(cells, ({ amount }) => amount && looksLikeMoney(amount)) >= 0.5,
  );
  const vouched =
    share(members, ({ lines }) => lines > 0) >= 0.5 || (priced && first?.table.layout === 'records');
  if (!first || !vouched) return undefined;
  const { kind } = readSheets({ ...first.document, ...content });
  const inferred = columns.flatMap(({ label, meaning, inferred }) => {
    const role = STATED_ROLES.find((known) => known === meaning);
    return inferred &&
      role &&
      label.trim() &&
      members.every((member) => [...columnNames(member).values()].includes(label))
      ? [[label, role] as const]
      : [];
  });
  return {
    kind: BOOK_KINDS.find((known) => known === kind),
    dateOrder: settleDateOrder(datesOf(blocks)),
    ...(inferred.length > 0 && { columns: Object.fromEntries(inferred) }),
  };
}

/** Its own dates fit day first and month first alike. */
function isInDoubt({ text, table }: Member, order: DateOrder | undefined): boolean {
  const dates = order ? datesOf(readBlocks({ text, tables: [table] })) : [];
  return dates.some(({ readings }) => readings.dmy !== readings.mdy) && !settleDateOrder(dates);
}

function* readAlike(members: Member[]): Generator<Revised> {
  const facts = members.length >= FEWEST_FILES ? factsOf(members) : undefined;
  for (const member of facts ? members : []) {
    const { of, document, table, lines } = member;
    // A table in a report takes its sense from the headings over it, which the stack does not have.
    const isOdd =
      facts?.kind !== undefined && (lines === 0 || (of.kind !== facts.kind && table.layout !== 'markup'));
    if (!isOdd && !isInDoubt(member, facts?.dateOrder)) continue;
    const extraction = extractBooks(document, isOdd ? facts : { dateOrder: facts?.dateOrder });
    if (extraction && lineCount(extraction) >= Math.max(lines, 1))
      yield { of, extraction, tables: document.tables };
  }
}

/**
 * Files of one folder that hold records of one shape are read alike: a claim each, or a month each. Alone, a
 * short file may not show what its columns are, what kind of book it is, or whether its days come first.
 */
export const joinCollections: Revision = function* (estate) {
  const folders = groupBy(estate, ({ path, format, kind }) =>
    FORMATS.has(format) && KINDS.has(kind)
      ? `${posix.dirname(path)}/*${posix.extname(path).toLowerCase()}`
      : undefined,
  );
  for (const files of folders.values()) {
    const members = files.length >= FEWEST_FILES ? files.flatMap((file) => memberOf(file) ?? []) : [];
    for (const same of groupBy(members, ({ table }) => table.layout).values()) yield* readAlike(alike(same));
  }
};
