import { groupBy, largest, unique } from '../../model/collections.js';
import { addDays } from '../../model/dates.js';
import type { Decoys, Derivation } from '../../model/derivation.js';
import { foldWords } from '../../text/folding.js';
import { decoyDraws, fewDecoysPass, LEAST_DECOYS, LEAST_SUPPORT, shifted } from '../derive/guards.js';
import { inCents } from '../makers/echoes.js';
import type { Case, Cases, Result } from './cases.js';
import { type Formula, literalsOf, printFormula } from './formula.js';
import { Refusal } from './refusal.js';
import { hasWords, isTelling, linesWith, says, segmentsShowing, valuesIn } from './showing.js';

/**
 * The share of other cases that a formula must fit. A long amount that is worked out does not fit by chance, so it
 * needs fewer. One that is copied fits whenever a price happens to recur, which the player cannot foresee.
 */
const LEAST_RELIABILITY = { workedOut: 0.5, other: 0.75 };
/** The latest cases of each sort on which a formula is tested. */
const MOST_SUPPORT = 12;
const SMALL_NUMBER = 100;
const DECOY_DAYS = 20;
/** How far from an outcome's value a quote's label must stand in it, in characters. */
const NEARBY = 300;
const VAGUE = new Set(
  'also and are been but can for from had has have its not our that the their there these they this was were which will with would you your'.split(
    ' ',
  ),
);

/** A case that may be graded. */
export interface Guarded {
  decoys: Decoys;
  /** It is only looked up. */
  isCopy: boolean;
  /** The segments that its derivation reads. */
  read: string[];
  /** What repeats the answer on the day that it was written, and must leave the desk with it. */
  echoes: string[];
}

/** Holds a case against a proposer that knew the answer. `told` is all that the player is told. Throws `Refusal`. */
export function guard(one: Case, cases: Cases, told: string): Guarded {
  const result = cases.proven(one);
  const desk = cases.desk(one.edition);
  const read = cases.read(result, desk);
  const earlier = cases
    .of(one.ask)
    .slice(0, cases.of(one.ask).indexOf(one))
    .filter(({ edition }) => edition !== one.edition)
    .slice(-MOST_SUPPORT * one.edition.rows.length)
    .filter(({ written }) => desk.view.shows(written.segment));
  if (says(told, one.written))
    throw new Refusal(
      'brief',
      `The brief, an "ask" or a given value holds the answer ${one.written.value}. Take it out.`,
    );
  assertWork(one, cases, read, earlier);
  const isCopy = copies(result.derivation, read);
  const echoes = echoesOf(one, cases, read, isCopy);

  const siblings = cases.of(one.ask).filter((other) => other !== one && other.edition === one.edition);
  const support = [...earlier.slice(-MOST_SUPPORT), ...siblings.slice(-MOST_SUPPORT)];
  const { form } = cases.rule(one.ask);
  const truths = support.map((other) => cases.truth(other));
  const share = LEAST_RELIABILITY[isTelling(one.written) && !isCopy ? 'workedOut' : 'other'];
  if (!isSupported(form, support, truths, share, cases)) {
    if (isCopy && read.length === 1)
      return { read, echoes, isCopy, decoys: guardQuote(one, result, cases, told, read) };
    const right = support.filter((other) => cases.value(form, other) === cases.truth(other)).length;
    throw new Refusal(
      'coincidence',
      `It could be a coincidence: the formula fits ${right} of ${support.length} earlier periods and other rows. It must ` +
        `fit two with different values, and ${share * 100}% of them. ` +
        'Let "outcome" cover a series, or ask for rows.',
    );
  }
  const shown = earlier
    .slice(-MOST_SUPPORT)
    .filter((other) => cases.value(form, other) === cases.truth(other));
  if (shown.length < LEAST_SUPPORT) assertTold(form, told);
  assertUnrivalled(one, support, cases);
  return { read, echoes, isCopy, decoys: passing(decoysOf(one, support, share, cases)) };
}

function assertWork(one: Case, cases: Cases, read: string[], earlier: Case[]): void {
  const trivial = (why: string): never => {
    throw new Refusal('trivial', why);
  };
  const truth = cases.truth(one);
  if (truth === '0') trivial('The answer is nought.');
  const needsNoDesk = cases.rule(one.ask).rivals.some((form) => {
    const result = cases.result(form, one);
    return (
      !(result instanceof Refusal) &&
      cases.value(form, one) === truth &&
      cases.read(result, cases.desk(one.edition)).length === 0
    );
  });
  if (read.length === 0 || needsNoDesk || isSumOfGiven(one))
    trivial('The answer follows from the brief and the given values alone. It must need the records.');
  const keyOf = ({ row }: Case): string =>
    cases.file.rows ? [...row.given.values()].map(({ value }) => value).join() : '';
  const before = earlier.filter((other) => keyOf(other) === keyOf(one)).map((other) => cases.truth(other));
  const same = before.filter((value) => value === truth).length;
  if (before.at(-1) === truth || same * 2 > before.length)
    trivial('The answer is the last one, or the usual one, over again.');
}

/** Whether two of the given amounts add up to the answer, or differ by it, as a net amount and its tax do. */
function isSumOfGiven({ row, written }: Case): boolean {
  const given = [...row.given.values()].flatMap(({ type, value }) =>
    type === 'number' ? inCents(Number(value)) : [],
  );
  const cents = inCents(Number(written.value));
  return (
    isTelling(written) &&
    given.some((a, at) => given.slice(at + 1).some((b) => [a + b, Math.abs(a - b)].includes(cents)))
  );
}

/** Whether the value is taken from the desk as it stands, and not worked out. */
function copies(derivation: Derivation, read: string[]): boolean {
  if (derivation.op === 'negate') return copies(derivation.of, read);
  if (derivation.op === 'add') return derivation.of.length === 1;
  return derivation.op === 'sum'
    ? read.length === 1
    : ['quote', 'cell', 'lookup', 'precedent'].includes(derivation.op);
}

function echoesOf(one: Case, cases: Cases, read: string[], isCopy: boolean): string[] {
  const { written, edition } = one;
  const own = new Set(cases.of(one.ask).map((other) => other.written.segment.id));
  return segmentsShowing(written, cases.desk(edition).view).flatMap(({ id, document, knownAt, text }) => {
    const isRead = read.includes(id);
    const isEarlier =
      edition.day !== undefined && (!written.segment.knownAt || (knownAt ?? '') < written.segment.knownAt);
    if (!isRead && !isEarlier) return id;
    // A value that is looked up must stand somewhere, but not in a draft or a copy of the outcome. A round one may
    // also have been the answer of an earlier period.
    if (isCopy ? !hasWords(text, written.line) : !isTelling(written) && own.has(id)) return [];
    throw new Refusal(
      'shown',
      `${cases.world.file(document)?.path} (${knownAt ?? 'no date'}) shows ${written.value} already. ` +
        (isRead
          ? 'Use other evidence.'
          : 'Ask for the work before it was first done, or list that document under "hide".'),
    );
  });
}

/** The first guard. A value that comes again counts once, and nought does not count. */
function isSupported(form: Formula, support: Case[], truths: string[], share: number, cases: Cases): boolean {
  const tried = support.flatMap((other, at) => {
    const value = cases.value(form, other);
    return value === undefined || (value === '0' && truths[at] === '0')
      ? []
      : { value, isRight: value === truths[at] };
  });
  const right = tried.filter(({ isRight }) => isRight);
  return (
    unique(right.map(({ value }) => value)).length >= LEAST_SUPPORT && right.length >= tried.length * share
  );
}

/** What no earlier period shows, only the brief can tell. */
function assertTold(form: Formula, told: string): void {
  const isTold = (value: string): boolean =>
    hasWords(told, value) ||
    [1, 100].some((scale) => says(told, { type: 'number', value: String(Number(value) * scale) }));
  const untold = literalsOf(form).find((value) => !isTold(value));
  if (untold !== undefined)
    throw new Refusal(
      'coincidence',
      `The formula uses "${untold}", which no earlier period shows the player. Say it in the brief.`,
    );
}

/** The second guard. */
function assertUnrivalled(one: Case, support: Case[], cases: Cases): void {
  const { form, rivals } = cases.rule(one.ask);
  const rightOf = (some: Formula): number =>
    support.filter((other) => cases.value(some, other) === cases.truth(other)).length;
  const rival = rivals.find(
    (other) =>
      (cases.value(other, one) ?? cases.truth(one)) !== cases.truth(one) && rightOf(other) >= rightOf(form),
  );
  if (rival)
    throw new Refusal(
      'coincidence',
      `${printFormula(rival)} fits the other cases as well, and here gives ${cases.value(rival, one)}. Nothing shows the player which is meant.`,
    );
}

/** The third guard: how often the same formulas would pass the first on a history that is made up. */
function decoysOf(one: Case, support: Case[], share: number, cases: Cases): Decoys {
  const draw = decoyDraws();
  const all = cases.of(one.ask).map(({ written }) => written.value);
  const labels = unique(all);
  const most = largest(all.map((value) => (/^\d+$/.test(value) ? Number(value) : Number.POSITIVE_INFINITY)));
  const decoy = (other: Case): string => {
    const { type, value } = other.written;
    if (type === 'date') return addDays(value, draw(2 * DECOY_DAYS + 1) - DECOY_DAYS);
    if (type === 'text') return cases.comparable(labels[draw(labels.length)] ?? '', other);
    return cases.comparable(most < SMALL_NUMBER ? String(draw(most + 1)) : shifted(value, draw), other);
  };
  const { form, rivals } = cases.rule(one.ask);
  const byValue = groupBy([form, ...rivals], (some) => cases.value(some, one));
  return countDecoys(() => {
    const forms = byValue.get(decoy(one));
    const history = forms ? support.map(decoy) : [];
    return forms?.some((some) => isSupported(some, support, history, share, cases)) ?? false;
  });
}

function countDecoys(isExplained: () => boolean): Decoys {
  return {
    tried: LEAST_DECOYS,
    explained: Array.from({ length: LEAST_DECOYS }, isExplained).filter(Boolean).length,
  };
}

function passing(decoys: Decoys): Decoys {
  if (fewDecoysPass(decoys)) return decoys;
  throw new Refusal(
    'coincidence',
    `It could be a coincidence: ${decoys.explained} of ${decoys.tried} made-up answers pass in the same way. It needs more cases, or more varied values.`,
  );
}

/** A value that is looked up only once counts if its label is that of the outcome and the brief, and has no rival. */
function guardQuote(
  one: Case,
  { derivation }: Result,
  cases: Cases,
  told: string,
  [source = '']: string[],
): Decoys {
  const { written, edition } = one;
  const { view } = cases.desk(edition);
  const { text = '', knownAt = '' } = view.segmentAt({ id: source }) ?? {};
  if (knownAt >= (written.segment.knownAt ?? ''))
    throw new Refusal(
      'future',
      'Nothing shows that its evidence is older than the outcome. Use evidence of an earlier day.',
    );
  const lines = text.split('\n').filter((line) => says(line, written));
  const own =
    derivation.op === 'quote' && derivation.label
      ? lines.filter((line) => line.includes(derivation.label ?? ''))
      : lines;
  const at = written.segment.text.indexOf(written.line);
  const around = written.segment.text.slice(Math.max(0, at - NEARBY), at + written.line.length + NEARBY);
  const label = unique(foldWords(own[0] ?? '')).filter(
    (word) =>
      word.length > 2 &&
      !VAGUE.has(word) &&
      !hasWords(written.value, word) &&
      hasWords(around, word) &&
      hasWords(told, word),
  );
  if (label.length < (isTelling(written) ? 1 : 2))
    throw new Refusal(
      'coincidence',
      'It could be a coincidence: too few words stand on the line of the evidence, by the outcome, and in the brief or the "ask". ' +
        'Name the thing as the records do, or let "outcome" cover a series.',
    );
  const { type } = written;
  const others = linesWith(label, view).filter(({ segment }) => (segment.knownAt ?? '') >= knownAt);
  const rival = others.find(
    ({ line }) => !says(line, written) && (type === 'text' || valuesIn(line, type).length > 0),
  );
  if (rival)
    throw new Refusal(
      'coincidence',
      `${cases.world.file(rival.segment.document)?.path} is as recent, and says otherwise: "${rival.line.trim().slice(0, 140)}". Name the thing more closely in the brief.`,
    );
  if (type === 'text') return { tried: 0, explained: 0 };
  const draw = decoyDraws();
  const decoy = (): string =>
    type === 'date'
      ? addDays(written.value, (draw(DECOY_DAYS) + 1) * (draw(2) ? 1 : -1))
      : shifted(written.value, draw);
  const offered = others.map(({ line }) => line).join('\n');
  return passing(countDecoys(() => says(offered, { type, value: decoy() })));
}
