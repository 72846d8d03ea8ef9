import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { termWords } from '../../anonymise/review/terms.js';
import { tokenise } from '../../anonymise/words/tokens.js';
import type { Session } from '../../build/output/session.js';
import type { Cache } from '../../build/read/cache.js';
import type { Tombstones } from '../../rights/withdrawal/tombstones.js';
import type { Decision } from '../../workspace/review-decisions.js';
import { removeIndex } from '../../workspace/review-index.js';
import { type Decided, REVIEW_FILE, ReviewStore } from '../../workspace/review-store.js';
import { type Reviewer, WITHDRAWN } from '../../workspace/reviewer.js';
import { slotOf } from './slots.js';

type Files = readonly { path: string; hash: string }[];

function wordsOfEstate(cache: Cache, files: Files, isWanted: (key: string) => boolean): Set<string> {
  const found = new Set<string>();
  const search = (text: string): void => {
    for (const { key } of tokenise(text)) if (isWanted(key)) found.add(key);
  };
  for (const { path, hash } of files) {
    search(path);
    for (const document of cache.all('document', hash)) search(`${document.path}\n${document.text}`);
  }
  return found;
}

/** A sealed name is a marked name again wherever the estate still has all its words. */
export function unsealed(
  decisions: readonly Decision[],
  { cache, tombstones }: Session,
  files: Files,
): Decision[] {
  const digests = new Set(
    decisions.flatMap((decision) => (decision.kind === 'sealed' ? decision.words : [])),
  );
  if (digests.size === 0) return [...decisions];
  const found = wordsOfEstate(cache, files, (key) => digests.has(tombstones.digest(key)));
  const byDigest = new Map([...found].map((key) => [tombstones.digest(key), key]));
  return decisions.flatMap((decision): Decision[] => {
    if (decision.kind !== 'sealed') return [decision];
    const words = decision.words.flatMap((digest) => byDigest.get(digest) ?? []);
    const { type, anyCase } = decision;
    return words.length === decision.words.length
      ? [{ kind: 'name', text: words.join(' '), type, anyCase }]
      : [];
  });
}

function textsOf(decision: Decision): string[] {
  if (decision.kind === 'values') return Object.values(decision.values).flatMap((value) => value ?? []);
  if (decision.kind === 'file')
    return [
      decision.path,
      decision.facts.bankAccount ?? '',
      ...Object.keys(decision.facts.columns ?? {}).filter((name) => !/^\d+$/.test(name)),
    ];
  if (decision.kind === 'merge') return [decision.text, decision.into];
  return 'text' in decision ? [decision.text] : [];
}

/** A mark is sealed and not dropped: Reed may stand elsewhere, and must not come back into the pack. */
function forget(
  store: ReviewStore,
  tombstones: Tombstones,
  isWithdrawn: (decision: Decision) => boolean,
): void {
  let changed = false;
  const rewrite = (decided: Decided): void => {
    const { id, decision, reviewer } = decided;
    const isGone = isWithdrawn(decision);
    const isNamed = tombstones.names(`${reviewer.name}\n${reviewer.role}`);
    if (!isGone && !isNamed) return;
    changed = true;
    const by = isNamed ? { ...reviewer, name: WITHDRAWN, role: WITHDRAWN } : reviewer;
    if (!isGone) store.replace({ ...decided, reviewer: by });
    else if (decision.kind === 'name' && store.at(decided.slot)?.id === id) {
      const { type, anyCase, text } = decision;
      const sealed: Decision = {
        kind: 'sealed',
        words: termWords(text).map(tombstones.digest),
        type,
        anyCase,
      };
      store.replace({ id, slot: slotOf(sealed), decision: sealed, reviewer: by });
    } else store.remove(id);
  };
  store.transaction(() => {
    for (const decided of store.all()) rewrite(decided);
    const current = store.reviewer();
    if (!current || !tombstones.names(`${current.name}\n${current.role}`)) return;
    store.forgetReviewer();
    changed = true;
  });
  if (changed) store.scrub();
}

/** Everyone who has made a decision, or is about to. */
export function reviewersIn(directory: string): Reviewer[] {
  if (!existsSync(join(directory, REVIEW_FILE))) return [];
  const store = new ReviewStore(directory);
  try {
    return store.reviewers();
  } finally {
    store.close();
  }
}

/** For every build: a withdrawal may have been stopped half way, or someone may have typed the name again. */
export function forgetNamed(store: ReviewStore, tombstones: Tombstones): void {
  forget(store, tombstones, (decision) => textsOf(decision).some((text) => tombstones.names(text)));
}

/** After a withdrawal, no decision holds a word of the person's name, or one that only withdrawn documents had. */
export function forgetWithdrawn({ output, workspace, cache, tombstones }: Session, person = ''): void {
  removeIndex(output.private);
  if (!existsSync(join(output.private, REVIEW_FILE))) return;
  const store = new ReviewStore(output.private);
  try {
    const named = new Set(termWords(person).filter((word) => word.length > 1));
    const wanted = new Set(store.all().flatMap(({ decision }) => textsOf(decision).flatMap(termWords)));
    const left =
      wanted.size > 0 ? wordsOfEstate(cache, workspace.history.files(), (key) => wanted.has(key)) : wanted;
    forget(store, tombstones, (decision) => {
      const texts = textsOf(decision);
      const words = texts.flatMap(termWords);
      if (texts.some((text) => tombstones.names(text))) return true;
      if (decision.kind === 'values') return tombstones.coversContent(decision.hash);
      return words.some((word) => named.has(word) || !left.has(word));
    });
  } finally {
    store.close();
  }
}
