import type { TextRange } from '../../../model/content.js';
import type { Answer, AnswerRow } from '../../../tasks/jobs/answer-table.js';
import { jobFamily } from '../../../tasks/jobs/maker.js';
import { namedIn, personMeant, rollOf, TITLES } from '../sources/attendance.js';
import { type Meeting, quote } from '../sources/meetings.js';
import { isInTable, itemsOf, sumsOf } from '../sources/passages.js';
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

const TITLE = TITLES.replace(/(?<=^|\|)[a-z]/g, (letter) => letter.toUpperCase());
const WORD = String.raw`(?!(?:Second|Motion|Moved|Carried|Proposed|All|The|It|Vote)\w*\b)\p{Lu}[\p{L}'’-]+`;
const NAME = String.raw`((?:(?:${TITLE})\b\s?\.?\s*){0,2}(?:\p{Lu}\b\.?\s*){0,3}${WORD}(?:\s+${WORD})?)`;
const patterns = (...sources: string[]): RegExp[] => sources.map((source) => new RegExp(source, 'gu'));
const BY = String.raw`[*_]*(?:\s+by[*_]*:?|:)[\s*_]*`;
const PROPOSERS = patterns(
  String.raw`\b(?:[Pp]ropos(?:ed|er|al)|[Mm]oved|[Mm]over|[Mm]otion(?:ed|\s+(?:was\s+)?made)?|PROPOSED|MOVED|MOTION)${BY}${NAME}`,
  String.raw`${NAME}\s+(?:propose[ds]|move[ds]|motion(?:ed|s)|ma[dk]es?\s+(?:a|the)\s+motion)\b(?!\s+by)`,
);
const SECONDERS = patterns(
  String.raw`\b(?:[Ss]econd(?:ed|er)?|SECOND(?:ED)?|2nd)${BY}${NAME}`,
  String.raw`${NAME}\s+second(?:ed|s)\b(?!\s+by)`,
);
/** Every way of saying that a motion was seconded, whether or not the names can be read. */
const SECONDING =
  /\b(?:[Ss]econd(?:ed|er|s)|SECOND(?:ED)?|2nd(?:s|ed)|M\/S)\b|\b(?:[Ss]econd|2nd)(?=[*_]*(?:\s+by|\s+from|\s*[:.,;)–-]|$))|\b[Ss]econd(?= \p{Lu})|\(\p{Lu}\p{L}+\/\p{Lu}\p{L}+\)/gu;
const SPENDS =
  /\b(pa(y|id|yment)|purchas|buy|donat|giv|grant|award|spend|renew|reimburs|allocat|quot|precept)/i;
const UNSETTLED =
  /\b(not?|declin|reject|defer|approx|about|around|lost|fail|defeat|per|each|amend|increas|reduc|addition)/i;

export const motions = jobFamily({
  id: 'minutes-motions',
  title: 'Draw up the register of motions',
  needs: 'minutes that name who proposed and seconded each motion',
  *make(context) {
    for (const period of periodsOf(context, MEETINGS, ({ dated }) => dated !== undefined)) {
      const rows = period.meetings.flatMap((meeting) => motionsOf(meeting, period.series.members));
      if (rows.filter(({ tolerated }) => tolerated).length * 4 > rows.length) {
        context.drop('too many of its motions cannot be read');
        continue;
      }
      const brief =
        `Draw up the register of motions from ${period.named}. Add a row to ${FILE} for each motion, however ` +
        'routine, whose proposer and seconder are both recorded. Meeting is the date in the heading of its minutes. ' +
        "Give Proposer and Seconder as that meeting's list of those present names them, without titles or roles. " +
        'Amount is the sum of money that the motion agrees to pay, give or raise, as minuted and with no tax added. ' +
        'Leave it empty if there is none.';
      yield* registerJob(period, { file: FILE, brief, columns: COLUMNS, rows }, context);
    }
  },
});

function namesBy(ways: readonly RegExp[], { text, start }: Passage): Passage[] {
  return ways
    .flatMap((way) => [...text.matchAll(way)])
    .map((match) => ({
      start: start + match.index,
      end: start + match.index + match[0].length,
      text: match[1] ?? '',
    }))
    .sort((a, b) => a.start - b.start);
}

/** A row for each seconding. One whose names cannot be read, or that a table repeats, is tolerated. */
function motionsOf(meeting: Meeting, members: readonly string[]): AnswerRow[] {
  const { found } = namedIn(rollOf(meeting).present, members);
  const person = (written: Passage): Answer => {
    const name = personMeant(written.text, [...found.keys()]);
    const listed = name === undefined ? undefined : found.get(name);
    if (!name || !listed) return { value: written.text.replace(/\s+/g, ' ') };
    const of = [quote(meeting, listed), quote(meeting, written)];
    return { value: name, derivation: { op: 'because', of } };
  };
  const date = { value: meeting.date, key: true } as const;
  let reached = 0;
  return itemsOf(meeting).flatMap((item, at, items) => {
    // The names are often on lines of their own under the motion.
    const from = items[Math.max(0, at - 1)]?.start ?? 0;
    const near = { start: from, end: item.end, text: meeting.text.slice(from, item.end) };
    return [...item.text.matchAll(SECONDING)].map(({ index }, _, all): AnswerRow => {
      const place = item.start + index;
      const seconder = namesBy(SECONDERS, item).find(({ start, end }) => start <= place && place < end);
      const proposer = namesBy(PROPOSERS, near).findLast(({ start }) => start >= reached && start < place);
      reached = place;
      if (!seconder || !proposer || isInTable(meeting, item)) return { answers: [date], tolerated: true };
      return {
        answers: [
          { ...date, derivation: meeting.dated },
          person(proposer),
          person(seconder),
          amountOf(meeting, item, { start: proposer.start, end: place }, all.length === 1),
        ],
      };
    });
  });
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
    sentence.text.match(SECONDING)?.length === 1 &&
    SPENDS.test(sentence.text) &&
    !UNSETTLED.test(read.text);
  return sum?.value && isSettled ? { value: sum.value, derivation: sum.derivation } : { value: '' };
}
