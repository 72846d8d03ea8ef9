import { z } from 'zod';
import { groupBy } from '../../model/collections.js';
import { RightsError } from '../../model/errors.js';
import type { Document } from '../../model/private/document.js';
import type { CachedFile, Entry } from '../../model/private/entry.js';
import { lapseOf } from '../consent-file.js';
import { type Consent, documentRefusal, exclusionsOver, idleExclusions } from '../index.js';
import { isExcludedName, mailboxesOf } from '../scope.js';
import { keepTaught } from './forgetting.js';
import { GAP, gap, UNCOVERED } from './honour.js';
import type { Store, StoredEstate } from './store.js';

const coverageSchema = z.object({
  /** A digest of all that decides what is covered. */
  terms: z.string(),
  /** The cached files that have lost documents under these terms. */
  files: z.array(z.object({ path: z.string(), hash: z.string() })),
  /** Digests of the exclusions that those documents matched, and of their custodians' addresses. */
  exclusions: z.array(z.string()),
});

/** A file that lost documents must be read again if the terms have changed, or if it has moved. */
export function reopenUncovered(
  { workspace, cache, tombstones }: Pick<Store, 'workspace' | 'cache' | 'tombstones'>,
  plan: { consent: Consent; recipe: object },
  files: readonly { path: string; skipped?: object }[],
): void {
  const { scope, contributors, source, uses, checkedOn } = plan.consent;
  const lapses = contributors?.map((grant) => lapseOf(grant, checkedOn));
  const limits = [scope, contributors, lapses, source, uses, plan.recipe];
  const terms = scope || contributors ? tombstones.digest(JSON.stringify(limits)) : '';
  const stored = workspace.state('coverage', coverageSchema);
  const hasChanged = terms !== (stored?.terms ?? '');
  const opened = new Set(files.flatMap(({ path, skipped }) => (skipped ? [] : path)));
  workspace.transaction(() => {
    for (const { path, hash } of stored?.files ?? []) if (hasChanged || !opened.has(path)) cache.expire(hash);
    if (!hasChanged) return;
    workspace.setState('coverage', { terms, files: [], exclusions: [] });
    // A stopped build may have read files that these terms exclude.
    workspace.setState('sweep', true);
  });
}

/**
 * Takes what the consent does not cover out of the workspace, and revokes the batches that delivered it. Throws if
 * an exclusion matches nothing, since one that is mistyped keeps nothing out.
 */
export function keepToConsent(
  store: Store,
  { consent, file: consentFile, dryRun }: { consent: Consent; file: string; dryRun?: boolean },
  taken: readonly (CachedFile | { path: string })[],
): void {
  const { workspace, tombstones } = store;
  const { history } = workspace;
  const matched = new Set(workspace.state('coverage', coverageSchema)?.exclusions);
  const refused = new Map<Entry, string>();
  const files = distinctFiles([...taken.flatMap((file) => ('hash' in file ? file : [])), ...history.files()]);
  const estate = consent.scope || consent.contributors ? store.estateOf(files) : undefined;
  const present = new Set(taken.map(({ path }) => path));
  const match = (document: Pick<Document, 'path' | 'text' | 'mail'>): void => {
    for (const exclusion of exclusionsOver(consent, document)) matched.add(tombstones.digest(exclusion));
  };
  for (const path of present) match({ path, text: '' });
  const digestOf = (address: string): string => tombstones.digest(`address ${address}`);
  for (const address of estate ? excludedAddresses(consent, estate) : []) matched.add(digestOf(address));
  const byAddress = (document: Document): string | undefined =>
    mailboxesOf(document).some(({ address }) => address && matched.has(digestOf(address)))
      ? 'it is to or from the address of a custodian whom the consent excludes'
      : undefined;
  for (const entry of estate?.entries ?? []) {
    if (!estate || entry.format === GAP) continue;
    const source = estate.source(entry);
    if (present.has(entry.file.path)) match(source.document);
    const own =
      entry.format === UNCOVERED ? entry.reason : (refusalOf(consent, source) ?? byAddress(source.document));
    const reason = (entry.holder && refused.get(entry.holder)) ?? own;
    if (reason) refused.set(entry, reason);
  }
  const idle = idleExclusions(consent, (one) => matched.has(tombstones.digest(one)) || tombstones.names(one));
  // The exclusions that do match hold at once, so a slip in another leaves no pack that breaks them.
  if (!dryRun) {
    revokeDelivered(store, [...refused.keys()]);
    if (estate) forget(store, estate, refused, matched);
  }
  if (idle.length > 0) {
    throw new RightsError(
      `The consent excludes ${idle.map((one) => `"${one}"`).join(' and ')}, and nothing in the folder matches. A mistyped exclusion keeps nothing out, so correct it, or remove it from ${consentFile}.`,
    );
  }
}

/** The addresses that headers give under an excluded custodian's name, and under nobody else's. */
function excludedAddresses(consent: Consent, estate: StoredEstate): string[] {
  if (!consent.scope?.exclude_custodians) return [];
  const [theirs, others] = [new Set<string>(), new Set<string>()];
  for (const entry of estate.entries) {
    for (const { name, address } of mailboxesOf(estate.source(entry).document)) {
      if (!name || !address || name.includes('@')) continue;
      (isExcludedName(consent, name) ? theirs : others).add(address);
    }
  }
  return [...theirs].filter((address) => !others.has(address));
}

/** An id stands for a path, so the file there must also have the bytes that were delivered. */
export function revokeDelivered(store: Store, entries: readonly Entry[]): void {
  const { history } = store.workspace;
  const delivered = entries.filter(({ file }) => history.wasDelivered(file));
  store.revokeNew(history.appearances(delivered.map(({ id }) => id)));
}

/** What could not be read has no kind and no date, and is reported as unread. */
function refusalOf(...[consent, source]: Parameters<typeof documentRefusal>): string | undefined {
  const isUnread = source.document.status === 'unreadable' || source.document.status === 'unsupported';
  const document = isUnread ? { ...source.document, container: true as const } : source.document;
  return documentRefusal(consent, { ...source, document });
}

function distinctFiles<File extends { path: string; hash: string }>(files: File[]): File[] {
  return [...new Map(files.map((file) => [`${file.hash} ${file.path}`, file])).values()];
}

/** Leaves a gap in the cache for each refused document. `matched` is kept, since a gap matches no custodian. */
function forget(store: Store, estate: StoredEstate, refused: Map<Entry, string>, matched: Set<string>): void {
  const { workspace } = store;
  // The cache is by content, so a document stays in it while any of its copies is covered.
  const copies = groupBy(estate.entries, ({ file, position }) => `${file.hash} ${position}`);
  const lost = [...copies.values()].flatMap((all) =>
    all[0] && all[0].format !== UNCOVERED && all.every((copy) => refused.has(copy)) ? all[0] : [],
  );
  if (lost.length === 0) return;
  const byFile = groupBy(lost, ({ file }) => file.hash);
  const files = distinctFiles(estate.entries.map(({ file }) => file));
  const earlier = estate.lexicon();
  workspace.transaction(() => {
    for (const [hash, entries] of byFile) {
      const reasons = new Map(entries.map((entry) => [entry.position, refused.get(entry)]));
      const results = store.results(hash).map((result, position) => {
        const { path, parent, hash: own } = result.document;
        const reason = reasons.get(position);
        return reason ? gap(store.redactor, { path, parent, hash: own, format: UNCOVERED, reason }) : result;
      });
      store.replace(hash, results);
    }
    keepTaught(store, earlier, files);
    const stored = workspace.state('coverage', coverageSchema);
    const gapped = distinctFiles([...(stored?.files ?? []), ...files.filter(({ hash }) => byFile.has(hash))]);
    workspace.setState('coverage', { ...stored, files: gapped, exclusions: [...matched] });
    workspace.setState('sweep', true);
  });
  store.clearTraces();
}
