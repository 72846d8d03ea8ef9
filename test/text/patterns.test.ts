import { describe, expect, it } from 'vitest';
import { allMatches, suitedTo } from '../../src/text/patterns.js';

const PATTERNS = [
  /\p{L}/gu,
  /\p{Lu}/gu,
  /\p{Lu}/giu,
  /[^\p{Ll}\d]/gu,
  /[\p{L}\p{M}-]/gu,
  /[^\p{M}]/gu,
  /\[\p{N}|[\]\p{N}]/gu,
];

describe('suitedTo', () => {
  it.each(PATTERNS)('treats every character as %s does', (pattern) => {
    const differing = [];
    for (let code = 0; code <= 0xffff; code++) {
      const character = String.fromCharCode(code);
      if (character.search(suitedTo(character, pattern)) !== character.search(pattern)) differing.push(code);
    }
    expect(differing).toEqual([]);
  });

  it('narrows a pattern only for a text whose letters it lists', () => {
    const word = /\p{L}+/gu;
    expect(suitedTo('Œuvre “façade” 5 €', word).source).not.toContain('\\p');
    expect(suitedTo('Łódź 5 €', word)).toBe(word);
    expect(suitedTo('𝐀', word)).toBe(word);
  });
});

describe('allMatches', () => {
  it.each(['Müller’s 12 €', 'Иван 𝐀😀 b', ''])(
    'finds what matchAll finds in "%s", empty matches too',
    (text) => {
      for (const pattern of [/(\p{Lu})\p{Ll}+/gu, /\p{L}*/gu, /\d+/g]) {
        expect(allMatches(text, pattern)).toEqual([...text.matchAll(pattern)]);
      }
    },
  );
});
