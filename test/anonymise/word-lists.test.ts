import { describe, expect, it } from 'vitest';
import { beginsEnglishWord, englishLevel } from '../../src/anonymise/words/english.js';
import { isFrench } from '../../src/anonymise/words/french.js';
import { packageFile } from '../../src/anonymise/words/package-data.js';
import { firstInFile } from '../../src/anonymise/words/sorted.js';
import { fold } from '../../src/anonymise/words/tokens.js';

describe('word lists that are searched in place', () => {
  it('finds the first entry from a word on, at both ends too', () => {
    const file = Buffer.from('["ab","b","ça"]');
    const words = ['', 'ab', 'ac', 'c', 'ça', 'çb'];
    expect(words.map((word) => firstInFile(file, word))).toEqual(['ab', 'ab', 'b', 'ça', 'ça', undefined]);
  });

  it('relies on a French list that is sorted, and finds its words without their accents', () => {
    const words: string[] = JSON.parse(packageFile('an-array-of-french-words').toString());
    expect(words.every((word, at) => (words[at - 1] ?? '') <= word)).toBe(true);
    expect(words.filter((word, at) => at % 499 === 0 && !isFrench(fold(word)))).toEqual([]);
    expect(['', 'echeanc', 'quillmarsh'].filter(isFrench)).toEqual([]);
  });

  it('grades English words, and knows how the common ones begin', () => {
    expect(englishLevel('table')).toBe(10);
    expect(englishLevel('cafe')).toBeLessThan(60);
    expect(englishLevel('quillmarsh')).toBe(Infinity);
    expect(['mainten', 'ma', 'maintenancez'].map(beginsEnglishWord)).toEqual([true, false, false]);
  });
});
