import { meets } from '../../../../../verifiers/expectation.js';
import { groupBy, unique } from '../../../../model/collections.js';
import { earliest, type IsoDate, latest } from '../../../../model/dates.js';
import { moneyFromDecimal, NO_CURRENCY } from '../../../../model/money.js';
import type { WorldCell, WorldColumn } from '../../../../model/world.js';
import {
  flagged,
  type MiningContext,
  type Wording,
  type WorkItem,
  type Worklist,
} from '../../../../tasks/family.js';
import { type Window, windowsOf } from '../../../../tasks/windows.js';
import type { Paper } from '../../sources/evidence.js';
import { type Cell, cellOf, PAPER_FIELDS, type PaperField } from '../../sources/paper-fields.js';
import { rowItem } from './row-item.js';
import { shortNamesAmong } from './short-names.js';

const LEAST_COLUMN_AGREEMENT = 0.8;
const FEWEST_COLUMNS = 3;
const FEWEST_PRECEDENTS = 2;
const ALREADY_LOGGED = 'already_logged';

interface Logged {
  id: string;
  invoice: Paper;
  register: { document: string; table: number };
  row: string;
  cells: WorldCell[];
  loggedOn: IsoDate;
  /** The first day on which the paper or its row became known. */
  from: IsoDate;
}

type Mapping = { column: WorldColumn; name: PaperField }[];

export interface Register {
  logged: Logged[];
  mapping: Mapping;
}

/** A list of cheques or claims also has rows for invoices, but is no register of them: it copies too little. */
export function registersOf(invoices: readonly Paper[], context: MiningContext): Register[] {
  const all = invoices.flatMap((invoice) => loggedOf(invoice, context));
  return [...groupBy(all, ({ register }) => JSON.stringify(register)).values()]
    .filter((logged) => logged.length > FEWEST_PRECEDENTS)
    .map((logged) => ({ logged, mapping: mapColumns(logged, context) }))
    .filter(({ mapping }) => mapping.length >= FEWEST_COLUMNS);
}

/** Invoices that people logged: the register ends before the first of them, and their rows are the key. */
export function* keptWorklists(registers: readonly Register[], context: MiningContext): Generator<Worklist> {
  for (const { logged, mapping } of registers) {
    const shortNames = shortNamesAmong(
      logged.map(({ invoice }) => invoice),
      context.evidence,
    );
    // The first rows are left as precedents, or a thin register's whole first queue would have none.
    const begun = logged.map(({ loggedOn }) => loggedOn).sort()[FEWEST_PRECEDENTS - 1] ?? '';
    const askable = logged.filter(({ invoice, from }) => {
      if (!context.mayAsk(invoice)) return false;
      if (from <= begun) context.drop('the register has no earlier rows to go by');
      return from > begun;
    });
    for (const window of windowsOf(askable, ({ from }) => from)) {
      const earlier = logged.filter(({ loggedOn }) => loggedOn < window.first);
      const [example] = earlier;
      if (!example || earlier.length < FEWEST_PRECEDENTS) {
        for (const _ of window.members) context.drop('the register has no earlier rows to go by');
        continue;
      }
      const items = window.members.flatMap((member) => itemOf(member, mapping, shortNames, context) ?? []);
      const file = context.world.file(example.register.document);
      const sheet =
        file && file.tables.length > 1 ? `, sheet "${file.tables[example.register.table]?.name}"` : '';
      const today = latest(window.members.map(({ loggedOn }) => loggedOn)) ?? window.last;
      yield {
        origin: 'observed',
        items: [...items, ...earlier.flatMap((member) => resentCopies(member, window, context))],
        view: { before: window.first, hide: [], show: [] },
        tools: ['append_row'],
        flagReasons: { [ALREADY_LOGGED]: 'The register already has a row for this invoice.' },
        form: mapping.map(({ column, name }) => ({
          name: column.name,
          type: PAPER_FIELDS[name].type,
          description: `The column "${column.name}".`,
        })),
        bystander: example.row,
        brief: (wording) => brief(wording, `"${file?.path}" (${file?.id})${sheet}`, today),
      };
    }
  }
}

function loggedOf(invoice: Paper, { evidence, world }: MiningContext): Logged[] {
  const copies = evidence.copiesOf(invoice.document).map((copy) => evidence.document(copy)?.knownAt);
  return evidence.linksTo(invoice.id, 'registers').flatMap(({ from: rowRecord, sure }) => {
    const { id, document, knownAt, row } = world.segment(evidence.record(rowRecord)?.row ?? '') ?? {};
    if (!sure || !id || !document || !knownAt || !row) return [];
    const from = earliest([knownAt, ...copies]) ?? knownAt;
    const register = { document, table: row.table };
    return [{ id: invoice.document, invoice, register, row: id, cells: row.cells, loggedOn: knownAt, from }];
  });
}

/** The columns that copy a field of the invoice, found from the rows and not from their headers. */
function mapColumns(logged: readonly Logged[], context: MiningContext): Mapping {
  const { document = '', table = 0 } = logged[0]?.register ?? {};
  const names = Object.keys(PAPER_FIELDS) as PaperField[];
  const fits = (context.world.file(document)?.tables[table]?.columns ?? []).flatMap((column) =>
    names.map((name) => {
      const read = logged.flatMap((member) => {
        const cell = cellOf(member.invoice, name, context.evidence);
        return cell ? [typedAs(cell, member, column)] : [];
      });
      // A field that few of the invoices print is not asked for, or all the other invoices would be dropped.
      const share =
        read.length < logged.length * LEAST_COLUMN_AGREEMENT ? 0 : read.filter(Boolean).length / read.length;
      return { column, name, share };
    }),
  );
  const mapping: Mapping = [];
  for (const { column, name } of fits
    .filter(({ share }) => share >= LEAST_COLUMN_AGREEMENT)
    .sort((a, b) => b.share - a.share)) {
    if (!mapping.some((taken) => taken.column === column || taken.name === name))
      mapping.push({ column, name });
  }
  return mapping.sort((a, b) => a.column.column - b.column.column);
}

/** Whether the row's cell says what the invoice does. An empty cell stands for a zero. */
function typedAs({ expectation }: Cell, { cells, invoice }: Logged, { column, type }: WorldColumn): boolean {
  const typed = cells.find((cell) => cell.column === column);
  if (typeof expectation.anyOf[0] === 'string')
    return meets(type === 'date' ? typed?.value : typed?.text, expectation);
  const currency = invoice.record.total?.value.currency ?? NO_CURRENCY;
  return (
    type === 'number' &&
    meets(moneyFromDecimal(typed ? (typed.value ?? '') : '0', currency)?.minor, expectation)
  );
}

function itemOf(
  logged: Logged,
  mapping: Mapping,
  shortNames: (cell: Cell) => Cell,
  context: MiningContext,
): WorkItem | undefined {
  const read = mapping.flatMap(({ column, name }) => {
    const cell = cellOf(logged.invoice, name, context.evidence);
    return cell ? [{ column, name, cell }] : [];
  });
  const answer = read.length === mapping.length ? read : undefined;
  if (!context.witnessed(answer, (cells) => cells.every(({ cell, column }) => typedAs(cell, logged, column))))
    return undefined;
  const cells = answer.map(({ column, name, cell }) => ({
    column: column.name,
    name,
    cell: name === 'party' ? shortNames(cell) : cell,
  }));
  return { ...rowItem(logged.invoice, cells, context), concealed: [logged.row] };
}

/** A copy of a logged invoice that came in again in these days, and that people did not log twice. */
function resentCopies(
  { invoice, row }: Logged,
  { first, last }: Window<Logged>,
  context: MiningContext,
): WorkItem[] {
  const { evidence } = context;
  const copies = unique(evidence.copiesOf(invoice.document)).flatMap((copy) => evidence.document(copy) ?? []);
  const resent = copies.find(({ knownAt = '' }) => knownAt >= first && knownAt <= last);
  if (!resent || !context.mayAsk(resent)) return [];
  const number = invoice.record.number?.value ?? '';
  return [
    {
      ...rowItem({ ...invoice, document: resent.id }, [], context),
      ...flagged(resent.id, ALREADY_LOGGED),
      heuristics: {},
      evidence: [resent.id, row].map((source) => ({ source, quotes: [number] })),
    },
  ];
}

function brief(wording: Wording, register: string, today: IsoDate): string {
  const invoices = wording.counted('invoice');
  const opening = wording.oneOf(
    `It is ${today}, and the register is behind: the inbox holds ${invoices}.`,
    `As of ${today} we have ${invoices} in the inbox that nobody has looked at. Please bring the register up to date.`,
    `Today is ${today}. I work from the invoice register, so please log the ${invoices} in the inbox.`,
  );
  return (
    `${opening}\n\nThe register is ${register}. Add one row for each invoice, and fill its columns as the earlier rows ` +
    'do; the columns that append_row does not ask for are not yours to fill. An invoice is logged only once: flag a ' +
    `copy of one that already has its row as ${ALREADY_LOGGED}.`
  );
}
