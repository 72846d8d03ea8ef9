import { findSpans, type Lexicon } from '../../anonymise/index.js';
import { textAt } from '../../model/content.js';
import type { CachedFile } from '../../model/private/entry.js';
import type { Store } from './store.js';
import { setTaughtNames, type TaughtNames } from './taught.js';

/**
 * Once documents have left the cache, this stores whatever the `earlier` lexicon replaces in the `files` that are
 * left and theirs alone would not. It stores only text that those files hold.
 */
export function keepTaught(store: Store, earlier: Lexicon, files: readonly CachedFile[]): void {
  const { workspace, tombstones } = store;
  setTaughtNames(workspace, []);
  const left = store.estateOf(files);
  const later = left.lexicon();
  const kept = new Map<string, TaughtNames[number]>();
  for (const entry of left.entries) {
    const [source, found] = [left.source(entry), left.harvest(entry)];
    const replaced = new Uint8Array(source.document.text.length);
    for (const { start, end } of findSpans(source, found, later)) replaced.fill(1, start, end);
    for (const span of findSpans(source, found, earlier)) {
      const text = textAt(source.document, span);
      if (replaced.subarray(span.start, span.end).includes(0) && !tombstones.names(text))
        kept.set(`${span.type} ${text}`, { type: span.type, text });
    }
  }
  setTaughtNames(workspace, [...kept.values()]);
}

/** Forgets every document. The key, the split and the withdrawals stay, for a consent that is renewed. */
export function forgetAll(store: Store): void {
  const { workspace, cache } = store;
  workspace.transaction(() => {
    for (const file of workspace.history.files()) workspace.history.forgetFile(file);
    for (const hash of cache.files()) cache.remove(hash);
    workspace.setSurrogates([]);
    setTaughtNames(workspace, []);
  });
  store.clearTraces();
}
