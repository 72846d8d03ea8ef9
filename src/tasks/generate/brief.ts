import { monthName } from '../../text/months.js';
import type { Column } from './columns.js';
import type { Dice } from './dice.js';
import type { HintLevel } from './options.js';
import { type Condition, type Read, readsOf, type Step, stepsOf } from './query.js';

/** Each value on the way gets a name of its own, by which the note refers to it. */
const TAGS =
  'queried sampled chosen marked noted traced tested selected starred reviewed ringed ticked'.split(' ');

const LIMITS: Partial<Record<string, string>> = {
  'date>=': 'start date',
  'date<=': 'cut-off date',
  'number>=': 'lower limit',
  'number<=': 'upper limit',
};

const OPENINGS = [
  'I have a query that I cannot settle from my desk.',
  'One point is still open from the review of the books.',
  'Could you look something up for me?',
  'I am putting the file together and one answer is missing.',
  'A question has come up in the spot checks.',
  'I need your help with a query on our records.',
];

const CONVENTIONS =
  'Go by the records named here, as they stand: amounts keep their signs, empty cells do not count, and a name or ' +
  'code must be written the same, apart from case. Report the answer with report_answer.';

/** The goal, and then what its terms mean. It names no tool, order of work or value on the way, unless it hints. */
export function writeBrief(last: Step, hints: HintLevel, dice: Dice): { question: string; brief: string } {
  const note = new Note(last, dice);
  const question = note.question();
  const terms = note.terms();
  const paragraphs = [
    `${dice.pick(OPENINGS)} ${question}`,
    terms.join(terms.length > 3 ? '\n' : ' '),
    note.hint(hints),
    CONVENTIONS,
  ];
  return { question, brief: paragraphs.filter(Boolean).join('\n\n') };
}

class Note {
  readonly #names = new Map<Step, string>();
  readonly #months = new Set<Step>();

  constructor(
    readonly last: Step,
    readonly dice: Dice,
  ) {
    const links = readsOf(last)
      .toReversed()
      .flatMap(({ conditions }) => conditions.filter(({ from }) => from));
    const limits = links.map(({ column, test }) => LIMITS[column.field.form + test]);
    const tags = dice.shuffled(TAGS);
    for (const [position, { from, test, column }] of links.entries()) {
      if (!from) continue;
      if (test === 'month') this.#months.add(from);
      const limit = limits[position];
      const alone = limit && limits.indexOf(limit) === limits.lastIndexOf(limit);
      const noun = limit ?? (test === 'month' ? 'month' : nounFor(column));
      this.#names.set(from, alone ? `the ${noun}` : `the ${tags.pop()} ${noun}`);
    }
  }

  question(): string {
    const { last } = this;
    if (last.kind !== 'combine') {
      const goal = this.#meaning(last);
      return this.dice.pick([`What is ${goal}?`, `Please give me ${goal}.`, `I need ${goal}.`]) ?? goal;
    }
    const [left, right] = last.inputs.map((input) => this.#meaning(input));
    const goal =
      last.operator === '+'
        ? 'What do two figures come to together?'
        : 'By how much does one figure exceed another?';
    return `${goal} The first is ${left}. The second is ${right}.`;
  }

  terms(): string[] {
    return [...this.#names].map(([step, name]) => {
      const meaning = `${this.#months.has(step) ? 'the calendar month of ' : ''}${this.#meaning(step)}`;
      return this.dice.chance(0.5) ? `By ${name} I mean ${meaning}.` : `T${name.slice(1)} is ${meaning}.`;
    });
  }

  hint(level: HintLevel): string {
    const steps = stepsOf(this.last);
    const [first] = steps;
    if (level === 0 || !first || first.kind === 'combine') return '';
    if (level === 1) {
      const start = this.#names.get(first) ?? 'the first figure';
      return `If it helps, settle ${start} first, with ${first.tool.signature.name}. It takes ${steps.length} steps in all.`;
    }
    const uses = steps.map((step) => {
      const tool = step.kind === 'combine' ? 'calculate' : step.tool.signature.name;
      const figure = `the ${this.last.inputs[0] === step ? 'first' : 'second'} figure`;
      return `${tool} for ${step === this.last ? 'the answer' : (this.#names.get(step) ?? figure)}`;
    });
    return `If it helps, I would use ${uses.join(', then ')}.`;
  }

  #meaning(step: Step): string {
    if (step.kind === 'combine') return 'the figure';
    const { kind, output, by = output } = step;
    const [what, book] = [heading(output), step.tool.register.application.title];
    const which = this.#clauses(step);
    if (kind === 'lookup' || kind === 'match') return `the ${what} on the line in ${book} ${which}`;
    const lines = which ? `the lines in ${book} ${which}` : `all the lines in ${book}`;
    if (kind === 'total') return `the total ${what} of ${lines}`;
    if (kind === 'leader') return `the ${what} with the highest total ${heading(by)} over ${lines}`;
    const [least, most] = by.field.form === 'date' ? ['earliest', 'latest'] : ['lowest', 'highest'];
    const extreme = `${step.lowest ? least : most} ${heading(by)}`;
    if (by === output) return `the ${extreme} among ${lines}`;
    const among = which && `, among those ${which}`;
    return `the ${what} on the line in ${book} with the ${extreme}${among}`;
  }

  #clauses(read: Read): string {
    const clauses = read.conditions.map((condition) => this.#clause(condition, read));
    const starting = (word: string): string[] => clauses.filter((clause) => clause.startsWith(`${word} `));
    const withs = starting('with').map((clause, position) =>
      position > 0 ? clause.slice('with '.length) : clause,
    );
    const groups = [starting('for'), starting('dated'), withs];
    return groups
      .filter((group) => group.length > 0)
      .map((group) => group.join(' and '))
      .join(', ');
  }

  #clause({ column, test, value, from }: Condition, { tool: { register } }: Read): string {
    const { form, label } = column.field;
    const name = from && this.#names.get(from);
    if (form === 'text') {
      const parties = register.columns.filter(({ role }) => role === 'party');
      if (column.role === 'party' && parties.length === 1) return `for ${name ?? `"${value.text}"`}`;
      if (!name) return `with ${heading(column)} "${value.text}"`;
      return name.endsWith(` ${label.toLowerCase()}`)
        ? `with ${name}`
        : `with ${name} under ${heading(column)}`;
    }
    if (form === 'number') {
      const relation = test === '=' ? 'exactly' : test === '>=' ? 'at least' : 'at most';
      return `with ${heading(column)} of ${relation} ${name ?? value.text}`;
    }
    const dates = register.application.fields.filter((field) => field.form === 'date');
    const lead = dates.length === 1 ? 'dated' : `with ${heading(column)}`;
    const [year, month = 1, day] = value.text.split('-').map(Number);
    if (test === 'month') return `${lead} in ${name ?? `${monthName(month)} ${year}`}`;
    if (test === 'quarter') {
      const first = month - 1 - ((month - 1) % 3);
      return `${lead} in the quarter ${monthName(first + 1)} to ${monthName(first + 3)} ${year}`;
    }
    const relation = test === '=' ? 'on' : test === '>=' ? 'on or after' : 'on or before';
    return `${lead} ${relation} ${name ?? `${day} ${monthName(month)} ${year}`}`;
  }
}

function heading({ field: { label, form } }: Column): string {
  return form === 'date' && !/date/i.test(label) ? `"${label}" date` : `"${label}"`;
}

function nounFor({ role, field }: Column): string {
  if (field.form !== 'text') return field.form === 'date' ? 'day' : 'amount';
  if (role === 'reference') return 'reference';
  const plainWords = /^\p{L}\p{Ll}+(?: \p{L}\p{Ll}+)?$/u.test(field.label);
  if (plainWords) return field.label.toLowerCase();
  return role === 'party' || role === 'account' || role === 'category' ? role : 'value';
}
