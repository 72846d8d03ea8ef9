import { unique } from '../../../model/collections.js';
import { earliest, type IsoDate } from '../../../model/dates.js';
import type { Evidence, EvidenceRecord, RecordOf } from '../../../tasks/evidence.js';
import type { MiningContext } from '../../../tasks/family.js';
import { foldText } from '../../../text/folding.js';
import { CODED_KEY, wordingKey, wordKey } from '../look-up-keys.js';

export const unmarked = (text: string): string => foldText(text).replace(/^#/, '');

export type CodedRow = RecordOf<(typeof CODED_TYPES)[number]>;
const CODED_TYPES = ['list_row', 'bank_line', 'posting'] as const;
/** A habit is judged on the latest few rows, so no more of one wording are looked up. */
const LATEST_ALIKE = 7;

/** The precedents that a part of a large half lacks: the latest coded rows before it, and those worded like its own. */
export function earlierRows({ evidence, isAskable }: MiningContext, latest: number): CodedRow[] {
  const own = evidence.records(...CODED_TYPES).filter((row) => labelOf(row) && isAskable(row));
  const before = earliest(own.map(({ knownAt }) => knownAt)) ?? '';
  const recent = evidence.elsewhere(CODED_TYPES, [CODED_KEY], { before, latest });
  if (recent.length < latest) return recent;
  const wordings = unique(
    own.flatMap(({ record: { party, text } }) => [party?.value ?? [], text?.value ?? []].flat()),
  );
  const alike = evidence.elsewhere(CODED_TYPES, unique(wordings.map(wordingKey)), {
    before,
    latest: LATEST_ALIKE,
  });
  return [...new Map([...alike, ...recent].map((row) => [row.id, row])).values()];
}

/** Whether a search for one of these words finds, outside this part of a large half, a row with another label. */
export function leadElsewhere(
  words: readonly string[],
  line: { record: EvidenceRecord; label: string },
  before: IsoDate,
  evidence: Evidence,
): boolean {
  const type = line.record.record.type as CodedRow['record']['type'];
  // A tag may have a mark before it, and the party's name after it.
  return evidence
    .elsewhere([type], words.map(wordKey), { before, latest: LATEST_ALIKE })
    .some((row) => !`${unmarked(labelOf(row) ?? '')}:`.startsWith(`${line.label}:`));
}

function labelOf({ record }: CodedRow): string | undefined {
  if (record.type !== 'posting') return record.category?.value;
  return record.accountClass === 'expense' || record.accountClass === 'income'
    ? record.account.value
    : undefined;
}
