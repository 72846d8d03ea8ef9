import { compareText, groupBy, unique } from '../../model/collections.js';
import { foldWords } from '../../text/folding.js';
import { monthNumber } from '../../text/months.js';
import { allDecoys } from '../derive/guards.js';
import { type Answer, answerTable } from '../jobs/answer-table.js';
import type { JobDraft } from '../jobs/maker.js';
import { rowOfNewTable } from '../jobs/new-table.js';
import { bind, type Scope } from './bind.js';
import type { Case, Cases } from './cases.js';
import { filled } from './conditions.js';
import type { Edition, OutcomeRow } from './editions.js';
import { type Guarded, guard } from './guards.js';
import { malformed, orRefusal, Refusal } from './refusal.js';
import { hasWords, isTelling } from './showing.js';

const MOST_ROWS = 150;
const LIST_COLUMNS = [
  { name: 'Item', type: 'text' },
  { name: 'Answer', type: 'text' },
] as const;
const FORMS = { number: 'a plain number', date: 'a date', text: 'words as the records spell them' };

/** One period's job, if any of its answers may be graded, and why the others may not. */
export interface Drafted {
  draft?: Omit<JobDraft, 'cases'>;
  /** Each of its answers is only looked up. */
  isEasy?: boolean;
  graded: Case[];
  refused: [Case, Refusal][];
}

/** `taken` are the places that other job files ask for. Throws `Refusal`. */
export function draftOf(edition: Edition, cases: Cases, taken: ReadonlySet<string>): Drafted {
  const { file } = cases;
  if (edition.rows.length > MOST_ROWS)
    malformed(`It has ${edition.rows.length} rows, and a job may have ${MOST_ROWS}. Use "where" or "each".`);
  const given = (row: OutcomeRow): string[] => [...row.given.values()].map(({ value }) => value);
  const [whole] = file.rows ? [] : edition.rows;
  const brief = filled(file.brief, whole ? cases.scope({ edition, row: whole }).blanks : edition.blanks);
  assertKnownNames(cases);
  const names = [brief, file.deliverable, ...Object.keys(file.given), ...file.answers.map(({ ask }) => ask)];
  const twins = groupBy(edition.rows, (row) => given(row).join('\t').toLowerCase());

  const asked = file.answers.flatMap(({ ask }) => cases.of(ask).filter((one) => one.edition === edition));
  const byPlace = groupBy(asked, ({ written }) => written.place);
  const verdicts = asked.map((one): [Case, Guarded | Refusal] => [
    one,
    orRefusal(() => {
      if (taken.has(one.written.place)) throw new Refusal('twice', 'Another job file asks for this value.');
      if (byPlace.get(one.written.place)?.[0] !== one)
        throw new Refusal('twice', 'An earlier answer of this file asks for this value.');
      if (twins.get(given(one.row).join('\t').toLowerCase())?.length !== 1)
        malformed('Another row has the same given values. Give a column that tells them apart.');
      // A round amount may stand in another row by chance, and a telling one would give the answer away.
      const rows = isTelling(one.written) ? edition.rows : [one.row];
      return guard(one, cases, [...names, ...rows.flatMap(given)].join('\n'));
    }),
  ]);
  // What one answer needs as evidence cannot leave the desk as another's echo.
  const needed = new Set(verdicts.flatMap(([, verdict]) => (verdict instanceof Refusal ? [] : verdict.read)));
  const [passed, refused] = [new Map<Case, Guarded>(), [] as [Case, Refusal][]];
  for (const [one, verdict] of verdicts) {
    if (verdict instanceof Refusal) refused.push([one, verdict]);
    else if (!verdict.echoes.some((id) => needed.has(id))) passed.set(one, verdict);
    else refused.push([one, new Refusal('shown', 'The evidence of another answer shows this one.')]);
  }
  const graded = [...passed.keys()];
  if (graded.length === 0) return { graded, refused };

  const table = (file.rows ? asColumns : asList)(graded, cases);
  const forms = unique(graded.map(({ written }) => FORMS[written.type])).join(', or ');
  const echoes = [...passed.values()].flatMap(({ echoes: own }) => own);
  const concealed = unique([...cases.hidden(edition), ...echoes]);
  const draft: Drafted['draft'] = {
    ...table,
    name: [file.kind, ...graded.map(({ written }) => written.place)],
    kind: file.kind,
    origin: 'observed',
    brief: `${brief}\n\nFill the empty cells of ${file.deliverable}, each with ${forms}.`,
    view: { ...table.view, before: edition.day, hide: concealed, show: [] },
    subjects: unique(graded.map(({ written }) => written.segment.id)),
    concealed,
    lazy: {},
    baselines: {},
    decoys: allDecoys([...passed.values()].map(({ decoys }) => decoys)),
  };
  return { draft, graded, refused, isEasy: [...passed.values()].every(({ isCopy }) => isCopy) };
}

/** A name that no record, path or sheet has was made up, is real, or was withdrawn. */
function assertKnownNames({ file, world }: Cases): void {
  const own = foldWords(
    [...Object.keys(file.given), ...file.answers.map(({ ask }) => ask), file.outcome].join(' '),
  );
  const unknown = file.brief.match(/(?<=[\p{L}\d,;] )\p{Lu}\p{Ll}[\p{L}\d]*/gu)?.find((name) => {
    const words = foldWords(name);
    return (
      !monthNumber(name) &&
      !words.every((word) => own.includes(word)) &&
      world.hitsFor([{ words, prefix: false }]).length === 0 &&
      !world
        .filesUnder('')
        .some(({ path, tables }) => hasWords([path, ...tables.map((table) => table.name)].join(' '), name))
    );
  });
  if (unknown)
    malformed(
      `The brief names "${unknown}", which no record holds. If it is no name, write it in lower case.`,
    );
}

type Layout = ReturnType<typeof answerTable>;

function answerOf(one: Case, cases: Cases, given: Scope['given']): Answer {
  const { type, value } = one.written;
  const derivation = bind(cases.rule(one.ask).form, { ...cases.scope(one), given });
  return { type, value, derivation, ...(type === 'number' && { places: cases.places(one) }) };
}

/** An outcome in prose becomes a line for each given value and each question. */
function asList(graded: Case[], cases: Cases): Layout {
  const { deliverable: path } = cases.file;
  const given = [...(graded[0]?.row.given ?? [])];
  const cellOf: Scope['given'] = (name) => {
    const at = given.findIndex(([other]) => other === name);
    return at < 0 ? undefined : { op: 'cell', row: rowOfNewTable(path, at), column: 1 };
  };
  return answerTable(path, LIST_COLUMNS, [
    ...given.map(([name, { value }]) => ({ given: [name, value], answers: [] })),
    ...graded.map((one) => ({ given: [one.ask], answers: [answerOf(one, cases, cellOf)] })),
  ]);
}

/** An outcome in a table keeps its rows. They are sorted, since people's order could tell the answers. */
function asColumns(graded: Case[], cases: Cases): Layout {
  const { deliverable: path, given } = cases.file;
  const [names, asks] = [Object.keys(given), unique(graded.map(({ ask }) => ask))];
  const lineOf = (row: OutcomeRow): string[] => names.map((name) => row.given.get(name)?.value ?? '');
  const byRow = [...groupBy(graded, ({ row }) => row)].sort(([a], [b]) =>
    compareText(lineOf(a).join(), lineOf(b).join()),
  );
  const columns = [...names, ...asks].map((name) => {
    const [written] = byRow.flatMap(([row]) => row.given.get(name) ?? row.answers.get(name) ?? []);
    return { name, type: written?.type ?? 'text' };
  });
  const rows = byRow.map(([row, own], at) => {
    const cellOf: Scope['given'] = (name) =>
      names.includes(name)
        ? { op: 'cell', row: rowOfNewTable(path, at), column: names.indexOf(name) }
        : undefined;
    const answers = asks.map((ask) => {
      const one = own.find((other) => other.ask === ask);
      return one ? answerOf(one, cases, cellOf) : { value: row.answers.get(ask)?.value ?? '' };
    });
    return { given: lineOf(row), answers };
  });
  return answerTable(path, columns, rows);
}
