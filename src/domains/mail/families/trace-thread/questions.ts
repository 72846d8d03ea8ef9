import { groupBy, unique } from '../../../../model/collections.js';
import { daysBetween, type IsoDate } from '../../../../model/dates.js';
import type { MiningContext } from '../../../../tasks/family.js';
import { foldWords } from '../../../../text/folding.js';
import { oneReading } from '../../../books/sources/witnessed.js';
import { historyOf, type MailIndex, type Message, topicOf } from '../../sources/index.js';
import type { Correspondent } from '../../sources/people.js';

const QUOTED_WITHIN_DAYS = 300;
const QUICK_DAYS = 20;
const FEWEST_WORDS = 5;
const LONGEST_QUESTION = 300;
const REQUEST =
  /^(?:\S+ ?[,:-] )?(?:please (?!note|see|find|disregard|do not|don't|feel|be )|let (?:me|us) know|(?:can|could|would|will) you\b|(?:i|we) (?:need|would like) (?!to )|bitte |merci de |veuillez (?!trouver))(?!.*\bif (?:\w+ )?(?:you (?:have|need)|there are|i can)\b)/i;
/** A header that is left in a body begins a message that the chain's reader did not see. */
const UNREAD_HEADER =
  /^\W*(?:from|to|cc|subject|sent|von|an|betreff|de|objet)\s?:|\bwrote:$|\d\d?:\d\d ?[AP]M\s*>/im;

/** A question or a request that a later message quotes or follows. */
export interface Question {
  id: string;
  message: Message;
  day: IsoDate;
  words: string;
  /** By the order of the chains: the message that stands directly above it and goes back to the asker. */
  reply?: Message;
  /** All with its subject but those that it quotes, for a reading that goes by headers. */
  sameSubject: Message[];
}

const subjectKey = (message: Message): string => foldWords(topicOf(message)).join(' ');

const isAddressedTo = ({ to, cc }: Message, { key }: Correspondent): boolean =>
  [...to, ...cc].some((person) => person.key === key);

/**
 * A file's own header is structure. A quoted one is typed text, so the file that first quotes it must bear it out:
 * it follows within the year and, if day and month could change places, follows this day closely and not the other.
 */
function isSurelyDated({ file, day, otherDay, carriers: [carrier] }: Message): boolean {
  if (file) return true;
  const isWithin = (days: number, sent?: IsoDate): boolean => {
    const delay = sent && carrier?.knownAt ? daysBetween(sent, carrier.knownAt) : Number.NaN;
    // Time zones can put a reply on the day before.
    return delay >= -1 && delay <= days;
  };
  if (!isWithin(QUOTED_WITHIN_DAYS, otherDay)) return isWithin(QUOTED_WITHIN_DAYS, day);
  return isWithin(QUICK_DAYS, day);
}

export function questionsOf({ messages }: MailIndex, context: MiningContext): Question[] {
  const followers = groupBy(
    messages.flatMap((message) => historyOf(message).map((earlier) => ({ earlier, message }))),
    ({ earlier }) => earlier,
  );
  const bySubject = groupBy(messages, subjectKey);
  const asking = messages.flatMap((message) => {
    const words = questionIn(message.body);
    return words ? [{ message, words, key: `${subjectKey(message)}/${foldWords(words).join(' ')}` }] : [];
  });
  const alike = groupBy(asking, ({ key }) => key);
  return asking.flatMap(({ message, words, key }) => {
    const [file] = message.carriers;
    if (!file || !context.mayAsk(file)) return [];
    const after = (followers.get(message) ?? []).map((follower) => follower.message);
    const replies = after.filter(
      (later) =>
        later.earlier === message &&
        later.from.key !== message.from.key &&
        isAddressedTo(later, message.from),
    );
    const { id, day = '' } = message;
    const faults: [boolean, string][] = [
      [after.length === 0, 'nothing on file follows it'],
      [!subjectKey(message), 'it has no subject'],
      [(alike.get(key)?.length ?? 0) > 1, 'another message asks it in the same words'],
      [
        [message, ...after].some((part) => !part.day || part.to.length === 0),
        'a quoted message has no date or no addressee',
      ],
      [
        [message, ...after].some(({ body }) => UNREAD_HEADER.test(body)),
        'part of its chain could not be read',
      ],
      [![message, ...replies].every(isSurelyDated), oneReading('date')],
      [
        unique(replies.map(({ from, day: sent }) => from.key + sent)).length > 1,
        'it was answered more than once',
      ],
    ];
    const fault = faults.find(([found]) => found)?.[1];
    if (fault) context.drop(fault);
    const beneath = new Set(historyOf(message));
    const sameSubject = (fault ? [] : (bySubject.get(subjectKey(message)) ?? [])).filter(
      (other) => !beneath.has(other),
    );
    return fault ? [] : [{ id, message, day, words, reply: replies[0], sameSubject }];
  });
}

/** The first sentence that asks for something and says enough to be found again. */
function questionIn(body: string): string | undefined {
  return body
    .split(/\n{2,}|(?<=[.?!])\s+/)
    .map((sentence) => sentence.replace(/\s+/g, ' ').trim())
    .find(
      (sentence) =>
        (sentence.endsWith('?') || REQUEST.test(sentence)) &&
        sentence.length <= LONGEST_QUESTION &&
        foldWords(sentence).length >= FEWEST_WORDS,
    );
}
