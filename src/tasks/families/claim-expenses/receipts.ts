import { compareText, groupBy } from '../../../model/collections.js';
import type { IsoDate } from '../../../model/dates.js';
import { foldWords, nameWords } from '../../../model/folding.js';
import type { Money } from '../../../model/money.js';
import type { Evidence, Paper, RecordOf } from '../../evidence.js';
import type { ClaimPrecedent } from '../../solvers/expense-claim.js';
import { folderOf } from '../../sources/folders.js';

type ClaimRow = RecordOf<'list_row'>;

export interface Receipt extends ClaimPrecedent {
  /** Its document. */
  id: string;
  paper: Paper;
  date: IsoDate;
  money: Money;
  folder: string;
  row?: ClaimRow;
  /** Rows of its day and merchant that cannot be told apart. */
  inDoubt?: true;
}

/** Oldest first. A receipt meets its row by day and merchant alone, so that the amount is left to be witnessed. */
export function receiptsOf(evidence: Evidence): Receipt[] {
  const receipts = evidence.papers().flatMap((paper) => receiptOf(paper, evidence));
  if (receipts.length === 0) return [];
  const rowsOn = groupBy(evidence.records('list_row'), ({ row, record }) =>
    row && record.amount ? record.date?.value : undefined,
  );
  const visits = groupBy(receipts, ({ date, merchant }) => `${date}/${merchant}`);
  return receipts
    .map((receipt): Receipt => {
      const [word = ''] = receipt.merchant.split(' ').filter((part) => part.length > 3);
      const [row, ...rivals] = (rowsOn.get(receipt.date) ?? []).filter(({ record }) =>
        foldWords(`${record.party?.value ?? ''} ${record.text?.value ?? ''}`).includes(word),
      );
      if (!row) return receipt;
      if (rivals.length > 0 || visits.get(`${receipt.date}/${receipt.merchant}`)?.length !== 1)
        return { ...receipt, inDoubt: true };
      const claimed = {
        minor: Math.abs(row.record.amount?.value.minor ?? 0),
        category: row.record.category?.value,
      };
      return { ...receipt, row, claimed };
    })
    .sort((a, b) => compareText(a.date, b.date) || compareText(a.id, b.id));
}

function receiptOf(paper: Paper, evidence: Evidence): Receipt[] {
  const { type, date, total, seller } = paper.record;
  if (type !== 'receipt' || !date || !total || total.value.minor <= 0) return [];
  const [id, money] = [paper.document, total.value];
  const merchant = nameWords(seller?.value ?? '').join(' ');
  return [
    { id, paper, date: date.value, money, total: money.minor, merchant, folder: folderOf(id, evidence) },
  ];
}
