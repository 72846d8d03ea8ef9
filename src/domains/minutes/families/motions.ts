import { groupBy } from '../../../model/collections.js';
import type { TextRange } from '../../../model/content.js';
import type { Answer, AnswerRow } from '../../../tasks/jobs/answer-table.js';
import { jobFamily } from '../../../tasks/jobs/maker.js';
import { namedIn, personMeant, rollOf, withoutTitles } from '../sources/attendance.js';
import { correctionsIn, isInCorrection } from '../sources/corrections.js';
import { type Meeting, quote } from '../sources/meetings.js';
import { isInTable, sumsOf } from '../sources/passages.js';
import { countSecondings, secondingsOf } from '../sources/secondings.js';
import { type Passage, passageAt, sentencesOf } from '../sources/sentences.js';
import { periodsOf, registerJob } from './periods.js';

const FILE = 'motions.csv';
const COLUMNS = [
  { name: 'Meeting', type: 'date' },
  { name: 'Proposer', type: 'text' },
  { name: 'Seconder', type: 'text' },
  { name: 'Amount', type: 'number' },
] as const;
const MEETINGS = 8;

const SPENDS =
  /\b(pa(y|id|yment)|purchas|buy|donat|giv|grant|award|spend|renew|reimburs|allocat|quot|precept)/i;
const UNSETTLED =
  /\b(not?|declin|reject|defer|approx|about|around|lost|fail|defeat|per|each|amend|increas|reduc|addition)/i;

export const motions = jobFamily({
  id: 'minutes-motions',
  title: 'Draw up the register of motions',
  divides: 'period',
  needs: 'minutes that name who proposed and seconded each motion',
  *make(context) {
    for (const period of periodsOf(context, MEETINGS, ({ dated }) => dated !== undefined)) {
      const read = period.meetings.map((meeting) => {
        const own = motionsOf(meeting, period.series.members);
        // A correction may change a motion, strike it out, or add one.
        const added = period.corrected.get(meeting);
        return added ? [...own, ...added].map(() => toleratedIn(meeting)) : own;
      });
      const unread = (own: readonly AnswerRow[]): number => own.filter(({ tolerated }) => tolerated).length;
      // The proof doubles the last row, and a meeting with a tolerated row rightly has room for one more.
      const rows = read.sort((a, b) => unread(b) - unread(a)).flat();
      if (unread(rows) * 2 > rows.length) {
        context.drop('too many of its motions cannot be read');
        continue;
      }
      const brief =
        `Draw up the register of motions from ${period.named}. Add a row to ${FILE} for each motion, however ` +
        'routine, whose proposer and seconder are both recorded. Meeting is the date in the heading of its minutes. ' +
        "Give Proposer and Seconder as that meeting's list of those present names them, or else in full, without titles or roles. " +
        'Amount is the sum of money that the motion agrees to pay, give or raise, as minuted and with no tax added. ' +
        'Leave it empty if there is none.';
      yield* registerJob(period, { file: FILE, brief, columns: COLUMNS, rows }, context);
    }
  },
});

const toleratedIn = ({ date }: Meeting): AnswerRow => ({
  answers: [{ value: date, key: true }],
  tolerated: true,
});

/**
 * A row for each seconding. It is tolerated if its names cannot be read, if two people share it, if a table repeats it,
 * or if it stands in a correction of earlier minutes.
 */
function motionsOf(meeting: Meeting, members: readonly string[]): AnswerRow[] {
  const secondings = secondingsOf(meeting);
  const corrections = correctionsIn(meeting);
  const { present } = rollOf(meeting);
  const written = secondings.flatMap(({ proposer, seconder }) => [proposer ?? [], seconder ?? []].flat());
  const { found } = namedIn(
    present.length > 0 ? present : written,
    present.length > 0 ? members : fullNames(written),
  );
  const person = (named: Passage): Answer => {
    // A name at the end of a line may have run on into the next, and one at the start may begin in the last.
    const readings = [named.text, ...named.text.split('\n')];
    const name = readings.map((words) => personMeant(words, [...found.keys()])).find(Boolean);
    const listed = name === undefined ? undefined : found.get(name);
    // A name with an initial could be written with its full stop or without.
    if (!name || !listed || /\b\p{Lu}\b/u.test(name)) return { value: named.text.replace(/\s+/g, ' ') };
    return {
      value: name,
      derivation: { op: 'because', of: [quote(meeting, listed), quote(meeting, named)] },
    };
  };
  const date = { value: meeting.date, key: true } as const;
  return secondings.map(({ item, place, proposer, seconder, isShared }): AnswerRow => {
    const people =
      proposer && seconder && !isShared && !isInTable(meeting, item) ? [proposer, seconder].map(person) : [];
    if (!proposer || people.every(({ derivation }) => !derivation) || isInCorrection(corrections, item))
      return toleratedIn(meeting);
    const isAlone = secondings.filter((other) => other.item === item).length === 1;
    const amount = amountOf(meeting, item, { start: proposer.start, end: place }, isAlone);
    return { answers: [{ ...date, derivation: meeting.dated }, ...people, amount] };
  });
}

/** In minutes with no list of those present: the names of two or three words that its motions give more than once. */
function fullNames(written: readonly Passage[]): string[] {
  const names = groupBy(written, ({ text }) => withoutTitles(text));
  return [...names].flatMap(([name, all]) => (all.length > 1 && name.includes(' ') ? name : []));
}

/** The one sum in the sentences that move and second it or, for the only motion of an item, the one sum in that item. */
function amountOf(meeting: Meeting, item: Passage, names: TextRange, isAlone: boolean): Answer {
  const own = sentencesOf(item).filter(({ start, end }) => end > names.start && start <= names.end);
  const sentence = passageAt(meeting.text, {
    start: own[0]?.start ?? item.start,
    end: own.at(-1)?.end ?? item.end,
  });
  const stated = sumsOf(meeting, sentence);
  const read = stated.length === 0 && isAlone ? item : sentence;
  const sums = sumsOf(meeting, read);
  const [sum] = sums;
  const isSettled =
    sums.length === 1 &&
    countSecondings(sentence.text) === 1 &&
    SPENDS.test(sentence.text) &&
    !UNSETTLED.test(read.text);
  return sum?.value && isSettled ? { value: sum.value, derivation: sum.derivation } : { value: '' };
}
