import { groupBy, sum, unique } from '../../../model/collections.js';
import { LEAST_SUPPORT, reliability } from '../../../tasks/derive/guards.js';

type Trait = 'direction' | 'party' | 'year' | 'quarter' | 'month';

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

const PERIODS: Trait[][] = [[], ['year'], ['year', 'quarter'], ['year', 'month']];
const SCHEMES = PERIODS.flatMap((period): Trait[][] => [period, ['party', ...period]]);

/**
 * Learns which traits decide the folder, for each kind of document. It gives the filed documents that show where
 * another goes, and none unless every scheme that the tree keeps to points to one folder. A scheme is judged on
 * the documents that `isTested` accepts.
 */
export function learnFilingScheme(
  filed: readonly Filed[],
  isTested: (one: Filed) => boolean = () => true,
): (document: Described, taken: ReadonlySet<string>) => Filed[] {
  // Sales and purchase invoices are often filed by different schemes.
  const sortsOf = ({ kind, traits }: Described): string[] => unique([kind, kind + (traits.direction ?? '')]);
  const bySort = groupBy(
    filed.flatMap((one) => sortsOf(one).map((sort) => ({ sort, one }))),
    ({ sort }) => sort,
  );
  const kept = [...bySort].flatMap(([sort, members]) =>
    SCHEMES.flatMap((scheme) => {
      const all = members.map(({ one }) => one);
      const [groups, sample] = [groupsOf(all, scheme), all.filter(isTested)];
      const tested = sample.length < all.length ? groupsOf(sample, scheme) : groups;
      // A group's first document sets its folder, so only the others can confirm a scheme.
      const support = {
        right: sum(tested.map(({ fullest }) => fullest.length - 1)),
        wrong: sum(tested.map(({ astray }) => astray)),
      };
      const holds = support.right >= LEAST_SUPPORT && reliability(support) >= LEAST_CONSISTENCY;
      return holds ? { sort, scheme, groups: new Map(groups.map((group) => [group.name, group])) } : [];
    }),
  );
  return (document, taken) => {
    const answers = kept.flatMap(({ sort, scheme, groups }) => {
      const { fullest = [], astray = 0 } =
        (sortsOf(document).includes(sort) && groups.get(groupOf(document, scheme) ?? '')) || {};
      const left = fullest.slice(0, taken.size + 10 * (astray + 1)).filter(({ id }) => !taken.has(id));
      const holds =
        left.length >= LEAST_SUPPORT &&
        reliability({ right: left.length, wrong: astray }) >= LEAST_CONSISTENCY;
      return holds ? [left.slice(0, LEAST_SUPPORT)] : [];
    });
    return unique(answers.map(([first]) => first?.folder)).length === 1 ? (answers[0] ?? []) : [];
  };
}

/** The documents that a scheme would file together: those in their commonest folder, and how many lie in others. */
function groupsOf(
  filed: readonly Filed[],
  scheme: readonly Trait[],
): { name: string; fullest: Filed[]; astray: number }[] {
  return [...groupBy(filed, (one) => groupOf(one, scheme))].map(([name, all]) => {
    const [fullest = []] = [...groupBy(all, ({ folder }) => folder).values()].sort(
      (a, b) => b.length - a.length,
    );
    return { name, fullest, astray: all.length - fullest.length };
  });
}

function groupOf({ traits }: Described, scheme: readonly Trait[]): string | undefined {
  const values = scheme.map((trait) => traits[trait]);
  return values.includes(undefined) ? undefined : JSON.stringify(values);
}
