import { unique } from '../../../src/model/collections.js';
import type { Identifier, Truth } from '../truth.js';
import { type Company, type Firm, fullName, type Person } from './cast.js';

const NAMED_TYPES: Identifier['type'][] = ['person', 'firm', 'address'];

/** Collects an estate's identifiers, each once. */
export class Identifiers {
  private readonly found = new Map<string, Identifier>();
  private readonly ordinary: Set<string>;

  /** `ordinaryWords` are the words in the estate's names that give nobody away alone. */
  constructor(ordinaryWords: string) {
    this.ordinary = new Set(ordinaryWords.toLowerCase().split(/\s+/));
  }

  add(type: Identifier['type'], value: string | undefined, variants: string[] = []): void {
    if (!value) return;
    const words = NAMED_TYPES.includes(type) ? (value.match(/\p{L}{4,}/gu) ?? []) : [];
    this.found.set(value, {
      type,
      value,
      words: unique(words.filter((word) => !this.ordinary.has(word.toLowerCase()))),
      variants: unique([...(this.found.get(value)?.variants ?? []), ...variants]).filter(
        (form) => form !== value,
      ),
    });
  }

  addPerson(person: Person): void {
    this.add('person', fullName(person), [
      `${person.first[0]} ${person.last}`,
      `${person.last} ${person.first}`,
    ]);
    this.add('email', person.email);
    this.add('phone', person.phone);
  }

  addFirm(firm: Firm): void {
    this.add('firm', firm.name, [firm.short]);
    for (const line of firm.address) this.add('address', line);
    this.add('domain', firm.domain);
    this.add('phone', firm.phone);
    this.add('firm', firm.bank.name);
    this.add('iban', firm.bank.iban);
    this.add('bic', firm.bank.bic);
    this.add('account', firm.bank.account);
    this.add('account', firm.bank.branch);
    this.add('vat', firm.vat);
    this.add('company_number', firm.companyNumber);
    this.addPerson(firm.contact);
  }

  addCompany(company: Company): void {
    for (const firm of [company, ...company.partners]) this.addFirm(firm);
    for (const person of company.staff) this.addPerson(person);
  }

  list(): Identifier[] {
    return [...this.found.values()];
  }
}

export function companyTruth(
  company: Company,
): Pick<Truth, 'version' | 'organisation' | 'currency' | 'openingBalance' | 'parties' | 'accounts'> {
  return {
    version: 1,
    organisation: company.name,
    currency: company.currency,
    openingBalance: company.openingBalance,
    parties: [
      { id: company.id, name: company.name, role: 'own' },
      ...company.partners.map(({ id, name, side }) => ({
        id,
        name,
        role: side === 'sale' ? ('customer' as const) : ('supplier' as const),
      })),
    ],
    accounts: Object.entries(company.chart).map(([code, name]) => ({ code, name })),
  };
}
