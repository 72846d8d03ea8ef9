import { compareText, groupBy } from '../../../model/collections.js';
import type { TextRange } from '../../../model/content.js';
import { daysBetween, type IsoDate } from '../../../model/dates.js';
import type { Derivation } from '../../../model/derivation.js';
import type { Segment } from '../../../model/world.js';
import type { World } from '../../../runtime/world/world.js';
import type { Evidence, EvidenceDocument } from '../../../tasks/evidence.js';
import { shared } from '../../../tasks/findings.js';
import { findDates, readDate, settleDateOrder } from '../../../text/dates.js';
import { monthNumber } from '../../../text/months.js';
import { hasRoll, membersOf, rollOf } from './attendance.js';

/** One set of minutes, as the agent will read it. */
export interface Meeting {
  document: EvidenceDocument;
  date: IsoDate;
  /** The date in the heading. Minutes that only their file's name dates have none. */
  dated?: Derivation;
  /** The segments' texts, joined by line breaks. */
  text: string;
  segments: (Segment & TextRange)[];
}

/** The meetings that are filed together, oldest first, with one set of minutes for each day. */
export interface Series {
  folder: string;
  meetings: Meeting[];
  members: string[];
  /** What a player might take for more of its minutes: the rest of its folder, and other bodies' minutes. */
  neighbours: string[];
}

const HEADING_LENGTH = 400;
const RIVAL_DAYS = 7;
const YEAR_FIRST = /(?<!\d)((?:19|20)\d\d)[ _.]?(\d\d)[ _.]?(\d\d)(?!\d)/;
const NOT_PROSE = /csv|xls|ods|json|xml/;
const CORRESPONDENCE = /^(mail|chat|ticket|calendar)$/;
const OTHER_MEETING = /\b(next|previous|last|approved|adopted|amended|revised|updated)\b[^\n]*$/i;

export function seriesIn(world: World, evidence: Evidence): Series[] {
  return shared(evidence, 'meetings', () => readSeries(world, evidence));
}

function readSeries(world: World, evidence: Evidence): Series[] {
  const papers = evidence.documents.filter(
    ({ format, kind, parent }) => !parent && !NOT_PROSE.test(format) && !CORRESPONDENCE.test(kind),
  );
  const meetings = papers.flatMap((document) => meetingOf(document, world) ?? []);
  const filed = groupBy(papers, ({ path }) => undatedFolder(path));
  return [...groupBy(meetings, ({ document }) => undatedFolder(document.path))].map(
    ([folder, own]): Series => {
      const byLength = own.toSorted((a, b) => a.text.length - b.text.length);
      const fullest = [...new Map(byLength.map((meeting) => [meeting.date, meeting])).values()];
      return {
        folder: commonFolder(own.map(({ document }) => document.path)),
        meetings: fullest.sort((a, b) => compareText(a.date, b.date)),
        members: membersOf(fullest.map(rollOf)),
        neighbours: [...(filed.get(folder) ?? []), ...meetings.map(({ document }) => document)].map(
          ({ id }) => id,
        ),
      };
    },
  );
}

/** Minutes are often filed by year or by meeting, and those folders are one series. */
function undatedFolder(path: string): string {
  const words = path.replace(/[^/]*$/, '').split(/\P{L}+/u);
  return words.filter((word) => word && !monthNumber(word)).join(' ');
}

function commonFolder(paths: readonly string[]): string {
  const [first = [], ...rest] = paths.map((path) => path.split('/').slice(0, -1));
  const differs = first.findIndex((part, at) => rest.some((other) => other[at] !== part));
  return first.slice(0, differs < 0 ? undefined : differs).join('/');
}

function meetingOf(document: EvidenceDocument, world: World): Meeting | undefined {
  const { id, path, knownAt } = document;
  // An agenda is named and dated like minutes, but cannot say who came.
  const isNamed = /minutes|meeting.?notes/i.test(path) && !/agenda/i.test(path);
  if (!knownAt || !(isNamed || hasRoll(world.textOf(id)))) return undefined;

  let start = 0;
  const segments = world.segmentsOf(id).map((segment) => {
    const placed = { ...segment, start, end: start + segment.text.length };
    start = placed.end + 1;
    return placed;
  });
  const text = segments.map((segment) => segment.text).join('\n');
  const dates = findDates(text);
  const [first] = dates;
  const lead = text.slice(0, first?.start);
  const isHeading = lead.replace(/\s+/g, ' ').length < HEADING_LENGTH && !OTHER_MEETING.test(lead);
  const [named] = findDates(path.replace(/^.*\//, '').replace(YEAR_FIRST, ' $1-$2-$3 ').replaceAll('_', ' '));
  const fromName = named && readDate(named);
  const order =
    settleDateOrder(dates) ?? (['dmy', 'mdy'] as const).find((one) => first?.readings[one] === fromName);
  const written = first && isHeading ? readDate(first, order) : undefined;
  const date = written ?? fromName;
  if (!date || date > knownAt) return undefined;
  // A heading with two nearby days, such as those of the meeting and of its posting, gives no one date to ask for.
  const hasRival = dates.some((other) => {
    const day = readDate(other, order);
    return (
      other.start < HEADING_LENGTH && day && day !== date && Math.abs(daysBetween(day, date)) < RIVAL_DAYS
    );
  });
  const dated =
    first && written && !hasRival
      ? { ...quote({ text, segments }, first, 'date'), notation: order }
      : undefined;
  return { document, date, dated, text, segments };
}

/** Cites a passage. One that runs over the end of a page is cited as far as that. */
export function quote(
  { text, segments }: Pick<Meeting, 'text' | 'segments'>,
  { start, end }: TextRange,
  as: 'text' | 'number' | 'date' = 'text',
): Derivation & { op: 'quote' } {
  const from = start + Math.max(0, text.slice(start, end).search(/\S/));
  const segment = segments.find((one) => one.end > from);
  const words = text.slice(from, Math.min(end, segment?.end ?? end)).trimEnd();
  return { op: 'quote', segment: segment?.id ?? '', text: words, as };
}
