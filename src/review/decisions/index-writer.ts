import { termKey } from '../../anonymise/review/terms.js';
import { memoised } from '../../anonymise/words/memo.js';
import type { Exclusion } from '../../build/scope/files.js';
import { obtained } from '../../model/collections.js';
import type { TextRange } from '../../model/content.js';
import { keyedId } from '../../model/ids.js';
import { toJson } from '../../model/packed.js';
import type { Entry } from '../../model/private/entry.js';
import type { DraftIndex } from '../../workspace/review-index.js';
import type { DocumentNotes } from './notes.js';
import type { Question } from './questions.js';
import { passagesOf } from './sample.js';

export type TermQueue = 'standing' | 'replaced';

/** How to find a document's bytes and pages again. */
export interface Origin extends Pick<DocumentNotes, 'pages' | 'payMerged'> {
  file: Entry['file'];
  format: string;
  /** The hashes of what lies between the file and the document, and of the document if it is not the file. */
  inside: string[];
}

interface Place extends TextRange {
  score: number;
  type: string;
  why: string;
  surrogate?: string;
  /** The text or the path that it stands in. */
  within: string;
  inPath: boolean;
}

/** A term in one document. A long book names a party on thousands of rows, so only the worst places are kept. */
interface Term {
  count: number;
  /** The worst first, and of equally bad ones the earlier. */
  places: Place[];
  /** Where the first of them came among all of the document's places. */
  position: number;
}

const CONTEXT = 70;
const PLACES_PER_DOCUMENT = 3;
/** More are kept than are shown, since some read alike. */
const PLACES_KEPT = 4 * PLACES_PER_DOCUMENT;
/** Beyond this many documents, only a place that looks worse than the rest is kept. */
const DOCUMENTS_SHOWN = 200;
const NOTABLE = 40;

const ADD_TERM = `
  INSERT INTO terms (queue, key, score, text, type, why, surrogate, places, documents) VALUES (?, ?, ?, ?, ?, ?, ?, ?, 1)
  ON CONFLICT DO UPDATE SET places = places + excluded.places, documents = documents + 1`;

const oneLine = (text: string): string => text.replace(/\s+/g, ' ');

/** Groups what was left standing, and what was replaced, by term across the estate. */
export class IndexWriter {
  readonly #index: DraftIndex;
  readonly #key: Uint8Array;
  readonly #isSettled: (key: string) => boolean;
  readonly #termKey = memoised(termKey);

  constructor(index: DraftIndex, key: Uint8Array, isSettled: (key: string) => boolean) {
    this.#index = index;
    this.#key = key;
    this.#isSettled = isSettled;
  }

  add(entry: Entry, notes: DocumentNotes): void {
    const { original, privacy } = notes;
    const terms = this.#byTerm(standingPlaces(entry.path, notes));
    const { risk, why } = this.#riskOf(terms, entry, notes);
    const sql =
      'INSERT INTO documents (id, path, hash, kind, delivered_path, risk, why) VALUES (?, ?, ?, ?, ?, ?, ?)';
    const added = this.#index
      .statement(sql)
      .run(entry.id, entry.path, entry.hash, notes.kind, notes.deliveredPath, risk, why);
    const document = Number(added.lastInsertRowid);
    this.#index
      .statement('INSERT INTO texts VALUES (?, ?, ?, ?, ?)')
      .run(document, notes.delivered, JSON.stringify(originOf(entry, notes)), original, toJson(privacy));
    this.#addTerms('standing', document, terms);
    this.#addTerms('replaced', document, this.#byTerm(replacedPlaces(notes)));
    for (const [position, { start, end }] of passagesOf(original).entries()) {
      if (privacy.removed.some((range) => range.start <= start && end <= range.end)) continue;
      const id = keyedId('passage', this.#key, `${entry.id} ${entry.hash} ${position}`);
      this.#index
        .statement('INSERT OR IGNORE INTO passages VALUES (?, ?, ?, ?)')
        .run(id, document, start, end);
    }
    this.ask('values', notes.questions);
  }

  /** Copies of a document share a slot, and so a question. */
  ask(queue: 'values' | 'links', questions: readonly Question<unknown>[]): void {
    const insert = this.#index.statement(
      'INSERT OR IGNORE INTO questions (queue, slot, document, risk, why, title, detail) SELECT ?, ?, n, ?, ?, ?, ? FROM documents WHERE id = ?',
    );
    for (const { slot, risk, why, title, detail, document } of questions)
      insert.run(queue, slot, risk, why, title, JSON.stringify(detail), document);
  }

  /** Says which documents are not delivered. Withdrawn ones are never named. */
  exclude(exclusions: Iterable<Exclusion & { path: string; id?: string; hash?: string }>): void {
    const upsert = this.#index.statement(
      'INSERT INTO documents (id, path, hash, cause, reason) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET cause = excluded.cause, reason = excluded.reason',
    );
    for (const { id, path, hash, cause, reason } of exclusions)
      if (cause !== 'withdrawn') upsert.run(id, path, hash, cause, reason);
  }

  /** A term that only a document outside the pack has is no risk. */
  dropUndelivered(): void {
    const undelivered = 'SELECT n FROM documents WHERE cause IS NOT NULL';
    this.#index.database.exec(
      `DELETE FROM terms WHERE documents = 1 AND n IN (SELECT term FROM places WHERE document IN (${undelivered}))`,
    );
  }

  /** In the order of their worst places. */
  #byTerm(found: Iterable<Place>): [key: string, term: Term][] {
    const terms = new Map<string, Term>();
    let position = 0;
    for (const place of found) {
      position++;
      const key = this.#termKey(place.within.slice(place.start, place.end));
      if (!key) continue;
      const term = obtained(terms, key, (): Term => ({ count: 0, places: [], position }));
      const rank = term.places.findLastIndex(({ score }) => score >= place.score) + 1;
      term.count++;
      if (rank === 0) term.position = position;
      term.places.splice(rank, 0, place);
      if (term.places.length > PLACES_KEPT) term.places.pop();
    }
    const worstOf = ({ places }: Term): number => (places[0] as Place).score;
    return [...terms].sort(([, a], [, b]) => worstOf(b) - worstOf(a) || a.position - b.position);
  }

  #riskOf(
    terms: [string, Term][],
    { status }: Entry,
    { poorlyRead }: DocumentNotes,
  ): { risk: number; why?: string } {
    const open = terms.flatMap(([key, { places }]) => (this.#isSettled(key) ? [] : places.slice(0, 1)));
    const [worst] = open;
    const risk =
      (worst?.score ?? 0) + Math.min(10, open.slice(1).filter(({ score }) => score >= NOTABLE).length);
    const scanRisk = poorlyRead > 0.05 ? Math.min(80, Math.round(NOTABLE + 100 * poorlyRead)) : 0;
    if (scanRisk > risk) return { risk: scanRisk, why: 'A poor scan, where a misread name can pass' };
    if (status === 'partial' && risk < NOTABLE) return { risk: NOTABLE, why: 'Only partly read' };
    return { risk, why: worst && `${oneLine(worst.within.slice(worst.start, worst.end))}: ${worst.why}` };
  }

  #addTerms(queue: TermQueue, document: number, terms: [string, Term][]): void {
    const index = this.#index;
    for (const [key, { count, places }] of terms) {
      const { score, type, why, surrogate, within, start, end } = places[0] as Place;
      const text = oneLine(within.slice(start, end));
      index
        .statement(ADD_TERM)
        .run(queue, key, score, text, type, why, surrogate && oneLine(surrogate), count);
      const term = index
        .statement('SELECT n, score, documents FROM terms WHERE queue = ? AND key = ?')
        .get(queue, key) as Record<'n' | 'score' | 'documents', number>;
      // One bad place makes a term a risk. One sure place makes it no false hit.
      const outweighs = queue === 'standing' ? score > term.score : score < term.score;
      if (outweighs) {
        index
          .statement('UPDATE terms SET score = ?, text = ?, type = ?, why = ?, surrogate = ? WHERE n = ?')
          .run(score, text, type, why, surrogate && oneLine(surrogate), term.n);
      }
      if (outweighs || term.documents <= DOCUMENTS_SHOWN) this.#addPlaces(term.n, document, places);
    }
  }

  /** Places that read alike are kept once, so that a footer on every invoice does not crowd out the odd one. */
  #addPlaces(term: number, document: number, places: Place[]): void {
    const insert = this.#index.statement('INSERT OR IGNORE INTO places VALUES (?, ?, ?, ?, ?, ?, ?, ?)');
    let added = 0;
    for (const { within, start, end, score, inPath } of places) {
      const before = oneLine(within.slice(Math.max(0, start - CONTEXT), start));
      const [text, after] = [oneLine(within.slice(start, end)), oneLine(within.slice(end, end + CONTEXT))];
      const context = `${before.slice(-14)}${text}${after.slice(0, 14)}`.replace(/[^\p{L}]/gu, '');
      added += insert.run(term, context, score, document, inPath ? null : start, before, text, after).changes;
      if (added === PLACES_PER_DOCUMENT) return;
    }
  }
}

function* standingPlaces(path: string, { original, privacy }: DocumentNotes): Iterable<Place> {
  for (const { start, end, risk, type, why } of privacy.pathSuspects)
    yield { start, end, score: risk, type, why, within: path, inPath: true };
  for (const { start, end, risk, type, why } of privacy.suspects)
    yield { start, end, score: risk, type, why, within: original, inPath: false };
}

function* replacedPlaces({ original, privacy }: DocumentNotes): Iterable<Place> {
  for (const { start, end, doubt, type, reason, surrogate } of privacy.replacements)
    if (doubt !== undefined)
      yield { start, end, score: doubt, type, why: reason, surrogate, within: original, inPath: false };
}

function originOf(entry: Entry, { pages, payMerged }: DocumentNotes): Origin {
  const inside: string[] = [];
  for (let step = entry; step.holder; step = step.holder) inside.unshift(step.hash);
  return { file: entry.file, format: entry.format, inside, pages, payMerged };
}
