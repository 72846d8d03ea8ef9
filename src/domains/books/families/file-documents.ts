import { groupBy, unique } from '../../../model/collections.js';
import type { Party } from '../../../model/linkage.js';
import type { Evidence, EvidenceDocument } from '../../../tasks/evidence.js';
import { asBefore, factFamily, type Item, stableGroupsOf, words, write } from '../../../tasks/items/index.js';
import { foldWords } from '../../../text/folding.js';
import { type Filed, learnFilingScheme } from '../derive/filing-scheme.js';
import { isPaper } from '../sources/evidence.js';

/** Names of folders whose documents nobody has sorted, in English, French and German. */
const UNSORTED = new Set(
  'misc miscellaneous desktop backup backups unsorted temp tmp old downloads inbox sent outbox drafts envoyes gesendet gesendete trash deleted divers bureau sauvegarde corbeille sonstiges diverses schreibtisch sicherung posteingang papierkorb'.split(
    ' ',
  ),
);
/** Kinds that say too little about a document for any scheme to be proven on them. */
const VAGUE_KINDS = new Set(['other', 'table']);
const SAMPLED_OF_A_KIND = 2000;

interface FiledDocument extends Filed {
  document: EvidenceDocument;
  party?: Party;
  /** All sorted folders that hold a copy. */
  folders: string[];
}

export const fileDocuments = factFamily({
  id: 'file-documents',
  title: 'File the documents',
  divides: 'party',
  needs:
    'documents of recognised kinds that people sorted by kind, party or period into three or more folders',
  *queues({ evidence, mayAsk, drop }) {
    // Some parties may be filed more tidily than the rest, so a part of a large half tests schemes on a sample of all.
    const sample = evidence.sampleOfDocuments(SAMPLED_OF_A_KIND);
    const sampled = new Set(sample?.map(({ id }) => id));
    const documents = unique([...(sample ?? []), ...evidence.documents]).flatMap((document) =>
      asFiled(document, evidence),
    );
    const askable = documents.filter(({ document }) => mayAsk(document));
    const folders = unique(documents.map(({ folder }) => folder));
    if (folders.length < 2) for (const _ of askable.splice(0)) drop('all documents lie in one folder');
    // Every inbox is filed into the same tree less a few documents, so the tree is learnt once.
    const precedentsFor = learnFilingScheme(documents, ({ id }) => !sample || sampled.has(id));
    const attachments = groupBy(evidence.documents, ({ parent }) => parent);
    const lookAlikes = Object.entries(BASELINES).map(([name, keyOf]) => ({
      name,
      keyOf,
      groups: groupBy(documents, keyOf),
    }));
    for (const inbox of stableGroupsOf(askable)) {
      const taken = new Set(inbox.flatMap(({ id }) => evidence.copiesOf(id)));
      // An attachment's path begins with its message's path, so it would show the message's folder.
      for (const holder of taken) for (const { id } of attachments.get(holder) ?? []) taken.add(id);
      const items = inbox.map((subject): Item => {
        const { id, document, party, kind } = subject;
        const basis = precedentsFor(subject, taken);
        const usual = basis[0]?.folder;
        const right = subject.folders.toSorted((a, b) => Number(b === usual) - Number(a === usual));
        const precedent = asBefore(
          basis.map((other) => other.id),
          'folder',
          [{ column: 'kind', is: 'equals', value: kind }],
        );
        const guesses = lookAlikes.map(({ name, keyOf, groups }) => {
          const like = groups.get(keyOf(subject))?.findLast((other) => !taken.has(other.id));
          return [name, like ? write('move', { folder: like.folder }) : []];
        });
        return {
          id,
          facts: { document: id },
          inInbox: true,
          subjects: [id],
          case: document.case,
          party,
          label: right[0],
          answer: write('move', { folder: words(right, precedent) }),
          baselines: Object.fromEntries(guesses),
          concealed: evidence.copiesOf(id).filter((copy) => copy !== id),
        };
      });
      yield {
        origin: 'observed',
        items,
        // Where a paper belongs does not depend on the day, so the view is the whole half, less the inbox and its copies.
        view: { hide: [...taken], show: [] },
        tools: ['move'],
        choice: { argument: 'folder', options: folders },
        brief: ({ counted }) =>
          `The inbox holds ${counted('document')} that never got filed, and their names are lost.\n\nMove each to the ` +
          'very folder in which we would keep it. No new folder is needed, and a desktop or an inbox does not count.',
      };
    }
  },
});

/** Each baseline files a document beside another that has the same key. */
const BASELINES: Record<string, (one: Filed) => string> = {
  "the party's folder for its kind": ({ kind, traits }) => [kind, traits.direction, traits.party].join(),
  "the party's folder for its kind and year": ({ kind, traits }) =>
    [kind, traits.direction, traits.party, traits.year].join(),
  "the quarter's folder for its kind": ({ kind, traits }) =>
    [kind, traits.direction, traits.year, traits.quarter].join(),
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
  if (!folder || VAGUE_KINDS.has(document.kind) || copies.find(folderOf)?.id !== document.id) return [];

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
