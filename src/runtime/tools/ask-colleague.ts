import { z } from 'zod';
import { foldWords } from '../../text/folding.js';
import { defineTool } from '../tool.js';
import { itemArgument, subjectOf, textArgument } from './arguments.js';

const NOTHING_TO_ADD = 'I know no more about that than the records do.';

/** Scripted, so that the same question always gets the same answer. It knows what the brief left out, and no key. */
export const askColleague = defineTool({
  name: 'ask_colleague',
  description: 'Asks a colleague about one item, where the records leave out something that you need.',
  input: z.strictObject({ item: itemArgument, question: textArgument('What you need to know.', 1000) }),
  run({ item: id, question }, desk) {
    const { item } = subjectOf(id, desk);
    const isQuestion = foldWords(question).length > 0;
    const fact = isQuestion ? desk.colleague.find((known) => known.item === item) : undefined;
    return { answer: fact?.answer ?? NOTHING_TO_ADD };
  },
});
