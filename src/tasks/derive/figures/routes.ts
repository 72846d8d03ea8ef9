import { sameValue } from '../../../../verifiers/derivations/index.js';
import { groupBy } from '../../../model/collections.js';
import type { Decoys, Derivation } from '../../../model/derivation.js';
import { allDecoys, decoyDraws, fewDecoysPass, LEAST_DECOYS, shifted } from '../guards.js';
import { amountKey, type Figure } from './sheets.js';

/** How a figure follows from others. It becomes a derivation once it is settled which of those are on the desk. */
export type Route =
  /** The figure's own formula, which the desk shows to be the rule. */
  | { kind: 'formula' }
  | { kind: 'terms'; terms: Term[] }
  /** It reads no figure of a report, only dated rows. */
  | { kind: 'rows'; derivation: Derivation; documents: string[] };

export interface Term {
  figure: Figure;
  sign: 1 | -1;
}

/** What the search gives for a figure, whether or not people wrote the same. */
export interface Finding {
  number: number;
  route: Route;
}

export const totalOf = (terms: readonly Term[]): number =>
  terms.reduce((total, { figure, sign }) => total + sign * figure.number, 0);

/** The derivation for a route that is no formula. `origin` says where each figure that it reads comes from. */
export function derivationAlong(
  route: Route | undefined,
  origin: (figure: Figure) => Derivation,
): Derivation | undefined {
  if (route?.kind !== 'terms') return route?.kind === 'rows' ? route.derivation : undefined;
  const parts = route.terms.map(
    ({ figure, sign }): Derivation => (sign > 0 ? origin(figure) : { op: 'negate', of: origin(figure) }),
  );
  return parts.length === 1 ? parts[0] : { op: 'add', of: parts };
}

export function documentsRead(route: Route | undefined): string[] {
  if (route?.kind === 'terms') return route.terms.map(({ figure }) => figure.sheet.book.file.id);
  return route?.kind === 'rows' ? route.documents : [];
}

export interface Routes {
  routes: Map<Figure, Route>;
  decoys: Decoys;
}

/**
 * Keeps the findings that people's figures confirm. The same test is put to decoys: each figure shifted, and each
 * given the amount that stands under another label. If too many pass, the columns in which they do stay open.
 */
export function confirmed(findings: ReadonlyMap<Figure, Finding>): Routes {
  const agrees = (number: number, answer: string): boolean => amountKey(number) === amountKey(Number(answer));
  const all = [...findings];
  const draw = decoyDraws();
  const rounds = Math.ceil(LEAST_DECOYS / all.length);
  const columns = [...groupBy(all, ([{ table, column }]) => `${table} ${column}`).values()].map((found) => {
    const decoys = { tried: 0, explained: 0 };
    for (let round = 0; round < rounds; round++)
      for (const [{ value }, { number }] of found)
        for (const wrong of [shifted(value, draw), all[draw(all.length)]?.[0].value ?? value]) {
          if (sameValue(wrong, value) || agrees(Number(wrong), value)) continue;
          decoys.tried++;
          if (agrees(number, wrong)) decoys.explained++;
        }
    return { found, decoys };
  });
  const decoysOf = (some: typeof columns): Decoys => allDecoys(some.map(({ decoys }) => decoys));
  const sound = fewDecoysPass(decoysOf(columns))
    ? columns
    : columns.filter(({ decoys }) => fewDecoysPass(decoys));
  const kept = new Set(
    sound.flatMap(({ found }) => found).filter(([{ value }, { number }]) => agrees(number, value)),
  );
  const routes = all
    .filter((entry) => kept.has(entry))
    .map(([figure, { route }]) => [figure, route] as const);
  return { routes: new Map(routes), decoys: decoysOf(sound) };
}
