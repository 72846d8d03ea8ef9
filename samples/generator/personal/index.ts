import { groupBy } from '../../../src/model/collections.js';
import { Identifiers } from '../business/identifiers.js';
import { Folder } from '../folder.js';
import { forgetNumberFormats } from '../render/tables.js';
import type { Identifier } from '../truth.js';
import { renderBudget, renderClaims, renderReceipt, renderStatement } from './papers.js';
import { CONSENT, CONTRIBUTORS, ORDINARY_WORDS, TOWN, WITHDRAWN } from './people.js';
import { type Purchase, spendingOf } from './spending.js';

export interface PersonalTruth {
  identifiers: Identifier[];
  /** By path. */
  receipts: Map<string, Purchase>;
  /** By path, in the order of their rows. */
  statements: Map<string, Purchase[]>;
}

/** Two people's year of receipts and statements. One also kept expense claims and a budget. */
export async function generatePersonal(): Promise<{ folder: Folder; truth: PersonalTruth }> {
  forgetNumberFormats();
  const folder = new Folder(CONSENT);
  const identifiers = new Identifiers(ORDINARY_WORDS);
  const [receipts, statements] = [new Map<string, Purchase>(), new Map<string, Purchase[]>()];
  for (const person of CONTRIBUTORS) {
    const purchases = spendingOf(person);
    identifiers.add('person', `${person.first} ${person.last}`);
    identifiers.add('account', person.account);
    for (const { payee } of purchases) identifiers.add('firm', payee);
    for (const [at, purchase] of purchases.entries()) {
      if (!purchase.receipt) continue;
      const { shop, lines } = purchase.receipt;
      const path = `${person.folder}/Receipts/scan ${at + 1}.pdf`;
      identifiers.add('address', shop.street);
      folder.add(path, await renderReceipt(purchase, shop.street, lines), { format: 'pdf', kind: 'receipt' });
      receipts.set(path, purchase);
    }
    const statement = `${person.folder}/Bank/Current account 2025.csv`;
    folder.add(statement, renderStatement(person, purchases), { format: 'csv', kind: 'bank_statement' });
    statements.set(statement, purchases);
    for (const [quarter, claim] of renderClaims(person, purchases))
      folder.add(`${person.folder}/Claims/Q${quarter}.csv`, claim, { format: 'csv', kind: 'spend_list' });
    const seasons = groupBy(person.keepsBudget ? purchases : [], ({ date }) =>
      date < '2025-10' ? 'to September' : 'from October',
    );
    for (const [season, own] of seasons)
      folder.add(`${person.folder}/Budget ${season}.xlsx`, renderBudget(person, own), {
        format: 'xlsx',
        kind: 'table',
      });
  }

  const flowers = { date: '2025-05-09', payee: WITHDRAWN.shop, heading: '', total: 2_437 };
  const receipt = await renderReceipt(flowers, '9 Figment Row', [['Tulips', flowers.total]]);
  folder.add(`${WITHDRAWN.name}/flowers.pdf`, receipt, { format: 'pdf', kind: 'receipt' });
  identifiers.add('person', WITHDRAWN.name);
  identifiers.add('firm', WITHDRAWN.shop);
  identifiers.add('person', 'Ignatius Pellowmarsh');
  identifiers.add('address', TOWN);
  return { folder, truth: { identifiers: identifiers.list(), receipts, statements } };
}
