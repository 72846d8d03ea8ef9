import { groupBy } from '../../../../model/collections.js';
import { earliest, type IsoDate, latest } from '../../../../model/dates.js';
import type { WorldCell, WorldColumn } from '../../../../model/world.js';
import { valueOfCell } from '../../../../tasks/derive/sources.js';
import { leadsTo } from '../../../../tasks/items/desk.js';
import {
  cited,
  type Fact,
  flag,
  type Item,
  type MiningContext,
  type Queue,
  Quoter,
  type Window,
  windowsOf,
} from '../../../../tasks/items/index.js';
import type { Paper } from '../../sources/evidence.js';
import { inInbox, titleOf } from '../inbox.js';
import { factOf, PAPER_FIELDS, type PaperField, rowItem } from './fields.js';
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
export function* keptQueues(registers: readonly Register[], context: MiningContext): Generator<Queue> {
  for (const { logged, mapping } of registers) {
    const shortNames = shortNamesAmong(
      logged.map(({ invoice }) => invoice),
      logged[0]?.register.document,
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
      const items = window.members.map((member) => itemOf(member, mapping, shortNames, context));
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
        brief: ({ counted }) =>
          `It is ${today}, and the register is behind: the inbox holds ${counted('invoice')}.\n\n` +
          `Log each as we would in ${titleOf(file?.id, context.evidence)}${sheet}. The columns that append_row does not ` +
          `ask for are not yours to fill. Flag an invoice that has its row as ${ALREADY_LOGGED}.`,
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
        const fact = factOf(member.invoice, name, context.evidence);
        return fact ? [typedAs(fact, member, column, name)] : [];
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
function typedAs(
  { value, accepts }: Fact,
  { cells }: Logged,
  { column, type }: WorldColumn,
  name: PaperField,
): boolean {
  const typed = cells.find((cell) => cell.column === column);
  if (PAPER_FIELDS[name].type !== 'amount')
    return leadsTo(type === 'date' ? typed?.value : typed?.text, value, accepts ? [accepts] : []);
  return type === 'number' && Math.abs(Number(typed ? valueOfCell(typed) : 0) - Number(value)) < 1e-6;
}

function itemOf(
  logged: Logged,
  mapping: Mapping,
  shortNames: (name: Fact) => Fact,
  context: MiningContext,
): Item {
  const read = mapping.map((one) => ({ ...one, fact: factOf(logged.invoice, one.name, context.evidence) }));
  const cells = read.map(({ column, name, fact }) => ({
    column: column.name,
    name,
    fact: fact && name === 'party' ? shortNames(fact) : fact,
  }));
  const differs = read.some(({ column, name, fact }) => fact && !typedAs(fact, logged, column, name));
  return {
    ...rowItem(logged.invoice, cells, context),
    doubt: differs && 'its row does not say what the invoice does',
    concealed: [logged.row],
  };
}

/** A copy of a logged invoice that came in again in these days, and that people did not log twice. */
function resentCopies(
  { invoice, row }: Logged,
  { first, last }: Window<Logged>,
  context: MiningContext,
): Item[] {
  const { evidence, world } = context;
  const copies = evidence.copiesOf(invoice.document).flatMap((copy) => evidence.document(copy) ?? []);
  const resent = copies.find(({ knownAt = '' }) => knownAt >= first && knownAt <= last);
  if (!resent || !context.mayAsk(resent)) return [];
  const places = [Quoter.of(resent.id, world), new Quoter([world.segment(row) ?? []].flat())];
  const because = places.map((place) => cited(place.words(invoice.record.number?.value)));
  return [{ ...inInbox(invoice, evidence, resent.id), answer: flag(ALREADY_LOGGED), because }];
}
