import { companyTruth, Identifiers } from '../business/identifiers.js';
import { Folder } from '../folder.js';
import { type Truth, truthSchema } from '../truth.js';
import { addAccountStatements } from './account-statements.js';
import { addCardList, addChart, addLedger, addStatements, bankField } from './books.js';
import { addCallOutPapers } from './call-out-papers.js';
import { MERCHANTS } from './card.js';
import { COMPANY, CONSENT } from './company.js';
import { addContracts } from './contracts.js';
import { addCorrespondence } from './correspondence.js';
import { addDesktop } from './desktop.js';
import { ORDINARY_WORDS } from './directory.js';
import { filePapers } from './filing.js';
import { addForwardedMail } from './forwarded-mail.js';
import { addOrderMail } from './order-mail.js';
import { addPurchaseRegister, addSalesRegister } from './registers.js';
import { addRequests } from './requests.js';
import { addSensitive } from './sensitive.js';
import { addVatReturns } from './vat-returns.js';
import { addWorkbooks } from './workbooks.js';
import { simulateYear } from './year.js';

/** Simulates the firm's year, then writes it down as its people would have. */
export async function generateSample(): Promise<{ folder: Folder; truth: Truth }> {
  const year = simulateYear();
  const folder = new Folder(CONSENT);
  const identifiers = new Identifiers(ORDINARY_WORDS);
  identifiers.addCompany(COMPANY);
  for (const { name } of COMPANY.partners) identifiers.add('firm', name, [bankField(name)]);
  for (const merchant of MERCHANTS) identifiers.add('firm', merchant);

  const filed = await filePapers(folder, year);
  addCorrespondence(folder, year, filed);
  addOrderMail(folder, year.orders, identifiers);
  addCallOutPapers(folder, year.visits);
  await addAccountStatements(folder, year);
  addChart(folder);
  addVatReturns(folder, year);
  addContracts(folder, identifiers);
  await addSensitive(folder, identifiers);
  await addDesktop(folder, filed);
  const books = {
    bankLines: addStatements(folder, year),
    journal: addLedger(folder, year),
    registerRows: [...addPurchaseRegister(folder, year), ...addSalesRegister(folder, year)],
    cardRows: addCardList(folder, year),
  };
  const truth = truthSchema.parse({
    ...companyTruth(COMPANY),
    ...year.trade,
    ...books,
    forwards: addForwardedMail(folder),
    requests: addRequests(folder, year, filed),
    ...addWorkbooks(folder),
    identifiers: identifiers.list(),
    files: folder.files(),
  });
  return { folder, truth };
}
