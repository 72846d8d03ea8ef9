import { groupBy, sum, unique } from '../../../model/collections.js';
import { foldWords } from '../../../text/folding.js';
import type { TradeRecord } from '../records.js';
import { type Precedent, solveByPrecedent } from './precedent.js';

/** Net amounts by account, debits positive. */
export type Nets = Map<string, number>;

export interface BookedPaper {
  paper: TradeRecord;
  nets: Nets;
}

/** How an entry lays out a paper: one account for its total, perhaps one for its tax, and the rest. */
interface Layout {
  control: string;
  /** +1 if the total is debited. */
  sign: number;
  tax?: string;
  bodies: Nets;
}

/** The entry that a party's earlier papers and their entries give a new paper, if they give just one. */
export function solveJournal(paper: TradeRecord, earlier: readonly BookedPaper[]): Nets | undefined {
  const { total, tax } = sizesOf(paper);
  const layouts = earlier.flatMap((booked) => {
    const layout = layoutOf(booked, earlier);
    return layout ? [{ ...layout, paper: booked.paper }] : [];
  });
  const control = onlyValue(layouts.map((layout) => layout.control));
  const sign = onlyValue(layouts.map((layout) => layout.sign));
  const taxAccount = onlyValue(layouts.flatMap((layout) => layout.tax ?? []));
  if (!total || !control || !sign || layouts.length < earlier.length || (tax && !taxAccount))
    return undefined;

  const bodies = bodiesOf(paper, total - tax, layouts);
  if (!bodies) return undefined;
  const nets: Nets = new Map([...bodies].map(([account, size]) => [account, -sign * size]));
  if (taxAccount && tax) nets.set(taxAccount, -sign * tax);
  return nets.set(control, sign * total);
}

function sizesOf({ total, tax }: TradeRecord): { total: number; tax: number } {
  return { total: Math.abs(total?.value.minor ?? 0), tax: Math.abs(tax?.value.minor ?? 0) };
}

function onlyValue<T>(values: readonly T[]): T | undefined {
  return unique(values).length === 1 ? values[0] : undefined;
}

function layoutOf({ paper, nets }: BookedPaper, all: readonly BookedPaper[]): Layout | undefined {
  const { total, tax } = sizesOf(paper);
  // Without tax both sides carry the total. The control account is the one that all the party's entries use;
  // where both are, the two readings give the same entry, so the first will do.
  const [control, controlNet] =
    [...nets]
      .filter(([account, net]) => Math.abs(net) === total && all.every((other) => other.nets.has(account)))
      .find(([account]) =>
        all.every((other) => Math.abs(other.nets.get(account) ?? 0) === sizesOf(other.paper).total),
      ) ?? [];
  if (!control || !controlNet) return undefined;
  const sign = Math.sign(controlNet);
  const rest = [...nets].filter(([account]) => account !== control);
  const [taxAccount] = (tax && rest.find(([, net]) => net === -sign * tax)) || [];
  if (tax && !taxAccount) return undefined;
  const bodies = rest
    .filter(([account]) => account !== taxAccount)
    .map(([account, net]) => [account, -sign * net] as const);
  return { control, sign, tax: taxAccount, bodies: new Map(bodies) };
}

function bodiesOf(
  paper: TradeRecord,
  net: number,
  layouts: readonly (Layout & { paper: TradeRecord })[],
): Nets | undefined {
  const usual = onlyValue(layouts.flatMap(({ bodies }) => [...bodies.keys()]));
  if (usual) return new Map([[usual, net]]);

  const precedents = layouts.flatMap((layout) => linePrecedents(layout.paper, layout.bodies));
  const lines = paper.lines.map(({ description, amount }) => ({
    account: accountOfLine(description?.value ?? '', precedents),
    size: Math.abs(amount?.value.minor ?? 0),
  }));
  if (lines.length === 0 || lines.some(({ account }) => !account)) return undefined;
  const byAccount = [...groupBy(lines, ({ account }) => account)];
  const bodies: Nets = new Map(
    byAccount.map(([account, same]) => [account, sum(same.map(({ size }) => size))]),
  );
  return sum(bodies.values()) === net ? bodies : undefined;
}

type LinePrecedent = Precedent & { wording: string };

/** Earlier lines whose account is beyond doubt: the entry had one body account, or one of just their amount. */
function linePrecedents(paper: TradeRecord, bodies: Nets): LinePrecedent[] {
  return paper.lines.flatMap(({ description, amount }) => {
    const fitting = [...bodies].filter(
      ([, size]) => bodies.size === 1 || size === Math.abs(amount?.value.minor ?? 0),
    );
    const label = onlyValue(fitting.map(([account]) => account));
    const words = descriptionWords(description?.value ?? '');
    return label && words.length > 0 ? [{ label, wording: words.join(' '), clues: new Set(words) }] : [];
  });
}

function accountOfLine(description: string, precedents: readonly LinePrecedent[]): string | undefined {
  const words = descriptionWords(description);
  const sameWording = precedents.filter(({ wording }) => wording === words.join(' '));
  if (sameWording.length > 0) return onlyValue(sameWording.map(({ label }) => label));
  const related = precedents.some(({ clues }) => words.some((word) => clues.has(word)));
  return related ? solveByPrecedent(new Set(words), precedents)?.label : undefined;
}

/** Without numbers and short words, which match by chance. */
export function descriptionWords(description: string): string[] {
  return foldWords(description).filter((word) => word.length > 3 && !/\d/.test(word));
}
