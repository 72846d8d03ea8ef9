import { unique } from '../../../model/collections.js';
import type { Derivation } from '../../../model/derivation.js';
import type { Edit } from '../../../model/job.js';
import type { Answer, AnswerRow } from '../../../tasks/jobs/answer-table.js';
import { jobFamily } from '../../../tasks/jobs/maker.js';
import { inCents } from '../../../tasks/makers/echoes.js';
import { correctionsIn, isInCorrection } from '../sources/corrections.js';
import type { Meeting } from '../sources/meetings.js';
import { isInTable, itemsOf, type Sum, sumsOf } from '../sources/passages.js';
import { paymentsOf } from '../sources/payments.js';
import { periodsOf, registerJob } from './periods.js';

const FILE = 'reconciliation.csv';
const COLUMNS = [
  { name: 'Meeting', type: 'date' },
  { name: 'Balance', type: 'number' },
  { name: 'Payments', type: 'number' },
  { name: 'Other movements', type: 'number' },
] as const;
const MEETINGS = 9;
/** A balance under this share of the usual largest one is that of another account. */
const MINOR_ACCOUNT = 0.2;

const BALANCE = /\b(balance|in the bank|funds stood at)\b/i;
const BANK = /\b(bank|account|statement|checking|treasurer)/i;
const UNCLEARED = /\b(un-?)?(presented|outstanding|cleared|cashed)\b/i;

interface Figure {
  cents: number;
  derivation: Derivation;
}

export const balances = jobFamily({
  id: 'minutes-reconciliation',
  title: 'Reconcile the bank balance from meeting to meeting',
  divides: 'period',
  needs: 'minutes that report the bank balance and list the payments',
  *make(context) {
    for (const period of periodsOf(context, MEETINGS)) {
      const { meetings, series } = period;
      const reports = meetings.map(balanceReports);
      const largest = reports.flatMap(
        (own) => own.flatMap(({ sums }) => sums.map(centsOf)).sort((a, b) => b - a)[0] ?? [],
      );
      const usual = largest.sort((a, b) => a - b)[largest.length >> 1] ?? 0;
      const read = meetings.map((meeting, at) => {
        if (period.corrected.has(meeting)) return { meeting };
        const [own = [], corrections] = [reports[at], correctionsIn(meeting)];
        const mayBeEarlier = own.some(({ sums }) => sums.some((sum) => isInCorrection(corrections, sum)));
        return {
          meeting,
          balance: mayBeEarlier ? undefined : bookBalance(own, usual * MINOR_ACCOUNT),
          payments: paymentsOf(meeting, context.world)?.total,
        };
      });
      if (!read.some(({ balance }) => balance)) continue;
      const rows = read.map(({ meeting, balance, payments }, at): AnswerRow => {
        const last = read[at - 1];
        const follows = last && series.meetings[series.meetings.indexOf(meeting) - 1] === last.meeting;
        const moved =
          follows &&
          balance &&
          last.balance &&
          last.payments &&
          movement(balance, last.balance, last.payments);
        return { given: [meeting.date], answers: [balance, payments, moved || undefined].map(answerOf) };
      });
      const edits = read.flatMap(({ meeting, balance, payments }): Edit[] => [
        ...(balance?.stated ? blotted(meeting, balance.stated) : []),
        ...(payments ? [{ op: 'remove' as const, document: meeting.document.id, id: payments.row }] : []),
      ]);
      const brief =
        `Reconcile our funds from ${period.named}. Some totals have been taken out of them. ${FILE} lists the meetings. ` +
        'Balance is the latest bank balance reported to the meeting for the account that holds most, less any cheques reported as not ' +
        "yet presented. Payments is the total of that meeting's list of payments. Other movements is what else must have come " +
        "in (positive) or gone out (negative) since the meeting before: this Balance, less that meeting's Balance, plus that meeting's Payments.";
      yield* registerJob(period, { file: FILE, brief, columns: COLUMNS, rows, edits }, context);
    }
  },
});

const centsOf = ({ value }: Sum): number => inCents(Number(value ?? 0));

const answerOf = (figure: Figure | undefined): Answer =>
  figure ? { value: String(figure.cents / 100), derivation: figure.derivation } : { value: '' };

function movement(balance: Figure, before: Figure, paid: Figure): Figure {
  return {
    cents: balance.cents - before.cents + paid.cents,
    derivation: {
      op: 'add',
      of: [{ op: 'subtract', of: [balance.derivation, before.derivation] }, paid.derivation],
    },
  };
}

interface Report {
  text: string;
  sums: Sum[];
}

/** The items that give a balance, or an amount that has not cleared. */
function balanceReports(meeting: Meeting): Report[] {
  return itemsOf(meeting)
    .filter((item) => !isInTable(meeting, item))
    .filter(
      ({ text }) =>
        (BALANCE.test(text) && BANK.test(text)) || (/\b(cheque|check)/i.test(text) && UNCLEARED.test(text)),
    )
    .map((item) => ({ text: item.text, sums: sumsOf(meeting, item) }))
    .filter(({ sums }) => sums.length > 0);
}

/**
 * The main account's balance: the result of a reconciliation that adds up, or the only balance that is reported.
 * Two statements with no reconciliation leave it open.
 */
function bookBalance(reports: readonly Report[], least: number): (Figure & { stated?: Sum }) | undefined {
  const main = reports.filter(
    ({ text, sums }) => UNCLEARED.test(text) || sums.some((sum) => centsOf(sum) >= least),
  );
  const sums = main.flatMap((report) => report.sums);
  const [first] = sums;
  if (
    !first ||
    sums.some(({ value }) => !value) ||
    main.some(({ text }) => /overdra|debit balance/i.test(text))
  )
    return undefined;
  if (unique(sums.map(centsOf)).length === 1) {
    const isOfBank = main.some(({ text }) => BALANCE.test(text));
    return isOfBank && centsOf(first) >= least
      ? { cents: centsOf(first), derivation: first.derivation }
      : undefined;
  }
  const [reconciled, another] = main.filter(({ text }) => UNCLEARED.test(text));
  const [bank, uncleared, stated, more] = reconciled?.sums ?? [];
  if (!bank || !uncleared || !stated || more || another) return undefined;
  const cents = centsOf(bank) - centsOf(uncleared);
  return cents === centsOf(stated)
    ? { cents, derivation: { op: 'subtract', of: [bank.derivation, uncleared.derivation] }, stated }
    : undefined;
}

/** The text keeps its length, since a printed page's layout points into it. */
function blotted({ segments }: Meeting, { start, end }: Sum): Edit[] {
  return segments
    .filter((segment) => segment.start <= start && end <= segment.end)
    .map(({ id, document, text, start: offset }) => ({
      op: 'change',
      document,
      id,
      text: text.slice(0, start - offset) + '_'.repeat(end - start) + text.slice(end - offset),
    }));
}
