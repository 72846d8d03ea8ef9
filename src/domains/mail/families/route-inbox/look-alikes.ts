import { contentWords } from '../../../../tasks/solvers/mail-words.js';
import { wordSearch } from '../../../../tasks/solvers/most-alike.js';
import { foldWords } from '../../../../text/folding.js';
import type { Routed } from '../../solvers/routing.js';
import type { Note } from '../../sources/chain.js';
import type { Correspondent } from '../../sources/people.js';

const WORDS_COMPARED = 200;
const PHRASE = 4;
/** A paragraph with fewer words is a greeting. */
const SHORTEST_PARAGRAPH = 5;

const subjectWords = ({ subject }: Note): string[] => contentWords(foldWords(subject));
const bodyWords = ({ body }: Note): string[] => foldWords(body).slice(0, WORDS_COMPARED);
const allWords = (note: Note): string[] => [...subjectWords(note), ...bodyWords(note)];

function firstParagraph({ body }: Note): string[] {
  const paragraphs = body.split(/\n\s*\n/).map((paragraph) => foldWords(paragraph));
  return paragraphs.find(({ length }) => length >= SHORTEST_PARAGRAPH)?.slice(0, WORDS_COMPARED) ?? [];
}

/** By heuristic, who was sent the earlier message that looks most like a new one. */
export function lookAlikeRoutes(
  precedents: readonly Routed[],
): (message: Note) => Record<string, Correspondent | undefined> {
  const searchOf = (wordsOf: (note: Note) => string[]) =>
    wordSearch(precedents, ({ message }) => wordsOf(message));
  const [subjects, texts, wholes] = [searchOf(subjectWords), searchOf(firstParagraph), searchOf(allWords)];
  return (message) => {
    const text = firstParagraph(message);
    const samePhrase = wholes.topHit(text.slice(0, PHRASE)) ?? wholes.topHit(text.slice(-PHRASE));
    return {
      'top search hit': subjects.topHit(subjectWords(message))?.to[0],
      'the same first or last words': samePhrase?.to[0],
      'most alike subject': subjects.mostAlike(subjectWords(message))?.to[0],
      'most alike text': texts.mostAlike(text)?.to[0],
      'most alike message': wholes.mostAlike(allWords(message))?.to[0],
    };
  };
}
