import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { plainLetters } from '../../samples/generator/render/forms.js';
import type { Identifier } from '../../samples/generator/truth.js';
import { unique } from '../../src/model/collections.js';
import { decodedStrings } from './pack-text.js';

// This search shares no code with the product's own rescan, so that the two cannot share a blind spot.

export interface Leak {
  type: Identifier['type'];
  identifier: string;
  file: string;
  where: 'path' | 'text' | 'bytes';
  /** The first hit in the file with its surroundings, in lower case and without accents. */
  context: string;
}

interface Needle {
  /** Its letters and digits alone. */
  bare: string;
  pattern: RegExp;
}

const NUMBER_TYPES = new Set([
  'phone',
  'iban',
  'account',
  'card',
  'vat',
  'company_number',
  'tax_number',
  'social_security',
]);
/** From this length on a form is found inside a longer word, as a run-together name is. */
const UNMISTAKABLE_LETTERS = 8;
/** Fewer digits than this turn up by chance inside hashes. */
const UNMISTAKABLE_DIGITS = 9;
/** Shorter words turn up by chance in binary data. Decoded text is still searched for them. */
const SHORTEST_IN_BYTES = 6;
const BETWEEN_STRINGS = '\n||||\n';

function fold(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f\u00ad\u200b]/g, '')
    .toLowerCase()
    .replaceAll('ß', 'ss');
}

function bareOf(folded: string): string {
  return folded.replace(/[^a-z0-9]+/g, '');
}

function needle(bare: string, source: string, unmistakable: boolean): Needle {
  return { bare, pattern: new RegExp(unmistakable ? source : `(?<![a-z0-9])${source}(?![a-z0-9])`) };
}

/** A number in any grouping: a phone without its country or trunk prefix, a VAT number without its country. */
function numberNeedle(type: Identifier['type'], bare: string): Needle {
  const core = type === 'phone' ? bare.slice(-UNMISTAKABLE_DIGITS) : type === 'vat' ? bare.slice(2) : bare;
  return needle(core, [...core].join('[\\s./()-]{0,3}'), core.length >= UNMISTAKABLE_DIGITS);
}

function needlesOf({ type, value, variants, words }: Identifier): Needle[] {
  const forms = [value, ...variants, ...words].flatMap((form) => [fold(form), fold(plainLetters(form))]);
  return unique(forms).map((form) => {
    const bare = bareOf(form);
    if (NUMBER_TYPES.has(type) && bare.length >= 8) return numberNeedle(type, bare);
    const digitsOnly = /^\d+$/.test(bare);
    const source = (form.match(/[a-z0-9]+/g) ?? []).join(`[^a-z0-9]{${digitsOnly ? 1 : 0},3}`);
    return needle(bare, source, !digitsOnly && bare.length >= UNMISTAKABLE_LETTERS);
  });
}

function viewsOf(path: string, name: string): [Leak['where'], string][] {
  const bytes = readFileSync(path);
  // Without its zero bytes, UTF-16 reads as Latin-1.
  const narrowed = bytes.toString('latin1').replaceAll('\0', '');
  return [
    ['path', name],
    ['text', decodedStrings(path).join(BETWEEN_STRINGS)],
    ['bytes', bytes.toString()],
    ['bytes', narrowed],
  ];
}

/** Calls back with a 24-bit hash of each run of six characters. */
function eachRun(text: string, visit: (hash: number) => void): void {
  let hash = 0;
  for (let position = 0; position < text.length; position++) {
    hash = ((hash << 4) ^ (text.charCodeAt(position) % 16)) & 0xffffff;
    if (position >= 5) visit(hash);
  }
}

/** `text.includes`, but most absent parts are ruled out without reading megabytes again. */
function includesOf(text: string): (part: string) => boolean {
  const seen = new Uint8Array(2 ** 24);
  eachRun(text, (hash) => {
    seen[hash] = 1;
  });
  return (part) => {
    let possible = true;
    eachRun(part, (hash) => {
      possible &&= seen[hash] === 1;
    });
    return possible && text.includes(part);
  };
}

/** The identifiers that stand in a text, each with its first hit. */
function search(text: string, sought: Map<Identifier, Needle[]>, shortest: number): Map<Identifier, string> {
  const folded = fold(text);
  const includes = includesOf(bareOf(folded));
  const rejoined = folded.replace(/(?<=[a-z])-[ \t]*\r?\n[ \t>]*(?=[a-z])/g, '');
  const hits = new Map<Identifier, string>();
  for (const [identifier, needles] of sought) {
    for (const { pattern } of needles.filter((one) => one.bare.length >= shortest && includes(one.bare))) {
      const hit = pattern.exec(folded) ?? pattern.exec(rejoined);
      if (!hit) continue;
      hits.set(
        identifier,
        hit.input.slice(Math.max(0, hit.index - 40), hit.index + hit[0].length + 40).replace(/\p{Cc}/gu, ' '),
      );
      break;
    }
  }
  return hits;
}

/**
 * Looks for each identifier, its variants and its distinctive words in the path, the decoded text and the raw
 * bytes of every file under a folder. Case, accents, spacing and hyphens at line ends do not hide one.
 */
export function findLeaks(directory: string, identifiers: Identifier[]): Leak[] {
  const leaks: Leak[] = [];
  const needles = new Map(identifiers.map((identifier) => [identifier, needlesOf(identifier)]));
  const entries = readdirSync(directory, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  if (entries.length === 0) throw new Error(`${directory} holds no file to search.`);
  for (const path of entries.map((entry) => join(entry.parentPath, entry.name)).sort()) {
    const file = relative(directory, path);
    const sought = new Map(needles);
    for (const [where, text] of viewsOf(path, file)) {
      for (const [identifier, context] of search(text, sought, where === 'bytes' ? SHORTEST_IN_BYTES : 0)) {
        leaks.push({ type: identifier.type, identifier: identifier.value, file, where, context });
        sought.delete(identifier);
      }
    }
  }
  return leaks;
}
