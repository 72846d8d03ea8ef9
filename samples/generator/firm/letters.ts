import { type Firm, fullName, type Person } from '../business/cast.js';
import type { Correspondent } from '../render/mail.js';

export function mailboxOf(person: Person): Correspondent {
  return { name: fullName(person), address: person.email };
}

export function signed(text: string, person: Person, firm: Firm): string {
  const signature = [
    fullName(person),
    `${person.job}, ${firm.name}`,
    firm.address.join(', '),
    `Tel: ${person.phone ?? firm.phone}`,
  ];
  return `${text}\n\nKind regards\n\n${signature.join('\n')}`;
}
