import { groupBy, sum, unique } from '../../../../model/collections.js';
import { daysBetween } from '../../../../model/dates.js';
import type { Derivation } from '../../../../model/derivation.js';
import { type Amount, type Entry, isPayment, movement } from './entries.js';
import { FEWEST_ALIKE } from './habits.js';
import { asWritten, dayOf, negated, type Survey } from './survey.js';

/** A book in which fewer of the stated balances follow from the entries does not state balances. */
const TYING_SHARE = 0.7;
const MOST_SETTLED_TOGETHER = 12;
const MOST_DAYS_TO_CORRECT = 92;

/** A balance that the book states after each entry gives the entry's amount, and where it belongs. */
export function surveyBalances(survey: Survey): void {
  for (const entries of groupBy(survey.entries, ({ part }) => part).values()) {
    const gaps = entries.map((entry, at) => {
      const before = entries[at - 1]?.balance;
      return before && entry.balance && entry.balance.cents - before.cents - movement(entry);
    });
    if (gaps.filter((gap) => gap === 0).length < TYING_SHARE * entries.length) continue;
    survey.rules.add('balances');
    for (const [at, entry] of entries.entries()) {
      const [before, after, gap] = [entries[at - 1], entries[at + 1], gaps[at]];
      if (gap) survey.unbooked.push({ day: entry.day, cents: gap });
      if (gap !== 0 || gaps[at + 1]) survey.open(entry);
      const [amount, ...more] = entry.amounts.filter(({ isMoney }) => isMoney || entry.amounts.length === 1);
      const ties = [-1, 0, 1].every((step) => gaps[at + step] === 0);
      if (!ties || !amount || more.length > 0 || !before?.balance || !entry.balance || !after) continue;
      const uses = [before.id, after.id];
      const script = 'sets each amount from the stated balances';
      const derivation: Derivation = {
        op: 'subtract',
        of: [entry.balance.derivation, before.balance.derivation],
      };
      survey.confirm(survey.amounts, amount, { derivation, distance: 1, uses, script });
      survey.confirm(survey.once, entry, { derivation, distance: 1, uses });
      if (before.day === entry.day && after.day === entry.day)
        survey.confirm(survey.days, entry, { derivation: dayOf(before), distance: 2, uses });
    }
  }
}

interface Line {
  entry: Entry;
  amount: Amount;
}

/** What is owed to or by a party is settled by payments. Lines that are tied together and add up to zero confirm each other. */
export function surveySettlements(survey: Survey): void {
  const lines = survey.entries.flatMap((entry) =>
    entry.amounts.filter(({ isMoney, party }) => party && !isMoney).map((amount) => ({ entry, amount })),
  );
  const ties: ((line: Line) => string | undefined)[] = [
    ({ amount }) => amount.ties[0],
    ({ amount }) => amount.ties[1],
    ({ entry }) => `${entry.day} ${entry.wording.split(' ')[0]}`,
  ];
  const settled = new Set<Line>();
  const twins: { owed: Entry; paid: Entry; name: string }[] = [];
  for (const tieOf of ties) {
    const groups = groupBy(
      lines,
      (line) => tieOf(line) && [line.amount.role, line.amount.party, tieOf(line)].join('\t'),
    );
    for (const group of groups.values()) {
      if (sum(group.map(({ amount }) => amount.cents)) !== 0) continue;
      for (const line of group) settled.add(line);
      const owed = group.filter(({ entry }) => !isPayment(entry));
      const isWhole = unique(group.map(({ entry }) => entry)).length === group.length;
      if (!isWhole || owed.length === group.length || group.length > MOST_SETTLED_TOGETHER) continue;
      survey.rules.add('payments');
      const isShared = owed.length > 1;
      for (const line of owed) {
        const others = group.filter((other) => other !== line);
        const isSameDay = others.every(({ entry }) => entry.day === line.entry.day);
        const witness = {
          derivation: negated({ op: 'add', of: others.map(({ entry, amount }) => asWritten(entry, amount)) }),
          distance: isShared ? 3 : isSameDay ? 1 : 2,
          uses: others.map(({ entry }) => entry.id),
          script: isSameDay && !isShared ? 'makes each entry agree with its same-day twin' : undefined,
          isShared,
        };
        // Among several, the wrong one is told by its tax, so the others' must be beyond doubt.
        if (!isShared || owed.every(({ entry }) => survey.rates.has(entry)))
          survey.confirm(survey.amounts, line.amount, witness);
        survey.confirm(survey.once, line.entry, witness);
        if (others.length === 1 && others[0])
          twins.push({
            owed: line.entry,
            paid: others[0].entry,
            name: `${line.amount.party} ${line.entry.wording}`,
          });
      }
    }
  }
  const settling = new Set([...settled].map(({ amount }) => amount.role));
  for (const { entry, amount } of lines.filter(
    (line) => !settled.has(line) && settling.has(line.amount.role),
  )) {
    survey.unsettled.add(entry);
    if (isPayment(entry)) survey.unbooked.push({ day: entry.day, cents: amount.cents });
  }
  for (const { owed, paid } of twins) if (paid.day < owed.day) survey.open(owed, owed.layout.days);

  const owedBy = groupBy(lines, ({ entry, amount }) =>
    isPayment(entry) ? undefined : `${amount.party} ${entry.wording}`,
  );
  for (const [name, own] of groupBy(twins, ({ name }) => name)) {
    const count = unique(own.map(({ owed }) => owed)).length;
    if (
      count <= FEWEST_ALIKE ||
      count < (owedBy.get(name)?.length ?? 0) ||
      own.some(({ owed, paid }) => owed.day !== paid.day)
    )
      continue;
    for (const { owed, paid } of own)
      survey.confirm(survey.days, owed, { derivation: dayOf(paid), distance: 2, uses: [paid.id, name] });
  }
}

/** Accounts without parties, such as a pension fund's, on which entries accrue what payments then do not clear. */
export function unclearedAccounts(entries: readonly Entry[]): string[] {
  const lines = entries.flatMap((entry) =>
    entry.amounts.filter(({ isMoney, party }) => !isMoney && !party).map((amount) => ({ entry, amount })),
  );
  return [...groupBy(lines, ({ amount }) => amount.role)].flatMap(([account, own]) => {
    const [paid = 0, accrued = 0] = [true, false].map((pays) =>
      sum(own.filter(({ entry }) => isPayment(entry) === pays).map(({ amount }) => amount.cents)),
    );
    return paid * accrued < 0 && paid + accrued !== 0 ? account : [];
  });
}

const contentOf = ({ amounts }: Entry, sign = 1): string =>
  amounts
    .map(({ role, cents }) => `${role} ${sign * cents}`)
    .sort()
    .join();

/** Entries that look like doubles, and those whose amounts could not be read, are the estate's own oddities. */
export function surveyDoubles(survey: Survey): void {
  const texts = ({ segments }: Entry): string => segments.map(({ text }) => text).join();
  for (const alike of groupBy(
    survey.entries,
    (entry) => `${entry.day} ${entry.wording} ${contentOf(entry)}`,
  ).values())
    for (const entry of alike) {
      const isDouble =
        alike.length > 1 &&
        (!survey.once.has(entry) || alike.some((other) => other !== entry && texts(other) === texts(entry)));
      if (isDouble || (entry.amounts.length === 0 && entry.rows.length > 1)) survey.open(entry);
    }
}

/** People's own mending: an entry, its exact reversal, and on the reversal's day the entry as it should have been. */
export interface Correction {
  wrong: Entry;
  reversal: Entry;
  right: Entry;
}

export function correctionsIn(entries: readonly Entry[]): Correction[] {
  const byContent = groupBy(entries, (entry) => (entry.amounts.length > 1 ? contentOf(entry) : undefined));
  const byDay = groupBy(entries, ({ day, wording }) => `${day} ${wording}`);
  return entries.flatMap((reversal) => {
    const mirrored = byContent.get(contentOf(reversal, -1)) ?? [];
    const [wrong] = mirrored;
    const days = wrong ? daysBetween(wrong.day, reversal.day) : -1;
    if (!wrong || mirrored.length > 1 || days < 0 || days > MOST_DAYS_TO_CORRECT) return [];
    const isRedone = (entry: Entry): boolean =>
      entry !== wrong &&
      entry !== reversal &&
      entry.amounts.length === wrong.amounts.length &&
      entry.amounts.every(({ cents }, at) => cents * (wrong.amounts[at]?.cents ?? 0) > 0) &&
      isPayment(entry) === isPayment(wrong);
    const [right, ...more] = byDay.get(`${reversal.day} ${wrong.wording}`)?.filter(isRedone) ?? [];
    return right && more.length === 0 ? [{ wrong, reversal, right }] : [];
  });
}
