import type { ApplicationField } from '../../model/application.js';
import { groupBy, unique } from '../../model/collections.js';
import { formatMoney, moneyFromDecimal, NO_CURRENCY } from '../../model/money.js';
import { columnLetters, type WorldCell } from '../../model/world.js';
import { foldText } from '../../text/folding.js';
import { nameWords } from '../../text/legal-forms.js';
import type { Sheet } from './sheets.js';

const SPREAD = 8;
const LONGEST_TEXT = 100;
const LARGEST_HUNDREDTHS = 1e12;
export const MONEY_ROLES: ReadonlySet<string> = new Set(['amount', 'debit', 'credit', 'net', 'tax']);
/** Codes that mean something only beside another cell, and figures that depend on the order of rows. */
const UNFIT_ROLES: ReadonlySet<string> = new Set(['balance', 'clearing', 'currency']);
const COUNTED =
  /\b(?:hours|days|units|qty|quantity|volume|budget|committed|total|amount|heures|stunden|menge)\b/i;
const NUMBERED = /\b(?:no|nr|num|number|id|code|ref|year|month)\b|#|num$/i;

export interface Value {
  /** What is compared: folded text, a day, or a number in hundredths. */
  key: string | number;
  /** As a tool takes it. */
  text: string;
}

export interface Column {
  field: ApplicationField;
  /** Any domain's. One that the generators do not know counts as `other`. */
  role: string;
  /** By row. */
  values: (Value | undefined)[];
  rowsWith: ReadonlyMap<Value['key'], number[]>;
  span?: { low: Value['key']; high: Value['key'] };
  /** A few values from all along that span. */
  spread: Value[];
  /** A question may rest on it: it has a heading, every cell can be read, and no currencies are mixed. */
  fit: boolean;
  /** Its sum means something. */
  additive: boolean;
  /** Values that a reader could take for another spelling of a neighbour. */
  doubtful: ReadonlySet<Value['key']>;
}

export function numberValue(hundredths: number): Value {
  return { key: hundredths, text: formatMoney({ minor: hundredths, currency: NO_CURRENCY }) };
}

/** Its field's name and type are left for the register to settle. */
export function readColumn(
  sheet: Sheet,
  { column, name: label, type: form, role }: Sheet['columns'][number],
): Column {
  const cells = sheet.rows.map((row) =>
    row.cells.find((cell) => cell.column === column && cell.text.trim() !== ''),
  );
  const values = cells.map((cell) => cell && valueIn(cell, form));
  const rowsWith = groupBy(values.keys(), (row) => values[row]?.key);
  const keys = [...rowsWith.keys()].sort((a, b) => (a < b ? -1 : 1));
  const [low, high] = [keys[0], keys.at(-1)];
  const filled = cells.filter(Boolean).length;
  const money = MONEY_ROLES.has(role);
  const mixed = unique(sheet.rows.flatMap((row) => row.currency ?? [])).length > 1;
  const fit =
    rowsWith.size > 1 &&
    label !== columnLetters(column) &&
    !UNFIT_ROLES.has(role) &&
    values.filter(Boolean).length === filled &&
    !(form === 'number' && (mixed || (!money && NUMBERED.test(label))));
  const key =
    fit && form === 'text' && role !== 'text' && rowsWith.size === filled && filled > cells.length * 0.8;
  return {
    field: { name: '', label, column, form, type: '', ...(key && { key }) },
    role,
    values,
    rowsWith,
    span: low === undefined || high === undefined ? undefined : { low, high },
    spread: keys
      .filter((_, position) => position % Math.ceil(keys.length / SPREAD) === 0)
      .flatMap((one) => values[rowsWith.get(one)?.[0] ?? -1] ?? []),
    fit,
    additive:
      fit && form === 'number' && (money || (COUNTED.test(label) && !/\b(?:per|share)\b/i.test(label))),
    doubtful: form === 'text' ? doubtfulOf(values, role === 'party' ? sheet : undefined) : new Set(),
  };
}

function valueIn({ text, value }: WorldCell, form: ApplicationField['form']): Value | undefined {
  if (form === 'text') return { key: foldText(text), text: text.trim() };
  if (form === 'date') return value === undefined ? undefined : { key: value, text: value };
  const hundredths = moneyFromDecimal(value ?? '', NO_CURRENCY)?.minor;
  return hundredths === undefined || Math.abs(hundredths) > LARGEST_HUNDREDTHS
    ? undefined
    : numberValue(hundredths);
}

function doubtfulOf(values: readonly (Value | undefined)[], parties: Sheet | undefined): Set<Value['key']> {
  const doubtful = new Set<Value['key']>();
  const distinct = [
    ...new Map(values.flatMap((value) => (value ? [[value.key, value] as const] : []))).values(),
  ];
  const byWords = groupBy(distinct, ({ text }) => nameWords(text).join(' '));
  for (const [words, same] of byWords) {
    const parts = words.split(' ');
    const shorter = parts
      .slice(1)
      .flatMap((_, length) => byWords.get(parts.slice(0, length + 1).join(' ')) ?? []);
    const unusable =
      words === '' ||
      words === 'n a' ||
      same.some(({ text }) => text.length > LONGEST_TEXT || /^\[|"/.test(text));
    if (unusable || same.length + shorter.length > 1)
      for (const { key } of [...same, ...shorter]) doubtful.add(key);
  }
  for (const rows of groupBy(values.keys(), (row) => parties?.rows[row]?.party?.id).values()) {
    const spellings = unique(rows.flatMap((row) => values[row]?.key ?? []));
    if (spellings.length > 1) for (const key of spellings) doubtful.add(key);
  }
  return doubtful;
}
