import {
  buildLexicon,
  createAnonymiser,
  createRescanner,
  findSpans,
  harvest,
} from '../../src/anonymise/index.js';
import { DOMAINS } from '../../src/domains/index.js';
import { extract } from '../../src/extract/index.js';
import type { SourceDocument } from '../../src/model/private/document.js';
import { readDocuments } from '../../src/read/index.js';

export const KEY = new Uint8Array(32).fill(1);

export function plain(text: string, path = 'note.txt'): SourceDocument {
  return {
    id: path,
    document: { path, text, hash: '', format: 'text', status: 'read' },
    extraction: { kind: 'other', records: [], tables: [], warnings: [] },
  };
}

export async function read(path: string, content: string | Uint8Array): Promise<SourceDocument> {
  const documents = await readDocuments(typeof content === 'string' ? Buffer.from(content) : content);
  return { id: path, document: { ...documents[0]!, path }, extraction: extract(documents, DOMAINS)[0]! };
}

export function anonymise(
  estate: (SourceDocument | string)[],
  {
    key = KEY,
    store = new Map<string, string>(),
    organisation = [] as string[],
    alwaysReplace = [] as string[],
    neverReplace = [] as string[],
  } = {},
) {
  const sources = estate.map((source) => (typeof source === 'string' ? plain(source) : source));
  const harvests = sources.map(({ document, extraction }) =>
    JSON.parse(JSON.stringify(harvest(document, extraction))),
  );
  const lexicon = structuredClone(
    buildLexicon(
      sources.map(({ document }, at) => ({ path: document.path, harvest: harvests[at] })),
      { organisation, alwaysReplace, neverReplace },
    ),
  );
  const anonymiser = createAnonymiser({ key, lexicon, store });
  const spans = sources.map((source, at) => findSpans(source, harvests[at], lexicon));
  const delivered = sources.map((source, at) => anonymiser.deliver(source, spans[at]!));
  const texts = delivered.map(({ content }) => content.text);
  return {
    sources,
    harvests,
    lexicon,
    anonymiser,
    spans,
    delivered,
    texts,
    store,
    rescanner: createRescanner(lexicon),
  };
}

/** What is found in the last text, as `TYPE original`. */
export function found(...texts: string[]): string[] {
  return anonymise(texts)
    .spans.at(-1)!
    .map(({ type, start, end }) => `${type} ${texts.at(-1)!.slice(start, end)}`);
}
