// What headings, keys and accounts are called when their values are people or firms. They match folded words.

const PEOPLE = `
  employee contact salesperson attendee attendance claimant approver author assignee reporter creator member
  volunteer participant speaker presenter instructor helper organi[sz]er signatory signer trustee councillor
  applicant patient student guest driver teacher trainer person people reviewer requester proposer seconder
  mitarbeiter(?:in)? ansprechpartner(?:in)? teilnehmer(?:in)? mitglied(?:er)? anwesend entschuldigt membre adherent
  salarie auteur`;

const PARTIES = `
  supplier vendor customer client payee payer company counterparty merchant beneficiary entity sponsor donor
  backer supporter contributor subscriber funder grantee tenant landlord debtor creditor lender borrower shipper
  consignee contractor employer recipient trading organi[sz]ation fournisseur beneficiaire donateur
  lieferant(?:en)? kunden? firma empfanger zahlungsempfanger begunstigter auftraggeber spender debitor(?:en)? kreditor(?:en)?`;

const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join('|')})s?`;

export const PERSON_LABEL = new RegExp(
  [
    '(?:first|last|middle|family|given|full|real|person|contact|employee|staff) ?name|surname|forename',
    '^fn$|prenom|vorname|nachname|cognome',
    `^${anyOf(PEOPLE)}(?: (?:name|present|absent))?$`,
    '^(?:contact person|present|absent|apologies|regrets|in attendance|attending|assigned to|presents|excuses)$',
    '(?:approved|prepared|entered|signed|ordered|requested|submitted|paid|proposed|seconded|received|created) by',
  ].join('|'),
);

export const PARTY_LABEL = new RegExp(
  `^${anyOf(PARTIES)}(?: name)?$|^(?:registration(?: name)?|companies|org|nm|denominazione|raison sociale|paid to|payable to|received from)$`,
);

/** An account whose sub-accounts are parties, though its name is not a word for one. */
export const PERSONAL_ACCOUNT =
  /^(?:accounts? )?(?:payables?|receivables?)$|^(?:due|owed|loans?) (?:to|from)$/;

/** An account that is called after a bank, and not only after what it is for. */
export const BANK_NAME =
  /^(?!(?:main|other|business|current|savings|checking|cash|cash at|cash in|piggy|credit|building) \S+$).+ (?:bank|union|alliance|society|mutual|national|federal)$/;
