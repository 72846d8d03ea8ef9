import { groupBy, unique } from '../../../model/collections.js';
import type { Party } from '../../../model/linkage.js';
import type { Call } from '../../../model/task.js';
import { MOST_OPTIONS } from '../../../tasks/assemble.js';
import type { Evidence, EvidenceDocument } from '../../../tasks/evidence.js';
import type { Family, MiningContext, Wording, WorkItem, Worklist } from '../../../tasks/family.js';
import { stableGroupsOf } from '../../../tasks/windows.js';
import { foldWords } from '../../../text/folding.js';
import { type Filed, learnFilingScheme } from '../solvers/filing-scheme.js';
import { FolderIndex } from '../solvers/folder-index.js';
import { nearestByDay } from '../solvers/nearest-day.js';
import { isPaper } from '../sources/evidence.js';
import { FILINGS } from '../tools/move.js';

/** Names of folders whose documents nobody has sorted, in English, French and German. */
const UNSORTED = new Set(
  'misc miscellaneous desktop backup backups unsorted temp tmp old downloads inbox sent outbox drafts envoyes gesendet gesendete trash deleted divers bureau sauvegarde corbeille sonstiges diverses schreibtisch sicherung posteingang papierkorb'.split(
    ' ',
  ),
);
/** Kinds that say too little about a document for any scheme to be proven on them. */
const VAGUE_KINDS = new Set(['other', 'table']);
const HEADING_LENGTH = 500;

interface FiledDocument extends Filed {
  document: EvidenceDocument;
  party?: Party;
  /** All sorted folders that hold a copy. */
  folders: string[];
}

export const fileDocuments: Family = {
  id: 'file-documents',
  title: 'File the documents',
  needs:
    'documents of recognised kinds that people sorted by kind, party or period into three or more folders',
  *mine(context) {
    const documents = context.evidence.documents.flatMap((document) => asFiled(document, context.evidence));
    const askable = documents.filter(({ document }) => context.mayAsk(document));
    if (unique(documents.map(({ folder }) => folder)).length < 2) {
      for (const _ of askable) context.drop('all documents lie in one folder');
      return;
    }
    const tree = treeOf(documents, context.evidence);
    for (const inbox of stableGroupsOf(askable)) yield worklistOf(inbox, tree, context);
  },
};

function folderOf({ path, parent }: EvidenceDocument): string | undefined {
  const folders = path.split('/').slice(0, -1);
  // A mailbox or an archive holds its members without anyone having sorted them there.
  const inContainer = /\.[a-z]{2,5}$/i.test(folders.at(-1) ?? '');
  const sorted =
    !parent &&
    !inContainer &&
    folders.length > 0 &&
    !folders.some((name) => foldWords(name).some((word) => UNSORTED.has(word)));
  return sorted ? folders.join('/') : undefined;
}

/** A document stands for its copies if it is the first of them that lies in a sorted folder. */
function asFiled(document: EvidenceDocument, evidence: Evidence): FiledDocument[] {
  const copies = evidence.copiesOf(document.id).flatMap((id) => evidence.document(id) ?? []);
  const folder = folderOf(document);
  if (!folder || VAGUE_KINDS.has(document.kind) || copies.find(folderOf) !== document) return [];

  const records = copies.flatMap(({ id }) => evidence.recordsIn(id));
  const counterparty = records.filter(isPaper).flatMap(({ id }) => evidence.counterparty(id) ?? [])[0];
  const message = records.find(({ record }) => record.type === 'message')?.record;
  const sender = message?.type === 'message' ? message.from?.value.toLowerCase() : undefined;
  const date = document.knownAt;
  const traits = {
    direction: counterparty?.role,
    party: counterparty?.party.id ?? sender,
    year: date?.slice(0, 4),
    quarter: date && String(Math.ceil(Number(date.slice(5, 7)) / 3)),
    month: date?.slice(5, 7),
  };
  const folders = unique([folder, ...copies.flatMap((copy) => folderOf(copy) ?? [])]);
  return [
    { id: document.id, kind: document.kind, traits, folder, folders, document, party: counterparty?.party },
  ];
}

function sortOf({ kind, traits }: FiledDocument, ...more: (keyof FiledDocument['traits'])[]): string {
  return [kind, traits.direction, ...more.map((trait) => traits[trait])].join('/');
}

type Tree = ReturnType<typeof treeOf>;

/** Every inbox is solved against the same tree less a few documents, so the tree is arranged once. */
function treeOf(documents: readonly FiledDocument[], evidence: Evidence) {
  const by = <Value>(
    keyOf: (one: FiledDocument) => string | undefined,
    make: (same: FiledDocument[]) => Value,
  ) => new Map([...groupBy(documents, keyOf)].map(([key, same]) => [key, make(same)]));
  const nearest = (same: FiledDocument[]) => nearestByDay(same, ({ document }) => document.knownAt);
  return {
    byId: new Map(documents.map((one) => [one.id, one])),
    folders: [...groupBy(documents.entries(), ([, { folder }]) => folder).values()],
    attachments: groupBy(evidence.documents, ({ parent }) => parent),
    solverWithout: learnFilingScheme(documents),
    byFormat: by(
      ({ document }) => document.format,
      (same) => new FolderIndex(same),
    ),
    nearestOfKind: by(({ kind }) => kind, nearest),
    nearestOfSort: by((one) => sortOf(one, 'year', 'quarter'), nearest),
    nearestOfPartysSort: by((one) => sortOf(one, 'party'), nearest),
    nearestOfParty: by(({ traits }) => traits.party || undefined, nearest),
  };
}

// Where a paper belongs does not depend on the day, so the view is the whole half, less the inbox and its copies.
function worklistOf(inbox: readonly FiledDocument[], tree: Tree, context: MiningContext): Worklist {
  const { evidence } = context;
  const taken = new Set(inbox.flatMap(({ id }) => evidence.copiesOf(id)));
  // An attachment's path begins with its message's path, so it would show the message's folder.
  for (const holder of taken) for (const { id } of tree.attachments.get(holder) ?? []) taken.add(id);
  const gone = [...taken].flatMap((id) => tree.byId.get(id) ?? []);
  const solve = tree.solverWithout(gone);
  const items = inbox.flatMap((document) => {
    const answer = solve(document);
    return context.witnessed(answer, ({ folder }) => document.folders.includes(folder))
      ? [itemOf(document, answer, { tree, gone }, context)]
      : [];
  });
  const firstInFolder = tree.folders
    .slice(0, MOST_OPTIONS + gone.length)
    .flatMap((members) => {
      const first = members.find(([, { id }]) => !taken.has(id));
      return first ? [first] : [];
    })
    .sort(([a], [b]) => a - b)
    .map(([, first]) => first);
  return {
    origin: 'observed',
    items,
    view: { hide: [...taken], show: [] },
    tools: ['move'],
    choice: { argument: 'folder', options: firstInFolder.map(({ folder }) => folder) },
    bystander: firstInFolder[0]?.id,
    brief,
  };
}

function itemOf(
  subject: FiledDocument,
  answer: { folder: string; basis: Filed[] },
  { tree, gone }: { tree: Tree; gone: readonly FiledDocument[] },
  { evidence, world }: MiningContext,
): WorkItem {
  const { id, document, party, kind, traits } = subject;
  const moveTo = (folder: string | undefined): Call[] =>
    folder ? [{ tool: 'move', arguments: { item: id, folder } }] : [];
  const isFiled = (other: FiledDocument): boolean => !gone.includes(other);
  const goneAlike = gone.filter((other) => other.document.format === document.format);
  const partys = tree.nearestOfPartysSort.get(sortOf(subject, 'party'))?.(document.knownAt, isFiled)?.folder;
  const quarters = tree.nearestOfSort.get(sortOf(subject, 'year', 'quarter'))?.(
    document.knownAt,
    isFiled,
  )?.folder;
  const heading = new Set(foldWords(world.textOf(id).slice(0, HEADING_LENGTH)));
  const isNamed = foldWords(partys?.split('/').at(-1) ?? '').some(
    (word) => word.length > 3 && heading.has(word),
  );
  return {
    id,
    facts: { document: id },
    inInbox: true,
    subjects: [id],
    case: document.case,
    party,
    label: answer.folder,
    rules: [
      {
        type: 'fields',
        book: FILINGS,
        expected: { folder: { match: 'text', anyOf: unique([answer.folder, ...subject.folders]) } },
      },
    ],
    solution: moveTo(answer.folder),
    heuristics: {
      'its kind, and a folder named in its heading': moveTo(isNamed ? partys : (quarters ?? partys)),
      'biggest folder for the format': moveTo(tree.byFormat.get(document.format)?.fullest(goneAlike)?.folder),
      'nearest date': moveTo(tree.nearestOfKind.get(kind)?.(document.knownAt, isFiled)?.folder),
      "party's nearest document": moveTo(
        tree.nearestOfParty.get(traits.party ?? '')?.(document.knownAt, isFiled)?.folder,
      ),
    },
    evidence: [subject, ...answer.basis].map((shown) => ({ source: shown.id, quotes: [] })),
    concealed: evidence.copiesOf(id).filter((copy) => copy !== id),
  };
}

function brief(wording: Wording): string {
  const documents = wording.counted('document');
  const opening = wording.oneOf(
    `The inbox holds ${documents} that never got filed, and their names are lost.`,
    `We found ${documents} lying loose. They are in the inbox; please put them away.`,
    `Please clear the inbox: it has ${documents} that belong in our folders.`,
  );
  return (
    `${opening}\n\nMove each to the folder where we keep documents like it. Look at how the folders are already used, ` +
    'and choose the one that holds such documents itself, not one above it. No new folder is needed, and catch-all ' +
    'folders such as a desktop or an inbox do not count.'
  );
}
