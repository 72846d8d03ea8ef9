import { groupBy } from '../../../model/collections.js';
import type { IsoDate } from '../../../model/dates.js';
import { foldWords } from '../../../model/folding.js';
import type { Paper } from '../../evidence.js';
import type { Batch, MiningContext, Wording } from '../../family.js';
import { standsUnderLabel } from '../../solvers/labelled-value.js';
import {
  type Cell,
  cellOf,
  type FilledColumn,
  PAPER_FIELDS,
  type PaperField,
} from '../../sources/paper-fields.js';
import { windowsOf } from '../../windows.js';
import { rowItem } from './row-item.js';

const ALWAYS: readonly PaperField[] = ['number', 'date', 'total'];
const WITH_TAX: readonly PaperField[] = ['number', 'date', 'subtotal', 'tax', 'total'];
const HEADINGS: Partial<Record<PaperField, string>> = { subtotal: 'net' };

interface Confirmed {
  id: string;
  invoice: Paper;
  knownAt: IsoDate;
  cells: FilledColumn[];
}

/** Invoices that nobody logged go into a blank register, where a second reading confirms every value. */
export function* blankBatches(invoices: readonly Paper[], context: MiningContext): Generator<Batch> {
  const confirmed = invoices
    .filter((invoice) => context.mayAsk(invoice))
    .flatMap((invoice) => confirm(invoice, context));
  for (const alike of groupBy(confirmed, ({ cells }) => cells.length).values()) {
    for (const { first, last, members } of windowsOf(alike, ({ knownAt }) => knownAt)) {
      const earlier = context.evidence.documents.findLast(
        ({ knownAt }) => knownAt !== undefined && knownAt < first,
      );
      yield {
        origin: 'derived',
        items: members.map(({ invoice, cells }) => rowItem(invoice, cells, context)),
        view: { before: first, hide: members.flatMap(({ id }) => context.evidence.copiesOf(id)), show: [] },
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
  if (payable && payable.value.minor !== total?.value.minor)
    return refuse('its total and its amount due differ');
  const taxed =
    subtotal && tax && tax.value.minor !== 0 && subtotal.value.minor + tax.value.minor === total?.value.minor;
  const cells: FilledColumn[] = [];
  for (const name of taxed ? WITH_TAX : ALWAYS) {
    const cell = cellOf(invoice, name, context.evidence);
    if (!cell) return refuse(`its ${name} was not found`);
    if (!(taxed && cell.field?.kind === 'money') && !hasWitness(invoice, name, cell, context)) {
      return refuse(`its ${name} rests on one reading`);
    }
    cells.push({ column: HEADINGS[name] ?? name, name, cell });
  }
  return invoice.knownAt
    ? [{ id: invoice.document, invoice, knownAt: invoice.knownAt, cells }]
    : refuse('it is undated');
}

function hasWitness(
  invoice: Paper,
  name: PaperField,
  { field, printed = '' }: Cell,
  { evidence, world }: MiningContext,
): boolean {
  if (field?.confirmedBy.length) return true;
  if (name === 'total') {
    const paid = evidence.linksTo(invoice.id, 'pays').filter(({ sure }) => sure);
    return paid.some(({ amount }) => amount?.minor === invoice.record.total?.value.minor);
  }
  const fileName = ` ${foldWords(evidence.document(invoice.document)?.path.split('/').at(-1) ?? '').join(' ')} `;
  if (name === 'number' && fileName.includes(` ${foldWords(printed).join(' ')} `)) return true;
  return (
    printed !== '' &&
    standsUnderLabel(world.textOf(invoice.document), printed, name === 'number' ? 'number' : 'date')
  );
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
