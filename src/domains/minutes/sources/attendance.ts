import { groupBy, unique } from '../../../model/collections.js';
import type { TextRange } from '../../../model/content.js';
import { foldWords } from '../../../text/folding.js';
import type { Meeting } from './meetings.js';
import { type Passage, passageAt, sentencesOf } from './sentences.js';

const MARKUP = String.raw`[ \t#*_>|=:-]*(?:\d{1,2}[.)][ \t*]*)?`;
const WHO = String.raw`(?:(?:those|board|committee|council|voting|members?|directors?|councill?ors?|trustees?|officers?)[ \t]+){0,3}`;
const LABEL_END = String.raw`[ \t*_=]*(?:[:;|–-][ \t*_]*|\t|$)`;
const label = (words: string): RegExp =>
  new RegExp(`^${MARKUP}(?![ \\t])${WHO}(?:${words})${LABEL_END}`, 'imu');

const CAME = 'present|attending|attendees|attended|in attendance|attendance|participants|roll call';
const STAYED_AWAY = 'apologies(?: for absence)?|regrets|absent|absentees|excused|not present|not attending';
/** As in "The following directors were present:" and "Present were". */
const CAME_IN_PROSE = String.raw`\b(?:were|was) (?:present|in attendance)[\p{Ll} ]{0,40}:|\b(?:present|in attendance|attending) were\b:?|(?<=\. )${WHO}present:`;
/** The first list under the call to order is a roll, even if its label only says whose it is. */
const CALLED = String.raw`^(?<=call(?:ed)? to order[^\p{L}]{1,30})${MARKUP}(?:board(?: members)?|directors|trustees|members)${LABEL_END}`;
export const PRESENT = new RegExp([label(CAME).source, CAME_IN_PROSE, CALLED].join('|'), 'imu');
/** Each way of giving a roll has one of these words, which are far quicker to search for. */
const ROLL_WORDS = /present|attend|participants|roll call|to order/iu;
export const hasRoll = (text: string): boolean => ROLL_WORDS.test(text) && PRESENT.test(text);
const ABSENT = label(STAYED_AWAY);
const ANY_LABEL = new RegExp(
  String.raw`^${MARKUP}[\p{L} ()/-]{2,30}[*_]*:|^\s*[#=]|^\*\*+ |^\s*\d+[.)]\s`,
  'u',
);
const APOLOGIES_FROM = /\b(?:apologies|regrets)\b[\p{Ll}\s]{0,50}?\bfrom\b:?/giu;
const ABSENCE = /apolog|regret|absen|excused|not (?:present|attend)|unable to (?:attend|make)/i;
const LONGEST_LIST = 1500;
const NEARBY = 250;

export const TITLES =
  'county|district|borough|councill?ors?|council ?(?:member|man|woman)|cllrs?|clrs?|crs?|mrs?|ms|miss|dr|prof|rev|vice|deputy|chair(?:man|woman|person)?|president|secretary|treasurer|clerk|mayor|directors?|trustees?|commissioners?|alderman|members?';
const UP_TO_TITLE = new RegExp(String.raw`^.*\b(?:${TITLES})\b\.?\s+(?=\p{Lu})`, 'iu');
const IS_TITLE = new RegExp(`^(?:${TITLES}|none|all|nil|guests?|staff|public)$`, 'i');
const NAME = /^\p{Lu}[\p{L}'’.-]*(?: (?:(?:van|von|de|der|da|di|le) )*\p{Lu}[\p{L}'’.-]*){0,3}$/u;

export const withoutTitles = (name: string): string => name.replace(/\s+/g, ' ').replace(UP_TO_TITLE, '');

/** The names under a label: the rest of its line and the lines that go on from it, or the list below it. */
function listsUnder(pattern: RegExp, text: string): Passage[] {
  return [...text.matchAll(new RegExp(pattern, 'gimu'))].map((match) => {
    const start = match.index + match[0].length;
    let end = start;
    for (const [at, line] of text
      .slice(start, start + LONGEST_LIST)
      .split('\n')
      .entries()) {
      const hasBegun = /\p{L}/u.test(text.slice(start, end));
      const isOver = line.trim() ? PRESENT.test(line) || ABSENT.test(line) || ANY_LABEL.test(line) : hasBegun;
      if (at > 0 && isOver) break;
      end += line.length + 1;
    }
    const list = passageAt(text, { start, end: Math.min(end, text.length) });
    // A list that is written as a sentence ends with it. A full stop between names on one line is a slip for a comma.
    const last = sentencesOf(list).find(({ end }) => /^[ \t]*(\n|$)/.test(text.slice(end, end + 200)));
    return passageAt(text, { start, end: last?.end ?? list.end });
  });
}

/** Where minutes say who came and who did not. */
export interface Roll {
  present: Passage[];
  absent: Passage[];
  /** Other sentences that speak of somebody's absence. */
  remarks: Passage[];
  /** The lines around the lists of those present, which may name more people under labels of their own. */
  nearby: Passage[];
}

export function rollOf({ text }: Meeting): Roll {
  const whole = passageAt(text, { start: 0, end: text.length });
  const remarks = sentencesOf(whole).flatMap(linesAbout);
  const apologies = [...text.matchAll(APOLOGIES_FROM)].flatMap((match) => {
    const start = match.index + match[0].length;
    const paragraph = text.slice(start, start + LONGEST_LIST).split(/\n\s*(?:\n|[-*•#]|\d+[.)])/)[0] ?? '';
    return sentencesOf(passageAt(text, { start, end: start + paragraph.length }))[0] ?? [];
  });
  const isList = ({ text: words }: Passage): boolean => {
    const bare = words.replace(/\([^)]*\)|\band\b/g, '');
    return (
      /\p{Lu}/u.test(bare) &&
      (bare.match(/\b\p{Ll}{2,}/gu)?.length ?? 0) <= (bare.match(/\p{Lu}/gu)?.length ?? 0) / 2
    );
  };
  const absent = [...listsUnder(ABSENT, text), ...apologies];
  const present = listsUnder(PRESENT, text).filter((list) => /\p{L}/u.test(list.text));
  return {
    present: present.every((list) => isList(list) && isPlain(list)) ? present : [],
    nearby: present.map(({ start, end }) =>
      passageAt(text, { start: Math.max(0, start - NEARBY), end: end + NEARBY }),
    ),
    absent: absent.filter(isList),
    remarks: [...remarks, ...absent.filter((list) => !isList(list))],
  };
}

/** A list with a question mark, or with groups of its own, may name people who were only expected. */
function isPlain({ text }: Passage): boolean {
  const depths = unique(text.match(/^[ \t]*(?=[-*+•] )/gm) ?? []);
  return depths.length <= 1 && !/\?|\b(tb[acd]|expected|invited)\b|\[ \]/i.test(text);
}

/** Notes have few full stops, so a remark is cut to the lines of its own paragraph or bullet. */
function linesAbout(sentence: Passage): Passage[] {
  let start = sentence.start;
  return sentence.text.split(/(?=\n\s*(?:\n|[-*•#]|[\p{L} ]{2,30}:))/u).flatMap((text) => {
    const part = { start, end: start + text.length, text };
    start = part.end;
    return ABSENCE.test(text) ? [part] : [];
  });
}

function namesIn({ text }: Passage): string[] {
  // In a list with commas a line break may fall inside a name.
  const isWrapped = !/^\s*[-*•|]/m.test(text) && /,[^\n]*,|\band\b/.test(text);
  return text
    .replace(/\([^)]*\)|\[[ x]\]|[*_]/g, '')
    .split(isWrapped ? /[,;&]|\band\b/ : /[,;&\n|\t•]|\band\b|\s[-–]\s/)
    .map((part) =>
      part
        .replace(/\s+/g, ' ')
        .replace(/^[ +-]+|[ .]+$/g, '')
        .replace(UP_TO_TITLE, ''),
    )
    .filter(
      (name) => NAME.test(name) && name.length > 1 && !name.split(' ').some((word) => IS_TITLE.test(word)),
    );
}

/** Those whom two or more lists name. A run of names that lacks its commas is none. */
export function membersOf(rolls: readonly Roll[]): string[] {
  const listed = rolls.flatMap(({ present, absent }) => unique([...present, ...absent].flatMap(namesIn)));
  const names = [...groupBy(listed, (name) => name)].filter(([, all]) => all.length > 1);
  const isRun = (name: string, times: number): boolean => {
    const commoner = names.flatMap(([other, all]) => (all.length >= times ? other : []));
    return commoner.some(
      (head) =>
        name.startsWith(`${head} `) && commoner.some((tail) => `${name} `.startsWith(`${head} ${tail} `)),
    );
  };
  return names.flatMap(([name, all]) => (isRun(name, all.length) ? [] : name));
}

export interface Named {
  found: Map<string, TextRange>;
  /** The capitalised words that are part of no member's whole name. */
  others: string[];
}

export function namedIn(passages: readonly Passage[], members: readonly string[]): Named {
  const found = new Map<string, TextRange>();
  const longestFirst = members.toSorted((a, b) => b.length - a.length);
  const others = passages.flatMap(({ text, start }) => {
    let rest = text;
    for (const member of longestFirst) {
      const words = member.replaceAll('.', '\\.').replaceAll(' ', '\\s+');
      rest = rest.replace(new RegExp(`(?<![\\p{L}@-])${words}(?![\\p{L}-])`, 'gu'), (name, at: number) => {
        if (!found.has(member)) found.set(member, { start: start + at, end: start + at + name.length });
        return ' '.repeat(name.length);
      });
    }
    return rest.match(/\p{Lu}[\p{L}'’-]+|(?<=@)\p{L}+/gu)?.flatMap(foldWords) ?? [];
  });
  return { found, others };
}

/** Whether two words may be one name: the same, a short form, or one slip of the pen apart. */
export function mayBeOneName(a: string, b: string): boolean {
  if (a.startsWith(b) || b.startsWith(a)) return true;
  let same = 0;
  while (a[same] === b[same]) same++;
  const [restOfA, restOfB] = [a.slice(same + 1), b.slice(same + 1)];
  return restOfA === restOfB || restOfA === b.slice(same) || restOfB === a.slice(same);
}

/** The one person whom words such as `Cllr. J. Fenn` can mean. */
export function personMeant(words: string, people: readonly string[]): string | undefined {
  const written = foldWords(withoutTitles(words));
  const fitting = people.filter((person) => {
    const own = foldWords(person);
    if (written.length === 1) return own[0] === written[0] || own.at(-1) === written[0];
    const [first = '', ownFirst = ''] = [written[0], own[0]];
    const isInitial = Math.min(first.length, ownFirst.length) === 1 && first[0] === ownFirst[0];
    return own.includes(written.at(-1) ?? '', 1) && (first === ownFirst || isInitial);
  });
  return fitting.length === 1 ? fitting[0] : undefined;
}
