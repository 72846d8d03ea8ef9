import { orderStatement } from '../../samples/generator/business/bank.js';
import { companyTruth, Identifiers } from '../../samples/generator/business/identifiers.js';
import { keepLedger } from '../../samples/generator/business/ledger.js';
import { simulatePayments } from '../../samples/generator/business/payments.js';
import { simulateTrade } from '../../samples/generator/business/trade.js';
import { Folder } from '../../samples/generator/folder.js';
import { type Truth, truthSchema } from '../../samples/generator/truth.js';
import { addLedger, addRegister, addStatements, otherMovements } from './books.js';
import { addChatter } from './chatter.js';
import { COMPANY, CONSENT } from './company.js';
import { withCancellations } from './corrections.js';
import { ORDINARY_WORDS } from './firms.js';
import { addHidingPlaces } from './hiding-places.js';
import { addForwards, addRequests } from './office-mail.js';
import { addPapers } from './papers.js';
import { addTaxReturns } from './tax-returns.js';

/**
 * Writes a fictional German workshop's year, with its consent file, into a directory. It was written without
 * sight of the detectors and extractors: when a test on it fails, fix the product, and never bend a document to it.
 */
export async function generateSecondEstate(directory: string): Promise<Truth> {
  const folder = new Folder(CONSENT);
  const identifiers = new Identifiers(ORDINARY_WORDS);
  identifiers.addCompany(COMPANY);
  identifiers.add('person', 'Leopoldine Aschenwirt');

  const trade = simulateTrade(COMPANY);
  const statement = orderStatement(COMPANY, [
    ...simulatePayments(COMPANY, trade),
    ...otherMovements(identifiers),
  ]);
  await addPapers(folder, trade);
  await addTaxReturns(folder, trade);
  addChatter(folder, identifiers);
  addHidingPlaces(folder, identifiers);
  const books = {
    bankLines: addStatements(folder, statement),
    journal: addLedger(folder, withCancellations(keepLedger(COMPANY, trade, statement, []))),
    registerRows: addRegister(folder, trade, statement),
    cardRows: [],
    forwards: addForwards(folder),
    requests: addRequests(folder, trade),
  };
  await folder.writeTo(directory);
  return truthSchema.parse({
    ...companyTruth(COMPANY),
    ...trade,
    ...books,
    identifiers: identifiers.list(),
    files: folder.files(),
  });
}
