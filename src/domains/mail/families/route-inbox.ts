import { compareText, groupBy, unique } from '../../../model/collections.js';
import type { IsoDate } from '../../../model/dates.js';
import type { Call } from '../../../model/task.js';
import type { Family, MiningContext, Wording, WorkItem, Worklist } from '../../../tasks/family.js';
import { type Window, windowsOf } from '../../../tasks/windows.js';
import { foldWords } from '../../../text/folding.js';
import { FEWEST_PRECEDENTS, learnRouting, reaches } from '../solvers/routing.js';
import {
  historyOf,
  indexMail,
  isForward,
  type MailIndex,
  type Message,
  presented,
  shownFrom,
} from '../sources/index.js';
import { type Correspondent, display } from '../sources/people.js';
import { FORWARDS } from '../tools/mail.js';
import { lookAlikeRoutes } from './route-inbox/look-alikes.js';

/** A forward to more people than this is an announcement, not work that is passed on. */
const MOST_RECIPIENTS = 3;

interface Forward {
  id: string;
  message: Message;
  sent: Message;
  to: Correspondent[];
}

export const routeInbox: Family = {
  id: 'route-inbox',
  title: 'Route the inbox',
  needs: 'mail that was forwarded to two or more colleagues, each after three or more like messages',
  *mine(context) {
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
      yield worklistOf(window, precedents, mailIndex, context);
  },
};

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
function worklistOf(
  { first, members }: Window<Forward>,
  all: readonly Forward[],
  mailIndex: MailIndex,
  context: MiningContext,
): Worklist {
  const visible = all.filter(({ sent }) => shownFrom(sent) < first);
  const desks = groupBy(visible, ({ sent }) => sent.from.key);
  const quoted = new Set(members.flatMap(({ message }) => historyOf(message)));
  const items = [...groupBy(members, ({ sent }) => sent.from.key)].flatMap(([desk, own]) => {
    const precedents = desks.get(desk) ?? [];
    const solve = learnRouting(precedents);
    const lookAlikes = lookAlikeRoutes(precedents);
    // One person's mailbox shows only what was forwarded to them, so it would seem that they always get it.
    const hasChoice = regulars(precedents).length > 1;
    return own.flatMap((forward) => {
      const answer = solve(forward.message);
      if (quoted.has(forward.sent)) context.drop('another message of the queue quotes the forward');
      else if (answer === 'no precedent') context.drop('it has fewer than three consistent precedents');
      else if (!hasChoice) context.drop('its desk is seen to forward to only one colleague');
      else {
        const sure = answer === 'rivals' ? undefined : answer;
        if (context.witnessed(sure, ({ to }) => reaches(forward, to)))
          return [itemOf(forward, sure, precedents, lookAlikes(forward.message), mailIndex, first)];
      }
      return [];
    });
  });
  const colleagues = regulars(visible).map(
    (person) => mailIndex.addresses.spellings(person)[0] ?? person.key,
  );
  return {
    origin: 'observed',
    items,
    view: { before: first, hide: [], show: [] },
    tools: ['forward'],
    queueSize: 8,
    choice: { argument: 'to', options: unique(colleagues) },
    bystander: visible[0]?.sent.carriers[0]?.id,
    brief,
  };
}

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

function itemOf(
  { id, message, sent, to }: Forward,
  answer: { to: Correspondent; basis: Forward[] },
  precedents: readonly Forward[],
  lookAlikes: Record<string, Correspondent | undefined>,
  { addresses }: MailIndex,
  before: IsoDate,
): WorkItem {
  const forwardTo = (person: Correspondent | undefined): Call[] =>
    person ? [{ tool: 'forward', arguments: { item: id, to: addresses.spellings(person)[0] } }] : [];
  // Whoever was sent this message, or every one like it, shares the role.
  const sharers = (answer.basis[0]?.to ?? []).filter((person) =>
    answer.basis.every((routed) => reaches(routed, person)),
  );
  const right = [answer.to, ...to, ...sharers];
  const colleagues = regulars(precedents);
  const other = colleagues.find((person) => !reaches({ to: right }, person));
  const greeting = new Set(foldWords(message.body.split('\n')[0] ?? ''));
  const named = ({ key }: Correspondent): boolean =>
    message.cc.some((copied) => copied.key === key) || key.split(' ').some((word) => greeting.has(word));
  const shown = presented(message);
  return {
    ...shown,
    facts: { ...shown.facts, desk: display(sent.from) },
    label: answer.to.key,
    rules: [
      {
        type: 'fields',
        book: FORWARDS,
        expected: { to: { match: 'name', anyOf: unique(right.flatMap((one) => addresses.spellings(one))) } },
      },
    ],
    solution: forwardTo(answer.to),
    mistakes: {
      'sent back to the sender': forwardTo(message.from),
      ...(other && { 'an extra recipient': [...forwardTo(answer.to), ...forwardTo(other)] }),
    },
    heuristics: {
      'busiest colleague': forwardTo(colleagues[0]),
      'name in the greeting or Cc': forwardTo(colleagues.find(named)),
      "sender's last forward": forwardTo(
        precedents.findLast((precedent) => precedent.message.from.key === message.from.key)?.to[0],
      ),
      ...Object.fromEntries(Object.entries(lookAlikes).map(([name, person]) => [name, forwardTo(person)])),
    },
    evidence: answer.basis.slice(-FEWEST_PRECEDENTS).flatMap((precedent) =>
      precedent.sent.carriers
        .filter(({ knownAt = before }) => knownAt < before)
        .slice(0, 1)
        .map((file) => ({ source: file.id, quotes: [] })),
    ),
    concealed: sent.carriers.map((file) => file.id),
  };
}

function brief(wording: Wording): string {
  const messages = wording.counted('message');
  const opening = wording.oneOf(
    `Please pass on ${messages} that came in for somebody else to deal with.`,
    `The mail has piled up, and I need ${messages} put in front of the right people.`,
    `You are covering the inbox. It holds ${messages} that a colleague should take up.`,
  );
  return (
    `${opening}\n\nEach item names the desk that it reached. Forward it to the one colleague to whom that desk ` +
    'passes such mail, going by its earlier forwards, including those quoted in other messages. Where a job has ' +
    'changed hands, it goes to whoever has it now. Being greeted or copied does not make it theirs.'
  );
}
