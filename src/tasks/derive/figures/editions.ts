import { groupBy } from '../../../model/collections.js';
import { LEAST_SUPPORT, type Support, unrivalled } from '../guards.js';
import { type Edition, earlierThan } from './edition.js';
import { type EditionForm, formsExplaining } from './edition-forms.js';
import { confirmed, type Finding, type Routes } from './routes.js';
import { formulaPrecedent } from './same-formula.js';
import { amountKey, type Figure } from './sheets.js';

/** People slip now and then, so a form may have missed one earlier figure in four. */
const NEEDS = 0.75;

/** Finds how an edition's figures follow from the desk, by the rules that its earlier editions show. */
export function deriveEdition(edition: Edition, sums: readonly EditionForm[]): Routes {
  const earlier = earlierThan(edition);
  const hasPrecedent = formulaPrecedent(edition);
  const columns = earlier.map((other) => ({ other, figures: groupBy(other.own.figures, columnOf) }));
  const labelSupport = new Map<EditionForm, Map<string, Support>>();
  const shared = new Map<string, EditionForm>();

  const candidatesFor = (figure: Figure) => {
    const twins = earlier.flatMap((other): [Figure, Edition][] => {
      const twin = other.own.named(edition.own.nameOf(figure));
      return twin && twin.number !== 0 ? [[twin, other]] : [];
    });
    const own = new Map(twins.slice(0, 2).flatMap(([twin, other]) => [...formsExplaining(twin, other)]));
    for (const [name, form] of own) if (form.byLabel && !shared.has(name)) shared.set(name, form);
    const forms = [...[...own.values()].filter(({ byLabel }) => !byLabel), ...shared.values(), ...sums];
    return forms.flatMap((form) => {
      const finding = form.find(figure, edition);
      if (!finding) return [];
      let support = supportOn(form, twins);
      if (form.byLabel && support.wrong === 0) {
        const byColumn = labelSupport.get(form) ?? new Map<string, Support>();
        const column = columnOf(figure);
        const lines = (): [Figure, Edition][] =>
          columns.flatMap(({ other, figures }) =>
            (figures.get(column) ?? []).map((line): [Figure, Edition] => [line, other]),
          );
        const ofColumn = byColumn.get(column) ?? supportOn(form, lines());
        labelSupport.set(form, byColumn.set(column, ofColumn));
        if (support.right < LEAST_SUPPORT) support = ofColumn;
      }
      return [
        {
          value: String(amountKey(finding.number)),
          support,
          complexity: form.complexity,
          needs: NEEDS,
          finding,
        },
      ];
    });
  };

  const findings = new Map<Figure, Finding>();
  for (const figure of edition.own.figures) {
    const finding: Finding | undefined = hasPrecedent(figure)
      ? { number: figure.number, route: { kind: 'formula' } }
      : unrivalled(candidatesFor(figure))?.finding;
    if (finding) findings.set(figure, finding);
  }
  return confirmed(findings);
}

const columnOf = ({ sheet, columnKey }: Figure): string => `${sheet.key}\t${columnKey}`;

/** A form that gives the same amount every time may only have met a figure that never changes, so that counts once. */
function supportOn(form: EditionForm, cases: readonly [Figure, Edition][]): Support {
  const explained = new Set<number>();
  let wrong = 0;
  for (const [figure, edition] of cases) {
    const found = figure.number === 0 ? undefined : form.find(figure, edition);
    if (!found) continue;
    if (amountKey(found.number) === amountKey(figure.number)) explained.add(amountKey(figure.number));
    else wrong++;
  }
  return { right: explained.size, wrong };
}
