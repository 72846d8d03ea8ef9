import type { Expectation } from '../../../model/checks.js';
import { unique } from '../../../model/collections.js';
import { derivedId } from '../../../model/ids.js';
import type { Call, FormField } from '../../../model/task.js';
import { REGISTER } from '../../../runtime/tools/append-row.js';
import {
  type Family,
  flagged,
  type MiningContext,
  type Wording,
  type WorkItem,
} from '../../../tasks/family.js';
import { SHORTEST_FULL_QUEUE } from '../../../tasks/queues.js';
import { windowsOf } from '../../../tasks/windows.js';
import { firstReply } from '../solvers/first-reply.js';
import { chainOf, type Note } from '../sources/chain.js';
import { historyOf, indexMail, type MailIndex, type Message, topicOf } from '../sources/index.js';
import type { Correspondent } from '../sources/people.js';
import { type Question, questionsOf } from './trace-thread/questions.js';

const NO_REPLY = 'no_reply';
const REPLY = /^\s*(?:re|aw)\s*:/i;
const HITS_READ = 15;
const PERSON = 'A full name or a mail address, as the header gives it; of "A on behalf of B", A.';
const FORM: FormField[] = [
  { name: 'asked_by', type: 'text', description: `Who wrote the question. ${PERSON}` },
  { name: 'asked_on', type: 'date', description: "The day in that message's header." },
  { name: 'answered_by', type: 'text', description: `Who first wrote back. ${PERSON}` },
  { name: 'answered_on', type: 'date', description: "The day in that reply's header." },
];

export const traceThread: Family = {
  id: 'trace-thread',
  title: 'Trace who asked and who answered',
  needs: 'mail in which questions and their replies stand with their headers, if only as quotations',
  *mine(context) {
    const mailIndex = indexMail(context.world, context.evidence);
    const questions = questionsOf(mailIndex, context).filter(({ message, reply, sameSubject }) =>
      context.witnessed(firstReply(message, sameSubject, historyOf), (found) =>
        found === 'none' ? !reply : found.from.key === reply?.from.key && found.day === reply.day,
      ),
    );
    for (const { members } of windowsOf(questions, ({ day }) => day)) {
      const answered = members.filter(({ reply }) => reply).length;
      yield {
        origin: 'derived',
        items: members.map((question) => itemOf(question, mailIndex, context)),
        view: { hide: [], show: [] },
        tools: ['append_row'],
        form: FORM,
        queueSize: answered / Math.max(1, Math.floor(answered / SHORTEST_FULL_QUEUE)) || 1,
        flagReasons: { [NO_REPLY]: 'No message on file goes back to the asker under that subject.' },
        bystander: members[0]?.message.carriers[0]?.id,
        brief,
      };
    }
  },
};

function itemOf(
  { message, words, reply }: Question,
  { addresses }: MailIndex,
  { world }: MiningContext,
): WorkItem {
  // A message's own id would say whether it is a file or only a quotation.
  const id = derivedId('item', 'question', message.id);
  const spellings = (person: Correspondent): string[] =>
    unique(
      [...addresses.spellings(person), ...addresses.namesakes(person)].flatMap((known) => [
        known,
        ...shorterForms(known),
      ]),
    );
  const logging = (asked: Note | undefined, answered: Note | undefined): Call[] => {
    if (!asked?.from || !answered?.from) return flagged(id, NO_REPLY).solution;
    const values = {
      asked_by: spellings(asked.from)[0],
      asked_on: asked.day,
      answered_by: spellings(answered.from)[0],
      answered_on: answered.day,
    };
    return [{ tool: 'append_row', arguments: { item: id, values } }];
  };
  const files = unique([message, reply].flatMap((part) => part?.carriers[0]?.id ?? []));
  const topHit = chainOf(world.textOf(message.carriers.at(-1)?.id ?? ''));
  const holding = topHit.findIndex(({ body }) => body.replace(/\s+/g, ' ').includes(words));
  // What a search for the question finds, read no further than each file's own header.
  const hits = message.carriers.slice(0, HITS_READ).flatMap(({ id: file, knownAt }) =>
    chainOf(world.textOf(file))
      .slice(0, 1)
      .map((top) => ({ ...top, day: knownAt })),
  );
  const isReply = ({ subject }: Note): boolean => REPLY.test(subject);
  const shared = {
    id,
    facts: { subject: topicOf(message), question: words },
    subjects: files,
    case: message.carriers[0]?.case,
    heuristics: {
      'the oldest original and the oldest reply': logging(
        hits.find((hit) => !isReply(hit)) ?? hits[0],
        hits.find(isReply),
      ),
      "the top hit's two newest messages": logging(topHit[1], topHit[0]),
      "the top hit's two oldest messages": logging(topHit.at(-1), topHit.at(-2)),
      'whoever stands above it answered': logging(topHit[holding], topHit[holding - 1]),
    },
    evidence: files.map((source) => ({ source, quotes: [] })),
    concealed: [],
  };
  if (!reply) return { ...shared, ...flagged(id, NO_REPLY) };
  const person = ({ from }: Message): Expectation => ({ match: 'name', anyOf: spellings(from) });
  const day = ({ day: sent = '' }: Message): Expectation => ({ match: 'exact', anyOf: [sent] });
  const expected = {
    asked_by: person(message),
    asked_on: day(message),
    answered_by: person(reply),
    answered_on: day(reply),
  };
  return {
    ...shared,
    rules: [{ type: 'fields', book: REGISTER, expected }],
    solution: logging(message, reply),
    mistakes: {
      'asker and answerer swapped': logging(reply, message),
      'a reply missed': logging(message, undefined),
    },
  };
}

/** A name without its initials or middle names, and the name that an address spells out. */
function shorterForms(spelling: string): string[] {
  const words = (spelling.split('@')[0] ?? '').match(/[\p{L}'-]{2,}/gu) ?? [];
  return words.length > 1 ? [words.join(' '), `${words[0]} ${words.at(-1)}`] : [];
}

function brief(wording: Wording): string {
  const questions = wording.counted('question or request', 'questions and requests');
  const opening = wording.oneOf(
    `I am taking over this mailbox and have noted down ${questions} from it. Please find out where each stands.`,
    `We keep losing track of who asked what. Please log ${questions} that went round by mail.`,
    `Before I chase anybody, I need to know what became of ${questions} in our mail.`,
  );
  return (
    `${opening}\n\nFor each, log who asked it and when, and who first wrote back to the asker under the same subject ` +
    'and when, whatever the reply says. Passing it on to somebody else is not writing back. Much of the mail survives ' +
    `only as a quotation inside a later message, and that counts too. If nobody is seen to write back, flag it as ${NO_REPLY}.`
  );
}
