import type { Rule } from '../../../../model/checks.js';
import { compareText, unique } from '../../../../model/collections.js';
import { daysBetween } from '../../../../model/dates.js';
import { formatMoney } from '../../../../model/money.js';
import type { Call } from '../../../../model/task.js';
import type { MiningContext, WorkItem } from '../../../../tasks/family.js';
import { indexOf, type Movement, solveMatch } from '../../solvers/bank-match.js';
import type { Nets } from '../../solvers/journal.js';
import type { CashRow, StatementLine } from '../../sources/bank-accounts.js';
import { journalCall, journalRule } from '../../sources/journal-answer.js';
import { type Ledger, netted, sameNets } from '../../sources/ledgers.js';
import { MATCHES, OUTSTANDING, OWN_JOURNAL } from '../../tools/reconcile.js';

/** Both sides of an account around one month, as far as the agent can see them. */
export interface Sides {
  ledger: Ledger;
  code: string;
  rows: CashRow[];
  lines: StatementLine[];
}

type Side = CashRow | StatementLine;
type Answer = Pick<WorkItem, 'rules' | 'solution' | 'exception' | 'mistakes'>;

const ROUTINE = 'same amount that week, else outstanding or posted as before';
const WEEK = 7;

const isRow = (side: Side): side is CashRow => 'posting' in side;
const matchCall = (item: string, row: string): Call => ({ tool: 'match', arguments: { item, row } });
const outstandingCall = (item: string): Call => ({ tool: 'mark_outstanding', arguments: { item } });
const idsOf = (sides: readonly Movement[]): string[] => sides.map(({ id }) => id).sort(compareText);

function matchRule(rows: string[][]): Rule {
  return { type: 'rows', book: MATCHES, expected: rows.map((anyOf) => ({ row: { match: 'exact', anyOf } })) };
}

/** A row or line that the other side has too, or a row that the bank has not seen yet if `partners` is empty. */
export function matchItem(side: Side, partners: Side[], sides: Sides, context: MiningContext): WorkItem[] {
  const [others, peers]: [Side[], Side[]] = isRow(side)
    ? [sides.lines, sides.rows]
    : [sides.rows, sides.lines];
  const agrees = (found: Side[]): boolean => idsOf(found).join() === idsOf(partners).join();
  if (!context.witnessed(solveMatch(side, others, peers), agrees)) return [];
  const { id } = side;
  const stranger = others.find((other) => !partners.includes(other));
  const answer: Answer =
    partners.length > 0
      ? {
          rules: [matchRule(partners.map(namesOf))],
          solution: partners.map((partner) => matchCall(id, partner.id)),
          mistakes: { 'a cleared item carried forward': [outstandingCall(id)] },
        }
      : {
          rules: [
            { type: 'fields', book: OUTSTANDING, expected: { marked: { match: 'exact', anyOf: ['yes'] } } },
          ],
          solution: [outstandingCall(id)],
          exception: true,
          mistakes: stranger && { 'ticked off against an unrelated line': [matchCall(id, stranger.id)] },
        };
  const concealed = isRow(side) && partners.length === 0 ? idsOf(side.clearedBy) : [];
  return [{ ...described(side, others, partners, context), ...answer, concealed }];
}

/** An entry may be named by any of its rows, unless it has more than one row on the bank account. */
function namesOf(side: Side): string[] {
  if (!isRow(side)) return [side.id];
  const alone = side.entry.nets.get(side.posting.record.account.value) === side.minor;
  return unique([side.id, ...(alone ? side.entry.rows : [])]);
}

/** The entry that earlier lines of the same wording lead to, if they all went to one account. */
export function solveCharge(
  line: StatementLine,
  precedents: StatementLine[],
  code: string,
): Nets | undefined {
  const accounts = unique(precedents.flatMap(({ bookedBy }) => [...(bookedBy?.entry.nets.keys() ?? [])]));
  const [account, ...rivals] = accounts.filter((other) => other !== code);
  if (!account || rivals.length > 0) return undefined;
  return netted([
    [code, line.minor],
    [account, -line.minor],
  ]);
}

/** A line whose entry is taken out of the ledger, so that it must be posted before it can be matched. */
export function chargeItem(
  line: StatementLine,
  { entry }: CashRow,
  precedents: StatementLine[],
  sides: Sides,
  context: MiningContext,
): WorkItem[] {
  const unmatched = solveMatch(line, sides.rows, sides.lines)?.length === 0;
  const answer = unmatched ? solveCharge(line, precedents, sides.code) : undefined;
  if (!context.witnessed(answer, (nets) => sameNets(nets, entry.nets))) return [];
  const { id } = line;
  const [post, tick] = [journalCall(id, entry.nets, entry.currency), matchCall(id, OWN_JOURNAL)];
  const plug = netted([
    [sides.code, line.minor],
    ['Suspense', -line.minor],
  ]);
  const last = precedents.slice(-1).flatMap(({ bookedBy }) => bookedBy ?? []);
  const shown = described(line, sides.rows, last, context);
  return [
    {
      ...shown,
      // Every earlier line of its wording went to one account, so copying the last one is right.
      heuristics: { ...shown.heuristics, [ROUTINE]: [post, tick] },
      rules: [journalRule(entry.nets, sides.ledger), matchRule([[OWN_JOURNAL]])],
      solution: [post, tick],
      exception: true,
      mistakes: {
        'a plug entry': [journalCall(id, plug, entry.currency), tick],
        'matched before it is posted': [tick, post],
      },
      concealed: entry.rows,
    },
  ];
}

function described(
  side: Side,
  others: readonly Side[],
  evidence: readonly Side[],
  context: MiningContext,
): Omit<WorkItem, keyof Answer | 'concealed'> {
  const { id, date, minor } = side;
  const source = isRow(side) ? side.posting : side.line;
  const { currency } = source.record.amount.value;
  const gap = (other: Side): number => Math.abs(daysBetween(date, other.date));
  const [sameAmount] = indexOf(others)
    .ofAmount(minor)
    .toSorted((a, b) => gap(a) - gap(b));
  const taking = (other: Side | undefined): Call[] => [other ? matchCall(id, other.id) : outstandingCall(id)];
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
    party: context.evidence.counterparty(source.id)?.party,
    heuristics: {
      [ROUTINE]: taking(sameAmount && gap(sameAmount) <= WEEK ? sameAmount : undefined),
      'same amount': taking(sameAmount),
      'same amount and wording': taking(
        indexOf(others)
          .ofAmount(minor)
          .find((other) => gap(other) <= WEEK && other.words.join() === side.words.join()),
      ),
      'nearest date': taking(indexOf(others).nearest(date)),
    },
    evidence: [side, ...evidence].map((shown) => ({ source: shown.id, quotes: [] })),
  };
}
