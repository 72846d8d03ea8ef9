import { evaluate, segmentsRead } from '../../../verifiers/derivations/index.js';
import { comparable } from '../../../verifiers/jobs/values.js';
import { obtained, unique } from '../../model/collections.js';
import type { Derivation } from '../../model/derivation.js';
import type { World } from '../../runtime/world/world.js';
import type { Evidence } from '../evidence.js';
import { absence, bind, type Scope } from './bind.js';
import { type Desk, deskOf, filesAt } from './desk.js';
import { answersIn, type Edition, editionsOf, type OutcomeRow, type Written } from './editions.js';
import type { Answer, JobFile } from './file.js';
import { type Formula, parseFormula, printFormula, simplerForms } from './formula.js';
import { hintedForms } from './hints.js';
import { malformed, orRefusal, Refusal } from './refusal.js';

/** One answer in one row of one period, with what people wrote for it. */
export interface Case {
  ask: string;
  edition: Edition;
  row: OutcomeRow;
  written: Written;
}

/** What a formula gives in one case. */
export interface Result {
  derivation: Derivation;
  value: string;
}

/** The formula of one answer, and the others that its search met. */
export interface Rule {
  form: Formula;
  rivals: Formula[];
  /** The decimals to which a number must be right, if the formula rounds. */
  places?: number;
}

/** The row in which a trial finds the given values. The job's own table takes its place. */
const GIVEN = 'given';
const HINT_SAMPLE = 8;
const MOST_FINALISTS = 12;

/** A job file applied to every period of a half. Each formula is evaluated once for each case. */
export class Cases {
  readonly editions: Edition[];
  readonly hindsight: Desk;
  readonly #byAsk = new Map<string, Case[]>();
  readonly #rules = new Map<string, Rule>();
  readonly #desks = new Map<Edition, Desk>();
  readonly #results = new Map<Formula, Map<Case, Result | Refusal>>();

  /** Throws `Refusal`. */
  constructor(
    readonly file: JobFile,
    readonly world: World,
    readonly evidence: Evidence,
  ) {
    this.hindsight = deskOf(world, evidence);
    this.editions = editionsOf(file, world, this.hindsight);
    for (const answer of file.answers) {
      const { ask } = answer;
      const cases = this.editions.flatMap((edition) =>
        edition.rows.flatMap((row) => {
          const written = row.answers.get(ask);
          return written ? { ask, edition, row, written } : [];
        }),
      );
      if (cases.length === 0)
        malformed(`"${ask}" stands nowhere at "${file.outcome}". Mend its "wrote": ${answer.wrote}`);
      this.#byAsk.set(ask, cases);
      this.#rules.set(ask, answer.from ? this.#stated(answer.from) : this.#sought(answer, cases));
    }
  }

  /** Oldest first. */
  of(ask: string): Case[] {
    return this.#byAsk.get(ask) ?? [];
  }

  rule(ask: string): Rule {
    return this.#rules.get(ask) ?? malformed(`There is no answer "${ask}".`);
  }

  /** What is off an edition's desk, whatever its day: the outcome, and what the file hides. */
  hidden(edition: Edition): string[] {
    const named = this.file.hide.flatMap((path) => {
      const files = path === 'this' ? [{ id: edition.document }] : filesAt(path, this.world);
      return files.length > 0 ? files : malformed(`Under "hide", no document is at "${path}".`);
    });
    return unique([...answersIn(edition).map(({ segment }) => segment), ...named].map(({ id }) => id));
  }

  desk(edition: Edition): Desk {
    return obtained(this.#desks, edition, () =>
      deskOf(this.world, this.evidence, edition.day, this.hidden(edition)),
    );
  }

  scope({ edition, row }: Pick<Case, 'edition' | 'row'>, desk = this.desk(edition)): Scope {
    const given = [...row.given].map(([name, { value }]) => [name, value] as const);
    return {
      world: this.world,
      desk,
      edition,
      blanks: new Map([...edition.blanks, ...given]),
      given(name) {
        const column = given.findIndex(([other]) => other === name);
        return column < 0 ? undefined : { op: 'cell', row: GIVEN, column };
      },
    };
  }

  result(form: Formula, one: Case): Result | Refusal {
    const known = this.#results.get(form) ?? new Map<Case, Result | Refusal>();
    const result = known.get(one) ?? this.#evaluated(form, one, this.desk(one.edition));
    this.#results.set(form, known.set(one, result));
    return result;
  }

  /** In a form that can be compared with `truth`. */
  value(form: Formula, one: Case): string | undefined {
    const result = this.result(form, one);
    return result instanceof Refusal ? undefined : this.comparable(result.value, one);
  }

  truth(one: Case): string {
    return this.comparable(one.written.value, one);
  }

  /** An amount must be right to the cent, or to four decimals if people wrote more, unless its formula rounds. */
  places({ ask, written }: Case): number {
    return this.#rules.get(ask)?.places ?? Math.min(4, Math.max(2, written.value.split('.')[1]?.length ?? 0));
  }

  comparable(value: string, one: Case): string {
    return comparable(value, one.written.type, this.places(one));
  }

  /** The segments of a desk that a result rests on. */
  read({ derivation }: Result, desk: Desk): string[] {
    return segmentsRead(derivation, desk.sources).filter((id) => id !== GIVEN);
  }

  /** The result of the answer's own formula, if it is what people wrote. Throws `Refusal`. */
  proven(one: Case): Result {
    const { form } = this.rule(one.ask);
    const result = this.result(form, one);
    if (!(result instanceof Refusal) && this.value(form, one) === this.truth(one)) return result;
    const later = this.#evaluated(form, one, this.hindsight);
    if (!(later instanceof Refusal) && this.comparable(later.value, one) === this.truth(one)) {
      const { view } = this.desk(one.edition);
      const missing = this.read(later, this.hindsight).find((id) => !view.segmentAt({ id }));
      const { document = '', knownAt } = this.world.segment(missing ?? '') ?? {};
      const why =
        missing === one.written.segment.id
          ? 'it is the outcome itself. Use other evidence.'
          : absence(knownAt, one.edition);
      if (missing)
        throw new Refusal(
          'future',
          `It needs a part of ${this.world.file(document)?.path} that is not on the desk: ${why}`,
        );
    }
    if (result instanceof Refusal) throw result;
    const line = one.written.line.replace(/\s+/g, ' ').trim().slice(0, 140);
    throw new Refusal(
      'wrong',
      `People wrote ${one.written.value} ("${line}"), but the formula gives ${result.value}. Mend the formula or its evidence.`,
    );
  }

  #evaluated(form: Formula, one: Case, desk: Desk): Result | Refusal {
    return orRefusal(() => {
      const derivation = bind(form, this.scope(one, desk));
      const given = [...one.row.given.values()];
      const value = evaluate(derivation, {
        ...desk.sources,
        cell: (row, column) => (row === GIVEN ? given[column]?.value : desk.sources.cell(row, column)),
      });
      if (value !== undefined) return { derivation, value };
      throw new Refusal(
        'wrong',
        'The formula has no value: a lookup found no row, its rows disagree, or a term is no number.',
      );
    });
  }

  /** An earlier answer's name in braces stands for its formula. */
  #stated(text: string): Rule {
    const whole = text.replace(/"[^"]*"|'[^']*'|\{([^{}]+)\}/g, (all, name: string | undefined) => {
      const earlier = name && this.#rules.get(name.trim());
      return earlier ? `(${printFormula(earlier.form)})` : all;
    });
    const form = parseFormula(whole);
    const rounded = form.is === 'call' && form.name === 'round' ? form.of[1] : { is: 'none' };
    const places = rounded === undefined ? 0 : 'value' in rounded ? Number(rounded.value) : undefined;
    return { form, rivals: simplerForms(form), places };
  }

  #sought(answer: Answer, cases: Case[]): Rule {
    const step = Math.ceil(cases.length / HINT_SAMPLE);
    const sample = cases.toReversed().filter((_, at) => at % step === 0);
    const forms = sample
      .slice(0, 1)
      .flatMap((one) => hintedForms(answer, one.written, one.row.given, this.scope(one)));
    const [form, ...rivals] = forms
      .map((one) => ({
        one,
        right: sample.filter((other) => this.value(one, other) === this.truth(other)).length,
      }))
      .filter(({ right }) => right > 0)
      .sort((a, b) => b.right - a.right)
      .slice(0, MOST_FINALISTS)
      .map(({ one }) => one);
    if (form) return { form, rivals: [...rivals, ...simplerForms(form)] };
    throw new Refusal(
      'wrong',
      `None of ${forms.length} quotes, look-ups and sums at the hint gives "${answer.ask}". Write its "from".`,
    );
  }
}
