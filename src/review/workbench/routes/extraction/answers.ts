import { z } from 'zod';
import { sum } from '../../../../model/collections.js';
import { InputError } from '../../../../model/errors.js';
import type { Decision, DecisionOf } from '../../../../workspace/review-decisions.js';
import { placeOf } from '../../../decisions/corrections.js';
import { isRequired, plainValue, typedField } from '../../../decisions/fields.js';
import type { LinkDetail } from '../../../decisions/link-questions.js';
import { isMisreading } from '../../../decisions/misreading.js';
import type { PageNotes } from '../../../decisions/notes.js';
import type { ValuesDetail } from '../../../decisions/questions.js';

export const valuesAnswer = z.object({
  slot: z.string(),
  /** By field. An empty one says that the document does not have it. */
  values: z.record(z.string(), z.string().max(200)),
  /** The reviewer has seen that the amounts do not add up, and means them. */
  despiteSums: z.boolean().default(false),
});
export const linkAnswer = z.object({ slot: z.string(), accepted: z.array(z.string()).max(1000) });

const FORMS = {
  date: 'a real day, written as 2025-03-31',
  money: 'a plain amount such as 1234.50',
  text: 'text',
};

/** `unplaced` names the typed values that stand nowhere in the text, which no task can then ask for. */
export function valuesDecision(
  { hash, record, type, row, currency, fields }: ValuesDetail,
  typed: Record<string, string>,
  document: { text: string; pages: PageNotes[] },
  earlier?: Decision,
): { decision: DecisionOf<'values'>; unplaced: string[] } {
  const stranger = Object.keys(typed).find((name) => !fields.some((field) => field.name === name));
  if (stranger !== undefined) throw new InputError(`This record has no field "${stranger}".`);
  // After a rebuild the index shows the corrected value, and confirming that must not forget the correction.
  const before = earlier?.kind === 'values' ? earlier : undefined;
  const values = { ...before?.values };
  const corrected = new Set(before?.corrected);
  const unplaced: string[] = [];
  for (const { name, kind, value: read, page } of fields) {
    const text = typed[name]
      ?.normalize('NFC')
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim();
    if (text === undefined) continue;
    if (!text && isRequired(type, name)) throw new InputError(`The ${name} cannot be left empty.`);
    const field = text ? typedField(kind, text, currency) : undefined;
    if (text && !field) throw new InputError(`The ${name} must be ${FORMS[kind]}, not "${text}".`);
    const value = field && plainValue(field);
    if (value === undefined && read === undefined && !corrected.has(name)) continue;
    values[name] = value ?? null;
    if (value === read) continue;
    corrected.add(name);
    const isScanned = document.pages[(page ?? 0) - 1]?.source === 'ocr';
    const isRepair = isScanned && read !== undefined && isMisreading(read, value ?? '');
    if (field && !isRepair && !placeOf(document.text, field, row)) unplaced.push(name);
  }
  return {
    decision: { kind: 'values', hash, record, type, start: row?.start, values, corrected: [...corrected] },
    unplaced,
  };
}

export function linkDecision(
  { type, facts, from, also, candidates }: LinkDetail,
  accepted: string[],
): DecisionOf<'link'> {
  if (accepted.some((id) => !candidates.some((candidate) => candidate.id === id)))
    throw new InputError('Only a listed candidate can be chosen.');
  const chosen = candidates.filter(({ id }) => accepted.includes(id));
  const thousandths = (amount = '0'): number => Math.round(Number(amount) * 1000);
  if (
    type === 'pays' &&
    chosen.length > 1 &&
    sum(chosen.map(({ share, amount }) => thousandths(share ?? amount))) > Math.abs(thousandths(from.amount))
  )
    throw new InputError('Together those come to more than was paid. Choose fewer.');
  const rejected = candidates.filter((candidate) => !chosen.includes(candidate)).map(({ id }) => id);
  return { kind: 'link', type, from: from.id, also, facts, accepted: chosen.map(({ id }) => id), rejected };
}
