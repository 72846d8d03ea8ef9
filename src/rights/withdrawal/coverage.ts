import { z } from 'zod';
import type { BatchPlan } from '../../build/build.js';
import { revokeNew } from '../../build/output/revocations.js';
import type { Session } from '../../build/output/session.js';
import { cachedResults, withOutline } from '../../build/read/cache.js';
import type { EstateFile, TakenFile } from '../../build/read/index.js';
import type { Entry, Estate } from '../../build/revise/estate.js';
import { allowedSplits, scopeOf } from '../../build/scope/index.js';
import { clear, type ScreeningTerms } from '../../build/screen/clearance.js';
import type { Selection } from '../../build/screen/selection.js';
import { groupBy } from '../../model/collections.js';
import { RightsError } from '../../model/errors.js';
import { SPLITS } from '../../model/linkage.js';
import type { Document } from '../../model/private/document.js';
import { lapseOf } from '../consent-file.js';
import { type Consent, documentRefusal, exclusionsOver, idleExclusions } from '../index.js';
import { consentSchema } from '../schema.js';
import { isExcludedName, mailboxesOf } from '../scope.js';
import { clearTraces, estateOf, keepTaught } from './forgetting.js';
import { GAP, gap, UNCOVERED } from './honour.js';

const coverageSchema = z.object({
  /** A digest of all that decides what is covered. */
  terms: z.string(),
  /** The cached files that have lost documents under these terms. */
  files: z.array(z.object({ path: z.string(), hash: z.string() })),
  /** Digests of the exclusions that those documents matched, and of their custodians' addresses. */
  exclusions: z.array(z.string()),
});

/** A file that lost documents must be read again if the terms have changed, or if it has moved. */
export function reopenUncovered(session: Session, plan: BatchPlan, files: readonly EstateFile[]): void {
  const { workspace, cache, tombstones } = session;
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
export function keepToConsent(session: Session, plan: BatchPlan, taken: readonly TakenFile[]): void {
  const { workspace, tombstones } = session;
  const { history } = workspace;
  const consent = scopeOf(plan.consent, plan.recipe);
  const matched = new Set(workspace.state('coverage', coverageSchema)?.exclusions);
  const refused = new Map<Entry, string>();
  const files = distinctFiles([...taken.flatMap((file) => ('hash' in file ? file : [])), ...history.files()]);
  const estate = consent.scope || consent.contributors ? estateOf(session, files) : undefined;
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
  if (!plan.dryRun) {
    const allowed = allowedSplits(consent);
    revokeNew(session, history.appearancesIn(SPLITS.filter((split) => !allowed.includes(split))));
    revokeDelivered(session, [...refused.keys()]);
    if (estate) forget(session, plan, estate, refused, matched);
  }
  if (idle.length > 0) {
    throw new RightsError(
      `The consent excludes ${idle.map((one) => `"${one}"`).join(' and ')}, and nothing in the folder matches. A mistyped exclusion keeps nothing out, so correct it, or remove it from ${plan.settings.consent}.`,
    );
  }
}

/** The addresses that headers give under an excluded custodian's name, and under nobody else's. */
function excludedAddresses(consent: Consent, estate: Estate): string[] {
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

/** A delivered document is no longer covered if it is now withheld as sensitive, or loses a passage that was allowed. */
export function revokeSensitive(
  session: Session,
  consent: Consent,
  estate: Estate,
  selection: Selection,
): void {
  const sensitive = [...selection.excluded].flatMap(([entry, { cause }]) =>
    cause.startsWith('sensitive') ? entry : [],
  );
  const before = session.workspace.state('allowed', consentSchema.shape.allow_sensitive);
  const isNarrower = before?.some((category) => !consent.allow_sensitive?.includes(category));
  const trimmed = (isNarrower ? selection.kept : []).filter((entry) => {
    const textUnder = (terms: ScreeningTerms): string =>
      clear(estate.source(entry), terms).source.document.text;
    return textUnder(consent) !== textUnder({ ...consent, allow_sensitive: before });
  });
  revokeDelivered(session, [...sensitive, ...trimmed]);
}

/** An id stands for a path, so the file there must also have the bytes that were delivered. */
function revokeDelivered(session: Session, entries: readonly Entry[]): void {
  const { history } = session.workspace;
  const delivered = entries.filter(({ file }) => history.wasDelivered(file));
  revokeNew(session, history.appearances(delivered.map(({ id }) => id)));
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
function forget(
  session: Session,
  plan: BatchPlan,
  estate: Estate,
  refused: Map<Entry, string>,
  matched: Set<string>,
): void {
  const { workspace, cache } = session;
  // The cache is by content, so a document stays in it while any of its copies is covered.
  const copies = groupBy(estate.entries, ({ file, position }) => `${file.hash} ${position}`);
  const lost = [...copies.values()].flatMap((all) =>
    all[0] && all[0].format !== UNCOVERED && all.every((copy) => refused.has(copy)) ? all[0] : [],
  );
  if (lost.length === 0) return;
  const byFile = groupBy(lost, ({ file }) => file.hash);
  const files = distinctFiles(estate.entries.map(({ file }) => file));
  const { recipe, consent } = plan;
  const earlier = estate.lexicon(recipe, consent);
  workspace.transaction(() => {
    for (const [hash, entries] of byFile) {
      const reasons = new Map(entries.map((entry) => [entry.position, refused.get(entry)]));
      const results = cachedResults(cache, hash).map((result, position) => {
        const { path, parent, hash: own } = result.document;
        const reason = reasons.get(position);
        return reason ? gap({ path, parent, hash: own, format: UNCOVERED, reason }) : result;
      });
      cache.put(hash, cache.stamps(hash) ?? { read: '', analysis: '' }, results.map(withOutline));
    }
    keepTaught(session, { earlier, files, recipe, consent });
    const stored = workspace.state('coverage', coverageSchema);
    const gapped = distinctFiles([...(stored?.files ?? []), ...files.filter(({ hash }) => byFile.has(hash))]);
    workspace.setState('coverage', { ...stored, files: gapped, exclusions: [...matched] });
    workspace.setState('sweep', true);
  });
  clearTraces(session);
}
