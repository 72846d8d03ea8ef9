import { z } from 'zod';
import { unique } from '../../model/collections.js';
import type { Segment } from '../../model/world.js';
import type { Episode } from '../../runtime/episode.js';
import type { World } from '../../runtime/world/world.js';
import { foldText, foldWords } from '../../text/folding.js';
import { sameValue } from '../proof/walk.js';
import { type Column, numberValue, type Value } from './columns.js';
import { PAGE_ROWS } from './necessity.js';
import { bestOf, type Condition, evaluate, readsOf, rowsMeeting, type Step, totalOf } from './query.js';

/** The proof's bound on a blind guess. */
const MOST_SHARE = 0.05;
/** A listing this short is as good as the answer. */
const FEW_ROWS = 5;

const hitsSchema = z.object({
  result: z.object({ hits: z.array(z.object({ row: z.string().optional(), text: z.string() })) }),
});
type Hit = Pick<Segment, 'text' | 'row'>;

/** Finds the ways to an answer that do not take its walk. */
export class Shortcuts {
  readonly #hits = new Map<string, Hit[]>();

  constructor(
    readonly world: World,
    readonly episode: Episode,
  ) {}

  /** Why the walk makes no task, if there is a reason. */
  faultOf(last: Step): string | undefined {
    if (isGuessable(last)) return 'its answer could be guessed';
    if (Object.values(this.heuristics(last)).some((guess) => guess?.key === last.value.key))
      return 'a cheap heuristic solves it';
    if (oneQueryGives(last)) return 'one query gives its answer';
    if (this.#isEchoed(last)) return 'its figure stands ready in a document';
    const queries = statedIn(last).flatMap(({ test, value }) => (test === '=' ? [value.text] : []));
    const hits = unique([...queries, queries.join(' ')]).flatMap((query) => this.#search(query));
    return hits.some((hit) => shows(hit, last.value)) ? 'one search shows its answer' : undefined;
  }

  heuristics(last: Step): Record<string, Value | undefined> {
    const [first] = readsOf(last);
    const { form } = formOf(last);
    const named = first?.conditions.find(({ test }) => test === '=')?.value.text;
    const cell = this.#search(named ?? '')[0]?.row?.cells.findLast(({ value }) =>
      form === 'text'
        ? value === undefined
        : /^\d{4}-/.test(value ?? '') === (form === 'date') && /^-?[\d-]+(?:\.\d\d?)?$/.test(value ?? ''),
    );
    const text = cell?.value ?? cell?.text;
    const key = form === 'number' ? Math.round(Number(text) * 100) : foldText(text ?? '');
    return {
      'the last step with only the stated filters': guessed(last, (conditions) =>
        conditions.filter(({ from }) => !from),
      ),
      'the commonest value for each unknown': guessed(last, (conditions) =>
        conditions.map((condition) =>
          condition.from
            ? { ...condition, value: commonest(condition.column) ?? condition.value }
            : condition,
        ),
      ),
      'the top search hit': text === undefined ? undefined : { key, text },
    };
  }

  /** A figure that has to be worked out must not be printed anywhere, as a subtotal or a payment would be. */
  #isEchoed({ kind, value }: Step): boolean {
    if (kind !== 'total' && kind !== 'combine') return false;
    const spellings = unique([value.text, value.text.replace(/\.?0+$/, '')]);
    return spellings.some(
      (text) => this.world.hitsFor([{ words: foldWords(text), prefix: false }]).length > 0,
    );
  }

  /** The first page, as an agent gets it. */
  #search(query: string): Hit[] {
    const hits =
      this.#hits.get(query) ??
      (hitsSchema.safeParse(this.episode.call('search', { query })).data?.result.hits ?? []).map(
        ({ row, text }) => (row && this.world.segment(row)) || { text },
      );
    this.#hits.set(query, hits);
    return hits;
  }
}

export function formOf(last: Step): Pick<Column['field'], 'form'> {
  return last.kind === 'combine' ? { form: 'number' } : last.output.field;
}

function statedIn(last: Step): Condition[] {
  return readsOf(last).flatMap(({ conditions }) => conditions.filter(({ from }) => !from));
}

function shows({ text, row }: Hit, answer: Value): boolean {
  if (row?.cells.some((cell) => sameValue(cell.value ?? cell.text, answer.text))) return true;
  return ` ${foldWords(text).join(' ')} `.includes(` ${foldWords(answer.text).join(' ')} `);
}

function isGuessable(last: Step): boolean {
  const { key } = last.value;
  if (typeof key === 'number' && `${Math.abs(key)}`.replace(/0+$/, '').length < 3) return true;
  if (last.kind === 'combine' || last.kind === 'total') return false;
  const { rowsWith, values } = last.output;
  return (rowsWith.get(key)?.length ?? 0) > values.filter(Boolean).length * MOST_SHARE;
}

function commonest({ rowsWith, values }: Column): Value | undefined {
  return values[bestOf([...rowsWith.values()], (rows) => rows.length)[0]?.[0] ?? -1];
}

/** The answer from the last read alone, with something else in place of what the earlier ones find. */
function guessed(step: Step, change: (conditions: Condition[]) => Condition[]): Value | undefined {
  if (step.kind !== 'combine') {
    const conditions = change(step.conditions);
    const [first = -1] = rowsMeeting(step.tool, conditions);
    return evaluate(step, conditions)?.value ?? step.output.values[first];
  }
  const [left, right] = step.inputs.map((input) => guessed(input, change)?.key);
  if (left === undefined || right === undefined) return undefined;
  return numberValue(Number(left) + Number(right) * (step.operator === '+' ? 1 : -1));
}

/** Tries every table of the walk with none, one and two of the brief's own values as filters. */
function oneQueryGives(last: Step): boolean {
  const reads = readsOf(last);
  const tools = [...new Map(reads.map(({ tool }) => [tool.register, tool])).values()];
  const { key } = last.value;
  const { form } = formOf(last);
  return tools.some((tool) => {
    const { columns } = tool.register;
    const filters = statedIn(last).flatMap((stated) =>
      columns
        .filter(({ field }) => field.type === stated.column.field.type)
        .map((column) => ({ ...stated, column })),
    );
    const pairs = filters.flatMap((one, position) =>
      filters
        .slice(0, position)
        .filter((other) => other.column !== one.column)
        .map((other) => [one, other]),
    );
    const answering = columns.filter(({ field }) => field.form === form);
    const used = tools.length === 1 ? reads.flatMap((read) => read.rows) : undefined;
    return [[], ...filters.map((filter) => [filter]), ...pairs].some((conditions) => {
      const rows = rowsMeeting(tool, conditions);
      if (rows.length <= PAGE_ROWS && used?.every((row) => rows.includes(row))) return true;
      const telling = rows.length <= FEW_ROWS ? rows : [rows[0] ?? -1, rows.at(-1) ?? -1];
      return answering.some(
        (column) =>
          telling.some((row) => column.values[row]?.key === key) ||
          (form === 'number' && totalOf(rows, column) === key),
      );
    });
  });
}
