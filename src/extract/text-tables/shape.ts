import { groupBy, sum } from '../../model/collections.js';
import { share } from '../tables/grid.js';
import { isTag, type Token } from './tokens.js';

/** One way to read a line: these tokens are its dates and amounts, and the rest is words and tags. */
export interface Fit {
  values: Token[];
  /** The words before each value, and after the last. */
  words: Token[][];
}

/** What most lines of a run have in common. */
export interface Shape {
  kinds: Token['kind'][];
  /** For each value, whether it is mostly written as money. */
  money: boolean[];
  /** For each place between the values, whether words stand there. */
  worded: boolean[];
}

const MOST_NUMBERS = 5;
const SAMPLED_LINES = 300;
const MISPLACED_WORDS = 3;
const NOT_MONEY = 2;
const DOUBTFUL = 4;

/** A value stands at the edge of a field. One that has only words around it is part of a sentence. */
function atEdge(tokens: Token[], at: number): boolean {
  const [before, token, after] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  const bounds = (other: Token | undefined): boolean => other?.kind !== 'word';
  return bounds(before) || bounds(after) || Boolean(token?.apart && after?.apart);
}

function fitOf(tokens: Token[], values: Token[]): Fit {
  const words: Token[][] = [[]];
  for (const token of tokens) {
    if (values.includes(token)) words.push([]);
    else if (!isTag(token)) words.at(-1)?.push(token);
  }
  return { values: tokens.filter((token) => values.includes(token)), words };
}

/** The line's first date, and a second that follows it at once or is a field of its own. */
function datesOf(tokens: Token[]): Token[] {
  const first = tokens.findIndex(({ kind }, at) => kind === 'date' && atEdge(tokens, at));
  return first < 0
    ? []
    : tokens.filter(
        ({ kind, apart }, at) =>
          at === first ||
          (kind === 'date' && (at === first + 1 || (apart && tokens[at + 1]?.apart !== false))),
      );
}

/** Every way to read a line as dated amounts. */
export function fitsOf(tokens: Token[]): Fit[] {
  const dates = datesOf(tokens);
  if (dates.length === 0) return [];
  const numbers = tokens.filter(({ kind, money }, at) => kind === 'number' && (money || atEdge(tokens, at)));
  if (numbers.length > MOST_NUMBERS) return [];
  const choices = numbers.reduce<Token[][]>(
    (all, number) => all.flatMap((some) => [some, [...some, number]]),
    [[]],
  );
  return choices
    .slice(1)
    .flatMap((chosen) =>
      [dates, ...(dates.length > 1 ? [dates.slice(0, 1)] : [])].map((some) =>
        fitOf(tokens, [...some, ...chosen]),
      ),
    );
}

const orderOf = ({ values }: Fit): string => values.map(({ kind }) => kind).join();
const outline = (fit: Fit): string =>
  `${orderOf(fit)} ${fit.words.map(({ length }) => Math.sign(length)).join('')}`;
const moneyIn = (fits: Fit[]): number => share(fits, ({ values }) => values.some(({ money }) => money));

function cost({ values, words }: Fit, shape: Shape): number {
  const misplaced = words.filter((some, at) => some.length > 0 && !shape.worded[at]).length;
  const ofValues = values.map((value, at) => {
    if (value.kind !== 'number') return 0;
    const [before, after] = [words[at]?.at(-1), words[at + 1]?.[0]];
    // Of two amounts side by side, one may be a balance, unless only a space ties the other to the words.
    const rival =
      (before?.money && (before.apart || !value.apart)) || (after?.money && words[at + 1]?.length === 1);
    const inSentence = before && after && !value.apart && !after.apart;
    return (
      (shape.money[at] && !value.money ? NOT_MONEY : 0) + (rival ? DOUBTFUL : 0) + (inSentence ? 0.5 : 0)
    );
  });
  return misplaced * MISPLACED_WORDS + sum(ofValues);
}

/** The reading of a line that fits the shape best, or nothing where none does or two do equally. */
export function bestFit(fits: Fit[], shape: Shape): Fit | undefined {
  const order = shape.kinds.join();
  const [best, second] = fits
    .filter((fit) => orderOf(fit) === order)
    .map((fit) => ({ fit, cost: cost(fit, shape) }))
    .sort((a, b) => a.cost - b.cost);
  return best && best.cost < DOUBTFUL && best.cost !== second?.cost ? best.fit : undefined;
}

function leavesAmountAtDate({ values, words }: Fit): boolean {
  return values.some(
    ({ kind }, at) => kind === 'date' && (words[at]?.at(-1)?.money || words[at + 1]?.[0]?.money),
  );
}

/** One number touches the date, and another only follows words. */
function hasAmountInWords({ values, words }: Fit): boolean {
  const touches = values.some(
    ({ kind }, at) => at > 0 && kind !== values[at - 1]?.kind && words[at]?.length === 0,
  );
  return (
    touches &&
    values.filter(({ kind }) => kind === 'number').length > 1 &&
    values.some(
      ({ kind, apart, money }, at) =>
        kind === 'number' &&
        money &&
        !apart &&
        words[at]?.length &&
        values[at + 1]?.kind !== 'number' &&
        values[at + 1]?.kind !== 'date',
    )
  );
}

function shapeOf(fits: Fit[], ofOrder: Fit[]): Shape {
  const kinds = fits[0]?.values.map(({ kind }) => kind) ?? [];
  return {
    kinds,
    money: kinds.map((_, at) => share(fits, ({ values }) => values[at]?.money) > 0.7),
    worded: [...kinds, undefined].map(
      (_, at) =>
        share(fits, ({ words }) => words[at]?.length) > 0 ||
        share(ofOrder, ({ words }) => words[at]?.length) > 0.3,
    ),
  };
}

/** The shape that most lines fit. Where several do about as well, the one with most values that are money wins. */
export function commonShape(lines: Fit[][]): Shape | undefined {
  const sample = lines.filter((_, at) => at % Math.ceil(lines.length / SAMPLED_LINES) === 0);
  const plain = groupBy(
    sample.flatMap((fits) => (fits.length === 1 ? fits : [])),
    orderOf,
  );
  const groups = [...groupBy(sample.flat(), outline).values()]
    .sort((a, b) => b.length - a.length)
    .slice(0, 12);
  const shapes = groups.map((fits) => {
    const shape = shapeOf(fits, plain.get(fits[0] ? orderOf(fits[0]) : '') ?? []);
    const fitting = sample.flatMap((line) => bestFit(line, shape) ?? []);
    const clean = fitting.filter((fit) => cost(fit, shape) < MISPLACED_WORDS).length;
    const dates = shape.kinds.filter((kind) => kind === 'date').length;
    // A whole number is a column of its own only where it never runs into the words.
    const inWords = shape.kinds.filter(
      (kind, at) =>
        kind === 'number' &&
        !shape.money[at] &&
        share(fitting, ({ values, words }) => words[at]?.length && !values[at]?.apart) > 0.5,
    ).length;
    // An amount beside the date is the line's own, and one further on in the words is a price or a conversion.
    const passedOver = share(fitting, leavesAmountAtDate);
    const quoted = share(fitting, hasAmountInWords);
    const merit =
      -2 * (passedOver + quoted) +
      moneyIn(fitting) * 4 +
      shape.money.filter(Boolean).length +
      dates +
      shape.kinds.length * 0.3 -
      inWords * 0.5;
    return { shape, clean, merit: merit - shape.worded.filter(Boolean).length * 0.1 };
  });
  const most = Math.max(1, ...shapes.map(({ clean }) => clean));
  return shapes.filter(({ clean }) => clean >= most * 0.8).sort((a, b) => b.merit - a.merit)[0]?.shape;
}
