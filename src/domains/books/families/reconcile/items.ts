import { extended, unique } from '../../../../model/collections.js';
import { addDays, daysBetween } from '../../../../model/dates.js';
import type { Derivation } from '../../../../model/derivation.js';
import { formatMoney } from '../../../../model/money.js';
import type { Evidence } from '../../../../tasks/evidence.js';
import {
  amount,
  asBefore,
  cell,
  counted,
  Fact,
  type Item,
  plus,
  Reference,
  RIVALLED,
  signed,
  words,
  write,
} from '../../../../tasks/items/index.js';
import { journal } from '../../derive/journal.js';
import type { CashRow, Movement, StatementLine } from '../../sources/bank-accounts.js';
import type { Posting } from '../../sources/evidence.js';
import { type Ledger, minorOf, netted } from '../../sources/ledgers.js';
import { OWN_JOURNAL } from '../../tools/reconcile.js';

export const CLEARS_WITHIN_DAYS = 7;
const SAME_AMOUNT = 'the same amount and most alike wording, else outstanding or posted as before';

type Side = CashRow | StatementLine;

/** Both sides of an account around one month, by amount, as far as the agent can see them. */
export interface Sides {
  ledger: Ledger;
  code: string;
  statements: string[];
  rows: Map<number, CashRow[]>;
  lines: Map<number, StatementLine[]>;
}

const isRow = (side: Side): side is CashRow => 'posting' in side;
const recordOf = (side: Side) => (isRow(side) ? side.posting : side.line);
const gap = (a: Movement, b: Movement): number => Math.abs(daysBetween(a.date, b.date));
const isNear = (a: Movement, b: Movement): boolean => gap(a, b) <= CLEARS_WITHIN_DAYS;
const matching = (row: string | Reference) => write('match', { row });

/** A bank cuts names short, so a word also agrees with its beginning. */
function sharedWords(a: Movement, b: Movement): number {
  return a.words.filter((word) => b.words.some((other) => word.startsWith(other) || other.startsWith(word)))
    .length;
}

/** Of the other side's movements with its amount, the near ones that read most like it, and like no twin of it more. */
export function likeliest(
  movement: Movement,
  equal: readonly Movement[] = [],
  twins: readonly Movement[] = [],
): Movement[] {
  const free = equal.filter(
    (other) =>
      isNear(movement, other) &&
      !twins.some((twin) => isNear(twin, other) && sharedWords(twin, other) > sharedWords(movement, other)),
  );
  const best = Math.max(...free.map((other) => sharedWords(movement, other)));
  return free.filter((other) => sharedWords(movement, other) === best);
}

/** A row or line that the other side has too, or a row that the bank has not seen yet if `partners` is empty. */
export function matchItem(side: Side, partners: Side[], sides: Sides, evidence: Evidence): Item {
  const item = described(side, partners, sides, evidence);
  if (partners.length > 0) {
    const total = plus(...partners.map((partner) => cell(recordOf(partner).id, 'amount')));
    return extended(item, {
      answer: partners.flatMap((partner) => matching(new Reference(namesOf(partner)))),
      because: [amount(side.minor, item.currency, total)],
      mistakes: { 'a cleared item carried forward': write('mark_outstanding') },
    });
  }
  const onStatement = counted(sides.statements, 'bank_line', [
    { column: 'amount', is: 'equals', value: String(Number(amount(side.minor, item.currency).value)) },
    { column: 'date', is: 'from', value: addDays(side.date, -CLEARS_WITHIN_DAYS) },
  ]);
  return extended(item, {
    answer: write('mark_outstanding'),
    because: [new Fact('0', onStatement)],
    exception: true,
    concealed: isRow(side) ? side.clearedBy.map(({ id }) => id) : [],
  });
}

/** An entry may be named by any of its rows, unless it has more than one row on the bank account. */
function namesOf(side: Side): string[] {
  if (!isRow(side)) return [side.id];
  const alone = side.entry.nets.get(side.posting.record.account.value) === side.minor;
  return unique([side.id, ...(alone ? side.entry.rows : [])]);
}

/** The account to which a line was posted, if all earlier lines of its wording went there too. */
export function usualAccount(
  line: StatementLine,
  earlier: readonly Posting[],
  code: string,
): Derivation | undefined {
  const postings = [...(line.bookedBy?.entry.postings ?? []), ...earlier].filter(
    ({ record }) => record.account.value !== code,
  );
  const agree = unique(postings.map(({ record }) => record.account.value)).length === 1;
  return agree
    ? asBefore(
        postings.slice(1).map(({ id }) => id),
        'account',
      )
    : undefined;
}

/** A line whose entry is taken out of the ledger, so that it must be posted before it can be matched. */
export function chargeItem(
  line: StatementLine,
  { entry }: CashRow,
  usual: Derivation,
  sides: Sides,
  evidence: Evidence,
): Item {
  const { code, ledger } = sides;
  const post = journal(entry.nets, entry.currency, (account) => ({
    account:
      account === code
        ? new Reference(ledger.spellings(code), 'text')
        : words(ledger.spellings(account), usual),
    net: signed(account === code ? 1 : -1, cell(line.line.id, 'amount')),
  }));
  const [tick, plug] = [
    matching(OWN_JOURNAL),
    netted([
      [code, line.minor],
      ['Suspense', -line.minor],
    ]),
  ];
  return {
    ...described(line, [], sides, evidence),
    answer: [...post, ...tick],
    exception: true,
    baselines: { [SAME_AMOUNT]: [...post, ...tick] },
    mistakes: {
      'a plug entry': [...journal(plug, entry.currency), ...tick],
      'matched before it is posted': [...tick, ...post],
    },
    concealed: entry.rows,
  };
}

function described(
  side: Side,
  partners: readonly Side[],
  { rows, lines }: Sides,
  evidence: Evidence,
): Item & { currency: string } {
  const { id, date, minor } = side;
  const source = recordOf(side);
  const { currency } = source.record.amount.value;
  const [others = [], twins] = (isRow(side) ? [lines, rows] : [rows, lines]).map(
    (all) => all.get(minor) ?? [],
  );
  const likely = likeliest(side, others, twins);
  // Many sets of lines may add up to one row, so its entry must list the parts.
  const isPart = (part: Side): boolean =>
    isRow(side) && side.entry.postings.some((line) => minorOf(line) === -part.minor);
  const isPlain =
    partners.length === 1
      ? likely.length === 1 && likely[0] === partners[0]
      : likely.length === 0 && partners.every(isPart);
  return {
    id,
    facts: {
      from: isRow(side) ? 'ledger' : 'statement',
      date,
      text: source.record.text?.value ?? '',
      [minor > 0 ? 'money in' : 'money out']: formatMoney({ minor: Math.abs(minor), currency }),
    },
    currency,
    subjects: [id],
    case: source.case,
    party: evidence.counterparty(source.id)?.party,
    doubt: !(isPlain && partners.every((partner) => isNear(side, partner))) && RIVALLED,
    baselines: { [SAME_AMOUNT]: likely[0] ? matching(likely[0].id) : write('mark_outstanding') },
  };
}
