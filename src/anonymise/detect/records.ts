import { memoisedInDocument } from '../words/memo.js';
import { partiesIn, partyAt } from './party.js';
import type { Finding, Scene } from './scene.js';
import { userAt } from './users.js';

/** The parties and bank accounts that extraction found. */
export function recordFields({ text, fields }: Scene): Finding[] {
  const found: Finding[] = [];
  const reasonFor = memoisedInDocument((name) => `the ${name} field of a record`);
  for (const field of fields.naming) {
    const { start, end, name, holds } = field;
    if (holds === 'user') found.push(userAt(text, field));
    else if (holds === 'account')
      found.push({ start, end, type: 'ACCOUNT', reason: 'the account of a statement', vouched: true });
    // A line of a book has its party from a column. An invoice's may be a label that was misread.
    else if (name === 'party' || name === 'payee') found.push(...partiesIn(text, field, reasonFor(name)));
    else found.push(...[partyAt(text, field, reasonFor(name)) ?? []].flat());
  }
  return found;
}
