import type { Expectation } from '../../../../model/checks.js';
import { unique } from '../../../../model/collections.js';
import { formatMoney, NO_CURRENCY } from '../../../../model/money.js';
import type { Call } from '../../../../model/task.js';
import type { EvidenceDocument } from '../../../../tasks/evidence.js';
import type { WorkItem } from '../../../../tasks/family.js';
import { foldWords } from '../../../../text/folding.js';
import type { Answer, FiledPaper } from '../../solvers/paper-request.js';
import { presented, topicOf } from '../../sources/index.js';
import type { AddressBook, Correspondent } from '../../sources/people.js';
import { REPLIES } from '../../tools/mail.js';
import type { Exchange } from './exchanges.js';

/** What the person who got the request could see. */
export interface VisibleFiles {
  /** Newest first. */
  files: readonly EvidenceDocument[];
  papers: readonly FiledPaper[];
  addresses: AddressBook;
  /** The visible copies of a document. */
  copiesOf(document: string): string[];
  /** The documents that hold all the words. */
  search(words: string[]): Set<string>;
}

export function itemOf(
  exchange: Exchange,
  answer: Answer,
  to: Correspondent,
  visible: VisibleFiles,
): WorkItem {
  const { id, day, request, later } = exchange;
  const { documents, amount } = answer;
  const spellings = visible.addresses.spellings(to);
  const asker = visible.addresses.spellings(request.from)[0];
  const send = (content: Partial<Answer>, recipient = spellings[0]): Call[] => {
    const attachments = content.documents?.length ? { attachments: content.documents } : undefined;
    const figure = content.amount && {
      amount: formatMoney({ minor: content.amount, currency: NO_CURRENCY }),
    };
    return attachments || figure
      ? [{ tool: 'send', arguments: { item: id, to: recipient, ...attachments, ...figure } }]
      : [];
  };
  const right = amount === undefined ? { documents } : { amount };
  const content: Record<string, Expectation>[] =
    amount === undefined
      ? documents.map((document) => ({
          attachment: { match: 'exact', anyOf: unique([document, ...visible.copiesOf(document)]) },
        }))
      : [{ amount: { match: 'exact', anyOf: [amount] } }];

  const newestFirst = visible.files.filter(({ knownAt = day }) => knownAt <= day);
  const paperOf = (document: string): FiledPaper | undefined => {
    const copies = visible.copiesOf(document);
    return visible.papers.find((paper) => copies.includes(paper.document));
  };
  // The heuristics are told whether a document or a figure is wanted, so their scores are upper bounds.
  const offer = (file: { id: string } | undefined): Call[] => {
    if (!file) return [];
    if (amount !== undefined) return send({ amount: paperOf(file.id)?.record.total?.value.minor }, asker);
    return send(
      { documents: [documents.find((one) => visible.copiesOf(one).includes(file.id)) ?? file.id] },
      asker,
    );
  };
  const reference = /[\p{L}\d/-]*\d{3}[\p{L}\d/-]*/u.exec(
    `${request.subject} ${request.body.split('\n\n', 2).join(' ')}`,
  );
  const hits = visible.search(foldWords(reference?.[0] ?? topicOf(request)));
  const party = paperOf(documents[0] ?? '')?.party;
  const ofParty = new Set(
    visible.papers.flatMap((paper) => (party && paper.party === party ? paper.document : [])),
  );
  const own = new Set(documents.flatMap((document) => visible.copiesOf(document)));
  const others = newestFirst.filter((file) => !own.has(file.id));
  const sibling = others.find((file) => ofParty.has(file.id)) ?? others[0];
  return {
    ...presented(request),
    rules: [
      { type: 'rows', book: REPLIES, expected: [{ to: { match: 'name', anyOf: spellings } }, ...content] },
    ],
    solution: send(right),
    mistakes: {
      ...(sibling && {
        'an extra attachment': send({ ...right, documents: [...(right.documents ?? []), sibling.id] }),
        'a sibling document': send({ documents: [sibling.id] }),
      }),
      ...(to.key !== request.from.key && { 'sent to the asker instead': send(right, asker) }),
    },
    alternatives: {
      'with a covering note': send(right).map((call) => ({
        ...call,
        arguments: { ...call.arguments, note: 'As you asked.' },
      })),
    },
    heuristics: {
      'newest attachment': offer(newestFirst.find(({ parent }) => parent)),
      'top search hit': offer(newestFirst.find((file) => hits.has(file.id))),
      "party's newest paper": offer(newestFirst.find((file) => ofParty.has(file.id))),
      'attach every hit': send(
        { documents: newestFirst.flatMap((file) => (hits.has(file.id) ? file.id : [])).slice(0, 10) },
        asker,
      ),
    },
    evidence: documents.map((source) => ({ source, quotes: [] })),
    concealed: later,
  };
}
