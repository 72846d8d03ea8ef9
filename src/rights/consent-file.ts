import { readFileSync, writeFileSync } from 'node:fs';
import { parse, stringify } from 'yaml';
import type { z } from 'zod';
import type { Catalogue } from '../model/catalogue.js';
import { addDays, earliest, type IsoDate } from '../model/dates.js';
import { InputError, messageOf, RightsError } from '../model/errors.js';
import { decodeText } from '../text/encodings.js';
import {
  type Consent,
  type ConsentInput,
  type ConsentTerms,
  consentSchema,
  withKnownKinds,
} from './schema.js';
import { plainYaml } from './typed-yaml.js';

type Grant = Pick<ConsentTerms, 'granted' | 'expires' | 'withdrawn' | 'retain_until'>;

export class ConsentEnded extends RightsError {
  // Callers of the library know it by this name.
  override name = 'RightsError';

  constructor(
    message: string,
    /** The documents may no longer be kept either. */
    readonly forbidsKeeping: boolean,
  ) {
    super(message);
  }
}

/** Why a grant is not in force. It holds through the whole of its last day. */
export function lapseOf(grant: Grant, today: IsoDate): string | undefined {
  if (grant.withdrawn)
    return grant.withdrawn === true ? 'was withdrawn' : `was withdrawn on ${grant.withdrawn}`;
  if (grant.expires && grant.expires < today) return `expired on ${grant.expires}`;
  if (grant.retain_until && grant.retain_until < today) {
    return `allowed the documents to be kept only until ${grant.retain_until}`;
  }
  // Where the grantor lives, it may be tomorrow already.
  if (grant.granted > addDays(today, 1)) return `does not start until ${grant.granted}`;
  return undefined;
}

export function loadConsent(file: string, today: IsoDate, catalogue: Catalogue): Consent {
  const typed = withoutBlanks(parseYaml(file, readBytes(file)));
  const parsed = withKnownKinds(catalogue).safeParse(typed, { reportInput: true });
  if (!parsed.success)
    throw new RightsError(`${file} is not a valid consent file:\n${listFaults(parsed.error)}`);
  const lapse = lapseOf(parsed.data, today);
  if (!lapse) return { ...parsed.data, checkedOn: today };
  const message = `The consent in ${file} ${lapse}. Ask the grantor for a new one.`;
  const { withdrawn, expires = today, retain_until = today } = parsed.data;
  const forbidsKeeping = Boolean(withdrawn) || retain_until < today;
  throw forbidsKeeping || expires < today
    ? new ConsentEnded(message, forbidsKeeping)
    : new RightsError(message);
}

export function writeConsent(file: string, consent: ConsentInput): void {
  const parsed = consentSchema.safeParse(consent, { reportInput: true });
  if (!parsed.success) throw new InputError(`The consent is not valid:\n${listFaults(parsed.error)}`);
  try {
    writeFileSync(file, stringify(parsed.data, { lineWidth: 0 }));
  } catch (cause) {
    throw new InputError(`Cannot write ${file}: ${messageOf(cause)}. Choose a place you can write to.`, {
      cause,
    });
  }
}

/** The last day on which a pack may be used: the first end among the grants that it rests on. */
export function packExpiry(consent: Consent): IsoDate | undefined {
  const inForce = (consent.contributors ?? []).filter((grant) => !lapseOf(grant, consent.checkedOn));
  return earliest([consent.expires, consent.retain_until, ...inForce.map((grant) => grant.expires)]);
}

export function organisationNames(consent: ConsentTerms): string[] {
  return [consent.organisation, ...(consent.other_names ?? [])];
}

function readBytes(file: string): Buffer {
  try {
    return readFileSync(file);
  } catch (cause) {
    const missing = cause instanceof Error && 'code' in cause && cause.code === 'ENOENT';
    const message = missing
      ? `There is no consent file at ${file}. Write one with "deskwork consent <folder>", or name one with --consent.`
      : `Cannot read the consent file ${file}: ${messageOf(cause)}. Check the path and its permissions.`;
    throw new RightsError(message, { cause });
  }
}

function parseYaml(file: string, bytes: Buffer): unknown {
  try {
    // The failsafe schema reads every value as text, so a firm called 007 or a hash of digits survives.
    return parse(plainYaml(decodeText(bytes)), { schema: 'failsafe', logLevel: 'error' });
  } catch (cause) {
    const advice = 'Save it as plain text, and put values that hold a colon in quotes.';
    throw new RightsError(`${file} is not valid YAML: ${messageOf(cause).trim()}\n${advice}`, { cause });
  }
}

/** A key with nothing after it is a key left out. */
function withoutBlanks(value: unknown): unknown {
  const filled = (item: unknown): boolean => item !== null && item !== '' && item !== 'null' && item !== '~';
  if (Array.isArray(value)) return value.filter(filled).map(withoutBlanks);
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).filter(([, item]) => filled(item));
  return Object.fromEntries(entries.map(([key, item]) => [key, withoutBlanks(item)]));
}

function listFaults(error: z.ZodError): string {
  return error.issues.map((issue) => `  - ${describeFault(issue)}`).join('\n');
}

function describeFault(issue: z.core.$ZodIssue): string {
  const path = issue.path.map((step) => (typeof step === 'number' ? step + 1 : String(step)));
  if (issue.code === 'unrecognized_keys') {
    const keys = issue.keys.map((key) => `"${[...path, key].join('.')}"`);
    return `unknown key ${keys.join(', ')}; ${issue.message}`;
  }
  if (path.length === 0) return `the file ${issue.message}`;
  const missing = issue.input === undefined && issue.code !== 'custom';
  return missing ? `${path.join('.')} is missing; add it` : `${path.join('.')}: ${issue.message}`;
}
