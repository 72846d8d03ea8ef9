import { unique } from '../../model/collections.js';

/** What differs between stored settings and the ones asked for, in words. */
export function differences(stored: object, asked: object, prefix = ''): string[] {
  const [was, now] = [new Map(Object.entries(stored)), new Map(Object.entries(asked))];
  return unique([...was.keys(), ...now.keys()]).flatMap((name) => {
    const [a, b] = [was.get(name), now.get(name)];
    if (JSON.stringify(a) === JSON.stringify(b)) return [];
    if (Array.isArray(a) && Array.isArray(b))
      return [`its ${name} are others (${a.length} there, ${b.length} here)`];
    if (a instanceof Object && b instanceof Object) return differences(a, b, `${name} `);
    return [
      `its ${prefix}${name} is ${JSON.stringify(a) ?? 'not set'}, and here ${JSON.stringify(b) ?? 'not set'}`,
    ];
  });
}
