import type { Edition } from './edition.js';
import { type Finding, type Term, totalOf } from './routes.js';
import { amountKey, type Figure } from './sheets.js';

/** A rule that gives a typed figure in any edition. */
export interface EditionForm {
  complexity: number;
  /** It goes by the figure's label, so the other lines of earlier editions can support it too. */
  byLabel?: boolean;
  /**
   * Only a form that was picked from all figures by their amounts has this. It gives the amounts of the form's terms in
   * an edition, where a blank of the edition's own is nought, or nothing if the edition lacks another source.
   */
  amountsIn?(edition: Edition): number[] | undefined;
  find(figure: Figure, edition: Edition): Finding | undefined;
}

type Scope = 'own' | 'beside' | 'previous';
interface NamedTerm {
  scope: Scope;
  name: string;
  sign: 1 | -1;
}

const indexOf = (edition: Edition, scope: Scope) =>
  scope === 'previous' ? edition.previous?.own : edition[scope];

function finding(terms: Term[]): Finding | undefined {
  return terms.length > 0 ? { number: totalOf(terms), route: { kind: 'terms', terms } } : undefined;
}

function fixedForm(named: readonly NamedTerm[]): EditionForm {
  return {
    // A figure of the edition itself comes second to a source outside it, from which both may follow.
    complexity: named.length + (named.some(({ scope }) => scope === 'own') ? 1.5 : 0),
    amountsIn(edition) {
      const amounts = named.flatMap(({ scope, name, sign }) => {
        const number = indexOf(edition, scope)?.named(name)?.number ?? (scope === 'own' ? 0 : undefined);
        return number === undefined ? [] : [sign * number];
      });
      return amounts.length === named.length ? amounts : undefined;
    },
    find(_, edition) {
      const terms = named.flatMap(({ scope, name, sign }) => {
        const figure = indexOf(edition, scope)?.named(name);
        return figure ? [{ figure, sign }] : [];
      });
      return terms.length === named.length ? finding(terms) : undefined;
    },
  };
}

/** The line with the figure's own label, in one column of another sheet. */
function sameLabelForm({ sheet, columnKey }: Figure, sign: 1 | -1): EditionForm {
  return {
    complexity: 0.5,
    byLabel: true,
    find({ label }, { beside }) {
      const [figure, twin] = beside
        .labelled(label)
        .filter((other) => other.sheet.key === sheet.key && other.columnKey === columnKey);
      return figure && !twin ? finding([{ figure, sign }]) : undefined;
    },
  };
}

/** The sum of the unbroken run of figures above it, or to its left. */
function runForm(rows: number, columns: number): EditionForm {
  return {
    complexity: 2.5,
    find({ sheet, row, column }) {
      const terms: Term[] = [];
      for (
        let figure = sheet.at(row - rows, column - columns);
        figure;
        figure = sheet.at(figure.row - rows, figure.column - columns)
      )
        terms.push({ figure, sign: 1 });
      // With one amount it is only a copy, which needs stronger evidence than a total does.
      return terms.filter(({ figure }) => figure.number !== 0).length > 1 ? finding(terms) : undefined;
    },
  };
}
const RUNS = new Map([
  ['above', runForm(1, 0)],
  ['left', runForm(0, 1)],
]);

const MOST_EQUAL = 6;
/** Sums of two and three are sought only in short reports, where few of them hold by chance. */
const MOST_FOR_PAIRS = 150;
const MOST_FOR_TRIPLES = 25;

/** The forms that give a figure of an earlier edition, by a name that is the same for equal forms. */
export function formsExplaining(figure: Figure, edition: Edition): Map<string, EditionForm> {
  const forms = new Map(RUNS);
  const name = edition.own.nameOf(figure);
  const complete = (begun: readonly NamedTerm[], rest: number, scopes: readonly Scope[]): void => {
    if (amountKey(rest) === 0) return;
    for (const scope of scopes) {
      const index = indexOf(edition, scope);
      for (const other of index?.ofAmount(rest).slice(0, MOST_EQUAL) ?? []) {
        const last: NamedTerm = {
          scope,
          name: index?.nameOf(other) ?? '',
          sign: other.number * rest > 0 ? 1 : -1,
        };
        // Repeating the last edition is no derivation.
        if (scope !== 'beside' && last.name === name) continue;
        const terms = [...begun, last];
        forms.set(
          terms
            .map((term) => JSON.stringify(term))
            .sort()
            .join(),
          fixedForm(terms),
        );
        if (scope === 'beside' && begun.length === 0)
          forms.set(`${other.sheet.key}\t${other.columnKey}\t${last.sign}`, sameLabelForm(other, last.sign));
      }
    }
  };
  complete([], figure.number, ['beside', 'previous', 'own']);

  const last = edition.previous?.own.named(name);
  const carried: NamedTerm = { scope: 'previous', name, sign: 1 };
  if (last) complete([carried], figure.number - last.number, ['own', 'beside']);
  // In a sheet with formulas, people would have written one for such a sum, so a match there is only chance.
  const { figures } = edition.own;
  if (figures.length > MOST_FOR_PAIRS || figures.some(({ cell }) => cell.formula !== undefined)) return forms;
  const own = figures.filter((other) => other !== figure && other.number !== 0);
  for (const other of own) {
    const first: NamedTerm = { scope: 'own', name: edition.own.nameOf(other), sign: 1 };
    complete([first], figure.number - other.number, ['own']);
    if (last && own.length <= MOST_FOR_TRIPLES)
      complete([carried, first], figure.number - last.number - other.number, ['own']);
  }
  return forms;
}
