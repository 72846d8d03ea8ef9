import type { Column } from './columns.js';
import type { Dice } from './dice.js';
import type { HintLevel } from './options.js';
import { type Condition, type Read, type Step, stepsOf } from './query.js';

const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);

/** Each value on the way gets a name of its own, by which the note refers to it. */
const TAGS = [
  'in question',
  'under review',
  'being traced',
  'in the sample',
  'for comparison',
  'to be checked',
  'of interest',
  'on my list',
  'in the query',
  'for follow-up',
  'at issue',
  'in my notes',
];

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
    const tags = dice.shuffled(TAGS);
    for (const step of stepsOf(last).toReversed()) {
      if (step.kind === 'combine') continue;
      for (const { from, test } of step.conditions) {
        if (!from) continue;
        if (test === 'month') this.#months.add(from);
        this.#names.set(from, `the ${test === 'month' ? 'month' : nounFor(from)} ${tags.pop()}`);
      }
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
    const { kind, output, by = output, conditions } = step;
    const [what, book] = [heading(output), step.tool.register.application.title];
    const which = conditions.map((condition) => this.#clause(condition, step)).join(' and ');
    if (kind === 'lookup' || kind === 'match') return `the ${what} of the entry ${which} in ${book}`;
    const entries = which ? `the entries ${which} in ${book}` : `all the entries in ${book}`;
    if (kind === 'total') return `the total ${what} of ${entries}`;
    if (kind === 'leader') return `the ${what} with the highest total ${heading(by)} over ${entries}`;
    const [least, most] = by.field.form === 'date' ? ['earliest', 'latest'] : ['lowest', 'highest'];
    const extreme = `${step.lowest ? least : most} ${heading(by)}`;
    return by === output
      ? `the ${extreme} among ${entries}`
      : `the ${what} of the entry with the ${extreme} among ${entries}`;
  }

  #clause({ column, test, value, from }: Condition, { tool }: Read): string {
    const { form } = column.field;
    const name = from && this.#names.get(from);
    const { fields } = tool.register.application;
    if (form === 'text') {
      const parties = tool.register.columns.filter(({ role }) => role === 'party');
      if (column.role === 'party' && parties.length === 1) return `for ${name ?? `"${value.text}"`}`;
      return name ? `with ${name} as ${heading(column)}` : `with ${heading(column)} "${value.text}"`;
    }
    if (form === 'number') {
      const relation = test === '=' ? 'exactly' : test === '>=' ? 'at least' : 'at most';
      return `whose ${heading(column)} is ${relation} ${name ?? value.text}`;
    }
    const lead =
      fields.filter((field) => field.form === 'date').length === 1
        ? 'dated'
        : `whose ${heading(column)} falls`;
    const [year, month = 1, day] = value.text.split('-').map(Number);
    if (test === 'month') return `${lead} in ${name ?? `${MONTHS[month - 1]} ${year}`}`;
    if (test === 'quarter') {
      const first = month - 1 - ((month - 1) % 3);
      return `${lead} in ${MONTHS[first]} to ${MONTHS[first + 2]} ${year}`;
    }
    const relation = test === '=' ? 'on' : test === '>=' ? 'on or after' : 'on or before';
    return `${lead} ${relation} ${name ?? `${day} ${MONTHS[month - 1]} ${year}`}`;
  }
}

function heading({ field }: Column): string {
  return `"${field.label}"`;
}

function nounFor(step: Step): string {
  if (step.kind === 'combine' || step.output.field.form === 'number') return 'amount';
  const { role, field } = step.output;
  if (field.form === 'date') return 'day';
  if (role === 'reference') return 'reference';
  if (role === 'entry') return 'entry number';
  return /^\p{L}+(?: \p{L}+)?$/u.test(field.label)
    ? field.label.toLowerCase()
    : role === 'party'
      ? 'party'
      : 'value';
}
