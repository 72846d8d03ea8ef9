import type { Fact } from '../../model/job.js';
import type { Figure } from '../derive/figures/sheets.js';

/** The brief's sentence on precision, which `placesFor` keeps to. */
export const PRECISION = 'Do not round any figure that the house does not round.';

/** Cents for an amount, and four digits for a rate. A figure that lies on a half gets one place more. */
function placesFor(number: number): number {
  const places = Math.min(Math.max(3 - Math.floor(Math.log10(Math.abs(number) || 1000)), 2), 6);
  const fraction = (Math.abs(number) * 10 ** places) % 1;
  return Math.abs(fraction - 0.5) < 0.01 ? places + 1 : places;
}

export function factOf(
  { value, number }: Figure,
  column: number,
  derivation: Fact['derivation'],
  isGraded: boolean,
): Fact {
  return {
    column,
    type: 'number',
    value,
    places: placesFor(number),
    state: isGraded ? 'graded' : 'open',
    derivation,
  };
}

/** The figures whose needs can all be met, where each need is a figure that must be worked out before it. */
export function reachable(needs: ReadonlyMap<Figure, readonly Figure[] | undefined>): Set<Figure> {
  const reached = new Set<Figure>();
  for (let known = -1; known < reached.size; ) {
    known = reached.size;
    for (const [figure, needed] of needs)
      if (!reached.has(figure) && needed?.every((other) => reached.has(other))) reached.add(figure);
  }
  return reached;
}
