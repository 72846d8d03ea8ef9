import { unique } from '../../../../model/collections.js';
import type { Derivation } from '../../../../model/derivation.js';
import { derivedId } from '../../../../model/ids.js';
import { type Edit, type Fact, type FactRow, JOURNAL_COLUMNS } from '../../../../model/job.js';
import type { Segment, WorldColumn } from '../../../../model/world.js';
import { withEdits } from '../../../../runtime/world/edits.js';
import type { Dice } from '../../../generate/dice.js';
import { dateIn } from '../../../jobs/journal-text.js';
import type { Fault } from '../faults.js';
import type { Entry, Label } from './entries.js';
import { FEWEST_ALIKE } from './habits.js';
import type { Explanation } from './slips.js';
import { dayOf, negated, type Survey, type Witness } from './survey.js';
import { asEdited, cellIn, type Hand, type Miswriting, textOf } from './writing.js';

function factOf(
  entry: Entry,
  line: number,
  { column, name, type }: WorldColumn,
  derivation?: Derivation,
  text?: string,
): Fact {
  const [segment, value = ''] = [entry.segments[line], entry.rows[line]?.cells[name]];
  const written = segment?.row
    ? cellIn(segment, { column, name, type }).text
    : type === 'date'
      ? dateIn(entry.segments[0]?.text ?? '')
      : text;
  const isBlank = type === 'number' && value === '';
  return {
    column,
    type,
    value: isBlank ? '0' : value,
    text: written ?? value,
    state: derivation ? 'graded' : 'open',
    derivation,
  };
}

function amountFacts(
  entry: Entry,
  line: number,
  { amounts }: Explanation,
  cents?: readonly number[],
): Fact[] {
  return entry.amounts.flatMap((amount, at) => {
    const [derivation, wrong, segment] = [amounts[at], cents?.[at], entry.segments[line]];
    if (
      amount.line !== line ||
      !derivation ||
      !segment ||
      wrong === amount.cents ||
      cellIn(segment, amount.column).formula
    )
      return [];
    const own = factOf(
      entry,
      line,
      amount.column,
      negated(derivation, amount.sign < 0),
      textOf(entry, amount) || undefined,
    );
    const other = wrong !== undefined && wrong * amount.cents < 0 && amount.opposite;
    return other ? [own, factOf(entry, line, other, { op: 'constant', value: '0' })] : [own];
  });
}

/** The rows of entries like this one that have the same value in a column. */
function precedentFor(
  entry: Entry,
  line: number,
  { name }: WorldColumn,
  others: readonly Entry[],
): Derivation {
  const value = entry.rows[line]?.cells[name];
  const rows = others.flatMap((other) => other.rows.find(({ cells }) => cells[name] === value)?.id ?? []);
  return { op: 'precedent', rows: rows.slice(0, FEWEST_ALIKE), column: name, where: [] };
}

const precedentsOf = (labels: readonly Label[], survey: Survey): Entry[] =>
  unique(labels.flatMap((label) => survey.labels.get(label)?.others.slice(0, FEWEST_ALIKE) ?? []));

/** Entries of one day and wording may be equal, and then a slip in one could undo a slip in another. */
const twinsOf = ({ day, wording }: Entry): string => `${day} ${wording}`;

function faultOf(
  entry: Entry,
  edits: Edit[],
  rows: Pick<FactRow, 'row' | 'facts' | 'surplus' | 'entry'>[],
  uses: string[],
  script?: string,
): Fault {
  const { deliverable, table } = entry.part;
  return {
    edits,
    rows: rows
      .filter(({ facts }) => facts.length > 0)
      .map((row) => ({ ...row, id: '', document: deliverable.document, table })),
    uses: [entry.id, twinsOf(entry), ...uses],
    script,
    subjects: entry.segments.map(({ id }) => id),
    cases: entry.case ? [entry.case] : [],
  };
}

/** New rows with these contents after an entry. Their ids are like any others. */
function placedAfter(after: Entry, segments: readonly Segment[], dice: Dice): Extract<Edit, { op: 'add' }>[] {
  const ids = segments.map(({ id }) => derivedId('row', id, dice.below(2 ** 32)));
  return segments.map(({ document, text, row }, at) => ({
    op: 'add',
    document,
    id: ids[at] ?? '',
    after: ids[at - 1] ?? after.segments.at(-1)?.id,
    knownAt: after.segments[0]?.knownAt,
    ...(row ? { row: { ...row, cells: row.cells.map(asEdited) } } : { text }),
  }));
}

const removal = ({ segments }: Entry): Edit[] =>
  segments.map(({ document, id }) => ({ op: 'remove', document, id }));

/** The entry with other amounts, labels or another day. Nothing, if it cannot be written as the book writes. */
export function miswritten(
  entry: Entry,
  wrong: Miswriting,
  shown: Explanation,
  survey: Survey,
  hand: Hand,
  dice: Dice,
): Fault | undefined {
  const changes = hand.rewrite(entry, wrong);
  if (!changes) return undefined;
  const inPlace = entry.segments.map(
    ({ document, id }, line): Edit => ({ op: 'change', document, id, ...changes[line] }),
  );
  const moved = wrong.dayOf && placedAfter(wrong.dayOf, withEdits(entry.segments, inPlace), dice);
  const labels = wrong.labels?.map(({ label }) => label) ?? [];
  const precedents = precedentsOf(labels, survey);
  const rows = entry.segments.map(({ id }, line) => ({
    row: moved?.[line]?.id ?? id,
    facts: [
      ...(wrong.cents ? amountFacts(entry, line, shown, wrong.cents) : []),
      ...labels
        .filter(({ lines }) => lines.includes(line))
        .flatMap(({ columns }) => columns)
        .map((column) => factOf(entry, line, column, precedentFor(entry, line, column, precedents))),
      ...(moved
        ? entry.layout.days.map((column) => factOf(entry, line, column, survey.days.get(entry)?.derivation))
        : []),
    ],
  }));
  const facts = rows.flatMap((row) => row.facts);
  const isSound =
    facts.length > 0 &&
    facts.every(
      ({ value, derivation }) =>
        value !== '' && !(derivation?.op === 'precedent' && derivation.rows.length < FEWEST_ALIKE),
    ) &&
    (!moved ||
      entry.rows.every(({ cells }) => entry.layout.days.every(({ name }) => cells[name] === entry.day)));
  const uses = [
    ...shown.uses,
    ...precedents.map(({ id }) => id),
    ...(wrong.dayOf ? [wrong.dayOf.id, twinsOf({ ...entry, day: wrong.dayOf.day })] : []),
  ];
  return isSound
    ? faultOf(entry, moved ? [...moved, ...removal(entry)] : inPlace, rows, uses, shown.script)
    : undefined;
}

export function doubled(entry: Entry, after: Entry, { uses }: Witness, dice: Dice): Fault | undefined {
  const [day] = entry.layout.days;
  if (!day) return undefined;
  const edits = placedAfter(after, entry.segments, dice);
  const rows = edits.map(({ id }, line) => ({
    row: id,
    surplus: true as const,
    facts: [factOf(entry, line, day, dayOf(entry))],
  }));
  return faultOf(entry, edits, rows, [...uses, after.id], 'removes exact doubles');
}

/** Only its day, its accounts and its amounts are asked for. Its words and references can be written in many ways. */
export function dropped(
  entry: Entry,
  listed: Witness,
  explanation: Explanation,
  survey: Survey,
): Fault | undefined {
  const accounts = entry.labels.filter(({ kind }) => kind === 'account');
  const precedents = precedentsOf(accounts, survey);
  const [day] = entry.layout.days;
  const account = entry.layout.labels.find(({ kind }) => kind === 'account')?.columns[0];
  if (!day || entry.amounts.length < entry.rows.length) return undefined;
  const rows = entry.rows.map((_, line) => {
    const graded = [
      factOf(entry, line, day, listed.derivation),
      ...(account ? [factOf(entry, line, account, precedentFor(entry, line, account, precedents))] : []),
      ...amountFacts(entry, line, explanation),
    ];
    const words = entry.segments[0]?.row
      ? entry.layout.words.map((column) => factOf(entry, line, column))
      : [{ ...factOf(entry, line, JOURNAL_COLUMNS[1]), value: entry.wording, text: entry.wording }];
    return { entry: entry.id, facts: [...graded, ...words] };
  });
  const isSound = rows.every(({ facts }) =>
    facts.every(
      ({ derivation }) => derivation?.op !== 'precedent' || derivation.rows.length === FEWEST_ALIKE,
    ),
  );
  const isOutside = entry.amounts.every((amount) => survey.amounts.get(amount)?.isUnsigned ?? true);
  const uses = [...listed.uses, ...explanation.uses, ...precedents.map(({ id }) => id)];
  return isSound && isOutside ? faultOf(entry, removal(entry), rows, uses) : undefined;
}
