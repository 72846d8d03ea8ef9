import { meets } from '../../../../../verifiers/derivations/conditions.js';
import { plainDecimal } from '../../../../../verifiers/derivations/values.js';
import type { IsoDate } from '../../../../model/dates.js';
import type { Condition, TypedRow } from '../../../../model/derivation.js';
import { formatMoney } from '../../../../model/money.js';
import type { Evidence, RecordOf } from '../../../../tasks/evidence.js';
import { foldText } from '../../../../text/folding.js';
import { CODED_KEY, sizeKey, wordingKey, wordKey } from '../../look-up-keys.js';
import type { CodedLine } from '../../sources/coded-lines.js';

type Row = RecordOf<'posting' | 'list_row' | 'bank_line'>;

/** A habit is judged on the latest few rows, so no more are looked up. */
const LATEST = 7;

/**
 * The earlier coded rows that an agent sees beside a line, but that lie outside this part of a large half. A precedent
 * that holds among the part's parties must hold among these too.
 */
export class OutsideLines {
  constructor(
    private readonly line: CodedLine,
    private readonly before: IsoDate,
    private readonly evidence: Evidence,
  ) {}

  /** Whether a row that meets the conditions, or that reads just like the line, was coded otherwise. */
  contradict(where: readonly Condition[]): boolean {
    const alike = this.#rows(this.#keyOf(where)).filter((row) => meets(typed(row), where));
    return [...alike, ...this.#withParty()].some((row) => this.#differs(row));
  }

  knowParty(): boolean {
    return this.#withParty().length > 0;
  }

  /** Whether a search for one of these words leads to another label. */
  mislead(words: readonly string[]): boolean {
    return words.some((word) => this.#rows(wordKey(word)).some((row) => this.#differs(row)));
  }

  #withParty(): Row[] {
    return this.line.counterpart ? this.#rows(wordingKey(this.line.name)) : [];
  }

  #keyOf([first]: readonly Condition[]): string {
    if (!first || first.is === 'sign') return CODED_KEY;
    if (first.column === 'amount') return sizeKey(this.line.amount.minor);
    return first.is === 'words' ? wordKey(first.value.split(' ').at(-1) ?? '') : wordingKey(first.value);
  }

  #rows(key: string): Row[] {
    const type = this.line.record.record.type as Row['record']['type'];
    return this.evidence.elsewhere([type], [key], { before: this.before, latest: LATEST });
  }

  #differs({ record }: Row): boolean {
    const isCoded = record.type !== 'posting' || ['income', 'expense'].includes(record.accountClass ?? '');
    const written = (record.type === 'posting' ? record.account : record.category)?.value;
    // A tag may have a mark before it, and the party's name after it.
    const label = foldText(written ?? '').replace(/^#/, '');
    return isCoded && label !== '' && !`${label}:`.startsWith(`${this.line.label}:`);
  }
}

function typed({ id, record: { party, text, amount } }: Row): TypedRow {
  const size = (amount && plainDecimal(formatMoney(amount.value))) ?? '0';
  return { id, segment: id, cells: { party: party?.value ?? '', text: text?.value ?? '', amount: size } };
}
