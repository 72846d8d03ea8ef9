import { unique } from '../../../model/collections.js';
import { derivedId } from '../../../model/ids.js';
import type { FormField } from '../../../model/task.js';
import type { World } from '../../../runtime/world/world.js';
import {
  cited,
  Fact,
  factFamily,
  flag,
  type Item,
  Quoter,
  RIVALLED,
  windowsOf,
  words,
  write,
} from '../../../tasks/items/index.js';
import { SHORTEST_FULL_QUEUE } from '../../../tasks/queues.js';
import { firstReply } from '../derive/first-reply.js';
import { historyOf, indexMail, type MailIndex, type Message, named, topicOf } from '../sources/index.js';
import { type Question, questionsOf } from './trace-thread/questions.js';

const NO_REPLY = 'no_reply';
const PERSON = 'A full name or a mail address, as the header gives it; of "A on behalf of B", A.';
const FORM: FormField[] = [
  { name: 'asked_by', type: 'text', description: `Who wrote the question. ${PERSON}` },
  { name: 'asked_on', type: 'date', description: "The day in that message's header." },
  { name: 'answered_by', type: 'text', description: `Who first wrote back. ${PERSON}` },
  { name: 'answered_on', type: 'date', description: "The day in that reply's header." },
];

export const traceThread = factFamily({
  id: 'trace-thread',
  title: 'Trace who asked and who answered',
  divides: 'period',
  needs: 'mail in which questions and their replies stand with their headers, if only as quotations',
  *queues(context) {
    const mailIndex = indexMail(context.world, context.evidence);
    for (const { members } of windowsOf(questionsOf(mailIndex, context), ({ day }) => day)) {
      const answered = members.filter(({ reply }) => reply).length;
      yield {
        origin: 'derived',
        items: members.map((question) => itemOf(question, mailIndex, context.world)),
        view: { hide: [], show: [] },
        tools: ['append_row'],
        form: FORM,
        queueSize: answered / Math.max(1, Math.floor(answered / SHORTEST_FULL_QUEUE)) || 1,
        flagReasons: { [NO_REPLY]: 'No message on file goes back to the asker under that subject.' },
        brief: ({ counted }) =>
          `I am taking over this mailbox and have noted down ${counted('question or request', 'questions and requests')} from it.\n\n` +
          'For each, log who asked it and when, and who first wrote back to the asker under the same subject and when, ' +
          `whatever the reply says. A message that survives only as a quotation counts. If nobody did, flag it as ${NO_REPLY}.`,
      };
    }
  },
});

function itemOf(question: Question, { addresses }: MailIndex, world: World): Item {
  const { message, reply, sameSubject } = question;
  const person = (one: Message): Fact => {
    const known = [...addresses.spellings(one.from), ...addresses.namesakes(one.from)];
    return words(
      unique(known.flatMap((name) => [name, ...shorterForms(name)])),
      named(one.from, one, world),
      'name',
    );
  };
  const day = (one: Message): Fact =>
    new Fact(one.day ?? '', Quoter.of(one.carriers[0]?.id ?? '', world).day(one.day));
  const logging = (asked: Message, answered: Message | undefined) =>
    answered
      ? write('append_row', {
          values: {
            asked_by: person(asked),
            asked_on: day(asked),
            answered_by: person(answered),
            answered_on: day(answered),
          },
        })
      : flag(NO_REPLY);
  // The chains' order gave the reply, and the headers of all mail with its subject must give the same.
  const found = firstReply(message, sameSubject, historyOf);
  const isSole =
    found === 'none'
      ? !reply
      : found && reply && found.from.key === reply.from.key && found.day === reply.day;
  const followers = sameSubject.filter((other) => historyOf(other).includes(message));
  return {
    // A message's own id would say whether it is a file or only a quotation.
    id: derivedId('item', 'question', message.id),
    facts: { subject: topicOf(message), question: question.words },
    subjects: unique([message, reply].flatMap((part) => part?.carriers[0]?.id ?? [])),
    case: message.carriers[0]?.case,
    answer: logging(message, reply),
    // Where nobody wrote back, the later messages show whom they went to instead.
    because: reply
      ? []
      : followers.flatMap((later) => later.to.slice(0, 1).map((to) => cited(named(to, later, world)))),
    doubt: !isSole && RIVALLED,
    mistakes: reply && { 'asker and answerer swapped': logging(reply, message) },
    baselines: {
      'whoever stands above it answered': logging(
        message,
        followers.find(({ earlier }) => earlier === message),
      ),
      'whoever wrote last answered': logging(
        message,
        followers.toSorted((a, b) => historyOf(b).length - historyOf(a).length)[0],
      ),
    },
  };
}

/** A name without its initials or middle names, and the name that an address spells out. */
function shorterForms(spelling: string): string[] {
  const words = (spelling.split('@')[0] ?? '').match(/[\p{L}'-]{2,}/gu) ?? [];
  return words.length > 1 ? [words.join(' '), `${words[0]} ${words.at(-1)}`] : [];
}
