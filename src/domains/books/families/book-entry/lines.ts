import { plainDecimal } from '../../../../../verifiers/derivations/values.js';
import { compareText, groupBy, unique } from '../../../../model/collections.js';
import type { Derivation } from '../../../../model/derivation.js';
import { formatMoney } from '../../../../model/money.js';
import { unrivalled } from '../../../../tasks/derive/guards.js';
import { type Case, Precedents } from '../../../../tasks/derive/precedents.js';
import {
  asBefore,
  type Item,
  type MiningContext,
  type Queue,
  windowsOf,
  withOpeningHalved,
  words,
  write,
} from '../../../../tasks/items/index.js';
import { wordSearch } from '../../../../tasks/solvers/most-alike.js';
import { foldText } from '../../../../text/folding.js';
import { leadElsewhere } from '../../sources/coded-elsewhere.js';
import { type CodedLine, codedBooks } from '../../sources/coded-lines.js';
import { titleOf } from '../inbox.js';

const SHORTEST_TELLING_LABEL = 3;
const BOOK_FILES_NAMED = 3;
/** At most this share of a window's lines need a question to the colleague, so that asking is never the whole job. */
const COLLEAGUE_SHARE = 0.25;
/** A book's search is rebuilt for each window, so it takes in only so many of the latest lines. */
const LINES_SEARCHED = 500;
/** Older precedent is forgotten from time to time, so that a long book costs no more memory than a short one. */
const LINES_REMEMBERED = 5000;
const COLUMNS = [
  { name: 'party', type: 'text' },
  { name: 'text', type: 'text' },
  { name: 'amount', type: 'number' },
] as const;
const KNOWN = new Set(COLUMNS.map(({ name }) => name));

/** Lines with no paper behind them: the book ends the day before, and the queue shows them without their account. */
export function* lineQueues(context: MiningContext): Generator<Queue> {
  const dateOf = ({ date }: CodedLine) => date;
  for (const lines of codedBooks(context, LINES_REMEMBERED)) {
    const book = new Book(lines);
    const askable = lines.filter(({ record }) => context.mayAsk(record));
    const opens = lines.map(dateOf).sort()[0];
    for (const { first, last, members } of withOpeningHalved(windowsOf(askable, dateOf), opens, dateOf)) {
      book.readUpTo(first);
      const recent = book.earlier.slice(-LINES_SEARCHED);
      const search = wordSearch(recent, (line) => line.words);
      const misleads = (words: string[], line: CodedLine): boolean =>
        leadElsewhere(words, line, first, context.evidence);
      const asked = new Set<string>();
      let questionsLeft = Math.floor(members.length * COLLEAGUE_SHARE);
      const items = members.flatMap((line): Item[] => {
        const repeats =
          asked.size === asked.add(`${line.counterpart || line.amount.minor}\n${line.label}`).size;
        if (repeats || showsAnswer(line)) {
          context.drop(
            repeats ? 'it repeats another line of the same days' : 'the line itself shows the answer',
          );
          return [];
        }
        const derivation = book.derive(line);
        const model = !derivation && questionsLeft > 0 ? book.modelFor(line, recent, misleads) : undefined;
        if (model) questionsLeft--;
        const like = (other: CodedLine | undefined) =>
          other
            ? write('book_line', { account: (other.label === line.label ? line : other).spellings[0] })
            : [];
        return [
          {
            id: line.id,
            facts: line.facts,
            subjects: [line.id],
            concealed: [line.id],
            case: line.record.case,
            party: line.party,
            label: line.label,
            answer: write('book_line', { account: words(line.spellings, derivation ?? model?.derivation) }),
            colleague: model && { answer: `That one is new to us. Book it as we book "${model.name}".` },
            baselines: {
              "party's last label": like(book.withParty(line).at(-1)),
              'most alike line': like(search.mostAlike(line.words)),
              'same amount': like(recent.findLast(({ amount }) => amount.minor === line.amount.minor)),
            },
          },
        ];
      });
      const files = unique(recent.toReversed().map(({ record }) => record.document)).slice(
        0,
        BOOK_FILES_NAMED,
      );
      yield {
        origin: 'observed',
        items,
        view: { before: first, hide: [], show: [] },
        tools: ['book_line', 'ask_colleague'],
        choice: {
          argument: 'account',
          options: [...groupBy(recent.toReversed(), ({ label }) => label).values()].flatMap(
            ([line]) => line?.spellings[0] ?? [],
          ),
        },
        brief: ({ counted }) =>
          `It is ${last} and the book has fallen behind: ${counted('line')} came in and nobody has coded them.\n\n` +
          `Give each its ${members[0]?.heading}, as we would and as the book writes it. The bookkeeper can tell you ` +
          `about a party that is new. The book so far is in ${files.map((id) => titleOf(id, context.evidence)).join(', ')}.`,
      };
    }
  }
}

/** A book as far as it had been written on some day. It is read forwards, so that each line is learnt once. */
class Book {
  readonly earlier: CodedLine[] = [];
  readonly #unread: CodedLine[];
  readonly #column: string;
  #precedents: Precedents;
  readonly #byParty = new Map<string, CodedLine[]>();
  readonly #labelsByWord = new Map<string, Set<string>>();

  constructor(lines: readonly CodedLine[]) {
    this.#unread = lines
      .filter(({ record }) => record.knownAt)
      .sort((a, b) => compareText(a.record.knownAt ?? '', b.record.knownAt ?? ''))
      .reverse();
    this.#column = lines[0]?.record.record.type === 'posting' ? 'account' : 'category';
    this.#precedents = new Precedents(this.#column, COLUMNS, []);
  }

  readUpTo(day: string): void {
    for (
      let line = this.#unread.at(-1);
      line && (line.record.knownAt ?? day) < day;
      line = this.#unread.at(-1)
    ) {
      this.#unread.pop();
      this.#precedents.learn(this.#caseOf(line));
      if (this.earlier.push(line) % (4 * LINES_REMEMBERED) === 0) {
        const latest = this.earlier.slice(-LINES_REMEMBERED).map((one) => this.#caseOf(one));
        this.#precedents = new Precedents(this.#column, COLUMNS, latest);
      }
      const own = this.withParty(line);
      if (line.counterpart) this.#byParty.set(line.counterpart, own);
      own.push(line);
      for (const word of longWords(line))
        this.#labelsByWord.set(word, (this.#labelsByWord.get(word) ?? new Set()).add(line.label));
    }
  }

  withParty({ counterpart }: CodedLine): CodedLine[] {
    return this.#byParty.get(counterpart) ?? [];
  }

  derive(line: CodedLine): Derivation | undefined {
    const found = unrivalled(this.#precedents.candidates(this.#caseOf(line)))?.derivation();
    if (found?.op !== 'precedent') return undefined;
    // A payer who is named only in a tag has no field of their own. The rows then agree on the whole tag.
    return { ...found, where: found.where.filter(({ column }) => column in line.record.record) };
  }

  /**
   * For a new party, another that has always been booked the same way, which the colleague can name. An agent that
   * finds a similar name will copy it without asking, so neither name may lead anywhere else.
   */
  modelFor(
    line: CodedLine,
    recent: readonly CodedLine[],
    misleads: (words: string[], line: CodedLine) => boolean,
  ): { name: string; derivation?: Derivation } | undefined {
    const isPlain = (one: CodedLine): boolean =>
      this.withParty(one).every(({ label }) => label === line.label) &&
      longWords(one).every((word) =>
        [...(this.#labelsByWord.get(word) ?? [])].every((label) => label === line.label),
      );
    if (!line.counterpart || this.withParty(line).length > 0 || !isPlain(line)) return undefined;
    const model = recent.findLast(
      (one) => one.label === line.label && this.withParty(one).length > 1 && isPlain(one),
    );
    if (model && misleads([line, model].flatMap(longWords), line)) return undefined;
    const rows = model ? this.withParty(model).map(({ record }) => record.id) : [];
    return model && { name: model.name, derivation: asBefore(rows, this.#column) };
  }

  #caseOf({ id, record, payee = '', wording = '', amount, label }: CodedLine): Case {
    const cells = {
      party: payee,
      text: wording,
      amount: plainDecimal(formatMoney(amount)) ?? '0',
      [this.#column]: label,
    };
    return { row: { id: record.id, segment: id, cells }, known: KNOWN };
  }
}

const longWords = ({ counterpart }: CodedLine): string[] =>
  counterpart.split(' ').filter((word) => word.length > 3);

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
