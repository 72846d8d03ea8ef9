import { unique } from '../../../model/collections.js';
import { addDays } from '../../../model/dates.js';
import { NO_CURRENCY } from '../../../model/money.js';
import {
  amount,
  cited,
  type Fact,
  factFamily,
  type Item,
  type MiningContext,
  plus,
  Quoter,
  queued,
  Reference,
  RIVALLED,
  windowsOf,
  write,
} from '../../../tasks/items/index.js';
import { reaches } from '../derive/routing.js';
import { indexMail, presented } from '../sources/index.js';
import { Archive } from './answer-request/archive.js';
import { type Exchange, exchangesOf } from './answer-request/exchanges.js';

const LONGEST_REQUEST = 3000;

export const answerRequest = factFamily({
  id: 'answer-request',
  title: 'Answer the request',
  divides: 'period',
  needs: 'requests by mail whose reply held a document or a figure that was already on file',
  *queues(context) {
    const mailIndex = indexMail(context.world, context.evidence);
    const archive = new Archive(context.world, context.evidence, mailIndex);
    for (const { last, members } of windowsOf(exchangesOf(mailIndex, archive, context), ({ day }) => day)) {
      // The view ends on the evening of the last request, and hides each reply and all that followed it.
      const hidden = new Set(members.flatMap(({ later }) => later));
      const shows = (id: string): boolean =>
        !hidden.has(id) && (context.evidence.document(id)?.knownAt ?? '9') <= last;
      const asked = members.filter(
        ({ id }) => !hidden.has(id) || context.drop('it quotes the answer to another request of the queue'),
      );
      yield {
        origin: 'observed',
        items: asked.map((exchange) => itemOf(exchange, archive, shows, context)),
        view: { before: addDays(last, 1), hide: [...hidden], show: [] },
        tools: ['send'],
        queueSize: 7,
        brief: ({ counted }) =>
          `I have left you ${counted('request')} to answer from our records.\n\nSend one reply to each, with one copy of ` +
          'each document that is wanted and nothing more, or else with the figure as an amount without a sign. Answer ' +
          'as of the day on which they wrote.',
      };
    }
  },
});

function itemOf(
  exchange: Exchange,
  archive: Archive,
  shows: (id: string) => boolean,
  { world, evidence }: MiningContext,
): Item {
  const { id, day, request, reply, attachments, later } = exchange;
  const shown = presented(request);
  const text = `${request.subject}\n${request.body.slice(0, LONGEST_REQUEST)}`;
  const quoter = request.file ? Quoter.of(id, world) : new Quoter([{ id: queued(id), text }]);
  const meant = archive.meantBy(text, ({ document, knownAt }) => shows(document) && knownAt <= day);

  // The reply goes to the asker, unless the request gives the address that it went to.
  const other = reply.to.length === 0 || reaches(reply, request.from) ? undefined : reply.to[0];
  const { addresses } = indexMail(world, evidence);
  const to = new Reference(addresses.spellings(other ?? request.from), 'name');
  const because: Fact[] = [
    ...(other
      ? [cited(new Quoter([{ id: '', text }]).words(other.address) && quoter.words(other.address))]
      : []),
    ...meant.flatMap(({ phrases }) =>
      phrases.map((phrase) => cited(quoter.words(phrase) ?? quoter.words(`${phrase}s`))),
    ),
  ];
  const sending = (documents: readonly string[]) =>
    write('send', {
      to,
      attachments: documents.map((one) => new Reference(unique(archive.copiesOf(one).filter(shows)))),
    });

  // The same figure of every paper that is meant, added up.
  const figure = [0, 1, 2]
    .map((at) => meant.flatMap(({ filed }) => filed.figures[at] ?? []))
    .find(
      (parts) =>
        parts.length === meant.length && parts.reduce((all, { minor }) => all + minor, 0) === exchange.amount,
    );
  const isSent = (document: string): boolean =>
    attachments.some((sent) => archive.copiesOf(sent.id).includes(document));
  const isMeant = meant.length === attachments.length && meant.every(({ filed }) => isSent(filed.document));
  const answer =
    exchange.amount === undefined
      ? sending(attachments.map((sent) => sent.id))
      : write('send', {
          to,
          amount: amount(exchange.amount, NO_CURRENCY, figure && plus(...figure.map(({ from }) => from()))),
        });
  const stranger = evidence.documents.find((one) => one.kind !== 'mail' && shows(one.id) && !isSent(one.id));
  return {
    ...shown,
    answer,
    because,
    doubt: exchange.amount === undefined && !isMeant && RIVALLED,
    mistakes: stranger && {
      'an extra attachment': sending([...attachments.map((sent) => sent.id), stranger.id]),
    },
    baselines: { 'attach all that it names': sending(meant.map(({ filed }) => filed.document)) },
    concealed: later,
  };
}
