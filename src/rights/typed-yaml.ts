import { foldWords } from '../text/folding.js';
import { isLegalForm } from '../text/legal-forms.js';

// Only quotes around a whole value are syntax. The one in O’Neill is part of the name.
const CURLY_QUOTED = /(?<=(?:^|[:,[{-]) *)(?:[“„«”](.*?)[”“»]|[‘‚](.*?)[’‘])(?= *(?:$|[,\]}#:]))/gm;

/** Undoes what word processors, mail programs and copying from a page do to YAML. Line numbers stay as they were. */
export function plainYaml(typed: string): string {
  return typed
    .normalize('NFC')
    .replace(/\r\n?|[\u0085\u2028\u2029]/g, '\n')
    .replace(/[\u200b\u200e\u200f\u00ad\ufeff]/g, '')
    .replace(/\p{Cc}+$/u, '\n')
    .replace(/\p{Zs}/gu, ' ')
    .replace(/^[ \t]+/gm, (indent) => indent.replaceAll('\t', '  '))
    .replaceAll('\t', ' ')
    .replace(/^ *```\w* *$/gm, '')
    .replace(/^( *)[–—•] /gm, '$1- ')
    .replace(CURLY_QUOTED, (_, double?: string, single?: string) => JSON.stringify(double ?? single));
}

/**
 * Names that must not get out, typed without brackets. "Reed, Stone" may be one name or two,
 * so it stands for both readings. The "Inc." of "Reed, Inc." is no name.
 */
export function everyReading(typed: string): string[];
export function everyReading<Value>(typed: Value): Value | string[];
export function everyReading<Value>(typed: Value): Value | string[] {
  if (typeof typed !== 'string') return typed;
  const parts = typed.split(/[,;]/).map((part) => part.trim());
  return parts.length > 1
    ? [typed, ...parts.filter((part) => part && !isLegalForm(foldWords(part).join('')))]
    : [typed];
}
