import { type Line, shifted } from '../../lines.js';
import { trimmed } from '../ranges.js';
import type { Mapping, Member } from './tree.js';

const KEY = /(?:^[\s*•-]*|[,;|]\s*|\s)(\p{L}[\p{L}_-]{0,30})[:=](?!\/\/)\s*(?:"([^"]*)")?/dgu;
const FEWEST_KEYS = 3;

function recordOf(text: string, line: Line): Mapping | undefined {
  const found = [...line.text.matchAll(KEY)];
  if (found.length < FEWEST_KEYS || found[0]?.index !== 0) return undefined;
  const members = found.flatMap(({ 0: whole, index, indices }, at): Member[] => {
    const place = ([start, end]: [number, number] = [0, 0]) => shifted({ start, end }, line.start);
    const value = trimmed(
      text,
      place(indices?.[2] ?? [index + whole.length, found[at + 1]?.index ?? line.text.length]),
    );
    return value ? [{ key: place(indices?.[1]), value: { kind: 'value', ...value } }] : [];
  });
  return { kind: 'mapping', start: line.start, end: line.end, members };
}

/** A record for each line, where nearly all are nothing but `key=value` or `key: value` pairs. */
export function parsePairs(text: string, lines: readonly Line[]): Mapping[] | undefined {
  const filled = lines.filter((line) => line.text && !/^\s*(?:#|;|\/\/)/.test(line.text));
  const records = filled.flatMap((line) => recordOf(text, line) ?? []);
  return records.length > 0 && records.length >= filled.length * 0.8 ? records : undefined;
}
