import { groupBy, sum } from '../../../model/collections.js';
import { LEAST_SUPPORT, type Support, unrivalled } from '../guards.js';
import { type Edition, earlierThan } from './edition.js';
import { type EditionForm, formsExplaining } from './edition-forms.js';
import { confirmed, type Finding, type Routes } from './routes.js';
import { formulaPrecedent } from './same-formula.js';
import { amountKey, type Figure } from './sheets.js';

/** People slip now and then, so a form may have missed one earlier figure in four. */
const NEEDS = 0.75;
/** Among all the figures on a desk, some agree by chance in most editions. A form picked from them may have missed none. */
const NEEDS_IF_PICKED = 1;

/** Finds how an edition's figures follow from the desk, by the rules that its earlier editions show. */
export function deriveEdition(edition: Edition, sums: readonly EditionForm[]): Routes {
  const earlier = earlierThan(edition);
  const hasPrecedent = formulaPrecedent(edition);
  const columns = earlier.map((other) => ({ other, figures: groupBy(other.own.figures, columnOf) }));
  const labelSupport = new Map<EditionForm, Map<string, Support>>();
  const shared = new Map<string, EditionForm>();

  const candidatesFor = (figure: Figure) => {
    const name = edition.own.nameOf(figure);
    const twins = earlier.flatMap((other): [Figure, Edition][] => {
      const twin = other.own.named(name);
      return twin ? [[twin, other]] : [];
    });
    const latest = twins.filter(([twin]) => twin.number !== 0).slice(0, 2);
    const own = new Map(latest.flatMap(([twin, other]) => [...formsExplaining(twin, other)]));
    for (const [key, form] of own) if (form.byLabel && !shared.has(key)) shared.set(key, form);
    const forms = [...[...own.values()].filter(({ byLabel }) => !byLabel), ...shared.values(), ...sums];
    return forms.flatMap((form) => {
      const finding = form.find(figure, edition);
      if (!finding) return [];
      let support = form.amountsIn ? supportOfPicked(form, name, earlier) : supportOn(form, twins);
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
          needs: form.amountsIn ? NEEDS_IF_PICKED : NEEDS,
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

/**
 * A form that gives the same amount every time may only have met a figure that never changes, so that counts once.
 * Agreement on nought counts for nothing, but an amount where people wrote nought is a miss.
 */
function supportOn(form: EditionForm, cases: readonly [Figure, Edition][]): Support {
  const explained: number[] = [];
  let wrong = 0;
  for (const [figure, edition] of cases) {
    const found = form.find(figure, edition);
    if (!found) continue;
    if (amountKey(found.number) === amountKey(figure.number)) explained.push(figure.number);
    else wrong++;
  }
  return { right: distinctAmounts(explained), wrong };
}

/**
 * A picked form is as well supported as the term that varied least, since any figure of the same amount could stand in
 * for a term that never changed. A blank is read as nought, so a form that gives an amount for it has missed.
 */
function supportOfPicked(form: EditionForm, name: string, earlier: readonly Edition[]): Support {
  const explained: number[][] = [];
  let wrong = 0;
  for (const edition of earlier) {
    const [amounts, written] = [form.amountsIn?.(edition), edition.own.named(name)?.number ?? 0];
    if (!amounts) continue;
    if (amountKey(sum(amounts)) === amountKey(written)) explained.push([written, ...amounts]);
    else wrong++;
  }
  const variety = explained[0]?.map((_, part) => distinctAmounts(explained.map((parts) => parts[part] ?? 0)));
  return { right: Math.min(...(variety ?? [0])), wrong };
}

const distinctAmounts = (numbers: readonly number[]): number =>
  new Set(numbers.map(amountKey).filter((key) => key !== 0)).size;
