import { groupBy } from '../../../../model/collections.js';
import type { IsoDate } from '../../../../model/dates.js';
import type { MiningContext, Wording, Worklist } from '../../../../tasks/family.js';
import { windowsOf } from '../../../../tasks/windows.js';
import { echoingRows } from '../../sources/echoing-rows.js';
import type { Paper } from '../../sources/evidence.js';
import { cellOf, type FilledColumn, PAPER_FIELDS, type PaperField } from '../../sources/paper-fields.js';
import { isWitnessed, oneReading, SHARED_FILE } from '../../sources/witnessed.js';
import { rowItem } from './row-item.js';

const ALWAYS: readonly PaperField[] = ['number', 'date', 'total'];
const WITH_TAX: readonly PaperField[] = ['number', 'date', 'subtotal', 'tax', 'total'];
const FEWEST_COLUMNS = 2;
const HEADINGS: Partial<Record<PaperField, string>> = { subtotal: 'net' };

interface Confirmed {
  id: string;
  invoice: Paper;
  knownAt: IsoDate;
  cells: FilledColumn[];
}

/** Invoices that are in no register go into a blank register, which has a column only for what a second witness confirms. */
export function* blankWorklists(invoices: readonly Paper[], context: MiningContext): Generator<Worklist> {
  const confirmed = invoices
    .filter((invoice) => context.mayAsk(invoice))
    .flatMap((invoice) => confirm(invoice, context));
  for (const alike of groupBy(confirmed, ({ cells }) => cells.map(({ name }) => name).join()).values()) {
    for (const { first, last, members } of windowsOf(alike, ({ knownAt }) => knownAt)) {
      const earlier = context.evidence.documents.findLast(
        ({ knownAt }) => knownAt !== undefined && knownAt < first,
      );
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
        bystander: members.some(({ id }) => context.evidence.copiesOf(id).includes(earlier?.id ?? ''))
          ? undefined
          : earlier?.id,
        brief: (wording) => brief(wording, last),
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
    const cell = cellOf(invoice, name, context.evidence);
    const addsUp = taxed && cell?.field?.kind === 'money';
    const isGraded = cell && (addsUp || isWitnessed(cell.field, invoice, context.evidence));
    return isGraded ? [{ column: HEADINGS[name] ?? name, name, cell }] : [];
  });
  if (!total) return refuse('its total was not found');
  if (!cells.some(({ name }) => name === 'total')) return refuse(oneReading('total'));
  if (cells.length < FEWEST_COLUMNS) return refuse('neither its number nor its date has a second witness');
  return invoice.knownAt
    ? [{ id: invoice.document, invoice, knownAt: invoice.knownAt, cells }]
    : refuse('it is undated');
}

function brief(wording: Wording, today: IsoDate): string {
  const invoices = wording.counted('invoice');
  const opening = wording.oneOf(
    `It is ${today}. We are starting an invoice register, and the inbox holds ${invoices} for it.`,
    `As of ${today} we have ${invoices} in the inbox and no list of them. Please key them into the new register.`,
    `Today is ${today}. I need the ${invoices} in the inbox entered in a register, so that we can see what was billed and when.`,
  );
  return `${opening}\n\nAdd one row for each invoice, in its own currency. The description of append_row says what each column holds.`;
}
