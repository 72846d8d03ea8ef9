import { compareText, groupBy, unique } from '../../../model/collections.js';
import type { IsoDate } from '../../../model/dates.js';
import type { Derivation } from '../../../model/derivation.js';
import { derivedId } from '../../../model/ids.js';
import type { World } from '../../../runtime/world/world.js';
import type { Evidence, EvidenceDocument } from '../../../tasks/evidence.js';
import { shared } from '../../../tasks/findings.js';
import type { Item } from '../../../tasks/items/item.js';
import { Quoter } from '../../../tasks/items/places.js';
import { foldWords } from '../../../text/folding.js';
import { chainOf, type Note } from './chain.js';
import { AddressBook, type Correspondent, display } from './people.js';

/** A message, however many files hold or quote it. */
export interface Message extends Note {
  id: string;
  from: Correspondent;
  /** Its own file. Without one, it survives only as a quotation. */
  file?: EvidenceDocument;
  /** The files that hold or quote it, oldest first. */
  carriers: EvidenceDocument[];
  /** The message that it answers or passes on. */
  earlier?: Message;
}

export interface MailIndex {
  messages: Message[];
  addresses: AddressBook;
  attachmentsOf(document: string): readonly EvidenceDocument[];
}

const PREFIXES = /^(?:\s*(?:re|fwd?|aw|wg|tr)\s*:)+\s*/i;
const FORWARD = /^\s*(?:fwd?|wg|tr)\s*:/i;
const IDENTIFYING_WORDS = 40;
const LONGEST_QUOTATION = 3000;

export function indexMail(world: World, evidence: Evidence): MailIndex {
  return shared(evidence, 'mail', () => readMailbag(world, evidence));
}

function readMailbag(world: World, evidence: Evidence): MailIndex {
  const files = evidence.documents
    .filter(({ kind, knownAt }) => kind === 'mail' && knownAt)
    .sort((a, b) => compareText(a.knownAt ?? '', b.knownAt ?? '') || compareText(a.id, b.id));
  const alike = new Map<string, Message[]>();
  const byFile = new Map<string, Message>();
  const people: Correspondent[] = [];
  for (const file of files) {
    let later: Message | undefined;
    for (const [depth, note] of chainOf(world.textOf(file.id)).entries()) {
      const { from } = note;
      if (!from) break;
      people.push(from, ...note.to, ...note.cc);
      const day = depth === 0 ? file.knownAt : note.day;
      const message = messageFor({ ...note, day }, from, alike, depth === 0 ? file : undefined);
      if (depth === 0) byFile.set(file.id, message);
      message.carriers.push(file);
      if (later && later !== message) later.earlier ??= message;
      later = message;
    }
  }
  // A reply that quotes nothing is placed by its thread.
  for (const thread of evidence.threads) {
    const inOrder = unique(thread.flatMap((id) => byFile.get(id) ?? []));
    for (const [position, message] of inOrder.entries()) message.earlier ??= inOrder[position - 1];
  }
  const attachments = groupBy(evidence.documents, ({ parent }) => parent);
  return {
    messages: [...alike.values()].flat(),
    addresses: new AddressBook(people),
    attachmentsOf: (document) => attachments.get(document) ?? [],
  };
}

/** The message that a note is a copy of, or else a new one. A file's own headers replace a quotation's. */
function messageFor(
  note: Note,
  from: Correspondent,
  alike: Map<string, Message[]>,
  file: EvidenceDocument | undefined,
): Message {
  const wording = `${from.key}/${note.day}/${foldWords(note.body).slice(0, IDENTIFYING_WORDS).join(' ')}`;
  const same = alike.get(wording) ?? [];
  alike.set(wording, same);
  const known = same.findLast((other) => !note.subject || !other.subject || topicOf(other) === topicOf(note));
  if (known) return file && !known.file ? Object.assign(known, note, { id: file.id, file }) : known;
  const id = file?.id ?? derivedId('item', wording, topicOf(note));
  const message = { ...note, from, id, file, carriers: [] };
  same.push(message);
  return message;
}

export function topicOf({ subject }: Note): string {
  return subject.replace(PREFIXES, '').trim();
}

export function isForward({ subject }: Note): boolean {
  return FORWARD.test(subject);
}

/** The first day on which a file shows it. */
export function shownFrom({ carriers }: Message): IsoDate {
  return carriers[0]?.knownAt ?? '';
}

/** The messages that it answers or passes on, nearest first. */
export function historyOf(message: Message): Message[] {
  const history = new Set<Message>();
  for (let at = message.earlier; at && at !== message && !history.has(at); at = at.earlier) history.add(at);
  return [...history];
}

/** How a queue shows a message: its file in the inbox, or its words where only a later file quotes it. */
export function presented(message: Message): Item {
  const { id, file, carriers, from, to, day = '', subject, body } = message;
  if (file) return { id, facts: { message: id }, inInbox: true, subjects: [id], case: file.case };
  const text = body.slice(0, LONGEST_QUOTATION);
  return {
    id,
    facts: { from: display(from), to: to.slice(0, 10).map(display).join('; '), date: day, subject, text },
    subjects: carriers.slice(0, 1).map((carrier) => carrier.id),
    case: carriers[0]?.case,
  };
}

/** Where the first file that holds a message names a person of its header. */
export function named(
  { address, name = '' }: Correspondent,
  { carriers: [file] }: Message,
  world: World,
): Derivation | undefined {
  const quoter = Quoter.of(file?.id ?? '', world);
  return quoter.words(address) ?? quoter.words(name) ?? quoter.words(name.replace(/^(.+) (\S+)$/, '$2, $1'));
}
