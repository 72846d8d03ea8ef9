import { groupBy } from '../../../model/collections.js';
import { addDays } from '../../../model/dates.js';
import type { Edit } from '../../../model/job.js';
import { searchTerms } from '../../../runtime/world/search-terms.js';
import { View } from '../../../runtime/world/view.js';
import type { MiningContext } from '../../../tasks/family.js';
import { seeded } from '../../../tasks/seeded.js';
import type { Gap } from './gaps.js';
import type { Post } from './posts.js';
import type { Mentions } from './search.js';

/** So many gaps are tried for the next place on a desk. */
const MOST_TRIED = 30;

export const inOrder = ({ mention: a }: Gap, { mention: b }: Gap): number =>
  a.order - b.order || a.start - b.start;
export const lastDayOf = (gaps: readonly Gap[]): string =>
  gaps.toSorted(inOrder).at(-1)?.mention.post.day ?? '';

/** The few that were written last before a day's end, the latest first. */
export const latestBy = (day: string, gaps: Iterable<Gap>): Gap[] =>
  [...gaps]
    .filter(({ mention }) => mention.post.day <= day)
    .sort(inOrder)
    .slice(-MOST_TRIED)
    .reverse();

/** Works out which gaps can share a desk, and what that desk must hide. */
export class Desks {
  readonly #followers: Map<string, { post: Post }[]>;

  constructor(
    readonly mentions: Mentions,
    readonly context: MiningContext,
  ) {
    const pairs = mentions.posts.flatMap((post) => post.history.map((earlier) => ({ earlier, post })));
    this.#followers = groupBy(pairs, ({ earlier }) => earlier);
  }

  /** A message's other copies, the answers to it, and all later messages that give its value. */
  hiddenFor(gaps: readonly Gap[]): Set<string> {
    const last = lastDayOf(gaps);
    return new Set(
      gaps.flatMap(({ mention }) => {
        const { post, order } = mention;
        // That a person writes again later says nothing of who was meant.
        const repeating = this.mentions
          .alike(mention)
          .filter((other) => other.order > order && other.kind !== 'person');
        return [mention, ...repeating, ...(this.#followers.get(post.id) ?? [])]
          .flatMap((later) => ((later.post.segment.knownAt ?? '') <= last ? later.post.holders : []))
          .filter((id) => id !== post.own?.source);
      }),
    );
  }

  /** Adds gaps, in their order, for as long as none hides another's message or evidence. */
  extended(gaps: readonly Gap[], offered: readonly Gap[], size: number): Gap[] {
    const all = [...gaps];
    for (const gap of offered.slice(0, MOST_TRIED)) {
      if (all.length === size) break;
      if (all.some(({ mention }) => mention.value === gap.mention.value)) continue;
      const hidden = this.hiddenFor([...all, gap]);
      const needed = [...all, gap].flatMap(({ mention, evidence = mention }) => [
        mention.post,
        evidence.post,
      ]);
      if (needed.every(({ segment }) => !hidden.has(segment.id) && !hidden.has(segment.document)))
        all.push(gap);
    }
    return all;
  }

  /** Three jobs in four also get a gap or two that nothing on their desk settles, so a search must end somewhere. */
  withUnsettled(gaps: readonly Gap[], unsettled: readonly Gap[]): Gap[] {
    const wanted = Math.min([0, 1, 1, 2][seeded(gaps[0]?.mention.post.id ?? '')(4)] ?? 0, gaps.length >> 1);
    let all = [...gaps];
    for (const gap of unsettled) {
      if (all.length === gaps.length + wanted) break;
      const { post, kind } = gap.mention;
      const isBeside = all.some(({ mention }) => mention.post === post && mention.kind === kind);
      const more = !isBeside ? this.extended(all, [gap], all.length + 1) : all;
      if (more.length > all.length && !this.#isNamed(gap, more)) all = more;
    }
    return all.sort(inOrder);
  }

  viewOf(gaps: readonly Gap[]): { before: string; hide: string[]; show: string[]; edits: Edit[] } {
    const edits = [...groupBy(gaps, ({ mention }) => mention.post)].map(
      ([{ segment, own }, inPost]): Edit => {
        const marks = inPost.flatMap((gap) =>
          gap.places.map((at) => ({ ...at, mark: `[gap ${gaps.indexOf(gap) + 1}]` })),
        );
        let { text } = segment;
        for (const { start, end, mark } of marks.sort((a, b) => b.start - a.start)) {
          // A mail's layout says where each header ends, so a header must keep its length.
          const filling = start < (own?.body.start ?? 0) ? mark.padEnd(end - start) : mark;
          text = text.slice(0, start) + filling + text.slice(end);
        }
        return { op: 'change', document: segment.document, id: segment.id, text };
      },
    );
    return { before: addDays(lastDayOf(gaps), 1), hide: [...this.hiddenFor(gaps)], show: [], edits };
  }

  /** Whether any document of the desk, of whatever kind, holds the part of the value that cannot be guessed. */
  #isNamed({ mention }: Gap, gaps: readonly Gap[]): boolean {
    const view = new View(this.context.world, { ...this.viewOf(gaps), inbox: [] });
    const parts = mention.text.match(/[\p{L}\d]*\d[\p{L}\d]*/gu) ?? [];
    const longest = parts.toSorted((a, b) => a.length - b.length).at(-1) ?? mention.text;
    return view.hitsFor(searchTerms(longest)).length > 0;
  }
}
