import { groupBy, sum, unique } from '../../../model/collections.js';
import { FolderIndex } from './folder-index.js';

type Trait = 'direction' | 'party' | 'year' | 'quarter' | 'month';

const FEWEST_PRECEDENTS = 2;
const LEAST_CONSISTENCY = 0.9;

/** What a reader can tell from a document itself. */
interface Described {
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

export type FilingSolver = (document: Described) => { folder: string; basis: Filed[] } | undefined;

/**
 * Learns from filed documents which traits decide the folder, for each kind of document. It gives a solver for
 * the tree without some of them, which answers only where every scheme that this tree keeps to points to one folder.
 */
export function learnFilingScheme(filed: readonly Filed[]): (taken: readonly Filed[]) => FilingSolver {
  const all = [...byKind(filed)].flatMap(([kind, sameKind]) =>
    SCHEMES.map((scheme) => {
      const groups = new Map(
        [...groupedBy(sameKind, scheme)].map(([name, same]) => [name, new FolderIndex(same)]),
      );
      const scores = [...groups.values()].map((group) => scoreOf(group));
      const [tested, confirmed] = [
        sum(scores.map((one) => one.tested)),
        sum(scores.map((one) => one.confirmed)),
      ];
      return { kind, scheme, groups, tested, confirmed };
    }),
  );
  return (taken) => {
    const takenByKind = new Map(byKind(taken));
    const kept = all.flatMap(({ tested, confirmed, ...learnt }) => {
      const gone = groupedBy(takenByKind.get(learnt.kind) ?? [], learnt.scheme);
      for (const [name, lost] of gone) {
        const [before, after] = [scoreOf(learnt.groups.get(name)), scoreOf(learnt.groups.get(name), lost)];
        tested += after.tested - before.tested;
        confirmed += after.confirmed - before.confirmed;
      }
      return tested >= FEWEST_PRECEDENTS && confirmed / tested >= LEAST_CONSISTENCY
        ? [{ ...learnt, gone }]
        : [];
    });
    return (document) => {
      const answers = kept.flatMap(({ kind, scheme, groups, gone }) => {
        if (kind !== document.kind && kind !== sortOf(document)) return [];
        const name = groupOf(document, scheme) ?? '';
        const [group, lost = []] = [groups.get(name), gone.get(name)];
        const [left, fullest] = [(group?.size ?? 0) - lost.length, group?.fullest(lost)];
        return fullest && left >= FEWEST_PRECEDENTS && fullest.count / left >= LEAST_CONSISTENCY
          ? [fullest]
          : [];
      });
      const [first] = answers;
      if (!first || unique(answers.map(({ folder }) => folder)).length > 1) return undefined;
      const earliest = first.members.slice(0, FEWEST_PRECEDENTS + taken.length);
      return {
        folder: first.folder,
        basis: earliest.filter((one) => !taken.includes(one)).slice(0, FEWEST_PRECEDENTS),
      };
    };
  };
}

function byKind(filed: readonly Filed[]): [string, Filed[]][] {
  return [...groupBy(filed, ({ kind }) => kind), ...groupBy(filed, sortOf)];
}

function groupedBy(filed: readonly Filed[], scheme: readonly Trait[]): Map<string, Filed[]> {
  return groupBy(filed, (document) => groupOf(document, scheme));
}

/** Sales and purchase invoices are often filed by different schemes. */
function sortOf({ kind, traits }: Described): string | undefined {
  return traits.direction && `${kind}/${traits.direction}`;
}

function groupOf({ traits }: Described, scheme: readonly Trait[]): string | undefined {
  const values = scheme.map((trait) => traits[trait]);
  return values.includes(undefined) ? undefined : JSON.stringify(values);
}

/** A group's first document sets its folder, so only the others can confirm a scheme. */
function scoreOf(
  group: FolderIndex<Filed> | undefined,
  gone: readonly Filed[] = [],
): { tested: number; confirmed: number } {
  const fullest = group?.fullest(gone);
  if (!group || !fullest) return { tested: 0, confirmed: 0 };
  return { tested: group.size - gone.length - 1, confirmed: fullest.count - 1 };
}
