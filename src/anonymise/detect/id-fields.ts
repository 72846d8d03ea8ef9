import { obtained } from '../../model/collections.js';
import { type TextRange, textAt } from '../../model/content.js';
import { isCompactDate } from './figures.js';
import { handleAt, mayBeHandle, namesNobody, SERVICES } from './handles.js';
import { cellFields, type Field, labelledFields } from './labelled-fields.js';
import { isMachineId } from './machine-ids.js';
import { hasMark } from './marks.js';
import { type Finding, inZone, type Scene, ZONE } from './scene.js';

const HANDLE_LABEL = new RegExp(
  `(?:^| )(?:user ?name|log ?in|handle|slug|screen ?name|nick(?: ?name)?|benutzername|(?:${SERVICES}|git hub)(?: (?:user|id|name|account))?)$`,
);
const USER_LABEL =
  /(?:^| )(?:users?|authors?|assignees?|reporter|creator|committer|owner|reviewers?|watchers?|members?|requester|sender|lead|by|display name(?: normalized)?)$/;
const NAME_LABEL = /^(?:name|key)$/;
const PROFILE_LABEL = /^(?:profile|display name|real name|full name|email(?: address)?|avatar(?: urls?)?)$/;
const ID_LABEL = /(?:^| )(?:ids?|uid|uuid|guid|hash|sha|token|signature|fitid|txid|txn)$/;
const CODE_LABEL =
  /\b(?:account|acct|gl|tax|vat|currency|category|class|type|scheme|product|item|profile|customi[sz]ation)\b/;
const TYPE_LABELS = new Set(['type', 'transaction type', 'txn type', 'entry type']);
const TICKET_LABEL = /^(?:issue|ticket|bug|case|pr|pull request)(?: (?:num|number|no|nr|id))?$/;

function isHandleField({ label, neighbours = [] }: Field, value: string): boolean {
  if (!/^@?[\p{L}\d_][\p{L}\d_.+-]*$/u.test(value) || namesNobody(value.replace('@', ''))) return false;
  if (/^[\d.+-]{1,4}$|^[\d-]+\.\d+$/.test(value)) return false;
  if (HANDLE_LABEL.test(label)) return true;
  // A capitalised word there is a name, which keeps its own type.
  if (/^\p{Lu}\p{Ll}+(?:-\p{Lu}\p{Ll}+)?$|^\p{Lu}{1,8}$/u.test(value)) return false;
  if (USER_LABEL.test(label)) return mayBeHandle(value);
  return (
    NAME_LABEL.test(label) &&
    (USER_LABEL.test(neighbours[0] ?? '') || neighbours.some((other) => PROFILE_LABEL.test(other)))
  );
}

function isIdField(scene: Scene, field: Field, value: string): boolean {
  if (inZone(scene, field, ZONE.reference) || !hasMark(scene.figures, 0, field)) return false;
  // A short number is a row's place in a list, and other files quote it under other headings.
  if (/^\d+$/.test(value)) return value.length >= 5 && !isCompactDate(value);
  return /^[\w+/=:.-]{5,}$/.test(value) && /\d/.test(value);
}

const LONGEST_VALUE = 200;
const SHORTEST_ID = 7;

/** What a label says that its column holds, and counts of the values seen in it. */
interface Column {
  holdsIds: boolean;
  holdsTickets: boolean;
  mayHoldHandles: boolean;
  values: number;
  /** The length of the first value that is an id, and how many ids have that length. */
  idLength?: number;
  ids: number;
  found: Finding[];
}

function columnOf(label: string): Column {
  return {
    holdsIds: ID_LABEL.test(label) && !CODE_LABEL.test(label),
    holdsTickets: TICKET_LABEL.test(label),
    mayHoldHandles: HANDLE_LABEL.test(label) || USER_LABEL.test(label) || NAME_LABEL.test(label),
    values: 0,
    ids: 0,
    found: [],
  };
}

/** Where most values are ids of one length, the rest of that length are ids too, though all digits or all letters. */
const isMostlyIds = ({ ids, values }: Column): boolean => ids * 2 > values;
const mayIdentify = (column: Column): boolean =>
  column.holdsIds || column.holdsTickets || column.mayHoldHandles || isMostlyIds(column);

/** User names and ids, where a field's label or its other values show them to be so. */
export function idFields(scene: Scene): Finding[] {
  const { text } = scene.content;
  const columns = new Map<string, Column>();
  for (const { label, start, end } of labelledFields(scene)) {
    if (!label) continue;
    const column = obtained(columns, label, columnOf);
    const length = end - start;
    if (length <= 0 || length > LONGEST_VALUE) continue;
    column.values++;
    if (
      length < SHORTEST_ID ||
      length !== (column.idLength ?? length) ||
      !isMachineId(text.slice(start, end))
    )
      continue;
    column.idLength = length;
    column.ids++;
  }
  for (const [label, column] of columns) if (!mayIdentify(column)) columns.delete(label);
  for (const field of columns.size > 0 ? labelledFields(scene) : []) {
    const column = columns.get(field.label);
    if (!column) continue;
    const { start, end } = field;
    const value = end - start > LONGEST_VALUE ? '' : text.slice(start, end);
    const isLikeIds = isMostlyIds(column) && value.length === column.idLength && /^[A-Za-z\d]+$/.test(value);
    if (isLikeIds || (column.holdsIds && isIdField(scene, field, value)))
      column.found.push({ start, end, type: 'RECORD_ID', reason: 'its field holds ids', vouched: true });
    else if (column.holdsTickets && /^\d{2,}$/.test(value))
      column.found.push({
        start,
        end,
        type: 'REFERENCE',
        reason: 'the number of a case or a ticket',
        vouched: true,
      });
    else if (column.mayHoldHandles && isHandleField(field, value))
      column.found.push(
        handleAt(text, { start: start + Number(value.startsWith('@')), end }, 'its field holds user names'),
      );
  }
  return [...columns.values()].flatMap(({ found }) => found);
}

/** A few capitals under "Type" say what kind of entry it is, even if they spell a name, as DEB does. */
export function transactionCodes(scene: Scene): TextRange[] {
  const codes: TextRange[] = [];
  for (const field of cellFields(scene, (label) => TYPE_LABELS.has(label)))
    if (/^[A-Z]{2,4}$/.test(textAt(scene.content, field))) codes.push(field);
  return codes;
}
