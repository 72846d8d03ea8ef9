import type { Terms } from '../manifest.js';
import { LIMITS } from '../report/caveats.js';
import { DUTIES, LICENCE_FILE, USES } from './licence.js';

export const CROISSANT_FILE = 'croissant.json';

export interface Dataset {
  name: string;
  description: string;
  terms: Terms;
  /** How many organisations the data is from. One by default. */
  estates?: number;
  /** Path to SHA-256. */
  files: Record<string, string>;
  /** Each is a JSON Lines file among `files`. `fields` describes its text columns. */
  records: { name: string; file: string; fields: Record<string, string> }[];
}

const CROISSANT_TERMS =
  'citeAs column containedIn equivalentProperty extract field fileObject fileProperty fileSet format includes ' +
  'isLiveDataset jsonPath key md5 parentField path recordSet references regex repeated replace samplingRate ' +
  'separator source subField transform';

const CONTEXT = {
  '@language': 'en',
  '@vocab': 'https://schema.org/',
  sc: 'https://schema.org/',
  cr: 'http://mlcommons.org/croissant/',
  rai: 'http://mlcommons.org/croissant/RAI/',
  dct: 'http://purl.org/dc/terms/',
  prov: 'http://www.w3.org/ns/prov#',
  odrl: 'http://www.w3.org/ns/odrl/2/',
  xsd: 'http://www.w3.org/2001/XMLSchema#',
  conformsTo: 'dct:conformsTo',
  data: { '@id': 'cr:data', '@type': '@json' },
  dataType: { '@id': 'cr:dataType', '@type': '@vocab' },
  examples: { '@id': 'cr:examples', '@type': '@json' },
  ...Object.fromEntries(CROISSANT_TERMS.split(' ').map((term) => [term, `cr:${term}`])),
};

const MEDIA_TYPES: Record<string, string> = {
  jsonl: 'application/jsonlines',
  parquet: 'application/x-parquet',
  sqlite: 'application/vnd.sqlite3',
};

const collectionOf = (estates: number): string =>
  estates === 1
    ? "The files come from one organisation's folder, under the consent that the rights id stands for."
    : `The files come from the folders of ${estates} organisations, each under its own consent. The rights id stands for the terms that they share.`;
const CHANGES =
  "Each document was rebuilt from its text, with names and identifiers replaced by consistent surrogates and people's pay merged. The documents were split by time, and the pack was scanned again for the originals.";
const SENSITIVE =
  'Pseudonymised personal data, not anonymous: dates, amounts and events are kept. Threads that a screen marks as sensitive are withheld with their attachments.';

/** Croissant 1.1. It has no date of publication, since a build reads no clock. */
export function croissantText({ name, description, terms, estates = 1, files, records }: Dataset): string {
  const collection = collectionOf(estates);
  const folder = { '@id': `urn:deskwork:${terms.rights_id}:source` };
  const metadata = {
    '@context': CONTEXT,
    '@type': 'sc:Dataset',
    conformsTo: 'http://mlcommons.org/croissant/1.1',
    name,
    description,
    license: LICENCE_FILE,
    expires: terms.expires,
    usageInfo: policy(terms),
    'prov:wasDerivedFrom': { ...folder, '@type': 'prov:Entity', description: collection },
    'prov:wasGeneratedBy': {
      '@type': 'prov:Activity',
      description: CHANGES,
      'prov:used': folder,
      'prov:wasAssociatedWith': { '@type': 'prov:SoftwareAgent', name: 'Deskwork' },
    },
    'rai:dataCollection': collection,
    'rai:dataManipulationProtocol': CHANGES,
    'rai:personalSensitiveInformation': [SENSITIVE],
    'rai:dataLimitations': LIMITS,
    distribution: Object.entries(files).map(([path, sha256]) => ({
      '@type': 'cr:FileObject',
      '@id': path,
      name: path,
      contentUrl: path,
      encodingFormat: MEDIA_TYPES[path.split('.').at(-1) ?? ''] ?? 'application/octet-stream',
      sha256,
    })),
    recordSet: records.map(recordSet),
  };
  return `${JSON.stringify(metadata, null, 2)}\n`;
}

function recordSet({ name, file, fields }: Dataset['records'][number]): object {
  return {
    '@type': 'cr:RecordSet',
    '@id': name,
    name,
    field: Object.entries(fields).map(([column, description]) => ({
      '@type': 'cr:Field',
      '@id': `${name}/${column}`,
      name: column,
      description,
      dataType: 'sc:Text',
      source: { fileObject: { '@id': file }, extract: { column } },
    })),
  };
}

function policy({ rights_id, uses, recipients, expires }: Terms): object {
  const constraint = (left: string, operator: string, right: unknown): object => ({
    'odrl:leftOperand': { '@id': `odrl:${left}` },
    'odrl:operator': { '@id': `odrl:${operator}` },
    'odrl:rightOperand': right,
  });
  const target = { '@id': `urn:deskwork:${rights_id}:data` };
  const assignees = recipients.map((name) => ({ '@type': 'odrl:Party', name }));
  return {
    '@type': ['sc:CreativeWork', 'odrl:Set'],
    '@id': `urn:deskwork:${rights_id}`,
    name: 'Terms of use',
    description: DUTIES.join(' '),
    'odrl:permission': USES.filter(({ use }) => uses.includes(use)).map(({ use, action, words }) => ({
      description: words,
      'odrl:target': target,
      'odrl:action': { '@id': action },
      'odrl:assignee': assignees.length > 0 ? assignees : undefined,
      'odrl:constraint': [
        constraint('purpose', 'eq', use),
        ...(expires ? [constraint('dateTime', 'lteq', { '@value': expires, '@type': 'xsd:date' })] : []),
      ],
    })),
    'odrl:prohibition': { 'odrl:target': target, 'odrl:action': { '@id': 'odrl:distribute' } },
  };
}
