import { compareText, groupBy, unique } from '../../../../model/collections.js';
import type { IsoDate } from '../../../../model/dates.js';
import type { Call } from '../../../../model/task.js';
import type { MiningContext, Wording, WorkItem, Worklist } from '../../../../tasks/family.js';
import { wordSearch } from '../../../../tasks/solvers/most-alike.js';
import { windowsOf, withOpeningHalved } from '../../../../tasks/windows.js';
import { foldText, foldWords } from '../../../../text/folding.js';
import { solveByPrecedent } from '../../solvers/precedent.js';
import { type CodedLine, codedBooks } from '../../sources/coded-lines.js';
import { CODINGS } from '../../tools/book-line.js';

const SHORTEST_TELLING_LABEL = 3;
/** A line that names nobody needs this many earlier lines of its amount, since a single one may be chance. */
const FEWEST_OF_AN_AMOUNT = 2;
const LABEL_LENGTHS = [3, 2, 1];
const BOOK_FILES_NAMED = 3;
/** At most this share of a window's lines need a question to the colleague, so that asking is never the whole job. */
const COLLEAGUE_SHARE = 0.5;
/** A book's search is rebuilt for each window, so it takes in only so many of the latest lines. */
const LINES_SEARCHED = 1000;
const PARTY_LINES_SEARCHED = 100;
const FEWEST_APART = 12;
const OPENING_LINES = 40;
const MODELS_TRIED = 5;

const dateOf = ({ date }: CodedLine): IsoDate => date;

/** Lines with no paper behind them: the book ends the day before, and the queue shows them without their account. */
export function* lineWorklists(context: MiningContext): Generator<Worklist> {
  for (const book of codedBooks(context)) {
    const sorted = book.toSorted((a, b) => compareText(a.date, b.date));
    const byCounterpart = groupBy(sorted, ({ counterpart }) => counterpart || undefined);
    const byAmount = groupBy(sorted, ({ amount }) => amount.minor);
    const lookAlikes = lookAlikesAmong(sorted);
    const askable = sorted.filter(({ record }) => context.mayAsk(record));
    // A book's first lines are not asked about, since every party is new then and there are no precedents.
    const established = sorted[OPENING_LINES]?.date ?? '';
    const isNewcomer = (line: CodedLine): boolean =>
      line.date > established && byCounterpart.get(line.counterpart)?.[0] === line;
    const windows = newcomersApart(askable, isNewcomer).flatMap((lines) =>
      withOpeningHalved(windowsOf(lines, dateOf), sorted[0]?.date, dateOf),
    );
    for (const { first, last, members } of windows) {
      const isEarlier = ({ record }: CodedLine): boolean =>
        record.knownAt !== undefined && record.knownAt < first;
      const earlier = sorted.filter(isEarlier);
      const asked = new Set<string>();
      const search = wordSearch(earlier.slice(-LINES_SEARCHED), ({ words }) => words);
      const namedBy = namedAmong(earlier.slice(-LINES_SEARCHED));
      let questionsLeft = Math.floor(members.length * COLLEAGUE_SHARE);
      const items = members.flatMap((line) => {
        const question = `${line.counterpart || line.amount.minor}\n${line.label}`;
        if (asked.has(question)) {
          context.drop('it repeats another line of the same days');
          return [];
        }
        const earlierWith = ({ counterpart }: CodedLine): CodedLine[] =>
          (byCounterpart.get(counterpart) ?? []).filter(isEarlier);
        const own = line.counterpart
          ? earlierWith(line)
          : ofOneLabel((byAmount.get(line.amount.minor) ?? []).filter(isEarlier));
        const [topHit, mostAlike] = [search.topHit(line.words), search.mostAlike(line.words)];
        // The colleague is only needed for an answer that a search would not find.
        const isSecret =
          own.length === 0 && [topHit, mostAlike].every((found) => found?.label !== line.label);
        const model =
          isSecret && questionsLeft > 0
            ? modelFor(line, earlier, earlierWith, (one) => lookAlikes(one).filter(isEarlier))
            : undefined;
        const guesses = {
          "party's last label": own.at(-1),
          "party's most alike line":
            wordSearch(own.slice(-PARTY_LINES_SEARCHED), ({ words }) => words).mostAlike(line.words) ??
            own.at(-1),
          'top search hit': topHit ?? own.at(-1),
          'most alike line': mostAlike,
          'same amount': byAmount.get(line.amount.minor)?.findLast(isEarlier),
          'the label that its words name': namedBy(line),
          'the line before': earlier.at(-1),
        };
        const item = itemOf(line, model ? earlierWith(model) : own, guesses, context);
        if (item && model) {
          questionsLeft--;
          item.colleague = {
            answer: `That one is new to us. Book it as we book "${model.name}".`,
          };
        }
        if (item) asked.add(question);
        return item ?? [];
      });
      const recent = earlier.toReversed();
      const files = unique(recent.map(({ record }) => record.document)).slice(0, BOOK_FILES_NAMED);
      yield {
        origin: 'observed',
        items,
        view: { before: first, hide: [], show: [] },
        tools: ['book_line', 'ask_colleague'],
        choice: {
          argument: 'account',
          options: [...groupBy(recent, ({ label }) => label).values()].flatMap(
            ([line]) => line?.spellings[0] ?? [],
          ),
        },
        bystander: recent[0]?.id,
        brief: (wording) =>
          brief(
            wording,
            members[0]?.heading ?? 'account',
            files.map((id) => `"${context.evidence.document(id)?.path}" (${id})`),
            last,
          ),
      };
    }
  }
}

/**
 * Splits off the lines of parties that are new to the book, each with the routine line after it. Left in their own
 * weeks, there would be one in each queue, and a search would solve the rest of it.
 */
function newcomersApart(
  lines: readonly CodedLine[],
  isNewcomer: (line: CodedLine) => boolean,
): CodedLine[][] {
  const apart = new Set(
    lines.flatMap((line, at) => {
      const next = lines[at + 1];
      return isNewcomer(line) && next && !isNewcomer(next) ? [line, next] : [];
    }),
  );
  const parts = [[...apart], lines.filter((line) => !apart.has(line))];
  return apart.size >= FEWEST_APART ? parts : [[...lines]];
}

/** Gives the lines of the same party, or with its first long word in their name, without a pass over the book. */
function lookAlikesAmong(lines: readonly CodedLine[]): (line: CodedLine) => CodedLine[] {
  const byParty = groupBy(lines, ({ party }) => party);
  const words = lines.flatMap((line) => line.counterpart.split(' ').map((word) => ({ word, line })));
  const byWord = groupBy(words, ({ word }) => word);
  return ({ party, counterpart }) => {
    const sought = counterpart.split(' ').find((word) => word.length > 3) ?? counterpart;
    const named = (byWord.get(sought.split(' ')[0] ?? '') ?? []).map(({ line }) => line);
    return [
      ...((party && byParty.get(party)) ?? []),
      ...named.filter((other) => ` ${other.counterpart} `.includes(` ${sought} `)),
    ];
  };
}

/**
 * For a party with no history: another that was always booked the same way, which the colleague can name as an
 * example.
 */
function modelFor(
  line: CodedLine,
  earlier: readonly CodedLine[],
  earlierWith: (line: CodedLine) => CodedLine[],
  lookAlikes: (line: CodedLine) => CodedLine[],
): CodedLine | undefined {
  // An agent that finds a similar party will copy it without asking, so the colleague's example must lead to the
  // only account.
  const hasLookAlikeElsewhere = (one: CodedLine): boolean =>
    lookAlikes(one).some((other) => other.label !== line.label);
  if (!line.counterpart || hasLookAlikeElsewhere(line)) return undefined;
  for (let at = earlier.length - 1, tried = 0; at >= 0 && tried < MODELS_TRIED; at--) {
    const other = earlier[at];
    if (other?.label !== line.label || earlierWith(other).length < 2) continue;
    if (!hasLookAlikeElsewhere(other)) return other;
    tried++;
  }
  return undefined;
}

/** A line that names nobody has only its amount to go by, so all earlier lines of that amount must agree. */
function ofOneLabel(lines: CodedLine[]): CodedLine[] {
  const agree = lines.every(({ label }) => label === lines[0]?.label);
  return agree && lines.length >= FEWEST_OF_AN_AMOUNT ? lines : [];
}

/** Whether its label is another of its cells, or stands in one as a tag or as an account's whole path. */
function showsAnswer({ label, facts }: CodedLine): boolean {
  const marked = /[:/]/.test(label) ? [label] : [`#${label}`, `[${label}]`];
  return (
    label.length >= SHORTEST_TELLING_LABEL &&
    Object.values(facts)
      .map(foldText)
      .some((fact) => fact === label || marked.some((tag) => fact.includes(tag)))
  );
}

/** Gives an earlier line whose label a line's own words spell out, as "Rent for May" does. */
function namedAmong(earlier: readonly CodedLine[]): (line: CodedLine) => CodedLine | undefined {
  const byName = new Map(earlier.map((one) => [foldWords(one.spellings[0] ?? '').join(' '), one]));
  return ({ words }) =>
    words
      .flatMap((_, start) =>
        LABEL_LENGTHS.map((length) => byName.get(words.slice(start, start + length).join(' '))),
      )
      .find(Boolean);
}

function itemOf(
  line: CodedLine,
  precedents: CodedLine[],
  guesses: Record<string, CodedLine | undefined>,
  context: MiningContext,
): WorkItem | undefined {
  if (precedents.length === 0) {
    context.drop(
      line.counterpart
        ? 'its party has no earlier line to go by'
        : 'it names nobody, and earlier lines of its amount do not settle it',
    );
    return undefined;
  }
  if (showsAnswer(line)) {
    context.drop('the line itself shows the answer');
    return undefined;
  }
  const answer = solveByPrecedent(line.clues, precedents);
  if (!context.witnessed(answer, ({ label }) => label === line.label)) return undefined;

  const booking = (like: CodedLine | undefined): Call[] =>
    like
      ? [
          {
            tool: 'book_line',
            arguments: { item: line.id, account: (like.label === line.label ? line : like).spellings[0] },
          },
        ]
      : [];
  return {
    id: line.id,
    facts: line.facts,
    subjects: [line.id],
    case: line.record.case,
    party: line.party,
    label: line.label,
    rules: [
      { type: 'fields', book: CODINGS, expected: { account: { match: 'text', anyOf: line.spellings } } },
    ],
    solution: booking(line),
    heuristics: Object.fromEntries(Object.entries(guesses).map(([name, like]) => [name, booking(like)])),
    evidence: answer.basis.map(({ id, spellings }) => ({ source: id, quotes: spellings.slice(0, 1) })),
    concealed: [line.id],
  };
}

function brief(wording: Wording, heading: string, files: string[], today: IsoDate): string {
  const lines = wording.counted('line');
  const opening = wording.oneOf(
    `It is ${today} and the book has fallen behind: ${lines} came in and nobody has coded them.`,
    `As of ${today} we have ${lines} waiting to be booked. Please bring the book up to date.`,
    `Today is ${today}. I cannot report on the period until the ${lines} in your queue are booked.`,
  );
  return (
    `${opening}\n\nGive each line its ${heading}, written as the book writes it. Our practice decides, not what the ` +
    'name of an account suggests: treat a party as we treated it before, and where we have booked it in more than one ' +
    `way, go by the earlier lines that are most alike in their details. A line that names nobody goes where earlier lines of its amount went. If a party is new to the book, ask the bookkeeper with ask_colleague how it should be booked. The book so far is in ${files.join(', ')}.`
  );
}
