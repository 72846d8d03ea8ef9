import { extended, groupBy, largest, sum, tally, unique } from '../../../model/collections.js';
import type { IsoDate } from '../../../model/dates.js';
import type { ColumnRole } from '../../../model/extraction.js';
import type { Party } from '../../../model/linkage.js';
import { formatMoney, type Money } from '../../../model/money.js';
import type { WorldCell } from '../../../model/world.js';
import type { Evidence, EvidenceRecord, RecordOf } from '../../../tasks/evidence.js';
import type { MiningContext } from '../../../tasks/family.js';
import { foldText, foldWords } from '../../../text/folding.js';
import { type CodedRow, earlierRows, unmarked } from './coded-elsewhere.js';
import { entryOf, isPaper, type Posting } from './evidence.js';
import { minorOf } from './ledgers.js';
import { partyTagsAmong } from './party-tags.js';

/** Columns that hold the answer, or that people filled in afterwards. */
const TELLING_ROLES: ReadonlySet<ColumnRole> = new Set([
  'category',
  'account',
  'account_name',
  'balance',
  'status',
  'clearing',
  'cleared_on',
]);
const LEAST_CODE_PURITY = 0.95;
const LEAST_SHARED_LABELS = 0.5;
const LONGEST_FACT = 300;
/** An entry's main line is at least this many times the size of its other income and expense lines. */
const MAIN_LINE_FACTOR = 2;

/** A line that somebody put to one account or category. */
export interface CodedLine {
  id: string;
  /** Its account or category, folded. */
  label: string;
  payee?: string;
  wording?: string;
  record: EvidenceRecord;
  date: IsoDate;
  amount: Money;
  /** The label as it is written first, then other right ways to name it. */
  spellings: string[];
  /** Whom it was with, or failing that its wording: lines with the same one are each other's precedents. It may be empty. */
  counterpart: string;
  /** The counterpart as the line spells it. */
  name: string;
  /** The folded words of its description. */
  words: string[];
  party?: Party;
  /** What the clerk saw of it. */
  facts: Record<string, string>;
  /** What the book calls the label: "account", or a column's name. */
  heading: string;
}

type ReadLine = Omit<CodedLine, 'id' | 'label' | 'counterpart' | 'name' | 'words' | 'party'>;

/**
 * Lines by book. Files that draw on the same categories are one book, as a list's monthly parts are. A part of a large
 * half also gets about `remembered` earlier lines, as precedent.
 */
export function codedBooks(context: MiningContext, remembered: number): CodedLine[][] {
  const { evidence, world } = context;
  const earlier = context.division ? earlierRows(context, remembered) : [];
  const rowsOf = <T extends CodedRow['record']['type']>(type: T): RecordOf<T>[] => [
    ...(earlier.filter(({ record }) => record.type === type) as RecordOf<T>[]),
    ...evidence.records(type),
  ];
  const byRow = groupBy([...rowsOf('list_row'), ...rowsOf('bank_line')], ({ row }) => row);
  // Where tables stand side by side, a row's id names two lines, and its cells are those of both.
  const alone = [...byRow.values()].flatMap((lines) => (lines.length === 1 ? lines : []));
  const listed = groupBy(alone, (line) => (line.record.category ? line.document : undefined));
  const lists = [...listed.values()].map((lines) => listLines(lines, { evidence, world }));
  const partyIn = partyTagsAmong(
    lists.flat().map(({ spellings: [category = ''], payee, wording }) => ({
      category,
      isWorded: Boolean(payee || wording?.trim()),
    })),
  );
  const files = [
    ...lists.map((lines) => lines.map((line) => withTaggedParty(line, partyIn))),
    ...groupBy(
      rowsOf('posting').flatMap((posting) => ledgerLine(posting, evidence)),
      ({ record }) => record.document,
    ).values(),
  ];
  return joinBooks(
    files
      .map((lines) => lines.flatMap((line) => completed(line, evidence)))
      .filter((lines) => lines.length > 0),
  );
}

/** The clerk knew who paid, so the item says so. The heading is what is asked for, and the whole tag will do. */
function withTaggedParty(line: ReadLine, partyIn: ReturnType<typeof partyTagsAmong>): ReadLine {
  const party = partyIn(line.spellings[0] ?? '');
  if (!party || line.payee) return line;
  const headings = line.spellings.map((spelling) => spelling.slice(0, spelling.lastIndexOf(':')));
  return {
    ...line,
    payee: party,
    facts: { ...line.facts, party },
    spellings: [...headings, ...line.spellings],
  };
}

/** A tag is right with and without its mark. */
function spellingsOf(category: string, cell = ''): string[] {
  const bare = category.replace(/^#(?=\p{L})/u, '');
  return bare === category && !cell.includes(`#${bare}`) ? [category] : [bare, `#${bare}`];
}

function listLines(
  lines: readonly (RecordOf<'list_row'> | RecordOf<'bank_line'>)[],
  { evidence, world }: Pick<MiningContext, 'evidence' | 'world'>,
): ReadLine[] {
  const document = lines[0]?.document ?? '';
  const tables = world.file(document)?.tables ?? [];
  // Only a few rows of a long book may be wanted, so it is not read whole.
  const rows = new Map(lines.map(({ row = '' }) => [row, world.segment(row)?.row]));
  const headed = new Set(
    world
      .headingsOf(document)
      .flatMap(({ row }) => (row && !row.data && row.cells.length > 2 ? row.table : [])),
  );
  const byTable = groupBy(lines, (line) => rows.get(line.row ?? '')?.table ?? -1);
  return [...byTable].flatMap(([table, members]) => {
    const readings = evidence.document(document)?.columns.find((read) => read.table === table)?.columns ?? [];
    const cellsOf = (line: EvidenceRecord): WorldCell[] => rows.get(line.row ?? '')?.cells ?? [];
    const isHeaded = headed.has(table);
    const labelled = members.map((line) => ({
      cells: cellsOf(line),
      label: line.record.category?.value ?? '',
    }));
    const shown = (tables[table]?.columns ?? []).filter(({ column }) => {
      const { role = 'other', filledLater } = readings.find((read) => read.column === column) ?? {};
      return (
        !TELLING_ROLES.has(role) && !filledLater && !(role === 'other' && encodesLabel(column, labelled))
      );
    });
    return members.flatMap((line) => {
      const { date, amount, party, text, category } = line.record;
      if (!date || !amount || !category) return [];
      const cells = cellsOf(line);
      const named = shown.flatMap(({ column, name }) => {
        const cell = cells.find((candidate) => candidate.column === column);
        return cell ? [[name, (cell.value ?? cell.text).trim().slice(0, LONGEST_FACT)] as const] : [];
      });
      const own = {
        date: date.value,
        amount: formatMoney(amount.value),
        text: (text?.value ?? '').slice(0, LONGEST_FACT),
      };
      const cell = cells.find(({ text }) => unmarked(text) === unmarked(category.value));
      // A column that was found in lines of text has no heading for a brief to name.
      const name = isHeaded
        ? tables[table]?.columns.find(({ column }) => column === cell?.column)?.name
        : undefined;
      return {
        record: line,
        date: date.value,
        amount: amount.value,
        spellings: spellingsOf(category.value.trim(), cell?.text),
        facts: table < 0 ? own : Object.fromEntries(named),
        heading: name ? `entry for the column "${name}"` : 'category',
        payee: party?.value,
        wording: text?.value,
      };
    });
  });
}

/** Whether a column is the label under another name, such as a code that goes with it one to one. */
function encodesLabel(column: number, rows: readonly { cells: WorldCell[]; label: string }[]): boolean {
  const pairs = rows.map(({ cells, label }) => ({
    label,
    value: cells.find((cell) => cell.column === column)?.text ?? '',
  }));
  const purity = (by: 'label' | 'value', of: 'label' | 'value'): number => {
    const groups = [...groupBy(pairs, (pair) => pair[by]).values()];
    const commonest = groups.map((group) => largest(tally(group.map((pair) => pair[of])).values()));
    return sum(commonest) / pairs.length;
  };
  return purity('value', 'label') >= LEAST_CODE_PURITY && purity('label', 'value') >= LEAST_CODE_PURITY;
}

/** The main income or expense line of an entry that has no paper behind it. Fees and the like are shown with it. */
function ledgerLine(posting: Posting, evidence: Evidence): ReadLine[] {
  const isCoded = ({ record }: Posting): boolean =>
    record.accountClass === 'expense' || record.accountClass === 'income';
  const entry = entryOf(evidence, posting);
  const isRival = (other: Posting): boolean =>
    other !== posting &&
    isCoded(other) &&
    (other.record.account.value === posting.record.account.value ||
      Math.abs(minorOf(other)) * MAIN_LINE_FACTOR > Math.abs(minorOf(posting)));
  if (!posting.row || !isCoded(posting) || entry.some(isRival)) return [];
  const sources = entry
    .flatMap(({ id }) => evidence.linksFrom(id, 'books'))
    .flatMap(({ to }) => evidence.record(to) ?? []);
  if (sources.some(isPaper)) return [];

  const { date, amount, account, accountName, journal, text, reference } = posting.record;
  const payee = entry.find(({ record }) => record.party)?.record.party?.value;
  const against = entry
    .filter((other) => other !== posting)
    .map(
      ({ record }) =>
        `${unique([record.account.value, record.accountName?.value]).join(' ').trim()} ${formatMoney(record.amount.value)}`,
    );
  const side = amount.value.minor < 0 ? 'credit' : 'debit';
  const facts = {
    date: date.value,
    journal: journal?.value,
    reference: reference?.value,
    party: payee === text?.value ? undefined : payee,
    text: text?.value,
    [side]: formatMoney({ ...amount.value, minor: Math.abs(amount.value.minor) }),
    'other lines': against.join('; '),
  };
  return [
    {
      record: posting,
      date: date.value,
      amount: amount.value,
      spellings: unique([
        account.value,
        ...(accountName && accountName.value !== account.value
          ? [`${account.value} ${accountName.value}`]
          : []),
      ]),
      facts: Object.fromEntries(
        Object.entries(facts).flatMap(([name, value]) =>
          value ? [[name, value.slice(0, LONGEST_FACT)]] : [],
        ),
      ),
      heading: 'income or expense account',
      // A party's account may be a catch-all for many payees, so the wording says more where there is one.
      payee: text ? undefined : payee,
      wording: text?.value,
    },
  ];
}

function completed(line: ReadLine, evidence: Evidence): CodedLine[] {
  const { payee, wording } = line;
  const [spelling] = line.spellings;
  if (!spelling || !line.record.row) return [];
  const counterpart = payee
    ? foldWords(payee)
    : foldWords(wording ?? '').filter((word) => word.length > 1 && !/\d/.test(word));
  const party = evidence.counterparty(line.record.id)?.party;
  return [
    extended(line, {
      id: line.record.row,
      label: foldText(spelling),
      counterpart: counterpart.join(' '),
      name: (payee ?? wording ?? '').trim(),
      words: foldWords(wording ?? '').filter((word) => !/\d/.test(word)),
      party,
    }),
  ];
}

function joinBooks(files: readonly CodedLine[][]): CodedLine[][] {
  const books: { labels: Set<string>; lines: CodedLine[] }[] = [];
  for (const lines of files) {
    const labels = unique(lines.map(({ label }) => label));
    const book = books.find((candidate) => {
      const shared = labels.filter((label) => candidate.labels.has(label)).length;
      const sameForm = candidate.lines[0]?.record.record.type === lines[0]?.record.record.type;
      return sameForm && shared / Math.min(labels.length, candidate.labels.size) >= LEAST_SHARED_LABELS;
    });
    if (book)
      Object.assign(book, { labels: new Set([...book.labels, ...labels]), lines: book.lines.concat(lines) });
    else books.push({ labels: new Set(labels), lines });
  }
  return books.map(({ lines }) => lines);
}
