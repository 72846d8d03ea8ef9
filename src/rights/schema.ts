import { z } from 'zod';
import type { Catalogue } from '../model/catalogue.js';
import { SOURCES } from './sources.js';
import { datesMeant } from './typed-date.js';
import { everyReading } from './typed-yaml.js';

const USES = ['train', 'evaluate', 'license-corpus', 'hosted-model'] as const;
const SENSITIVE_CATEGORIES = [
  'health',
  'special-category',
  'offence',
  'private',
  'hr',
  'privileged',
  'secret',
] as const;
export type SensitiveCategory = (typeof SENSITIVE_CATEGORIES)[number];

const text = z.string({ error: 'must be text; put it in quotes' }).trim().min(1, 'is empty');

const date = z.string({ error: 'must be a date, as YYYY-MM-DD' }).transform((typed, context) => {
  const [meant, rival] = datesMeant(typed.trim());
  if (meant && !rival) return meant;
  const message = meant
    ? `"${typed}" could be ${meant} or ${rival}; write the one you mean in that form`
    : `"${typed}" is not a date; write it as YYYY-MM-DD`;
  context.addIssue({ code: 'custom', message });
  return z.NEVER;
});

export const yesOrNo = z.union([z.boolean(), z.stringbool()], { error: 'must be true or false' });
const withdrawn = z.union([yesOrNo, date], { error: 'must be true, false or a date, as YYYY-MM-DD' });

function oneOf<const Values extends readonly [string, ...string[]]>(values: Values) {
  const error = (issue: { input?: unknown }): string =>
    `${JSON.stringify(issue.input)} is not one of ${values.join(', ')}`;
  return z.string({ error }).trim().toLowerCase().pipe(z.enum(values, { error }));
}

/** A lone value stands for a list of one. */
function listOf<Item extends z.ZodType>(item: Item) {
  return z.preprocess(
    (value: z.input<Item> | z.input<Item>[]) => (typeof value === 'string' ? [value] : value),
    z.array(item, { error: 'must be a list, such as [a, b]' }),
  );
}

const protectedNames = z.preprocess((value: string | string[]) => everyReading(value), listOf(text));

/** No domain holds a comma or a space. */
const domains = listOf(text.toLowerCase()).transform((typed) =>
  typed.flatMap((line) => line.match(/[^\s,;]+/g) ?? []).map((domain) => domain.replace(/^.*@/, '')),
);

const uses = z.preprocess(
  (value: string | string[]) => (typeof value === 'string' ? value.split(/[,;]/) : value),
  z.array(oneOf(USES), { error: 'must be a list, such as [train, evaluate]' }).min(1, 'names no use'),
);

const folder = text
  .refine((path) => !/\p{Cc}/u.test(path), 'holds a control character; write folders with / and not \\')
  .transform((path) => path.replaceAll('\\', '/').replace(/^\.\/(?=.)|(?<=.)\/+$/g, ''))
  .refine(
    (path) => !/^(\/|[a-z]:\/|~\/)|(^|\/)\.\.(\/|$)/i.test(path),
    'must be a path inside the folder, such as Accounts/2024',
  );

const sha256 = text.toLowerCase().regex(/^[0-9a-f]{64}$/, 'must be a SHA-256 hash: 64 hex digits');

const section = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `the keys here are ${Object.keys(shape).join(', ')}`
        : `must hold keys such as ${Object.keys(shape).slice(0, 2).join(' and ')}`,
  });

const scope = section({
  folders: listOf(folder).optional(),
  exclude_folders: listOf(folder).optional(),
  custodians: listOf(text).optional(),
  exclude_custodians: protectedNames.optional(),
  from: date.optional(),
  to: date.optional(),
  kinds: listOf(text.toLowerCase()).optional(),
  exclude_kinds: listOf(text.toLowerCase()).optional(),
}).refine(({ from, to }) => !from || !to || from <= to, '"from" is later than "to"');

const contributor = section({
  name: text,
  folder,
  granted: date,
  uses,
  expires: date.optional(),
  withdrawn: withdrawn.optional(),
  signed_paper_sha256: sha256.optional(),
});

export const consentSchema = section({
  version: z
    .union([z.literal(1), z.string().regex(/^1(\.0+)?$/)], { error: 'must be 1' })
    .transform((): 1 => 1),
  source: oneOf(SOURCES),
  organisation: text,
  other_names: listOf(text).optional(),
  grantor: section({ name: text, capacity: text }),
  granted: date,
  uses,
  expires: date.optional(),
  withdrawn: withdrawn.optional(),
  jurisdiction: text.optional(),
  signed_paper_sha256: sha256.optional(),
  distress_date: date.optional(),
  never_online: yesOrNo.optional(),
  recipients: listOf(text).optional(),
  retain_until: date.optional(),
  controller: text.optional(),
  lawful_basis: text.optional(),
  notice: text.optional(),
  scope: scope.optional(),
  contributors: z.array(contributor, { error: 'must be a list of grants' }).optional(),
  always_replace: protectedNames.optional(),
  never_replace: listOf(text).optional(),
  lawyer_domains: domains.optional(),
  private_conversations: listOf(text).optional(),
  allow_sensitive: listOf(oneOf(SENSITIVE_CATEGORIES)).optional(),
}).superRefine((consent, context) => {
  const always = new Set(consent.always_replace?.map((name) => name.toLowerCase()));
  // A part of "Reed, Stone" is only our reading of it, and no reason to refuse the file.
  for (const name of [...always]) for (const part of everyReading(name).slice(1)) always.delete(part);
  for (const name of consent.never_replace ?? []) {
    if (!always.has(name.toLowerCase())) continue;
    const message = `"${name}" is in always_replace too; keep it in one list`;
    context.addIssue({ code: 'custom', path: ['never_replace'], message });
  }
});

/** A misspelt kind under `exclude_kinds` would exclude nothing, so each must be one that a domain knows. */
export function withKnownKinds({ kinds }: Catalogue): typeof consentSchema {
  const known = Object.keys(kinds);
  return consentSchema.superRefine(({ scope }, context) => {
    for (const list of ['kinds', 'exclude_kinds'] as const) {
      for (const [at, kind] of (scope?.[list] ?? []).entries()) {
        const message = `${JSON.stringify(kind)} is not one of ${known.join(', ')}`;
        if (!known.includes(kind))
          context.addIssue({ code: 'custom', path: ['scope', list, at], message, input: kind });
      }
    }
  });
}

export type ConsentInput = z.input<typeof consentSchema>;
export type ConsentTerms = z.output<typeof consentSchema>;
export type Contributor = z.output<typeof contributor>;

/** Terms that were in force on `checkedOn`. Contributors' own grants are judged as of that day. */
export interface Consent extends ConsentTerms {
  checkedOn: string;
}
