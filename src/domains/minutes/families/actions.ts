import { groupBy, sum, unique } from '../../../model/collections.js';
import type { Answer, AnswerRow } from '../../../tasks/jobs/answer-table.js';
import { jobFamily } from '../../../tasks/jobs/maker.js';
import { foldWords } from '../../../text/folding.js';
import { membersOf, rollOf } from '../sources/attendance.js';
import { type Meeting, quote } from '../sources/meetings.js';
import { isInTable, itemsOf } from '../sources/passages.js';
import type { Passage } from '../sources/sentences.js';
import { periodsOf, registerJob } from './periods.js';

const FILE = 'actions.csv';
const COLUMNS = [
  { name: 'Meeting', type: 'date' },
  { name: 'Action', type: 'text' },
  { name: 'Last minuted', type: 'date' },
  { name: 'Last open', type: 'date' },
] as const;
const MEETINGS = 7;

/** Items that are at least so alike are about one matter, and those under `UNRELATED` are not. */
const SAME_MATTER = 0.35;
const UNRELATED = 0.15;
const FEWEST_WORDS = 5;
const LONGEST_ACTION = 400;
const OFFICERS = ['Clerk', 'Secretary', 'Treasurer', 'Chair', 'Chairman', 'Chairperson', 'President'];
/** Words that suggest that something is still to happen, though nobody is named for it. */
const PENDING =
  /\b(would|will|shall|should|to be|await\w*|yet|still|ongoing|pending|next|no (?:response|reply|further)|not|defer\w*|continu\w*|agreed|need\w*)\b/i;

interface Item extends Passage {
  meeting: Meeting;
  /** The weight of each word, so that the squares add up to 1. */
  weights: Map<string, number>;
  isAction: boolean;
  /** It ends with a name in the margin, or has another sign of an action that is not put in words. */
  mayBeAction: boolean;
}

export const actions = jobFamily({
  id: 'minutes-actions',
  title: 'Bring the action log up to date',
  needs: 'minutes that give people actions, and come back to them at later meetings',
  *make(context) {
    for (const period of periodsOf(context, MEETINGS, ({ dated }) => dated !== undefined)) {
      const items = weighedItems(period.meetings, membersOf(period.series.meetings.map(rollOf)));
      const traced = new Set<Item>();
      const rows = items.flatMap((item): AnswerRow[] => {
        if (!item.isAction || traced.has(item) || item.weights.size < FEWEST_WORDS) return [];
        const { trail, isClear } = trailOf(item, items);
        for (const step of trail) traced.add(step);
        const words = item.text.replace(/\s+/g, ' ').replace(/^[\s*+•-]+/, '').trim();
        if (!isClear || trail.length < 2 || words.length > LONGEST_ACTION) return [];
        const open = trail.findLastIndex(({ isAction }) => isAction);
        const isSettled = trail.slice(open + 1).every(({ mayBeAction }) => !mayBeAction);
        const answers = [dateOf(trail.at(-1), true), dateOf(trail[open], isSettled)];
        return [{ given: [item.meeting.date, words], answers }];
      });
      const brief =
        `Bring the action log up to date from ${period.named}. ${FILE} lists some of the actions that were given, ` +
        'each with its meeting. Follow each through the later minutes. Under Last minuted, give the date of the last of ' +
        'those meetings whose minutes deal with that same matter. Under Last open, give the date of the last whose minutes leave ' +
        'a named member or officer with something to do about it, which may be the meeting that gave the action. Use the dates in the headings.';
      yield* registerJob(period, { file: FILE, brief, columns: COLUMNS, rows }, context);
    }
  },
});

function dateOf(item: Item | undefined, isSettled: boolean): Answer {
  const dated = isSettled && item?.meeting.dated;
  return {
    value: item?.meeting.date ?? '',
    derivation: dated ? { op: 'because', of: [dated, quote(item.meeting, item)] } : undefined,
  };
}

/** The period's items, with their words weighted by rarity. Members' names say nothing of the matter. */
function weighedItems(meetings: readonly Meeting[], members: readonly string[]): Item[] {
  const names = unique([...members.flatMap((member) => member.split(' ')), ...OFFICERS])
    .filter((word) => /^\p{L}{2,}$/u.test(word));
  const who = `\\b(?:${names.join('|')})\\b`;
  const assigns = new RegExp(
    `(?:^|[.;:,*-]\\s+)(?:\\p{Lu}\\p{L}*\\.?\\s+){0,3}${who}\\s+(?:to|will|would)\\s+\\p{Ll}|\\b(?:ACTION|Action|TODO)\\b[*_]*:`,
    'u',
  );
  const hints = new RegExp(`${who}\\s+to\\b|\\s{3}\\S[^\\n]{0,60}$|\\[ \\]`, 'u');
  const unweighed = new Set(names.flatMap(foldWords));
  const items = meetings.flatMap((meeting) =>
    itemsOf(meeting)
      .filter((item) => !isInTable(meeting, item))
      .map((item) => {
        const words = foldWords(item.text).filter((word) => word.length > 2 && !unweighed.has(word));
        return { ...item, meeting, stems: unique(words.map((word) => word.replace(/(ing|ed|e?s|e)$/, ''))) };
      }),
  );
  const uses = groupBy(items.flatMap(({ stems }) => stems), (stem) => stem);
  return items.map(({ stems, ...item }) => {
    const rarities = stems.map((stem) => Math.log(items.length / (uses.get(stem)?.length ?? 1)));
    const length = Math.hypot(...rarities) || 1;
    return {
      ...item,
      weights: new Map(stems.map((stem, at) => [stem, (rarities[at] ?? 0) / length])),
      isAction: assigns.test(item.text),
      mayBeAction: PENDING.test(item.text) || hints.test(item.text.trimEnd()),
    };
  });
}

const likeness = (a: Item, b: Item): number =>
  sum([...a.weights].map(([stem, weight]) => weight * (b.weights.get(stem) ?? 0)));

/**
 * The items that take up an action's matter, at most one in a meeting. The trail is clear unless an item in its last
 * meeting or a later one is somewhat like it, since a reader might fairly take that for the same matter.
 */
function trailOf(action: Item, items: readonly Item[]): { trail: Item[]; isClear: boolean } {
  const trail = [action];
  let isClear = true;
  const later = items.filter(({ meeting }) => meeting.date > action.meeting.date);
  for (const own of groupBy(later, ({ meeting }) => meeting).values()) {
    const [best, next] = own
      .map((item) => ({ item, alike: Math.max(...trail.map((step) => likeness(step, item))) }))
      .sort((a, b) => b.alike - a.alike);
    if (!best || best.alike < UNRELATED) continue;
    isClear = best.alike >= SAME_MATTER && (next?.alike ?? 0) < best.alike / 2 && likeness(action, best.item) >= UNRELATED;
    if (best.alike >= SAME_MATTER) trail.push(best.item);
  }
  return { trail, isClear };
}
