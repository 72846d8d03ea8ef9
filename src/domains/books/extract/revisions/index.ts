import { dateByNamedPeriod } from '../../../../extract/named-periods.js';
import type { Revision } from '../../../../extract/revision.js';
import { findBankAccounts } from './bank-accounts.js';
import { followCarriedBalances } from './carried-balances.js';
import { joinCollections } from './collections.js';
import { followIncludes } from './includes.js';
import { matchOtherBooks } from './other-books.js';
import { settlePeriods } from './periods.js';
import { setAsidePlans } from './plans.js';
import { learnFromSellers } from './sellers.js';
import { weighWitnesses } from './witnesses.js';

/** Each sees what the earlier ones changed. */
export const REVISIONS: Revision[] = [
  followIncludes,
  joinCollections,
  settlePeriods,
  setAsidePlans,
  matchOtherBooks,
  followCarriedBalances,
  findBankAccounts,
  learnFromSellers,
  weighWitnesses,
  dateByNamedPeriod,
];
