import { unique } from '../../../model/collections.js';
import { foldWords } from '../../../text/folding.js';

export interface Correspondent {
  /** Shared by "Doe, Jo", "Jo Doe/Sales/Firm" and jo.doe@firm.example. */
  key: string;
  name?: string;
  address?: string;
}

export const ADDRESS = /[\p{L}\p{N}._+-]{1,64}@[\p{L}\p{N}-]+(?:\.[\p{L}\p{N}-]+)+/u;

/** The people of a From, To or Cc line, as any mail program writes it. */
export function correspondents(line: string): Correspondent[] {
  const isSurnameFirst = /^\s*[\p{L}'-]+, [\p{L} .'-]+(?:[<[].*)?$/u.test(line) && !/[>\]]\s*,/.test(line);
  const parts =
    line.includes(';') || isSurnameFirst ? line.split(';') : (line.match(/(?:"[^"]*"|[^,])+/g) ?? []);
  return parts.flatMap((part) => correspondent(part) ?? []);
}

function correspondent(text: string): Correspondent | undefined {
  const address = ADDRESS.exec(text)?.[0].toLowerCase();
  const shown = text
    .replace(ADDRESS, '')
    .replace(/[<[/@(].*|\son behalf of\s.*/is, '')
    .replace(/^[\s"']+|[\s"']+$/g, '');
  const name =
    shown
      .split(/\s*,\s*/)
      .toReversed()
      .join(' ') || undefined;
  const words = (given = ''): string[] => foldWords(given).filter((word) => word.length > 1);
  const full = [words(address?.split('@')[0]), words(name)].find((found) => found.length > 1);
  const key = full?.toSorted().join(' ') ?? address ?? words(name)[0];
  return key ? { key, name, address } : undefined;
}

/** Every way in which the mail names each person, addresses first. */
export class AddressBook {
  readonly #people = new Map<string, { addresses: Set<string>; names: Set<string> }>();

  /** By each word of a key, the keys that have it. */
  readonly #keys = new Map<string, Set<string>>();

  constructor(people: Iterable<Correspondent>) {
    for (const { key, name, address } of people) {
      const known = this.#people.get(key) ?? { addresses: new Set(), names: new Set() };
      if (address) known.addresses.add(address);
      if (name) known.names.add(name);
      this.#people.set(key, known);
      for (const word of key.split(' ')) this.#keys.set(word, (this.#keys.get(word) ?? new Set()).add(key));
    }
  }

  spellings({ key, name, address }: Correspondent): string[] {
    const { addresses = [], names = [] } = this.#people.get(key) ?? {};
    const plain = unique([...(name ? [name] : []), ...names]);
    const surnameFirst = plain.map((full) => full.replace(/^(.+) (\S+)$/, '$2, $1'));
    // "Accounts Payable" is a different mailbox at every firm, so a known address admits no other.
    return unique([...(address ? [address] : addresses), ...plain, ...surnameFirst]);
  }

  /** The spellings of those who may be the same person with a middle name more or less. */
  namesakes({ key }: Correspondent): string[] {
    const own = key.split(' ');
    return unique(own.flatMap((word) => [...(this.#keys.get(word) ?? [])]))
      .filter((other) => {
        const words = other.split(' ');
        const shared = words.filter((word) => own.includes(word)).length;
        return other !== key && shared > 1 && shared === Math.min(own.length, words.length);
      })
      .flatMap((other) => this.spellings({ key: other }));
  }
}

export function display({ key, name, address }: Correspondent): string {
  return name && address ? `${name} <${address}>` : (name ?? address ?? key);
}
