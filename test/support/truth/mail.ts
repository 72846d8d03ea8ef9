import { searchTerms } from '../../../src/runtime/world/search-terms.js';
import { sameSet } from './context.js';

/** A pack's addresses are surrogates, so a person is known by the header of a message that they were sent. */
function addressee({ truth, world, idOf }, message, prefix) {
  const [, day, subject] = /^Mail\/Inbox\/(\S+) (.*)$/.exec(message) ?? [];
  const sent = truth.files.find(({ path }) => path === `Mail/Sent/${day} ${prefix} ${subject}`);
  return /^To: .*<(.+)>$/m.exec(world.segmentsOf(idOf(sent?.path ?? ''))[0]?.text ?? '')?.[1]?.toLowerCase();
}

export function routeInbox({ item, rules: [{ expected }] }, _task, context) {
  const forward = context.truth.forwards.find(({ message }) => context.idOf(message) === item);
  const addresses = expected.to.anyOf.filter((spelling) => spelling.includes('@'));
  return forward !== undefined && sameSet(addresses, [addressee(context, forward.message, 'FW')]);
}

export function answerRequest({ item, rules: [{ expected }] }, _task, context) {
  const request = context.truth.requests.find(({ message }) => context.idOf(message) === item);
  if (!request) return false;
  const [{ to }, ...content] = expected;
  const papers = content.flatMap(({ attachment }) => [
    ...new Set(attachment?.anyOf.map((id) => context.paperOf(id)?.id)),
  ]);
  return (
    to.anyOf[0] === addressee(context, request.message, 'RE') &&
    sameSet(papers, request.papers) &&
    content.find(({ amount }) => amount)?.amount.anyOf[0] === request.amount
  );
}

/** Goes by the real headers of whole files, and reads no quoted ones. */
export function traceThread({ item, exception, rules: [{ expected }] }, task, { world }) {
  const { question } = task.items.find(({ id }) => id === item).facts;
  const holders = world
    .segmentsWith(searchTerms(question))
    .filter(({ text }) =>
      text
        .replace(/^[> ]+/gm, '')
        .replace(/\s+/g, ' ')
        .includes(question),
    )
    .map(({ text }) => {
      const header = (name) => new RegExp(`^${name}: (.*)$`, 'm').exec(text)?.[1] ?? '';
      const [from, to] = ['From', 'To'].map((name) =>
        /[^\s<]+@[^\s>,]+/.exec(header(name))?.[0].toLowerCase(),
      );
      const day = new Date(header('Date')).toISOString().slice(0, 10);
      return { from, to, day, isReply: /^(RE|AW):/i.test(header('Subject')) };
    });
  const asker = holders.find(({ isReply }) => !isReply)?.from;
  if (exception) return asker !== undefined && !holders.some(({ to }) => to === asker);
  const is = (field, value) => expected[field].anyOf.includes(value);
  return (
    holders.some(({ from, day }) => is('asked_by', from) && is('asked_on', day)) &&
    holders.some(
      ({ from, to, day }) => is('answered_by', from) && is('asked_by', to) && is('answered_on', day),
    )
  );
}
