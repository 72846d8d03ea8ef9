import { groupBy } from '../../../../model/collections.js';
import type { IsoDate } from '../../../../model/dates.js';
import { type MiningContext, type Queue, windowsOf } from '../../../../tasks/items/index.js';
import { echoingRows } from '../../sources/echoing-rows.js';
import type { Paper } from '../../sources/evidence.js';
import { isWitnessed, oneReading, SHARED_FILE } from '../../sources/witnessed.js';
import { type FilledColumn, factOf, PAPER_FIELDS, type PaperField, rowItem } from './fields.js';

const ALWAYS = ['number', 'date', 'total'] as const;
const WITH_TAX = ['number', 'date', 'subtotal', 'tax', 'total'] as const;
const FEWEST_COLUMNS = 2;
const HEADINGS: Partial<Record<PaperField, string>> = { subtotal: 'net' };

interface Confirmed {
  id: string;
  invoice: Paper;
  knownAt: IsoDate;
  cells: FilledColumn[];
}

/** Invoices that are in no register go into a blank register, which has a column only for what a second witness confirms. */
export function* blankQueues(invoices: readonly Paper[], context: MiningContext): Generator<Queue> {
  const confirmed = invoices
    .filter((invoice) => context.mayAsk(invoice))
    .flatMap((invoice) => confirm(invoice, context));
  for (const alike of groupBy(confirmed, ({ cells }) => cells.map(({ name }) => name).join()).values()) {
    for (const { first, last, members } of windowsOf(alike, ({ knownAt }) => knownAt)) {
      const hide = members.flatMap(({ id, invoice }) => [
        ...context.evidence.copiesOf(id),
        ...echoingRows(invoice, context.evidence),
      ]);
      yield {
        origin: 'derived',
        items: members.map(({ invoice, cells }) => rowItem(invoice, cells, context)),
        view: { before: first, hide, show: [] },
        tools: ['append_row'],
        form: members[0]?.cells.map(({ column, name }) => ({ name: column, ...PAPER_FIELDS[name] })),
        brief: ({ counted }) =>
          `It is ${last}. We are starting an invoice register, and the inbox holds ${counted('invoice')} for it.\n\n` +
          'Add one row for each, in its own currency. The description of append_row says what each column holds.',
      };
    }
  }
}

function confirm(invoice: Paper, context: MiningContext): Confirmed[] {
  const { subtotal, tax, total, payable } = invoice.record;
  const refuse = (reason: string): [] => {
    context.drop(reason);
    return [];
  };
  if (context.evidence.recordsIn(invoice.document).length > 1) return refuse(SHARED_FILE);
  if (payable && payable.value.minor !== total?.value.minor)
    return refuse('its total and its amount due differ');
  const taxed =
    subtotal && tax && tax.value.minor !== 0 && subtotal.value.minor + tax.value.minor === total?.value.minor;
  const cells = (taxed ? WITH_TAX : ALWAYS).flatMap((name): FilledColumn[] => {
    const field = invoice.record[name];
    const isGraded = (taxed && field?.kind === 'money') || isWitnessed(field, invoice, context.evidence);
    return isGraded
      ? [{ column: HEADINGS[name] ?? name, name, fact: factOf(invoice, name, context.evidence) }]
      : [];
  });
  if (!total) return refuse('its total was not found');
  if (!cells.some(({ name }) => name === 'total')) return refuse(oneReading('total'));
  if (cells.length < FEWEST_COLUMNS) return refuse('neither its number nor its date has a second witness');
  return invoice.knownAt
    ? [{ id: invoice.document, invoice, knownAt: invoice.knownAt, cells }]
    : refuse('it is undated');
}
