import type { Derivation } from '../../../model/derivation.js';
import { type Answer, type AnswerRow, varied } from '../../../tasks/jobs/answer-table.js';
import { jobFamily } from '../../../tasks/jobs/maker.js';
import { foldWords } from '../../../text/folding.js';
import { mayBeOneName, membersOf, type Named, namedIn, rollOf } from '../sources/attendance.js';
import { type Correction, correctionsIn } from '../sources/corrections.js';
import { type Meeting, quote } from '../sources/meetings.js';
import { secondingsOf } from '../sources/secondings.js';
import { periodsOf, registerJob } from './periods.js';

const FILE = 'attendance.csv';
const COLUMNS = [
  { name: 'Member', type: 'text' },
  { name: 'Present', type: 'number' },
  { name: 'Absent', type: 'number' },
] as const;
const MEETINGS = 12;
const OF_THE_ROLL = /\b(?:attend|present\b|apolog|absen|regret|excused|roll\b)/i;

interface Sitting {
  meeting: Meeting;
  present: Named;
  absent: Named;
  remarks: Named;
  nearby: Named;
}

export const attendance = jobFamily({
  id: 'minutes-attendance',
  title: "Compile the members' attendance record",
  divides: 'period',
  needs: 'minutes of four or more meetings that list who was present',
  *make(context) {
    for (const period of periodsOf(context, MEETINGS, (meeting) => rollOf(meeting).present.length > 0)) {
      const rolls = period.meetings.map((meeting) => ({ meeting, ...rollOf(meeting) }));
      const members = membersOf(rolls).sort();
      const sittings = rolls.map(({ meeting, present, absent, remarks, nearby }) => ({
        meeting,
        present: namedIn(present, members),
        absent: namedIn(absent, members),
        remarks: namedIn(remarks, members),
        nearby: namedIn(nearby, members),
      }));
      // One that corrects minutes before the period counts too, since its words may be read as its own meeting's roll.
      const corrections = period.meetings.flatMap(correctionsIn).map(withoutMovers);
      const rows = members
        .filter((member) => !corrections.some((one) => mayConcern(one, member, members)))
        .filter((member) => !members.some((other) => other !== member && mayBeOnePerson(member, other)))
        .map((member): AnswerRow => ({ given: [member], answers: countsOf(member, sittings) }))
        .filter(({ answers }) => answers.some(({ derivation, value }) => derivation && value !== '0'));
      const brief =
        `Compile the attendance record from ${period.named}. ${FILE} lists the members to report on. ` +
        'Under Present, give the number of those meetings whose list of those present names the member. Under Absent, give ' +
        "the number whose minutes record the member's apologies, regrets or absence. A meeting whose minutes " +
        'say neither counts in neither column. Write 0 for none.';
      yield* registerJob(period, { file: FILE, brief, columns: COLUMNS, rows: varied(rows) }, context);
    }
  },
});

/** As `Jo`, `Jo Fenn` and `Joe Fenn` may be. A reader could fairly count them together or apart. */
function mayBeOnePerson(a: string, b: string): boolean {
  const [short = [], long = []] = [foldWords(a), foldWords(b)].sort((x, y) => x.length - y.length);
  return short.every((word) => long.some((other) => mayBeOneName(word, other)));
}

/** Who moved and seconded says nothing of who was listed. */
function withoutMovers(correction: Correction): Correction {
  const { meeting, start, end } = correction;
  let { text } = correction;
  for (const { proposer, seconder } of secondingsOf(meeting))
    for (const name of [proposer, seconder])
      if (name && name.start >= start && name.end <= end)
        text =
          text.slice(0, name.start - start) + ' '.repeat(name.text.length) + text.slice(name.end - start);
  return { ...correction, text };
}

/** A correction concerns those whom it names in any form. One of the roll that names nobody concerns all. */
function mayConcern(correction: Correction, member: string, members: readonly string[]): boolean {
  const { found, others } = namedIn([correction], members);
  // A word may be like a name by chance, so only a name spelt in full rules out the others.
  const namesAnyone =
    found.size > 0 ||
    members.some((one) => foldWords(one).some((word) => word.length > 1 && others.includes(word)));
  return (
    found.has(member) ||
    mayName(
      others.filter((word) => word !== 'the'),
      member,
    ) ||
    (OF_THE_ROLL.test(correction.text) && !namesAnyone)
  );
}

function mayName(words: readonly string[], member: string): boolean {
  const own = foldWords(member).filter((word) => word.length > 1);
  return words.some((other) => own.some((word) => mayBeOneName(word, other)));
}

/** A count is open if any meeting names the member in another form, in both lists, or in a remark about absence. */
function countsOf(member: string, sittings: readonly Sitting[]): Answer[] {
  const hints = ({ others }: Named): boolean => mayName(others, member);
  const count = (list: 'present' | 'absent', isDoubtful: (sitting: Sitting) => boolean): Answer => {
    const of = sittings.flatMap((sitting): Derivation[] => {
      const at = sitting[list].found.get(member);
      return at ? [quote(sitting.meeting, at)] : [];
    });
    const isUnclear = sittings.some((sitting) => {
      const { present, absent } = sitting;
      if (present.found.has(member) && absent.found.has(member)) return true;
      return !sitting[list].found.has(member) && isDoubtful(sitting);
    });
    return { value: String(of.length), derivation: isUnclear ? undefined : { op: 'tally', of } };
  };
  const isMarkedAway = ({ meeting, present }: Sitting): boolean => {
    const end = present.found.get(member)?.end;
    return (
      end !== undefined &&
      /^[^,;\n]*\b(absent|excused|no|regrets|apologies)\b|^[^\n]*\|/i.test(meeting.text.slice(end, end + 60))
    );
  };
  // A roll that marks each name as present or absent is not a list of those who came.
  if (sittings.some(isMarkedAway)) return [];
  return [
    count(
      'present',
      ({ present, absent, nearby }) =>
        hints(present) || (nearby.found.has(member) && !absent.found.has(member)),
    ),
    count(
      'absent',
      ({ present, absent, remarks }) =>
        !present.found.has(member) && (hints(absent) || hints(remarks) || remarks.found.has(member)),
    ),
  ];
}
