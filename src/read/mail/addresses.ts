import { addressParser } from 'postal-mime';
import type { Party } from './compose.js';

const AT = String.raw`(?: (?:at|AT|en|à|bei|em|на) | ?[[({<]at[\])}>] ?|_at_| @ )`;
const DOT = String.raw`(?:\.| (?:dot|DOT) | ?[[(]dot[\])] ?)`;
const DISGUISED = new RegExp(
  String.raw`(?<![\w.+=%'-])([\w.+=%'-]{1,64})${AT}([\w-]{1,63}(?:${DOT}[\w-]{1,63}){1,6})`,
  'g',
);

/** List archives write `ada at example.org` to foil harvesters. Only for text that is known to hold addresses. */
export function withPlainAddresses(header: string): string {
  if (/\S@\S/.test(header)) return header;
  return header.replace(
    DISGUISED,
    (_, user: string, host: string) => `${user}@${host.replace(new RegExp(DOT, 'g'), '.')}`,
  );
}

export function partiesIn(header = ''): Party[] {
  return addressParser(withPlainAddresses(header))
    .flatMap((entry) => entry.group ?? [entry])
    .map(({ name, address }) => ({ name, address }));
}

/** An unquoted `Doe, Jane <jane@…>` parses as two senders, but is one. */
export function senderIn(header = ''): Party {
  const found = partiesIn(header);
  const last = found.findIndex(({ address }) => address);
  const names = found.slice(0, last < 0 ? undefined : last + 1).map(({ name }) => name);
  return { name: names.filter(Boolean).join(', '), address: found[last]?.address };
}

/** The list that a message without recipients went to. */
export function listOf(header: (name: string) => string | undefined): Party[] {
  const address = /<mailto:([^?>\s]+)/i.exec(header('list-post') ?? '')?.[1] ?? header('x-beenthere');
  return partiesIn(address ?? header('x-mailing-list'))
    .filter((party) => party.address)
    .slice(0, 1);
}
