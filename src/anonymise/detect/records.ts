import { fieldsOf, isAccountNumber } from './fields.js';
import { partiesIn, partyAt } from './party.js';
import type { Finding, Scene } from './scene.js';
import { userAt } from './users.js';

/** The parties and bank accounts that extraction found. */
export function* recordFields({ text, extraction }: Scene): Generator<Finding> {
  for (const record of extraction.records) {
    for (const { name, field, zone } of fieldsOf(record)) {
      if (!field.at || field.kind !== 'text') continue;
      if (name === 'people') yield userAt(text, field.at);
      else if (zone === 'party') {
        const reason = `the ${name} field of a record`;
        // A line of a book has its party from a column. An invoice's may be a label that was misread.
        if (name === 'party' || name === 'payee') yield* partiesIn(text, field.at, reason);
        else yield* [partyAt(text, field.at, reason) ?? []].flat();
      } else if (isAccountNumber(record, name) && /\d{4}/.test(field.value)) {
        yield { ...field.at, type: 'ACCOUNT', reason: 'the account of a statement', vouched: true };
      }
    }
  }
}
