import type { PrivacyNotes } from '../../../../anonymise/review/notes.js';
import { termAt, termKey, termWords } from '../../../../anonymise/review/terms.js';
import { tokenise } from '../../../../anonymise/words/tokens.js';
import { groupBy } from '../../../../model/collections.js';
import type { TextRange } from '../../../../model/content.js';
import { viewJson } from '../../../../model/packed.js';
import type { Decided, ReviewStore } from '../../../../workspace/review-store.js';
import type { Origin } from '../../../decisions/index-writer.js';
import { notFound } from '../../server/requests.js';
import type { Index } from '../indexed.js';
import { type DocumentRow, documentAt } from './documents.js';
import { decisionOn } from './terms.js';

/** A stretch of a line. One with no `kind` reaches the pack as it is. */
export interface Piece {
  text: string;
  start: number;
  kind?: 'replaced' | 'suspect' | 'removed';
  surrogate?: string;
  type?: string;
  why?: string;
  risk?: number;
  decided?: Decided;
}

export interface Comparison {
  document: DocumentRow & { id: string; payMerged: boolean; decided: Decided[] };
  path: Piece[];
  lines: Piece[][];
  /** The part of the text that `lines` hold, and the length of all of it. */
  shown: TextRange;
  length: number;
}

type Finding = Omit<Piece, 'text'> & TextRange;

export const WINDOW = 12_000;
/** Lower risks stay in the queue, but would colour half of a page. */
const LEAST_RISK_SHOWN = 28;

function markedIn(text: string, offset: number, marks: readonly Decided[]): Finding[] {
  const worded = marks.flatMap((decided) =>
    decided.decision.kind === 'name'
      ? [{ decided, ...decided.decision, words: termWords(decided.decision.text) }]
      : [],
  );
  const byFirstWord = groupBy(worded, ({ words }) => words[0]);
  const tokens = byFirstWord.size > 0 ? tokenise(text) : [];
  return tokens.flatMap((token, at) =>
    (byFirstWord.get(token.key) ?? []).flatMap(({ decided, words, type, anyCase }): Finding[] => {
      const range = anyCase || token.shape !== 'lower' ? termAt(text, tokens, at, words) : undefined;
      if (!range) return [];
      return [
        {
          start: offset + range.start,
          end: offset + range.end,
          kind: 'suspect',
          type,
          why: 'marked as a name',
          decided,
        },
      ];
    }),
  );
}

/** Where findings overlap, the one that starts first holds, and of those the one given first. */
function piecesOf(text: string, shown: TextRange, findings: Finding[]): Piece[] {
  const pieces: Piece[] = [];
  let done = shown.start;
  const plain = (end: number): unknown =>
    end > done && pieces.push({ text: text.slice(done, end), start: done });
  for (const { end, ...finding } of findings.sort((a, b) => a.start - b.start)) {
    if (finding.start < done) continue;
    plain(finding.start);
    pieces.push({ ...finding, text: text.slice(finding.start, end) });
    done = end;
  }
  plain(shown.end);
  return pieces;
}

function linesOf(pieces: Piece[]): Piece[][] {
  const lines: Piece[][] = [[]];
  for (const piece of pieces) {
    let { start } = piece;
    for (const [at, text] of (piece.kind && piece.kind !== 'removed'
      ? [piece.text]
      : piece.text.split('\n')
    ).entries()) {
      if (at > 0) lines.push([]);
      if (text) lines.at(-1)?.push({ ...piece, text, start });
      start += text.length + 1;
    }
  }
  return lines;
}

/** The original and what it became, line by line. `range` grows so that it cuts no finding. `hit` is what a search found. */
export function compare(
  index: Index,
  store: ReviewStore,
  id: string,
  range: TextRange,
  hit?: TextRange,
): Comparison {
  const document = documentAt(index, 'id', id);
  const sql = 'SELECT original, origin, notes FROM texts WHERE document = ?';
  const stored =
    document && index.prepare<[number], Record<'original' | 'origin' | 'notes', string>>(sql).get(document.n);
  if (!stored) throw notFound(document?.leftOut ?? 'This batch has no such document.');
  const { original } = stored;
  const notes: PrivacyNotes = viewJson(stored.notes);
  const { payMerged }: Origin = JSON.parse(stored.origin);
  const touches = ({ start, end }: TextRange): boolean => start < range.end && range.start < end;
  const replacements = notes.replacements.filter(touches);
  const shown = {
    start: Math.min(range.start, original.length, replacements[0]?.start ?? Infinity),
    end: Math.min(original.length, Math.max(range.end, replacements.at(-1)?.end ?? 0)),
  };
  const suspected = (text: string, suspects: PrivacyNotes['suspects']): Finding[] =>
    suspects.map((suspect) => ({
      ...suspect,
      kind: 'suspect',
      decided: decisionOn(store, 'standing', termKey(text.slice(suspect.start, suspect.end))),
    }));
  const marks = store.inForce();
  const findings: Finding[] = [
    ...notes.removed.filter(touches).map(
      ({ start, end }): Finding => ({
        ...{ start: Math.max(start, shown.start), end: Math.min(end, shown.end) },
        ...{ kind: 'removed', why: 'a hidden sheet' },
      }),
    ),
    ...replacements.map(
      ({ start, end, type, reason, surrogate }): Finding => ({
        ...{ start, end, kind: 'replaced', type, why: reason, surrogate },
        decided: decisionOn(store, 'replaced', termKey(original.slice(start, end))),
      }),
    ),
    ...markedIn(original.slice(shown.start, shown.end), shown.start, marks),
    ...suspected(
      original,
      notes.suspects.filter((suspect) => touches(suspect) && suspect.risk >= LEAST_RISK_SHOWN),
    ),
    ...(hit ? [{ ...hit, kind: 'suspect' as const, why: 'your search found it' }] : []),
  ];
  const decided = ['withhold', 'read'].flatMap((kind) => store.at(`${kind}:${document.hash}`) ?? []);
  const { path } = document;
  return {
    document: { ...document, id, payMerged, decided },
    path: piecesOf(path, { start: 0, end: path.length }, suspected(path, notes.pathSuspects)),
    lines: linesOf(piecesOf(original, shown, findings)),
    shown,
    length: original.length,
  };
}
