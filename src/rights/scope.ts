import picomatch from 'picomatch';
import { type Mailbox, textAt } from '../model/content.js';
import { earliest, latest } from '../model/dates.js';
import type { Document, SourceDocument } from '../model/private/document.js';
import { fold } from '../text/folding.js';
import { lapseOf } from './consent-file.js';
import type { Consent, Contributor } from './schema.js';
import { everyReading } from './typed-yaml.js';

type Filed = Pick<Document, 'path' | 'text' | 'mail' | 'parts'>;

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

/** Why a direct message, a private channel or a restricted ticket may not be delivered. A consent covers one only by naming it. */
export function conversationRefusal(
  { private_conversations = [] }: Pick<Consent, 'private_conversations'>,
  { privateAs }: Pick<Document, 'privateAs'>,
): string | undefined {
  const plain = (name: string): string => comparable(name).replace(/^#/, '');
  const named = new Set(private_conversations.map(plain));
  if (!privateAs || privateAs.some((name) => named.has(plain(name)))) return undefined;
  return `private: is a direct message, a restricted ticket, or in a channel that the export does not list as public. If the grant covers it, add "${privateAs[0]}" to private_conversations in the consent file`;
}

/** The consent's excluded folders and custodians that a document falls under. */
export function exclusionsOver(consent: Consent, document: Filed): string[] {
  const { scope } = consent;
  return [
    ...(scope?.exclude_folders ?? []).filter((folder) => isExcludedBy(document.path, folder)),
    ...ungrantedFolders(consent).filter((folder) => isUnder(document.path, folder)),
    ...(scope?.exclude_custodians ?? []).filter((custodian) => mayBeKeptBy(document, custodian)),
  ];
}

/** A grant that does not hold excludes its folder. In a personal estate, no other folder is opened anyway. */
function ungrantedFolders(consent: Consent): string[] {
  const grants = consent.source === 'contributed-personal' ? [] : (consent.contributors ?? []);
  return grants.filter((grant) => grantRefusal(consent, grant)).map(({ folder }) => folder);
}

/** The addresses in a message's headers, each with the name beside it, or the authors in a thread or a ticket. */
export function mailboxesOf(document: Filed): { name?: string; address?: string }[] {
  const { from, to = [], cc = [] } = document.mail ?? {};
  const authors = document.parts?.map(({ fields }): Mailbox => ({ name: fields.author })) ?? [];
  return [from ?? [], to, cc, authors].flat().map(({ name, address }) => ({
    name: name && textAt(document, name),
    address: address && textAt(document, address).toLowerCase(),
  }));
}

/** Whether a name is an excluded custodian's, also with a title, a middle name or a department beside it. */
export function isExcludedName({ scope }: Consent, name: string): boolean {
  return scope?.exclude_custodians?.some((custodian) => holdsName(name, custodian)) ?? false;
}

/** The exclusions that matched nothing. "Reed, Stone" stands for one name or two, and either reading will do. */
export function idleExclusions(consent: Consent, matched: (exclusion: string) => boolean): string[] {
  const { scope } = consent;
  const custodians = scope?.exclude_custodians ?? [];
  const readings = custodians
    .map((typed) => ({ typed, parts: everyReading(typed).slice(1) }))
    .filter(({ parts }) => parts.length > 0);
  const isSettled = (custodian: string): boolean =>
    readings.some(
      ({ typed, parts }) =>
        [typed, ...parts].includes(custodian) && (matched(typed) || parts.every((part) => matched(part))),
    );
  const folders = [...(scope?.exclude_folders ?? []), ...ungrantedFolders(consent)];
  return [...folders, ...custodians.filter((one) => !isSettled(one))].filter(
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
  const excluded = scope?.exclude_custodians?.find((custodian) => mayBeKeptBy(document, custodian));
  if (excluded) return `the consent excludes the custodian ${excluded}`;
  // A mailbox or an export is judged message by message, and an attachment by its message.
  const judgedElsewhere = document.container
    ? MAILBOX_FORMATS.has(document.format) || document.users !== undefined
    : document.parent !== undefined && !document.mail && !document.parts;
  if (!scope?.custodians || judgedElsewhere) return undefined;
  const covered = scope.custodians.some((custodian) => isKeptBy(document, custodian));
  return covered ? undefined : "belongs to none of the consent's custodians";
}

function isKeptBy(document: Filed, custodian: string): boolean {
  const people = mailboxesOf(document).flatMap(({ name, address }) => [name ?? [], address ?? []].flat());
  const places = document.path.split('/').map((step) => step.replace(/\.(mbox|pst|ost|zip)$/i, ''));
  const name = nameWords(custodian);
  const sameAddress = (person: string): boolean => person.toLowerCase() === custodian.toLowerCase();
  const samePerson = (person: string): boolean => nameWords(person) === name;
  return people.some(custodian.includes('@') ? sameAddress : samePerson) || places.some(samePerson);
}

/** An exclusion reaches further than a grant: "Ada M. Reed" and "Ada Reed 2019.pst" are Ada Reed's too. */
function mayBeKeptBy(document: Filed, custodian: string): boolean {
  const names = [...mailboxesOf(document).flatMap(({ name }) => name ?? []), ...document.path.split('/')];
  return isKeptBy(document, custodian) || names.some((name) => holdsName(name, custodian));
}

function holdsName(text: string, custodian: string): boolean {
  const wanted = nameWords(custodian).split(' ');
  if (custodian.includes('@') || wanted.length < 2) return false;
  const words = nameWords(text).split(' ');
  return wanted.every((word) => words.includes(word));
}

/** "Reed, Ada", "ada.reed@example.com" and "Ada Reed" are one custodian. */
function nameWords(name: string): string {
  const words = fold(name.replace(/@.*/, '')).match(/[\p{L}\p{N}]+/gu) ?? [];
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
