import type { Dealings, Firm, Partner } from '../business/cast.js';
import type { NumberForm, Style } from '../render/forms.js';
import type { Layout } from '../render/view.js';

export function english(layout: Layout, dates: string, numbers: NumberForm = '1,234.56'): Style {
  return { layout, language: 'en', dates, numbers };
}

/** A supplier on the usual terms, but for what `dealings` says. */
export function supplier(
  firm: Firm,
  dealings: Required<Pick<Dealings, 'invoices' | 'items' | 'number'>> & Partial<Dealings>,
): Partner {
  return {
    ...firm,
    side: 'purchase',
    basket: 'single',
    taxRate: 20,
    termDays: 30,
    pays: 'singly',
    quotes: 'number',
    ...dealings,
  };
}
