import type { Revision } from './revision.js';

/** The bank account is the one whose postings match a statement. */
export const findBankAccounts: Revision = () => [];
