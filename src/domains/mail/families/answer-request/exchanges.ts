import { groupBy, unique } from '../../../../model/collections.js';
import type { IsoDate } from '../../../../model/dates.js';
import type { EvidenceDocument } from '../../../../tasks/evidence.js';
import type { MiningContext } from '../../../../tasks/family.js';
import { askingSentences, sumsNamed } from '../../../../tasks/solvers/mail-words.js';
import { reaches } from '../../derive/routing.js';
import { historyOf, isForward, type MailIndex, type Message } from '../../sources/index.js';
import type { Archive } from './archive.js';

/** What a quoted or stripped message keeps of its attachments. */
const LOST_ATTACHMENT = /<<[^<>\n]+\.\w{2,4} ?>>|\battach(ed|ment)\b/i;
const PICTURES = new Set(['png', 'jpeg', 'gif']);

/** A request, and what people answered. */
export interface Exchange {
  id: string;
  day: IsoDate;
  request: Message;
  reply: Message;
  attachments: EvidenceDocument[];
  amount?: number;
  /** The reply and all that followed it, with their attachments. */
  later: string[];
}

/** The requests that this half may ask, of those that were answered with something that can be checked. */
export function exchangesOf(mailIndex: MailIndex, archive: Archive, context: MiningContext): Exchange[] {
  const followers = groupBy(
    mailIndex.messages.flatMap((message) => historyOf(message).map((earlier) => ({ earlier, message }))),
    ({ earlier }) => earlier,
  );
  return [...followers].flatMap(([request, following]) => {
    const after = following.map(({ message }) => message);
    const replies = after.filter((message) => answers(message, request));
    const [reply] = replies;
    const file = request.file ?? reply?.carriers[0];
    if (!reply || !file || !askingSentences(request.body) || !context.mayAsk(file)) return [];

    const held = reply.file ? mailIndex.attachmentsOf(reply.file.id) : [];
    // A picture that holds no paper is a logo or a signature.
    const attachments = held.filter(({ format, kind }) => !PICTURES.has(format) || kind !== 'other');
    const asked = sumsNamed(request.body);
    const figures = attachments.length > 0 ? [] : sumsNamed(reply.body).filter((one) => !asked.includes(one));
    const files = unique(after.flatMap(({ carriers }) => carriers.map(({ id }) => id)));
    const later = files.flatMap((id) => [id, ...mailIndex.attachmentsOf(id).map((attached) => attached.id)]);
    const { id, day = '' } = request;
    const existed = (attached: EvidenceDocument): boolean =>
      archive.copiesOf(attached.id).some((copy) => {
        const knownAt = context.evidence.document(copy)?.knownAt;
        return !later.includes(copy) && knownAt !== undefined && knownAt <= day;
      });
    const faults: [boolean, string][] = [
      [
        attachments.length + figures.length === 0 && LOST_ATTACHMENT.test(reply.body),
        "the reply's attachment was not kept",
      ],
      [attachments.length + figures.length === 0, 'the reply holds no attachment and no figure'],
      [figures.length > 1, 'the reply holds several figures'],
      [replies.length > 1, 'it was answered more than once'],
      [!day, 'the quoted request has no date'],
      [!attachments.every(existed), 'what was sent was not on file when it was asked for'],
    ];
    const fault = faults.find(([found]) => found)?.[1];
    if (fault) context.drop(fault);
    return fault ? [] : [{ id, day, request, reply, attachments, amount: figures[0], later }];
  });
}

function answers(reply: Message, request: Message): boolean {
  if (reply.earlier !== request || reply.from.key === request.from.key) return false;
  // A list's archive gives no addressees. A quotation without any shows nothing of where it went.
  if (reply.to.length === 0 && !reply.file) return false;
  return !isForward(reply) || reaches(reply, request.from);
}
