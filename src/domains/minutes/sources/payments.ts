import { sum } from '../../../model/collections.js';
import type { Derivation } from '../../../model/derivation.js';
import type { WorldCell } from '../../../model/world.js';
import type { World } from '../../../runtime/world/world.js';
import { inCents } from '../../../tasks/makers/echoes.js';
import { parseAmount, readDecimal } from '../../../text/amounts.js';
import type { Meeting } from './meetings.js';

export interface Payment {
  row: string;
  payee: string;
  /** The line's other words. */
  purpose: string;
  amount: WorldCell;
}

export interface PaymentList {
  lines: Payment[];
  /** The rows that are no payments, such as totals. */
  totals: string[];
  /** Set if people wrote one total, after the last line, and the lines add up to it. */
  total?: { row: string; cents: number; derivation: Derivation };
}

const PAYING = /payment|payable|paid|cheque|check|bills|expenditure|disbursement|payee/i;
const LEAD_LENGTH = 200;

const centsIn = (cell: WorldCell | undefined): number | undefined => {
  const amount = cell && parseAmount(cell.text);
  const decimal = cell?.value ?? (amount && readDecimal(amount));
  return decimal === undefined ? undefined : inCents(Number(decimal));
};

/** The meeting's one table of payments, as the reader of tables in text found it. */
export function paymentsOf(meeting: Meeting, world: World): PaymentList | undefined {
  const lists = (world.file(meeting.document.id)?.tables ?? []).flatMap(({ columns }, table) => {
    const rows = meeting.segments.filter(({ row }) => row?.table === table);
    const lead = meeting.text.slice(Math.max(0, (rows[0]?.start ?? 0) - LEAD_LENGTH), rows[0]?.end);
    const numbers = columns.filter(({ type }) => type === 'number');
    const money =
      numbers.length === 1 ? numbers[0] : numbers.find(({ name }) => /amount|total|gross/i.test(name));
    return money && PAYING.test(lead) ? [{ rows, columns, money: money.column }] : [];
  });
  const [list, other] = lists;
  if (!list || other) return undefined;
  const { rows, columns, money } = list;
  const amountOf = ({ row }: (typeof rows)[number]) => row?.cells.find(({ column }) => column === money);
  const worded = columns.filter(({ type, name }) => type === 'text' && !/\b(no|number|ref)\b/i.test(name));
  const lines = rows.flatMap((segment): Payment[] => {
    const amount = amountOf(segment);
    const [payee = '', ...rest] = worded.map(
      ({ column }) => segment.row?.cells.find((cell) => cell.column === column)?.text ?? '',
    );
    return segment.row?.data && amount
      ? [{ row: segment.id, payee, purpose: rest.join(' ').trim(), amount }]
      : [];
  });
  const totals = rows.filter((segment) => !segment.row?.data && centsIn(amountOf(segment)) !== undefined);
  const [stated] = totals;
  const cents = sum(lines.map(({ amount }) => centsIn(amount) ?? Number.NaN));
  const ties = stated && stated === rows.at(-1) && centsIn(amountOf(stated)) === cents;
  const added: Derivation = { op: 'add', of: lines.map(({ row }) => ({ op: 'cell', row, column: money })) };
  return {
    lines,
    totals: totals.map(({ id }) => id),
    total: ties ? { row: stated.id, cents, derivation: added } : undefined,
  };
}
