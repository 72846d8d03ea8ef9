import { groupBy, unique } from '../../../model/collections.js';
import { likeness, type Weights, weighted } from '../../../tasks/derive/likeness.js';
import { type Answer, type AnswerRow, varied } from '../../../tasks/jobs/answer-table.js';
import { jobFamily } from '../../../tasks/jobs/maker.js';
import { foldWords } from '../../../text/folding.js';
import { correctionsIn, isInCorrection } from '../sources/corrections.js';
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
const MEETINGS = 9;

/** Items that are at least so alike are about one matter, and those under `UNRELATED` are not. */
const SAME_MATTER = 0.6;
const UNRELATED = 0.15;
/** An item that cites another's number counts as so many times more like it. */
const CITED = 2.5;
const ITEM_NUMBER = /^\s*(?:[\d./ ]*\(?(?:[ivx]+|[a-z])\)|\d[\d./]*)/;
const FEWEST_WORDS = 5;
const LONGEST_ACTION = 400;
const OFFICERS = ['Clerk', 'Secretary', 'Treasurer', 'Chair', 'Chairman', 'Chairperson', 'President'];
/** Words that suggest that something is still to happen, though nobody is named for it. */
const PENDING =
  /\b(would|will|shall|should|to be|await\w*|yet|still|ongoing|pending|next|no (?:response|reply|further)|not|defer\w*|continu\w*|agreed|need\w*)\b/i;

interface Item extends Passage {
  meeting: Meeting;
  weights: Weights;
  isAction: boolean;
  /** It ends with a name in the margin, or has another sign of an action that is not put in words. */
  mayBeAction: boolean;
}

export const actions = jobFamily({
  id: 'minutes-actions',
  title: 'Bring the action log up to date',
  divides: 'period',
  needs: 'minutes that give people actions, and come back to them at later meetings',
  *make(context) {
    for (const period of periodsOf(context, MEETINGS, ({ dated }) => dated !== undefined)) {
      const items = weighedItems(period.meetings, period.series.members);
      const corrections = new Map(period.meetings.map((meeting) => [meeting, correctionsIn(meeting)]));
      const isCorrected = (step: Item): boolean =>
        period.corrected.has(step.meeting) || isInCorrection(corrections.get(step.meeting) ?? [], step);
      const traced = new Set<Item>();
      const rows = items.flatMap((item): AnswerRow[] => {
        if (!item.isAction || traced.has(item) || item.weights.size < FEWEST_WORDS) return [];
        const { trail, doubted } = trailOf(item, items);
        const isAfterDoubt = (step: Item | undefined): boolean => (step?.meeting.date ?? '') > doubted;
        for (const step of trail) traced.add(step);
        if (trail.some(isCorrected)) return [];
        const words = item.text
          .replace(/\s+/g, ' ')
          .replace(/^[\s*+•-]+/, '')
          .trim();
        if (!isAfterDoubt(trail.at(-1)) || trail.length < 2 || words.length > LONGEST_ACTION) return [];
        const open = trail.findLastIndex(({ isAction }) => isAction);
        const isSettled =
          isAfterDoubt(trail[open]) && trail.slice(open + 1).every(({ mayBeAction }) => !mayBeAction);
        const answers = [dateOf(trail.at(-1), true), dateOf(trail[open], isSettled)];
        return [{ given: [item.meeting.date, words], answers }];
      });
      const brief =
        `Bring the action log up to date from ${period.named}. ${FILE} lists some of the actions that were given, ` +
        'each with its meeting. Follow each through the later minutes. Under Last minuted, give the date of the last of ' +
        'those meetings whose minutes deal with that same matter. Under Last open, give the date of the last whose minutes leave ' +
        'a named member or officer with something to do about it, which may be the meeting that gave the action. Use the dates in the headings.';
      yield* registerJob(period, { file: FILE, brief, columns: COLUMNS, rows: varied(rows) }, context);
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
  const names = unique([...members.flatMap((member) => member.split(' ')), ...OFFICERS]).filter((word) =>
    /^\p{L}{2,}$/u.test(word),
  );
  const who = `\\b(?:${names.join('|')})\\b`;
  const assigns = new RegExp(
    `(?:^|[.;:,)*-]\\s+)(?:\\p{Lu}\\p{L}*\\.?\\s+){0,3}${who}\\s+(?:to|will|would)\\s+\\p{Ll}|\\b(?:ACTION|Action|TODO)\\b[*_]*:`,
    'u',
  );
  const hints = new RegExp(`${who}\\s+to\\b|\\s{3}\\S[^\\n]{0,60}$|\\[ \\]`, 'u');
  const unweighed = new Set(names.flatMap(foldWords));
  const items = meetings.flatMap((meeting) =>
    itemsOf(meeting).flatMap((item) => (isInTable(meeting, item) ? [] : { ...item, meeting })),
  );
  const weights = weighted(items.map(({ text }) => foldWords(text).filter((word) => !unweighed.has(word))));
  return items.map((item, at) => ({
    ...item,
    weights: weights[at] ?? new Map(),
    isAction: assigns.test(item.text),
    mayBeAction: PENDING.test(item.text) || hints.test(item.text.trimEnd()),
  }));
}

const numberOf = ({ text }: Item): string => ITEM_NUMBER.exec(text)?.[0].replace(/[\s.()]/g, '') ?? '';

/** Clerks head a matter arising with the number that it had before, as in `4.11iii)` for `11iii)`, or quote that number. */
function cites(later: Item, earlier: Item): boolean {
  const [own, cited] = [numberOf(later), numberOf(earlier)];
  if (!cited) return false;
  if (cited.includes('/')) return later.text.includes(cited);
  return own.endsWith(cited) && /\d$/.test(own.slice(0, -cited.length));
}

/**
 * The items that take up an action's matter, at most one in a meeting. `doubted` is the last meeting with an item that is
 * only somewhat like them, which one reader might take for the same matter and another not.
 */
function trailOf(action: Item, items: readonly Item[]): { trail: Item[]; doubted: string } {
  const trail = [action];
  let doubted = '';
  const later = items.filter(({ meeting }) => meeting.date > action.meeting.date);
  for (const [{ date }, own] of groupBy(later, ({ meeting }) => meeting)) {
    const last = trail.at(-1) ?? action;
    const [best, next] = own
      .map((item) => {
        const alike = Math.max(...trail.map((step) => likeness(step.weights, item.weights)));
        return { item, alike: cites(item, last) ? alike * CITED : alike };
      })
      .sort((a, b) => b.alike - a.alike);
    if (!best || best.alike < UNRELATED) continue;
    const isSame = best.alike >= SAME_MATTER && likeness(action.weights, best.item.weights) >= UNRELATED;
    if (isSame) trail.push(best.item);
    if (!isSame || (next?.alike ?? 0) > best.alike / 2) doubted = date;
  }
  return { trail, doubted };
}
