import { groupBy } from '../../../model/collections.js';
import { addDays, type IsoDate } from '../../../model/dates.js';
import type { Evidence, RecordOf } from '../../../tasks/evidence.js';
import { shared } from '../../../tasks/findings.js';
import { sizeKey } from '../look-up-keys.js';
import type { Paper } from './evidence.js';
import { monthOf } from './ledgers.js';

/** People date a row by the order, the delivery or the receipt's name, so it may be a little older than its paper. */
const ECHOES_WITHIN_DAYS = 60;

type Row = RecordOf<'list_row' | 'bank_line' | 'posting'>;

const keyOf = (minor: number, day: IsoDate): string => `${Math.abs(minor)}/${day.slice(0, 7)}`;

/** The rows just before a paper's day that have its total. They may be its witnesses, and would give it away. */
export function echoingRows({ record: { total }, knownAt }: Paper, evidence: Evidence): string[] {
  if (!total || !knownAt) return [];
  const index = shared(evidence, 'rows by size and month', () =>
    groupBy<Row, string>(
      [...evidence.records('list_row'), ...evidence.records('bank_line'), ...evidence.records('posting')],
      ({ record: { amount }, knownAt: day }) => amount && day && keyOf(amount.value.minor, day),
    ),
  );
  const months = new Set(
    [0, 20, 40, ECHOES_WITHIN_DAYS].map((days) => keyOf(total.value.minor, addDays(knownAt, -days))),
  );
  const outside = evidence.elsewhere(['list_row', 'bank_line', 'posting'], [sizeKey(total.value.minor)], {
    since: monthOf(addDays(knownAt, -ECHOES_WITHIN_DAYS)).first,
    before: monthOf(knownAt).next,
  });
  return [...[...months].flatMap((key) => index.get(key) ?? []), ...outside].flatMap(({ row }) => row ?? []);
}
