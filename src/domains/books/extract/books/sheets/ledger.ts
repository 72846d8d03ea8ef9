import { type Book, dateField, negated, textField } from '../../../../../extract/fields.js';
import { rangeOf } from '../../../../../extract/lines.js';
import {
  type Block,
  type BlockRow,
  type Column,
  cellAt,
  columnFor,
  columnsFor,
} from '../../../../../extract/tables/block.js';
import { share } from '../../../../../extract/tables/grid.js';
import { obtained } from '../../../../../model/collections.js';
import { latest } from '../../../../../model/dates.js';
import { NO_CURRENCY } from '../../../../../model/money.js';
import { packList } from '../../../../../model/packed.js';
import { type AnyField, type DateField, isField, type TextField } from '../../../../../model/records.js';
import type { PostingRecord } from '../../../records.js';
import { type ChartName, classifyAccounts } from '../accounts/charts.js';
import { checkEntries, groupEntries, type LoosePosting } from '../entries.js';
import { labelOfRow } from './bank-balances.js';
import {
  dateOf,
  type MoneyReader,
  markedReader,
  moneyReader,
  narrativeReader,
  pairReader,
  rowsLeftOut,
  setRole,
  textOf,
} from './cells.js';
import { creditNormalAccounts } from './normal-sides.js';
import { type SectionHeading, sectionsOf } from './sections.js';

/** The share of lines in balanced entries that shows a table of signed amounts to be a journal. */
const LEAST_BALANCED = 0.9;

/** A detailed profit and loss report lists each account's lines under income or expenses, and names the other account. */
function splitsOfReport(block: Block): Column | undefined {
  const detailed = block.twoWay && !columnFor(block, 'account', 'account_name', 'debit', 'side');
  const titled = detailed && block.data.every(({ direction }) => direction);
  return titled ? columnsFor(block, 'category').find(({ label }) => /^split$/i.test(label)) : undefined;
}

function findColumns(block: Block) {
  const twoSided = columnFor(block, 'debit_account') && columnFor(block, 'credit_account');
  const account = columnFor(
    block,
    ...(twoSided ? (['debit_account'] as const) : []),
    'account',
    'account_name',
  );
  const [debit, credit] = [columnsFor(block, 'debit')[0], columnsFor(block, 'credit')[0]];
  return {
    date: columnFor(block, 'date', 'document_date', 'logged'),
    account,
    accountName: columnsFor(block, 'account_name', 'account').find(
      (column) => column !== account && share(column.cells, ({ shape }) => shape === 'text') > 0.9,
    ),
    contra: columnFor(block, twoSided ? 'credit_account' : 'contra_account') ?? splitsOfReport(block),
    pair: debit && credit ? { debit, credit } : undefined,
    amount: columnFor(block, 'amount', 'net'),
    side: columnFor(block, 'side'),
    entry: columnFor(block, 'entry'),
    journal: columnFor(block, 'journal'),
    party: columnFor(block, 'party'),
    partyCode: columnFor(block, 'party_code'),
    reference: columnFor(block, 'reference', 'document_number'),
    taxCode: columnFor(block, 'tax_code'),
    costCentre: columnFor(block, 'cost_centre'),
    clearing: columnFor(block, 'clearing'),
    clearedOn:
      columnFor(block, 'cleared_on') ?? (columnFor(block, 'clearing') && columnFor(block, 'paid_on')),
  };
}
type LedgerColumns = ReturnType<typeof findColumns>;

/** Positive for a debit. */
function amountReader(block: Block, { pair, amount, side }: LedgerColumns): MoneyReader {
  if (pair) return pairReader(block, [pair.debit], [pair.credit]);
  if (splitsOfReport(block)) {
    const read = moneyReader(block, amount);
    return (row) => {
      const written = read(row);
      return written && row.direction === 'in' ? negated(written) : written;
    };
  }
  const signs = side?.cells.some(({ text }) => /^[+−-]/.test(text));
  if (!side && !amount?.cells.some((cell) => cell.amount?.side)) return moneyReader(block, amount);
  const read = markedReader(block, amount, side);
  return (row) => {
    const credit = read(row);
    // An FEC's "Sens" is +1 for a debit.
    return credit && !signs ? negated(credit) : credit;
  };
}

/** A printed general ledger names each account once, in a heading over its lines. */
function accountIn({ name, code }: SectionHeading): { account: TextField; accountName?: TextField } {
  if (code) return { account: textField(code.text, code), accountName: textField(name.text, name) };
  const [, digits, gap = '', rest = ''] = /^(\d{3,10})([\s:·–-]+)(.+)$/.exec(name.text) ?? [];
  if (!digits) return { account: textField(name.text, name) };
  const end = name.start + digits.length;
  return {
    account: textField(digits, { start: name.start, end }),
    accountName: textField(rest, { start: end + gap.length, end: name.end }),
  };
}

const moneyColumnsOf = ({ pair, amount }: LedgerColumns): (Column | undefined)[] =>
  pair ? Object.values(pair) : [amount];

/** Gives the rows that are lines, read anew each time that it is called. */
function lineReader(block: Block, columns: LedgerColumns): () => Iterable<[BlockRow, LoosePosting]> {
  const [amountOf, narrativeOf] = [amountReader(block, columns), narrativeReader(block)];
  const headings = columns.account
    ? undefined
    : sectionsOf(block, [columns.date, ...moneyColumnsOf(columns)]);
  return function* () {
    let head: { date?: DateField; row: BlockRow } | undefined;
    for (const row of block.data) {
      // Journals often write the date and number on an entry's first line only.
      if (cellAt(row, columns.date) || row.shifted) head = { date: dateOf(row, columns.date), row };
      const shared = (column: Column | undefined): TextField | undefined =>
        textOf(row, column) ?? (head && textOf(head.row, column));
      const [amount, section] = [amountOf(row), headings?.get(row)];
      const heading = section && accountIn(section);
      const account = textOf(row, columns.account) ?? heading?.account;
      if (!head?.date || !amount || !account || (!cellAt(row, columns.date) && labelOfRow(row))) continue;
      const posting: PostingRecord = {
        type: 'posting',
        at: rangeOf(row),
        entry: 0,
        date: dateField(head.date.value, head.date.at),
        amount,
        account,
        accountName: textOf(row, columns.accountName) ?? heading?.accountName,
        journal: shared(columns.journal),
        party: textOf(row, columns.party),
        partyCode: textOf(row, columns.partyCode),
        reference: shared(columns.reference),
        text: narrativeOf(row) ?? (head && narrativeOf(head.row)),
        taxCode: textOf(row, columns.taxCode),
        costCentre: textOf(row, columns.costCentre),
        clearing: textOf(row, columns.clearing),
        clearedOn: dateOf(row, columns.clearedOn),
        accountClass: undefined,
      };
      yield [row, { posting, number: shared(columns.entry)?.value }];
    }
  };
}

/**
 * The lines for working out entries and classes, which needs their values but not their places. Equal texts and dates
 * share one field, so a long ledger's sketches take a third of the memory of its records.
 */
function sketched(lines: Iterable<[BlockRow, LoosePosting]>): Map<BlockRow, LoosePosting> {
  const firsts = { text: new Map<string, AnyField>(), date: new Map<string, AnyField>() };
  const sketches = new Map<BlockRow, LoosePosting>();
  for (const [row, line] of lines) {
    for (const name in line.posting) {
      const field = line.posting[name as keyof PostingRecord];
      if (typeof field !== 'object' || !isField(field)) continue;
      if (field.kind !== 'text' && field.kind !== 'date') continue;
      const first = obtained(firsts[field.kind], field.value, () => field);
      Reflect.set(line.posting, name, first);
    }
    line.posting.at = row;
    sketches.set(row, line);
  }
  return sketches;
}

/** With a `contra` column, a row that names two accounts is a whole entry. */
function* postingsOf(
  lines: Iterable<[BlockRow, LoosePosting]>,
  contra: Column | undefined,
): Iterable<PostingRecord> {
  let entry = 0;
  for (const [row, { posting }] of lines) {
    const first = contra ? { ...posting, entry: entry++ } : posting;
    yield first;
    const account = textOf(row, contra);
    if (account) yield { ...first, account, accountName: undefined, amount: negated(first.amount) };
  }
}

/** The postings with what was worked out from their sketches. */
function* completed(
  postings: Iterable<PostingRecord>,
  sketches: readonly PostingRecord[],
): Iterable<PostingRecord> {
  let position = 0;
  for (const posting of postings) {
    const { entry, amount, accountClass } = sketches[position++] as PostingRecord;
    yield Object.assign(posting, { entry, amount, accountClass });
  }
}

function markRoles(block: Block, columns: LedgerColumns): void {
  setRole('date', columns.date);
  // A category beside an account, such as a report's "Split", names the entry's other account.
  setRole('account', columns.account, columns.contra, ...columnsFor(block, 'category'));
  setRole('account_name', columns.accountName);
  setRole('debit', columns.pair?.debit);
  setRole('credit', columns.pair?.credit);
  setRole('amount', columns.pair ? undefined : columns.amount);
  setRole('reference', columns.reference);
  setRole('cleared_on', columns.clearedOn);
  for (const column of block.columns) {
    if (['clearing', 'cleared_on', 'paid_on', 'status'].includes(column.meaning ?? ''))
      column.filledLater = true;
  }
}

/** A clearing code was written no earlier than the last line that bears it. */
function dateRows(lines: Map<BlockRow, LoosePosting>): void {
  const keyOf = ({ clearing, account, partyCode, party }: PostingRecord): string | undefined =>
    clearing && [clearing.value, account.value, (partyCode ?? party)?.value].join('\n');
  const lastDays = new Map<string, string | undefined>();
  for (const { posting } of lines.values()) {
    const key = keyOf(posting);
    if (key) lastDays.set(key, latest([lastDays.get(key), posting.date.value]));
  }
  for (const [row, { posting }] of lines) {
    row.date = posting.date.value;
    row.filledOn = latest([posting.clearedOn?.value, lastDays.get(keyOf(posting) ?? '')]);
  }
}

/** `1.200` may be a real code with a sub-account, so it is kept as written, and the operator is told. */
function warnOfNumberFormat(account: Column | undefined): void {
  const isFormatted = ({ text }: { text: string }): boolean =>
    /^\d{3,}[.,]0+$|^\d{1,3}(?:[,.'\s]\d{3})+(?:[.,]0+)?$/.test(text);
  const example = account?.cells.find(isFormatted);
  if (!account || !example || share(account.cells, isFormatted) < 0.9) return;
  account.warnings.push(
    `Column "${account.label}": account codes such as "${example.text}" look formatted as numbers, and were kept as written. If the codes are plain digits, format the column as text and save it again.`,
  );
}

/** Groups signed amounts into entries, as written or else by each account's normal side. Gives the share that balances. */
function groupByEitherCustom(lines: LoosePosting[]): number {
  const written = groupEntries(lines);
  if (written >= LEAST_BALANCED) return written;
  const trial = lines.map((line) => ({ ...line, posting: { ...line.posting } }));
  const postings = trial.map(({ posting }) => posting);
  classifyAccounts(postings);
  const turned = creditNormalAccounts(postings);
  for (const posting of postings)
    if (turned.has(posting.account.value)) posting.amount = negated(posting.amount);
  const normal = turned.size > 0 ? groupEntries(trial) : 0;
  if (normal < LEAST_BALANCED) return written;
  for (const [at, line] of lines.entries()) Object.assign(line.posting, postings[at]);
  return normal;
}

export interface LedgerHints {
  chart?: ChartName;
  /** Each row names both its accounts, even where the rows happen to cancel out. */
  twoSided?: true;
}

/** Journals and ledgers: rows with a date, an account and a debit or credit. */
export function readLedger(block: Block, hints: LedgerHints = {}): Book | undefined {
  const columns = findColumns(block);
  if (!columns.date || !(columns.pair ?? columns.amount)) return undefined;
  if (!columns.account && !block.rows.some(({ role, cells }) => role !== 'title' && cells.size <= 3))
    return undefined;
  const isFec = block.columns.some(({ label }) => /^ecriture_?(?:num|lib)$/i.test(label));
  if (isFec && block.currency === NO_CURRENCY) block.currency = 'EUR';
  const readLines = lineReader(block, columns);
  const lines = sketched(readLines());
  const sided = columns.pair ?? columns.side;
  const loose = [...lines.values()];
  const balanced = hints.twoSided ? 0 : sided ? groupEntries(loose) : groupByEitherCustom(loose);
  const contra =
    balanced < LEAST_BALANCED && (columns.contra?.cells.length ?? 0) * 2 > block.data.length
      ? columns.contra
      : undefined;
  const accounts =
    columns.account?.distinct ??
    new Set([...lines.values()].map(({ posting }) => posting.account.value)).size;
  const headed =
    sided &&
    columns.account &&
    (columns.journal ?? columns.accountName ?? columns.entry) &&
    !columnFor(block, 'bank_detail', 'value_date');
  if (
    !contra &&
    !isFec &&
    !block.stated.kind &&
    !(accounts > 1 && (balanced >= (sided ? 0.6 : LEAST_BALANCED) || (headed && accounts > 2)))
  )
    return undefined;

  const postings = [...postingsOf(lines, contra)];
  classifyAccounts(postings, isFec ? 'pcg' : hints.chart);
  markRoles(block, columns);
  warnOfNumberFormat(columns.account);
  dateRows(lines);
  const missed = block.data.filter(
    (row) =>
      !lines.has(row) && !labelOfRow(row) && moneyColumnsOf(columns).some((column) => cellAt(row, column)),
  );
  // Both lines of a two-sided row come from one cell, so their sum confirms nothing.
  const unbalanced = contra ? [] : checkEntries(postings);
  return {
    kind: 'ledger',
    records: packList(completed(postingsOf(readLines(), contra), postings)),
    warnings: [...rowsLeftOut(missed, 'a date, an account or an amount'), ...unbalanced],
  };
}
