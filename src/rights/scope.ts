import picomatch from 'picomatch';
import { textAt } from '../model/content.js';
import { earliest, latest } from '../model/dates.js';
import type { Document, SourceDocument } from '../model/private/document.js';
import { lapseOf } from './consent-file.js';
import type { Consent, Contributor } from './schema.js';
import { everyReading } from './typed-yaml.js';

type Filed = Pick<Document, 'path' | 'text' | 'mail'>;

const MAILBOX_FORMATS = new Set(['mbox', 'pst', 'ost']);
const globs = new Map<string, picomatch.Matcher>();

/** Why a file may not be opened. `path` is relative to the estate's folder. */
export function pathRefusal(consent: Consent, path: string): string | undefined {
  const { folders, exclude_folders = [] } = consent.scope ?? {};
  const excluded = exclude_folders.find((folder) => isExcludedBy(path, folder));
  if (excluded) return `the consent excludes "${excluded}"`;
  if (folders && !folders.some((folder) => isUnder(path, folder)))
    return 'outside the folders of the consent';
  if (!consent.contributors) return undefined;
  const grants = consent.contributors.filter((grant) => isUnder(path, grant.folder));
  if (grants.length === 0 && consent.source === 'contributed-personal') return "in no contributor's folder";
  return grants.map((grant) => grantRefusal(consent, grant)).find(Boolean);
}

/** Why a document that was read may not be used. What a refused document holds is refused with it. */
export function documentRefusal(consent: Consent, source: SourceDocument): string | undefined {
  const { document } = source;
  const refusal = pathRefusal(consent, document.path) ?? custodianRefusal(consent, source);
  if (refusal || document.container) return refusal;
  return kindRefusal(consent, source) ?? periodRefusal(consent, source);
}

/** The consent's excluded folders and custodians that a document falls under. */
export function exclusionsOver({ scope }: Consent, document: Filed): string[] {
  return [
    ...(scope?.exclude_folders ?? []).filter((folder) => isExcludedBy(document.path, folder)),
    ...(scope?.exclude_custodians ?? []).filter((custodian) => isKeptBy(document, custodian)),
  ];
}

/** The exclusions that matched nothing. "Reed, Stone" stands for one name or two, and either reading will do. */
export function idleExclusions({ scope }: Consent, matched: (exclusion: string) => boolean): string[] {
  const custodians = scope?.exclude_custodians ?? [];
  const readings = custodians
    .map((typed) => ({ typed, parts: everyReading(typed).slice(1) }))
    .filter(({ parts }) => parts.length > 0);
  const isSettled = (custodian: string): boolean =>
    readings.some(
      ({ typed, parts }) =>
        [typed, ...parts].includes(custodian) && (matched(typed) || parts.every((part) => matched(part))),
    );
  return [...(scope?.exclude_folders ?? []), ...custodians.filter((one) => !isSettled(one))].filter(
    (exclusion) => !matched(exclusion),
  );
}

function grantRefusal(consent: Consent, grant: Contributor): string | undefined {
  const lapse = lapseOf(grant, consent.checkedOn);
  if (lapse) return `the grant of ${grant.name} ${lapse}`;
  // A pack has one set of uses, so a narrower grant cannot ride along.
  const lacking = consent.uses.filter((use) => !grant.uses.includes(use));
  return lacking.length ? `the grant of ${grant.name} does not allow ${lacking.join(' or ')}` : undefined;
}

function kindRefusal({ scope }: Consent, { extraction: { kind } }: SourceDocument): string | undefined {
  const allowed = (scope?.kinds?.includes(kind) ?? true) && !scope?.exclude_kinds?.includes(kind);
  return allowed ? undefined : `the consent does not cover documents of the kind "${kind}"`;
}

function periodRefusal({ scope }: Consent, source: SourceDocument): string | undefined {
  if (!scope?.from && !scope?.to) return undefined;
  const { extraction, document } = source;
  const dates = [
    extraction.date,
    document.mail?.date,
    ...extraction.records.map((record) => ('date' in record ? record.date?.value : undefined)),
    ...extraction.tables.flatMap((table) => table.rows.map((row) => row.date)),
  ];
  const [first, last] = [earliest(dates), latest(dates)];
  if (!first || !last) return "has no date to show that it lies in the consent's period";
  if (scope.from && first < scope.from) return `holds records of ${first}, before the consent's period`;
  if (scope.to && last > scope.to) return `holds records of ${last}, after the consent's period`;
  return undefined;
}

function custodianRefusal({ scope }: Consent, { document }: SourceDocument): string | undefined {
  const excluded = scope?.exclude_custodians?.find((custodian) => isKeptBy(document, custodian));
  if (excluded) return `the consent excludes the custodian ${excluded}`;
  // A mailbox is judged message by message, and an attachment by its message.
  const judgedElsewhere = document.container
    ? MAILBOX_FORMATS.has(document.format)
    : document.parent !== undefined && !document.mail;
  if (!scope?.custodians || judgedElsewhere) return undefined;
  const covered = scope.custodians.some((custodian) => isKeptBy(document, custodian));
  return covered ? undefined : "belongs to none of the consent's custodians";
}

function isKeptBy(document: Filed, custodian: string): boolean {
  const { from, to = [], cc = [] } = document.mail ?? {};
  const mailboxes = [from, ...to, ...cc].flatMap((mailbox) => [mailbox?.name, mailbox?.address]);
  const people = mailboxes.flatMap((range) => (range ? [textAt(document, range)] : []));
  const places = document.path.split('/').map((step) => step.replace(/\.(mbox|pst|ost|zip)$/i, ''));
  const name = nameWords(custodian);
  const sameAddress = (person: string): boolean => person.toLowerCase() === custodian.toLowerCase();
  const samePerson = (person: string): boolean => nameWords(person) === name;
  return people.some(custodian.includes('@') ? sameAddress : samePerson) || places.some(samePerson);
}

/** "Reed, Ada", "ada.reed@example.com" and "Ada Reed" are one custodian. */
function nameWords(name: string): string {
  const words = comparable(name.replace(/@.*/, '')).match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.sort().join(' ');
}

function comparable(path: string): string {
  return path.normalize('NFC').toLowerCase().replaceAll('\\', '/');
}

/** Brackets are common in folders' names, so a pattern is a glob only if it has `*` or `?`. */
export function isUnder(path: string, folder: string): boolean {
  const [file, pattern] = [comparable(path), comparable(folder)];
  if (pattern === '.' || `${file}/`.startsWith(`${pattern}/`)) return true;
  if (!/[*?]/.test(pattern)) return false;
  const glob = pattern.replace(/[()[\]!+@|]/g, '\\$&');
  const matches = globs.get(glob) ?? picomatch([glob, `${glob}/**`], { dot: true, windows: false });
  globs.set(glob, matches);
  return matches(file);
}

function isExcludedBy(path: string, name: string): boolean {
  if (isUnder(path, name)) return true;
  return !name.includes('/') && path.split(/[/\\]/).some((step) => isUnder(step, name));
}
