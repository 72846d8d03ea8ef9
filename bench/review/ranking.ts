import { buildLexicon, createAnonymiser, findSpans, harvest } from '../../src/anonymise/index.js';
import { privacyNotes } from '../../src/anonymise/review/notes.js';
import { termKey } from '../../src/anonymise/review/terms.js';
import { DOMAINS } from '../../src/domains/index.js';
import { extract } from '../../src/extract/index.js';
import { overlaps } from '../../src/model/content.js';
import type { Document } from '../../src/model/private/document.js';
import { HIGH_RISK } from '../../src/review/decisions/queues.js';
import { type LabelledText, loadSets } from '../privacy/labelled.js';

const MEDIUM_RISK = 40;

/** For each term its risk, and for each name that no finding touches, the terms that would lead to it. */
function queueOf(texts: LabelledText[]): {
  risks: Map<string, number>;
  misses: { type: string; terms: string[] }[];
} {
  const estate = texts.map(({ text, spans: labels }, position) => {
    const document: Document = { path: `${position}.txt`, hash: '', format: 'text', status: 'read', text };
    const [extraction = { kind: 'other' as const, records: [], tables: [], warnings: [] }] = extract(
      [document],
      DOMAINS,
    );
    return {
      labels,
      path: document.path,
      source: { id: '', document, extraction },
      harvest: harvest(document, extraction),
    };
  });
  const lexicon = buildLexicon(estate, { organisation: [] });
  const anonymiser = createAnonymiser({ key: new Uint8Array(32), lexicon, store: new Map() });
  const risks = new Map<string, number>();
  const misses = estate.flatMap(({ labels, source, harvest: found, path }) => {
    const { text } = source.document;
    const spans = findSpans(source, found, lexicon);
    const { suspects } = privacyNotes(
      source.document,
      { spans, edits: anonymiser.edits(text, spans), deliveredPath: path },
      lexicon,
    );
    const keyOf = ({ start, end }: { start: number; end: number }): string => termKey(text.slice(start, end));
    for (const suspect of suspects)
      risks.set(keyOf(suspect), Math.max(suspect.risk, risks.get(keyOf(suspect)) ?? 0));
    return labels
      .filter((label) => /^(PERSON|ORG)$/.test(label.type) && !spans.some((span) => overlaps(span, label)))
      .map((label) => ({
        type: label.type,
        terms: [keyOf(label), ...suspects.filter((suspect) => overlaps(suspect, label)).map(keyOf)],
      }));
  });
  return { risks, misses };
}

/** How many of the names that detection misses outright a reviewer meets, and after how many terms. */
export function measureRanking(folder: string): void {
  const levels = [HIGH_RISK, MEDIUM_RISK, 1];
  console.log(
    '| Set | Type | Missed outright | Listed as high | As medium or high | At all |\n|---|---|--:|--:|--:|--:|',
  );
  // Chat and hurried mail have no capitals, and that is where detection misses most.
  const lowered = (text: string): string => text.replace(/[A-Z]/g, (capital) => capital.toLowerCase());
  const sets = loadSets(folder).flatMap((set) => [
    set,
    {
      name: `${set.name}, in lower case`,
      texts: set.texts.map(({ text, spans }) => ({ text: lowered(text), spans })),
    },
  ]);
  for (const { name, texts } of sets) {
    const { risks, misses } = queueOf(texts);
    const sizes = levels.map((least) => [...risks.values()].filter((risk) => risk >= least).length);
    console.log(`| ${name} | terms to read | | ${sizes.join(' | ')} |`);
    for (const type of ['PERSON', 'ORG']) {
      const best = misses
        .filter((miss) => miss.type === type)
        .map(({ terms }) => Math.max(...terms.map((key) => risks.get(key) ?? 0)));
      const met = levels.map((least) => best.filter((risk) => risk >= least).length);
      if (best.length > 0) console.log(`| ${name} | ${type} | ${best.length} | ${met.join(' | ')} |`);
    }
  }
}
