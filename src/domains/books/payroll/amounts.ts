import { CannotMerge, type Edit } from '../../../anonymise/edited-text.js';
import { type TextRange, textAt } from '../../../model/content.js';
import { formatMoney, type Money } from '../../../model/money.js';
import type { MoneyField } from '../../../model/records.js';

const FIGURE = /\d(?:[\d.,'’ \u00a0\u202f]*\d)?/;
const DECIMAL_MARK = /[.,](?=\d{1,2}$)/;

/** Writes new amounts as the document writes its own. */
export class AmountStyle {
  private readonly mark: string;

  constructor(
    private readonly text: string,
    samples: MoneyField[],
  ) {
    const markOf = (field?: MoneyField) => field?.at && DECIMAL_MARK.exec(this.figureAt(field.at))?.[0];
    this.mark = markOf(samples.find(markOf)) ?? '.';
  }

  /** Signs, brackets and currencies around the figure stay, unless the sign changes. */
  rewrite(field: MoneyField, minor: number): Edit {
    const figure = field.at && this.figureAt(field.at);
    if (!field.at || !figure) throw new CannotMerge('an amount that would change has no place in its text');
    const mark = DECIMAL_MARK.exec(figure)?.[0] ?? this.mark;
    const grouping = /\D(?=\d{3})/.exec(figure)?.[0] ?? '';
    const [whole = '', fraction] = formatMoney({ ...field.value, minor: Math.abs(minor) }).split('.');
    const size =
      whole.replace(/\B(?=(\d{3})+$)/g, grouping === mark ? '' : grouping) +
      (fraction ? mark + fraction : '');
    const { start, end } = field.at;
    if (minor < 0 === field.value.minor < 0)
      return { start, end, text: textAt({ text: this.text }, field.at).replace(FIGURE, size) };
    return { start, end, text: (minor < 0 ? '-' : '') + size };
  }

  plain(money: Money): string {
    return formatMoney(money).replace('.', this.mark);
  }

  private figureAt(at: TextRange): string {
    return FIGURE.exec(this.text.slice(at.start, at.end))?.[0] ?? '';
  }
}

export function withMinor(field: MoneyField, minor: number): MoneyField {
  return { ...field, value: { ...field.value, minor } };
}
