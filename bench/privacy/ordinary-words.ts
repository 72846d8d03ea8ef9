import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import {
  buildLexicon,
  createAnonymiser,
  findSpans,
  harvest,
  withholdingReason,
} from '../../src/anonymise/index.js';
import { isOrdinary } from '../../src/anonymise/words/dictionary.js';
import { DOMAINS } from '../../src/domains/index.js';
import { extract } from '../../src/extract/index.js';
import { sum } from '../../src/model/collections.js';
import type { TextRange } from '../../src/model/content.js';
import type { SourceDocument } from '../../src/model/private/document.js';
import { readDocuments } from '../../src/read/index.js';
import type { Share } from './labelled.js';

const FEWEST_USES = 5;
/** The letter of an escape such as `\n` is not part of the next word. */
const WORD = /(?<!\\)\p{L}+/gu;
const ADDRESS = /(?<!\S)(?=\S{0,200}?(?::\\?\/\\?\/|\w@\w|www\.))\S+/g;

export interface Rewritten {
  text: string;
  /** The stretches whose text differs in the delivered document. */
  changes: TextRange[];
}

export interface Damage {
  words: Share;
  /** The occurrences, in any case, of the words that are commonly written in lower case. */
  common: Share;
  /** The same without web and e-mail addresses, and without words in no dictionary, which are mostly names. */
  plain: Share;
  /** The common words that are replaced most often. */
  worst: string[];
}

function standsAlone(text: string, start: number, end: number): boolean {
  return /^[\s(]?$/.test(text.charAt(start - 1)) && /^[,.;:!?)]?(?:\s|$)/.test(text.slice(end, end + 2));
}

/** A word is common if it has three letters or more, and stands alone in lower case five times or more. */
export function damageTo(documents: Rewritten[]): Damage {
  const tallies = new Map<string, { lower: number; all: Share; plain: Share }>();
  for (const { text, changes } of documents) {
    const [changed, linked] = [new Uint8Array(text.length), new Uint8Array(text.length)];
    for (const { start, end } of changes) changed.fill(1, start, end);
    for (const { 0: address, index } of text.matchAll(ADDRESS)) linked.fill(1, index, index + address.length);
    for (const { 0: word, index } of text.matchAll(WORD)) {
      const [key, end] = [word.toLowerCase(), index + word.length];
      const tally = tallies.get(key) ?? { lower: 0, all: { count: 0, of: 0 }, plain: { count: 0, of: 0 } };
      tallies.set(key, tally);
      if (word === key && key.length > 2 && standsAlone(text, index, end)) tally.lower++;
      for (const share of linked[index] ? [tally.all] : [tally.all, tally.plain]) {
        share.of++;
        share.count += Number(changed.subarray(index, end).includes(1));
      }
    }
  }
  const total = (shares: Share[]): Share => ({
    count: sum(shares.map(({ count }) => count)),
    of: sum(shares.map(({ of }) => of)),
  });
  const common = [...tallies].filter(([, { lower }]) => lower >= FEWEST_USES);
  return {
    words: total([...tallies.values()].map(({ all }) => all)),
    common: total(common.map(([, { all }]) => all)),
    plain: total(common.flatMap(([key, { plain }]) => (isOrdinary(key, []) ? plain : []))),
    worst: common
      .filter(([, { all }]) => all.count > 0)
      .sort(([, a], [, b]) => b.all.count - a.all.count)
      .slice(0, 5)
      .map(([key]) => key),
  };
}

async function sourcesIn(folder: string): Promise<SourceDocument[]> {
  const sources: SourceDocument[] = [];
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const file = join(entry.parentPath, entry.name);
    const documents = await readDocuments(readFileSync(file));
    for (const [position, extraction] of extract(documents, DOMAINS).entries()) {
      const document = documents[position];
      const path = join(relative(folder, file), document?.path ?? '');
      if (document?.text) sources.push({ id: path, document: { ...document, path }, extraction });
    }
  }
  return sources;
}

/** Pseudonymises a folder without OCR. Documents that a build would withhold for their language only teach. */
export async function rewriteEstate(folder: string): Promise<Rewritten[]> {
  const estate = (await sourcesIn(folder)).map((source) => ({
    source,
    path: source.document.path,
    harvest: harvest(source.document, source.extraction),
  }));
  const lexicon = buildLexicon(estate, { organisation: [] });
  const anonymiser = createAnonymiser({ key: new Uint8Array(32), lexicon, store: new Map() });
  return estate
    .filter((taught) => !withholdingReason(taught.harvest, {}))
    .map(({ source, harvest: found }) => {
      const { text } = source.document;
      const edits = anonymiser.edits(text, findSpans(source, found, lexicon));
      return { text, changes: edits.filter((edit) => edit.text !== text.slice(edit.start, edit.end)) };
    });
}

/** Each folder inside `folder` is one estate. */
export async function reportDamage(folder: string): Promise<void> {
  const percent = ({ count, of }: Share): string => `${((100 * count) / (of || 1)).toFixed(2)}% of ${of}`;
  console.log('| Estate | All words | Common words | In a dictionary, outside addresses | Most replaced |');
  console.log(`|${'---|'.repeat(5)}`);
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isFile()) continue;
    const { words, common, plain, worst } = damageTo(await rewriteEstate(join(folder, entry.name)));
    console.log(`| ${[entry.name, ...[words, common, plain].map(percent), worst.join(', ')].join(' | ')} |`);
  }
}
