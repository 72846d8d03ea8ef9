import { addDays } from '../../../model/dates.js';
import type { Family, MiningContext, Wording, Worklist } from '../../../tasks/family.js';
import { askingSentences } from '../../../tasks/solvers/mail-words.js';
import { type Window, windowsOf } from '../../../tasks/windows.js';
import type { Answer } from '../solvers/paper-request.js';
import { reaches } from '../solvers/routing.js';
import { indexMail, type MailIndex, type Message } from '../sources/index.js';
import { ADDRESS, type Correspondent, correspondents, display } from '../sources/people.js';
import { Archive } from './answer-request/archive.js';
import { type Exchange, exchangesOf } from './answer-request/exchanges.js';
import { itemOf, type VisibleFiles } from './answer-request/item.js';

const SEND_TO = new RegExp(`\\b(?:to|at|à|an) (${ADDRESS.source})`, 'iu');
const LONGEST_REQUEST = 5000;

export const answerRequest: Family = {
  id: 'answer-request',
  title: 'Answer the request',
  needs: 'requests by mail whose reply held a document or a figure that was already on file',
  *mine(context) {
    const mailIndex = indexMail(context.world, context.evidence);
    const archive = new Archive(context.world, context.evidence, mailIndex);
    for (const window of windowsOf(exchangesOf(mailIndex, archive, context), ({ day }) => day))
      yield worklistOf(window, archive, mailIndex, context);
  },
};

// The view ends on the evening of the last request, and hides each reply and all that followed it.
function worklistOf(
  { last, members }: Window<Exchange>,
  archive: Archive,
  { addresses }: MailIndex,
  context: MiningContext,
): Worklist {
  const hidden = new Set(members.flatMap(({ later }) => later));
  const shows = (id: string): boolean => {
    const knownAt = context.evidence.document(id)?.knownAt;
    return !hidden.has(id) && knownAt !== undefined && knownAt <= last;
  };
  const { files, papers, solve } = archive.within(shows);
  const visible: VisibleFiles = {
    files,
    papers,
    addresses,
    copiesOf: (document) => archive.copiesOf(document).filter(shows),
    search: (words) => {
      const terms = words.map((word) => ({ words: [word], prefix: true }));
      return new Set((terms.length > 0 ? context.world.hitsFor(terms) : []).map((hit) => hit.document));
    },
  };
  const items = members.flatMap((exchange) => {
    const { request, reply, day } = exchange;
    if (hidden.has(request.id)) {
      context.drop('it quotes the answer to another request of the queue');
      return [];
    }
    const text = [display(request.from), request.subject, request.body.slice(0, LONGEST_REQUEST)].join('\n');
    const answer = solve({ day, text, question: askingSentences(request.body) });
    const to = recipientOf(request);
    const arrived = reply.to.length === 0 ? to.key === request.from.key : reaches(reply, to);
    const agrees = (found: Answer): boolean => arrived && wasSent(found, exchange, archive);
    return context.witnessed(answer, agrees) ? [itemOf(exchange, answer, to, visible)] : [];
  });
  return {
    origin: 'observed',
    items,
    view: { before: addDays(last, 1), hide: [...hidden], show: [] },
    tools: ['send'],
    queueSize: 7,
    bystander: files[0]?.id,
    brief,
  };
}

/** The asker, unless they give another address to send it to. */
function recipientOf({ from, body }: Message): Correspondent {
  return correspondents(SEND_TO.exec(askingSentences(body))?.[1] ?? '')[0] ?? from;
}

function wasSent({ documents, amount }: Answer, exchange: Exchange, archive: Archive): boolean {
  if (amount !== undefined || exchange.amount !== undefined) return amount === exchange.amount;
  const sent = exchange.attachments.map(({ id }) => archive.copiesOf(id));
  return (
    sent.every((copies) => documents.some((document) => copies.includes(document))) &&
    documents.every((document) => sent.some((copies) => copies.includes(document)))
  );
}

function brief(wording: Wording): string {
  const requests = wording.counted('request');
  const opening = wording.oneOf(
    `Please answer ${requests} that came by mail. What people want is somewhere in our files.`,
    `People are waiting to hear from us: the inbox holds ${requests} for things that we have on file.`,
    `I have left you ${requests} to answer from our records.`,
  );
  return (
    `${opening}\n\nSend one reply to each, to the person who asked unless they name another address. If they ask for ` +
    'documents, attach one copy of each and nothing more. If they ask for a figure, give it as the amount, without ' +
    'a sign, and attach nothing. Read "latest" and "all" as of the day on which they wrote.'
  );
}
