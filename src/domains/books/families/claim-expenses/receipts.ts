import { compareText, groupBy, unique } from '../../../../model/collections.js';
import { daysBetween, type IsoDate } from '../../../../model/dates.js';
import type { Evidence, RecordOf } from '../../../../tasks/evidence.js';
import { foldWords } from '../../../../text/folding.js';
import { nameWords } from '../../../../text/legal-forms.js';
import type { Paper } from '../../sources/evidence.js';
import { papersIn } from '../../sources/evidence.js';
import { folderOf } from '../../sources/folders.js';
import { isWitnessed } from '../../sources/witnessed.js';

type ClaimRow = RecordOf<'list_row'>;

export interface Receipt {
  /** Its document. */
  id: string;
  paper: Paper;
  date: IsoDate;
  merchant: string;
  total: number;
  folder: string;
  /** The row of the claim that lists it. */
  row?: ClaimRow;
  /** Some rows of a claim may be for this receipt, but none certainly is. */
  inDoubt?: true;
}

const CLAIMED_WITHIN_DAYS = 120;

export const sizeOf = ({ record }: ClaimRow): number => Math.abs(record.amount?.value.minor ?? 0);
const dayOf = ({ record }: ClaimRow): IsoDate => record.date?.value ?? '';

/** Oldest first. A receipt is matched to a claim's row by its day, and by its merchant or else its total. */
export function receiptsOf(evidence: Evidence): Receipt[] {
  const receipts = papersIn(evidence).flatMap((paper) => receiptOf(paper, evidence));
  if (receipts.length === 0) return [];
  const rows = evidence.records('list_row').filter(({ row, record }) => row && record.amount && record.date);
  const rowsOn = groupBy(rows, ({ record }) => record.date?.value);
  const daysOf = new Map([...groupBy(rows, sizeOf)].map(([size, same]) => [size, unique(same.map(dayOf))]));
  const visits = groupBy(receipts, ({ date, merchant }) => `${date}/${merchant}`);
  // "It was never claimed" must not rest on a day or a merchant that we misread.
  const mayBeClaimed = ({ date, total, paper }: Receipt): boolean =>
    !isWitnessed(paper.record.total, paper, evidence) ||
    (daysOf.get(total) ?? []).some((day) => Math.abs(daysBetween(date, day)) <= CLAIMED_WITHIN_DAYS);
  return receipts
    .map((receipt): Receipt => {
      const [word = ''] = receipt.merchant.split(' ').filter((part) => part.length > 3);
      const sameDay = rowsOn.get(receipt.date) ?? [];
      const naming = sameDay.filter(({ record }) =>
        foldWords(`${record.party?.value ?? ''} ${record.text?.value ?? ''}`).includes(word),
      );
      const [row, ...rivals] =
        naming.length > 0 ? naming : sameDay.filter((one) => sizeOf(one) === receipt.total);
      if (!row) return mayBeClaimed(receipt) ? { ...receipt, inDoubt: true } : receipt;
      if (rivals.length > 0 || visits.get(`${receipt.date}/${receipt.merchant}`)?.length !== 1)
        return { ...receipt, inDoubt: true };
      return { ...receipt, row };
    })
    .sort((a, b) => compareText(a.date, b.date) || compareText(a.id, b.id));
}

function receiptOf(paper: Paper, evidence: Evidence): Receipt[] {
  const { type, date, total, seller } = paper.record;
  if (type !== 'receipt' || !date || !total || total.value.minor <= 0) return [];
  const id = paper.document;
  const merchant = nameWords(seller?.value ?? '').join(' ');
  return [
    { id, paper, date: date.value, total: total.value.minor, merchant, folder: folderOf(id, evidence) },
  ];
}
