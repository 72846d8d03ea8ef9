import { sameValue } from '../../../../verifiers/derivations/index.js';
import { nodesOf, type Reference, type Tree } from '../../../../verifiers/formulas/syntax.js';
import type { Decoys, Derivation } from '../../../model/derivation.js';
import { decoyDraws, LEAST_DECOYS, shifted } from '../guards.js';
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

export function referencesOf(tree: Tree): Reference[] {
  return nodesOf(tree).filter((node) => node.kind === 'reference');
}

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
 * given the amount that stands under another label.
 */
export function confirmed(findings: ReadonlyMap<Figure, Finding>): Routes {
  const agrees = ({ number }: Finding, answer: string): boolean =>
    amountKey(number) === amountKey(Number(answer));
  const all = [...findings];
  const decoys = { tried: 0, explained: 0 };
  const draw = decoyDraws();
  for (let round = 0; all.length > 0 && round * all.length < LEAST_DECOYS; round++)
    for (const [{ value }, finding] of all)
      for (const wrong of [shifted(value, draw), all[draw(all.length)]?.[0].value ?? value]) {
        if (sameValue(wrong, value) || agrees({ ...finding, number: Number(wrong) }, value)) continue;
        decoys.tried++;
        if (agrees(finding, wrong)) decoys.explained++;
      }
  const kept = all.filter(([{ value }, finding]) => agrees(finding, value));
  return { routes: new Map(kept.map(([figure, { route }]) => [figure, route])), decoys };
}
