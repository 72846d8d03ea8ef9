import { groupBy, unique } from '../../../../model/collections.js';
import { type Amount, type Entry, isPayment, type Label, movement } from './entries.js';
import type { Survey } from './survey.js';

/** A habit needs so many entries beside the one in question. */
export const FEWEST_ALIKE = 4;
/** A rate is usual if this share of the book's taxed entries has it. */
const USUAL_SHARE = 0.08;

/** Payments and other entries are different work, and so are receipts and refunds. */
function workOf(entry: Entry): string {
  const { amounts } = entry;
  return isPayment(entry) || amounts.length === 1 ? `pays ${Math.sign(movement(entry))}` : 'books';
}

/**
 * Finds what entries of one wording always have. Any entry whose words include theirs, or are among theirs, could be
 * weighed against the habit, so those must agree too. `cancelled` entries were taken back, and show no habit.
 * It needs the book's usual rates.
 */
export function surveyHabits(survey: Survey, cancelled: ReadonlySet<Entry>): void {
  const standing = survey.entries.filter((entry) => !cancelled.has(entry));
  const groups = [...groupBy(standing, (entry) => `${workOf(entry)}\t${entry.wording}`)].map(
    ([name, own]) => {
      const [work, wording = ''] = name.split('\t');
      return { name, own, work, words: new Set(wording.split(' ').filter(Boolean)) };
    },
  );
  const holding = groupBy(
    groups.flatMap((group) => [...group.words].map((word) => ({ word, group }))),
    ({ word }) => word,
  );
  const holdersOf = (word: string): number => holding.get(word)?.length ?? 0;
  const rarestOf = (words: Set<string>): string | undefined =>
    [...words].sort((a, b) => holdersOf(a) - holdersOf(b))[0];
  const byRarest = groupBy(groups, ({ words }) => rarestOf(words));
  const isOutvoted = outvotedAmong(standing);
  const includes = (a: Set<string>, b: Set<string>): boolean => [...b].every((word) => a.has(word));
  for (const { name, own, work, words } of groups) {
    // A word such as "Ltd" is in most wordings. Of two that are kin, each has the shorter one's rarest word.
    const longer = holding.get(rarestOf(words) ?? '')?.map(({ group }) => group) ?? [];
    const near =
      own.length > FEWEST_ALIKE ? [...longer, ...[...words].flatMap((word) => byRarest.get(word) ?? [])] : [];
    const kin = unique(near)
      .filter(
        (other) => other.work === work && (includes(words, other.words) || includes(other.words, words)),
      )
      .flatMap((other) => other.own);
    const keyOf = ({ kind, value }: Label): string => `${kind} ${value}`;
    const counts = groupBy(
      kin.flatMap(({ labels }) => labels),
      keyOf,
    );
    const isSettled = ({ kind }: Label): boolean =>
      [...counts.values()].every((same) => same[0]?.kind !== kind || same.length === kin.length);
    const hasOneRate = hasSteadyRate(kin, survey);
    const isTaxed = kin.some((entry) => survey.rates.has(entry));
    const sizes = groupBy(own, ({ amounts }) => String(amounts.map(({ cents }) => cents)));
    const usual = [...sizes.values()].find(({ length }) => length > 1 && 2 * length > own.length);
    const [firsts, isUsual] = [own.slice(0, 2 * FEWEST_ALIKE + 1), new Set(usual)];
    const lengths = groupBy(kin, ({ rows }) => rows.length);
    for (const entry of own) {
      // A line that most of its like lack, or have, could be taken out or put in.
      if (2 * (lengths.get(entry.rows.length)?.length ?? 0) < kin.length) survey.open(entry);
      const habit = { name, others: firsts.filter((other) => other !== entry) };
      for (const label of entry.labels)
        if (isOutvoted(label)) survey.open(entry, label.columns);
        else if (counts.has(keyOf(label)) && isSettled(label)) survey.labels.set(label, habit);
        else if (counts.get(keyOf(label))?.length !== kin.length) survey.open(entry, label.columns);
      const rate = survey.rates.get(entry);
      if (rate && hasOneRate) rate.habit = habit;
      if ((isTaxed && !hasOneRate) || (!rate && taxOf(entry)) || (usual && !isUsual.has(entry)))
        survey.open(
          entry,
          entry.amounts.map(({ column }) => column),
        );
    }
  }
}

/** A small amount fits several rates, so it neither shows a habit nor breaks one. */
function hasSteadyRate(entries: readonly Entry[], { rates }: Survey): boolean {
  const [rate, ...more] = entries.flatMap((entry) => rates.get(entry)?.rate ?? []);
  return (
    rate !== undefined &&
    more.length >= FEWEST_ALIKE &&
    entries.map(taxOf).every((parts) => parts && fitsRate(parts.tax.cents, parts.gross.cents, rate))
  );
}

/**
 * A habit may be the owner's own slip, made each time. So an account is in doubt if most of the party's like entries
 * lack it, and a party if most entries of the wording do, bills and payments together.
 */
function outvotedAmong(entries: readonly Entry[]): (label: Label) => boolean {
  const peersOf = (entry: Entry, kind: Label['kind']): string | undefined => {
    const party = entry.labels.find((label) => label.kind === 'party')?.value;
    return party && (kind === 'party' ? `party ${entry.wording}` : `${workOf(entry)} ${party}`);
  };
  const votes = groupBy(
    entries.flatMap((entry) => entry.labels.map((label) => ({ entry, label }))),
    ({ entry, label }) => peersOf(entry, label.kind),
  );
  const minorities = [...votes.values()].flatMap((own) => {
    const voters = unique(own.map(({ entry }) => entry)).length;
    return [...groupBy(own, ({ label }) => label.value).values()].filter(({ length }) => 2 * length < voters);
  });
  const outvoted = new Set(minorities.flat().map(({ label }) => label));
  return (label) => outvoted.has(label);
}

/** The three amounts of an entry in which the smaller of two on one side may be a share of the other. */
export function taxOf({ amounts }: Entry): Record<'tax' | 'net' | 'gross', Amount> | undefined {
  const [tax, net, gross] = amounts.toSorted((a, b) => Math.abs(a.cents) - Math.abs(b.cents));
  return amounts.length === 3 && tax && net && gross ? { tax, net, gross } : undefined;
}

export const taxWithin = (gross: number, rate: number): number =>
  Math.round((Math.abs(gross) * rate) / (1 + rate));

/** Lines of an invoice are rounded one by one, so its tax may be a cent or two from the rate. */
export const fitsRate = (tax: number, gross: number, rate: number): boolean =>
  Math.abs(Math.abs(tax) - taxWithin(gross, rate)) <= 2;

export function surveyUsualRates(survey: Survey): void {
  const taxed = survey.entries.flatMap((entry) => {
    const parts = taxOf(entry);
    return parts ? { entry, tax: parts.tax.cents, net: parts.net.cents, gross: parts.gross.cents } : [];
  });
  // A small amount fits many rates, so only larger ones say which there are.
  const telling = taxed.filter(({ net }) => Math.abs(net) >= 2000);
  const byRate = groupBy(telling, ({ tax, net, gross }) => {
    const rate = Math.round((200 * tax) / net) / 200;
    return rate > 0 && fitsRate(tax, gross, rate) ? rate : undefined;
  });
  survey.usualRates = [...byRate]
    .filter(
      ([, own]) =>
        unique(own.map(({ gross }) => gross)).length > Math.max(FEWEST_ALIKE, USUAL_SHARE * telling.length),
    )
    .map(([rate]) => rate);
  for (const { entry, tax, gross } of taxed) {
    const [rate, ...more] = survey.usualRates.filter((usual) => fitsRate(tax, gross, usual));
    if (rate !== undefined && more.length === 0) survey.rates.set(entry, { rate });
  }
}
