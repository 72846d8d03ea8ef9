import { unique } from '../../../model/collections.js';
import type { Edit } from '../../../model/job.js';
import { varied } from '../../../tasks/jobs/answer-table.js';
import { jobFamily } from '../../../tasks/jobs/maker.js';
import { inCents } from '../../../tasks/makers/echoes.js';
import { foldWords } from '../../../text/folding.js';
import { TITLES } from '../sources/attendance.js';
import type { Meeting } from '../sources/meetings.js';
import { isInTable, itemsOf, type Sum, sumsOf } from '../sources/passages.js';
import { type Payment, paymentsOf } from '../sources/payments.js';
import { periodsOf, registerJob } from './periods.js';

const FILE = 'payments.csv';
const COLUMNS = [
  { name: 'Meeting', type: 'date' },
  { name: 'Payee', type: 'text' },
  { name: 'For', type: 'text' },
  { name: 'Amount', type: 'number' },
] as const;
const MEETINGS = 14;
/** How many meetings before its own may have agreed a payment. */
const LOOK_BACK = 2;
const FILLER = new RegExp(`^(?:${TITLES}|the|and|for|ltd|limited|inc|llc)$`);

export const payments = jobFamily({
  id: 'minutes-payments',
  title: 'Complete the lists of payments from what was agreed',
  divides: 'period',
  needs: 'minutes that list payments whose amounts were agreed at that meeting or just before',
  *make(context) {
    for (const period of periodsOf(context, MEETINGS)) {
      const found = period.meetings.flatMap((meeting, at) => {
        const { lines = [], totals = [] } = paymentsOf(meeting, context.world) ?? {};
        if (period.corrected.has(meeting)) return [];
        const recent = period.meetings.slice(Math.max(0, at - LOOK_BACK), at + 1);
        const items = recent.flatMap(itemsWithSums);
        const doubted = recent.filter((one) => period.corrected.has(one)).flatMap(itemsWithSums);
        const document = meeting.document.id;
        return lines.flatMap((line) => {
          const { row, payee, purpose, amount } = line;
          const agreed = agreedFor(line, items);
          if (agreedFor(line, doubted)) return [];
          if (!agreed || lines.some((other) => other !== line && other.payee === payee)) return [];
          if (
            !context.witnessed(
              agreed,
              ({ value }) => inCents(Number(value)) === inCents(Number(amount.value)),
            )
          )
            return [];
          const edits: Edit[] = [
            { op: 'change', document, id: row, cells: [{ column: amount.column, text: '' }] },
            ...totals.map((id): Edit => ({ op: 'remove', document, id })),
          ];
          const answers = [{ value: agreed.value ?? '', derivation: agreed.derivation }];
          return [{ given: [meeting.date, payee, purpose], answers, edits }];
        });
      });
      const rows = varied(found);
      const edits = rows.flatMap((row) => row.edits);
      const brief =
        `Some amounts are missing from the lists of payments in ${period.named}, and so are those lists' totals. ` +
        `${FILE} lists the lines. Find from the minutes what each payee was to be paid, and put it under Amount as a plain number.`;
      yield* registerJob(
        period,
        { file: FILE, brief, columns: COLUMNS, rows, edits, origin: 'observed' },
        context,
      );
    }
  },
});

interface Item {
  words: ReadonlySet<string>;
  sums: Sum[];
}

function itemsWithSums(meeting: Meeting): Item[] {
  return itemsOf(meeting)
    .filter((item) => !isInTable(meeting, item))
    .map((item) => ({ words: new Set(foldWords(item.text)), sums: sumsOf(meeting, item) }))
    .filter(({ sums }) => sums.length > 0);
}

/** The one sum that the recent minutes give where they name the payee. */
function agreedFor({ payee }: Payment, items: readonly Item[]): Sum | undefined {
  const name = foldWords(payee).filter((word) => word.length > 2 && !FILLER.test(word));
  const naming = items.filter(({ words }) => name.length > 0 && name.every((word) => words.has(word)));
  const sums = naming.flatMap((item) => item.sums);
  const last = sums.at(-1);
  return last?.value && unique(sums.map(({ value }) => value)).length === 1 ? last : undefined;
}
