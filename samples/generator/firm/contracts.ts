import { type Firm, fullName, partnerOf } from '../business/cast.js';
import type { Identifiers } from '../business/identifiers.js';
import type { Folder } from '../folder.js';
import { type Block, renderDocx, renderOdt } from '../render/office.js';
import { COMPANY, STAFF } from './company.js';

export function agreement(title: string, other: Firm, clauses: string[]): Block[] {
  const described = (firm: Firm): string =>
    `${firm.name} (company number ${firm.companyNumber}) of ${firm.address.join(', ')}`;
  return [
    title,
    `This agreement is made on 2 January 2025 between ${described(COMPANY)} and ${described(other)}.`,
    ...clauses.map((clause, position) => `${position + 1}. ${clause}`),
    `${clauses.length + 1}. This agreement is governed by the law of England and Wales.`,
    [
      [`Signed for ${COMPANY.name}`, `Signed for ${other.name}`],
      [fullName(STAFF.director), fullName(other.contact)],
    ],
  ];
}

export function addContracts(folder: Folder, identifiers: Identifiers): void {
  const [customer, landlord] = [partnerOf(COMPANY, 'OXE001'), partnerOf(COMPANY, 'CAS001')];
  // These two are named nowhere but in a tracked deletion and a comment.
  const [guarantor, reviewer] = ['Barnaby Thorngrist', 'Ottilie Scrivenmoor'];
  identifiers.add('person', guarantor);
  identifiers.add('person', reviewer);
  const maintenance = renderDocx({
    author: fullName(STAFF.estimator),
    blocks: agreement('Maintenance Agreement', customer, [
      `${COMPANY.short} will inspect and maintain the doors, counters and cabinets at the premises once a month.`,
      'The fee is £650.00 a month plus VAT, payable within 14 days of the invoice.',
      'The agreement starts on 2 January 2025 and ends on 31 December 2026. Either party may end it on three months’ notice.',
    ]),
    revision: {
      by: reviewer,
      deleted: `${guarantor} personally guarantees the fee.`,
      comment: `${guarantor} would not sign this, so I have taken it out.`,
    },
  });
  folder.add(`Contracts/${customer.short} maintenance agreement.docx`, maintenance, {
    format: 'docx',
    kind: 'contract',
    filed: true,
  });
  const lease = renderOdt({
    author: fullName(landlord.contact),
    blocks: agreement('Workshop Lease Agreement', landlord, [
      `${landlord.short} lets the workshop and yard at ${COMPANY.address[0]} to ${COMPANY.short}.`,
      'The rent is £6,750.00 a quarter and the service charge £480.00 a quarter, both plus VAT.',
      'The term starts on 2 January 2025 and ends on 1 January 2030.',
    ]),
  });
  folder.add(`Contracts/${landlord.short} lease.odt`, lease, {
    format: 'odt',
    kind: 'contract',
    filed: true,
  });
}
