import { fieldsOf } from './fields.js';
import { partyAt } from './party.js';
import type { Finding, Scene } from './scene.js';

/** The parties and bank accounts that extraction found. */
export function* recordFields({ text, extraction }: Scene): Generator<Finding> {
  for (const record of extraction.records) {
    for (const { name, field, zone } of fieldsOf(record)) {
      if (!field.at || field.kind !== 'text') continue;
      if (zone === 'party') {
        const party = partyAt(text, field.at, `the ${name} field of a record`);
        if (party) yield party;
      } else if (record.type === 'statement' && /\d{4}/.test(field.value)) {
        yield { ...field.at, type: 'ACCOUNT', reason: 'the account of a statement', vouched: true };
      }
    }
  }
}
