import nlp from 'compromise/two';
import { expect, it } from 'vitest';

interface Model {
  one: { lexicon: Record<string, string | string[]> };
  two: { switches: Record<string, string> };
}

const HEADER = `// Written by \`npx vitest run test/anonymise/compromise-names.test.ts -u\`. Do not edit.
// The names in the lexicon of compromise (MIT licence, copyright Spencer Kelly), by its tags. The library takes over
// half a second and 35 MB to load, and most threads need nothing else of it.
`;

function wrapped(words: string[]): string {
  const lines = [''];
  for (const word of words) {
    if (`${lines.at(-1)}${word}`.length > 105) lines.push('');
    lines[lines.length - 1] += `${word},`;
  }
  return lines.join('\n');
}

it("keeps the copy of compromise's names equal to the installed library's", async () => {
  const { one, two } = nlp.model() as Model;
  const entries = Object.entries(one.lexicon).map(([word, tags]) => ({ word, tags: [tags].flat() }));
  const where = (fits: (tags: string[], word: string) => boolean): string[] =>
    entries.filter(({ word, tags }) => fits(tags, word)).map(({ word }) => word);
  const only = (...wanted: string[]): string[] =>
    where(([tag = ''], word) => wanted.includes(tag) && !two.switches[word]);
  const lists = {
    female: only('FemaleName'),
    male: only('MaleName'),
    given: only('FirstName'),
    family: only('LastName'),
    people: only('Person'),
    organisations: only('Organization'),
    places: only('City', 'Place'),
    regions: where(([tag, more]) => tag === 'Country' || (tag === 'Demonym' && !more)),
    peopleOrWords: Object.keys(two.switches).filter((word) => two.switches[word]?.startsWith('Person')),
  };
  expect(
    Object.values(lists)
      .flat()
      .filter((word) => /[,`$\\\n]/.test(word)),
  ).toEqual([]);
  const members = Object.entries(lists).map(
    ([name, words]) => `  ${name}: \`\n${wrapped(words.sort())}\`,\n`,
  );
  await expect(`${HEADER}export const COMPROMISE_NAMES = {\n${members.join('')}};\n`).toMatchFileSnapshot(
    '../../src/anonymise/words/compromise-names.ts',
  );
});
