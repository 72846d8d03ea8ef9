import { TITLES } from './attendance.js';
import type { Meeting } from './meetings.js';
import { itemsOf } from './passages.js';
import { type Passage, passageAt } from './sentences.js';

const TITLE = TITLES.replace(/(?<=^|\|)[a-z]/g, (letter) => letter.toUpperCase());
const WORD = String.raw`(?!(?:Second\w*|Motion\w*|Moved|Carried|Proposed|Sponsor|Passed|Approved?|All|The|It|Vote|TB[ACD])\b)\p{Lu}[\p{L}'’-]+`;
const NAME = String.raw`((?:(?:${TITLE})\b\s?\.?\s*){0,2}(?:\p{Lu}\b\.?\s*){0,3}${WORD}(?:\s+${WORD}){0,2})`;
const patterns = (...sources: string[]): RegExp[] => sources.map((source) => new RegExp(source, 'gu'));
const BY = String.raw`[*_]*(?:\s+(?:by|from)[*_]*:?|:|\s[-–]\s)[\s*_]*`;
const PROPOSERS = patterns(
  String.raw`\b(?:[Pp]ropos(?:ed|er|al)|[Mm]oved|[Mm]over|[Ss]ponsor(?:ed)?|[Mm]otion(?:ed|\s+(?:was\s+)?made)?|PROPOSED|MOVED|MOTION)${BY}${NAME}`,
  String.raw`${NAME}\s+(?:propose[ds]|move[ds]|motion(?:ed|s)|ma[dk]es?\s+(?:a|the)\s+motion)\b(?!\s+by)`,
);
const SECONDERS = patterns(
  String.raw`\b(?:[Ss]econd(?:ed|er)?|SECOND(?:ED)?|2nd)${BY}${NAME}`,
  String.raw`${NAME}\s+(?:second|2nd)(?:ed|s|(?=[.,;)]|\s*$))\b(?!\s+by)`,
);
const NAME_AFTER = new RegExp(`^ *(?:,|and|&|/) *${WORD}`, 'u');
const NAME_BEFORE = new RegExp(`${WORD} (?:and|&) $`, 'u');
/** Every way of saying that a motion was seconded, whether or not the names can be read. */
const SECONDING =
  /\b(?:[Ss]econd(?:ed|er|s)|SECOND(?:ED)?|2nd(?:s|ed)|M\/S)\b|\b(?:[Ss]econd|2nd)(?=[*_]*(?:\s+by|\s+from|\s*[:.,;)–-]|$))|\b[Ss]econd(?= \p{Lu})|\(\p{Lu}\p{L}+\/\p{Lu}\p{L}+\)/gu;

export const countSecondings = (text: string): number => text.match(SECONDING)?.length ?? 0;

/** A place where minutes say that something was seconded, with the names as they are written, if they can be read. */
export interface Seconding {
  item: Passage;
  place: number;
  proposer?: Passage;
  seconder?: Passage;
  /** A second name stands beside the seconder's. */
  isShared: boolean;
}

/** Each name, with the range of the whole phrase that gives it. */
function phrasesBy(ways: readonly RegExp[], { text, start }: Passage) {
  return ways
    .flatMap((way) => [...text.matchAll(way)])
    .map(({ index, 0: phrase, 1: name = '' }) => {
      const at = start + index + phrase.indexOf(name);
      return {
        start: start + index,
        end: start + index + phrase.length,
        name: { start: at, end: at + name.length, text: name },
      };
    })
    .sort((a, b) => a.start - b.start);
}

export function secondingsOf(meeting: Meeting): Seconding[] {
  let reached = 0;
  return itemsOf(meeting).flatMap((item, at, items) =>
    [...item.text.matchAll(SECONDING)].map(({ index }) => {
      const place = item.start + index;
      // The proposer is often on a line of its own, above the seconder.
      const near = passageAt(meeting.text, { start: (items[at - 1] ?? item).start, end: item.end });
      const seconder = phrasesBy(SECONDERS, item).find(({ start, end }) => start <= place && place < end);
      const proposer = phrasesBy(PROPOSERS, near).findLast(({ start }) => start >= reached && start < place);
      reached = place;
      const { start = 0, end = 0 } = seconder?.name ?? {};
      const isShared =
        NAME_AFTER.test(meeting.text.slice(end, item.end)) ||
        NAME_BEFORE.test(meeting.text.slice(item.start, start));
      return { item, place, proposer: proposer?.name, seconder: seconder?.name, isShared };
    }),
  );
}
