import type { ReadValue } from './questions.js';

const thousandths = (amount = ''): number => (amount.trim() ? Math.round(Number(amount) * 1000) : Number.NaN);

/** Says how the typed amounts contradict the document's own arithmetic, if a correction makes them do so. */
export function brokenSums(fields: readonly ReadValue[], typed: Record<string, string>): string | undefined {
  const amounts = fields.filter(({ kind }) => kind === 'money');
  const now = Object.fromEntries(amounts.map(({ name, value }) => [name, typed[name] ?? value]));
  const changed = amounts.filter(({ name, value }) => {
    const amount = thousandths(now[name]);
    return !Number.isNaN(amount) && amount !== thousandths(value);
  });
  if (changed.length === 0) return undefined;
  const gap = thousandths(now.subtotal) + thousandths(now.tax) - thousandths(now.total);
  if (gap === 0) return undefined;
  if (!Number.isNaN(gap))
    return `The subtotal of ${now.subtotal} and the tax of ${now.tax} do not add up to the total of ${now.total}.`;
  const tied = changed.find(({ witnesses }) => witnesses.includes('sums') || witnesses.includes('balance'));
  return (
    tied &&
    `The document's other figures add up with the ${tied.name} at ${tied.value}, and not at ${now[tied.name]}.`
  );
}
