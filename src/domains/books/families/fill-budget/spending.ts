import { compareText, groupBy, sum } from '../../../../model/collections.js';
import type { IsoDate } from '../../../../model/dates.js';
import { isMisdated } from '../../../../model/records.js';
import type { Evidence, RecordOf } from '../../../../tasks/evidence.js';
import { foldText, foldWords } from '../../../../text/folding.js';
import { folderOf } from '../../sources/folders.js';

export interface Spend {
  line: RecordOf<'bank_line'>;
  row: string;
  date: IsoDate;
  /** Positive for money out. */
  minor: number;
  payee: string;
  /** Folded. */
  heading?: string;
  /** It stands next to a line with a stray date, which may belong to its month. */
  besideStray?: boolean;
}

/** By folder, which keeps contributors apart, the lines of statements that their holder gave headings. Oldest first. */
export function headedStatements(evidence: Evidence): Spend[][] {
  const lines = evidence.records('bank_line');
  const headed = new Set(lines.flatMap(({ document, record }) => (record.category ? document : [])));
  const spends = lines.flatMap((line, at): Spend[] => {
    const { date, amount, party, text, category } = line.record;
    if (!line.row || !headed.has(line.document) || isMisdated(line.record)) return [];
    const payee = foldWords((party ?? text).value)
      .filter((word) => !/\d/.test(word))
      .join(' ');
    const heading = category && foldText(category.value);
    const besideStray = [lines[at - 1], lines[at + 1]].some(
      (other) => other?.document === line.document && isMisdated(other.record),
    );
    return [
      { line, row: line.row, date: date.value, minor: -amount.value.minor, payee, heading, besideStray },
    ];
  });
  return [...groupBy(spends, ({ line }) => folderOf(line.document, evidence)).values()].map((own) =>
    own.sort((a, b) => compareText(a.date, b.date)),
  );
}

export const totalOf = (spends: readonly Spend[]): number => sum(spends.map(({ minor }) => minor));
