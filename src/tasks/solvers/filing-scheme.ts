import { groupBy, unique } from '../../model/collections.js';

type Trait = 'direction' | 'party' | 'year' | 'quarter' | 'month';

const FEWEST_PRECEDENTS = 2;
const LEAST_CONSISTENCY = 0.9;

/** What a reader can tell from a document itself. */
export interface Described {
  kind: string;
  traits: Partial<Record<Trait, string>>;
}

export interface Filed extends Described {
  id: string;
  folder: string;
}

const PERIODS: readonly Trait[][] = [[], ['year'], ['year', 'quarter'], ['year', 'month']];
const SUBJECTS: readonly Trait[][] = [[], ['party']];
const SCHEMES = SUBJECTS.flatMap((subject) => PERIODS.map((period) => [...subject, ...period]));

/**
 * Learns from filed documents which traits decide the folder, for each kind of document. The solver that it
 * gives answers only where every scheme that the tree keeps to points to the same folder.
 */
export function learnFilingScheme(
  filed: readonly Filed[],
): (document: Described) => { folder: string; basis: Filed[] } | undefined {
  const kept = [...groupBy(filed, ({ kind }) => kind), ...groupBy(filed, sortOf)].flatMap(
    ([kind, sameKind]) =>
      SCHEMES.flatMap((scheme) => {
        const shelves = groupBy(sameKind, (document) => shelfOf(document, scheme));
        return isConsistent([...shelves.values()]) ? [{ kind, scheme, shelves }] : [];
      }),
  );
  return (document) => {
    const shelves = kept
      .filter(({ kind }) => kind === document.kind || kind === sortOf(document))
      .map(({ scheme, shelves: known }) => known.get(shelfOf(document, scheme) ?? '') ?? [])
      .filter((shelf) => shelf.length >= FEWEST_PRECEDENTS)
      .map(commonest)
      .filter(({ share }) => share >= LEAST_CONSISTENCY);
    const [first] = shelves;
    const agree = unique(shelves.map(({ folder }) => folder)).length === 1;
    return first && agree
      ? { folder: first.folder, basis: first.members.slice(0, FEWEST_PRECEDENTS) }
      : undefined;
  };
}

/** Sales and purchase invoices are often filed by different schemes. */
function sortOf({ kind, traits }: Described): string | undefined {
  return traits.direction && `${kind}/${traits.direction}`;
}

function shelfOf({ traits }: Described, scheme: readonly Trait[]): string | undefined {
  const values = scheme.map((trait) => traits[trait]);
  return values.includes(undefined) ? undefined : JSON.stringify(values);
}

/** A shelf's first document sets its folder, so only the others can confirm a scheme. */
function isConsistent(shelves: readonly Filed[][]): boolean {
  let [tested, confirmed] = [0, 0];
  for (const shelf of shelves) {
    tested += shelf.length - 1;
    confirmed += commonest(shelf).members.length - 1;
  }
  return tested >= FEWEST_PRECEDENTS && confirmed / tested >= LEAST_CONSISTENCY;
}

function commonest(shelf: readonly Filed[]): { folder: string; members: Filed[]; share: number } {
  const [[folder, members] = ['', []]] = [...groupBy(shelf, (document) => document.folder)].sort(
    (a, b) => b[1].length - a[1].length,
  );
  return { folder, members, share: members.length / shelf.length };
}
