import { evaluate, type Sources } from '../../../../verifiers/derivations/index.js';
import { isDecimal, sameValue } from '../../../../verifiers/derivations/values.js';
import { kindOf } from '../../../domains/tools.js';
import { parsePlace } from '../../../model/areas.js';
import { unique } from '../../../model/collections.js';
import { daysBetween, isIsoDate } from '../../../model/dates.js';
import type { Derivation } from '../../../model/derivation.js';
import type { Call, DerivedFact } from '../../../model/task.js';
import type { Segment } from '../../../model/world.js';
import { searchTerms } from '../../../runtime/world/search-terms.js';
import type { View } from '../../../runtime/world/view.js';
import { LEAST_SUPPORT } from '../../../tasks/derive/guards.js';
import { BRIEF, cell, constant, Quoter, signed } from '../../../tasks/items/places.js';
import { isTelling, valuesIn } from '../../../tasks/job-files/showing.js';
import { rewriteValues } from '../../../tasks/proof/calls.js';
import { wordSearch } from '../../../tasks/solvers/most-alike.js';
import { foldWords } from '../../../text/folding.js';
import type { Piece } from './work.js';

// Whoever re-enacts may know things that the desk does not show. So each value that they wrote is sought near its
// item: in the item itself, in the brief, in lines that name the same thing, and in the records that are most like it.

type Fact = Omit<DerivedFact, 'item'>;
type Text = Pick<Segment, 'id' | 'text'>;

/** A re-enactment's desk. */
export interface Desk {
  view: View;
  /** They also read the brief. */
  sources: Sources;
  brief: string;
  /** The documents and rows that were worked on. They are no precedent for each other. */
  queued: ReadonlySet<string>;
}

/** These say where a value goes, or take one of a tool's own words. Formulas are graded by how they behave. */
const UNSOUGHT = new Set(['sheet', 'cell', 'from', 'range', 'reason', 'formula']);
const COUNTS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');
const IN_WORDS = new Map<string, number>([
  ...COUNTS.map((word, at) => [word, at + 1] as const),
  ['twice', 2],
  ['double', 2],
  ['half', 0.5],
]);
const CLAUSE_END = /[,;:]\s|\.\s|\n|\sand\s/;
const MOST_WORDS = 40;
const MOST_OPERANDS = 40;
const LATEST_HOLDERS = 60;
/** An entry has several lines, so a precedent is sought among a few records and not only in the likest. */
const ALIKE = 6;

/** How each value of a write follows from the desk, or nothing if one of them does not. */
export function derive(call: Call, piece: Piece, desk: Desk): Fact[] | undefined {
  const values: { value: string; name: string }[] = [];
  rewriteValues(call, kindOf, (value, { name }) => UNSOUGHT.has(name) || values.push({ value, name }));
  const search = new Search(
    call,
    values.map(({ value }) => value),
    piece,
    desk,
  );
  // An approval or a formula has no value to seek, so only its item is shown to be readable.
  const found =
    values.length > 0 ? values.map(({ value, name }) => search.find(value, name)) : [search.readable()];
  const facts = found.flatMap((derivation, at): Fact[] => {
    const [written = '', value] = [values[at]?.value, derivation && resultOf(derivation, desk)];
    if (!derivation || value === undefined) return [];
    return [sameValue(value, written) ? { value: written, derivation } : { value, derivation, reason: true }];
  });
  return facts.length === found.length ? facts : undefined;
}

function resultOf(derivation: Derivation, { view, sources }: Desk): string | undefined {
  return derivation.op === 'cell' && derivation.column === 'folder'
    ? folderOf(derivation.row, view)
    : evaluate(derivation, sources);
}

const folderOf = (document: string, view: View): string | undefined =>
  view.file(document)?.path.split('/').slice(0, -1).join('/');
const wordsOf = (texts: readonly Text[]): string[] => unique(texts.flatMap(({ text }) => foldWords(text)));
const isPlainWord = (word: string): boolean => word.length > 2 && !/\d/.test(word);

class Search {
  /** The item or, in a workbook, the row that is changed. */
  readonly #own: Segment[];
  /** What the item says, the brief, and the papers that the write names. */
  readonly #near: Text[];
  /** For a workbook's row, the clauses elsewhere that name the same thing. */
  readonly #labelled: Text[];

  constructor(
    call: Call,
    values: string[],
    readonly piece: Piece,
    readonly desk: Desk,
  ) {
    const { view, brief } = desk;
    const { workbook } = piece.facts;
    const table =
      view.file(workbook ?? '')?.tables.findIndex(({ name }) => name === call.arguments.sheet) ?? -1;
    const place = call.tool === 'set_cell' ? parsePlace(String(call.arguments.cell), table) : undefined;
    this.#own = workbook
      ? view.segmentsOf(workbook).filter(({ row }) => row?.table === table && row.index === place?.row)
      : this.#segmentsOf(piece.id);
    this.#near = [
      ...this.#own,
      { id: BRIEF, text: brief },
      ...values.flatMap((value) => this.#segmentsOf(value)),
    ];
    const labels = workbook
      ? place
        ? (this.#own[0]?.row?.cells.map(({ text }) => text) ?? [])
        : values
      : [];
    this.#labelled = labels.flatMap((label) => {
      // A list names in the plural what a letter names in the singular, and the other way round.
      const words = foldWords(label)
        .filter(isPlainWord)
        .map((word) => word.replace(/(?<=...)s$/, ''));
      const names = (clause: string): boolean =>
        words.every((word) => foldWords(clause).some((other) => other.startsWith(word)));
      const segments = words.length > 0 ? view.segmentsWith(searchTerms(words.join(' '))) : [];
      return segments
        .filter(({ document }) => document !== workbook)
        .slice(-LATEST_HOLDERS)
        .flatMap(({ id, text }) =>
          text
            .split(place ? CLAUSE_END : '\n')
            .flatMap((clause) => (names(clause) ? { id, text: clause } : [])),
        );
    });
  }

  find(value: string, name: string): Derivation | undefined {
    const named = this.#segmentsOf(value);
    if (named.length > 0) return this.#link(named);
    // A row that is not on the desk is the re-enactor's own journal.
    if (name === 'row' || Number(value) === 0) return this.readable();
    const quoter = new Quoter([...this.#near, ...this.#labelled]);
    if (isIsoDate(value)) return quoter.day(value) ?? this.#offset(value, quoter);
    if (isDecimal(value))
      return (
        signed(Number(value), quoter.number(value)) ??
        this.#worked(value) ??
        (name === 'account' ? this.#precedent(value) : undefined)
      );
    if (name === 'folder') return this.#filed(value);
    return quoter.words(value) ?? this.#precedent(value);
  }

  readable(): Derivation | undefined {
    const segments = this.piece.subjects.flatMap((id) => this.#segmentsOf(id));
    return new Quoter(segments).words(
      segments.map(({ text }) => /[\p{L}\d]+/u.exec(text)?.[0]).find(Boolean),
    );
  }

  #segmentsOf(id: string): Segment[] {
    const { view } = this.desk;
    const line = view.line(id);
    return line ? [line] : view.file(id) ? view.segmentsOf(id) : [];
  }

  /** A paper or a row belongs to the item if they share a reference or an amount, or if the brief gives one of those. */
  #link(named: Segment[]): Derivation | undefined {
    const told = [...this.#own, { id: BRIEF, text: this.desk.brief }];
    const known = wordsOf(told);
    const marks = known.filter(
      (word) => /\d/.test(word) && word.length > 1 && !/^(19|20)\d\d$|^\d\d$/.test(word),
    );
    const amounts = told
      .flatMap(({ text }) => valuesIn(text, 'number'))
      .filter((value) => value.includes('.'));
    const quoter = new Quoter(named);
    return [...amounts.map((value) => quoter.number(value)), ...marks.map((word) => quoter.words(word))].find(
      Boolean,
    );
  }

  #operands(texts: Text[]): { value: number; derivation: Derivation }[] {
    return texts.flatMap((one) =>
      valuesIn(one.text, 'number').flatMap((value) => {
        const derivation = new Quoter([one]).number(value);
        return derivation ? { value: Number(value), derivation } : [];
      }),
    );
  }

  /** Any two of a paper's numbers would give many a round figure by chance, so only a telling one may come from those. */
  #worked(written: string): Derivation | undefined {
    const inWords = foldWords(this.desk.brief).flatMap((word) => {
      const value = IN_WORDS.get(word);
      return value ? { value, derivation: constant(value) } : [];
    });
    const isLoose = !this.piece.facts.workbook && !isTelling({ type: 'number', value: written });
    const stated = this.#operands(
      isLoose ? [{ id: BRIEF, text: this.desk.brief }] : [...this.#labelled, ...this.#near],
    );
    const operands = [...inWords, ...stated].slice(0, MOST_OPERANDS);
    const size = Math.abs(Number(written));
    const is = (value: number): boolean => Math.abs(value - size) < 0.005;
    const forms = operands.flatMap((a): Derivation[] =>
      is(a.value)
        ? [a.derivation]
        : operands.flatMap((b): Derivation[] => {
            const of: [Derivation, Derivation] = [a.derivation, b.derivation];
            if (a === b) return [];
            if (is(a.value + b.value)) return [{ op: 'add', of }];
            if (is(a.value - b.value)) return [{ op: 'subtract', of }];
            return is(a.value * b.value) ? [{ op: 'round', of: { op: 'multiply', of }, places: 2 }] : [];
          }),
    );
    return signed(Number(written), forms[0]);
  }

  /** A date that is so many days after one of the item's, where that number is stated. */
  #offset(written: string, quoter: Quoter): Derivation | undefined {
    const start = this.#near
      .flatMap(({ text }) => valuesIn(text, 'date'))
      .find((day) => day < written && quoter.words(`${daysBetween(day, written)} days`));
    const [of, days] = [quoter.day(start), start ? daysBetween(start, written) : 0];
    return of && { op: 'offset', of, days };
  }

  /** The rows, or else the pages and messages, that are most like the item. The likest comes first. */
  #mostAlike(inRows: boolean): Segment[] {
    const { view, queued } = this.desk;
    const words = wordsOf(this.#own).filter(isPlainWord).slice(0, MOST_WORDS);
    const hits = words.flatMap((word) =>
      view.hitsFor([{ words: [word], prefix: false }]).slice(-LATEST_HOLDERS),
    );
    const others = new Map(
      unique(hits.map(({ id }) => id))
        .flatMap((id) => view.segmentAt({ id }) ?? [])
        .filter(({ id, document, line }) => line === inRows && !queued.has(line ? id : document))
        .filter(({ id }) => !this.#own.some((own) => own.id === id))
        .map((segment) => [segment, wordsOf([segment]).filter(isPlainWord)]),
    );
    return Array.from({ length: ALIKE }).flatMap(() => {
      const best = wordSearch([...others], ([, own]) => own).mostAlike(words)?.[0];
      return best && others.delete(best) ? best : [];
    });
  }

  #precedent(value: string): Derivation | undefined {
    return [true, false]
      .map((inRows) => this.#mostAlike(inRows).flatMap((segment) => new Quoter([segment]).words(value) ?? []))
      .find((quotes) => quotes.length >= LEAST_SUPPORT)?.[0];
  }

  /** The item or the brief names the folder, or one of the item's words stands only in papers that lie there. */
  #filed(folder: string): Derivation | undefined {
    const [name = '', quoter] = [folder.split('/').at(-1), new Quoter(this.#near)];
    const named = quoter.words(name) ?? quoter.words(name.replace(/s$/, ''));
    if (named) return named;
    const { view, queued } = this.desk;
    const [alike] = wordsOf(this.#own)
      .filter(isPlainWord)
      .slice(0, MOST_WORDS)
      .flatMap((word) => {
        const hits = view.hitsFor([{ words: [word], prefix: false }]).slice(-LATEST_HOLDERS);
        const holders = hits.flatMap(({ document }) => (queued.has(document) ? [] : document));
        return holders.every((document) => folderOf(document, view) === folder) ? holders : [];
      });
    return alike === undefined ? undefined : cell(alike, 'folder');
  }
}
