/** A quantity in thousandths, so that sums of hours and weights are exact. Nothing if it is finer than that. */
export function thousandths(decimal: string | undefined): number | undefined {
  const match = /^(-?\d{1,9})(?:\.(\d{1,3})0*)?$/.exec(decimal ?? '');
  return match ? Number(`${match[1]}${(match[2] ?? '').padEnd(3, '0')}`) : undefined;
}

/** What a quantity in thousandths comes to at a price in minor units. */
export function extend(quantity: number, price: number): number {
  return Math.round((quantity * price) / 1000);
}
