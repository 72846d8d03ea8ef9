import { extended, groupBy, obtained, perObject, unique } from '../../../../model/collections.js';
import type { Derivation } from '../../../../model/derivation.js';
import type { Dice } from '../../../generate/dice.js';
import { bySubtlety, type Fault, type Opening, together } from '../faults.js';
import { type Amount, type Entry, isPayment, type Label } from './entries.js';
import { FEWEST_ALIKE, fitsRate, taxOf, taxWithin } from './habits.js';
import { doubled, dropped, miswritten } from './mending.js';
import type { Correction } from './own-records.js';
import { asWritten, negated, type Survey, type Witness } from './survey.js';
import type { Hand, Miswriting } from './writing.js';

/** What the slips of one audit are made from. */
export interface Ledger {
  survey: Survey;
  hand: Hand;
  corrections: readonly Correction[];
  /** The entries of the audited period, by file. */
  period: readonly Entry[];
}

/** How each amount of an entry follows from other records. */
export interface Explanation extends Omit<Witness, 'derivation'> {
  amounts: Derivation[];
  /** This one stays as it is, and shows where the slip lies. */
  kept?: Amount;
}

const MOST_DONORS = 12;
/** A slip is repeated in at most so many entries in a row, and its habit has so many entries for each of them. */
const [MOST_REPEATS, HABIT_PER_REPEAT] = [4, 8];

/** The wrong sizes that a right one may be written as. */
const MISREADINGS: Record<string, (digits: string, others: number[]) => number[]> = {
  'swapped-digits': (digits) =>
    [...digits.slice(1)]
      .map((digit, at) => digits.slice(0, at) + digit + digits.charAt(at) + digits.slice(at + 2))
      .filter((text) => !text.startsWith('0'))
      .map(Number),
  'slipped-decimal': (digits) =>
    [10, 100, 0.1, 0.01]
      .map((factor) => Number((Number(digits) * factor).toFixed(2)))
      .filter(Number.isInteger),
  'misread-digit': (digits) =>
    [...digits].flatMap((digit, at) =>
      ['17', '38', '56', '49', '68', '23']
        .filter((pair) => pair.includes(digit))
        .map((pair) => Number(digits.slice(0, at) + pair.replace(digit, '') + digits.slice(at + 1))),
    ),
  'copied-amount': (_, others) => others,
};

const positionsOf = perObject(
  (entries: readonly Entry[]) => new Map(entries.map((entry, at) => [entry, at])),
);
const labelPositions = perObject(
  (uses: readonly { label: Label }[]) => new Map(uses.map(({ label }, at) => [label, at])),
);

type Donor = { like: Entry; as: Label };
const standInsFor = perObject((_: readonly Donor[]) =>
  perObject((_: Entry['layout']) => new Map<string, Donor[]>()),
);

/** The labels that each habit confirms, in the whole book. */
const usesByHabit = perObject((survey: Survey) =>
  groupBy(
    survey.entries.flatMap((entry) => entry.labels.map((label) => ({ entry, label }))),
    ({ label }) => (survey.labels.has(label) ? keyOf(label, survey) : undefined),
  ),
);

export function openingsOf(ledger: Ledger): Opening[] {
  const { survey, period } = ledger;
  const byRoles = groupBy(period, rolesOf);
  const labels = period.flatMap((like) => like.labels.map((as) => ({ like, as })));
  const habits = usesByHabit(survey);
  return period
    .filter((entry) => entry.askable && !survey.isOdd(entry))
    .flatMap((entry) => {
      const relabelled = entry.labels.flatMap((label) =>
        labelSlips(entry, label, labels, habits.get(keyOf(label, survey)) ?? [], ledger),
      );
      // Where payments are the evidence, the brief says that their days and amounts are right.
      if (survey.rules.has('payments') && isPayment(entry)) return relabelled;
      const alike = byRoles.get(rolesOf(entry)) ?? [];
      const explanation = explain(entry, survey);
      const rated = rateSlips(entry, explanation, ledger);
      if (survey.unsettled.has(entry)) return [...relabelled, ...rated];
      return [
        ...relabelled,
        ...(explanation ? amountSlips(entry, explanation, alike, ledger) : []),
        ...rated,
        ...exchanged(entry, alike, ledger),
        ...(entry.layout.isFixed ? [] : placeSlips(entry, explanation, alike, ledger)),
        ...woundBack(entry, explanation, ledger),
      ];
    });
}

const keyOf = (label: Label, { labels }: Survey): string => `${labels.get(label)?.name}\t${label.value}`;

const rolesOf = perObject(({ amounts, part }: Entry): string =>
  [part.deliverable.document, part.table, ...amounts.map(({ role }) => role).sort()].join(),
);

/** Every amount but one needs a witness, and the last is what balances the entry. */
function explain(entry: Entry, survey: Survey): Explanation | undefined {
  const witnesses = entry.amounts.flatMap((amount) => survey.amounts.get(amount) ?? []);
  const [nearest] = witnesses.toSorted((a, b) => a.distance - b.distance);
  if (!nearest) return undefined;
  const known = new Map(entry.amounts.map((amount) => [amount, survey.amounts.get(amount)?.derivation]));
  const parts = taxOf(entry);
  const kept =
    parts && witnesses.length === 1 && known.get(parts.gross) && survey.rates.has(entry)
      ? parts.tax
      : undefined;
  if (kept) known.set(kept, asWritten(entry, kept));
  const given = [...known.values()].filter((derivation) => derivation !== undefined);
  if (given.length < known.size - 1 || (nearest.isShared && !kept)) return undefined;
  return {
    amounts: [...known.values()].map((derivation) => derivation ?? negated({ op: 'add', of: given })),
    kept,
    ...nearest,
    uses: witnesses.flatMap(({ uses }) => uses),
  };
}

/** Whether another figure in its rows could rest on an amount, and would be left behind by a slip. */
function isEchoed({ rows, part, layout, amounts }: Entry): boolean {
  return rows.some(({ cells }, line) =>
    part.columns.some(
      (column) =>
        column.type === 'number' &&
        part.deliverable.kind === 'table' &&
        column !== layout.balance &&
        !amounts.some((amount) => amount.line === line && amount.column === column) &&
        Number(cells[column.name] ?? 0) !== 0,
    ),
  );
}

/** An entry and the next of its kind have each other's amounts, so that every account's total and every rate is right. */
function exchanged(entry: Entry, alike: readonly Entry[], { survey, hand }: Ledger): Opening[] {
  const next = alike[(positionsOf(alike).get(entry) ?? -1) + 1];
  // Under one wording, exchanging the days or the references would mend the two as well.
  if (!next?.askable || survey.isOdd(next) || survey.unsettled.has(next) || next.wording === entry.wording)
    return [];
  const areParallel =
    survey.rates.get(entry)?.rate === survey.rates.get(next)?.rate &&
    entry.amounts.every(({ role, cents }, at) => {
      const other = next.amounts[at];
      return other?.role === role && other.cents !== cents && other.cents * cents > 0;
    });
  if (!areParallel) return [];
  const [first, second] = [entry, next].map((one) => {
    const shown = isEchoed(one) ? undefined : explain(one, survey);
    if (!shown || shown.isShared) return undefined;
    return shown.kept ? taxByRate(one, shown, survey) : shown;
  });
  if (!first || !second) return [];
  const taking = (one: Entry, from: Entry, shown: Explanation, dice: Dice): Fault | undefined =>
    miswritten(one, { cents: from.amounts.map(({ cents }) => cents) }, shown, survey, hand, dice);
  return [
    {
      kind: 'exchanged-amounts',
      distance: Math.min(3, first.distance + 1),
      slip: (dice) => together([taking(entry, next, first, dice), taking(next, entry, second, dice)]),
    },
  ];
}

/** The opening for one of several ways in which an entry's amounts could read. */
function misread(
  entry: Entry,
  kind: string,
  ways: () => number[][],
  shown: Explanation,
  { survey, hand }: Ledger,
): Opening {
  const { amounts } = entry;
  const sizeOf = (cents: number[]): number =>
    Math.max(...amounts.map((amount, at) => Math.abs(amount.cents - (cents[at] ?? 0))));
  const chanceOf = (cents: number[]): number =>
    Math.min(...amounts.map((amount, at) => hand.likeness(amount, cents[at] ?? 0)));
  return {
    kind,
    distance: shown.distance,
    slip(dice, subtlety) {
      const possible = ways().filter(
        (cents) => cents.every(Boolean) && sizeOf(cents) > 0 && chanceOf(cents) > 0,
      );
      const cents = bySubtlety(possible, sizeOf, subtlety, dice);
      // A wrong amount is kept only as often as the book has its like, so that planted ones look as the rest do.
      return cents && dice.chance(chanceOf(cents))
        ? miswritten(entry, { cents }, shown, survey, hand, dice)
        : undefined;
    },
  };
}

/** The total is split at another of the book's rates. A record of the tax shows that, or else the entry's habit. */
function rateSlips(entry: Entry, explanation: Explanation | undefined, ledger: Ledger): Opening[] {
  const { survey } = ledger;
  const [parts, rate] = [taxOf(entry), survey.rates.get(entry)];
  if (!parts || !rate || isEchoed(entry)) return [];
  const recorded = explanation?.kept ? undefined : explanation;
  const shown = recorded ?? (rate.habit && taxByRate(entry, { amounts: [], distance: 3, uses: [] }, survey));
  if (!shown) return [];
  const atRate = (other: number): number[] => {
    const tax = Math.sign(parts.tax.cents) * taxWithin(parts.gross.cents, other);
    return entry.amounts.map((amount) =>
      amount === parts.tax ? tax : amount === parts.net ? -parts.gross.cents - tax : amount.cents,
    );
  };
  const uses = [...(explanation?.uses ?? []), ...(rate.habit ? [`rate ${rate.habit.name}`] : [])];
  const ways = (): number[][] => survey.usualRates.filter((other) => other !== rate.rate).map(atRate);
  const opening = misread(
    entry,
    'wrong-rate',
    ways,
    { ...shown, uses, distance: 3, script: undefined },
    ledger,
  );
  return [extended(opening, { isHabitOnly: !recorded })];
}

function amountSlips(
  entry: Entry,
  explanation: Explanation,
  alike: readonly Entry[],
  ledger: Ledger,
): Opening[] {
  const { survey } = ledger;
  const { amounts } = entry;
  const { kept, isUnsigned, isShared } = explanation;
  const parts = taxOf(entry);
  if (isEchoed(entry) || (amounts.length > 2 && !parts)) return [];
  const [typed = amounts[0], follows = amounts[1]] = parts ? [parts.net, parts.gross] : [];
  if (!typed) return [];
  const withSize = (size: number): number[] => {
    const change = Math.sign(typed.cents) * size - typed.cents;
    return amounts.map(
      (amount) => amount.cents + (amount === typed ? change : amount === follows ? -change : 0),
    );
  };
  const opening = (kind: string, ways: () => number[][], shown = explanation): Opening =>
    misread(entry, kind, ways, shown, ledger);
  const showsInTax = (cents: number[]): boolean =>
    !kept ||
    !follows ||
    !survey.usualRates.some((rate) => fitsRate(kept.cents, cents[amounts.indexOf(follows)] ?? 0, rate));
  const neighbours = (): number[] => {
    const at = alike.indexOf(entry);
    return alike
      .slice(Math.max(0, at - 2), at + 3)
      .flatMap((other) =>
        other.amounts.filter(({ role }) => role === typed.role).map(({ cents }) => Math.abs(cents)),
      );
  };
  const openings = Object.entries(MISREADINGS).map(([kind, sizesFor]) =>
    opening(kind, () =>
      unique(sizesFor(String(Math.abs(typed.cents)), neighbours()))
        .filter((size) => !parts || size > Math.abs(parts.tax.cents))
        .map(withSize)
        .filter(showsInTax),
    ),
  );
  const hasHabit = entry.labels.some((label) => survey.labels.has(label));
  const whole = kept ? taxByRate(entry, explanation, survey) : explanation;
  if (whole && !isShared && (!isUnsigned || hasHabit) && entry.layout.terms.length === 0)
    openings.push(opening('wrong-side', () => [amounts.map(({ cents }) => -cents)], whole));
  return openings;
}

/** The tax as the entry's rate gives it from the gross amount, if that is the tax to the cent. */
function taxByRate(entry: Entry, explanation: Explanation, survey: Survey): Explanation | undefined {
  const [parts, rate] = [taxOf(entry), survey.rates.get(entry)?.rate];
  const gross = parts && (survey.amounts.get(parts.gross)?.derivation ?? asWritten(entry, parts.gross));
  if (!parts || !rate || !gross || taxWithin(parts.gross.cents, rate) !== Math.abs(parts.tax.cents))
    return undefined;
  const constant = (value: number): Derivation => ({ op: 'constant', value: value.toFixed(3) });
  const share: Derivation = {
    op: 'divide',
    of: [{ op: 'multiply', of: [gross, constant(rate)] }, constant(1 + rate)],
  };
  const tax = negated({ op: 'round', of: share, places: 2 });
  const net = negated({ op: 'add', of: [gross, tax] });
  return {
    ...explanation,
    amounts: entry.amounts.map((amount) => (amount === parts.tax ? tax : amount === parts.net ? net : gross)),
  };
}

function sharedStart(a: string, b: string): number {
  const at = [...a].findIndex((letter, position) => letter !== b[position]);
  return at < 0 ? a.length : at;
}

function labelSlips(
  entry: Entry,
  label: Label,
  labels: readonly Donor[],
  habitual: readonly { entry: Entry; label: Label }[],
  { survey, hand, period }: Ledger,
): Opening[] {
  const habit = survey.labels.get(label);
  const amountOn = ({ amounts }: Entry, { lines }: Pick<Label, 'lines'>): Amount | undefined =>
    amounts.find(({ line }) => line === lines[0]);
  const own = amountOn(entry, label);
  // An account that has parties cannot be changed without them.
  if (
    !habit ||
    (label.kind === 'account' &&
      own?.party &&
      entry.rows.filter((_, line) => amountOn(entry, { lines: [line] })?.party).length < entry.rows.length)
  )
    return [];
  const mayStandIn = ({ like, as }: (typeof labels)[number]): boolean => {
    const other = amountOn(like, as);
    return (
      as.kind === label.kind &&
      as.columns[0]?.name === label.columns[0]?.name &&
      like.layout.labels.length === entry.layout.labels.length &&
      Math.sign(other?.cents ?? 0) === Math.sign(own?.cents ?? 0) &&
      !other?.party === !own?.party &&
      (label.kind === 'account' || other?.role === own?.role) &&
      (entry.layout === like.layout ||
        label.columns.every(({ column }, at) => as.columns[at]?.column === column))
    );
  };
  const slipIn =
    (block: typeof habitual) =>
    (dice: Dice, subtlety: number): Fault | undefined => {
      const mayChange = ({ entry: one }: (typeof block)[number]): boolean =>
        one.askable && !survey.isOdd(one) && positionsOf(period).has(one) && rolesOf(one) === rolesOf(entry);
      if (!block.every(mayChange)) return undefined;
      // Most of a book's labels have one shape, so the period is searched once for each.
      const known = standInsFor(labels)(entry.layout);
      const columns = label.columns.map(({ name, column }) => [name, column]);
      const shape = JSON.stringify([label.kind, columns, Math.sign(own?.cents ?? 0), !own?.party, own?.role]);
      const fitting = obtained(known, shape, () => labels.filter(mayStandIn));
      const values = entry.labels.map(({ value }) => value);
      const donors = fitting.filter(({ as }) => !values.includes(as.value));
      // Labels are drawn as often as the book uses them.
      const drawn = Array.from({ length: MOST_DONORS }, () => dice.pick(donors) ?? []).flat();
      const donor = bySubtlety(drawn, ({ as }) => -sharedStart(as.value, label.value), subtlety, dice);
      const shown = {
        amounts: [],
        distance: 2,
        uses: [habit.name],
        script: 'takes the commonest label of each wording',
      };
      return (
        donor &&
        together(
          block.map((one) =>
            miswritten(one.entry, { labels: [{ label: one.label, ...donor }] }, shown, survey, hand, dice),
          ),
        )
      );
    };
  const openings = [{ kind: `wrong-${label.kind}`, distance: 2, slip: slipIn([{ entry, label }]) }];
  const from = labelPositions(habitual).get(label) ?? -1;
  const size = Math.min(MOST_REPEATS, Math.floor(habitual.length / HABIT_PER_REPEAT));
  // The habit holds before the block and after it, or the block could be a change of rule.
  if (size > 1 && from > FEWEST_ALIKE && from + size + FEWEST_ALIKE <= habitual.length)
    openings.push({
      kind: `repeated-${label.kind}`,
      distance: 3,
      slip: slipIn(habitual.slice(from, from + size)),
    });
  return openings;
}

/** Slips that add, move or take away a whole entry. It comes to stand after one like it, so that the order tells nothing. */
function placeSlips(
  entry: Entry,
  explanation: Explanation | undefined,
  alike: readonly Entry[],
  { survey, hand, period }: Ledger,
): Opening[] {
  const [once, dated, listed] = [survey.once.get(entry), survey.days.get(entry), survey.listed.get(entry)];
  const openings: Opening[] = [];
  if (once)
    openings.push({
      kind: 'doubled-entry',
      distance: 1,
      slip(dice, subtlety) {
        const later = period
          .slice(period.indexOf(entry))
          .filter(
            (other) =>
              other.day === entry.day && other.part === entry.part && isPayment(other) === isPayment(entry),
          );
        const after = bySubtlety(later, (other) => -later.indexOf(other), subtlety, dice);
        return after && doubled(entry, after, once, dice);
      },
    });
  if (dated && entry.layout.days.length > 0)
    openings.push({
      kind: 'wrong-period',
      distance: dated.distance,
      slip(dice) {
        // A bill may well be older than its payment, so only a later day is plainly wrong.
        const dayOf = dice.pick(
          alike.filter(
            ({ day }) => day.slice(0, 7) !== entry.day.slice(0, 7) && (day > entry.day || isPayment(entry)),
          ),
        );
        return dayOf && miswritten(entry, { dayOf }, { ...dated, amounts: [] }, survey, hand, dice);
      },
    });
  const accounts = entry.labels.filter(({ kind }) => kind === 'account');
  if (listed && explanation && !explanation.kept && accounts.every((label) => survey.labels.has(label)))
    openings.push({
      kind: 'dropped-entry',
      distance: listed.distance,
      slip: () => dropped(entry, listed, explanation, survey),
    });
  return openings;
}

/** The book as it stood before people mended an entry: the entry as they first wrote it, and no reversal. */
function woundBack(
  entry: Entry,
  explanation: Explanation | undefined,
  { survey, hand, corrections, period }: Ledger,
): Opening[] {
  const { wrong, reversal } = corrections.find(({ right }) => right === entry) ?? {};
  // What a bank or a supplier also recorded really happened, and was no slip.
  const mayGo = (one: Entry): boolean =>
    one.askable && !one.balance && !survey.listed.has(one) && period.includes(one);
  if (!wrong || !reversal || entry.layout.isFixed || !mayGo(wrong) || !mayGo(reversal)) return [];
  const cents = wrong.amounts.map((amount) => amount.cents);
  const labels = entry.labels.flatMap((label, at) => {
    const as = wrong.labels[at];
    return as && as.value !== label.value ? { label, like: wrong, as } : [];
  });
  const isMisread = entry.amounts.some((amount, at) => amount.cents !== cents[at]);
  const isShown =
    explanation &&
    (!explanation.kept || cents[entry.amounts.indexOf(explanation.kept)] === explanation.kept.cents);
  const habits = labels.map(({ label }) => survey.labels.get(label)?.name);
  if ((isMisread && !isShown) || habits.includes(undefined)) return [];
  const uses = [...(explanation?.uses ?? []), ...habits.flatMap((name) => name ?? []), wrong.id, reversal.id];
  const shown = { amounts: explanation?.amounts ?? [], distance: 2, uses };
  const miswriting: Miswriting = { cents, labels };
  const slip = (dice: Dice): Fault | undefined => {
    const fault = miswritten(entry, miswriting, shown, survey, hand, dice);
    const gone = [wrong, reversal]
      .flatMap(({ segments }) => segments)
      .map(({ document, id }) => ({ op: 'remove' as const, document, id }));
    return fault && { ...fault, edits: [...fault.edits, ...gone] };
  };
  return [{ kind: 'real-correction', distance: 2, slip }];
}
