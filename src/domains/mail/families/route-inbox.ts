import { compareText, groupBy, unique } from '../../../model/collections.js';
import {
  cited,
  factFamily,
  type Item,
  type MiningContext,
  type Queue,
  Reference,
  RIVALLED,
  type Window,
  windowsOf,
  write,
} from '../../../tasks/items/index.js';
import { contentWords } from '../../../tasks/solvers/mail-words.js';
import { wordSearch } from '../../../tasks/solvers/most-alike.js';
import { foldWords } from '../../../text/folding.js';
import { FEWEST_PRECEDENTS, learnRouting, reaches } from '../derive/routing.js';
import {
  historyOf,
  indexMail,
  isForward,
  type MailIndex,
  type Message,
  named,
  presented,
  shownFrom,
} from '../sources/index.js';
import { type Correspondent, display } from '../sources/people.js';

/** A forward to more people than this is an announcement, not work that is passed on. */
const MOST_RECIPIENTS = 3;
const WORDS_COMPARED = 200;

interface Forward {
  id: string;
  message: Message;
  sent: Message;
  to: Correspondent[];
}

export const routeInbox = factFamily({
  id: 'route-inbox',
  title: 'Route the inbox',
  divides: 'period',
  needs: 'mail that was forwarded to two or more colleagues, each after three or more like messages',
  *queues(context) {
    const mailIndex = indexMail(context.world, context.evidence);
    const forwards = mailIndex.messages
      .flatMap(forwardOf)
      .sort((a, b) => compareText(a.sent.day ?? '', b.sent.day ?? '') || compareText(a.id, b.id));
    const times = groupBy(forwards, ({ id }) => id);
    const askable = forwards.filter((forward) => {
      const [file] = forward.message.file ? [forward.message.file] : forward.sent.carriers;
      if (!file || !context.mayAsk(file)) return false;
      const fault = faultOf(forward, times.get(forward.id)?.length ?? 0);
      if (fault) context.drop(fault);
      return !fault;
    });
    const precedents = forwards.filter(({ to }) => to.length <= MOST_RECIPIENTS);
    for (const window of windowsOf(askable, ({ message }) => message.day ?? ''))
      yield queueOf(window, precedents, mailIndex, context);
  },
});

function forwardOf(sent: Message): Forward[] {
  const { earlier: message, from } = sent;
  if (!message || !isForward(sent) || message.from.key === from.key) return [];
  const to = sent.to.filter(({ key }) => key !== from.key && key !== message.from.key);
  return to.length > 0 ? [{ id: message.id, message, sent, to }] : [];
}

function faultOf({ message, to }: Forward, times: number): string | undefined {
  if (!message.day) return 'the quoted message has no date';
  if (times > 1) return 'it was forwarded more than once';
  if (to.length > MOST_RECIPIENTS) return 'it was forwarded to a crowd';
  return to.some((person) => reaches(message, person)) ? 'the colleague was already an addressee' : undefined;
}

// The desk is wound back to the morning of the first message, so every forward and later thread is out of sight.
function queueOf(
  { first, members }: Window<Forward>,
  all: readonly Forward[],
  { addresses }: MailIndex,
  context: MiningContext,
): Queue {
  const visible = all.filter(({ sent }) => shownFrom(sent) < first);
  const desks = groupBy(visible, ({ sent }) => sent.from.key);
  const quoted = new Set(members.flatMap(({ message }) => historyOf(message)));
  const forwardTo = (...people: (Correspondent | undefined)[]) => {
    const spellings = unique(people.flatMap((person) => (person ? addresses.spellings(person) : [])));
    return spellings.length > 0 ? write('forward', { to: new Reference(spellings, 'name') }) : [];
  };
  const items = [...groupBy(members, ({ sent }) => sent.from.key)].flatMap(([desk, own]) => {
    const precedents = desks.get(desk) ?? [];
    const habitFor = learnRouting(precedents);
    const searches = Object.entries(LIKENESSES).map(([name, wordsOf]) => {
      return { name, wordsOf, search: wordSearch(precedents, ({ message }) => wordsOf(message)) };
    });
    return own.flatMap((forward): Item[] => {
      const { message, sent } = forward;
      if (quoted.has(sent)) {
        context.drop('another message of the queue quotes the forward');
        return [];
      }
      const shown = presented(message);
      const item = {
        ...shown,
        facts: { ...shown.facts, desk: display(sent.from) },
        concealed: sent.carriers.map(({ id }) => id),
      };
      const habit = habitFor(message);
      if (habit === 'no precedent')
        return [{ ...item, doubt: 'it has fewer than three consistent precedents' }];
      // One person's mailbox shows only what was forwarded to them, so it would seem that they always get it.
      if (regulars(precedents).length < 2)
        return [{ ...item, doubt: 'its desk is seen to forward to only one colleague' }];
      if (habit === 'rivals' || !reaches(forward, habit.to)) return [{ ...item, doubt: RIVALLED }];
      const { to, basis } = habit;
      // Whoever was sent this message, or every one like it, shares the role.
      const sharers = (basis[0]?.to ?? []).filter((person) =>
        basis.every((routed) => reaches(routed, person)),
      );
      const guesses = searches.map(({ name, wordsOf, search }) => [
        name,
        forwardTo(search.mostAlike(wordsOf(message))?.to[0]),
      ]);
      return [
        {
          ...item,
          label: to.key,
          answer: forwardTo(to, ...forward.to, ...sharers),
          because: basis
            .slice(-FEWEST_PRECEDENTS)
            .map((earlier) =>
              cited(named(earlier.to.find(({ key }) => key === to.key) ?? to, earlier.sent, context.world)),
            ),
          mistakes: { 'sent back to the sender': forwardTo(message.from) },
          baselines: Object.fromEntries(guesses),
        },
      ];
    });
  });
  return {
    origin: 'observed',
    items,
    view: { before: first, hide: [], show: [] },
    tools: ['forward'],
    queueSize: 8,
    choice: {
      argument: 'to',
      options: unique(regulars(visible).map((person) => addresses.spellings(person)[0] ?? person.key)),
    },
    brief: ({ counted }) =>
      `You are covering the inbox. It holds ${counted('message')} that a colleague should take up.\n\n` +
      'Each item names the desk that it reached. Forward it to the one colleague to whom that desk would now pass it.',
  };
}

/** Each baseline follows the earlier forward that is most alike in these words. */
const LIKENESSES: Record<string, (message: Message) => string[]> = {
  "the sender's last forward": ({ from }) => [from.key],
  'most alike subject': ({ subject }) => contentWords(foldWords(subject)),
  'most alike message': ({ subject, body }) => foldWords(`${subject} ${body}`).slice(0, WORDS_COMPARED),
};

/** The colleagues who were forwarded enough mail to show a pattern, busiest first. */
function regulars(forwards: readonly Forward[]): Correspondent[] {
  const people = groupBy(
    forwards.flatMap(({ to }) => to),
    ({ key }) => key,
  );
  return [...people.values()]
    .filter((times) => times.length >= FEWEST_PRECEDENTS)
    .sort((a, b) => b.length - a.length)
    .flatMap((times) => times.slice(0, 1));
}
