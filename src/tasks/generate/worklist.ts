import type { Application } from '../../model/application.js';
import type { Expectation } from '../../model/checks.js';
import { compareText, unique } from '../../model/collections.js';
import { derivedId } from '../../model/ids.js';
import type { Call } from '../../model/task.js';
import { signaturesOf } from '../../runtime/tools/applications/signature.js';
import { ANSWERS, reportAnswer } from '../../runtime/tools/report-answer.js';
import type { Worklist } from '../family.js';
import { writeBrief } from './brief.js';
import type { Value } from './columns.js';
import { Dice } from './dice.js';
import type { HintLevel } from './options.js';
import { difficultyOf, knobsOf } from './paths.js';
import { readsOf, type Step } from './query.js';
import { readingsOf } from './readings.js';
import type { Register } from './registers.js';
import type { SheetRow } from './sheets.js';
import { formOf } from './shortcuts.js';

/** Applications that the walk does not use, so that the list of tools does not give the path away. */
const DECOYS = 2;
const MOST_MISTAKES = 6;

function rowsOf(last: Step): SheetRow[] {
  return unique(
    readsOf(last).flatMap(({ rows, tool }) => rows.flatMap((row) => tool.register.rows[row] ?? [])),
  );
}

function itemIdOf(last: Step): string {
  return derivedId('ask', JSON.stringify(readingsOf(last)), ...rowsOf(last).map(({ id }) => id));
}

export function toolNamesOf(applications: readonly Application[]): string[] {
  return applications.flatMap(signaturesOf).map(({ name }) => name);
}

/** A walk as a queue of one question. */
export function worklistOf(
  last: Step,
  hints: HintLevel,
  registers: readonly Register[],
  guesses: Record<string, Value | undefined>,
): Worklist {
  const id = itemIdOf(last);
  const dice = new Dice(id);
  const used = unique(readsOf(last).map(({ tool }) => tool.register));
  const decoys = dice.shuffled(registers.filter((register) => !used.includes(register))).slice(0, DECOYS);
  const applications = [...used, ...decoys]
    .map(({ application }) => application)
    .sort((a, b) => compareText(a.name, b.name));
  const { question, brief } = writeBrief(last, hints, dice);
  const rows = rowsOf(last);
  const { form } = formOf(last);
  const report = (value: Value | undefined): Call[] =>
    value ? [{ tool: reportAnswer.name, arguments: { item: id, answer: value.text } }] : [];
  const skipped = last.rivals
    .filter(({ key }) => last.kind === 'combine' || !last.output.doubtful.has(key))
    .slice(0, MOST_MISTAKES);
  return {
    origin: 'derived',
    view: { hide: [], show: [] },
    tools: [reportAnswer.name, ...toolNamesOf(applications)],
    applications,
    form: [{ name: 'answer', type: form === 'number' ? 'amount' : form, description: 'The answer.' }],
    hardest: difficultyOf(last, hints),
    walk: readingsOf(last),
    bystander: used.flatMap((register) => register.rows.find((row) => !rows.includes(row)) ?? [])[0]?.id,
    brief: () => brief,
    items: [
      {
        id,
        facts: { question },
        // In the order of their opaque ids, so that the task's line does not point at the answer's row.
        subjects: rows.map((row) => row.id).sort(),
        case: rows.at(-1)?.case,
        party: rows.at(-1)?.party,
        rules: [{ type: 'fields', book: ANSWERS, expected: { answer: expectationOf(last) } }],
        solution: report(last.value),
        mistakes: Object.fromEntries(
          skipped.map((rival, position) => [`a step or condition skipped (${position + 1})`, report(rival)]),
        ),
        heuristics: Object.fromEntries(Object.entries(guesses).map(([name, guess]) => [name, report(guess)])),
        evidence: rows.map((row) => ({ source: row.id, quotes: [] })),
        concealed: [],
        knobs: knobsOf(last, hints),
      },
    ],
  };
}

function expectationOf(last: Step): Expectation {
  const { key, text } = last.value;
  if (last.kind === 'combine' || last.output.field.form !== 'text') return { match: 'exact', anyOf: [key] };
  return { match: last.output.role === 'party' ? 'name' : 'text', anyOf: [text] };
}
