import { groupBy, unique } from '../../model/collections.js';
import { type TextRange, textAt } from '../../model/content.js';
import type { Token } from './tokens.js';

export interface TagColumn {
  /** Where the key first stands. Hashtags have none. */
  key?: TextRange;
  cells: (TextRange | undefined)[];
}

/** Further keys share columns, in which each pair stands whole. */
const MOST_KEYS = 30;
const RARE = '?';

/** `dues:ada` on one line and `bills:rent` on the next are two values of one field, and not two keys. */
function pairsAsTags(text: string, lines: Token[][]): Token[][] {
  const isBare = ({ key }: Token): boolean =>
    key !== undefined && text[key.start - 1] !== '!' && text[key.end] === ':';
  const firsts = lines.flatMap((tokens) => tokens.find(isBare)?.key ?? []);
  const keys = groupBy(firsts, (key) => textAt({ text }, key));
  const varied =
    firsts.length * 2 > lines.length &&
    [...keys.values()].every(({ length }) => length < firsts.length * 0.9);
  const rivals = lines.some(
    (tokens) => tokens.filter((token) => token.key && keys.has(textAt({ text }, token.key))).length > 1,
  );
  if (!varied || rivals) return lines;
  return lines.map((tokens) => {
    const first = tokens.find(isBare);
    return tokens.map((token) =>
      token === first
        ? { kind: 'tag', start: token.key?.start ?? token.start, end: token.end, apart: true }
        : token,
    );
  });
}

/** A column for each line's first hashtag, its second and so on, and one for each key of `key:value`. */
export function tagColumns(text: string, lines: Token[][]): TagColumn[] {
  const columns = new Map<string, TagColumn>();
  const keyed = new Set<string>();
  for (const [line, tokens] of pairsAsTags(text, lines).entries()) {
    const uses = groupBy(tokens, ({ kind, key, start }) => {
      if (key) {
        const name = `:${textAt({ text }, key).toLowerCase()}`;
        if (keyed.size < MOST_KEYS) keyed.add(name);
        return keyed.has(name) ? name : RARE;
      }
      return kind === 'tag' ? (text[start] === '@' ? '@' : '#') : undefined;
    });
    for (const [name, same] of uses) {
      for (const [at, { key, start, end }] of same.entries()) {
        const column = columns.get(name + at) ?? { key: name === RARE ? undefined : key, cells: [] };
        column.cells[line] = { start: name === RARE ? (key?.start ?? start) : start, end };
        columns.set(name + at, column);
      }
    }
  }
  const names = [...columns.keys()];
  return unique([...names.filter((name) => name.startsWith('#')), ...names]).flatMap(
    (name) => columns.get(name) ?? [],
  );
}
