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
