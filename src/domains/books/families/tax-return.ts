import { sum, unique } from '../../../model/collections.js';
import { addDays, earliest, type IsoDate } from '../../../model/dates.js';
import type { Derivation } from '../../../model/derivation.js';
import { derivedId } from '../../../model/ids.js';
import { formatMoney, NO_CURRENCY } from '../../../model/money.js';
import type { Evidence } from '../../../tasks/evidence.js';
import {
  Fact,
  factFamily,
  type Item,
  less,
  plus,
  Reference,
  signed,
  write,
} from '../../../tasks/items/index.js';
import { sizeIn, sizeOf } from '../derive/amounts.js';
import { type Paper, papersIn } from '../sources/evidence.js';
import { type Box, type FiledReturn, filedReturns } from '../sources/filed-returns.js';

/** The next period's papers are on the desk too, until about when the return falls due. */
const FILED_WITHIN_DAYS = 30;
const WHOLE_UNIT = 100;

/** An invoice or a credit note, whose amounts are then negative. */
interface Taxed {
  paper: Paper;
  side: Box['side'];
  date: IsoDate;
  tax: number;
  net: number;
  from: Record<Box['figure'], Derivation | undefined>;
}

export const taxReturn = factFamily({
  id: 'tax-return',
  title: 'Prepare the tax return',
  divides: 'period',
  needs: 'a filed VAT return that states its period and boxes, and all the invoices of that period',
  *queues(context) {
    const { evidence } = context;
    const returns = filedReturns(context);
    const taxed = returns.length > 0 ? papersIn(evidence).flatMap((paper) => taxedOf(paper, evidence)) : [];
    for (const filed of returns) {
      const due = addDays(filed.last, FILED_WITHIN_DAYS);
      const today = earliest([due, ...filed.documents.map(({ knownAt }) => knownAt)]) ?? due;
      const onDesk = ({ knownAt }: { knownAt?: IsoDate }): boolean =>
        knownAt !== undefined && knownAt <= today;
      const desk = taxed.filter(({ paper }) => onDesk(paper));
      const copies = papersIn(evidence)
        .flatMap(({ document }) => evidence.copiesOf(document))
        .flatMap((id) => evidence.document(id) ?? [])
        .filter(onDesk);
      const show = unique(copies.filter(({ knownAt = '' }) => knownAt >= filed.first).map(({ id }) => id));
      const shown = new Set(copies.map(({ id }) => id));
      const isHeldOut = (member: { case?: string }): boolean => evidence.sideOf(member) === 'heldout';
      const spans = ({ paper, date }: Taxed): boolean =>
        date >= filed.first && date <= filed.last && !isHeldOut(paper);
      // A return that was filed after the distress date is no answer key, even if it was due before.
      const filing = { case: filed.documents[0]?.case, knownAt: filed.documents[0]?.knownAt ?? today };
      const boxes = filed.boxes.filter((box) => box.filed !== 0 && context.mayAsk(filing));
      if (isHeldOut(filing) && desk.some(spans))
        for (const _ of boxes.splice(0)) context.drop('its period spans the held-out cut');
      // The papers from before the window are not at hand, and some of them may be the training half's.
      if (isHeldOut(filing) && filed.first < (context.window?.from ?? ''))
        for (const _ of boxes.splice(0)) context.drop('its period begins before the days that were read');
      yield {
        origin: 'observed',
        items: boxes.map((box) => itemOf(box, filed, desk, shown, evidence)),
        // The books stop where the period starts: their tax accounts and day books would hold the sums.
        view: { before: filed.first, hide: [], show },
        tools: ['set_box'],
        brief: ({ counted }) =>
          `It is ${today}, and the VAT return for ${filed.first} to ${filed.last} is due. Please work out ${counted('box', 'boxes')}.\n\n` +
          'The books have not been written up for the period. We go by the date on each document, paid or not. Give ' +
          'amounts to two decimals, and list just the documents that add to or take from each box.',
      };
    }
  },
});

function taxedOf(paper: Paper, evidence: Evidence): Taxed[] {
  const { type, date, total, tax } = paper.record;
  const role = evidence.counterparty(paper.id)?.role;
  if ((type !== 'invoice' && type !== 'credit_note') || !date || !total || !role) return [];
  const sign = type === 'credit_note' || total.value.minor < 0 ? -1 : 1;
  const charged = tax ? [sizeIn(paper, 'tax')] : [];
  const from = { tax: signed(sign, charged[0]), net: signed(sign, less(sizeIn(paper, 'total'), ...charged)) };
  const side = role === 'buyer' ? 'sales' : 'purchases';
  return [
    {
      paper,
      side,
      date: date.value,
      tax: sign * sizeOf(tax),
      net: sign * (sizeOf(total) - sizeOf(tax)),
      from,
    },
  ];
}

function itemOf(
  box: Box,
  filed: FiledReturn,
  desk: readonly Taxed[],
  shown: ReadonlySet<string>,
  evidence: Evidence,
): Item {
  const { side, figure } = box;
  const ofSide = desk.filter(
    (one) => one.side === side && one[figure] !== 0 && !(box.taxedOnly && one.tax === 0),
  );
  const counted = ofSide.filter(({ date }) => date >= filed.first && date <= filed.last);
  const currencies = unique(
    counted.map(({ paper }) => paper.record.total?.value.currency).filter((code) => code !== NO_CURRENCY),
  );
  const [currency = NO_CURRENCY] = currencies;
  const totalOf = (papers: readonly Taxed[]): number => sum(papers.map((taxed) => taxed[figure]));
  // A box that was filed in whole units takes the exact sum too.
  const isRounded = box.filed % WHOLE_UNIT === 0 && Math.abs(totalOf(counted) - box.filed) < WHOLE_UNIT;
  const anyOf = isRounded
    ? unique([totalOf(counted), box.filed, Math.round(totalOf(counted) / WHOLE_UNIT) * WHOLE_UNIT])
    : [box.filed];
  const setting = (papers: readonly Taxed[], minor = totalOf(papers)) =>
    write('set_box', {
      amount: new Fact(formatMoney({ minor, currency }), plus(...papers.map(({ from }) => from[figure])), {
        match: 'exact',
        anyOf,
      }),
      sources: papers.map(
        ({ paper }) =>
          new Reference(
            unique([paper.document, ...evidence.copiesOf(paper.document)]).filter((id) => shown.has(id)),
          ),
      ),
    });
  return {
    id: derivedId('box', filed.documents[0]?.id ?? '', side, figure),
    facts: { box: box.label },
    currency,
    subjects: counted.map(({ paper }) => paper.document),
    case: filed.documents[0]?.case,
    answer: setting(counted, anyOf[0]),
    doubt: currencies.length > 1 && 'its papers are in more than one currency',
    mistakes: {
      'the right amount with a source missing': setting(counted.slice(1), anyOf[0]),
      "with the next period's papers": setting(ofSide.filter(({ date }) => date >= filed.first)),
    },
    alternatives: { 'as it was filed': setting(counted, box.filed) },
    baselines: { 'invoices without credit notes': setting(counted.filter((taxed) => taxed[figure] > 0)) },
    concealed: filed.documents.map((document) => document.id),
  };
}
