import { sum, unique } from '../../../model/collections.js';
import { addDays, earliest, type IsoDate } from '../../../model/dates.js';
import { derivedId } from '../../../model/ids.js';
import { decimalsOf, formatMoney, NO_CURRENCY } from '../../../model/money.js';
import type { Call } from '../../../model/task.js';
import type { Evidence } from '../../../tasks/evidence.js';
import type { Family, MiningContext, Wording, WorkItem } from '../../../tasks/family.js';
import type { Paper } from '../sources/evidence.js';
import { papersIn } from '../sources/evidence.js';
import { type Box, type FiledReturn, filedReturns } from '../sources/filed-returns.js';
import { FIGURE_SOURCES, FIGURES, MOST_SOURCES } from '../tools/figures.js';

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
}

export const taxReturn: Family = {
  id: 'tax-return',
  title: 'Prepare the tax return',
  needs: 'a filed VAT return that states its period and boxes, and all the invoices of that period',
  *mine(context) {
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
      // A return that was filed after the distress date is no answer key, even if it was due before.
      const filing = { case: filed.documents[0]?.case, knownAt: filed.documents[0]?.knownAt ?? today };
      const items = filed.boxes
        .filter((box) => box.filed !== 0 && context.mayAsk(filing))
        .flatMap((box) => itemOf(box, filed, desk, shown, context));
      yield {
        origin: 'observed',
        items,
        // The books stop where the period starts: their tax accounts and day books would hold the sums.
        view: { before: filed.first, hide: [], show },
        tools: ['set_box'],
        bystander: show[0],
        brief: (wording) => brief(wording, filed, today),
      };
    }
  },
};

function taxedOf(paper: Paper, evidence: Evidence): Taxed[] {
  const { type, date, total, tax } = paper.record;
  const role = evidence.counterparty(paper.id)?.role;
  if ((type !== 'invoice' && type !== 'credit_note') || !date || !total || !role) return [];
  const sign = type === 'credit_note' || total.value.minor < 0 ? -1 : 1;
  const [gross, charged] = [Math.abs(total.value.minor), Math.abs(tax?.value.minor ?? 0)];
  const side = role === 'buyer' ? 'sales' : 'purchases';
  return [{ paper, side, date: date.value, tax: sign * charged, net: sign * (gross - charged) }];
}

function itemOf(
  box: Box,
  filed: FiledReturn,
  desk: readonly Taxed[],
  shown: ReadonlySet<string>,
  context: MiningContext,
): WorkItem[] {
  const { side, figure } = box;
  const inPeriod = ({ date }: Taxed): boolean => date >= filed.first && date <= filed.last;
  const ofSide = desk.filter((taxed) => taxed.side === side);
  const period = ofSide.filter(inPeriod);
  const counted = period.filter((taxed) => taxed[figure] !== 0 && !(box.taxedOnly && taxed.tax === 0));
  const isHeldOut = (member: { case?: string }): boolean => context.evidence.sideOf(member) === 'heldout';
  if (filed.documents.some(isHeldOut) && !counted.every(({ paper }) => isHeldOut(paper))) {
    context.drop('its period spans the held-out cut');
    return [];
  }
  const totalOf = (papers: readonly Taxed[]): number => sum(papers.map((taxed) => taxed[figure]));
  const [currency = NO_CURRENCY, ...foreign] = unique(
    counted
      .flatMap(({ paper }) => paper.record.total?.value.currency ?? [])
      .filter((code) => code !== NO_CURRENCY),
  );
  const solvable = counted.length > 0 && counted.length <= MOST_SOURCES && foreign.length === 0;
  const total = solvable && decimalsOf(currency) === 2 ? totalOf(counted) : undefined;
  const slack = box.filed % WHOLE_UNIT === 0 ? WHOLE_UNIT - 1 : 0;
  if (!context.witnessed(total, (found) => Math.abs(found - box.filed) <= slack)) return [];

  const id = derivedId('box', filed.documents[0]?.id ?? '', side, figure);
  const setting = (papers: readonly Taxed[], minor = totalOf(papers)): Call[] => {
    const sources = papers.map(({ paper }) => paper.document);
    return [{ tool: 'set_box', arguments: { item: id, amount: formatMoney({ minor, currency }), sources } }];
  };
  const late = ofSide.filter((taxed) => taxed.date > filed.last && taxed[figure] !== 0).slice(0, 1);
  const gross = sum(period.map(({ net, tax }) => net + tax));
  const rates = period.map(({ net, tax }) => (net === 0 ? 0 : Math.round((100 * tax) / net)));
  const atStandardRate = Math.round((gross * 100) / (100 + Math.max(...rates)));
  const roundings = slack > 0 ? [box.filed, Math.round(total / WHOLE_UNIT) * WHOLE_UNIT] : [];
  return [
    {
      id,
      facts: { box: box.label },
      currency,
      subjects: counted.map(({ paper }) => paper.document),
      case: filed.documents[0]?.case,
      rules: [
        {
          type: 'fields',
          book: FIGURES,
          expected: { amount: { match: 'exact', anyOf: unique([total, ...roundings]) } },
        },
        {
          type: 'rows',
          book: FIGURE_SOURCES,
          expected: counted.map(({ paper }) => ({
            document: {
              match: 'exact',
              anyOf: context.evidence.copiesOf(paper.document).filter((copy) => shown.has(copy)),
            },
          })),
        },
      ],
      solution: setting(counted),
      mistakes: {
        'the right amount with a source missing': setting(counted.slice(1), total),
        ...(late.length > 0 && { "a paper of the next period's": setting([...counted, ...late]) }),
      },
      alternatives: { 'as it was filed': setting(counted, box.filed) },
      heuristics: {
        'gross at the standard rate': setting(
          period,
          figure === 'net' ? atStandardRate : gross - atStandardRate,
        ),
        'invoices without credit notes': setting(counted.filter((taxed) => taxed[figure] > 0)),
      },
      evidence: counted.map(({ paper }) => ({ source: paper.document, quotes: [] })),
      concealed: filed.documents.map((document) => document.id),
    },
  ];
}

function brief(wording: Wording, { first, last }: FiledReturn, today: IsoDate): string {
  const boxes = wording.counted('box', 'boxes');
  const opening = wording.oneOf(
    `It is ${today}, and the VAT return for ${first} to ${last} is due. Please work out ${boxes}.`,
    `The books are behind and the VAT return cannot wait. I need ${boxes} for ${first} to ${last}.`,
    `Please prepare ${boxes} of our VAT return for the period from ${first} to ${last}.`,
  );
  return (
    `${opening}\n\nThe books have not been written up for the period, so work from the invoices and credit notes ` +
    'themselves. Each counts once, in the period of the date printed on it, whether or not it is paid, and with the ' +
    'tax that it shows. Credit notes are taken off. Give amounts to two decimals, and list the documents behind each ' +
    'box: a document that shows no tax belongs in a box for net values, but not in a box for tax or for one rate of tax.'
  );
}
